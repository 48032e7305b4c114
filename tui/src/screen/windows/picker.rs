//! A numbered list to choose from: a creature's menu, an open container, a spellbook or a trade.

use crossterm::event::{KeyCode, KeyEvent};
use liegeward_core::{
    model::words,
    protocol::{Command, Destination, ItemLook, Report, Trade, TradeAction},
    text,
};
use ratatui::{layout::Rect, style::Stylize};
use tui_input::Input;
use unicode_width::UnicodeWidthStr;

use super::{Reply, Window, WindowContent, WindowSubject, stepped};
use crate::screen::{
    action::Action,
    canvas::{Row, fitted},
    hint::Hint,
    report,
    spot::{Part, Spot},
    thing::Thing,
};

pub struct Picker {
    subject: WindowSubject,
    heading: Report,
    entries: Vec<Entry>,
    selected: usize,
    beside: Option<Rect>,
}

pub struct Entry {
    pub label: String,
    /// `None` if it is greyed out.
    pub action: Option<Action>,
}

impl Entry {
    pub fn new(label: impl Into<String>, action: Action) -> Entry {
        Entry { label: label.into(), action: Some(action) }
    }
}

impl Picker {
    pub fn new(subject: WindowSubject, title: impl Into<String>, entries: Vec<Entry>) -> Picker {
        Picker { subject, heading: Report::new(title.into()), entries, selected: 0, beside: None }
    }

    pub fn menu(name: &str, entries: Vec<Entry>) -> Picker {
        Picker::new(WindowSubject::Menu, words::capitalised(name), entries)
    }

    pub fn beside(self, cells: Option<Rect>) -> Picker {
        Picker { beside: cells, ..self }
    }

    pub fn container(container: &ItemLook, contents: &[ItemLook]) -> Picker {
        let entries = contents.iter().map(|item| Entry::new(&item.name, Action::OpenMenu(Thing::item(item))));
        Picker::new(WindowSubject::Container(container.id), words::capitalised(&container.name), entries.collect())
    }

    /// `names` are those of the spells in the book, in the order of their bits.
    pub fn spellbook(book: &ItemLook, first: u16, spells: u64, names: Vec<String>) -> Picker {
        let numbers = (0..64).filter(|bit| spells >> bit & 1 == 1).map(|bit| first.saturating_add(bit));
        let entry = |(spell, name)| Entry::new(name, Action::Send(Command::Cast { spell, target: None }));
        Picker::menu(&book.name, numbers.zip(names).map(entry).collect())
    }

    pub fn trade(trade: &Trade) -> Picker {
        let (mine, theirs) =
            (text::offered(&trade.my_goods, trade.my_gold), text::offered(&trade.their_goods, trade.their_gold));
        let goods = 0..mine.len().max(theirs.len()).max(1);
        let goods = goods.map(|row| [&mine, &theirs].map(|side| side.get(row).cloned().unwrap_or_default()));
        let verdicts =
            [trade.i_accept, trade.they_accept].map(|yes| if yes { "[x] accepted" } else { "[ ] not accepted" });
        let partner = &trade.partner.1;
        let mut heading = Report::new(format!("Trade with {partner}"))
            .table(["You offer", &format!("{partner} offers")], goods.chain([verdicts.map(String::from)]));
        for line in &trade.their_particulars {
            heading = heading.paragraph(line.clone());
        }
        let accepting = Action::Send(Command::Trade(TradeAction::Accept(!trade.i_accept)));
        let entries = vec![
            Entry::new("Offer an item…", Action::AskOffer(Destination::Item(trade.mine, None))),
            Entry::new("Offer gold…", Action::AskGoldOffer),
            Entry::new(if trade.i_accept { "Think again" } else { "Accept" }, accepting),
            Entry::new("Call it off", Action::Send(Command::Trade(TradeAction::Cancel))),
        ];
        Picker { heading, ..Picker::new(WindowSubject::Trade(trade.mine), "", entries) }
    }

    fn choose(&mut self, index: usize) -> Reply {
        self.selected = index;
        match self.entries.get(index).map(|entry| entry.action.clone()) {
            None => Reply::Close(None),
            Some(None) => Reply::Refused(text::GREYED_OUT.into()),
            Some(action) if self.subject == WindowSubject::Menu => Reply::Close(action),
            Some(Some(action)) => Reply::Do(action),
        }
    }
}

impl Window for Picker {
    fn subject(&self) -> WindowSubject {
        self.subject
    }

    fn sheet(&self, max_width: usize, _: &Input) -> WindowContent {
        let mut rows: Vec<_> = report::lines(&self.heading, max_width).into_iter().map(Row::new).collect();
        rows.extend((!rows.is_empty()).then(Row::default));
        let focus = Some(rows.len() + self.selected);
        let digits = self.entries.len().to_string().len();
        let width = self.entries.iter().map(|entry| entry.label.width()).max().unwrap_or(0);
        for (index, Entry { label, action }) in self.entries.iter().enumerate() {
            let label = fitted(label, width.min(max_width.saturating_sub(digits + 1)));
            let label = if action.is_some() { label.into() } else { label.dim().crossed_out() };
            let spot = match action {
                Some(Action::OpenMenu(thing)) => Spot::Thing(thing.clone()),
                _ => Spot::Part(Part::Entry(index)),
            };
            let row = Row::new(vec![format!("{:>digits$} ", index + 1).cyan(), label]);
            rows.push(row.at(spot).selected_if(index == self.selected));
        }
        rows.extend(self.entries.is_empty().then(|| Row::new("There is nothing here.".dim())));
        WindowContent {
            title: self.heading.title.clone(),
            rows,
            focus,
            beside: self.beside,
            ..WindowContent::default()
        }
    }

    fn hints(&self) -> Vec<Hint> {
        let leaving = if matches!(self.subject, WindowSubject::Trade(_)) { "call it off" } else { "close" };
        vec![
            Hint::new("↑↓", "select"),
            Hint::key(KeyCode::Enter, "choose"),
            Hint::key(KeyCode::Esc, leaving),
            Hint::new("1-9", "or type a choice"),
        ]
    }

    fn press(&mut self, key: KeyEvent, _: &mut Input) -> Reply {
        match key.code {
            KeyCode::Up | KeyCode::Down => {
                self.selected = stepped(self.selected, self.entries.len(), key.code == KeyCode::Down);
                Reply::Taken
            }
            _ => Reply::Ignored,
        }
    }

    fn enter(&mut self, input: &mut Input) -> Reply {
        let labels: Vec<_> = self.entries.iter().map(|entry| entry.label.clone()).collect();
        let chosen = match input.value().trim() {
            "" => Ok(Some(self.selected)),
            line => text::choose(&labels, line),
        };
        let reply = match chosen {
            Ok(None) if matches!(self.subject, WindowSubject::Trade(_)) => return Reply::Ignored,
            Ok(None) => return Reply::WalkAway,
            Ok(Some(index)) => self.choose(index),
            Err(refusal) => Reply::Refused(refusal.into()),
        };
        input.reset();
        reply
    }

    fn click(&mut self, part: Part, _: &mut Input) -> Reply {
        if let Part::Entry(index) = part { self.choose(index) } else { Reply::Ignored }
    }

    fn selected(&self) -> usize {
        self.selected
    }

    fn select(&mut self, entry: usize) {
        self.selected = entry.min(self.entries.len().saturating_sub(1));
    }

    fn cancellation(&self) -> Option<Action> {
        matches!(self.subject, WindowSubject::Trade(_)).then_some(Action::Send(Command::Trade(TradeAction::Cancel)))
    }
}
