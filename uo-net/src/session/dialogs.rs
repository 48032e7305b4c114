//! The questions that a player has open. Only a reply to one of them reaches the world.

use std::ops::Range;

use liegeward_core::model::{EntityId, Facet, Position};
use liegeward_core::protocol::{self, Command, CursorId, Event, Form, FormId, Report, TargetIntent};

use crate::gumps::{self, GumpOutcome};
use crate::show::{Packets, words};
use crate::wire::*;

/// A client opens a gump where the player left the last of its kind, so the kinds are few. A form takes the first that
/// is free, and is told from earlier ones of that kind by its sender.
const VIEW_GUMP: u32 = 0x1000;
const MENU_GUMP: u32 = 0x1001;
const FORM_GUMPS: Range<u32> = 0x2000..0x2010;

/// The entry "Options", which opens a gump of the whole menu when some of it has no cliloc.
const MORE: MenuEntry = MenuEntry { cliloc: 1_015_326, index: 0x63, flags: 0 };
/// The Enhanced Client's icons send these indexes, whatever the menu was: bank, guard, follow, kill, stay, stop, tame.
const ICONS: [(u16, u32); 7] = [
    (0x78, 3_006_105),
    (0x82, 3_006_107),
    (0x83, 3_006_108),
    (0x86, 3_006_111),
    (0x87, 3_006_114),
    (0x89, 3_006_112),
    (0x12D, 3_006_130),
];

#[derive(Default)]
pub struct Dialogs {
    cursor: Option<CursorId>,
    menu: Option<protocol::Menu>,
    menu_is_in_gump: bool,
    /// Oldest first.
    forms: Vec<OpenForm>,
}

struct OpenForm {
    id: FormId,
    form: Form,
    kind: u32,
}

impl OpenForm {
    /// Never 0, with which the buttons are dead.
    fn sender(&self) -> Serial {
        Serial(self.id.0 % Serial::FIRST_ITEM.0 + 1)
    }
}

/// The last one is closed first: ClassicUO would stay on its page, which the new one may not have.
pub fn show_report(me: Serial, report: Report, out: &mut Packets) {
    out.push(CloseGump { kind: VIEW_GUMP, button: 0 });
    out.push(gumps::draw(&report.into(), me, VIEW_GUMP, None));
}

impl Dialogs {
    pub fn show(&mut self, event: &Event, out: &mut Packets) {
        match event {
            Event::Cursor(cursor) => {
                let intent = match cursor.intent {
                    TargetIntent::Neutral => Target::NEUTRAL,
                    TargetIntent::Harmful => Target::HARMFUL,
                    TargetIntent::Helpful => Target::HELPFUL,
                };
                self.cursor = Some(cursor.id);
                words::notice(&cursor.prompt, out);
                out.push(Target {
                    ground_allowed: cursor.allows_ground,
                    cursor: cursor.id.0,
                    intent,
                    ..Target::default()
                });
            }
            Event::CursorClosed(id) if self.cursor == Some(*id) => {
                self.cursor = None;
                out.push(Target { intent: Target::CANCEL, ..Target::default() });
            }
            Event::Form(id, form) => self.open_form(*id, form, out),
            Event::FormClosed(id) => self.close_form(*id, out),
            Event::Menu(menu) => self.show_menu(menu, out),
            _ => {}
        }
    }

    fn open_form(&mut self, id: FormId, form: &Form, out: &mut Packets) {
        self.close_form(id, out);
        if self.forms.len() == FORM_GUMPS.len() {
            self.close_form(self.forms[0].id, out);
        }
        let mut free_kinds = FORM_GUMPS.filter(|&kind| self.forms.iter().all(|open| open.kind != kind));
        let open = OpenForm { id, form: form.clone(), kind: free_kinds.next().unwrap_or(FORM_GUMPS.start) };
        out.push(gumps::draw(form, open.sender(), open.kind, None));
        self.forms.push(open);
    }

    fn take_form(&mut self, wanted: impl Fn(&OpenForm) -> bool) -> Option<OpenForm> {
        self.forms.iter().position(wanted).map(|at| self.forms.remove(at))
    }

