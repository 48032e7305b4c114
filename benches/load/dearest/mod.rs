//! Tries every verb, query and packet at its worst, and lists those that hold the world longest.

mod lines;
mod packets;
mod scene;

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use liegeward::Shard;
use liegeward_core::content::Content;

use crate::Bench;

/// The least of these counts, since the same seed gives the same work and a busy machine only adds to it.
const RUNS: usize = 3;
const LISTED: usize = 12;
const TARGET: Duration = Duration::from_millis(5);
const SETTINGS: [&str; 2] = ["server.password_hash_kib=8", "uo.packets_per_second=1000000"];

/// How long each input held the world, by its kind (a verb, a query or a packet) and its description.
#[derive(Default)]
struct Holds(BTreeMap<(String, String), Duration>);

impl Holds {
    fn note(&mut self, kind: &str, input: &str, held: Duration) {
        let least = self.0.entry((kind.to_owned(), input.to_owned())).or_insert(held);
        *least = held.min(*least);
    }

    /// The dearest input of each kind, dearest first.
    fn dearest(&self) -> Vec<(&(String, String), Duration)> {
        let mut holds: Vec<_> = self.0.iter().map(|(input, &held)| (input, held)).collect();
        holds.sort_by_key(|&(_, held)| std::cmp::Reverse(held));
        let mut kinds = std::collections::BTreeSet::new();
        holds.retain(|((kind, _), _)| kinds.insert(kind));
        holds
    }
}

type Trial = fn(&Arc<Content>, f64, &mut Holds) -> anyhow::Result<()>;

pub fn measure(bench: &Bench) -> anyhow::Result<()> {
    let shard = Shard { assignments: SETTINGS.map(String::from).into(), ..Shard::default() };
    let content = Arc::new(shard.load(None)?);
    let trials: [(&str, Trial); 3] =
        [("packets", packets::try_packets), ("queries", lines::try_queries), ("verbs", lines::try_verbs)];
    for (what, trial) in trials {
        let (mut full, mut tenth) = (Holds::default(), Holds::default());
        for run in 1..=RUNS {
            bench.doing(format!("{what}, run {run} of {RUNS}"));
            trial(&content, bench.options.scale, &mut full)?;
            trial(&content, bench.options.scale / 10.0, &mut tenth)?;
        }
        let dearest = full.dearest();
        let too_dear = dearest.iter().filter(|&&(_, held)| held > TARGET).count();
        let summary = format!("{} inputs of {} kinds; {too_dear} kinds over {TARGET:?}", full.0.len(), dearest.len());
        bench.row(&format!("The dearest {what}"), "Tried", summary);
        for (input, held) in dearest.into_iter().take(LISTED.max(too_dear)) {
            let growth = tenth.0.get(input).map_or(f64::NAN, |&less| held.div_duration_f64(less));
            let result = format!("{held:.1?}; {growth:.1} times that among a tenth as many things");
            bench.row(&format!("`{}`", input.1), "Hold", result);
        }
    }
    Ok(())
}
