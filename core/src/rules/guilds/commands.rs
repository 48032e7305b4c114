//! The typed `guild`, and the menu behind a UO client's Guild button. One table serves both.

use super::{
    diplomacy, founding, holdings, members,
    records::{self, membership},
    reports,
    state::Rank,
    talk, treasury,
};
use crate::{
    model::MobileId,
    protocol::{Form, Message, Outcome, Report},
    rules::verb::{HelpTopic, Verb, VerbFn, VerbInput},
    world::{DialogCallback, World},
};

crate::messages! {
    NO_GUILD_TITLE("guild-menu-title") = "Guilds";
    NO_GUILD("guild-menu-no-guild") = "You are in no guild.";
    MENU_LABEL("guild-menu-label") = "Choose";
    YOU_CAN("guild-you-can") = "You can type";
    UNKNOWN("guild-unknown-command") = "A guild has no command \"{ $name }\". Type `guild` for those that you can use.";
    DISBANDED("guild-staff-disbanded") = "You disband { $guild }.";

    CREATE("guild-do-create") = "Found a guild";
    ACCEPT("guild-do-accept") = "Accept the invitation";
    DECLINE("guild-do-decline") = "Decline the invitation";
    LIST("guild-do-list") = "List all guilds";
    SAY("guild-do-say") = "Talk to the guild";
    ROSTER("guild-do-roster") = "See the roster";
    DEPOSIT("guild-do-deposit") = "Pay into the treasury";
    TREASURY("guild-do-treasury") = "See the treasury";
    INVITE("guild-do-invite") = "Invite a player";
    KICK("guild-do-kick") = "Put a member out";
    PROMOTE("guild-do-promote") = "Promote a member";
    DEMOTE("guild-do-demote") = "Demote a member";
    NEWS("guild-do-news") = "Write the news";
    HOLD("guild-do-hold") = "Have your servant serve the guild";
    RELEASE("guild-do-release") = "Take back what the guild holds";
    WITHDRAW("guild-do-withdraw") = "Draw on the treasury";
    ALLY("guild-do-ally") = "Propose or agree to an alliance";
    WAR("guild-do-war") = "Propose or agree to a war";
    PEACE("guild-do-peace") = "End a war or an alliance";
    TAG("guild-do-tag") = "Change the tag";
    LEAD("guild-do-lead") = "Hand the guild on";
    LEAVE("guild-do-leave") = "Leave the guild";
    DISBAND("guild-do-disband") = "Disband the guild";

    NAME("guild-ask-name") = "Name";
    GUILD("guild-ask-guild") = "The guild's name or tag";
    TEXT("guild-ask-text") = "Text";
    GOLD("guild-ask-gold") = "Gold";
    NEW_TAG("guild-ask-tag") = "Tag";
}

const MAX_TEXT_CHARS: usize = 400;
/// For a name, a tag or a sum.
const MAX_WORDS_CHARS: usize = 40;

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::COMPANY.verb(
        &["guild"],
        "guild | guild menu | guild create NAME | guild invite NAME | guild say TEXT | guild roster | guild leave",
        "Shows your guild, with every guild command that your rank allows.",
        guild,
    ),
    HelpTopic::COMPANY.verb(&["alliance"], "alliance TEXT", "Talks to your guild and its allies.", talk::say_to_allies),
    HelpTopic::STAFF.verb(&["#disband"], "#disband GUILD", "Ends a guild. Its treasury goes to its leader.", disband),
];

/// Who is shown a command. Each checks for itself who may use it.
#[derive(Clone, Copy)]
enum ShownTo {
    All,
    Outsiders,
    Invited,
    Members(Rank),
}

struct GuildCommand {
    /// The second word is its name.
    usage: &'static str,
    label: Message,
    /// The label of the words that it needs, if it needs any.
    needs: Option<Message>,
    shown_to: ShownTo,
    run: VerbFn,
}

const fn command(
    usage: &'static str,
    label: Message,
    needs: Option<Message>,
    shown_to: ShownTo,
    run: VerbFn,
) -> GuildCommand {
    GuildCommand { usage, label, needs, shown_to, run }
}

const RECRUITS: ShownTo = ShownTo::Members(Rank::Recruit);
const MEMBERS: ShownTo = ShownTo::Members(Rank::Member);
const OFFICERS: ShownTo = ShownTo::Members(Rank::Officer);
const LEADER: ShownTo = ShownTo::Members(Rank::Leader);

