//! Lists and figures: status, skills, pack, followers, players, commands, shops and trades.

use std::time::Duration;

use itertools::Itertools;

use super::table;
use crate::{
    model::{Gold, Lock, Pool, Power, Skill, SkillLevel, SkillValue, words},
    protocol::{
        CommandHelp, FollowerKind, FollowerRow, Inventory, ItemLook, ItemTree, Message, MobileLook, OnlineRow, Shop,
        Status, Trade,
    },
    text::{DisplayOptions, Line, Tone, prose},
};

crate::messages! {
    POWER("view-power") = "{ $power }";
    STATE("view-state") = "{ $name } is { $state }.";
    STATUS_POOLS("view-status-pools") = "hits { $hits }, stamina { $stamina }, mana { $mana }";
    STATUS_STATS("view-status-stats") =
        "strength { $strength }, dexterity { $dexterity }, intelligence { $intelligence }";
    STATUS_COMBAT("view-status-combat") =
        "armour { $armour }, damage { $least } to { $most }, karma { $karma }, fame { $fame }";
    STATUS_WEALTH("view-status-wealth") = "gold { $gold }, bank { $bank }, load { $load } of { $most }";
    STATUS_FOLLOWERS("view-status-followers") = "followers { $now }/{ $most }";
    STATUS_EFFECT("view-status-effect") = "{ $effect } for { $span }";
    SKILL_FALLS("view-skill-falls") = "set to fall";
    SKILL_LOCKED("view-skill-locked") = "locked";
    NO_SKILLS("view-no-skills") = "You have no skills yet. They grow with use.";
    SKILLS_TITLE("view-skills-title") = "Your skills";
    YOU_WEAR("view-you-wear") = "You wear { $goods }.";
    PACK_IS_EMPTY("view-pack-is-empty") = "Your pack is empty.";
    YOU_CARRY("view-you-carry") = "You carry:";
    LOAD("view-load") = "Your load is { $load } of { $most }.";
    ITEM_INSIDE("view-item-inside") = "{ $item }, in { $container }";
    NO_FOLLOWERS("view-no-followers") = "You have no followers.";
    FOLLOWER("view-follower") = "{ $name } ({ $kind }, { $slots } { $slots ->
        [one] slot
        *[other] slots
    }), { $place }";
    FOLLOWER_ORDER("view-follower-order") = "order: { $order }";
    FOLLOWER_HITS("view-follower-hits") = "hits { $hits }";
    FOLLOWER_LOYALTY("view-follower-loyalty") = "loyalty { $loyalty }";
    FOLLOWER_OBEYS("view-follower-obeys") = "obeys { $percent }%";
    IS_A_GHOST("view-is-a-ghost") = "a ghost";
    IS_POISONED("view-is-poisoned") = "poisoned";
    IS_FROZEN("view-is-frozen") = "unable to move";
    IS_AT_WAR("view-is-at-war") = "ready to fight";
    IS_RIDING("view-is-riding") = "riding";
    PLAYERS_ONLINE("view-players-online") = "{ $count } { $count ->
        [one] player
        *[other] players
    } online";
    MORE_PLAYERS("view-more-players") = "Only the first { $most } are listed.";
    HOW_TO_ASK_FOR_HELP("view-how-to-ask-for-help") = "Ask about any of them like this: `help tame`.";
    SHOP_SELLS_NOTHING("view-shop-sells-nothing") = "{ $shopkeeper } sells nothing just now.";
    SHOP_BUYS_NOTHING("view-shop-buys-nothing") = "{ $shopkeeper } buys nothing just now.";
    SHOP_SELLS("view-shop-sells") = "{ $shopkeeper } sells";
    COLUMN_IN_STOCK("view-column-in-stock") = "In stock";
    HOW_TO_BUY("view-how-to-buy") = "Name the ware, with a count if you like: `buy 1 { $ware }`.";
    SHOP_BUYS("view-shop-buys") = "{ $shopkeeper } buys";
    COLUMN_YOU_HAVE("view-column-you-have") = "You have";
    HOW_TO_SELL("view-how-to-sell") = "Name the ware, with a count if you like: `sell 1 { $ware }`.";
    COLUMN_WARE("view-column-ware") = "Ware";
    COLUMN_PRICE("view-column-price") = "Gold each";
    OFFER_ACCEPTED("view-offer-accepted") = "(accepted)";
    TRADE_TITLE("view-trade-title") = "Trade with { $partner }";
    YOU_OFFER("view-you-offer") = "You offer { $goods }.";
    PARTNER_OFFERS("view-partner-offers") = "{ $partner } offers { $goods }.";
    KIND_PET("view-kind-pet") = "pet";
    KIND_BONDED_PET("view-kind-bonded-pet") = "bonded pet";
    KIND_HIRELING("view-kind-hireling") = "hireling";
    KIND_SUMMON("view-kind-summon") = "summon";
}

