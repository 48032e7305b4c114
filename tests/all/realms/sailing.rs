//! There and back on real processes, with each frontend.

use liegeward::playtest::contains;
use liegeward_core::{
    content::items::BANK_BOX,
    model::{Gold, GoldAccount, LedgerReason, Presence},
    store,
    world::World,
};
use liegeward_uo::{
    client::{Client, Profile, Screen},
    wire::Say,
};

use super::{
    postgres::Postgres,
    realm::{eventually, serve, settle, site, stop},
};
use crate::{
    ops::program::{Serving, Site},
    town::built_in_content,
};

const SETTINGS: &str = "
[server]
password_hash_kib = 8
[limits]
commands_per_second = 0
[ultima.market]
lock_hours = 0
";
const PASSWORD: &str = "open-sesame";

struct Realm {
    name: &'static str,
    site: Site,
    server: Serving,
}

#[derive(Clone, Copy, PartialEq)]
enum Frontend {
    Uo,
    Telnet,
    Console,
}

struct Sailor {
    name: &'static str,
    frontend: Frontend,
}

impl Realm {
    fn start(postgres: &Postgres, name: &'static str) -> Realm {
        let site = site(postgres, name, SETTINGS);
        Realm { name, server: serve(&site), site }
    }

    #[track_caller]
    fn console(&self, character: &str, lines: &str, words: &str) {
        self.site.prints(&["console", "--as", character], &lines.replace("; ", "\n"), words);
    }

    fn stored(&self) -> World {
        let file = self.site.folder.path().join("look.db");
        std::fs::remove_file(&file).ok();
        self.site.succeeds(&["backup", "look.db"], "");
        store::inspect(&file, &built_in_content()).unwrap().unwrap()
    }

    fn bank(&self, name: &str) -> Gold {
        let world = self.stored();
        world.balance(&GoldAccount::Bank(world.character_named(name).unwrap()))
    }

    /// All that does not change with the passing of a few seconds.
    fn belongings(&self, name: &str) -> Vec<String> {
        let world = self.stored();
        let travellers = world.copy_travellers(world.character_named(name).unwrap(), None).unwrap();
        let mut lines = vec![format!("{} gold", travellers.gold())];
        for it in travellers.creatures.iter().chain([&travellers.character]) {
            let terms = it.service.as_ref().map(|service| (service.is_bonded(), service.hired().is_some()));
            let is_ridden = matches!(it.presence, Presence::RiddenBy(_));
            lines.push(format!("{} {:?} {:?} {terms:?} {is_ridden}", it.name, it.stats, it.skills));
        }
        // A bank box is made when it is first needed.
        for item in travellers.items.iter().filter(|item| item.template != BANK_BOX) {
            lines.push(format!("{} {} {:?}", world.item_name(item), item.hue, item.quality));
        }
        lines.sort();
        lines
    }
}

impl Sailor {
    /// With a servant in the sandbox, and on the docks with a mount, a bonded pet, a hireling and a full pack.
    fn outfit(&self, home: &Realm) {
        let name = self.name;
        let prepare = "#go sandbox; #set me bank 5000; #set me strength 900; #add servant_contract";
        let summon = format!("use contract; {name}man; male");
        let equip = format!(
            "#add task_instruction; #set it quality 99; give instruction to {name}man; message; Hours; Ask me.; \
             #go jhelom_docks; #add horse; #tame it; mount it; #add dog; #tame it; #set it bonded yes; \
             {}#add gold 400; #add hire_fighter; give 400 gold to it",
            "#add dagger; ".repeat(110)
        );
        if self.frontend == Frontend::Console {
            return home.console(name, &format!("{prepare}; {summon}; {equip}"), "I thank thee");
        }
        let mut player = home.server.player("create", name);
        let set_power = |power| home.site.succeeds(&["account", "power", name, power], "");
        // The crown would pay for a servant that staff summon.
        let steps =
            [("implementor", prepare, "You add a servant contract"), ("player", &summon, "enters your service")];
        for (power, lines, words) in steps.into_iter().chain([("implementor", equip.as_str(), "I thank thee")]) {
            set_power(power);
            player.expect(&lines.replace("; ", "\r\n"), words);
        }
        set_power("player");
    }

    #[track_caller]
    fn is_told_of_the_south(&self, home: &Realm) {
        let news = format!("{} is in the realm of south", self.name);
        match self.frontend {
            Frontend::Console => home.site.refuses(&["console", "--as", self.name], &news),
            Frontend::Telnet => drop(home.server.dial(&format!("connect {} {PASSWORD}", self.name)).reads(&news)),
            Frontend::Uo => {
                let client = Client::connect_to_realm(home.server.uo, "north", Profile::default(), self.name, PASSWORD);
                let listed = client.unwrap().screen.characters.unwrap().slots.remove(0);
                assert_eq!(listed.name, format!("{} (south)", self.name));
            }
        }
    }

