//! Lists and figures: status, skills, pack, followers, players, commands, shops and trades.

use itertools::Itertools;

use super::table;
use crate::{
    model::{Gold, Lock, Pool, Power, Skill, SkillLevel, SkillValue, words},
    protocol::{CommandHelp, FollowerRow, Inventory, ItemLook, ItemTree, MobileLook, OnlineRow, Shop, Status, Trade},
    text::{Line, Presentation, Tone, prose},
};

fn pool(pool: Pool) -> String {
    format!("{}/{}", pool.now, pool.max)
}

fn headed(heading: Line, rest: Vec<Line>) -> Vec<Line> {
    [heading].into_iter().chain(rest).collect()
}

pub fn status(status: &Status) -> Vec<Line> {
    let Status { stats, gold, bank, load, max_load, armor, damage: (least, most), karma, fame, .. } = status;
    let power = (status.power != Power::Player).then(|| status.power.to_string().replace('_', " "));
    let states =
        power.into_iter().chain(status.states.iter().map(ToString::to_string)).map(|state| format!(", {state}"));
    let rows = [
        format!("hits {}, stamina {}, mana {}", pool(status.hits), pool(status.stamina), pool(status.mana)),
        format!("strength {}, dexterity {}, intelligence {}", stats.strength, stats.dexterity, stats.intelligence),
        format!("armour {armor}, damage {least} to {most}, karma {karma}, fame {fame}"),
        format!("gold {gold}, bank {bank}, load {load} of {max_load}"),
        format!("followers {}/{}", status.followers, status.max_followers),
    ];
    let heading = Line::new(Tone::Heading, &status.name).and(Tone::Notice, states.collect::<String>());
    headed(heading, rows.map(|row| Line::plain(format_args!("  {row}")).hanging(4)).into())
}

pub fn skills(skills: &[(Skill, SkillLevel)], style: &Presentation) -> Vec<Line> {
    let known = skills.iter().filter(|(_, level)| level.value > SkillValue::default() || level.lock != Lock::Up);
    let row = |(skill, level): &(Skill, SkillLevel)| {
        let lock = match level.lock {
            Lock::Up => "",
            Lock::Down => "set to fall",
            Lock::Locked => "locked",
        };
        vec![skill.name(), level.value.to_string(), lock.to_owned()]
    };
    let rows: Vec<_> = known.sorted_by_key(|(_, level)| std::cmp::Reverse(level.value)).map(row).collect();
    if rows.is_empty() {
        return vec![Line::plain("You have no skills yet. They grow with use.")];
    }
    headed(Line::new(Tone::Heading, "Your skills"), table(&["", "", ""], rows, style))
}

pub fn inventory(inventory: &Inventory, style: &Presentation) -> Vec<Line> {
    let worn = inventory.worn.iter().filter(|item| Some(item.id) != inventory.backpack).map(|item| item.name.as_str());
    let mut lines = vec![Line::plain("You wear ").then(prose::goods(worn)).and(Tone::Plain, ".").hanging(2)];
    if inventory.carried.is_empty() {
        lines.push(Line::plain("Your pack is empty."));
    } else {
        lines.push(Line::plain("You carry:"));
        contents(&inventory.carried, None, 1, style, &mut lines);
    }
    lines.push(Line::new(Tone::Faint, format_args!("Your load is {} of {}.", inventory.load, inventory.max_load)));
    lines
}

