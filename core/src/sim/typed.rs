//! The one parser of typed lines, for every frontend.

use std::{rc::Rc, sync::LazyLock};

use rustc_hash::FxHashMap;

use super::{
    looking,
    modules::{RULE_MODULES, first_answer},
    preferences, staff_verbs, waiting,
};
use crate::{
    messages::{DefinitionSource, Message, MessageDefinition},
    model::{MobileId, Skill, words},
    protocol::{Access, Command, CommandHelp, Failure, Outcome, SpeechKind, Target, View},
    rules::{
        allowances, movement, naming,
        refusals::alive,
        verb::{self, Requirement, Verb, VerbInput},
    },
    script::RuleCallbacks,
    world::{ScriptCommand, World},
};

crate::messages! {
    TOO_LONG("typed-too-long") = "A line can be { $most } characters at most.";
    UNKNOWN("typed-unknown") = "Unknown command \"{ $name }\". Type `help` for the commands, or `say` to speak.";
    UNKNOWN_BUT("typed-unknown-but") = "Unknown command \"{ $name }\". Did you mean { $suggestion }?";
    NEEDS_POWER("typed-needs-power") = "You need the power of { $power } to use { $command }.";
    NEEDS_OWNER("typed-needs-owner") = "Only the server's own console may use { $command }.";
}

const MAX_LINE_CHARS: usize = 4096;

static VERBS: LazyLock<Vec<&'static Verb>> = LazyLock::new(|| {
    let of_modules = RULE_MODULES.iter().flat_map(|module| module.verbs());
    let for_all = looking::VERBS.iter().chain(waiting::VERBS).chain(of_modules).chain(preferences::VERBS);
    for_all.chain(staff_verbs::VERBS).collect()
});

static BY_NAME: LazyLock<FxHashMap<String, &'static Verb>> = LazyLock::new(|| {
    VERBS.iter().flat_map(|&verb| verb.names.iter().map(move |name| (name.to_lowercase(), verb))).collect()
});

crate::messages::submit! {
    DefinitionSource(|| VERBS.iter().map(|verb| MessageDefinition::new(help_id(verb), verb.help)).collect())
}

pub(super) const BUILT_IN: RuleCallbacks = RuleCallbacks {
    set: |world, thing, property, value| first_answer(|module| module.set(world, thing, property, value)),
    has_verb: |name| BY_NAME.contains_key(name),
};

/// What a line's first word names.
enum TypedCommand {
    Verb(&'static Verb),
    Script(Rc<ScriptCommand>),
}

impl TypedCommand {
    fn named(world: &World, name: &str) -> Option<TypedCommand> {
        if let Some(verb) = BY_NAME.get(name) {
            return Some(TypedCommand::Verb(verb));
        }
        let has_name = |command: &Rc<ScriptCommand>| command.names.iter().any(|own| own == name);
        world.script_commands().into_iter().find(has_name).map(TypedCommand::Script)
    }

    fn names(&self) -> Vec<&str> {
        match self {
            TypedCommand::Verb(verb) => verb.names.to_vec(),
            TypedCommand::Script(command) => command.names.iter().map(String::as_str).collect(),
        }
    }

    fn usage(&self) -> &str {
        match self {
            TypedCommand::Verb(verb) => verb.usage,
            TypedCommand::Script(command) => &command.usage,
        }
    }

    fn requires(&self) -> Requirement {
        match self {
            TypedCommand::Verb(verb) => verb.requires,
            TypedCommand::Script(command) => match command.power {
                Some(least) => Requirement::Power(least),
                None if command.needs_life => Requirement::Life,
                None => Requirement::Nothing,
            },
        }
    }

    fn help(&self) -> CommandHelp {
        let (help, topic) = match self {
            TypedCommand::Verb(verb) => (Message::named(&help_id(verb)), verb.topic),
            TypedCommand::Script(command) => (command.help.clone(), command.topic.as_str()),
        };
        CommandHelp {
            names: self.names().into_iter().map(str::to_owned).collect(),
            usage: self.usage().to_owned(),
            help: help.into(),
            topic: topic.to_owned(),
        }
    }
}

/// `help-look`, or `help-staff-add` for `#add`.
fn help_id(verb: &Verb) -> String {
    format!("help-{}", verb.names[0].replace('#', "staff-").replace('/', "slash-"))
}

/// The usual name of the verb that a line starts with.
pub(super) fn verb_name(line: &str) -> Option<&'static str> {
    let first = line.split_whitespace().next().filter(|word| word.len() <= MAX_LINE_CHARS)?;
    BY_NAME.get(&first.to_lowercase()).map(|verb| verb.names[0])
}

