//! Holding an office: taking it up and leaving it.

use super::state::Official;
use super::{
    history,
    records::{name, of},
};
use crate::{
    model::{Key, MobileId},
    protocol::Outcome,
    world::World,
};

crate::messages! {
    SEATED("kingdoms-seated") = "{ $player } takes office as { $title }.";
    HOW_TO_DECREE("kingdoms-how-to-decree") = "Type `decree` to learn the power of your office.";
    OFFICE_TITLE("kingdoms-office-title") = "the { $office } of { $kingdom }";
    CITIZEN("kingdoms-citizen") = "a citizen of { $kingdom }";
    ALSO_OFFICIAL("kingdoms-also-official") = "{ $standing }, and { $title }";
    ALSO_APPLICANT("kingdoms-also-applicant") = "{ $standing }, and an applicant to be { $title }";
    UNSEATED("kingdoms-unseated") = "{ $player }, yet to be seated";
    VACANT("kingdoms-vacant") = "vacant";
}

/// `the Chancellor of Saltmarch`.
pub(super) fn title(world: &World, kingdom: &str, office: &str) -> String {
    let office = world.content.kingdoms.offices.get(office).map_or(office, |office| &office.name);
    OFFICE_TITLE.with("office", office).with("kingdom", name(world, kingdom)).into()
}

/// The kingdom and the office.
pub(super) fn held_by(world: &World, player: MobileId) -> Option<((Key, Key), Official)> {
    let held = world.tables.kingdoms.officials.iter().find(|(_, official)| official.character == player);
    held.map(|(post, &official)| (post.clone(), official))
}

/// `a citizen of Saltmarch, and the Chancellor of Saltmarch`.
pub(super) fn standing(world: &World, player: MobileId) -> Outcome<String> {
    let mut standing = CITIZEN.with("kingdom", name(world, &of(world, player)));
    if let Some(((kingdom, office), _)) = held_by(world, player) {
        standing = ALSO_OFFICIAL.with("standing", standing).with("title", title(world, &kingdom, &office));
    }
    let application = world.tables.kingdoms.applications.get(&world.player(player)?.account);
    if let Some(wanted) = application.filter(|application| application.character == player) {
        standing =
            ALSO_APPLICANT.with("standing", standing).with("title", title(world, &wanted.kingdom, &wanted.office));
    }
    Ok(standing.into())
}

/// Each office of a kingdom, with its holder.
pub(super) fn roll(world: &World, kingdom: &Key) -> Vec<[String; 2]> {
    let holder = |office: &Key| match world.tables.kingdoms.officials.get(&(kingdom.clone(), office.clone())) {
        Some(official) if official.seated => world.definite_name(official.character),
        Some(official) => UNSEATED.with("player", world.definite_name(official.character)).into(),
        None => VACANT.into(),
    };
    world.content.kingdoms.offices.iter().map(|(id, office)| [office.name.clone(), holder(id)]).collect()
}

/// Gives a player who is in the world the office that they were elected to.
pub(super) fn take_office(world: &mut World, player: MobileId) -> Outcome {
    let Some((post, Official { seated: false, .. })) = held_by(world, player) else { return Ok(()) };
    let title = title(world, &post.0, &post.1);
    history::proclaim(world, SEATED.with("player", world.definite_name(player)).with("title", &title));
    world.tell(player, HOW_TO_DECREE);
    world.mobile_mut(player)?.title = Some(title.into());
    world.tables.kingdoms.officials.insert(post, Official { seated: true, ..Official::elected(player) });
    Ok(())
}

pub(super) fn vacate(world: &mut World, post: &(Key, Key)) -> Option<MobileId> {
    let official = world.tables.kingdoms.officials.remove(post).filter(|official| official.seated)?;
    world.mobile_mut(official.character).ok()?.title = None;
    Some(official.character)
}

/// The character's office and application both go.
pub(super) fn give_up(world: &mut World, character: MobileId, account: &Key) {
    if let Some((post, _)) = held_by(world, character) {
        vacate(world, &post);
    }
    let applications = &mut world.tables.kingdoms.applications;
    if applications.get(account).is_some_and(|it| it.character == character) {
        applications.remove(account);
    }
}