    fn close_form(&mut self, id: FormId, out: &mut Packets) {
        if let Some(open) = self.take_form(|open| open.id == id) {
            out.push(CloseGump { kind: open.kind, button: 0 });
        }
    }

    fn show_menu(&mut self, menu: &protocol::Menu, out: &mut Packets) {
        let native = |(index, entry): (u16, &protocol::MenuEntry)| {
            let cliloc = entry.label.cliloc.as_ref().filter(|cliloc| cliloc.arguments.is_empty())?.number;
            Some(MenuEntry { cliloc, index, flags: if entry.enabled { 0 } else { MenuEntry::GREYED } })
        };
        if std::mem::take(&mut self.menu_is_in_gump) {
            out.push(CloseGump { kind: MENU_GUMP, button: 0 });
        }
        let mut entries: Vec<MenuEntry> = (0..MORE.index).zip(&menu.entries).filter_map(native).collect();
        if entries.len() < menu.entries.len() {
            entries.push(MORE);
        }
        if !entries.is_empty() {
            out.push(Menu { thing: menu.target.into(), entries });
        }
        self.menu = Some(menu.clone());
    }

    /// The id is checked on a cancel too: the client answers our own cancel with the old id.
    pub fn aim(&mut self, reply: &Target, facet: Facet) -> Option<Command> {
        let cursor = self.cursor.take_if(|cursor| cursor.0 == reply.cursor)?;
        let target = match reply.thing {
            _ if reply.is_cancelled() => None,
            Serial::NONE => Some(protocol::Target::Ground(Position::new(facet, reply.x, reply.y, reply.z))),
            thing => Some(protocol::Target::Entity(thing.0.into())),
        };
        Some(Command::Target { cursor, target })
    }

    pub fn choose(&mut self, me: Serial, choice: &MenuChoice, out: &mut Packets) -> Option<Command> {
        let target = EntityId::from(choice.thing.0);
        if let Some(&(_, cliloc)) = ICONS.iter().find(|(index, _)| *index == choice.index) {
            return Some(Command::ChooseCliloc { target, cliloc });
        }
        let menu = self.menu.take_if(|menu| menu.target == target)?;
        if choice.index != MORE.index {
            return Some(Command::Choose { target, entry: choice.index.into() });
        }
        out.push(gumps::draw(&menu_form(&menu), me, MENU_GUMP, None));
        (self.menu, self.menu_is_in_gump) = (Some(menu), true);
        None
    }

    pub fn answer(&mut self, reply: &GumpReply, out: &mut Packets) -> Option<Command> {
        if reply.kind == MENU_GUMP {
            if !std::mem::take(&mut self.menu_is_in_gump) {
                return None;
            }
            let menu = self.menu.take()?;
            let GumpOutcome::Answered(answer) = gumps::read(&menu_form(&menu), reply) else { return None };
            let (entry, _) = enabled(&menu).nth(answer.choice(0))?;
            return Some(Command::Choose { target: menu.target, entry });
        }
        let open = self.take_form(|open| (open.sender(), open.kind) == (reply.sender, reply.kind))?;
        match gumps::read(&open.form, reply) {
            GumpOutcome::Answered(answer) => Some(Command::Answer { form: open.id, answer: Some(answer) }),
            GumpOutcome::Cancelled => Some(Command::Answer { form: open.id, answer: None }),
            GumpOutcome::AskAgain(complaint) => {
                out.push(gumps::draw(&open.form, reply.sender, reply.kind, Some((reply, &complaint))));
                self.forms.push(open);
                None
            }
        }
    }
}

fn enabled(menu: &protocol::Menu) -> impl Iterator<Item = (usize, &protocol::MenuEntry)> {
    menu.entries.iter().enumerate().filter(|(_, entry)| entry.enabled)
}

fn menu_form(menu: &protocol::Menu) -> Form {
    Form::new(&menu.name).choice("", enabled(menu).map(|(_, entry)| entry.label.to_string()))
}