/// A line is tried as a command with its argument, then as an order or a game word. It is never spoken otherwise.
pub(super) fn run(world: &mut World, player: MobileId, line: &str) -> Outcome {
    TOO_LONG.with("most", MAX_LINE_CHARS).when(line.chars().nth(MAX_LINE_CHARS).is_some())?;
    let line = &words::clean_line(line);
    world.begin_typed_line(player, line);
    if line.is_empty() {
        return Ok(());
    }
    let (name, text) = match line.strip_prefix(['"', '\'']) {
        Some(quoted) => ("say", quoted.trim_start()),
        None if let Some(acted) = line.strip_prefix(':') => ("emote", acted.trim_start()),
        None => line.split_once(' ').unwrap_or((line, "")),
    };
    let name = &name.to_lowercase();
    let verb = TypedCommand::named(world, name);
    let skill = match verb {
        _ if name == "use" => skill_by_name(text),
        None => skill_by_name(line),
        Some(_) => None,
    };
    if let Some(command) = skill {
        world.enqueue(player, command);
        return Ok(());
    }
    let is_command = name.starts_with('#') || verb.as_ref().is_some_and(|verb| takes(verb, text));
    if !is_command && RULE_MODULES.iter().any(|module| module.understands(world, player, line)) {
        let speech = Command::Say { text: line.clone(), manner: SpeechKind::Say, hue: 0, keywords: Vec::new() };
        world.enqueue(player, speech);
        return Ok(());
    }
    if let Some(verb) = &verb {
        return call(world, player, verb, name, text);
    }
    match naming::stride(line) {
        Some((direction, count)) => movement::walk_line(world, player, direction, count),
        None => Err(unknown(world, player, name)),
    }
}

/// `animal lore`, or `animal lore on Bess`.
fn skill_by_name(text: &str) -> Option<Command> {
    let joint = text.to_ascii_lowercase().find(" on ");
    let target = joint.map(|at| Target::Named(text[at + " on ".len()..].to_owned()));
    Some(Command::UseSkill { skill: Skill::parse(&text[..joint.unwrap_or(text.len())])?, target })
}

/// Whether the verb comes with what it wants: `kill rat` and `look` do, and `kill` and `stop it` do not.
fn takes(verb: &TypedCommand, text: &str) -> bool {
    if text.is_empty() { !verb::needs_argument(verb.usage()) } else { verb.usage().contains(' ') }
}

fn call(world: &mut World, player: MobileId, verb: &TypedCommand, name: &str, text: &str) -> Outcome {
    let permitted = permits(world, player, verb);
    if name.starts_with('#') {
        if permitted.is_ok() && world.online_state(player)?.access != Access::Owner {
            allowances::count_audited(world, player, text.len())?;
        }
        let by = world.mobile(player)?.name.clone();
        let online_state = world.online_state_mut(player)?;
        // A refusal is logged once and without its text, so that no player can flood the log.
        if permitted.is_ok() {
            tracing::info!(target: "audit", allowed = true, "{by}: {name} {text}");
        } else if !online_state.refused_staff_verbs.iter().any(|refused| refused == name) {
            online_state.refused_staff_verbs.push(name.into());
            tracing::info!(target: "audit", allowed = false, "{by}: {name}");
        }
        online_state.elevated = online_state.access == Access::Owner;
    }
    permitted?;
    // A script's command may read words that its usage does not name.
    let reads_any_words = !text.is_empty() && matches!(verb, TypedCommand::Script(_));
    verb::misused(verb.usage()).unless(reads_any_words || takes(verb, text))?;
    match verb {
        TypedCommand::Verb(verb) => (verb.run)(world, player, VerbInput { verb: name, text, usage: verb.usage }),
        TypedCommand::Script(command) => (command.run)(world, player, text),
    }
}

fn permits(world: &World, player: MobileId, verb: &TypedCommand) -> Outcome {
    let (me, is_owner) = (world.mobile(player)?, world.online_state(player)?.access == Access::Owner);
    match verb.requires() {
        Requirement::Nothing => Ok(()),
        Requirement::Life => alive(world, player),
        Requirement::Power(least) => {
            NEEDS_POWER.with("power", least).with("command", verb.names()[0]).unless(is_owner || me.power() >= least)
        }
        Requirement::Owner => NEEDS_OWNER.with("command", verb.names()[0]).unless(is_owner),
    }
}

fn available(world: &World, player: MobileId) -> Vec<TypedCommand> {
    let built_in = VERBS.iter().map(|verb| TypedCommand::Verb(verb));
    let all = built_in.chain(world.script_commands().into_iter().map(TypedCommand::Script));
    all.filter(|verb| verb.requires() == Requirement::Life || permits(world, player, verb).is_ok()).collect()
}

fn unknown(world: &World, player: MobileId, name: &str) -> Failure {
    let name: String = name.chars().take(40).collect();
    let available = available(world, player);
    let names = available.iter().flat_map(TypedCommand::names).chain(["help", "hire", "all"]);
    match words::nearest(&name, names.filter(|known| known.len() > 2 && *known != name)) {
        Some(near) => UNKNOWN_BUT.with("name", &name).with("suggestion", near).into(),
        None => UNKNOWN.with("name", &name).into(),
    }
}

pub(super) fn commands(world: &World, player: MobileId) -> View {
    View::Commands(available(world, player).iter().map(TypedCommand::help).collect())
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn no_two_verbs_share_a_name_and_only_staff_commands_need_power() {
        let shared: Vec<_> = VERBS.iter().flat_map(|verb| verb.names).duplicates().collect();
        assert!(shared.is_empty(), "{shared:?}");
        for verb in VERBS.iter() {
            assert_eq!(
                verb.names[0].starts_with('#'),
                matches!(verb.requires, Requirement::Power(_) | Requirement::Owner),
                "{}",
                verb.usage
            );
        }
    }
}
