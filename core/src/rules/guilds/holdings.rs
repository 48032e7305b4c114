//! What members put at their guild's disposal. It stays its owner's, and the module that it belongs to decides what
//! the guild may do with it.

use super::{
    records::{leader_of, name_of, own_guild},
    state::{GuildLoan, Rank},
};
use crate::{
    model::{EntityId, GoldAccount, GuildId, Mobile, MobileId, words::without_article},
    protocol::{Failure, Outcome},
    rules::{contact, naming, verb::VerbInput},
    world::World,
};

crate::messages! {
    NOT_YOUR_SERVANT("guild-not-your-servant") = "{ $servant } is not a servant of yours.";
    TOO_MANY("guild-holds-too-many") = "A guild holds { $most } servants and houses at most.";
    NOT_HELD("guild-not-held") = "Your guild does not hold { $thing }.";
    SERVES("guild-servant-held") =
        "{ $servant } now serves { $guild }. Its treasury pays the salary and gets the earnings, and its officers \
         give orders.";
    LET_GO("guild-let-go") = "{ $guild } no longer holds { $thing }.";
}

const MAX_HOLDINGS: usize = 50;

/// The guild that holds a thing, which belongs to this owner now. One that has changed hands is held no more.
pub fn holder_of(world: &World, thing: impl Into<EntityId>, owner: MobileId) -> Option<GuildId> {
    world.tables.guilds.holder_of(thing.into(), owner)
}

/// Has the owner's guild hold a thing. The caller has checked that it is the owner's.
pub fn hold(world: &mut World, owner: MobileId, thing: EntityId) -> Outcome<GuildId> {
    let guild = own_guild(world, owner, Rank::Officer)?;
    TOO_MANY.with("most", MAX_HOLDINGS).when(held_by(world, guild).len() >= MAX_HOLDINGS)?;
    world.tables.guilds.holdings.insert(thing, GuildLoan { guild, owner });
    world.reshow(thing);
    Ok(guild)
}

/// Does nothing if no guild holds it.
pub fn let_go(world: &mut World, thing: EntityId) {
    let Some(GuildLoan { guild, .. }) = world.tables.guilds.holdings.remove(&thing) else { return };
    if let Some(servant) = thing.mobile() {
        settle_earnings(world, servant, GoldAccount::Guild(guild));
    }
    world.reshow(thing);
}

/// What a servant has earned goes to whoever paid its salary meanwhile. A guild that has ended gets nothing.
fn settle_earnings(world: &mut World, servant: MobileId, to: GoldAccount) {
    let earnings = GoldAccount::Earnings(servant);
    let paid = world.move_gold(earnings.clone(), to, world.balance(&earnings));
    world.allow_refusal(paid.map_err(Failure::from));
}

pub(super) fn let_go_where(world: &mut World, is_over: impl Fn(&GuildLoan) -> bool) {
    let holdings = world.tables.guilds.holdings.iter();
    let over: Vec<_> = holdings.filter(|(_, holding)| is_over(holding)).map(|(&thing, _)| thing).collect();
    for thing in over {
        let_go(world, thing);
    }
}

pub(super) fn held_by(world: &World, guild: GuildId) -> Vec<(EntityId, MobileId)> {
    let held = world.tables.guilds.holdings.iter().filter(|(_, holding)| holding.guild == guild);
    held.map(|(&thing, holding)| (thing, holding.owner)).collect()
}

fn employer(mobile: &Mobile) -> Option<MobileId> {
    mobile.servant.as_ref()?.employer()
}

pub(super) fn hold_servant(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    own_guild(world, player, Rank::Officer)?;
    let servant = naming::mobile(world, player, words.text, |_, it| employer(it) == Some(player))?;
    let name = world.definite_name(servant);
    NOT_YOUR_SERVANT.with("servant", &name).unless(employer(world.mobile(servant)?) == Some(player))?;
    let was_own = holder_of(world, servant, player).is_none();
    let guild = hold(world, player, servant.into())?;
    if was_own {
        settle_earnings(world, servant, GoldAccount::Bank(player));
    }
    let (news, leader) = (SERVES.with("servant", name).with("guild", name_of(world, guild)), leader_of(world, guild)?);
    contact::notify(world, player, leader, news.clone());
    world.tell(player, news);
    Ok(())
}

/// Its owner may take a thing back from anywhere, and the leader may give it back.
pub(super) fn release(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let guild = own_guild(world, player, Rank::Recruit)?;
    let mut held = held_by(world, guild);
    held.retain(|&(thing, _)| words.is(without_article(&world.definite_name(thing))) || words.is(&thing.to_string()));
    let own_first = held.iter().find(|&&(_, owner)| owner == player).or(held.first());
    let &(thing, owner) = own_first.ok_or_else(|| NOT_HELD.with("thing", words.text))?;
    if owner != player {
        own_guild(world, player, Rank::Leader)?;
    }
    let_go(world, thing);
    let news = LET_GO.with("guild", name_of(world, guild)).with("thing", world.definite_name(thing));
    world.tell(player, news.clone());
    if owner != player {
        world.tell_or_keep(owner, news);
    }
    Ok(())
}
