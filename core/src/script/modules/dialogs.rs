//! The `target` and `gump` modules. They work in every frontend.

use mlua::{FromLua, Function, Lua, Table, Value};
use serde_json::json;

use super::forms::{self, KeyedForm, LINE_CHARS, List, MAX_ENTRIES};
use crate::{
    model::{MobileId, location, words},
    protocol::{Block, Form, Message, Report, Target},
    script::{
        api::{Module, id_or_reason},
        convert::{Parsed, PlainData},
        target_kinds::TargetKind,
    },
    world::CursorSpec,
};

crate::messages! {
    NO_CHOICES("lua-no-choices") = "A choice needs from 1 to { $most } options.";
    CHOOSE("lua-choose-label") = "Choose";
}

/// What looking for a name is charged, in steps.
const FIND_STEPS: u64 = 3000;

pub(super) const TARGET: Module = Module {
    name: "target",
    about: "Target cursors. A text player answers one with a name.",
    define: |api| {
        api.function(
            "find(player: MobileId, name: string, kind?: TargetKind): EntityId?, string?",
            "What the player would mean by that name, such as `horse 2`, `me` or `it`. Otherwise nil and what to tell them.",
            |runtime, (player, name, kind): (MobileId, String, Option<Parsed<TargetKind>>)| {
                runtime.budget.spend(FIND_STEPS)?;
                let kind = kind.map_or(TargetKind::Thing, |Parsed(kind)| kind);
                let name: String = name.chars().take(LINE_CHARS).collect();
                Ok(id_or_reason(runtime.run_rule(|world| kind.find(world, player, &words::clean_line(&name)))))
            },
        )?;
        api.dialog(
            "pick(player: MobileId, aim: Aim, picked: PickHandler, words?: string): boolean",
            "Opens a cursor. The handler gets something in the player's view, and is not called on a cancel. \
             Any `words` answer it at once, as if the player had typed them.",
            |world, runtime, (player, aim, handler, words): (MobileId, CursorSpec, Function, Option<String>)| {
                if let Some(words) = words {
                    world.preset_target(player, Some(Target::Named(words.chars().take(LINE_CHARS).collect())));
                }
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
            "form(player: MobileId, form: Form, answered: FormHandler): boolean",
            "Asks for several things at once. The handler gets each answer under its field's key, and is not called on \
             a cancel.",
            |world, runtime, (player, KeyedForm { form, keys }, handler): (MobileId, KeyedForm, Function)| {
                world.ask(player, form, move |world, answer| {
                    runtime.start_later(world, handler, PlainData(forms::answers(keys, answer)));
                    Ok(())
                })
            },
        )?;
        api.dialog(
            "ask(player: MobileId, title: Message, question: Message, answered: TextHandler): boolean",
            "Asks for one line of up to 200 characters.",
            |world, runtime, (player, title, question, handler): (MobileId, Message, Message, Function)| {
                world.ask(player, Form::new(title).line(question, LINE_CHARS), move |world, answer| {
                    runtime.start_later(world, handler, answer.text(0).to_owned());
                    Ok(())
                })
            },
        )
    },
};

impl FromLua for CursorSpec {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let table = Table::from_lua(value, lua)?;
        let kind =
            table.raw_get::<Option<Parsed<TargetKind>>>("prefer")?.map_or(TargetKind::Thing, |Parsed(kind)| kind);
        let cursor = CursorSpec::new(table.raw_get("prompt")?).preferring(kind.preference());
        Ok(CursorSpec { allows_ground: table.raw_get("ground")?, ..cursor })
    }
}
