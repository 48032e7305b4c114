//! A shopkeeper's counter: a list of wares, with how many of each to buy or sell.

use crossterm::event::{KeyCode, KeyEvent};
use liegeward_core::protocol::{Command, Shop, ShopLine};
use ratatui::style::Stylize;
use tui_input::Input;

use super::{Reply, Window, WindowContent, WindowSubject, frame::button, stepped};
use crate::screen::{
    action::Action,
    canvas::Row,
    hint::Hint,
    report,
    spot::{Part, Spot},
};

pub struct ShopWindow {
    shop: Shop,
    /// For each line of the shop.
    counts: Vec<u32>,
    selected: usize,
}

impl ShopWindow {
    pub fn new(shop: Shop) -> ShopWindow {
        ShopWindow { counts: vec![0; shop.lines.len()], shop, selected: 0 }
    }

    fn change(&mut self, line: usize, change: impl FnOnce(u32) -> u32) -> Reply {
        if let (Some(count), Some(ware)) = (self.counts.get_mut(line), self.shop.lines.get(line)) {
            (*count, self.selected) = (change(*count).min(ware.amount), line);
        }
        Reply::Taken
    }

    fn verb(&self) -> &'static str {
        if self.shop.player_buys { "Buy" } else { "Sell" }
    }

    /// With nothing counted out, this counts one of the selected ware, so that a stray Enter costs nothing.
    fn strike_deal(&mut self) -> Reply {
        let lines = self.shop.lines.iter().zip(&self.counts).filter(|&(_, &count)| count > 0);
        let lines: Vec<_> = lines.map(|(ware, &count)| (ware.id, count)).collect();
        if lines.is_empty() {
            return self.change(self.selected, |_| 1);
        }
        let shopkeeper = self.shop.shopkeeper;
        let deal = if self.shop.player_buys {
            Command::Buy { shopkeeper, lines }
        } else {
            Command::Sell { shopkeeper, lines }
        };
        Reply::Close(Some(Action::Send(deal)))
    }
}

impl Window for ShopWindow {
    fn subject(&self) -> WindowSubject {
        WindowSubject::Shop
    }

    fn sheet(&self, max_width: usize, _: &Input) -> WindowContent {
        let wares = || self.shop.lines.iter().zip(&self.counts);
        let columns = ["Ware", "Price", if self.shop.player_buys { "Stock" } else { "Yours" }, self.verb()];
        let cells = |(ware, &count): (&ShopLine, &u32)| {
            let count = if count == 0 { String::new() } else { count.to_string() };
            vec![ware.name.clone(), ware.price.to_string(), ware.amount.to_string(), count]
        };
        let table =
            report::table(&columns.map(String::from), &wares().map(cells).collect::<Vec<_>>(), max_width, false);
        let row = |(index, line): (usize, _)| match index.checked_sub(1) {
            None => Row::new(line),
            Some(ware) => Row::new(line).at(Spot::Part(Part::Entry(ware))).selected_if(ware == self.selected),
        };
        let total =
            wares().fold(0u64, |sum, (ware, &count)| sum.saturating_add(ware.price.0.saturating_mul(count.into())));
        let buttons = vec![
            button("-", Spot::Part(Part::Fewer)),
            button("+", Spot::Part(Part::More)),
            button(self.verb(), Spot::Part(Part::Submit)),
            button("Cancel", Spot::Key(KeyCode::Esc.into())),
            Row::new(format!("{total:>6} gold").yellow()),
        ];
        WindowContent {
            title: format!("{} {}", if self.shop.player_buys { "Buy from" } else { "Sell to" }, self.shop.name),
            rows: table.into_iter().enumerate().map(row).collect(),
            focus: Some(if self.selected == 0 { 0 } else { self.selected + 1 }),
            buttons,
            ..WindowContent::default()
        }
    }

    fn hints(&self) -> Vec<Hint> {
        let deal = Hint::key(KeyCode::Enter, if self.shop.player_buys { "buy" } else { "sell" });
        vec![Hint::new("↑↓", "ware"), Hint::new("←→", "how many, or type it"), deal, Hint::key(KeyCode::Esc, "cancel")]
    }

    fn press(&mut self, key: KeyEvent, input: &mut Input) -> Reply {
        match key.code {
            KeyCode::Up | KeyCode::Down => {
                self.change(stepped(self.selected, self.counts.len(), key.code == KeyCode::Down), |count| count)
            }
            _ if !input.value().is_empty() => Reply::Ignored,
            KeyCode::Left | KeyCode::Char('-') => self.click(Part::Fewer, input),
            KeyCode::Right | KeyCode::Char('+') => self.click(Part::More, input),
            _ => Reply::Ignored,
        }
    }

    fn enter(&mut self, input: &mut Input) -> Reply {
        match input.value().trim().parse() {
            _ if input.value().trim().is_empty() => self.strike_deal(),
            Ok(count) => {
                input.reset();
                self.change(self.selected, |_| count)
            }
            Err(_) => Reply::WalkAway,
        }
    }

    fn click(&mut self, part: Part, _: &mut Input) -> Reply {
        match part {
            Part::Entry(line) => self.change(line, |count| count.saturating_add(1)),
            Part::More => self.change(self.selected, |count| count.saturating_add(1)),
            Part::Fewer => self.change(self.selected, |count| count.saturating_sub(1)),
            Part::Submit => self.strike_deal(),
            Part::Field(_) | Part::Option { .. } => Reply::Ignored,
        }
    }
}
