//! A player on a UO client, for tests. Every action returns once the server has answered it, and panics on anything
//! that ClassicUO would drop or crash on.
//!
//! ```ignore
//! let shard = UoShard::start(&[]);
//! let mut mara = shard.player("Mara");
//! let horse = mara.add("horse");
//! mara.use_skill(Skill::AnimalTaming);
//! mara.target(horse);
//! mara.wait("13s");
//! mara.expect_cliloc(502_799);
//! ```

use std::net::SocketAddr;
use std::ops::Deref;
use std::rc::Rc;

use liegeward_core::model::{self, Direction, MobileId, Skill};
use liegeward_core::protocol::{Access, Command};
use liegeward_uo::client::{Client, Fault, Item, Line, Mobile, Profile, Screen, ShownGump};
use liegeward_uo::wire::*;

use crate::town::Online;

pub const ENHANCED: Profile = Profile { version: Version([67, 0, 102, 0]), encrypted: true, ultima_live: false };
pub const PASSWORD: &str = "a secret word";
/// Tests hash cheaply, and act faster than any hand.
const SETTINGS: [&str; 3] =
    ["server.password_hash_kib=8", "limits.commands_per_second=0", "uo.packets_per_second=1000000"];

pub struct UoShard {
    pub online: Rc<Online>,
    pub address: SocketAddr,
}

impl UoShard {
    pub fn start(settings: &[&str]) -> UoShard {
        UoShard::on(Rc::new(Online::start(&[&SETTINGS, settings].concat())))
    }

    /// Adds a UO listener to a town that others may be playing in.
    pub fn on(online: Rc<Online>) -> UoShard {
        UoShard { address: online.listen(liegeward_uo::serve), online }
    }

    /// As far as the list of characters.
    pub fn connect(&self, account: &str, profile: Profile) -> Result<Client, Fault> {
        Client::connect(self.address, profile, account, PASSWORD)
    }

    /// A new account and character, where new characters start.
    pub fn newcomer_on(&self, name: &str, profile: Profile) -> UoPlayer {
        self.newcomer_as(NewCharacter { name: name.into(), ..NewCharacter::default() }, profile)
    }

    pub fn newcomer_as(&self, character: NewCharacter, profile: Profile) -> UoPlayer {
        let mut client = self.connect(&character.name, profile).unwrap();
        client.create(character).unwrap();
        self.online_state(client)
    }

    pub fn newcomer(&self, name: &str) -> UoPlayer {
        self.newcomer_on(name, Profile::default())
    }

    /// A new account and character, in the sandbox.
    pub fn player_on(&self, name: &str, profile: Profile) -> UoPlayer {
        let mut player = self.newcomer_on(name, profile);
        player.owner("#go sandbox");
        player.hush();
        player
    }

    pub fn player(&self, name: &str) -> UoPlayer {
        self.player_on(name, Profile::default())
    }

    /// Logs in again as the account's first character.
    pub fn returning(&self, name: &str) -> UoPlayer {
        let mut client = self.connect(name, Profile::default()).unwrap();
        client.play(0).unwrap();
        self.online_state(client)
    }

    pub fn online_state(&self, client: Client) -> UoPlayer {
        UoPlayer { client, online: self.online.clone() }
    }
}

/// Dereferences to what is on its screen.
pub struct UoPlayer {
    pub client: Client,
    online: Rc<Online>,
}

impl Deref for UoPlayer {
    type Target = Screen;

    fn deref(&self) -> &Screen {
        &self.client.screen
    }
}

impl UoPlayer {
    pub fn id(&self) -> MobileId {
        MobileId(self.me.0)
    }

    /// Takes in what others have done.
    #[track_caller]
    pub fn settle(&mut self) {
        self.client.settle().unwrap();
    }

    #[track_caller]
    pub fn send(&mut self, packet: impl Into<FromClient>) {
        self.client.send(packet).unwrap();
        self.settle();
    }

    /// Runs the world forward: `13s`, `30m`.
    #[track_caller]
    pub fn wait(&mut self, span: &'static str) {
        self.online.run(move |town| town.wait(span));
        self.settle();
    }

