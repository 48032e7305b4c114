//! The `commands` module.

use std::{collections::BTreeMap, rc::Rc};

use mlua::{Error, FromLua, Function, Lua, Table, Value};
use serde_json::json;

use crate::{
    model::{EntityId, MobileId, Power, Prop, words},
    protocol::Outcome,
    rules::{naming, verb},
    script::{
        api::Module,
        convert::{Parsed, PlainData},
        runtime::{Runtime, RuntimeHandle},
        target_kinds::TargetKind,
        usage::Usage,
    },
    world::{ScriptCommand, World},
};

const MAX_COMMANDS: usize = 500;
const MAX_NAME_CHARS: usize = 30;
const MAX_USAGE_BYTES: usize = 300;
/// The names that one line may have looked up, over all the ways to part it.
const MAX_LOOK_UPS: usize = 16;
/// What adding a command is charged, in steps.
const ADD_STEPS: u64 = 300;
/// A text session answers these itself, and `all` opens an order.
const RESERVED: &str =
    "help commands cancel halt again repeat alias aliases unalias options option screenreader colour color all";

pub(super) const COMMANDS: Module = Module {
    name: "commands",
    about: "Typed commands of a shard's own. They work in every frontend, with help, completion and suggestions.",
    define: |api| {
        api.function("add(command: Command)", "Adds a command. Call it as the script loads.", |runtime, table| {
            runtime.budget.spend(ADD_STEPS)?;
            let command = read_command(runtime, &table)?;
            let mut commands = runtime.commands.borrow_mut();
            if commands.len() >= MAX_COMMANDS {
                return Err(Error::runtime(format!("scripts may have {MAX_COMMANDS} commands")));
            }
            commands.push(Rc::new(command));
            Ok(())
        })
    },
};

/// What the words in a slot must be.
#[derive(Clone, Copy)]
enum SlotKind {
    Text,
    Number,
    Character,
    InView(TargetKind),
}

/// A command's script, with how its words are read.
struct Handler {
    runtime: RuntimeHandle,
    function: Function,
    written_usage: String,
    usage: Usage,
    /// With none, the words are passed on as they are.
    slots: Option<BTreeMap<String, SlotKind>>,
}

fn read_command(runtime: &Rc<Runtime>, table: &Table) -> mlua::Result<ScriptCommand> {
    let power = table.raw_get::<Option<Parsed<Power>>>("power")?.map(|Parsed(power)| power);
    let mut given = vec![table.raw_get::<String>("name")?];
    given.extend(table.raw_get::<Option<Vec<String>>>("aliases")?.unwrap_or_default());
    let names: Vec<_> = given.iter().map(|name| free_name(runtime, name, power)).collect::<mlua::Result<_>>()?;

    let written_usage = full_usage(table.raw_get("usage")?, &names)?;
    let usage = Usage::read(&written_usage).map_err(|why| Error::runtime(format!("usage: {why}")))?;
    let slots = table.raw_get::<Option<BTreeMap<String, SlotKind>>>("takes")?;
    if let Some(stray) = slots.iter().flat_map(BTreeMap::keys).find(|slot| !usage.has_slot(slot)) {
        return Err(Error::runtime(format!("takes has {stray}, which is no word in capitals of \"{written_usage}\"")));
    }
    let function = table.raw_get("run")?;
    let handler = Handler { runtime: runtime.handle(), function, written_usage: written_usage.clone(), usage, slots };
    let usual_topic = if power.is_some() { "Staff" } else { "Act" };
    Ok(ScriptCommand {
        names,
        usage: written_usage,
        help: table.raw_get("help")?,
        topic: table.raw_get::<Option<String>>("topic")?.unwrap_or_else(|| usual_topic.to_owned()),
        power,
        needs_life: table.raw_get("alive")?,
        run: Box::new(move |world, player, text| handler.run(world, player, text)),
    })
}

