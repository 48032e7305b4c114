//! The `item` module.

use super::{item_places, properties, props};
use crate::{
    model::{Item, ItemId, ItemPlace, LedgerReason, MobileId, Quality, location},
    protocol::Outcome,
    rules::{creation, goods},
    script::{api::Module, runtime::Runtime},
    world::World,
};

crate::messages! {
    OWN_CONTAINER("lua-own-container") = "That is someone's own container.";
}

/// What making an item is charged, in steps.
pub(super) const GIVE_STEPS: u64 = 300;

pub(super) const ITEM: Module = Module {
    name: "item",
    about: "Items and stacks.",
    define: |api| {
        api.getter("exists(thing: EntityId?): boolean", "Whether it is an item.", |world, id| {
            Ok(world.item(id).is_ok())
        })?;
        api.getter(
            "is_a(thing: EntityId?, kind: string): boolean",
            "Whether that is among the `kinds` of its template.",
            |world, (id, kind): (ItemId, String)| Ok(world.is_a(id, &kind)),
        )?;
        api.getter("template(thing: EntityId?): string?", "The id of its template.", |world, id| {
            Ok(world.item(id)?.template.clone())
        })?;
        api.getter("name(thing: ItemId): string?", "With its article or count.", |world, id| {
            Ok(world.item_name(world.item(id)?))
        })?;
        api.getter("amount(thing: ItemId): integer?", "How many are in the stack.", |world, id| {
            Ok(world.item(id)?.amount)
        })?;
        api.getter("quality(thing: ItemId): integer?", "From 1 to 100, if it has one.", |world, id| {
            Ok(world.item(id)?.quality)
        })?;
        api.getter(
            "location(thing: ItemId): Location?",
            "Where it lies, or where its bearer stands.",
            |world, id: ItemId| world.position_of(id).map(location),
        )?;
        api.getter("holder(thing: ItemId): MobileId?", "Who has it.", |world, id| Ok(world.holder(id)))?;
        api.harmless(|api| {
            api.function(
                "count(who: MobileId, template: string): integer",
                "How many are in a mobile's pack.",
                |runtime, (id, template): (MobileId, String)| runtime.with_world(|world| count(world, id, &template)),
            )
        })?;
        api.function(
            "give(who: MobileId, template: string, amount?: integer, quality?: integer): ItemId",
            "Makes a stack in a mobile's pack, or at its feet if that is full.",
            |runtime, (id, template, amount, quality): (MobileId, String, Option<u32>, Option<Quality>)| {
                let item = new_item(runtime, &template, amount, quality)?;
                Ok(runtime.run_rule(|world| goods::give(world, id, item, LedgerReason::SCRIPTS)).ok())
            },
        )?;
        api.function(
            "take(who: MobileId, template: string, amount: integer): boolean",
            "Destroys so many from a mobile's pack, or none.",
            |runtime, (id, template, amount): (MobileId, String, u32)| {
                runtime.with_world(|world| count(world, id, &template))?;
                Ok(runtime
                    .run_rule(|world| goods::take(world, id, &template, amount.into(), LedgerReason::SCRIPTS))
                    .is_ok())
            },
        )?;
        api.action(
            "consume(thing: ItemId, amount?: integer): boolean",
            "Destroys so many of a stack; one if no amount is given.",
            |world, (id, amount): (ItemId, Option<u32>)| {
                world.use_up(removable(world, id)?, amount.unwrap_or(1), LedgerReason::SCRIPTS)
            },
        )?;
        api.action("delete(thing: ItemId): boolean", "Destroys it and all that it holds.", |world, id| {
            world.remove_item(removable(world, id)?, LedgerReason::SCRIPTS)
        })?;
        item_places::define(api)?;
        properties::define_for_items(api)?;
        props::define(api)
    },
};

/// Charges for a stack that is not in the world yet, and makes it.
pub(super) fn new_item(
    runtime: &Runtime,
    template: &str,
    amount: Option<u32>,
    quality: Option<Quality>,
) -> mlua::Result<Item> {
    runtime.budget.spend(GIVE_STEPS)?;
    let item = runtime.with_world(|world| creation::item(world, template, amount.unwrap_or(1)));
    let mut item = item.map_err(mlua::Error::runtime)?;
    item.quality = quality;
    Ok(item)
}

/// A template that is unknown is an error, unless things of it have outlived it.
fn count(world: &World, id: MobileId, template: &str) -> mlua::Result<u64> {
    let count = goods::count(world, id, template);
    if count == 0 && world.content.items.get(template).is_none() {
        return Err(mlua::Error::runtime(creation::unknown_template(template, &world.content.items)));
    }
    Ok(count)
}

/// A backpack or a bank box is part of its mobile.
pub(super) fn removable(world: &World, id: ItemId) -> Outcome<ItemId> {
    let is_own_container = matches!(world.item(id)?.place, ItemPlace::Worn(_, layer) if !layer.is_dress());
    OWN_CONTAINER.when(is_own_container)?;
    Ok(id)
}
