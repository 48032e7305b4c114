//! A fixed scene in place of a world, so that tests of the screen do not change with the game's content.

use liegeward_core::{
    host::{LoadSample, LogLine},
    model::{
        Conditions, Direction, Facet, Gold, Grams, ItemId, ItemPlace, Layer, MobileId, Notoriety, Pool, Position,
        Power, Stats, terrain::Scenery,
    },
    protocol::{
        Command, CommandHelp, Event, FollowerKind, FollowerRow, FrontendKind, Inventory, ItemLook, ItemTree, Landmark,
        Map, MapTile, MobileLook, MobilePose, MobileRole, OnlineRow, Query, Report, Scene, Status, View,
    },
    text::{Line, Tone},
};
use liegeward_tui::{
    link::{Progress, Request, Update},
    screen::Palette,
};

use super::driver::{Driver, FarEnd};

pub const HERE: Position = Position::new(Facet::Trammel, 1000, 1000, 0);
pub const ME: MobileId = MobileId(1);
pub const FIGHTER: MobileId = MobileId(2);
pub const HORSE: MobileId = MobileId(3);
pub const PACK: ItemId = ItemId(0x4000_0000);
pub const GOLD: ItemId = ItemId(0x4000_0001);
pub const APPLE: ItemId = ItemId(0x4000_0002);
pub const BAG: ItemId = ItemId(0x4000_0003);
pub const SWORD: ItemId = ItemId(0x4000_0006);

#[derive(Default)]
pub struct Fixture {
    pub darkness: u8,
    /// To be sent at the next exchange.
    pub news: Vec<Update>,
    pub commands: Vec<Command>,
    pub lines: Vec<String>,
    pub queries: Vec<Query>,
    handled: u64,
}

pub fn console(columns: u16, rows: u16) -> Driver<Fixture> {
    console_in(Palette::TrueColour, 0, columns, rows)
}

pub fn console_in(palette: Palette, darkness: u8, columns: u16, rows: u16) -> Driver<Fixture> {
    let journal = [
        Line::new(Tone::Place, "The market square"),
        Line::plain(
            "Stalls lean against the wall of the bank, and a road runs east to the pastures and the sea beyond.",
        ),
        Line::new(Tone::Name, "Aldric").and(Tone::Speech, " says, \"I am available for hire.\""),
        Line::new(Tone::Name, "美咲").and(Tone::Speech, " says, \"こんにちは、いい馬ですね。\""),
    ];
    Driver::new(
        Fixture { darkness, news: journal.map(Update::Line).into(), ..Fixture::default() },
        palette,
        columns,
        rows,
    )
}

impl Driver<Fixture> {
    pub fn receive(&mut self, event: Event) {
        self.end.news.push(Update::Event(event));
        self.settle();
    }

    /// Since this was last asked.
    pub fn sent(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.end.commands)
    }
}

impl FarEnd for Fixture {
    fn exchange(&mut self, requests: Vec<Request>) -> Vec<Update> {
        let mut updates = std::mem::take(&mut self.news);
        let before = self.handled;
        for request in requests {
            self.handled += u64::from(matches!(request, Request::Line(_) | Request::Command(_)));
            match request {
                Request::Line(line) => self.lines.push(line),
                Request::Command(command) => self.commands.push(command),
                Request::Query(query) => {
                    updates.push(Update::View(query.clone(), self.view(&query).map(Box::new)));
                    self.queries.push(query);
                }
                Request::ServerActivity { .. } => updates.push(pulse()),
                Request::Width(_) => {}
            }
        }
        let progress = Progress { handled: self.handled, ..Progress::default() };
        updates.extend((self.handled != before).then_some(Update::Progress(progress)));
        updates
    }
}

impl Fixture {
    fn view(&self, query: &Query) -> Option<View> {
        Some(match *query {
            Query::Scene => View::Scene(Scene { darkness: self.darkness, ..scene() }),
            Query::Map { half_width, half_height } => View::Map(map(half_width.into(), half_height.into())),
            Query::Status => View::Status(status()),
            Query::Inventory => View::Inventory(inventory()),
            Query::Followers => View::Followers(vec![follower()]),
            Query::Commands => View::Commands(["talk", "tame", "time", "go", "follow"].map(command).into()),
            Query::Places => {
                let place = Landmark { name: "the fighters' pit".into(), position: HERE, direction: None, distance: 0 };
                View::Places(vec![place])
            }
            Query::Who => View::Who(vec![
                online(1, "Mara", FrontendKind::Console),
                online(4, "美咲", FrontendKind::Uo),
                online(9, "Tam", FrontendKind::Telnet),
            ]),
            Query::Inspect(id) => View::Report(Report::new(format!("Thing {id}")).facts([("hits", "40 of 50".into())])),
            Query::Panel(ref name) if name == "servants" => View::Report(
                Report::new("Servants").table(
                    ["Id", "Name", "Owner", "Tasks"],
                    [["21", "Odo", "Mara", "Message"], ["22", "Wystan", "Tam", "Buy, Sell"]]
                        .map(|row| row.map(String::from)),
                ),
            ),
            _ => return None,
        })
    }
}

pub fn at(east: i32, south: i32) -> Position {
    HERE.offset(east, south).unwrap()
}

pub fn pose(id: MobileId, position: Position) -> MobilePose {
    MobilePose {
        id,
        body: 400,
        hue: 0,
        sex: Default::default(),
        position,
        facing: Direction::South,
        running: false,
        conditions: Conditions::default(),
        notoriety: Notoriety::Innocent,
    }
}

pub fn mobile(id: MobileId, name: &str, relation: MobileRole, position: Position) -> MobileLook {
    MobileLook {
        pose: pose(id, position),
        name: name.into(),
        title: None,
        relation,
        health: 100,
        hair: None,
        beard: None,
        worn: Vec::new(),
        mount: None,
        revision: 0,
    }
}

