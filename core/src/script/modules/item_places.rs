//! The functions of `item` that make a thing anywhere, move it, and say what is where.

use mlua::{FromLua, Lua, Value};

use super::item::{GIVE_STEPS, new_item, removable};
use crate::{
    model::{EntityId, ItemId, ItemPlace, LedgerReason, MobileId, Position, Quality},
    protocol::Outcome,
    rules::{creation, goods},
    script::api::{Api, id_or_reason},
    world::World,
};

crate::messages! {
    IN_TRADE("lua-in-trade") = "That is on offer in a trade.";
    NOT_WEARABLE("lua-not-wearable") = "That cannot be worn.";
    IN_THE_WAY("lua-in-the-way") = "{ $thing } is in the way.";
}

/// A `Place` of the manual.
enum Destination {
    Ground(Position),
    Container(ItemId),
    PackOf(MobileId),
}

pub(super) fn define(api: &mut Api) -> mlua::Result<()> {
    api.function(
        "create(template: string, at: Place, amount?: integer, quality?: integer): ItemId?, string?",
        "Makes a stack that joins no other. Gives nil and the reason if there is no room.",
        |runtime, (template, to, amount, quality): (String, Destination, Option<u32>, Option<Quality>)| {
            let item = new_item(runtime, &template, amount, quality)?;
            Ok(id_or_reason(runtime.run_rule(|world| {
                let place = to.place(world)?;
                goods::room_for(world, &item, place)?;
                world.add_item(item, place, LedgerReason::SCRIPTS)
            })))
        },
    )?;
    api.function(
        "move(thing: ItemId, to: Place, amount?: integer): ItemId?, string?",
        "Moves a stack, or so many of it, from anywhere and at any distance. Gives the stack that they are in then.",
        |runtime, (id, to, amount): (ItemId, Destination, Option<u32>)| {
            runtime.budget.spend(GIVE_STEPS)?;
            Ok(id_or_reason(runtime.run_rule(|world| {
                let (id, place) = (movable(world, id)?, to.place(world)?);
                goods::transfer(world, id, amount, place)
            })))
        },
    )?;
    api.action("equip(thing: ItemId, who: MobileId): boolean, string?", "Puts it on someone.", |world, (id, who)| {
        let item = world.item(movable(world, id)?)?;
        let layer = world.item_template(item).layer.filter(|layer| layer.is_dress()).ok_or(NOT_WEARABLE)?;
        if let Some(&worn) = goods::in_the_way(world, who, item).first() {
            return Err(IN_THE_WAY.with("thing", world.definite_name(worn)).into());
        }
        goods::transfer(world, id, None, ItemPlace::Worn(who, layer)).map(drop)
    })?;
    api.getter(
        "contents(container: ItemId, deep?: boolean): ItemId[]?",
        "What is in it. With `deep`, what is in its bags too.",
        |world, (id, deep): (ItemId, bool)| {
            let container = world.item(id)?;
            Ok(if deep { world.contents_within(id) } else { container.contents.clone() })
        },
    )?;
    api.getter("container(thing: ItemId): ItemId?", "What it is in.", |world, id| Ok(world.containers_of(id).next()))?;
    api.getter(
        "is_carried(thing: ItemId, by: MobileId): boolean",
        "Whether it is on their body or in their pack, and not in the bank or a trade.",
        |world, (id, by)| Ok(world.carries(by, id)),
    )
}

fn movable(world: &World, id: ItemId) -> Outcome<ItemId> {
    IN_TRADE.when(goods::is_in_trade(world, id))?;
    removable(world, id)
}

impl Destination {
    fn place(self, world: &mut World) -> Outcome<ItemPlace> {
        Ok(match self {
            Destination::Ground(at) => ItemPlace::Ground(world.terrain().stand_at(at).unwrap_or(at)),
            Destination::PackOf(bearer) => ItemPlace::Inside(creation::backpack(world, bearer)?, None),
            Destination::Container(container) => {
                IN_TRADE.when(goods::is_in_trade(world, container))?;
                ItemPlace::Inside(container, None)
            }
        })
    }
}

impl FromLua for Destination {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Destination> {
        if value.is_table() {
            return Position::from_lua(value, lua).map(Destination::Ground);
        }
        Ok(match EntityId::from_lua(value, lua)? {
            EntityId::Mobile(id) => Destination::PackOf(id),
            EntityId::Item(id) => Destination::Container(id),
        })
    }
}