    /// A typed line with the rights of the server's own console, which the player has for that line only.
    #[track_caller]
    pub fn owner(&mut self, line: &str) {
        let (me, command) = (self.id(), Command::Typed(line.into()));
        self.online.run(move |town| {
            let allow = |access| town.world_mut(|world| world.online_state_mut(me).unwrap().access = access);
            allow(Access::Owner);
            town.hub().sim().command(me, command);
            town.hub().catch_up();
            allow(Access::Player);
        });
        self.settle();
    }

    /// Changes a mobile behind the rules' back.
    #[track_caller]
    pub fn change(&mut self, mobile: Serial, change: impl FnOnce(&mut model::Mobile) + Send + 'static) {
        self.online.run(move |town| town.world_mut(|world| change(world.mobile_mut(MobileId(mobile.0)).unwrap())));
        self.settle();
    }

    /// `#add`: a creature beside the player, or items in the pack.
    #[track_caller]
    pub fn add(&mut self, what: &str) -> Serial {
        let me = self.id();
        self.online.run(move |town| town.world_mut(|world| world.online_state_mut(me).unwrap().it = None));
        self.owner(&format!("#add {what}"));
        let added = self.online.run(move |town| town.world().online_state(me).unwrap().it);
        added.unwrap_or_else(|| panic!("#add {what}: {:#?}", self.journal)).into()
    }

    /// A tame creature beside the player, who has the skill to be obeyed.
    #[track_caller]
    pub fn pet(&mut self, kind: &str) -> Serial {
        self.owner("#set me animal_taming 120");
        self.owner("#set me animal_lore 120");
        let pet = self.add(kind);
        self.owner(&format!("#tame {}", pet.0));
        pet
    }

    /// Also takes `[pets` and `#` commands.
    #[track_caller]
    pub fn say(&mut self, text: &str) {
        self.send(Say { text: text.into(), hue: 0x34, ..Say::default() });
    }

    /// Turns if need be, and then takes so many steps. The world keeps pace.
    #[track_caller]
    pub fn walk(&mut self, direction: Direction, steps: usize) {
        let turns = usize::from(self.mobile(self.me).state.direction != direction as u8);
        for _ in 0..turns + steps {
            let step = self.client.screen.step(direction as u8);
            self.send(step);
            self.online.run(|town| town.hub().catch_up());
        }
        self.settle();
    }

    #[track_caller]
    pub fn double_click(&mut self, thing: Serial) {
        self.send(DoubleClick { thing });
    }

    #[track_caller]
    pub fn use_skill(&mut self, skill: Skill) {
        self.send(TextCommand { kind: TextCommand::USE_SKILL, text: format!("{} 0", skill as u8) });
    }

    #[track_caller]
    pub fn target(&mut self, thing: Serial) {
        let cursor = self.take_cursor();
        self.send(Target { thing, ..cursor });
    }

    #[track_caller]
    pub fn target_ground(&mut self, Point { x, y, z }: Point) {
        let cursor = self.take_cursor();
        assert!(cursor.ground_allowed);
        self.send(Target { x, y, z, ..cursor });
    }

    #[track_caller]
    pub fn take_cursor(&mut self) -> Target {
        let Some(cursor) = self.client.screen.cursor.take() else { panic!("no cursor: {:#?}", self.journal) };
        cursor
    }

    #[track_caller]
    pub fn lift(&mut self, item: Serial, amount: u16) {
        assert!(self.knows(item), "a client lifts only what it shows");
        self.client.screen.forget(item);
        self.send(Lift { item, amount });
    }

    /// Drags onto a mobile or a container.
    #[track_caller]
    pub fn give(&mut self, item: Serial, amount: u16, onto: Serial) {
        self.lift(item, amount);
        self.send(DropItem { item, at: Point { x: DropItem::ANYWHERE, y: DropItem::ANYWHERE, z: 0 }, onto });
    }

    /// The clilocs of a thing's context menu.
    #[track_caller]
    pub fn open_menu(&mut self, thing: Serial) -> Vec<u32> {
        self.client.screen.menu = None;
        self.send(MenuRequest { thing });
        self.menu.iter().flat_map(|menu| &menu.entries).map(|entry| entry.cliloc).collect()
    }

