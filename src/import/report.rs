//! What came over, what did not, and why.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

/// How many names are listed under one reason.
const MAX_NAMES: usize = 40;
const NAMES_IN_A_LINE: usize = 5;

/// Why something was left out, or what it lacks.
#[derive(Clone)]
pub struct Loss {
    reason: &'static str,
    /// Such as the types that have no template.
    names: Vec<String>,
}

impl Loss {
    pub fn new(reason: &'static str) -> Loss {
        Loss { reason, names: Vec::new() }
    }

    pub fn naming(reason: &'static str, names: impl IntoIterator<Item = impl Into<String>>) -> Loss {
        Loss { reason, names: names.into_iter().map(Into::into).collect() }
    }

    pub fn other_map() -> Loss {
        Loss::new("not on Felucca or Trammel")
    }

    pub fn other_era() -> Loss {
        Loss::new("of another era; see --era")
    }
}

/// How something came over.
pub enum Arrival {
    Whole,
    InPart(Loss),
}

#[derive(Default)]
struct Tally {
    whole: usize,
    in_part: Reasons,
    left_out: Reasons,
}

/// How often each reason held, and the names that go with it.
#[derive(Default)]
struct Reasons(BTreeMap<&'static str, (usize, BTreeSet<String>)>);

impl Reasons {
    fn add(&mut self, loss: Loss) {
        let (count, names) = self.0.entry(loss.reason).or_default();
        *count += 1;
        names.extend(loss.names);
    }

    fn total(&self) -> usize {
        self.0.values().map(|(count, _)| count).sum()
    }

    fn list(&self, heading: &str, out: &mut fmt::Formatter) -> fmt::Result {
        for (reason, (count, names)) in &self.0 {
            writeln!(out, "{count:>7} {heading}: {reason}")?;
            let shown: Vec<_> = names.iter().take(MAX_NAMES).map(|name| name.escape_debug().to_string()).collect();
            for line in shown.chunks(NAMES_IN_A_LINE) {
                writeln!(out, "          {}", line.join(", "))?;
            }
            if names.len() > MAX_NAMES {
                writeln!(out, "          and {} more", names.len() - MAX_NAMES)?;
            }
        }
        Ok(())
    }
}

#[derive(Default)]
pub struct Report {
    tallies: BTreeMap<&'static str, Tally>,
    /// Each names a file, and the line if there is one.
    pub faults: Vec<String>,
}

impl Report {
    /// `kind` is the row of the table, such as `Spawners`.
    pub(super) fn count(&mut self, kind: &'static str, outcome: Result<Arrival, Loss>) {
        let tally = self.tallies.entry(kind).or_default();
        match outcome {
            Ok(Arrival::Whole) => tally.whole += 1,
            Ok(Arrival::InPart(loss)) => tally.in_part.add(loss),
            Err(loss) => tally.left_out.add(loss),
        }
    }

    pub(super) fn fault(&mut self, fault: String) {
        self.faults.push(fault);
    }

    /// Notes the fault of one entry, and gives the reason to count it under.
    pub(super) fn unreadable(&mut self, fault: String) -> Loss {
        self.fault(fault);
        Loss::new("it cannot be read")
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (kind, tally) in &self.tallies {
            if tally.in_part.total() + tally.left_out.total() > 0 {
                writeln!(out, "{kind}")?;
                tally.in_part.list("in part", out)?;
                tally.left_out.list("left out", out)?;
            }
        }
        write!(out, "\n{:14}{:>8}{:>10}{:>10}", "", "Whole", "In part", "Left out")?;
        for (kind, Tally { whole, in_part, left_out }) in &self.tallies {
            write!(out, "\n{kind:14}{whole:>8}{:>10}{:>10}", in_part.total(), left_out.total())?;
        }
        Ok(())
    }
}
