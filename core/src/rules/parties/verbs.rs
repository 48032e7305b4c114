//! The typed `party`.

use super::{marching, membership, roster};
use crate::{
    model::MobileId,
    protocol::{Command, Outcome, PartyAction},
    rules::{
        naming,
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::World,
};

pub(super) static VERBS: &[Verb] = &[HelpTopic::COMPANY.verb(
    &["party", "group"],
    "party | party invite NAME | party accept | party decline | party say TEXT | party leave | party kick NAME | \
     party lead NAME | party follow on|off | party loot on|off",
    "Shows your party, or manages it. Members share rewards and cannot harm each other. The leader's go takes along \
     those who are near, unless they turn follow off. With loot on, the others may take from your corpse.",
    party,
)];

fn party(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    if words.is_empty() {
        return roster::show(world, player);
    }
    let (action, rest) = words.first()?;
    let is_switch = rest.is("on") || rest.is("off");
    let action = match action.text.to_lowercase().as_str() {
        "invite" | "add" => PartyAction::Invite(named(world, player, rest)?),
        "kick" | "remove" => PartyAction::Remove(named(world, player, rest)?),
        "leave" | "quit" => PartyAction::Remove(Some(player)),
        "say" if !rest.is_empty() => PartyAction::Say(rest.text.to_owned()),
        "loot" if is_switch => PartyAction::ShareCorpse(rest.is("on")),
        "accept" => return membership::answer(world, player, rest.text, true),
        "decline" => return membership::answer(world, player, rest.text, false),
        "follow" if is_switch => return marching::come_along(world, player, rest.is("on")),
        "lead" if !rest.is_empty() => {
            return membership::pass_lead(world, player, naming::character(world, player, rest.text)?);
        }
        _ => return Err(words.misused()),
    };
    world.enqueue(player, Command::Party(action));
    Ok(())
}

fn named(world: &World, player: MobileId, name: VerbInput) -> Outcome<Option<MobileId>> {
    if name.is_empty() { Ok(None) } else { naming::character(world, player, name.text).map(Some) }
}