static COMMANDS: [GuildCommand; 23] = [
    command("guild accept [NAME]", ACCEPT, None, ShownTo::Invited, members::accept),
    command("guild decline [NAME]", DECLINE, None, ShownTo::Invited, members::decline),
    command("guild create NAME", CREATE, Some(NAME), ShownTo::Outsiders, founding::create),
    command("guild say TEXT", SAY, Some(TEXT), RECRUITS, talk::say),
    command("guild roster [PAGE]", ROSTER, None, RECRUITS, reports::show_roster),
    command("guild deposit N", DEPOSIT, Some(GOLD), RECRUITS, treasury::deposit),
    command("guild treasury", TREASURY, None, MEMBERS, treasury::show),
    command("guild invite NAME", INVITE, Some(NAME), OFFICERS, members::invite),
    command("guild kick NAME", KICK, Some(NAME), OFFICERS, members::expel),
    command("guild promote NAME", PROMOTE, Some(NAME), OFFICERS, members::promote),
    command("guild demote NAME", DEMOTE, Some(NAME), OFFICERS, members::demote),
    command("guild news TEXT", NEWS, Some(TEXT), OFFICERS, talk::set_news),
    command("guild hold SERVANT", HOLD, Some(NAME), OFFICERS, holdings::hold_servant),
    command("guild release NAME", RELEASE, Some(NAME), OFFICERS, holdings::release),
    command("guild withdraw N", WITHDRAW, Some(GOLD), LEADER, treasury::withdraw),
    command("guild ally GUILD", ALLY, Some(GUILD), LEADER, diplomacy::propose_alliance),
    command("guild war GUILD", WAR, Some(GUILD), LEADER, diplomacy::propose_war),
    command("guild peace GUILD", PEACE, Some(GUILD), LEADER, diplomacy::make_peace),
    command("guild tag TAG", TAG, Some(NEW_TAG), LEADER, founding::set_tag),
    command("guild lead NAME", LEAD, Some(NAME), LEADER, members::hand_on),
    command("guild disband", DISBAND, None, LEADER, founding::offer_to_disband),
    command("guild leave", LEAVE, None, RECRUITS, members::leave),
    command("guild list [PAGE]", LIST, None, ShownTo::All, reports::show_list),
];

impl GuildCommand {
    fn name(&self) -> &'static str {
        self.usage.split(' ').nth(1).unwrap_or_default()
    }

    fn is_shown_to(&self, world: &World, player: MobileId) -> bool {
        let rank = membership(world, player).map(|(_, rank)| rank);
        match self.shown_to {
            ShownTo::All => true,
            ShownTo::Outsiders => rank.is_none(),
            ShownTo::Invited => members::is_invited(world, player),
            ShownTo::Members(least) => rank >= Some(least),
        }
    }

    fn run_with(&self, world: &mut World, player: MobileId, text: &str) -> Outcome {
        let words = VerbInput { verb: self.name(), text, usage: self.usage };
        words.misused().when(text.is_empty() && self.needs.is_some())?;
        (self.run)(world, player, words)
    }

    fn run_from_menu(&'static self, world: &mut World, player: MobileId) -> Outcome {
        let Some(needs) = self.needs.clone() else { return self.run_with(world, player, "") };
        let max_chars = if needs == TEXT { MAX_TEXT_CHARS } else { MAX_WORDS_CHARS };
        let form = Form::new(self.label.clone()).line(needs, max_chars);
        world.ask(player, form, move |world, answer| self.run_with(world, player, answer.text(0)))
    }
}

fn guild(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    if words.is_empty() || words.is("help") {
        return show(world, player);
    }
    if words.is("menu") {
        return show_menu(world, player);
    }
    let (name, rest) = words.first()?;
    let command = COMMANDS.iter().find(|command| name.is(command.name()));
    command.ok_or_else(|| UNKNOWN.with("name", name.text))?.run_with(world, player, rest.text)
}

fn overview(world: &World, player: MobileId) -> Outcome<Report> {
    match membership(world, player) {
        Some(_) => reports::overview(world, player),
        None => Ok(Report::new(NO_GUILD_TITLE).paragraph(NO_GUILD)),
    }
}

fn show(world: &mut World, player: MobileId) -> Outcome {
    let shown = COMMANDS.iter().filter(|command| command.is_shown_to(world, player));
    let usages = shown.map(|command| (Message::with_hints(&format!("`{}`", command.usage)), command.label.to_string()));
    let report = overview(world, player)?.heading(YOU_CAN).facts(usages);
    world.show_report(player, report);
    Ok(())
}

fn show_menu(world: &mut World, player: MobileId) -> Outcome {
    let mut choices: Vec<(String, DialogCallback)> = Vec::new();
    for command in COMMANDS.iter().filter(|command| command.is_shown_to(world, player)) {
        choices.push((command.label.to_string(), Box::new(move |world| command.run_from_menu(world, player))));
    }
    world.offer(player, overview(world, player)?.into(), MENU_LABEL, choices)
}

fn disband(world: &mut World, staff: MobileId, words: VerbInput) -> Outcome {
    let id = records::named(world, words.text)?;
    let name = records::name_of(world, id);
    founding::disband(world, id)?;
    world.tell(staff, DISBANDED.with("guild", name));
    Ok(())
}
