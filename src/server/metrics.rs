//! `/metrics` for Prometheus and `/health`, over as much HTTP as those need.

use std::{io, rc::Rc, sync::Arc, time::Duration};

use prometheus_client::{
    encoding::text::encode,
    metrics::{counter::ConstCounter, gauge::ConstGauge},
    registry::Registry,
};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
    sync::Semaphore,
    time::timeout,
};

use super::Server;

const MAX_REQUEST_BYTES: u64 = 8192;
const MAX_REQUESTS_AT_ONCE: usize = 32;
const PATIENCE: Duration = Duration::from_secs(5);
const PLAIN: &str = "text/plain; charset=utf-8";
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

impl Server {
    pub(super) async fn serve_metrics(self: Rc<Self>, listener: TcpListener) {
        let room = Arc::new(Semaphore::new(MAX_REQUESTS_AT_ONCE));
        while let Ok(place) = room.clone().acquire_owned().await {
            let Ok((stream, _)) = listener.accept().await else {
                tokio::time::sleep(PATIENCE).await;
                continue;
            };
            let server = self.clone();
            tokio::task::spawn_local(async move { (timeout(PATIENCE, server.answer_request(stream)).await, place) });
        }
    }

    async fn answer_request(&self, mut stream: TcpStream) -> io::Result<()> {
        let mut lines = BufReader::new((&mut stream).take(MAX_REQUEST_BYTES)).lines();
        let request = lines.next_line().await?.unwrap_or_default();
        while lines.next_line().await?.is_some_and(|header| !header.is_empty()) {}
        let trouble = self.store.borrow().health().trouble;
        let (status, kind, body) = match (&request.split([' ', '?']).take(2).collect::<Vec<_>>()[..], trouble) {
            (["GET", "/metrics"], _) => ("200 OK", OPEN_METRICS, self.metrics()),
            (["GET", "/health"], None) => ("200 OK", PLAIN, "ok\n".to_owned()),
            (["GET", "/health"], Some(trouble)) => ("503 Service Unavailable", PLAIN, trouble + "\n"),
            _ => ("404 Not Found", PLAIN, "GET /metrics or /health\n".to_owned()),
        };
        let headers = format!("Content-Type: {kind}\r\nContent-Length: {}\r\nConnection: close", body.len());
        stream.write_all(format!("HTTP/1.1 {status}\r\n{headers}\r\n\r\n{body}").as_bytes()).await
    }

    fn metrics(&self) -> String {
        let (world, totals, store) = (self.hub.world(), self.hub.totals(), self.store.borrow().health());
        let longest = self.hub.load_history().iter().rev().take(60).map(|it| it.longest_tick_ms).fold(0.0, f64::max);
        let mut registry = Registry::with_prefix("liegeward");
        for (name, help, value) in [
            ("players", "Characters in the world", world.online_count() as f64),
            ("connections", "Open UO and telnet connections", self.hub.connections().into()),
            ("accounts", "Accounts", world.tables.accounts.len() as f64),
            ("mobiles", "Characters and creatures", world.all_mobiles().len() as f64),
            ("items", "Items", world.all_items().len() as f64),
            ("uptime_seconds", "Time since the start", self.opened.elapsed().as_secs_f64()),
            ("longest_tick_seconds", "The longest that the world was held in the last minute", longest / 1000.0),
            (
                "longest_cut_seconds",
                "The longest that the world was ever held for the store",
                totals.longest_checkpoint.as_secs_f64(),
            ),
            ("store_failing", "1 while changes cannot be written", store.trouble.is_some().into()),
            (
                "store_commit_seconds",
                "How long the last commit took, off the world's thread",
                store.last_commit.as_secs_f64(),
            ),
        ] {
            registry.register(name, help, ConstGauge::new(value));
        }
        for (name, help, value) in [
            ("commands", "Commands from players", totals.commands as f64),
            ("commands_too_fast", "Commands refused for their rate", totals.commands_too_fast as f64),
            ("faults", "Mistakes in the program, a script or a template", totals.faults as f64),
            ("panics", "Times that the world went back to its last checkpoint", totals.panics as f64),
            ("failed_logins", "Logins with a wrong name or password", totals.failed_logins as f64),
            (
                "busy_seconds",
                "Time that the world's thread spent on commands, ticks and checkpoints",
                totals.busy.as_secs_f64(),
            ),
            ("store_commits", "Transactions committed", store.commits as f64),
            ("store_failures", "Transactions that failed", store.failures as f64),
            ("store_records", "Records written", store.records_written as f64),
        ] {
            registry.register(name, help, ConstCounter::new(value));
        }
        let mut text = String::new();
        encode(&mut text, &registry).map(|()| text).unwrap_or_default()
    }
}
