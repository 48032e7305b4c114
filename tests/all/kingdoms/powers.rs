//! Every staff command and task, at every power, through each frontend.

use std::rc::Rc;

use crossterm::event::KeyCode;
use liegeward_core::{
    model::Power::{self, *},
    protocol::{Query, View},
    rules::servants::{self, tasks},
};

use super::*;
use crate::{
    console::driver::Driver,
    telnet::{self, Client},
    town::Online,
    uo::driver::{UoPlayer, UoShard},
};

const POWERS: [Power; 6] = [Player, Hero, Demigod, HighGod, Archangel, Implementor];

/// A harmless use, and the least power. `None` is for the owner's console alone.
const COMMANDS: &[(&str, Option<Power>)] = &[
    ("#add apple", Some(Demigod)),
    ("#appointments", Some(Demigod)),
    ("#audit", Some(Archangel)),
    ("#backup", Some(Archangel)),
    ("#ban Nobody", Some(Demigod)),
    ("#bans", Some(Demigod)),
    ("#broadcast Hear ye", Some(Demigod)),
    ("#bring Nobody", Some(Demigod)),
    ("#separate Nobody", Some(Demigod)),
    ("#disband Nothing", Some(Demigod)),
    ("#mute Nobody 1m", Some(Demigod)),
    ("#pages Nobody", Some(Demigod)),
    ("#undescribe Nobody", Some(Demigod)),
    ("#unmute Nobody", Some(Demigod)),
    ("#economy", Some(Demigod)),
    ("#event", Some(Demigod)),
    ("#export", Some(Archangel)),
    ("#getFood", Some(Demigod)),
    ("#go sandbox", Some(Hero)),
    ("#hide off", Some(Demigod)),
    ("#inspect nothing", Some(Demigod)),
    ("#inventory Odo give plate 50", Some(Implementor)),
    ("#inventory Odo clear", Some(Implementor)),
    ("#jail Nobody 1", Some(Demigod)),
    ("#kick Nobody", Some(Demigod)),
    ("#kill nothing", Some(Demigod)),
    ("#lua 1", None),
    ("#mission remove nothing", Some(Demigod)),
    ("#pardon Nobody", Some(Demigod)),
    ("#password Nobody", Some(Archangel)),
    ("#power Nobody hero", Some(Demigod)),
    ("#reload", Some(Archangel)),
    ("#remove nothing", Some(Demigod)),
    ("#resurrect nothing", Some(Demigod)),
    ("#say Odo Hello", Some(Demigod)),
    ("#servant", Some(Demigod)),
    ("#servant Odo position", Some(Demigod)),
    ("#servant Odo poll", Some(Demigod)),
    ("#servant Odo drop", Some(Demigod)),
    ("#servant Odo undress", Some(Demigod)),
    ("#servant Odo face 0,1,2,3,4,5,6,7,0,1", Some(Demigod)),
    ("#servant Odo xmasfood 2", Some(Demigod)),
    ("#servant Odo tasks", Some(Demigod)),
    ("#set me bank 100", Some(Demigod)),
    ("#shutdown never", Some(Archangel)),
    ("#spawner remove nothing", Some(Demigod)),
    ("#stats", Some(Demigod)),
    ("#tame nothing", Some(Demigod)),
    ("#task nothing", Some(Demigod)),
    ("#time advance 1s", None),
    ("#unban Nobody", Some(Demigod)),
    ("#undelete Nobody", Some(Demigod)),
];

/// The label, the answers to its form, its topic, and what choosing that brings. An empty answer keeps a default.
const TASKS: [(&str, &[&str], &str, &str); 7] = [
    ("Vendor", &["gems", "", ""], "sell goods", "nothing that this vendor buys"),
    ("Start a mission", &["Any work", "To market"], "Any work", "Gather something"),
    ("Kingdom official applications", &[], "Apply for an office", "accept invitations first"),
    ("Convert to a deity", &["Kiane"], "Tell me of Kiane", "Kiane gathers"),
    ("Initiate an adept", &["Kiane"], "Becoming an adept", "must pass the trial"),
    ("Trade holiday coins", &["blue"], "Holiday coins", "Hand me a holiday coin"),
    ("Christmas food and drink", &["Spirits"], "christmas treat", "Merry christmas"),
];