fn contents(trees: &[ItemTree], holder: Option<&str>, depth: usize, style: &Presentation, lines: &mut Vec<Line>) {
    let line = |name: &str| match holder {
        Some(holder) if style.screen_reader => Line::plain(format_args!("{name}, in {}", words::definite(holder))),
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

pub fn followers(followers: &[FollowerRow]) -> Vec<Line> {
    if followers.is_empty() {
        return vec![Line::plain("You have no followers.")];
    }
    let entry = |row: &FollowerRow| {
        let kind = format!(" ({}, {}), {}", row.kind, words::counted(row.slots.into(), "slot"), row.place);
        let facts = [
            (!row.order.is_empty()).then(|| format!("order: {}", row.order)),
            Some(format!("hits {}", pool(row.hits))),
            row.loyalty.map(|loyalty| format!("loyalty {loyalty}")),
            Some(format!("obeys {}%", row.obeys)),
            (!row.outlook.is_empty()).then(|| row.outlook.clone()),
        ];
        [
            Line::new(Tone::Friend, words::capitalised(&row.name)).and(Tone::Plain, kind).hanging(4),
            Line::plain(format_args!("  {}", facts.into_iter().flatten().join(", "))).hanging(4),
        ]
    };
    followers.iter().flat_map(entry).collect()
}

pub fn mobile(look: &MobileLook) -> Vec<Line> {
    let conditions = look.pose.conditions;
    let states = [
        (true, if conditions.dead { "a ghost" } else { prose::wounds(look.health) }),
        (conditions.poisoned, "poisoned"),
        (conditions.frozen, "unable to move"),
        (conditions.at_war, "ready to fight"),
        (look.mount.is_some(), "riding"),
    ];
    let states: Vec<_> = states.into_iter().filter(|&(holds, _)| holds).map(|(_, state)| state.to_owned()).collect();
    let name = Line::new(Tone::Name, prose::subject(&prose::full_name(look)));
    vec![name.and(Tone::Plain, format_args!(" is {}.", words::listed(&states, "and")))]
}

pub fn who(players: &[OnlineRow], style: &Presentation) -> Vec<Line> {
    let row = |player: &OnlineRow| {
        let power = if player.power.is_staff() { player.power.to_string().replace('_', " ") } else { String::new() };
        let position = player.position.map(|at| at.to_string()).unwrap_or_default();
        vec![player.name.to_string(), player.frontend.to_string(), power, position]
    };
    let heading = Line::new(Tone::Heading, format_args!("{} online", words::counted(players.len() as u64, "player")));
    headed(heading, table(&["", "", "", ""], players.iter().map(row).collect(), style))
}

pub fn command_list(commands: &[CommandHelp]) -> Vec<Line> {
    let topic = |topic: &String| {
        let names =
            commands.iter().filter(|command| command.topic == *topic).filter_map(|command| command.names.first());
        let label = Line::new(Tone::Heading, format_args!("{}: ", words::capitalised(topic)));
        label.and(Tone::Command, names.format(", ")).hanging(2)
    };
    let topics = commands.iter().map(|command| &command.topic).unique().map(topic);
    topics.chain([Line::marked(Tone::Faint, "Ask about any of them like this: `help tame`.")]).collect()
}

pub fn shop(shop: &Shop, style: &Presentation) -> Vec<Line> {
    let (deal, stock, verb) =
        if shop.player_buys { ("sells", "In stock", "buy") } else { ("buys", "You have", "sell") };
    let heading = Line::new(Tone::Heading, format_args!("{} {deal}", prose::subject(&shop.name)));
    let Some(first) = shop.lines.first() else { return vec![heading.and(Tone::Heading, " nothing just now.")] };
    let rows = shop.lines.iter().map(|line| vec![line.name.clone(), line.price.to_string(), line.amount.to_string()]);
    let mut lines = headed(heading, table(&["Ware", "Gold each", stock], rows.collect(), style));
    let example = first.name.rsplit(' ').next().unwrap_or_default();
    lines.push(Line::marked(Tone::Faint, &format!("Name the ware, with a count if you like: `{verb} 1 {example}`.")));
    lines
}

pub fn trade(trade: &Trade) -> Vec<Line> {
    let side = |who: &str, goods: &[ItemLook], gold: Gold, accepted: bool| {
        let offer = prose::goods(prose::offered(goods, gold).iter().map(String::as_str));
        let verdict = if accepted { Line::new(Tone::Friend, " (accepted)") } else { Line::default() };
        Line::plain(format_args!("  {who} ")).then(offer).then(verdict).and(Tone::Plain, ".").hanging(4)
    };
    let partner = &trade.partner.1;
    vec![
        Line::new(Tone::Heading, format_args!("Trade with {partner}")),
        side("You offer", &trade.my_goods, trade.my_gold, trade.i_accept),
        side(&format!("{partner} offers"), &trade.their_goods, trade.their_gold, trade.they_accept),
    ]
}
