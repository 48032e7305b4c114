//! The bar that says which keys work just now, and the page behind `?`.

use crossterm::event::KeyCode;
use liegeward_core::protocol::Report;

use super::{Console, hint::Hint, spot::Focus};

impl Console {
    /// The most useful first, since a narrow screen drops the last.
    pub(super) fn hints(&mut self) -> Vec<Hint> {
        let escape = |does| Hint::key(KeyCode::Esc, does);
        let next_pane = Hint::key(KeyCode::Tab, "next pane");
        if self.journal.is_searching() {
            return vec![Hint::new("↑", "older match"), Hint::new("↓", "newer match"), escape("done")];
        }
        if let Some(open) = self.top_window() {
            return open.window.hints();
        }
        let enter = Hint::key(KeyCode::Enter, if self.cursor.is_some() { "target" } else { "menu" });
        match self.focus {
            _ if self.shows_gm_view() => self.gm.hints(),
            Focus::Map if self.cursor.is_some() => vec![Hint::new("←↑↓→", "aim"), enter, next_pane, escape("cancel")],
            Focus::Map => {
                vec![Hint::new("←↑↓→", "walk"), Hint::new("Home PgUp End PgDn", "diagonals"), next_pane, escape("back")]
            }
            Focus::Nearby | Focus::Followers | Focus::Pack => {
                vec![Hint::new("↑↓", "select"), enter, next_pane, escape("back")]
            }
            Focus::Input if self.cursor.is_some() => {
                vec![
                    Hint::new("Click", "or name a target"),
                    Hint::key(KeyCode::Tab, "pick with keys"),
                    escape("cancel"),
                ]
            }
            Focus::Input => {
                let stop = (self.progress.is_busy || !self.typing.queued.is_empty()).then(|| escape("stop"));
                let gm = self.gm.is_allowed().then(|| Hint::key(KeyCode::F(2), "GM"));
                let first = [
                    Hint::key(KeyCode::Char('?'), "help"),
                    Hint::key(KeyCode::Tab, if self.input.value().is_empty() { "panes" } else { "complete" }),
                    Hint::new("Shift+←↑↓→", "walk"),
                ];
                let rest = [
                    Hint::key(KeyCode::F(3), if self.hides_map { "map" } else { "journal" }),
                    Hint::control('f', "find"),
                    Hint::control('q', "quit"),
                    Hint::key(KeyCode::F(4), "war or peace"),
                    Hint::new("↑↓", "history"),
                    Hint::new("PgUp PgDn", "scroll"),
                ];
                stop.into_iter().chain(first).chain(gm).chain(rest).collect()
            }
        }
    }
}

pub fn page() -> Report {
    let facts =
        |facts: &[(&'static str, &str)]| facts.iter().map(|&(key, does)| (key, does.to_owned())).collect::<Vec<_>>();
    Report::new("The console")
        .paragraph("Type a command and press Enter. Type help for the game's own commands.")
        .heading("Keys")
        .facts(facts(&[
            ("Tab", "Completes a word; on an empty line, goes to the next pane"),
            ("↑ ↓", "Earlier lines; in a list, selects, and Enter opens the menu"),
            ("Shift+arrows", "Walk; on the map pane, plain arrows do"),
            ("Esc", "Closes, cancels, or stops a walk or a wait"),
            ("PgUp PgDn", "Scroll the journal or a window"),
            ("Ctrl+F", "Finds words in the journal"),
            ("F2", "The GM view"),
            ("F3", "Gives the map's room to the journal"),
            ("F4", "War or peace"),
            ("Ctrl+Q", "Quits; so do Ctrl+C and Ctrl+D on an empty line"),
        ]))
        .heading("Mouse")
        .facts(facts(&[
            ("Click ground", "Walks there, or targets it"),
            ("Click a thing", "Opens its menu, or targets it; at war, attacks"),
            ("Right-click", "Opens a thing's menu, or closes a window"),
            ("Drag an item", "Onto a creature, a container, the pack or the ground"),
            ("Shift+drag", "Selects text to copy, in most terminals"),
        ]))
        .heading("Map")
        .facts(facts(&[
            ("@↓  @M  ho", "You and the way you face, another player, a creature"),
            ("*  []  %  +", "An item, a container, a corpse, a door"),
            ("██  ##  ♣  ~", "A wall, a fence, a tree, water"),
        ]))
}
