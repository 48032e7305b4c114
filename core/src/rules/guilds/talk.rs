//! Guild and alliance talk, and the news that greets a member.

use super::{
    records::{guild, guild_mut, membership, online_members, own_guild},
    state::{Pact, Rank},
};
use crate::{
    model::MobileId,
    protocol::{Channel, Event, Message, Outcome},
    rules::{contact, speech, verb::VerbInput},
    world::World,
};

crate::messages! {
    NO_ALLIES("guild-no-allies") = "Your guild has no allies.";
    NEWS("guild-news") = "Guild news from { $player }: \"{ $words }\"";
    NEWS_CLEARED("guild-news-cleared") = "Your guild has no news now.";
}

pub(super) fn say(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let members = online_members(world, own_guild(world, player, Rank::Recruit)?);
    speech::say_on(world, player, Channel::Guild, members, words.text)
}

pub(super) fn say_to_allies(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let id = own_guild(world, player, Rank::Recruit)?;
    let pacts = guild(world, id)?.pacts.iter();
    let allies: Vec<_> = pacts.filter(|&(_, &pact)| pact == Pact::Alliance).map(|(&ally, _)| ally).collect();
    NO_ALLIES.when(allies.is_empty())?;
    let audience = [id].into_iter().chain(allies).flat_map(|guild| online_members(world, guild)).collect();
    speech::say_on(world, player, Channel::Alliance, audience, words.text)
}

pub(super) fn set_news(world: &mut World, officer: MobileId, words: VerbInput) -> Outcome {
    let id = own_guild(world, officer, Rank::Officer)?;
    if words.is("clear") {
        guild_mut(world, id)?.news = None;
        world.tell(officer, NEWS_CLEARED);
        return Ok(());
    }
    let text = contact::clean_words(words.text)?;
    contact::publish_line(world, officer, &text)?;
    let news = NEWS.with("player", world.definite_name(officer)).with("words", &text);
    guild_mut(world, id)?.news = Some((officer, text));
    world.send_to(&contact::listeners(world, officer, online_members(world, id)), Event::Notice(news.into()));
    Ok(())
}

/// The news of the player's guild, unless they ignore its writer.
pub(super) fn news_for(world: &World, player: MobileId) -> Option<Message> {
    let (writer, text) = guild(world, membership(world, player)?.0).ok()?.news.as_ref()?;
    if contact::ignores(world, player, *writer) {
        return None;
    }
    Some(NEWS.with("player", world.definite_name(*writer)).with("words", text))
}

pub(super) fn show_news(world: &mut World, player: MobileId) {
    if let Some(news) = news_for(world, player) {
        world.tell(player, news);
    }
}
