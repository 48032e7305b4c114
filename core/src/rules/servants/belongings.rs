//! What a servant takes, wears, carries and puts down.

use super::{
    instructing, stations,
    tasks::{
        self,
        counter::{DISH, DRINK_VESSEL, vessels},
    },
    visit::ServantVisit,
};
use crate::{
    model::{Item, ItemId, ItemPlace, Layer, MobileId},
    protocol::{Message, Outcome},
    rules::{creation, goods, land::houses},
    world::{GameEvent, World},
};

crate::messages! {
    HANDED_BACK("servants-handed-back") = "{ $servant } has no use for that, and hands it back.";
    NOT_EMPTY("servants-not-empty") = "{ $servant } takes only empty vessels, and hands it back.";
    LADEN("servants-laden") = "{ $servant } cannot carry any more, and hands it back.";
    HAS_ENOUGH("servants-has-enough") = "{ $servant } has enough of those, and hands it back.";
    TAKES("servants-takes") = "{ $servant } takes { $item }.";
    WEARS("servants-wears") = "{ $servant } puts on { $item }.";
    SETS_DOWN("servants-sets-down") = "{ $servant } sets { $item } down, ready to work from.";
    HOUSE_FULL("servants-house-full") = "{ $servant } finds no room for that in the house, and hands it back.";
    PUT_DOWN("servants-put-down") = "{ $servant } puts down { $count } { $count ->
        [one] thing
       *[other] things
    }.";
    TOOK_OFF("servants-took-off") = "{ $servant } takes off { $count } { $count ->
        [one] thing
       *[other] things
    }.";
}

const MAX_ITEMS: usize = 100;

const LANTERN: &str = "lantern";

pub(super) fn receive(world: &mut World, visit: ServantVisit, item: ItemId) -> Outcome {
    for (kind, task) in tasks::known(world, visit.servant) {
        if let Some(outcome) = kind.receive(world, visit, &task, item) {
            return outcome;
        }
    }
    if world.is_a(item, instructing::INSTRUCTION) {
        return instructing::begin(world, visit, item);
    }
    let (servant, name) = (world.definite_name(visit.servant), world.definite_name(item));
    let layer = clothing_layer(world, world.item(item)?);
    let done = if world.is_a(item, DRINK_VESSEL) || world.is_a(item, DISH) {
        NOT_EMPTY.with("servant", &servant).unless(goods::liquids::is_empty(world, item))?;
        HAS_ENOUGH.with("servant", &servant).when(!visit.is_master(world) && has_enough(world, visit.servant, item))?;
        stow(world, visit.servant, item)?;
        TAKES
    } else if world.is_a(item, LANTERN) {
        visit.may_equip(world)?;
        let is_free = goods::in_the_way(world, visit.servant, world.item(item)?).is_empty();
        match layer.filter(|_| is_free) {
            Some(hand) => wear(world, visit.servant, item, hand)?,
            None => stow(world, visit.servant, item)?,
        }
        TAKES
    } else if is_furniture(world, item) && visit.may_command(world).is_ok() {
        set_down(world, visit, item)?;
        SETS_DOWN
    } else {
        let layer = layer.ok_or_else(|| HANDED_BACK.with("servant", &servant))?;
        visit.may_equip(world)?;
        wear(world, visit.servant, item, layer)?;
        WEARS
    };
    world.tell(visit.player, done.with("servant", servant).with("item", name));
    tidy(world, visit.servant)
}

/// Whether it would take this from its employer, to wear or to work with.
pub(super) fn has_use_for(world: &World, item: ItemId) -> bool {
    let is_clothing = world.item(item).is_ok_and(|item| clothing_layer(world, item).is_some());
    let kinds = [instructing::INSTRUCTION, DRINK_VESSEL, DISH, LANTERN];
    is_clothing || is_furniture(world, item) || kinds.iter().any(|kind| world.is_a(item, kind))
}

/// So that a stranger's plates leave a bartender room for cups, and the other way round.
fn has_enough(world: &World, servant: MobileId, vessel: ItemId) -> bool {
    let mut kinds = [DRINK_VESSEL, DISH].into_iter().filter(|kind| world.is_a(vessel, kind));
    kinds.all(|kind| vessels(world, servant, kind).len() >= MAX_ITEMS / 2)
}

fn clothing_layer(world: &World, item: &Item) -> Option<Layer> {
    let template = world.item_template(item);
    template.layer.filter(|layer| layer.is_dress() && template.weapon.is_none())
}

/// Whether a task could work from it, now or once it is sealed, and so it belongs on the servant's tile.
pub fn is_furniture(world: &World, item: ItemId) -> bool {
    [stations::RACK, stations::WINE_BARREL].iter().any(|kind| world.is_a(item, kind))
        || tasks::kinds(world).iter().any(|kind| kind.works_from(world, item))
}

