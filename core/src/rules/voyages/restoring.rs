//! A realm that is restored from a backup still has those who have sailed since. It learns of each, and gives them up.

use super::{crossing::Crossing, departure};
use crate::{
    model::{GoldAccount, Item, Key, LedgerReason, Mobile, MobileId},
    protocol::{Event, Failure, Outcome},
    rules::{cluster, goods::trade, servants},
    world::{GameEvent, World},
};

crate::messages! {
    STRUCK_OFF("voyages-struck-off") = "This realm was restored from a backup, and your character had sailed since.";
}

const RESTORES: LedgerReason = LedgerReason::RESTORES;

/// Makes the world and its totals agree with a departure that it has forgotten.
pub(super) fn repeat_departure(world: &mut World, crossing: &Crossing, to: Key) -> Outcome {
    cluster::count_out(world, crossing.cargo());
    world.move_gold(GoldAccount::Source(RESTORES), GoldAccount::Sink(LedgerReason::OTHER_REALMS), crossing.gold)?;
    let sailed = crossing.as_packed()?;
    let account = sailed.character.player.as_ref().map(|player| &player.account);
    let named = world.character_named(&crossing.passenger.name);
    if let Some(character) = named.filter(|&id| world.player(id).ok().map(|player| &player.account) == account) {
        world.player_mut(character)?.voyager.serial = Some(crossing.passenger.serial);
        strike_off(world, character, to)?;
    }
    // What it had come by since the backup is back in the chest, the shop or the pack that it came from.
    for item in sailed.items.iter().rev() {
        remove_double_of_item(world, item)?;
    }
    for creature in &sailed.creatures {
        remove_double_of_creature(world, creature)?;
    }
    Ok(())
}

/// Empties an older copy of a character, and leaves its record. Does nothing to one that is only a record.
pub(super) fn strike_off(world: &mut World, character: MobileId, now_in: Key) -> Outcome {
    if world.is_abroad(character) {
        return Ok(());
    }
    if world.is_online(character) {
        trade::cancel(world, character);
        world.report(GameEvent::Leaving(character));
        world.send(character, Event::Dismissed(STRUCK_OFF.into()));
        world.take_offline(character)?;
    }
    let realm = cluster::own_realm(world).ok_or(Failure::Gone)?.clone();
    let travellers = departure::without_papers(world, character, &realm)?;
    departure::empty_record(world, &travellers, now_in, RESTORES)
}

/// An id that the backup did not have yet may have been given to something else since.
fn remove_double_of_item(world: &mut World, sailed: &Item) -> Outcome {
    let Ok(double) = world.item(sailed.id) else { return Ok(()) };
    let is_the_same = sailed.id < world.tables.voyages.first_new_ids.1 && double.template == sailed.template;
    if is_the_same && double.contents.is_empty() && !servants::is_paper_in_use(world, sailed.id) {
        world.use_up(sailed.id, double.amount.min(sailed.amount), RESTORES)?;
    }
    Ok(())
}

fn remove_double_of_creature(world: &mut World, sailed: &Mobile) -> Outcome {
    let Ok(double) = world.mobile(sailed.id) else { return Ok(()) };
    if sailed.id < world.tables.voyages.first_new_ids.0 && double.template == sailed.template {
        world.remove_mobile(sailed.id, RESTORES)?;
    }
    Ok(())
}
