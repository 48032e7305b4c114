//! `decree`: the one power of each office. None moves gold, and none does a player harm against their will.

mod boons;
mod justice;
mod rates;
mod roads;
mod writings;

use super::{
    offices::{held_by, title},
    records::{name, of},
    taxes,
};
use crate::{
    content::kingdoms::{Office, OfficePower},
    model::{Key, MobileId, words},
    protocol::{Message, Outcome},
    rules::{
        combat,
        verb::{HelpTopic, Requirement, Verb, VerbInput},
    },
    world::World,
};

crate::messages! {
    NO_OFFICE("decree-no-office") = "Only an official can decree anything. Type `kingdom` for the offices.";
    IN_JAIL("decree-in-jail") = "You can decree nothing from the jail.";
    RESTING("decree-resting") = "You can decree again in { $span }.";
    NOT_A_CITIZEN("decree-not-a-citizen") = "{ $player } is not a citizen of { $kingdom }.";
    NONE("decree-about-none") = "This office is a title, and has no power.";
    PROCLAIM("decree-about-proclaim") = "`decree TEXT` proclaims it to every citizen who is in the world.";
    CHRONICLE("decree-about-chronicle") = "`decree TEXT` writes it in the history.";
    TAX("decree-about-tax") = "`decree N` sets the merchants' tax, from { $least }% to { $most }%.";
    DUTY("decree-about-duty") = "`decree N` sets what foreigners pay on top of the tax, up to { $most }%.";
    PARDON("decree-about-pardon") = "`decree NAME` forgives a citizen one murder.";
    SPY("decree-about-spy") = "`decree now` shows where the outlaws in the kingdom's lands are.";
    ESCORT("decree-about-escort") = "`decree NAME` offers a citizen an escort to the capital.";
    RALLY("decree-about-rally") = "`decree now` makes citizens in view hit { $amount }% more often, for { $span }.";
    ARM("decree-about-arm") = "`decree now` gives citizens in view { $amount } more armour, for { $span }.";
    SPUR("decree-about-spur") =
        "`decree now` makes the followers of citizens in view do { $amount }% more damage, for { $span }.";
    TEACH("decree-about-teach") = "`decree now` doubles the skill gain of citizens in view, for { $span }.";
}

pub(super) static VERBS: &[Verb] = &[HelpTopic::ACT
    .verb(&["decree"], "decree [TEXT]", "Uses the power of your office. Alone, it says what that is.", decree)
    .requiring(Requirement::Life)];

/// One use of an office's power.
struct Decree {
    official: MobileId,
    kingdom: Key,
    office: Office,
    /// `the Chancellor of Saltmarch`.
    title: String,
}

impl Decree {
    /// A message that names who decreed it.
    fn signed(&self, world: &World, message: Message) -> Message {
        message.with("official", world.definite_name(self.official)).with("title", &self.title)
    }

    fn rules_over(&self, world: &World, player: MobileId) -> bool {
        of(world, player) == self.kingdom
    }

    fn require_citizen(&self, world: &World, player: MobileId) -> Outcome {
        let refusal = NOT_A_CITIZEN.with("player", world.definite_name(player));
        refusal.with("kingdom", name(world, &self.kingdom)).unless(self.rules_over(world, player))
    }
}

/// What an office's power is, and how to use it.
pub(super) fn about(world: &World, office: &Office) -> Message {
    let (least, most) = taxes::bounds(world, office).into_inner();
    let of_boon =
        |about: Message| about.with("amount", office.amount.0).with("span", words::span(office.minutes.duration()));
    match office.power {
        OfficePower::None => NONE,
        OfficePower::Proclaim => PROCLAIM,
        OfficePower::Chronicle => CHRONICLE,
        OfficePower::Tax => TAX.with("least", least).with("most", most),
        OfficePower::Duty => DUTY.with("most", most),
        OfficePower::Pardon => PARDON,
        OfficePower::Spy => SPY,
        OfficePower::Escort => ESCORT,
        OfficePower::Rally => of_boon(RALLY),
        OfficePower::Arm => of_boon(ARM),
        OfficePower::Spur => of_boon(SPUR),
        OfficePower::Teach => of_boon(TEACH),
    }
}

fn decree(world: &mut World, player: MobileId, input: VerbInput) -> Outcome {
    let (post, official) = held_by(world, player).filter(|(_, official)| official.seated).ok_or(NO_OFFICE)?;
    let office = world.content.kingdoms.offices.get(&post.1).ok_or(NONE)?.clone();
    let rest = official.rests_until.since(world.now());
    let ready = RESTING.with("span", words::span(rest)).unless(rest.is_zero());
    if input.is_empty() {
        world.tell(player, about(world, &office));
        return ready;
    }
    ready?;
    IN_JAIL.when(combat::at_liberty(world, player).is_err())?;

    let rests_until = world.now() + office.rest_minutes.duration();
    let decree = Decree { official: player, kingdom: post.0.clone(), title: title(world, &post.0, &post.1), office };
    let mut rate = official.rate;
    match decree.office.power {
        OfficePower::Proclaim => writings::proclaim(world, &decree, input.text)?,
        OfficePower::Chronicle => writings::chronicle(world, &decree, input.text)?,
        OfficePower::Tax | OfficePower::Duty => rate = Some(rates::announce(world, &decree, input.text)?),
        OfficePower::Pardon => justice::pardon(world, &decree, input.text)?,
        OfficePower::Escort => roads::offer_escort(world, &decree, input.text)?,
        OfficePower::Spy if input.is("now") => justice::spy(world, &decree),
        OfficePower::Rally if input.is("now") => boons::rally(world, &decree)?,
        OfficePower::Arm if input.is("now") => boons::arm(world, &decree)?,
        OfficePower::Spur if input.is("now") => boons::spur(world, &decree)?,
        OfficePower::Teach if input.is("now") => boons::teach(world, &decree)?,
        _ => return Err(about(world, &decree.office).into()),
    }
    if let Some(official) = world.tables.kingdoms.officials.get_mut(&post) {
        (official.rests_until, official.rate) = (rests_until, rate);
    }
    Ok(())
}