/// Mara's client. Each method returns what she reads.
trait Hands {
    fn types(&mut self, line: &str) -> String;

    /// Closes any form that the line opens.
    fn tries(&mut self, line: &str) -> String {
        let read = self.types(line);
        self.cancels();
        read
    }

    fn answers(&mut self, answers: &[&str]) -> String {
        answers.iter().map(|answer| self.types(answer)).collect()
    }

    fn cancels(&mut self) {
        self.types("cancel");
    }
}

impl Hands for (Rc<Online>, MobileId) {
    fn types(&mut self, line: &str) -> String {
        let (mara, line) = (self.1, line.to_owned());
        self.0.run(move |town| town.types(mara, &line))
    }
}

impl Hands for Client {
    fn types(&mut self, line: &str) -> String {
        Client::types(self, line)
    }

    /// In one go, because Edit Tasks would take the client's closing mark for a line of its text.
    fn tries(&mut self, line: &str) -> String {
        Client::types(self, &format!("{line}\r\ncancel"))
    }
}

fn on_screen(player: &mut UoPlayer) -> String {
    let journal = player.journal.iter().map(|line| line.text.clone());
    let read = journal.chain(player.gumps.iter().map(|gump| gump.text())).collect::<Vec<_>>().join(" ");
    player.hush();
    read
}

impl Hands for UoPlayer {
    fn types(&mut self, line: &str) -> String {
        self.say(&if line.starts_with('#') { line.to_owned() } else { format!("[{line}") });
        on_screen(self)
    }

    fn answers(&mut self, answers: &[&str]) -> String {
        if !answers.is_empty() {
            self.answer(&answers.iter().copied().filter(|answer| !answer.is_empty()).collect::<Vec<_>>());
        }
        on_screen(self)
    }

    fn cancels(&mut self) {
        while let Some(gump) = self.client.screen.gumps.pop() {
            self.send(gump.answer().reply);
        }
    }
}

fn online() -> Rc<Online> {
    Rc::new(Online::start(&[
        "server.password_hash_kib=8",
        "limits.commands_per_second=0",
        "uo.packets_per_second=1000000",
    ]))
}

#[track_caller]
fn check(read: &str, words: &str, wanted: bool, context: impl std::fmt::Debug) {
    assert_eq!(contains(&read.replace('\n', " "), words), wanted, "{context:?}: {words}\n{read}");
}

fn try_everything(online: &Online, mut mara: impl Hands) {
    let me = online.run(|town| town.world().character_named("Mara").unwrap());
    let grant = |power| online.run(move |town| town.world_mut(|world| world.player_mut(me).unwrap().power = power));
    grant(Implementor);
    for line in ["#go sandbox", "#add servant_contract", "use contract"] {
        mara.types(line);
    }
    mara.answers(&["Odo", "Female"]);
    let odo = online.run(|town| town.world().all_mobiles().iter().filter(|it| it.name == "Odo").last().unwrap().id);
    for power in POWERS {
        grant(power);
        for &(line, least) in COMMANDS {
            let read = mara.tries(line);
            check(&read, "You need the power", least.is_some_and(|least| power < least), (power, line));
            check(&read, "Only the server's own console", least.is_none(), (power, line));
        }
        for (label, answers, topic, reply) in TASKS {
            online.run(move |town| town.world_mut(|world| servants::duties::change(world, odo, Vec::clear)).unwrap());
            grant(Implementor);
            mara.types("#add task_instruction");
            grant(power);
            check(&mara.types("give instruction to Odo"), &format!("{label} (GM)"), power >= Demigod, power);
            if power < Demigod {
                mara.cancels();
                grant(Demigod);
                mara.types("give instruction to Odo");
            }
            let read = mara.answers(&[&format!("{label} (GM)")]) + &mara.answers(answers);
            check(&read, "commits the instruction", true, (power, label));
            grant(power);
            let is_offered = label != "Initiate an adept" || power >= HighGod;
            check(&mara.types("talk to Odo"), topic, is_offered, (power, label));
            if is_offered {
                check(&mara.answers(&[topic]), reply, true, (power, label));
            }
            mara.cancels();
        }
    }
}

