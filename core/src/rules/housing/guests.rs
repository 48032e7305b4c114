//! Who else has a part in a plot: permits, and a house's co-owners, friends and bans.

use super::pen;
use crate::{
    model::{MobileId, Position},
    protocol::{Form, Message, Outcome},
    rules::{
        contact, goods, guilds,
        land::{houses, plots, rights, state::HouseRole},
        naming,
        servants::{self, choice},
    },
    world::World,
};

crate::messages! {
    HOLDER_SHARES("house-only-holder-shares") = "Only the character who holds the deed can lend a house to a guild.";
    GUILD_HOLDS("house-guild-holds") = "Your guild now holds { $house }: its officers are co-owners, and its members friends.";
    GUILD_LET_GO("house-guild-let-go") = "No guild holds { $house } now.";
    PERMITTED("land-permitted") = "{ $player } may now summon servants on { $plot }.";
    NO_PERMITS("land-no-permits") = "You have given no permits.";
    REVOKED("land-permit-revoked") = "{ $player } may no longer summon servants on { $plot }.";
    pub(super) GRANT_PERMIT("land-grant-permit") = "Grant a permit";
    pub(super) REVOKE_PERMIT("land-revoke-permit") = "Revoke a permit";
    TO_WHOM_LABEL("land-to-whom-label") = "To whom";
    WHOSE_LABEL("land-whose-label") = "Whose";
    pub(super) CHANGE_ROLE("house-change-role") = "Co-owners, friends and bans";
    WHO_LABEL("house-who-label") = "Who";
    ROLE_LABEL("house-role-label") = "Make them";
    CO_OWNER("house-role-co-owner") = "A co-owner";
    FRIEND("house-role-friend") = "A friend";
    STRANGER("house-role-stranger") = "A stranger";
    BANNED("house-role-banned") = "Banned";
    NOT_ALLOWED("house-not-an-owner") = "Only an owner of { $house } may do that.";
    OUTRANKED("house-outranked") = "Only the holder of the deed may make or unmake a co-owner, and nobody can ban the holder.";
    pub(super) IN_TRADE("house-in-trade") = "You cannot do that while the deed is in a trade.";
    NOW_CO_OWNER("house-now-co-owner") = "{ $player } is now a co-owner of { $house }.";
    NOW_FRIEND("house-now-friend") = "{ $player } is now a friend of { $house }.";
    NOW_STRANGER("house-now-stranger") = "{ $player } is now a stranger to { $house }.";
    NOW_BANNED("house-now-banned") = "{ $player } is now banned from { $house }.";
    LOCKED("house-you-lock") = "You lock { $house }. Only its owners and friends can come in.";
    UNLOCKED("house-you-unlock") = "You unlock { $house }. Anyone who is not banned can come in.";
}

const MAX_NAME_CHARS: usize = 16;

fn tell_both(world: &mut World, player: MobileId, guest: MobileId, news: Message) {
    let news = news.with("player", world.definite_name(guest));
    contact::notify(world, player, guest, news.clone());
    world.tell(player, news);
}

pub(super) fn grant(world: &mut World, player: MobileId, key: Position) -> Outcome {
    world.ask(player, Form::new(GRANT_PERMIT).line(TO_WHOM_LABEL, MAX_NAME_CHARS), move |world, answer| {
        let guest = naming::character(world, player, answer.text(0))?;
        servants::holds_paper(world, player, plots::get(world, key)?.title())?;
        plots::grant_permit(world, key, guest)?;
        let news = PERMITTED.with("plot", plots::get(world, key)?.name());
        tell_both(world, player, guest, news);
        Ok(())
    })
}

pub(super) fn revoke(world: &mut World, player: MobileId, key: Position) -> Outcome {
    let mut choices = Vec::new();
    for &guest in plots::get(world, key)?.permits() {
        choices.push(choice(world.definite_name(guest), move |world| {
            servants::holds_paper(world, player, plots::get(world, key)?.title())?;
            plots::revoke_permit(world, key, guest)?;
            let news = REVOKED.with("plot", plots::get(world, key)?.name());
            tell_both(world, player, guest, news);
            Ok(())
        }));
    }
    NO_PERMITS.when(choices.is_empty())?;
    world.offer(player, Form::new(REVOKE_PERMIT), WHOSE_LABEL, choices)
}

/// Returns the player's role, which is a co-owner's or better.
pub(super) fn may_manage(world: &World, player: MobileId, key: Position) -> Outcome<HouseRole> {
    let plot = plots::get(world, key)?;
    let role = rights::role(world, plot, player);
    NOT_ALLOWED.with("house", plot.name()).when(role < HouseRole::CoOwner)?;
    IN_TRADE.when(goods::is_in_trade(world, plot.title()))?;
    Ok(role)
}

pub(super) fn ask_role(world: &mut World, player: MobileId, key: Position) -> Outcome {
    let form =
        Form::new(CHANGE_ROLE).line(WHO_LABEL, MAX_NAME_CHARS).choice(ROLE_LABEL, [CO_OWNER, FRIEND, STRANGER, BANNED]);
    world.ask(player, form, move |world, answer| {
        let role = [HouseRole::CoOwner, HouseRole::Friend, HouseRole::Stranger, HouseRole::Banned][answer.choice(1)];
        set_role(world, player, key, answer.text(0), role)
    })
}

pub(super) fn set_role(world: &mut World, player: MobileId, key: Position, name: &str, role: HouseRole) -> Outcome {
    houses::get(world, key)?;
    let (own, guest) = (may_manage(world, player, key)?, naming::character(world, player, name)?);
    let plot = plots::get(world, key)?;
    OUTRANKED.unless(own > role && own > rights::role(world, plot, guest))?;
    let news = match role {
        HouseRole::Banned => NOW_BANNED,
        HouseRole::Stranger => NOW_STRANGER,
        HouseRole::Friend => NOW_FRIEND,
        HouseRole::CoOwner | HouseRole::Owner => NOW_CO_OWNER,
    };
    let news = news.with("house", plot.name());
    rights::set_role(world, key, guest, role)?;
    tell_both(world, player, guest, news);
    pen::turn_out_strangers(world, key)
}

pub(super) fn set_locked(world: &mut World, player: MobileId, key: Position, locked: bool) -> Outcome {
    may_manage(world, player, key)?;
    rights::set_locked(world, key, locked)?;
    let news = if locked { LOCKED } else { UNLOCKED }.with("house", plots::get(world, key)?.name());
    world.tell(player, news);
    Ok(())
}

pub(super) fn share_with_guild(world: &mut World, player: MobileId, key: Position, shares: bool) -> Outcome {
    houses::get(world, key)?;
    let plot = plots::get(world, key)?;
    let (title, name) = (plot.title().into(), plot.name().to_owned());
    HOLDER_SHARES.unless(plot.holder() == player)?;
    if shares {
        guilds::hold(world, player, title)?;
    } else {
        guilds::let_go(world, title);
    }
    world.tell(player, if shares { GUILD_HOLDS } else { GUILD_LET_GO }.with("house", name));
    Ok(())
}