fn pool(pool: Pool) -> String {
    format!("{}/{}", pool.now, pool.max)
}

/// A translation selects on the English name.
fn power_name(power: Power) -> String {
    POWER.with("power", power.to_string().replace('_', " ")).into()
}

/// `The horse is wounded.`
pub fn state_of(name: &str, state: impl std::fmt::Display) -> Line {
    Line::filled(Tone::Plain, STATE.with("state", state), [("name", Line::new(Tone::Name, prose::subject(name)))])
}

fn headed(heading: Line, rest: Vec<Line>) -> Vec<Line> {
    [heading].into_iter().chain(rest).collect()
}

pub fn status(status: &Status) -> Vec<Line> {
    let Status { stats, gold, bank, load, max_load, armor, damage: (least, most), karma, fame, .. } = status;
    let power = (status.power != Power::Player).then(|| power_name(status.power));
    let states =
        power.into_iter().chain(status.states.iter().map(ToString::to_string)).map(|state| format!(", {state}"));
    let mut rows = vec![
        STATUS_POOLS
            .with("hits", pool(status.hits))
            .with("stamina", pool(status.stamina))
            .with("mana", pool(status.mana)),
        STATUS_STATS
            .with("strength", stats.strength)
            .with("dexterity", stats.dexterity)
            .with("intelligence", stats.intelligence),
        STATUS_COMBAT
            .with("armour", armor)
            .with("least", least)
            .with("most", most)
            .with("karma", karma)
            .with("fame", fame),
        STATUS_WEALTH.with("gold", gold).with("bank", bank).with("load", load).with("most", max_load),
        STATUS_FOLLOWERS.with("now", status.followers).with("most", status.max_followers),
    ];
    for effect in status.effects.iter().filter(|effect| effect.ends.is_some()) {
        let left = words::span(Duration::from_secs(effect.seconds_left));
        rows.push(STATUS_EFFECT.with("effect", &effect.name).with("span", left));
    }
    let heading = Line::new(Tone::Heading, &status.name).and(Tone::Notice, states.collect::<String>());
    headed(heading, rows.iter().map(|row| Line::plain(format_args!("  {row}")).hanging(4)).collect())
}

pub fn skills(skills: &[(Skill, SkillLevel)], style: &DisplayOptions) -> Vec<Line> {
    let known = skills.iter().filter(|(_, level)| level.value > SkillValue::default() || level.lock != Lock::Up);
    let row = |(skill, level): &(Skill, SkillLevel)| {
        let lock = match level.lock {
            Lock::Up => String::new(),
            Lock::Down => SKILL_FALLS.into(),
            Lock::Locked => SKILL_LOCKED.into(),
        };
        vec![skill.name(), level.value.to_string(), lock]
    };
    let rows: Vec<_> = known.sorted_by_key(|(_, level)| std::cmp::Reverse(level.value)).map(row).collect();
    if rows.is_empty() {
        return vec![Line::plain(NO_SKILLS)];
    }
    headed(Line::new(Tone::Heading, SKILLS_TITLE), table(&["", "", ""], rows, style))
}

