//! Lines as a terminal gets them: wrapped, coloured, paged, and with a prompt after them.

use std::collections::VecDeque;

use liegeward_core::text::{Layout, Line, Options, SharedLine, Tone};

use crate::terminal::Terminal;

liegeward_core::messages! {
    MORE_ROWS("telnet-more-rows") = "{ $rows } more: Enter to go on, q to stop";
}

#[derive(Default)]
pub struct Screen {
    pub options: Options,
    /// The cursor stands after a prompt.
    is_prompting: bool,
    /// The prompt last shown, until the player types.
    unanswered: Option<Line>,
    /// The rows of a long answer that are yet to be turned to.
    held: VecDeque<Line>,
}

impl Screen {
    fn layout(&self, terminal: &Terminal) -> Layout {
        self.options.layout(terminal.width, terminal.has_colour())
    }

    fn page_rows(&self, terminal: &Terminal) -> usize {
        let height = terminal.height.filter(|_| !self.options.screen_reader && !terminal.is_mud_client());
        self.options.page.or(height).map_or(usize::MAX, |rows| usize::from(rows).saturating_sub(1).max(1))
    }

    pub fn print(&mut self, terminal: &mut Terminal, lines: impl IntoIterator<Item = impl Into<SharedLine>>) {
        let layout = self.layout(terminal);
        for line in lines {
            if std::mem::take(&mut self.is_prompting) {
                terminal.write(layout.row_end);
            }
            terminal.write(&line.into().text(layout));
        }
    }

    /// Holds back what does not fit the window.
    pub fn print_paged(&mut self, terminal: &mut Terminal, lines: Vec<Line>) {
        let layout = self.layout(terminal);
        self.held = lines.iter().flat_map(|line| layout.rows(line)).collect();
        self.turn_page(terminal);
    }

    fn turn_page(&mut self, terminal: &mut Terminal) {
        let page: Vec<_> = self.held.drain(..self.page_rows(terminal).min(self.held.len())).collect();
        self.print(terminal, page);
    }

    /// The player's own Enter has moved the cursor on.
    pub fn start_afresh(&mut self) {
        (self.is_prompting, self.unanswered) = (false, None);
    }

    /// Returns whether the line was meant for the pager; any other leaves the rest of the text unread.
    pub fn takes(&mut self, terminal: &mut Terminal, line: &str) -> bool {
        self.start_afresh();
        if !self.held.is_empty() && line.trim().is_empty() {
            self.turn_page(terminal);
            return true;
        }
        !std::mem::take(&mut self.held).is_empty() && line.trim().eq_ignore_ascii_case("q")
    }

    /// Unless one stands there already. News is followed by a prompt only if that has changed, or every other row would
    /// be one.
    pub fn prompt(&mut self, terminal: &mut Terminal, prompt: impl FnOnce() -> Line) {
        if self.is_prompting {
            return;
        }
        let more = || Line::new(Tone::Question, format_args!("[{}] ", MORE_ROWS.with("rows", self.held.len())));
        let prompt = if self.held.is_empty() { prompt() } else { more() };
        if self.unanswered.as_ref() != Some(&prompt) {
            terminal.write(&self.layout(terminal).paint(&prompt));
            terminal.mark_prompt();
            (self.is_prompting, self.unanswered) = (true, Some(prompt));
        }
    }
}
