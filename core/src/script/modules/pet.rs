//! The `pet` and `stable` modules.

use mlua::MultiValue;
use serde_json::json;
use strum::IntoEnumIterator;

use super::captives;
use crate::{
    model::{ItemId, MobileId, Prop},
    protocol::Outcome,
    rules::{
        combat, creation, followers, hirelings,
        pets::{self, AcquisitionResult, FeedingResult, OrderResponse},
    },
    script::api::{Api, Module},
};

fn named<T: IntoEnumIterator + Into<&'static str>>(api: &mut Api, global: &str) -> mlua::Result<()> {
    api.names(global, T::iter().map(Into::into).map(|name: &'static str| (name, name)))
}

fn name(result: impl Into<&'static str>) -> Outcome<&'static str> {
    Ok(result.into())
}

pub(super) const PET: Module = Module {
    name: "pet",
    about: "Pets and hirelings. Whatever moves gold or ownership is one call, so a script that fails halfway loses \
            nothing.",
    define: |api| {
        named::<AcquisitionResult>(api, "PetResultType")?;
        named::<OrderResponse>(api, "PetObeyResultType")?;
        named::<FeedingResult>(api, "PetFeedResultType")?;
        api.getter("info(creature: EntityId?): PetInfo?", "Nil for what cannot be tamed.", |world, id| {
            let creature = world.mobile(id)?;
            let Some(asks) = followers::taming_asked(world, creature) else { return Ok(Prop::Null) };
            let owner = creature.owner().unwrap_or_default();
            Ok(json!({ "min_skill": asks.points(), "slots": followers::slots(world, creature), "owner": owner }))
        })?;
        api.getter("lore(creature: EntityId?): PetLore?", "What Animal Lore tells. Nil for a player.", |world, id| {
            let creature = world.mobile(id)?;
            if creature.is_player() {
                return Ok(Prop::Null);
            }
            let (tameable, service) =
                (world.content.taming.creatures.get(&creature.template), creature.service.as_deref());
            let (damage_min, damage_max) = combat::damage_range(world, creature);
            Ok(json!({
                "armor": combat::armor(world, creature),
                "damage_min": damage_min,
                "damage_max": damage_max,
                "foods": tameable.iter().flat_map(|it| &it.food).map(|&kind| kind.into()).collect::<Vec<&str>>(),
                "loyalty": pets::loyalty(creature),
                "bonded": service.is_some_and(|it| it.is_bonded()),
                "min_skill": followers::taming_asked(world, creature).map(|it| it.points()),
                "slots": tameable.map(|_| followers::slots(world, creature)),
                "owner": creature.owner().unwrap_or_default(),
            }))
        })?;
        api.getter(
            "owner(creature: MobileId): MobileId?",
            "Whom a pet, a hireling or a summon works for.",
            |world, id| Ok(world.mobile(id)?.owner()),
        )?;
        api.getter(
            "owned(player: MobileId): MobileId[]",
            "Every follower of theirs, whether in the world, ridden or stabled.",
            |world, id| Ok(followers::owned(world, id).map(|follower| follower.id).collect::<Vec<_>>()),
        )?;
        captives::define(api)?;
        api.getter(
            "order(creature: MobileId): string?",
            "Its standing order: `follow`, `come`, `stay`, `guard` or `patrol`.",
            |world, id| Ok(world.mobile(id)?.service.as_ref().map(|service| <&str>::from(service.order()))),
        )?;
        api.action(
            "equip(owner: MobileId, hireling: MobileId, gear: ItemId): boolean, string?",
            "Has the owner's hireling wear or wield it. It is handed back when the contract ends.",
            |world, (owner, hireling, gear)| pets::equip(world, owner, hireling, gear),
        )?;
        api.action(
            "load(owner: MobileId, creature: MobileId, thing: ItemId): boolean, string?",
            "Puts a stack in the pack of a hireling or a pack animal, and tells the owner.",
            |world, (owner, creature, thing)| pets::load(world, owner, creature, thing),
        )?;
        api.getter("followers(player: MobileId): integer", "The slots in use.", |world, id| {
            Ok(followers::slots_used(world, id))
        })?;
        api.getter("max_followers(): integer", "The slots that a player has.", |world, ()| {
            Ok(followers::limit(world))
        })?;
        api.harmless(|api| {
            api.function(
                "slots_of(template: string): integer",
                "What one such creature counts for.",
                |runtime, template: String| {
                    runtime.with_world(|world| match world.content.mobiles.get(template.as_str()) {
                        Some(_) => Ok(followers::slots_of(world, &template)),
                        None => {
                            Err(mlua::Error::runtime(creation::unknown_template(&template, &world.content.mobiles)))
                        }
                    })
                },
            )
        })?;
        api.action(
            "refresh(player: MobileId): boolean",
            "Sends the follower count again. The rules do so at every change.",
            |world, id| {
                world.online_state_mut(id)?.status = None;
                world.touch_status(id);
                Ok(())
            },
        )?;
        api.change(
            "tame(player: MobileId, creature: MobileId): PetResultType",
            "Makes a wild creature the player's. It rolls nothing.",
            |world, (player, creature)| name(pets::tame(world, player, creature)),
        )?;
        api.change(
            "hire(player: MobileId, creature: MobileId, gold?: ItemId): PetResultType",
            "Hires a free creature without the taming rules. It takes the stack of gold, if one is given; with the \
             player's own hireling, that lengthens the contract.",
            |world, (player, creature, gold): (MobileId, MobileId, Option<ItemId>)| {
                name(hirelings::hire(world, player, creature, gold))
            },
        )?;
        api.getter(
            "hire_period(creature?: MobileId): integer",
            "The seconds of a hireling's day.",
            |world, _: MultiValue| Ok(hirelings::period(world).as_secs()),
        )?;
        api.getter("wage(creature: MobileId): integer?", "Its pay for one period.", |world, id| {
            Ok(hirelings::wage(world.mobile(id)?))
        })?;
        api.getter(
            "days_paid(creature: MobileId): integer?",
            "The periods that a hireling's gold covers.",
            |world, id| Ok(hirelings::days_paid(world, world.mobile(id)?)),
        )?;
        api.action(
            "leave(creature: MobileId): boolean",
            "A hireling leaves the world with its kit. What its owner packed is handed back.",
            hirelings::leave,
        )?;
        api.getter(
            "loyalty(creature: MobileId): integer?",
            "From 0 to 100. Nil with no owner, and for a hireling.",
            |world, id| Ok(pets::loyalty(world.mobile(id)?)),
        )?;
        api.getter(
            "control_chance(player: MobileId, creature: MobileId): number?",
            "The chance of being obeyed, from 0 to 1.",
            |world, (player, creature)| {
                Ok(f64::from(pets::control_chance(world, world.mobile(player)?, world.mobile(creature)?)) / 1000.0)
            },
        )?;
        api.change(
            "obey(player: MobileId, creature: MobileId): PetObeyResultType",
            "Rolls obedience, and changes the loyalty.",
            |world, (player, creature)| name(pets::obey(world, player, creature)),
        )?;
        api.change(
            "feed(player: MobileId, creature: MobileId, food: ItemId): PetFeedResultType",
            "Feeds it the whole stack, if it eats that.",
            |world, (player, creature, food)| name(pets::feed(world, player, creature, food)),
        )?;
        api.change(
            "release(player: MobileId, creature: MobileId): boolean",
            "Lets it go. True if it was the player's.",
            |world, (player, creature)| {
                if !world.present(creature).is_ok_and(|it| it.owner() == Some(player)) {
                    return Ok(false);
                }
                pets::tell_of_loss(world, creature)?;
                let released = pets::release(world, creature);
                Ok(world.allow_refusal(released).is_some())
            },
        )?;
        api.change(
            "attend(player: MobileId): boolean",
            "True for the first who asks after the player speaks, so that one of a crowd answers.",
            |world, id| Ok(pets::attend(world, id).is_ok()),
        )?;
        api.getter(
            "corpse(corpse: ItemId): PetCorpse?",
            "The owner that a bonded pet's corpse remembers, and whether the pet fits their followers.",
            |world, id| {
                let Some(corpse) = &world.item(id)?.details().corpse else { return Ok(Prop::Null) };
                let Some(service) = corpse.service() else { return Ok(Prop::Null) };
                let fits = followers::has_room(world, service.owner(), combat::slots_of_dead_pet(world, corpse));
                Ok(json!({ "owner": service.owner(), "fits": fits }))
            },
        )
    },
};

pub(super) const STABLE: Module = Module {
    name: "stable",
    about: "The stable, with its rules and its fee but with no need of a stablemaster.",
    define: |api| {
        api.action(
            "stable(player: MobileId, creature: MobileId): boolean, string?",
            "Stables a pet.",
            |world, (player, creature)| pets::stable(world, player, creature),
        )?;
        api.getter("pets(player: MobileId): MobileId[]", "The player's stabled pets.", |world, id| {
            Ok(pets::stabled(world, id))
        })?;
        api.action(
            "claim(player: MobileId, creature: MobileId): boolean, string?",
            "Brings one back.",
            |world, (player, creature)| pets::claim(world, player, creature),
        )
    },
};
