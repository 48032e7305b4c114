//! What players type to fight, to heal and to get out of trouble.

use super::{
    attacking::{attack, pursue_from_here},
    bandages::NO_BANDAGE,
    crime::murder,
    death::{looting, reviving},
    equipment::missing_ammunition,
    fights::{is_fair_game, may_attack},
    fleeing,
};
use crate::{
    model::{EntityId, MobileId, Skill, words},
    protocol::{Command, Failure, Outcome, Target, TargetIntent},
    rules::{
        goods,
        naming::{self, SearchScope},
        refusals::OUT_OF_SIGHT,
        verb::{HelpTopic, Requirement, Verb, VerbInput},
    },
    world::World,
};

crate::messages! {
    NO_AMMUNITION("combat-no-ammunition") = "You have no { $ammunition }, so you fight with your fists.";
    OWN_FOLLOWER("combat-own-follower") = "{ $victim } is your own follower. Attack it anyway?";
    INNOCENT("combat-innocent") = "To attack { $victim } is a crime. Do it anyway?";
    AT_WAR("combat-at-war") = "You stand ready to fight.";
    MANIFEST("combat-manifest") = "You show yourself to the living.";
    AT_PEACE("combat-at-peace") = "You are at peace.";
    ATTACK("combat-attack-title") = "Attack";
}

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::FIGHT.verb(
        &["kill", "attack", "k"],
        "kill X",
        "Attacks, and keeps after it until one of you falls. \
         A step of your own ends the chase, and peace ends the fight.",
        kill,
    ),
    HelpTopic::FIGHT
        .verb(&["war"], "war", "Takes up a fighting stance. The living see a ghost only while it is at war.", stance)
        .requiring(Requirement::Nothing),
    HelpTopic::FIGHT
        .verb(&["peace"], "peace", "Stops fighting. You still strike back at the next blow.", stance)
        .requiring(Requirement::Nothing),
    HelpTopic::FIGHT.verb(
        &["flee"],
        "flee",
        "Runs from your foes, and calls your followers out of the fight.",
        |world, player, _| fleeing::flee(world, player),
    ),
    HelpTopic::FIGHT.verb(
        &["consider", "con"],
        "consider X",
        "Judges how a fight with it would go for you alone. With Anatomy you also see its numbers.",
        |world, player, words| use_skill(world, player, Skill::Anatomy, Some(Target::Named(words.text.to_owned()))),
    ),
    HelpTopic::FIGHT.verb(
        &["bandage", "heal"],
        "bandage X | bandage me",
        "Binds your wounds, or those of someone beside you. With great skill it raises a ghost or a bonded pet.",
        bandage,
    ),
    HelpTopic::FIGHT.verb(
        &["loot"],
        "loot [X]",
        "Walks to a corpse and takes all that it holds. Alone, it finds the nearest, or your own however far it lies.",
        looting::typed,
    ),
    HelpTopic::FIGHT.verb(
        &["hide"],
        "hide",
        "Tries to hide you until you move, speak or fight.",
        |world, player, _| use_skill(world, player, Skill::Hiding, None),
    ),
    HelpTopic::FIGHT.verb(
        &["track"],
        "track",
        "Looks for the wild creatures around, also beyond sight.",
        |world, player, _| use_skill(world, player, Skill::Tracking, None),
    ),
    HelpTopic::FIGHT
        .verb(&["murders"], "murders", "Tells how many murders are held against you.", |world, player, _| {
            murder::tell_counts(world, player)
        })
        .requiring(Requirement::Nothing),
    HelpTopic::FIGHT
        .verb(
            &["revive", "resurrect", "res"],
            "revive",
            "As a ghost, walks to the nearest healer or ankh and asks for life.",
            |world, player, _| reviving::revive(world, player),
        )
        .requiring(Requirement::Nothing),
    HelpTopic::MOVE.verb(&["stuck"], "stuck", "Takes you to a town, or as a ghost to a healer.", |world, player, _| {
        world.enqueue(player, Command::CallForHelp);
        Ok(())
    }),
];

fn use_skill(world: &mut World, player: MobileId, skill: Skill, target: Option<Target>) -> Outcome {
    world.enqueue(player, Command::UseSkill { skill, target });
    Ok(())
}

fn stance(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let at_war = words.verb == "war";
    let told = if !at_war {
        AT_PEACE
    } else if world.mobile(player)?.is_alive() {
        AT_WAR
    } else {
        MANIFEST
    };
    world.enqueue(player, Command::WarMode(at_war));
    world.tell(player, told);
    Ok(())
}

fn bandage(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let item = goods::carried(world, player, "bandage").first().ok_or(NO_BANDAGE)?.id;
    world.enqueue(player, Command::UseOn { item, target: Target::Named(words.text.to_owned()) });
    Ok(())
}

/// A name means fair game first. Among innocents of one name the player is asked which.
fn kill(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let found = naming::mobile(world, player, words.text, |world, it| is_fair_game(world, player, it.id))?;
    if is_fair_game(world, player, found) {
        return attack_and_pursue(world, player, found);
    }
    let is_open = |world: &World, it: EntityId| it.mobile().is_some_and(|it| may_attack(world, player, it).is_ok());
    let name = words.text.to_owned();
    naming::find_surely(world, player, words.text, SearchScope::Mobiles, is_open, move |world, it| {
        let victim = it.mobile().ok_or_else(|| Failure::fault("a search for mobiles found an item"))?;
        let question = if world.mobile(victim)?.owner() == Some(player) {
            OWN_FOLLOWER
        } else if naming::is_doubtful(world, player, &name, it, TargetIntent::Harmful) {
            INNOCENT
        } else {
            return attack_and_pursue(world, player, victim);
        };
        let question = question.with("victim", world.definite_name(victim));
        world.confirm(player, ATTACK, question, move |world| attack_and_pursue(world, player, victim))
    })
}

/// Attacks, and has the world walk the player after the victim.
pub fn attack_and_pursue(world: &mut World, id: MobileId, victim: MobileId) -> Outcome {
    open_attack(world, id, victim)?;
    pursue_from_here(world, id)
}

/// A player's own attack, which puts them at war for as long as it lasts.
pub(super) fn open_attack(world: &mut World, id: MobileId, victim: MobileId) -> Outcome {
    OUT_OF_SIGHT.unless(world.is_in_view(id, victim.into()))?;
    attack(world, id, victim)?;
    if let Some(ammunition) = missing_ammunition(world, world.mobile(id)?) {
        world.tell(
            id,
            NO_AMMUNITION.with("ammunition", words::plural(&world.content.items.or_forgotten(ammunition).name)),
        );
    }
    let player = world.mobile_mut(id)?;
    let was_at_war = std::mem::replace(&mut player.conditions.edit().at_war, true);
    if let Some(fight) = &mut player.fighter.fight {
        fight.ends_in_peace |= !was_at_war;
    }
    Ok(())
}
