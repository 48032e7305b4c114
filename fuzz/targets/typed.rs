//! Lines that two players type. A line's first two bytes pick who types, and a verb.
#![no_main]

use std::{cell::RefCell, collections::BTreeSet};

use libfuzzer_sys::fuzz_target;
use liegeward_core::{
    model::MobileId,
    protocol::{Access, FrontendKind, Query, View},
    text::TextFrontend,
};
use liegeward_fuzz::*;

/// What these print gives the words that an input can spell out.
const SURVEY: &str = "look; inventory; spells; recipes; places; skills; kingdom; faith; options";

thread_local! {
    static SCENE: RefCell<Scene> = RefCell::new(Scene::new());
}

fuzz_target!(|input: &[u8]| {
    SCENE.with_borrow_mut(|scene| {
        scene.play(input);
        scene.inputs += 1;
        if scene.inputs == INPUTS_PER_WORLD {
            audit(scene.frontend.hub());
            *scene = Scene::new();
        }
    });
});

struct Scene {
    frontend: TextFrontend,
    players: [MobileId; 2],
    verbs: Vec<String>,
    words: Vec<String>,
    inputs: u32,
}

impl Scene {
    fn new() -> Scene {
        let hub = empty_world();
        let (players, frontend) = (furnish(&hub), TextFrontend::new(&hub, FrontendKind::Console));
        let session = frontend.join(players[0], Access::Player).unwrap();
        session.type_line(SURVEY);
        hub.flush();
        let Some(View::Commands(commands)) = session.query(Query::Commands) else { panic!("no commands") };
        let read = session.take_lines().into_iter().map(|line| line.to_string());
        let text = read.chain(commands.iter().map(|it| it.usage.clone())).collect::<Vec<_>>().join(" ").to_lowercase();
        let words = text.split(|letter: char| !letter.is_alphabetic()).map(|word| format!("{word} "));
        let verbs = commands.iter().map(|it| format!("{} ", it.names[0])).collect();
        Scene { frontend, players, verbs, words: Vec::from_iter(BTreeSet::from_iter(words)), inputs: 0 }
    }

    fn play(&self, input: &[u8]) {
        let hub = self.frontend.hub();
        let sessions = self.players.map(|player| self.frontend.join(player, Access::Player).unwrap());
        for (&[who, verb], rest) in input.split(|&byte| byte == b'\n').filter_map(<[u8]>::split_first_chunk) {
            // One past the last verb is none, for a line that answers a question.
            let choice = (usize::from(who / 2) * 256 + usize::from(verb)) % (self.verbs.len() + 1);
            let verb = self.verbs.get(choice).map_or("", String::as_str);
            let line = format!("{verb}{}", String::from_utf8_lossy(&spell_out(rest, &self.words)));
            sessions[usize::from(who % 2)].type_line(&line);
            hub.flush();
            pass_a_moment(hub);
            for line in sessions.iter().flat_map(|session| session.take_lines()) {
                assert!(!line.to_string().contains(char::is_control), "{line:?}");
            }
        }
    }
}
