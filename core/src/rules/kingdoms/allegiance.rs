//! Which kingdom a player belongs to, and swearing to another.

use super::{
    budgets, decrees,
    election::{ELECTION, NEXT_ELECTION},
    offices,
    records::{name, of, treasury},
    taxes,
};
use crate::{
    content::kingdoms::OfficePower,
    model::{
        Key, MobileId,
        calendar::{Date, STARFALL},
        words,
    },
    protocol::{Block, Outcome, Report},
    rules::{
        refusals::alive,
        verb::{HelpTopic, Requirement, Verb, VerbInput},
    },
    world::{GameEvent, World},
};

crate::messages! {
    NO_SUCH_KINGDOM("kingdoms-no-such-kingdom") =
        "There is no kingdom called \"{ $text }\". The kingdoms are { $names }.";
    NOT_IN_A_CAPITAL("kingdoms-not-in-a-capital") = "You can swear to a kingdom only in its capital.";
    NOT_IN_ITS_CAPITAL("kingdoms-not-in-its-capital") = "You can swear to { $kingdom } only in { $capital }.";
    ALREADY("kingdoms-already-a-citizen") = "You are already a citizen of { $kingdom }.";
    TOO_SOON("kingdoms-too-soon") = "You can swear allegiance once a starfall. You must wait { $span }.";
    SWORN("kingdoms-sworn") = "You are now a citizen of { $kingdom }.";
    OATH("kingdoms-oath") =
        "Will you leave { $old } and swear to { $new }? You give up any office and any application, and cannot swear \
         again for a starfall.";
    OATH_TITLE("kingdoms-oath-title") = "Swear allegiance";
    REPORT_TITLE("kingdoms-report-title") = "The kingdom of { $kingdom }";
    CAPITAL_LABEL("kingdoms-capital-label") = "Capital";
    UNKNOWN_CAPITAL("kingdoms-unknown-capital") = "its capital";
    TREASURY_LABEL("kingdoms-treasury-label") = "Treasury";
    TREASURY_SUM("kingdoms-treasury-sum") = "{ $gold } gold";
    TAX_LABEL("kingdoms-tax-label") = "Tax";
    TAX_RATES("kingdoms-tax-rates") = "{ $duty ->
        [0] { $tax }%
       *[other] { $tax }%, and { $duty }% more for foreigners
    }";
    POWERS_TITLE("kingdoms-powers-title") = "The powers of the offices";
    STANDING_LABEL("kingdoms-standing-label") = "You";
    OFFICE_COLUMN("kingdoms-office-column") = "Office";
    HOLDER_COLUMN("kingdoms-holder-column") = "Held by";
}

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::SEE.verb(
        &["kingdom", "offices"],
        "kingdom [NAME] | kingdom powers",
        "Shows your kingdom or another: its treasury, tax, officials and next election. Or lists the offices' powers.",
        show,
    ),
    HelpTopic::ACT
        .verb(&["swear"], "swear [KINGDOM]", "Swears allegiance to the kingdom in whose capital you stand.", swear)
        .requiring(Requirement::Life),
];

/// The kingdom of that name or that capital, or with no name the player's own.
pub fn named(world: &World, player: MobileId, words: VerbInput) -> Outcome<Key> {
    let kingdoms = &world.content.kingdoms.kingdoms;
    let found = kingdoms.iter().find(|(id, it)| [id.as_str(), &it.name, &it.capital].iter().any(|it| words.is(it)));
    if let Some((id, _)) = found {
        return Ok(id.clone());
    }
    if words.is_empty() {
        return Ok(of(world, player));
    }
    let names: Vec<_> = kingdoms.values().map(|it| it.name.clone()).collect();
    Err(NO_SUCH_KINGDOM.with("text", words.text).with("names", words::listed(&names, "and")).into())
}

fn capital(world: &World, kingdom: &str) -> String {
    let place = world.content.kingdoms.kingdoms.get(kingdom).and_then(|it| world.content.places.get(&it.capital));
    place.map_or_else(|| UNKNOWN_CAPITAL.into(), |place| place.name.clone())
}

fn show(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    if words.is("powers") {
        show_powers(world, player);
        return Ok(());
    }
    let kingdom = named(world, player, words)?;
    let [tax, duty] = [OfficePower::Tax, OfficePower::Duty].map(|power| taxes::rate(world, &kingdom, power));
    let facts = [
        (CAPITAL_LABEL, capital(world, &kingdom)),
        (TREASURY_LABEL, TREASURY_SUM.with("gold", treasury(world, &kingdom)).into()),
        (TAX_LABEL, TAX_RATES.with("tax", tax).with("duty", duty).into()),
        (NEXT_ELECTION, Date::at(ELECTION.next(world)).to_string()),
        (STANDING_LABEL, offices::standing(world, player)?),
    ];
    let report = Report::new(REPORT_TITLE.with("kingdom", name(world, &kingdom))).facts(facts);
    world.show_report(player, report.table([OFFICE_COLUMN, HOLDER_COLUMN], offices::roll(world, &kingdom)));
    Ok(())
}

fn show_powers(world: &mut World, player: MobileId) {
    let offices = world.content.kingdoms.offices.values();
    let powers = offices.map(|office| (office.name.clone().into(), decrees::about(world, office).into())).collect();
    world.show_report(player, Report::new(POWERS_TITLE).block(Block::Facts(powers)));
}

fn ruling_here(world: &World, player: MobileId) -> Option<Key> {
    let here = world.position_of(player).ok()?;
    let holds = |capital: &Key| world.content.places.get(capital).is_some_and(|place| place.contains(here));
    world.content.kingdoms.kingdoms.iter().find(|(_, it)| holds(&it.capital)).map(|(id, _)| id.clone())
}

fn swear(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let words = words.without(&["allegiance"]).without(&["to"]);
    let kingdom = if words.is_empty() || words.is("allegiance") {
        ruling_here(world, player).ok_or(NOT_IN_A_CAPITAL)?
    } else {
        named(world, player, words)?
    };
    offer_oath(world, player, kingdom)
}

fn may_swear(world: &World, player: MobileId, kingdom: &Key) -> Outcome {
    alive(world, player)?;
    ALREADY.with("kingdom", name(world, kingdom)).when(of(world, player) == *kingdom)?;
    let is_there = ruling_here(world, player).as_ref() == Some(kingdom);
    NOT_IN_ITS_CAPITAL
        .with("kingdom", name(world, kingdom))
        .with("capital", capital(world, kingdom))
        .unless(is_there)?;
    let wait = world.player(player)?.citizen.sworn_at.map(|at| (at + STARFALL).since(world.now())).unwrap_or_default();
    TOO_SOON.with("span", words::span(wait)).unless(wait.is_zero())
}

pub fn offer_oath(world: &mut World, player: MobileId, kingdom: Key) -> Outcome {
    may_swear(world, player, &kingdom)?;
    let oath = OATH.with("old", name(world, &of(world, player))).with("new", name(world, &kingdom));
    world.confirm(player, OATH_TITLE, oath, move |world| {
        may_swear(world, player, &kingdom)?;
        let (now, account) = (world.now(), world.player(player)?.account.clone());
        offices::give_up(world, player, &account);
        budgets::forgo_sleep_bonus(world, player)?;
        let citizen = &mut world.player_mut(player)?.citizen;
        (citizen.kingdom, citizen.sworn_at) = (Some(kingdom.clone()), Some(now));
        world.tell(player, SWORN.with("kingdom", name(world, &kingdom)));
        world.report(GameEvent::Did { player, deed: "swear", to: kingdom });
        Ok(())
    })
}
