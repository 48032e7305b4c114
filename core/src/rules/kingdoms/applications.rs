//! Applying for an office.

use super::state::Application;
use super::{
    election::{ELECTION, NEXT_ELECTION},
    offices::title,
    records::{name, of},
};
use crate::{
    model::{Key, MobileId, calendar::Date},
    protocol::{Form, Outcome, Report},
    rules::verb::{HelpTopic, Verb, VerbInput},
    world::{GameEvent, World},
};

crate::messages! {
    INVITED("kingdoms-invited") = "You now accept invitations.";
    UNINVITED("kingdoms-uninvited") = "You no longer accept invitations.";
    FOREIGNER("kingdoms-foreigner") = "Only citizens of { $kingdom } may apply for its offices.";
    NOT_INVITED("kingdoms-not-invited") = "You must accept invitations first. Type `/invitations`.";
    NO_OFFICES("kingdoms-no-offices") = "There is no such office to apply for.";
    APPLIED("kingdoms-applied") = "You have applied to be { $title }.";
    REPLACED("kingdoms-replaced") = "This replaces the application of { $character }.";
    NO_APPLICATIONS("kingdoms-no-applications") = "Nobody has applied.";
    NOBODY_WAITS("kingdoms-nobody-waits") = "Nobody is waiting to be seated.";
    AND_MORE("kingdoms-and-more") = "Only the first { $most } of { $count } applications are listed.";
    RULES("kingdoms-application-rules") =
        "The election is at { $date }. If the office that you prefer is filled, you may be seated in another. Each \
         account has one application, and a new one replaces the old.";
    OFFICES_TITLE("kingdoms-offices-title") = "The offices of { $kingdom }";
    PREFERRED_OFFICE("kingdoms-preferred-office") = "Preferred office";
    APPOINTMENTS_TITLE("kingdoms-appointments-title") = "Appointments";
    APPLICATIONS_HEADING("kingdoms-applications-heading") = "Applications";
    APPLICANT_COLUMN("kingdoms-applicant-column") = "Applicant";
    ACCOUNT_COLUMN("kingdoms-account-column") = "Account";
    PREFERENCE_COLUMN("kingdoms-preference-column") = "Prefers to be";
    WAITING_HEADING("kingdoms-waiting-heading") = "Waiting to be seated";
    OFFICIAL_COLUMN("kingdoms-official-column") = "Official";
    POST_COLUMN("kingdoms-post-column") = "Office";
}

const MAX_ROWS: usize = 200;

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::ACT.verb(
        &["/invitations", "invitations"],
        "/invitations [on|off]",
        "Turns invitations on or off. You must accept them to apply for an office.",
        invitations,
    ),
    HelpTopic::STAFF.verb(
        &["#appointments"],
        "#appointments",
        "Lists the applications for office, and the officials who wait to be seated.",
        appointments,
    ),
];

fn invitations(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    words.misused().unless(words.is_empty() || words.is("on") || words.is("off"))?;
    let accepts = &mut world.player_mut(player)?.citizen.accepts_invitations;
    *accepts = if words.is_empty() { !*accepts } else { words.is("on") };
    let news = if *accepts { INVITED } else { UNINVITED };
    world.tell(player, news);
    Ok(())
}

fn may_apply(world: &World, player: MobileId, kingdom: &Key) -> Outcome {
    FOREIGNER.with("kingdom", name(world, kingdom)).unless(of(world, player) == *kingdom)?;
    NOT_INVITED.unless(world.player(player)?.citizen.accepts_invitations)
}

/// The form that asks which office, and the offices in its order.
pub fn form(world: &World, player: MobileId, kingdom: &Key) -> Outcome<(Form, Vec<Key>)> {
    may_apply(world, player, kingdom)?;
    let offices = &world.content.kingdoms.offices;
    NO_OFFICES.when(offices.is_empty())?;
    let form = Form::new(OFFICES_TITLE.with("kingdom", name(world, kingdom)))
        .paragraph(RULES.with("date", Date::at(ELECTION.next(world))))
        .choice(PREFERRED_OFFICE, offices.values().map(|office| &office.name));
    Ok((form, offices.keys().cloned().collect()))
}

pub fn apply(world: &mut World, player: MobileId, kingdom: Key, office: Key) -> Outcome {
    may_apply(world, player, &kingdom)?;
    world.tell(player, APPLIED.with("title", title(world, &kingdom, &office)));
    world.report(GameEvent::Did { player, deed: "apply", to: office.clone() });
    let (account, application) =
        (world.player(player)?.account.clone(), Application { character: player, kingdom, office });
    if let Some(old) = world.tables.kingdoms.applications.insert(account, application) {
        world.tell(player, REPLACED.with("character", world.definite_name(old.character)));
    }
    Ok(())
}

fn appointments(world: &mut World, player: MobileId, _: VerbInput) -> Outcome {
    let tables = &world.tables.kingdoms;
    let applications = tables.applications.iter().take(MAX_ROWS);
    let applications = applications.map(|(account, it)| {
        [world.definite_name(it.character), account.to_string(), title(world, &it.kingdom, &it.office)]
    });
    let waiting = tables.officials.iter().filter(|(_, official)| !official.seated);
    let waiting: Vec<_> = waiting
        .map(|((kingdom, office), it)| [world.definite_name(it.character), title(world, kingdom, office)])
        .collect();
    let election = [(NEXT_ELECTION, Date::at(ELECTION.next(world)).to_string())];
    let report = Report::new(APPOINTMENTS_TITLE).facts(election).heading(APPLICATIONS_HEADING);
    let report = match tables.applications.len() {
        0 => report.paragraph(NO_APPLICATIONS),
        count => {
            let report = report.table([APPLICANT_COLUMN, ACCOUNT_COLUMN, PREFERENCE_COLUMN], applications);
            if count > MAX_ROWS {
                report.paragraph(AND_MORE.with("most", MAX_ROWS).with("count", count))
            } else {
                report
            }
        }
    };
    let report = report.heading(WAITING_HEADING);
    let report = if waiting.is_empty() {
        report.paragraph(NOBODY_WAITS)
    } else {
        report.table([OFFICIAL_COLUMN, POST_COLUMN], waiting)
    };
    world.show_report(player, report);
    Ok(())
}
