//! Taking all that a corpse holds. A player's own clothes and arms go back where they were, or into the
//! pack if a script refuses that.

use super::{claims::may_access, corpses::corpse_of};
use crate::{
    model::{ItemId, ItemPlace, MobileId, ScriptEvent, words},
    protocol::Outcome,
    rules::{
        creation, goods,
        module::ItemAccess,
        movement,
        naming::{self, SearchScope},
        refusals::{ARMS_LENGTH, alive, in_reach},
        verb::VerbInput,
    },
    world::{GameEvent, VIEW_RANGE, World},
};

crate::messages! {
    NONE_NEAR("combat-loot-none-near") = "You see no corpse with anything for you to take.";
    EMPTY("combat-loot-empty") = "{ $corpse } holds nothing.";
    TAKEN("combat-loot-taken") = "You take { $items } from { $corpse }.";
    RECOVERED("combat-loot-recovered") = "You gather your belongings from your corpse.";
}

fn is_worth_looting(world: &World, player: MobileId, corpse: ItemId) -> bool {
    corpse_of(world, corpse).is_ok()
        && world.item(corpse).is_ok_and(|corpse| !corpse.contents.is_empty())
        && may_access(world, player, corpse, ItemAccess::Take).is_ok()
        && !goods::is_crime_to_loot(world, player, corpse)
}

/// With no name, the nearest corpse that is worth it, or else the player's own however far it lies.
pub fn typed(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let corpse = if words.is_empty() {
        let near = world.items_near(world.position_of(player)?, VIEW_RANGE);
        let own = world.mobile(player)?.fighter.corpse.filter(|&own| world.within(u16::MAX - 1, player, own));
        near.into_iter().chain(own).find(|&it| is_worth_looting(world, player, it)).ok_or(NONE_NEAR)?
    } else {
        let best = naming::item(world, player, words.text, SearchScope::Items, |world, it| {
            is_worth_looting(world, player, it)
        })?;
        corpse_of(world, best)?;
        best
    };
    may_access(world, player, corpse, ItemAccess::Take)?;
    goods::ask_before_looting(world, player, &[corpse], move |world| fetch(world, player, corpse))
}

fn fetch(world: &mut World, player: MobileId, corpse: ItemId) -> Outcome {
    if in_reach(world, player, corpse, ARMS_LENGTH).is_ok() {
        return loot(world, player, corpse);
    }
    movement::walk_to(world, player, world.position_of(corpse)?, 0)?;
    let online_state = world.online_state_mut(player)?;
    online_state.fighter.looting = Some((corpse, online_state.ticket));
    Ok(())
}

/// After each step.
pub fn loot_on_arrival(world: &mut World, player: MobileId) -> Outcome {
    let Some((corpse, ticket)) = world.online_state(player)?.fighter.looting else { return Ok(()) };
    let is_bound = world.holds_ticket(player, ticket);
    if is_bound && in_reach(world, player, corpse, 1).is_err() {
        return Ok(());
    }
    world.online_state_mut(player)?.fighter.looting = None;
    if is_bound {
        let outcome = loot(world, player, corpse);
        world.tell_if_refused(player, outcome);
        world.end_activity(player);
    }
    Ok(())
}

/// What does not fit stays in the corpse, and the player is told why.
pub fn loot(world: &mut World, player: MobileId, corpse: ItemId) -> Outcome {
    alive(world, player)?;
    may_access(world, player, corpse, ItemAccess::Take)?;
    let contents = world.item(corpse)?.contents.clone();
    EMPTY.with("corpse", world.definite_name(corpse)).when(contents.is_empty())?;
    let worn = if is_own(world, player, corpse) { corpse_of(world, corpse)?.worn.clone() } else { Vec::new() };
    let (pack, from) = (creation::backpack(world, player)?, ItemPlace::Inside(corpse, None));
    let (mut taken, mut outcome) = (Vec::new(), Ok(()));
    for id in contents {
        let item = world.item(id)?;
        let layer = world.item_template(item).layer.filter(|_| worn.contains(&id));
        let (name, is_free) = (world.item_name(item), goods::in_the_way(world, player, item).is_empty());
        let mut to = ItemPlace::Inside(pack, None);
        if let Some(layer) = layer.filter(|_| is_free) {
            match world.ask_scripts(ScriptEvent::BeforeEquip, (player, id)) {
                Ok(()) => to = ItemPlace::Worn(player, layer),
                refused => world.tell_if_refused(player, refused),
            }
        }
        match goods::ask_scripts_to_take(world, player, id).and_then(|()| goods::transfer(world, id, None, to)) {
            Ok(item) => {
                taken.push(name);
                world.report(GameEvent::Took { player, item, from });
            }
            Err(refusal) => outcome = Err(refusal),
        }
    }
    if !taken.is_empty() {
        let haul = TAKEN.with("items", words::listed(&taken, "and")).with("corpse", world.definite_name(corpse));
        world.tell(player, if is_own(world, player, corpse) { RECOVERED } else { haul });
    }
    outcome
}

pub fn is_own(world: &World, player: MobileId, corpse: ItemId) -> bool {
    corpse_of(world, corpse).is_ok_and(|corpse| corpse.is_a_players() && corpse.owner == Some(player))
}