/// In lower case, and with a `#` if it needs power.
fn free_name(runtime: &Runtime, given: &str, power: Option<Power>) -> mlua::Result<String> {
    let bare = given.strip_prefix('#').unwrap_or(given).to_lowercase();
    let is_word = bare.starts_with(char::is_alphabetic)
        && bare.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter))
        && bare.chars().count() <= MAX_NAME_CHARS;
    if !is_word {
        return Err(Error::runtime(format!("the name \"{given}\" must be one word of up to {MAX_NAME_CHARS} letters")));
    }
    if given.starts_with('#') && power.is_none() {
        return Err(Error::runtime(format!("the name \"{given}\" starts with #, so the command needs a power")));
    }
    let name = if power.is_some() { format!("#{bare}") } else { bare };
    let is_built_in = (runtime.built_in.has_verb)(&name)
        || RESERVED.split(' ').any(|word| word == name)
        || naming::stride(&name).is_some();
    if is_built_in || runtime.commands.borrow().iter().any(|command| command.names.contains(&name)) {
        return Err(Error::runtime(format!("there is already a command \"{name}\"")));
    }
    Ok(name)
}

/// Each form starts with a name of the command, which is put there if it was left out.
fn full_usage(given: Option<String>, names: &[String]) -> mlua::Result<String> {
    let given = given.unwrap_or_default();
    if given.len() > MAX_USAGE_BYTES {
        return Err(Error::runtime(format!("usage may have {MAX_USAGE_BYTES} bytes")));
    }
    let mut forms = Vec::new();
    for form in words::clean_line(&given).split(" | ") {
        let (first, rest) = form.split_once(' ').unwrap_or((form, ""));
        let named = names.iter().find(|name| name.trim_start_matches('#') == first.trim_start_matches('#'));
        let form = named.map_or_else(|| format!("{} {form}", names[0]), |name| format!("{name} {rest}"));
        forms.push(form.trim_end().to_owned());
    }
    Ok(forms.join(" | "))
}

impl Handler {
    fn run(&self, world: &mut World, player: MobileId, text: &str) -> Outcome {
        let found = self.read_slots(world, player, text)?;
        self.runtime.start_later(world, self.function.clone(), (player, text.to_owned(), PlainData(found)));
        Ok(())
    }

    /// If no way to part the words works, the player is told why the first did not.
    fn read_slots(&self, world: &mut World, player: MobileId, text: &str) -> Outcome<Prop> {
        let mut found = json!({});
        let Some(slots) = &self.slots else { return Ok(found) };
        let kind_of = |slot: &str| slots.get(slot).copied().unwrap_or(SlotKind::Text);
        let mut tried = BTreeMap::<(String, String), bool>::new();
        let mut first_refusal = None;
        let filled = self.usage.fill(text, &mut |slot, words| {
            let has_room = tried.len() < MAX_LOOK_UPS;
            let key = (slot.to_owned(), words.to_owned());
            if has_room && !tried.contains_key(&key) {
                let outcome = kind_of(slot).read(world, player, words);
                tried.insert(key.clone(), outcome.is_ok());
                if !matches!(kind_of(slot), SlotKind::Number) {
                    first_refusal = first_refusal.take().or(outcome.err());
                }
            }
            tried.get(&key) == Some(&true)
        });
        let filled = filled.ok_or_else(|| first_refusal.unwrap_or_else(|| verb::misused(&self.written_usage)))?;
        let mut it = None;
        for (slot, words) in filled {
            found[&slot] = kind_of(&slot).read(world, player, &words)?;
            if let SlotKind::InView(_) = kind_of(&slot) {
                it = it.or(found[&slot].as_u64().map(|id| EntityId::from(id as u32)));
            }
        }
        if let Some(it) = it.filter(|&it| it != player.into()) {
            world.set_it(player, it);
        }
        Ok(found)
    }
}

impl SlotKind {
    fn read(self, world: &World, player: MobileId, words: &str) -> Outcome<Prop> {
        Ok(match self {
            SlotKind::Text => json!(words),
            SlotKind::Number => json!(verb::number::<u32>(words)?),
            SlotKind::Character => json!(naming::character(world, player, words)?),
            SlotKind::InView(kind) => json!(kind.find(world, player, words)?),
        })
    }
}

impl FromLua for SlotKind {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<SlotKind> {
        Ok(match String::from_lua(value, lua)?.as_str() {
            "text" => SlotKind::Text,
            "number" => SlotKind::Number,
            "character" => SlotKind::Character,
            other => match other.parse() {
                Ok(kind) => SlotKind::InView(kind),
                Err(_) => return Err(Error::runtime(format!("takes has \"{other}\", which is no SlotKind"))),
            },
        })
    }
}