/// It counts as put down by the player, so that a servant is no way round the limits on that.
fn set_down(world: &mut World, visit: ServantVisit, item: ItemId) -> Outcome {
    let (from, spot) = (world.item(item)?.place, world.position_of(visit.servant)?);
    if let Some(house) = houses::at(world, spot).and_then(|(_, plot)| plot.house()) {
        let is_stored_already = world.holder(item).is_none() && house.footprint().contains(world.position_of(item)?);
        let (used, most) = houses::storage(world, house);
        let fits = is_stored_already || used + 1 + world.contents_within(item).len() <= most;
        HOUSE_FULL.with("servant", world.definite_name(visit.servant)).unless(fits)?;
    }
    goods::let_fall(world, visit.player, item, spot)?;
    world.report(GameEvent::Took { player: visit.player, item, from });
    Ok(())
}

fn can_bear(world: &World, servant: MobileId, item: ItemId) -> Outcome {
    let is_light = world.load(servant) + world.weight(item) <= world.mobile(servant)?.max_load();
    LADEN.with("servant", world.definite_name(servant)).unless(is_light && world.packed(servant).len() < MAX_ITEMS)
}

fn stow(world: &mut World, servant: MobileId, item: ItemId) -> Outcome {
    can_bear(world, servant, item)?;
    let pack = creation::backpack(world, servant)?;
    goods::transfer(world, item, None, ItemPlace::Inside(pack, None))?;
    Ok(())
}

/// What was worn there goes into the pack.
fn wear(world: &mut World, servant: MobileId, item: ItemId, layer: Layer) -> Outcome {
    can_bear(world, servant, item)?;
    for old in goods::in_the_way(world, servant, world.item(item)?) {
        let pack = creation::backpack(world, servant)?;
        world.move_item(old, ItemPlace::Inside(pack, None))?;
    }
    goods::transfer(world, item, None, ItemPlace::Worn(servant, layer))?;
    Ok(())
}

pub(super) fn worn(world: &World, servant: MobileId) -> Vec<ItemId> {
    let all = world.mobile(servant).into_iter().flat_map(|mobile| mobile.worn.iter().copied());
    all.filter(|&id| world.item(id).is_ok_and(|item| world.is_movable(item))).collect()
}

fn in_pack(world: &World, servant: MobileId) -> Vec<ItemId> {
    let pack = world.worn_on(servant, Layer::Backpack).and_then(|pack| world.item(pack).ok());
    pack.map(|pack| pack.contents.clone()).unwrap_or_default()
}

/// A lantern in the hand counts as carried, and as worn.
fn carried(world: &World, servant: MobileId) -> Vec<ItemId> {
    let mut items = in_pack(world, servant);
    items.extend(worn(world, servant).into_iter().filter(|&id| world.is_a(id, LANTERN)));
    items
}

/// Keeps a lantern burning, and drops armour that is not worn.
pub(super) fn tidy(world: &mut World, servant: MobileId) -> Outcome {
    for id in carried(world, servant) {
        if world.is_a(id, LANTERN) {
            set_lit(world, id, true)?;
        } else if world.item_template(world.item(id)?).armor.is_some() {
            drop_these(world, servant, &[id])?;
        }
    }
    Ok(())
}

fn set_lit(world: &mut World, lantern: ItemId, lit: bool) -> Outcome {
    if world.item(lantern)?.details().lit != lit {
        goods::set_lit(world, lantern, lit)?;
    }
    Ok(())
}

fn drop_these(world: &mut World, servant: MobileId, items: &[ItemId]) -> Outcome {
    let ground = ItemPlace::Ground(world.position_of(servant)?);
    for &id in items {
        if world.is_a(id, LANTERN) {
            set_lit(world, id, false)?;
        }
        goods::transfer(world, id, None, ground)?;
    }
    Ok(())
}

/// All that it wears and carries.
pub(super) fn all(world: &World, servant: MobileId) -> Vec<ItemId> {
    [in_pack(world, servant), worn(world, servant)].concat()
}

pub(super) fn drop_all(world: &mut World, servant: MobileId) -> Outcome {
    drop_these(world, servant, &all(world, servant))
}

pub(super) fn put_down(world: &mut World, visit: ServantVisit) -> Outcome {
    drop_and_tell(world, visit, &carried(world, visit.servant), PUT_DOWN)
}

pub(super) fn undress(world: &mut World, visit: ServantVisit) -> Outcome {
    drop_and_tell(world, visit, &worn(world, visit.servant), TOOK_OFF)
}

fn drop_and_tell(world: &mut World, visit: ServantVisit, items: &[ItemId], done: Message) -> Outcome {
    visit.may_equip(world)?;
    goods::check_room_to_drop(world, visit.player, world.position_of(visit.servant)?, items.len())?;
    drop_these(world, visit.servant, items)?;
    world.tell(visit.player, done.with("servant", world.definite_name(visit.servant)).with("count", items.len()));
    Ok(())
}
