//! What a process has used, by Linux's /proc and by its own metrics.

use std::{fs, time::Duration};

use anyhow::Context;

use crate::program::Serving;

/// /proc counts in hundredths of a second.
const TICK: Duration = Duration::from_millis(10);

/// Over all its threads, the kernel's share included.
pub fn cpu_time(process: u32) -> anyhow::Result<Duration> {
    let status =
        fs::read_to_string(format!("/proc/{process}/stat")).with_context(|| format!("no process {process}"))?;
    let after_name = status.rsplit(')').next().unwrap_or_default().split_whitespace();
    Ok(TICK * after_name.skip(11).take(2).map(str::parse::<u32>).sum::<Result<u32, _>>()?)
}

/// `VmRSS` is the memory in use now, and `VmHWM` the most so far.
pub fn mebibytes(process: u32, field: &str) -> anyhow::Result<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status"))?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().nth(1));
    Ok(kibibytes.with_context(|| format!("no {field} in /proc"))?.parse::<u64>()? >> 10)
}

pub fn metric(server: &Serving, name: &str) -> Option<f64> {
    let (metrics, name) = (server.get("/metrics"), format!("liegeward_{name} "));
    metrics.lines().find_map(|line| line.strip_prefix(&name)?.parse().ok())
}