    /// Logs in, types the line, answers each form that comes, and waits for these words.
    #[track_caller]
    fn visit(&self, realm: &Realm, by_way_of: &Realm, line: &str, forms: &[&[&str]], words: &str) {
        let mut lines = vec![line];
        for answers in forms {
            lines.extend(*answers);
        }
        match self.frontend {
            Frontend::Console => realm.console(self.name, &format!("{}; wait 3s", lines.join("; ")), words),
            Frontend::Telnet => {
                let mut caller = realm.server.dial(&format!("connect {} {PASSWORD}", self.name));
                caller.reads("Jhelom Docks");
                caller.expect(&lines.join("\r\n"), words);
            }
            Frontend::Uo => {
                let login = by_way_of.server.uo;
                let mut client =
                    Client::connect_to_realm(login, realm.name, Profile::default(), self.name, PASSWORD).unwrap();
                client.play(0).unwrap();
                play_on_uo(&mut client, line, forms, words);
            }
        }
    }
}

fn play_on_uo(client: &mut Client, line: &str, forms: &[&[&str]], words: &str) {
    const MOUNT_LAYER: u8 = 0x19;
    client.settle().unwrap();
    assert!(client.screen.worn(client.screen.me, MOUNT_LAYER).is_some());
    client.send(Say { text: format!("[{line}"), ..Say::default() }).unwrap();
    for answers in forms {
        client.wait_for(|screen| !screen.gumps.is_empty()).unwrap();
        let gump = client.screen.gumps.pop().unwrap();
        let mut answer = gump.answer();
        for text in *answers {
            assert!(answer.tick(text) || answer.enter(text) || answer.press(text), "{text}: {}", gump.text());
        }
        assert!(answer.reply.button != 0 || answer.submit());
        client.send(answer.reply).unwrap();
    }
    let has_read = |screen: &Screen| {
        screen.journal.iter().any(|line| contains(&line.text, words))
            || screen.gumps.iter().any(|gump| contains(&gump.text(), words))
    };
    client.wait_for(has_read).ok();
    assert!(has_read(&client.screen), "expected: {words}\nseen: {:#?}", client.screen.journal);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_player_on_each_frontend_sails_pays_a_salary_at_home_buys_a_lot_from_there_and_sails_back() {
    let postgres = Postgres::start();
    let [north, south] = ["north", "south"].map(|name| Realm::start(&postgres, name));
    let trading_post = "#power demigod; #go jhelom_docks; #add servant_contract; use contract; Marek; male; \
                        #power player; #add large_crate; drop crate; #add task_instruction; #set it quality 99; \
                        give instruction to Marek; merchant; instruct";
    south.console("Porter", trading_post, "commits the instruction");
    let sailors = [("Ulla", Frontend::Uo), ("Tove", Frontend::Telnet), ("Cora", Frontend::Console)];
    for (name, frontend) in sailors {
        let sailor = Sailor { name, frontend };
        sailor.outfit(&north);
        settle(&north.site);
        let before = north.belongings(name);
        assert!(before.len() > 125, "{before:#?}");

        let directions = match frontend {
            Frontend::Uo => "choose south from the list of servers".to_owned(),
            Frontend::Telnet => format!("Connect to *:{}", south.server.telnet.port()),
            Frontend::Console => "Open a console on that realm".to_owned(),
        };
        sailor.visit(&north, &north, "talk to ferryman", &[&["Sail to south"]], &directions);
        south.server.logs(&format!("{name} landed from north"));
        assert_eq!(south.belongings(name), before);
        settle(&north.site);
        sailor.is_told_of_the_south(&north);

        north.console("Clerk", &format!("#go sandbox; #servant {name}man poll"), "You poll");
        eventually("the salary is paid", || south.bank(name) == Gold(4999));

        let sale =
            "#go jhelom_market; go to crate; #add log 9; put logs in crate; talk to merchant; sell; all; wait 3s";
        north.console("Clerk", sale, "is paid into your bank");
        settle(&north.site);
        let purchase: &[&[&str]] = &[&["I would like to buy"], &["Logs"], &["Log"], &["9", "1"], &["9 logs"]];
        sailor.visit(&south, &north, "talk to Marek", purchase, "Your goods are in");
        let after_purchase = south.belongings(name);
        assert!(south.bank(name) < Gold(4999));

        sailor.visit(&south, &north, "sail north", &[], "You sail for the realm of north");
        north.server.logs(&format!("{name} landed from south"));
        assert_eq!(north.belongings(name), after_purchase);
        sailor.visit(&north, &south, "look contract", &[], &format!("Employs {name}man"));
    }

    settle(&north.site);
    let world = north.stored();
    let salaries = world.tables.ledger.flows().find(|(name, _)| *name == LedgerReason::SERVANT_SALARIES.name());
    assert_eq!(salaries.unwrap().1.destroyed, 3);
    stop(north.server);
    stop(south.server);
    for site in [north.site, south.site] {
        site.prints(&["check"], "", "The cluster is sound");
        assert!(!site.logs("").contains("ERROR"), "{}", site.logs(""));
    }
}
