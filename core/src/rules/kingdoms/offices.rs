//! Applying for an office, taking it up and leaving it.

use super::{election::ELECTION, history, name, of};
use crate::{
    model::{
        Key, MobileId, Power,
        calendar::Date,
        kingdoms::{Application, Official},
    },
    protocol::{Form, Message, Outcome, Report},
    rules::verb::{Needs, Verb, Words},
    world::{Fact, World},
};

const INVITED: Message = Message::new("You now accept invitations.");
const UNINVITED: Message = Message::new("You no longer accept invitations.");
const FOREIGNER: Message = Message::new("Only citizens of {} may apply for its offices.");
const NOT_INVITED: Message = Message::new("You must accept invitations first. Type /invitations.");
const NO_OFFICES: Message = Message::new("There is no such office to apply for.");
const TERMS: Message = Message::new(
    "The election is at {}. If the office that you prefer is filled, you may be seated in another. Each account has \
     one application, and a new one replaces the old.",
);
const APPLIED: Message = Message::new("You have applied to be {}.");
const REPLACED: Message = Message::new("This replaces the application of {}.");
const SEATED: Message = Message::new("{} takes office as {}.");
const NO_APPLICATIONS: Message = Message::new("Nobody has applied.");
const NOBODY_WAITS: Message = Message::new("Nobody is waiting to be seated.");
const AND_MORE: Message = Message::new("Only the first {} of {} applications are listed.");
const MAX_ROWS: usize = 200;

pub(super) static VERBS: &[Verb] = &[
    Verb {
        names: &["/invitations", "invitations"],
        usage: "/invitations [on|off]",
        help: "Turns invitations on or off. You must accept them to apply for an office.",
        topic: "Act",
        needs: Needs::Nothing,
        run: invitations,
    },
    Verb {
        names: &["#appointments"],
        usage: "#appointments",
        help: "Lists the applications for office, and the officials who wait to be seated.",
        topic: "Staff",
        needs: Needs::Power(Power::Demigod),
        run: appointments,
    },
];

fn invitations(world: &mut World, player: MobileId, words: Words) -> Outcome {
    words.misused().unless(words.is_empty() || words.is("on") || words.is("off"))?;
    let accepts = &mut world.player_mut(player)?.citizen.accepts_invitations;
    *accepts = if words.is_empty() { !*accepts } else { words.is("on") };
    let news = if *accepts { INVITED } else { UNINVITED };
    world.tell(player, news);
    Ok(())
}

/// `the Chancellor of Saltmarch`.
pub(super) fn title(world: &World, kingdom: &str, office: &str) -> String {
    let office = world.content.kingdoms.offices.get(office).map_or(office, |office| &office.name);
    format!("the {office} of {}", name(world, kingdom))
}

/// The kingdom and the office.
fn held_by(world: &World, player: MobileId) -> Option<((Key, Key), Official)> {
    let held = world.books.kingdoms.officials.iter().find(|(_, official)| official.character == player);
    held.map(|(post, &official)| (post.clone(), official))
}

/// `a citizen of Saltmarch, and the Chancellor of Saltmarch`.
pub(super) fn standing(world: &World, player: MobileId) -> Outcome<String> {
    let office = held_by(world, player).map(|((kingdom, office), _)| title(world, &kingdom, &office));
    let application = world.books.kingdoms.applications.get(&world.player(player)?.account);
    let application = application.filter(|it| it.character == player);
    let hope = application.map(|it| format!("an applicant to be {}", title(world, &it.kingdom, &it.office)));
    let citizenship = format!("a citizen of {}", name(world, &of(world, player)));
    Ok([Some(citizenship), office, hope].into_iter().flatten().collect::<Vec<_>>().join(", and "))
}

/// Each office of a kingdom, with its holder.
pub(super) fn roll(world: &World, kingdom: &Key) -> Vec<[String; 2]> {
    let holder = |office: &Key| match world.books.kingdoms.officials.get(&(kingdom.clone(), office.clone())) {
        Some(official) if official.seated => world.the(official.character),
        Some(official) => format!("{}, yet to be seated", world.the(official.character)),
        None => "vacant".to_owned(),
    };
    world.content.kingdoms.offices.iter().map(|(id, office)| [office.name.clone(), holder(id)]).collect()
}