#[test]
fn every_staff_command_and_task_checks_its_power_in_a_text_session() {
    let online = online();
    let mara = online.run(|town| town.commoner("Mara"));
    try_everything(&online, (online.clone(), mara));
}

#[test]
fn every_staff_command_and_task_checks_its_power_over_telnet() {
    let online = online();
    try_everything(&online, Client::create(telnet::listen(&online), "Mara"));
}

#[test]
fn every_staff_command_and_task_checks_its_power_on_a_uo_client() {
    let online = online();
    try_everything(&online, UoShard::on(online.clone()).newcomer("Mara"));
}

#[test]
fn the_full_screen_console_has_every_staff_command_at_any_power_but_staff_tasks_only_with_it() {
    let town = Town::new();
    let mut mara = Driver::join(town.hub(), "Mara");
    mara.resize(160, 70);
    for line in ["#go sandbox", "#add servant_contract", "use contract", "Odo", "Female", "#add task_instruction"] {
        mara.type_line(line);
    }
    for power in POWERS {
        mara.type_line(&format!("#power {power}"));
        for &(line, _) in COMMANDS {
            let read = mara.type_line(line);
            mara.press(KeyCode::Esc);
            for words in ["You need the power", "Only the server's own", "Unknown command"].iter() {
                check(&read, words, false, (power, line));
            }
        }
        mara.type_line("give instruction to Odo");
        for (label, ..) in TASKS.iter() {
            check(&mara.screen(), &format!("{label} (GM)"), power >= Demigod, power);
        }
        mara.press(KeyCode::Esc);
    }
}

#[test]
fn the_table_and_the_manual_have_every_staff_command_with_its_power() {
    let mut town = Town::new();
    let (owner, manual) = (town.player("Gil"), crate::docs::page("game-masters.md"));
    let Some(View::Commands(commands)) = town.query(owner, Query::Commands) else { panic!("no command table") };
    for name in commands.iter().map(|command| &command.names[0]).filter(|name| name.starts_with('#')) {
        let found = COMMANDS.iter().find(|(line, _)| line.split(' ').next() == Some(name));
        let Some((_, least)) = found else { panic!("{name} is not in the table") };
        let heading = least.map_or("| The owner".to_owned(), |power| format!("| `{power}`"));
        let row = manual.lines().find(|row| row.starts_with(&heading)).unwrap();
        assert!(row.contains(&format!("`{name}`")), "{name} is not in the manual's row {heading}");
    }
}

#[test]
fn a_task_is_refused_to_one_who_lost_the_power_while_the_form_was_open() {
    let (mut court, _) = court(&["kingdom official"]);
    let lines = ["#add task_instruction", "give instruction to Odo", "convert", "#power hero", "kiane"];
    let gil = court.gil;
    court.plays(gil, &lines, "Only a game master may give that task");
}

#[test]
fn staff_tasks_cost_no_salary_and_each_capital_shows_them_all() {
    let town = Town::new();
    let world = town.world();
    for kind in tasks::kinds(&world).into_iter().filter(|kind| kind.listing().for_staff) {
        let holders: Vec<_> = tasks::holders(&world, kind.listing().name).map(|id| world.mobile(id).unwrap()).collect();
        let records = || holders.iter().map(|it| it.servant.as_ref().unwrap());
        assert!(records().all(|it| it.is_crown_paid() && it.tasks().iter().all(|task| kind.salary(task).0 == 0)));
        for kingdom in ["saltmarch", "highmere", "sunwall"] {
            let serving = holders.iter().filter(|it| it.servant.as_ref().unwrap().kingdom() == kingdom);
            let facets: std::collections::BTreeSet<_> = serving.map(|it| it.position.facet).collect();
            assert_eq!(facets.len(), 2, "{} on each facet", kind.listing().name);
        }
    }
}
