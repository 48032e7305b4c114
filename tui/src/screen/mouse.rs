//! The mouse, as in a UO client: click to walk or target, click a thing for its menu, drag an item to give it.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use liegeward_core::{
    model::{self, EntityId},
    protocol::{Command, Destination, Target},
};
use ratatui::layout::{Position, Rect};

use super::{
    Console,
    action::Action,
    panes::LISTS,
    spot::{Focus, Spot},
    thing::Thing,
    windows::WindowSubject,
};

const WHEEL_ROWS: isize = 3;

/// The thing on which the left button went down.
pub struct HeldThing {
    pub thing: Thing,
    pub is_dragging: bool,
}

impl Console {
    pub(super) fn point(&mut self, event: MouseEvent) {
        let at = Position::new(event.column, event.row);
        self.pointer = Some(at);
        match event.kind {
            MouseEventKind::Down(MouseButton::Left) => self.left_click(at),
            MouseEventKind::Down(MouseButton::Right) => self.right_click(at),
            MouseEventKind::Drag(MouseButton::Left) => {
                let under = self.thing_under(at).map(|thing| thing.id);
                if let Some(held) = &mut self.held {
                    held.is_dragging |= held.thing.can_be_dragged() && under != Some(held.thing.id);
                }
            }
            MouseEventKind::Up(MouseButton::Left) => match self.held.take() {
                Some(HeldThing { thing, is_dragging: true }) => self.let_go(thing, at),
                Some(HeldThing { thing, .. }) => self.click_thing(&thing),
                None => {}
            },
            MouseEventKind::ScrollUp => self.turn_wheel(at, -WHEEL_ROWS),
            MouseEventKind::ScrollDown => self.turn_wheel(at, WHEEL_ROWS),
            _ => {}
        }
    }

    pub(super) fn thing_under(&self, at: Position) -> Option<Thing> {
        if let Spot::Thing(thing) = self.spots.under(at).next()? { Some(thing.clone()) } else { None }
    }

    pub(super) fn cells_of(&self, tile: model::Position) -> Option<Rect> {
        self.viewport?.cells_of(tile)
    }

    /// Where a thing is shown: under the pointer if it is there, else in the focused list, else on the map.
    pub(super) fn place_of(&self, id: EntityId) -> Option<Rect> {
        let places: Vec<_> = self.spots.areas_of(|spot| matches!(spot, Spot::Thing(thing) if thing.id == id)).collect();
        let pointed_at = places.iter().find(|area| self.pointer.is_some_and(|at| area.contains(at)));
        pointed_at.or(if LISTS.contains(&self.focus) { places.last() } else { places.first() }).copied()
    }

    pub(super) fn is_in_window(&self, at: Position) -> bool {
        self.spots.under(at).any(|spot| *spot == Spot::Window)
    }

    fn has_menu_open(&mut self) -> bool {
        self.top_window()
            .is_some_and(|open| matches!(open.window.subject(), WindowSubject::Menu | WindowSubject::Report))
    }

    fn left_click(&mut self, at: Position) {
        let Some(spot) = self.spots.under(at).next().cloned() else { return };
        if self.has_menu_open() && !self.is_in_window(at) && !matches!(spot, Spot::Key(_)) {
            self.cancel_window();
            if !matches!(spot, Spot::Thing(_)) {
                return;
            }
        }
        match spot {
            Spot::Thing(thing) => self.held = Some(HeldThing { thing, is_dragging: false }),
            Spot::Map => self.click_ground(at),
            Spot::Key(key) => self.press(key),
            Spot::Part(part) => drop(self.offer_to_window(|window, input| window.click(part, input))),
            Spot::Pane(pane) => self.focus_on(pane),
            Spot::GmTab(tab) => self.show_gm_tab(tab),
            Spot::GmRow(row) => self.click_gm_row(row),
            Spot::Journal | Spot::Window | Spot::Gm => {}
        }
    }

    fn right_click(&mut self, at: Position) {
        match self.thing_under(at) {
            _ if self.cursor.is_some() => self.answer_cursor(None),
            Some(thing) => self.act(Action::OpenMenu(thing)),
            None if self.is_in_window(at) || self.has_menu_open() => self.cancel_window(),
            None if self.spots.under(at).next() == Some(&Spot::Map) => self.click_ground(at),
            None => {}
        }
    }

    fn click_ground(&mut self, at: Position) {
        match self.viewport.and_then(|view| view.tile_at(at)) {
            Some(tile) if self.cursor.is_some() => self.answer_cursor(Some(Target::Ground(tile))),
            Some(tile) => self.send(Command::WalkTo(tile)),
            None => {}
        }
    }

    fn click_thing(&mut self, thing: &Thing) {
        let other = thing.id.mobile().filter(|&id| self.cache.me().is_some_and(|me| me.pose.id != id));
        match other {
            Some(foe) if self.is_at_war() && self.cursor.is_none() => self.send(Command::Attack(foe)),
            _ => self.pick(thing),
        }
    }

    fn let_go(&mut self, item: Thing, at: Position) {
        let me = self.cache.me().map(|me| me.pose.id);
        let window = self.top_window().map(|open| open.window.subject());
        let to = match self.thing_under(at) {
            Some(onto) if onto.id == item.id => None,
            Some(Thing { id: EntityId::Mobile(mobile), .. }) => Some(Destination::Mobile(mobile)),
            Some(Thing { id: EntityId::Item(bag), is_container: true, .. }) => Some(Destination::Item(bag, None)),
            _ => match (self.spots.under(at).find(|spot| !matches!(spot, Spot::Thing(_) | Spot::Part(_))), window) {
                (Some(Spot::Window), Some(WindowSubject::Container(id) | WindowSubject::Trade(id))) => {
                    Some(Destination::Item(id, None))
                }
                (Some(Spot::Pane(Focus::Pack)), _) => me.map(Destination::Mobile),
                (Some(Spot::Map), _) => self.viewport.and_then(|view| view.tile_at(at)).map(Destination::Ground),
                _ => None,
            },
        };
        if let Some(to) = to {
            self.act(Action::Move(item, to));
        }
    }

    fn turn_wheel(&mut self, at: Position, rows: isize) {
        let scrolls = |spot: &&Spot| matches!(spot, Spot::Window | Spot::Journal | Spot::Pane(_) | Spot::Gm);
        let spot = self.spots.under(at).find(scrolls).cloned();
        match spot {
            Some(Spot::Window) => {
                if let Some(open) = self.top_window() {
                    open.scroll(rows);
                }
            }
            Some(Spot::Gm) => self.gm.scroll(rows),
            Some(Spot::Pane(pane)) => {
                if let Some(list) = LISTS.iter().position(|&list| list == pane) {
                    self.list_tops[list] = self.list_tops[list].saturating_add_signed(rows.signum());
                }
            }
            _ => self.journal.scroll(-rows),
        }
    }
}
