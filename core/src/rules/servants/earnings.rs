//! The gold that customers pay a servant, until its employer collects it.

use super::{
    records::{guild_of, record},
    sales,
    visit::ServantVisit,
};
use crate::{
    model::{Gold, GoldAccount, LedgerReason, MobileId},
    protocol::Outcome,
    rules::{goods::money, guilds},
    world::World,
};

crate::messages! {
    EARNINGS_COLLECTED("servants-earnings-collected") = "{ $servant } pays { $earnings } gold into your bank.";
    EARNINGS_FOR_GUILD("servants-earnings-for-guild") = "{ $servant } pays { $earnings } gold into the guild's treasury.";
}

pub(super) fn held(world: &World, servant: MobileId) -> Gold {
    world.balance(&GoldAccount::Earnings(servant))
}

/// Where its takings go. What a servant with no employer takes leaves the world.
pub(super) fn account(world: &World, servant: MobileId) -> Outcome<GoldAccount> {
    Ok(match record(world, servant)?.employer {
        Some(_) => GoldAccount::Earnings(servant),
        None => GoldAccount::Sink(LedgerReason::SERVANTS),
    })
}

/// Takes a price from a customer's pack and then bank, or takes nothing.
pub fn charge(world: &mut World, ServantVisit { player, servant }: ServantVisit, price: Gold, tip: Gold) -> Outcome {
    money::pay_into(world, player, price + tip, account(world, servant)?)?;
    sales::record_sale(world, servant, price, tip)
}

/// Moves the earnings to the employer's bank, or to the treasury of the guild that holds the servant.
pub(super) fn pay_out(world: &mut World, servant: MobileId) -> Outcome {
    let employer = record(world, servant)?.employer.filter(|&employer| world.player(employer).is_ok());
    let (sum @ Gold(1..), Some(employer)) = (held(world, servant), employer) else { return Ok(()) };
    if let Some(guild) = guild_of(world, servant) {
        world.move_gold(GoldAccount::Earnings(servant), GoldAccount::Guild(guild), sum)?;
        let news = EARNINGS_FOR_GUILD.with("servant", world.definite_name(servant)).with("earnings", sum);
        guilds::tell_members(world, guild, news);
        return Ok(());
    }
    world.move_gold(GoldAccount::Earnings(servant), GoldAccount::Bank(employer), sum)?;
    let news = EARNINGS_COLLECTED.with("servant", world.definite_name(servant)).with("earnings", sum);
    world.tell_or_keep(employer, news);
    Ok(())
}