    /// Opens a thing's context menu, and clicks the entry with this cliloc.
    #[track_caller]
    pub fn choose(&mut self, thing: Serial, cliloc: u32) {
        let offered = self.open_menu(thing);
        let Some(at) = offered.iter().position(|&entry| entry == cliloc) else { panic!("no {cliloc} in {offered:?}") };
        let index = self.client.screen.menu.take().unwrap().entries[at].index;
        self.send(MenuChoice { thing, index });
    }

    /// The newest one.
    #[track_caller]
    pub fn gump(&self) -> &ShownGump {
        let Some(gump) = self.gumps.last() else { panic!("no gump: {:#?}", self.journal) };
        gump
    }

    /// Answers the newest gump. Each text ticks or presses the control beside those words, or else is typed into the
    /// next entry. If none pressed a button, the one that sends the form is pressed.
    #[track_caller]
    pub fn answer(&mut self, texts: &[&str]) {
        let gump = self.gump().clone();
        let mut answer = gump.answer();
        for text in texts {
            assert!(
                answer.tick(text) || answer.enter(text) || answer.press(text),
                "no place for {text}: {}",
                gump.text()
            );
        }
        assert!(answer.reply.button != 0 || texts == ["Cancel"] || answer.submit());
        self.client.screen.gumps.pop();
        self.send(answer.reply);
    }

    /// Empties the journal.
    pub fn hush(&mut self) {
        self.client.screen.journal.clear();
        self.client.screen.passing.clear();
    }

    pub fn heard(&self, words: &str) -> bool {
        self.journal.iter().any(|line| line.cliloc.is_none() && line.text.contains(words))
    }

    /// The newest plain line with these words.
    #[track_caller]
    pub fn expect(&self, words: &str) -> &Line {
        let line = self.journal.iter().rfind(|line| line.cliloc.is_none() && line.text.contains(words));
        let Some(line) = line else { panic!("expected: {words}\nseen: {:#?}", self.journal) };
        line
    }

    /// The newest line with this cliloc. Its `text` is the arguments.
    #[track_caller]
    pub fn expect_cliloc(&self, number: u32) -> &Line {
        let line = self.journal.iter().rfind(|line| line.cliloc == Some(number));
        let Some(line) = line else { panic!("expected cliloc {number}\nseen: {:#?}", self.journal) };
        line
    }

    /// Whether a packet that leaves nothing on the screen has come since the last `hush`.
    pub fn saw(&self, wanted: impl Fn(&FromServer) -> bool) -> bool {
        self.passing.iter().any(wanted)
    }

    #[track_caller]
    pub fn mobile(&self, serial: Serial) -> &Mobile {
        let Some(mobile) = self.mobiles.get(&serial) else { panic!("{serial:?} is not on the screen") };
        mobile
    }

    #[track_caller]
    pub fn item(&self, serial: Serial) -> &Item {
        let Some(item) = self.items.get(&serial) else { panic!("{serial:?} is not on the screen") };
        item
    }

    pub fn at(&self) -> Point {
        self.mobile(self.me).state.at
    }

    pub fn distance_to(&self, mobile: Serial) -> u16 {
        let (here, there) = (self.at(), self.mobile(mobile).state.at);
        here.x.abs_diff(there.x).max(here.y.abs_diff(there.y))
    }

    pub fn backpack(&self) -> Serial {
        self.worn(self.me, layers::BACKPACK).unwrap().serial
    }

    /// Opens the backpack, and finds the first thing in it with this graphic.
    #[track_caller]
    pub fn carried(&mut self, graphic: u16) -> Serial {
        self.double_click(self.backpack());
        let found = self.contents(self.backpack()).into_iter().find(|item| item.graphic == graphic);
        let Some(item) = found else { panic!("nothing in the pack looks like {graphic:#X}") };
        item.serial
    }

    /// The arguments of a thing's tooltip, a line each, with `#number` for a cliloc that has none.
    pub fn tooltip(&self, thing: Serial) -> Vec<String> {
        let text = |line: &TooltipLine| {
            if line.arguments.is_empty() { format!("#{}", line.cliloc) } else { line.arguments.clone() }
        };
        self.tooltips[&thing].lines.iter().map(text).collect()
    }
}

pub const GOLD: u16 = 0xEED;
