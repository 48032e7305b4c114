//! The form that a deed, a lease or a sign opens, and the `house` command.

use itertools::Itertools;

use super::{building, guests, pen, tenure, titles::DEED};
use crate::{
    model::{Area, ItemId, MobileId, Position, words},
    protocol::{Command, Form, Message, Outcome, Report},
    rules::{
        allowances, contact,
        land::{
            houses, names, plots, rights,
            state::{House, HouseRole, Plot},
        },
        servants::{choice, holds_paper, labels},
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::{CursorSpec, DialogCallback, World},
};

crate::messages! {
    NO_LAND("land-none") = "You hold no land, and stand on nobody's. The contract trader in each capital's hall sells deeds.";
    HOLDER_LABEL("land-holder-label") = "Held by";
    BOUNDS_LABEL("land-bounds-label") = "Bounds";
    BOUNDS("land-bounds") = "{ $x1 }, { $y1 } to { $x2 }, { $y2 }";
    RENT_LABEL("land-rent-label") = "Rent";
    DAILY_RENT("land-daily-rent") = "{ $rent } gold a day";
    PERMITS_LABEL("land-permits-label") = "Permits";
    NOBODY("land-permits-none") = "none";
    DOOR_LABEL("house-door-label") = "Door";
    IS_LOCKED("house-is-locked") = "locked";
    IS_OPEN("house-is-open") = "open to all";
    STORAGE_LABEL("house-storage-label") = "Items kept";
    STORAGE("house-storage") = "{ $used } of { $most }";
    PEN_LABEL("house-pen-label") = "In the pen";
    CO_OWNERS_LABEL("house-co-owners-label") = "Co-owners";
    FRIENDS_LABEL("house-friends-label") = "Friends";
    BANS_LABEL("house-bans-label") = "Banned";
    WALK_THERE("land-walk-there") = "Walk there";
    NAME_IT("land-name-it") = "Name it";
    NAME_LABEL("land-name-label") = "Name";
    NAMED("land-named") = "A sign goes up. Anyone can now find it in `places`, and type `go { $name }`.";
    BUILD("house-build") = "Build a house";
    LOCK("house-lock") = "Lock the door";
    UNLOCK("house-unlock") = "Unlock the door";
    PEN_A_PET("house-pen-a-pet") = "Pen a pet";
    WHICH_PET("house-which-pet") = "Which pet do you leave in the pen?";
    FETCH_A_PET("house-fetch-a-pet") = "Fetch a pet";
    PULL_DOWN("house-pull-down") = "Pull the house down";
    REALLY_PULL_DOWN("house-pull-down-question") =
        "Pull down the house on { $plot }? Its servants leave, what it keeps goes to your bank box, and no gold comes back.";
    PULLED_DOWN("house-pulled-down") = "The house is pulled down.";
    GIVE_UP("land-give-up") = "Give it up";
    REALLY("land-give-up-question") = "Give up { $plot }? The next holder may send away any servant that stands there.";
    GIVEN_UP("land-given-up") = "You give up { $plot }.";
}

pub(super) static VERBS: &[Verb] = &[HelpTopic::ACT.verb(
    &["house", "plot"],
    "house | house build | house lock | house unlock | house name NAME | house guild on|off | \
     house coowner|friend|stranger|ban WHO",
    "Manages the land that you stand on, or else your own.",
    typed,
)];

fn typed(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let underfoot = plots::keyed_at(world, world.position_of(player)?).map(|(key, _)| key);
    let own = || allowances::household(world, player).into_iter().find_map(|own| plots::held_by(world, own).next());
    let key = underfoot.or_else(own).ok_or(NO_LAND)?;
    if words.is_empty() {
        return show(world, player, key);
    }
    let (action, rest) = words.first()?;
    let role = match (action.text.to_lowercase().as_str(), rest.is_empty()) {
        ("build", true) => return building::offer_plans(world, player, key),
        ("lock", true) => return guests::set_locked(world, player, key, true),
        ("unlock", true) => return guests::set_locked(world, player, key, false),
        ("guild", _) if rest.is("on") || rest.is("off") => {
            return guests::share_with_guild(world, player, key, rest.is("on"));
        }
        ("name", false) => return rename(world, player, key, rest.text),
        ("coowner" | "co-owner", false) => HouseRole::CoOwner,
        ("friend", false) => HouseRole::Friend,
        ("stranger" | "unban" | "remove", false) => HouseRole::Stranger,
        ("ban", false) => HouseRole::Banned,
        _ => return Err(words.misused()),
    };
    guests::set_role(world, player, key, rest.text, role)
}

/// A player has used a plot's title or its sign.
pub(super) fn open(world: &mut World, player: MobileId, key: Position, item: ItemId) -> Outcome {
    if plots::get(world, key)?.title() == item {
        holds_paper(world, player, item)?;
    }
    show(world, player, key)
}

fn listed(world: &World, mobiles: impl Iterator<Item = MobileId>) -> String {
    let names = mobiles.filter_map(|id| Some(world.mobile(id).ok()?.name.to_string())).join(", ");
    if names.is_empty() { NOBODY.into() } else { names }
}

fn house_facts(world: &World, key: Position, house: &House) -> [(Message, String); 5] {
    let (used, most) = houses::storage(world, house);
    [
        (STORAGE_LABEL, STORAGE.with("used", used).with("most", most).into()),
        (PEN_LABEL, listed(world, pen::penned(world, key).into_iter())),
        (CO_OWNERS_LABEL, listed(world, house.with_role(HouseRole::CoOwner))),
        (FRIENDS_LABEL, listed(world, house.with_role(HouseRole::Friend))),
        (BANS_LABEL, listed(world, house.with_role(HouseRole::Banned))),
    ]
}

/// A stranger sees only who holds it, and whether it is open.
fn show(world: &mut World, player: MobileId, key: Position) -> Outcome {
    let plot = plots::get(world, key)?;
    let has_title = holds_paper(world, player, plot.title()).is_ok();
    let Area { x1, y1, x2, y2 } = plot.area();
    let mut facts = vec![
        (HOLDER_LABEL, world.definite_name(plot.holder())),
        (BOUNDS_LABEL, BOUNDS.with("x1", x1).with("y1", y1).with("x2", x2).with("y2", y2).into()),
    ];
    facts.extend(plot.house().map(|house| (DOOR_LABEL, if house.is_locked() { IS_LOCKED } else { IS_OPEN }.into())));
    let report = Report::new(words::capitalised(plot.name()));
    if !has_title && rights::role(world, plot, player) < HouseRole::CoOwner {
        world.show_report(player, report.facts(facts));
        return Ok(());
    }
    facts.push((RENT_LABEL, DAILY_RENT.with("rent", plot.rent()).into()));
    facts.push((PERMITS_LABEL, listed(world, plot.permits().iter().copied())));
    facts.extend(plot.house().into_iter().flat_map(|house| house_facts(world, key, house)));
    let choices = actions(world, player, key, plot, has_title);
    world.offer(player, report.facts(facts).into(), labels::ACTION, choices)
}

fn actions(
    world: &World,
    player: MobileId,
    key: Position,
    plot: &Plot,
    has_title: bool,
) -> Vec<(String, DialogCallback)> {
    let action = |label: Message, run: fn(&mut World, MobileId, Position) -> Outcome| {
        choice(label, move |world| run(world, player, key))
    };
    let mut choices = vec![action(WALK_THERE, walk_there)];
    if has_title {
        choices.push(action(guests::GRANT_PERMIT, guests::grant));
        choices.push(action(guests::REVOKE_PERMIT, guests::revoke));
        choices.push(action(GIVE_UP, give_up));
    }
    choices.push(action(NAME_IT, ask_name));
    match plot.house() {
        Some(house) => {
            let locks = !house.is_locked();
            let label = if locks { LOCK } else { UNLOCK };
            choices.push(choice(label, move |world| guests::set_locked(world, player, key, locks)));
            choices.push(action(guests::CHANGE_ROLE, guests::ask_role));
            choices.push(action(PEN_A_PET, pick_pet));
            choices.push(choice(FETCH_A_PET, move |world| pen::offer(world, player)));
            if has_title {
                choices.push(action(PULL_DOWN, pull_down));
            }
        }
        None if has_title && world.is_a(plot.title(), DEED) => choices.push(action(BUILD, building::offer_plans)),
        None => {}
    }
    choices.push(choice(labels::CLOSE, |_| Ok(())));
    choices
}

fn walk_there(world: &mut World, player: MobileId, key: Position) -> Outcome {
    let goal = plots::entrance(world, key, plots::get(world, key)?);
    world.enqueue(player, Command::WalkTo(goal));
    Ok(())
}

fn ask_name(world: &mut World, player: MobileId, key: Position) -> Outcome {
    let form = Form::new(NAME_IT).line(NAME_LABEL, names::MAX_CHARS);
    world.ask(player, form, move |world, answer| rename(world, player, key, answer.text(0)))
}

fn rename(world: &mut World, player: MobileId, key: Position, name: &str) -> Outcome {
    guests::may_manage(world, player, key)?;
    contact::may_speak(world, player)?;
    names::rename(world, key, name)?;
    world.tell(player, NAMED.with("name", name));
    Ok(())
}

fn pick_pet(world: &mut World, player: MobileId, _: Position) -> Outcome {
    world.pick(player, CursorSpec::new(WHICH_PET), move |world, target| {
        pen::put_in(world, player, target.mobile().ok_or(WHICH_PET)?)
    })
}

fn pull_down(world: &mut World, player: MobileId, key: Position) -> Outcome {
    let plot = plots::get(world, key)?;
    let (title, question) = (plot.title(), REALLY_PULL_DOWN.with("plot", plot.name()));
    world.confirm(player, PULL_DOWN, question, move |world| {
        holds_paper(world, player, title)?;
        let (key, _) = plots::titled_by(world, title)?;
        building::demolish(world, key)?;
        world.tell(player, PULLED_DOWN);
        names::put_up_sign(world, key)
    })
}

fn give_up(world: &mut World, player: MobileId, key: Position) -> Outcome {
    let plot = plots::get(world, key)?;
    let (title, name) = (plot.title(), plot.name().to_owned());
    let question = if plot.house().is_some() { REALLY_PULL_DOWN } else { REALLY };
    world.confirm(player, GIVE_UP, question.with("plot", &name), move |world| {
        holds_paper(world, player, title)?;
        let (key, _) = plots::titled_by(world, title)?;
        world.tell(player, GIVEN_UP.with("plot", name));
        tenure::give_up(world, key)
    })
}
