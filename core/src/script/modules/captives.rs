//! The functions of `pet` that keep a creature in an item.

use crate::{
    model::{ItemId, MobileId},
    rules::pets,
    script::api::{Api, id_or_reason},
};

pub(super) fn define(api: &mut Api) -> mlua::Result<()> {
    api.action(
        "put_away(creature: MobileId, thing: ItemId): boolean, string?",
        "Keeps a pet or a wild animal [in an item](lua.md#a-creature-in-an-item) that does not stack.",
        |world, (creature, item)| pets::put_away(world, creature, item),
    )?;
    api.function(
        "bring_back(thing: ItemId, player: MobileId): MobileId?, string?",
        "Lets the same creature out beside the player, whose pet it then is. Gives nil and the reason if it cannot.",
        |runtime, (item, player): (ItemId, MobileId)| {
            Ok(id_or_reason(runtime.run_rule(|world| pets::bring_back(world, item, player))))
        },
    )?;
    api.getter("inside(thing: ItemId): MobileId?", "The creature that is put away in it.", |world, item| {
        Ok(pets::captive_in(world, item)?.id)
    })?;
    api.getter("put_away_by(thing: ItemId): MobileId?", "Whose pet that creature was.", |world, item| {
        Ok(pets::captives_owner(world.item(item)?))
    })
}
