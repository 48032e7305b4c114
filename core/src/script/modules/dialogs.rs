//! The `target` and `gump` modules. They work in every frontend.

use mlua::{Error, FromLua, Function, Lua, Table, Value};
use serde_json::json;

use crate::{
    model::{EntityId, Mobile, MobileId, location},
    protocol::{Block, Form, Message, Report, Target},
    script::{api::Module, convert::PlainData},
    world::{CursorSpec, TargetPreference, World},
};

crate::messages! {
    NO_CHOICES("lua-no-choices") = "A choice needs from 1 to { $most } options.";
    CHOOSE("lua-choose-label") = "Choose";
}

/// Blocks of a report, facts of a block and options of a choice.
const MAX_ENTRIES: usize = 100;
const MAX_ANSWER_CHARS: usize = 200;

pub(super) const TARGET: Module = Module {
    name: "target",
    about: "Target cursors. A text player answers one with a name.",
    define: |api| {
        api.dialog(
            "pick(player: MobileId, aim: Aim, picked: PickHandler): boolean",
            "Opens a cursor. The handler gets something in the player's view, and is not called on a cancel.",
            |world, runtime, (player, aim, handler): (MobileId, CursorSpec, Function)| {
                world.pick(player, aim, move |world, target| {
                    let picked = match target {
                        Target::Ground(at) => json!({ "kind": "ground", "location": location(at) }),
                        _ => json!({ "kind": "object", "serial": target.entity() }),
                    };
                    runtime.start_later(world, handler, PlainData(picked));
                    Ok(())
                })
            },
        )
    },
};

pub(super) const GUMP: Module = Module {
    name: "gump",
    about: "Dialogs: a gump for a UO client, a window in the console, numbered lines on telnet.",
    define: |api| {
        api.action(
            "show(player: MobileId, title: Message, blocks: Block[]): boolean",
            "Shows something to read.",
            |world, (player, title, List(body)): (MobileId, Message, List<Block>)| {
                world.online_state(player)?;
                world.show_report(player, Report { body, ..Report::new(title) });
                Ok(())
            },
        )?;
        api.dialog(
            "choose(player: MobileId, title: Message, options: Message[], chosen: ChoiceHandler): boolean",
            "Offers options. The handler gets the number of the one chosen, from 1.",
            |world, runtime, (player, title, List(options), handler): (MobileId, Message, List<Message>, Function)| {
                NO_CHOICES.with("most", MAX_ENTRIES).when(options.is_empty())?;
                let form = Form::new(title).choice(CHOOSE, options.iter().map(Message::to_string));
                world.ask(player, form, move |world, answer| {
                    runtime.start_later(world, handler, answer.choice(0) + 1);
                    Ok(())
                })
            },
        )?;
        api.dialog(
            "ask(player: MobileId, title: Message, question: Message, answered: TextHandler): boolean",
            "Asks for one line of up to 200 characters.",
            |world, runtime, (player, title, question, handler): (MobileId, Message, Message, Function)| {
                world.ask(player, Form::new(title).line(question, MAX_ANSWER_CHARS), move |world, answer| {
                    runtime.start_later(world, handler, answer.text(0).to_owned());
                    Ok(())
                })
            },
        )
    },
};

struct List<T>(Vec<T>);

impl<T: FromLua> FromLua for List<T> {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let table = Table::from_lua(value, lua)?;
        if table.raw_len() > MAX_ENTRIES {
            return Err(Error::runtime(format!("a list in a dialog may have {MAX_ENTRIES} entries")));
        }
        table.sequence_values().collect::<mlua::Result<_>>().map(List)
    }
}

impl FromLua for Block {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let table = Table::from_lua(value, lua)?;
        Ok(if let Some(heading) = table.raw_get("heading")? {
            Block::Heading(heading)
        } else if let Some(List::<Table>(facts)) = table.raw_get("facts")? {
            Block::Facts(
                facts.iter().map(|fact| Ok((fact.raw_get(1)?, fact.raw_get(2)?))).collect::<mlua::Result<_>>()?,
            )
        } else if table.raw_get("page_break")? {
            Block::PageBreak
        } else {
            Block::Paragraph(table.raw_get("text")?)
        })
    }
}

fn is_mobile(world: &World, thing: EntityId, fits: fn(&World, &Mobile) -> bool) -> bool {
    thing.mobile().and_then(|id| world.mobile(id).ok()).is_some_and(|mobile| fits(world, mobile))
}

impl FromLua for CursorSpec {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let table = Table::from_lua(value, lua)?;
        let prefer: TargetPreference = match table.raw_get::<Option<String>>("prefer")?.as_deref() {
            None => |_, _, _| true,
            Some("item") => |_, _, thing| thing.item().is_some(),
            Some("player") => |world, _, thing| is_mobile(world, thing, |_, it| it.is_player()),
            Some("creature") => |world, _, thing| is_mobile(world, thing, |_, it| !it.is_human()),
            Some("wild") => |world, _, thing| {
                is_mobile(world, thing, |world, it| {
                    it.service.is_none() && world.content.taming.creatures.contains_key(&it.template)
                })
            },
            Some(other) => return Err(Error::runtime(format!("a cursor cannot prefer \"{other}\""))),
        };
        Ok(CursorSpec { allows_ground: table.raw_get("ground")?, prefer, ..CursorSpec::new(table.raw_get("prompt")?) })
    }
}
