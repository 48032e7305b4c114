//! Folds a flood of lines into a count, so that it hides no other line.

use std::collections::{BTreeMap, HashMap};

use super::line::Line;

/// In one period: from one place in the code, and with the very same text.
const MOST_ALIKE: u32 = 100;
const MOST_THE_SAME: u32 = 10;

/// By the place in the code that wrote them.
#[derive(Default)]
pub(super) struct Repeats(BTreeMap<&'static str, Origin>);

#[derive(Default)]
struct Origin {
    written: u32,
    written_by_text: HashMap<String, u32>,
    folded: u64,
    first_folded: Option<Line>,
}

impl Repeats {
    /// Returns whether the line is to be written.
    pub fn admit(&mut self, origin: &'static str, line: &Line) -> bool {
        let origin = self.0.entry(origin).or_default();
        let same = origin.written_by_text.get(&line.text).copied().unwrap_or(0);
        if origin.written >= MOST_ALIKE || same >= MOST_THE_SAME {
            origin.folded += 1;
            origin.first_folded.get_or_insert_with(|| line.clone());
            return false;
        }
        origin.written += 1;
        origin.written_by_text.insert(line.text.clone(), same + 1);
        true
    }

    /// Ends the period, and returns a line for each flood in it.
    pub fn sum_up(&mut self) -> Vec<Line> {
        let summary = |origin: Origin| {
            let line = origin.first_folded?;
            Some(Line { text: format!("{} more like this were left out: {}", origin.folded, line.text), ..line })
        };
        std::mem::take(&mut self.0).into_values().filter_map(summary).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(text: impl ToString) -> Line {
        Line { text: text.to_string(), ..Line::new(tracing::Level::WARN) }
    }

    #[test]
    fn a_flood_is_counted_and_hides_no_other_line() {
        let mut repeats = Repeats::default();
        assert_eq!((0..1000).filter(|_| repeats.admit("script", &line("oops"))).count(), 10);
        assert!(repeats.admit("script", &line("another fault")));
        assert_eq!((0..1000).filter(|port| repeats.admit("socket", &line(port))).count(), 100);
        assert!(repeats.admit("store", &line("the disk is full")));

        let summaries: Vec<_> = repeats.sum_up().into_iter().map(|summary| summary.text).collect();
        assert_eq!(summaries, ["990 more like this were left out: oops", "900 more like this were left out: 100"]);
        assert!(repeats.admit("script", &line("oops")) && repeats.sum_up().is_empty());
    }
}