fn may_apply(world: &World, player: MobileId, kingdom: &Key) -> Outcome {
    FOREIGNER.with(name(world, kingdom)).unless(of(world, player) == *kingdom)?;
    NOT_INVITED.unless(world.player(player)?.citizen.accepts_invitations)
}

/// The form that asks which office, and the offices in its order.
pub fn application_form(world: &World, player: MobileId, kingdom: &Key) -> Outcome<(Form, Vec<Key>)> {
    may_apply(world, player, kingdom)?;
    let offices = &world.content.kingdoms.offices;
    NO_OFFICES.when(offices.is_empty())?;
    let form = Form::new(format!("The offices of {}", name(world, kingdom)))
        .paragraph(TERMS.with(Date::at(ELECTION.next(world))))
        .choice("Preferred office", offices.values().map(|office| &office.name));
    Ok((form, offices.keys().cloned().collect()))
}

pub fn apply(world: &mut World, player: MobileId, kingdom: Key, office: Key) -> Outcome {
    may_apply(world, player, &kingdom)?;
    world.tell(player, APPLIED.with(title(world, &kingdom, &office)));
    world.report(Fact::Did { player, deed: "apply", to: office.clone() });
    let (account, application) =
        (world.player(player)?.account.clone(), Application { character: player, kingdom, office });
    if let Some(old) = world.books.kingdoms.applications.insert(account, application) {
        world.tell(player, REPLACED.with(world.the(old.character)));
    }
    Ok(())
}

/// Gives a player who is in the world the office that they were elected to.
pub(super) fn seat(world: &mut World, player: MobileId) -> Outcome {
    let Some((post, Official { seated: false, .. })) = held_by(world, player) else { return Ok(()) };
    let title = title(world, &post.0, &post.1);
    history::proclaim(world, SEATED.with(world.the(player)).with(&title));
    world.mobile_mut(player)?.title = Some(title.into());
    world.books.kingdoms.officials.insert(post, Official { character: player, seated: true });
    Ok(())
}

pub(super) fn vacate(world: &mut World, post: &(Key, Key)) -> Option<MobileId> {
    let official = world.books.kingdoms.officials.remove(post).filter(|official| official.seated)?;
    world.mobile_mut(official.character).ok()?.title = None;
    Some(official.character)
}

/// The character's office and application both go.
pub(super) fn give_up(world: &mut World, character: MobileId, account: &Key) {
    if let Some((post, _)) = held_by(world, character) {
        vacate(world, &post);
    }
    let applications = &mut world.books.kingdoms.applications;
    if applications.get(account).is_some_and(|it| it.character == character) {
        applications.remove(account);
    }
}

fn appointments(world: &mut World, player: MobileId, _: Words) -> Outcome {
    let books = &world.books.kingdoms;
    let applications = books.applications.iter().take(MAX_ROWS);
    let applications = applications
        .map(|(account, it)| [world.the(it.character), account.to_string(), title(world, &it.kingdom, &it.office)]);
    let waiting = books.officials.iter().filter(|(_, official)| !official.seated);
    let waiting: Vec<_> =
        waiting.map(|((kingdom, office), it)| [world.the(it.character), title(world, kingdom, office)]).collect();
    let election = [("Next election", Date::at(ELECTION.next(world)).to_string())];
    let report = Report::new("Appointments").facts(election).heading("Applications");
    let report = match books.applications.len() {
        0 => report.paragraph(NO_APPLICATIONS),
        count => {
            let report = report.table(["Applicant", "Account", "Prefers to be"], applications);
            if count > MAX_ROWS { report.paragraph(AND_MORE.with(MAX_ROWS).with(count)) } else { report }
        }
    };
    let report = report.heading("Waiting to be seated");
    let report =
        if waiting.is_empty() { report.paragraph(NOBODY_WAITS) } else { report.table(["Official", "Office"], waiting) };
    world.show_report(player, report);
    Ok(())
}