pub fn item(id: ItemId, name: &str, amount: u32) -> ItemLook {
    ItemLook {
        id,
        name: name.into(),
        graphic: 1,
        hue: 0,
        amount,
        place: ItemPlace::Inside(PACK, None),
        movable: true,
        gump: None,
        corpse: None,
        scenery: false,
        is_door: false,
        building: None,
        lit: false,
        revision: 0,
    }
}

fn scene() -> Scene {
    Scene {
        me: mobile(ME, "Mara", MobileRole::Player, HERE),
        place: "The market square".into(),
        description: String::new(),
        part_of_day: "morning".into(),
        darkness: 0,
        mobiles: vec![
            MobileLook {
                health: 60,
                ..mobile(HORSE, "Bess", MobileRole::Follower { owner: ME, is_summoned: false }, at(-1, 1))
            },
            MobileLook {
                title: Some("the fighter".into()),
                ..mobile(FIGHTER, "Aldric", MobileRole::Person, at(2, -1))
            },
            mobile(MobileId(4), "美咲", MobileRole::Player, at(4, 0)),
            mobile(MobileId(5), "a grey wolf", MobileRole::Creature, at(9, 3)),
        ],
        items: vec![ItemLook { place: ItemPlace::Ground(at(1, 2)), ..item(SWORD, "a longsword", 1) }],
        landmarks: vec![Landmark { name: "the Old Well".into(), position: at(7, -3), direction: None, distance: 7 }],
        map: map(0, 0),
    }
}

/// A crossroads, with a walled house to the north-west and water to the south-east.
fn map(half_width: i32, half_height: i32) -> Map {
    let tile = |x: i32, y: i32| {
        let scenery = match (x, y) {
            (-9..=-5, -4) => Scenery::Floor,
            (-10..=-4, -5..=-3) => Scenery::Wall,
            (-1..=1, _) | (_, 0) => Scenery::Road,
            _ if x + y > 14 => Scenery::Water,
            _ if (x * 7 + y * 3) % 23 == 0 => Scenery::Tree,
            _ => Scenery::Grass,
        };
        MapTile { scenery, in_sight: x.abs().max(y.abs()) <= 18 && scenery != Scenery::Floor }
    };
    let tiles = (-half_height..=half_height).flat_map(|y| (-half_width..=half_width).map(move |x| tile(x, y)));
    Map { centre: HERE, width: half_width as u16 * 2 + 1, height: half_height as u16 * 2 + 1, tiles: tiles.collect() }
}

fn status() -> Status {
    Status {
        id: ME,
        name: "Mara".into(),
        sex: Default::default(),
        race: Default::default(),
        power: Power::Player,
        stats: Stats { strength: 60, dexterity: 20, intelligence: 10 },
        stat_locks: Default::default(),
        stat_cap: 225,
        hits: Pool { now: 64, max: 80 },
        stamina: Pool::full(20),
        mana: Pool { now: 3, max: 10 },
        gold: Gold(100),
        bank: Gold(2500),
        load: Grams::from_stones(21),
        max_load: Grams::from_stones(250),
        armor: 0,
        damage: (1, 4),
        tithing: 0,
        followers: 1,
        max_followers: 5,
        karma: 0,
        fame: 0,
        states: vec!["hungry".into()],
        effects: Vec::new(),
    }
}

fn inventory() -> Inventory {
    let alone = |item| ItemTree { item, contents: Vec::new() };
    let bag = ItemLook { gump: Some(0x3D), ..item(BAG, "a bag", 1) };
    Inventory {
        worn: vec![ItemLook { place: ItemPlace::Worn(ME, Layer::Shirt), ..item(ItemId(0x4000_0005), "a shirt", 1) }],
        backpack: Some(PACK),
        carried: vec![
            alone(ItemLook { graphic: 0x0EED, ..item(GOLD, "100 gold coins", 100) }),
            alone(item(APPLE, "an apple", 1)),
            ItemTree { item: bag, contents: vec![alone(item(ItemId(0x4000_0004), "5 bandages", 5))] },
        ],
        load: Grams::from_stones(21),
        max_load: Grams::from_stones(250),
    }
}

fn follower() -> FollowerRow {
    FollowerRow {
        id: HORSE,
        name: "Bess".into(),
        kind: FollowerKind::Pet,
        slots: 1,
        is_active: true,
        place: "beside you".into(),
        hits: Pool { now: 30, max: 50 },
        order: "follow".into(),
        loyalty: Some(90),
        obeys: 99,
        outlook: "bonds in 6d".into(),
    }
}

fn command(name: &str) -> CommandHelp {
    CommandHelp { names: vec![name.into()], usage: name.into(), help: String::new(), topic: "Playing".into() }
}

fn online(id: u32, name: &str, frontend: FrontendKind) -> OnlineRow {
    OnlineRow { id: MobileId(id), name: name.into(), frontend, power: Power::Player, position: Some(HERE) }
}

fn pulse() -> Update {
    let line = |number, level: &str, text: &str| LogLine {
        number,
        time: "12:03:44".into(),
        level: level.into(),
        text: text.into(),
    };
    let sample = |second: u32| LoadSample {
        longest_tick_ms: f64::from(second % 20) / 5.0,
        busy_percent: f64::from(second) / 4.0,
        commands: second % 7 * 10,
        players: second / 20 + 1,
    };
    Update::ServerActivity {
        log: vec![line(1, "INFO", "Tam came in by telnet"), line(2, "WARN", "a script ran out of steps\x1b[2J")],
        load: (0..60).map(sample).collect(),
    }
}