pub fn inventory(inventory: &Inventory, style: &DisplayOptions) -> Vec<Line> {
    let worn = inventory.worn.iter().filter(|item| Some(item.id) != inventory.backpack).map(|item| item.name.as_str());
    let mut lines = vec![Line::filled(Tone::Plain, YOU_WEAR, [("goods", prose::goods(worn))]).hanging(2)];
    if inventory.carried.is_empty() {
        lines.push(Line::plain(PACK_IS_EMPTY));
    } else {
        lines.push(Line::plain(YOU_CARRY));
        contents(&inventory.carried, None, 1, style, &mut lines);
    }
    lines.push(Line::new(Tone::Faint, LOAD.with("load", inventory.load).with("most", inventory.max_load)));
    lines
}

fn contents(trees: &[ItemTree], holder: Option<&str>, depth: usize, style: &DisplayOptions, lines: &mut Vec<Line>) {
    let line = |name: &str| match holder {
        Some(holder) if style.screen_reader => {
            Line::plain(ITEM_INSIDE.with("item", name).with("container", words::definite(holder)))
        }
        _ => Line::plain("  ".repeat(depth)).and(Tone::Item, name).hanging(2 * depth + 2),
    };
    let (loose, filled): (Vec<_>, Vec<_>) = trees.iter().partition(|tree| tree.contents.is_empty());
    let loose = prose::tally(loose.iter().map(|tree| &tree.item.name));
    lines.extend(loose.into_iter().map(|(name, count)| line(&prose::several(name, count))));
    for tree in filled {
        lines.push(line(&tree.item.name));
        contents(&tree.contents, Some(&tree.item.name), depth + 1, style, lines);
    }
}

fn kind_name(kind: FollowerKind) -> Message {
    match kind {
        FollowerKind::Pet => KIND_PET,
        FollowerKind::BondedPet => KIND_BONDED_PET,
        FollowerKind::Hireling => KIND_HIRELING,
        FollowerKind::Summon => KIND_SUMMON,
    }
}

pub fn followers(followers: &[FollowerRow]) -> Vec<Line> {
    if followers.is_empty() {
        return vec![Line::worded(Tone::Plain, NO_FOLLOWERS)];
    }
    let entry = |row: &FollowerRow| {
        let heading = FOLLOWER.with("kind", kind_name(row.kind)).with("slots", row.slots).with("place", &row.place);
        let name = Line::new(Tone::Friend, words::capitalised(&row.name));
        let facts = [
            Some(FOLLOWER_ORDER.with("order", &row.order).to_string()),
            Some(FOLLOWER_HITS.with("hits", pool(row.hits)).into()),
            row.loyalty.map(|loyalty| FOLLOWER_LOYALTY.with("loyalty", loyalty).into()),
            Some(FOLLOWER_OBEYS.with("percent", row.obeys).into()),
            (!row.outlook.is_empty()).then(|| row.outlook.clone()),
        ];
        [
            Line::filled(Tone::Plain, heading, [("name", name)]).hanging(4),
            Line::plain(format_args!("  {}", facts.into_iter().flatten().join(", "))).hanging(4),
        ]
    };
    followers.iter().flat_map(entry).collect()
}

pub fn mobile(look: &MobileLook) -> Vec<Line> {
    let conditions = look.pose.conditions;
    let states = [
        (true, if conditions.dead { IS_A_GHOST } else { words::wounds(look.health) }),
        (conditions.poisoned, IS_POISONED),
        (conditions.frozen, IS_FROZEN),
        (conditions.at_war, IS_AT_WAR),
        (look.mount.is_some(), IS_RIDING),
    ];
    let states: Vec<_> = states.into_iter().filter(|&(holds, _)| holds).map(|(_, state)| state.to_string()).collect();
    vec![state_of(&prose::full_name(look), prose::all_of(&states))]
}

