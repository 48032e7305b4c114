//! Lines that two players type beside a pet, a hireling and a shop. A line's first byte picks who types, and a verb.
#![no_main]

use std::{cell::RefCell, fs, path::Path, sync::Arc, time::Duration};

use libfuzzer_sys::fuzz_target;
use liegeward_core::{
    content::{Content, Settings, Source, Sources},
    host::Hub,
    model::MobileId,
    protocol::{Access, Frontend, NewCharacter, Query, View},
    sim::Sim,
    text::TextHall,
    world::World,
};
use walkdir::WalkDir;

/// Raising a world takes far longer than typing a line, so each serves this many inputs.
const INPUTS_PER_WORLD: u32 = 300;
const SETTING: &str = "#go sandbox; #add horse; #tame it; #add hire_fighter; #add gold 500; #add apple 5; #add bag; \
                       #add bandage 5; #add servant_contract; #add task_instruction; #set me bank 500";

thread_local! {
    static CONTENT: Arc<Content> = built_in_content();
    static SCENE: RefCell<Scene> = RefCell::new(Scene::new());
}

fuzz_target!(|input: &[u8]| {
    SCENE.with_borrow_mut(|scene| {
        scene.play(input);
        scene.inputs += 1;
        if scene.inputs == INPUTS_PER_WORLD {
            assert_eq!(scene.hall.hub().sim().audit(), Vec::<String>::new());
            *scene = Scene::new();
        }
    });
});

struct Scene {
    hall: TextHall,
    players: [MobileId; 2],
    verbs: Vec<String>,
    inputs: u32,
}

impl Scene {
    fn new() -> Scene {
        let mut world = World::new(CONTENT.with(Arc::clone), 1);
        world.manual_clock = true;
        let hub = Hub::new(Sim::new(world).unwrap());
        let hall = TextHall::new(&hub, Frontend::Console);
        let players = ["mara", "odo"].map(|name| {
            hub.change(|world| _ = world.books.accounts.get_or_default(name.into()));
            let player = hub.create_character(name, &NewCharacter::named(name)).unwrap();
            let session = hall.join(player, Access::Owner).unwrap();
            session.type_line(SETTING);
            hub.flush();
            hub.catch_up();
            player
        });
        let commands = hall.join(players[0], Access::Player).unwrap().query(Query::Commands);
        let Some(View::Commands(commands)) = commands else { panic!("no commands") };
        Scene { hall, players, verbs: commands.iter().map(|it| format!("{} ", it.names[0])).collect(), inputs: 0 }
    }

    fn play(&self, input: &[u8]) {
        let hub = self.hall.hub();
        let sessions = self.players.map(|player| self.hall.join(player, Access::Player).unwrap());
        for (&choice, words) in input.split(|&byte| byte == b'\n').filter_map(<[u8]>::split_first) {
            let verb = self.verbs.get(usize::from(choice / 2)).map_or("", String::as_str);
            sessions[usize::from(choice % 2)].type_line(&format!("{verb}{}", String::from_utf8_lossy(words)));
            hub.flush();
            let soon = hub.world().now() + Duration::from_millis(250);
            hub.run_to(soon);
            for line in sessions.iter().flat_map(|session| session.take_lines()) {
                assert!(!line.to_string().contains(char::is_control), "{line:?}");
            }
        }
    }
}

fn built_in_content() -> Arc<Content> {
    let (root, mut sources) = (Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap(), Sources::default());
    let entries = ["scripts", "templates"].into_iter().flat_map(|folder| WalkDir::new(root.join(folder)));
    for file in entries.flatten().filter(|entry| entry.file_type().is_file()) {
        let path = file.path().strip_prefix(root).unwrap().to_string_lossy();
        sources.insert(&path, Source::new(&path, &fs::read_to_string(file.path()).unwrap()));
    }
    Arc::new(Content::load(&sources, Settings::load(&[]).unwrap(), None).unwrap())
}