pub fn who(players: &[OnlineRow], style: &DisplayOptions) -> Vec<Line> {
    const MOST_LISTED: usize = 300;
    let row = |player: &OnlineRow| {
        let power = if player.power.is_staff() { power_name(player.power) } else { String::new() };
        let position = player.position.map(|at| at.to_string()).unwrap_or_default();
        vec![player.name.to_string(), player.frontend.to_string(), power, position]
    };
    let heading = Line::new(Tone::Heading, PLAYERS_ONLINE.with("count", players.len()));
    let mut lines =
        headed(heading, table(&["", "", "", ""], players.iter().take(MOST_LISTED).map(row).collect(), style));
    if players.len() > MOST_LISTED {
        lines.push(Line::new(Tone::Faint, MORE_PLAYERS.with("most", MOST_LISTED)));
    }
    lines
}

pub fn command_list(commands: &[CommandHelp]) -> Vec<Line> {
    let topic = |topic: &String| {
        let names =
            commands.iter().filter(|command| command.topic == *topic).filter_map(|command| command.names.first());
        let label = Line::new(Tone::Heading, format_args!("{}: ", words::capitalised(topic)));
        label.and(Tone::Command, names.format(", ")).hanging(2)
    };
    let topics = commands.iter().map(|command| &command.topic).unique().map(topic);
    topics.chain([Line::quoting(Tone::Faint, HOW_TO_ASK_FOR_HELP)]).collect()
}

pub fn shop(shop: &Shop, style: &DisplayOptions) -> Vec<Line> {
    let heading = |wording: Message| Line::new(Tone::Heading, wording.with("shopkeeper", prose::subject(&shop.name)));
    let Some(first) = shop.lines.first() else {
        return vec![heading(if shop.player_buys { SHOP_SELLS_NOTHING } else { SHOP_BUYS_NOTHING })];
    };
    let (title, stock, how) = if shop.player_buys {
        (SHOP_SELLS, COLUMN_IN_STOCK, HOW_TO_BUY)
    } else {
        (SHOP_BUYS, COLUMN_YOU_HAVE, HOW_TO_SELL)
    };
    let columns = [COLUMN_WARE, COLUMN_PRICE, stock].map(String::from);
    let rows = shop.lines.iter().map(|line| vec![line.name.clone(), line.price.to_string(), line.amount.to_string()]);
    let mut lines = headed(heading(title), table(&columns, rows.collect(), style));
    let bare_name = first.name.split([',', '(', ':']).next().unwrap_or_default().trim_end();
    let example = bare_name.rsplit(' ').next().unwrap_or_default();
    lines.push(Line::quoting(Tone::Faint, how.with("ware", example)));
    lines
}

pub fn trade(trade: &Trade) -> Vec<Line> {
    let side = |wording: Message, goods: &[ItemLook], gold: Gold, accepted: bool| {
        let mut offer = prose::goods(prose::offered(goods, gold).iter().map(String::as_str));
        if accepted {
            offer.push(Tone::Friend, format_args!(" {}", OFFER_ACCEPTED));
        }
        Line::plain("  ").then(Line::filled(Tone::Plain, wording, [("goods", offer)])).hanging(4)
    };
    let partner = &trade.partner.1;
    let mut lines = vec![
        Line::new(Tone::Heading, TRADE_TITLE.with("partner", partner)),
        side(YOU_OFFER, &trade.my_goods, trade.my_gold, trade.i_accept),
        side(PARTNER_OFFERS.with("partner", partner), &trade.their_goods, trade.their_gold, trade.they_accept),
    ];
    lines.extend(trade.their_particulars.iter().map(|line| Line::plain(format!("    - {line}")).hanging(6)));
    lines
}
