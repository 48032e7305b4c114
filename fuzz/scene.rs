//! The world that the `typed` and `session` targets play in: two players, with one of most things at hand.

use std::{
    fs,
    path::Path,
    sync::{Arc, LazyLock},
    time::Duration,
};

use liegeward_core::{
    content::{Content, ContentFile, ContentFiles, Settings},
    host::Hub,
    model::MobileId,
    protocol::{Access, FrontendKind, NewCharacter},
    sim::Simulation,
    text::TextFrontend,
    world::World,
};
use walkdir::WalkDir;

pub const NAMES: [&str; 2] = ["mara", "odo"];
/// Raising a world takes far longer than playing an input, so each serves this many.
pub const INPUTS_PER_WORLD: u32 = 300;

const SETTINGS: [&str; 3] =
    ["ultima.spawns.enabled=false", "server.password_hash_kib=8", "uo.packets_per_second=1000000"];
const PROPERTIES: [&str; 4] = ["bank 5000", "strength 400", "magery 100", "animal_taming 100"];
const NEIGHBOURS: &str = "banker, provisioner, stablemaster, altar_sedae, rat";
const BELONGINGS: &str = "hire_fighter, gold 500, apple 5, bag, bandage 5, dagger, kilt, pottery_jar, britain_rune, \
    full_spellbook, garlic 50, ginseng 50, spider_silk 50, sulfurous_ash 50, mandrake_root 50, black_pearl 50, \
    blood_moss 50, nightshade 50, task_instruction, servant_contract";

static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| {
    let (root, mut sources) = (Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap(), ContentFiles::default());
    let entries = ["scripts", "templates"].into_iter().flat_map(|folder| WalkDir::new(root.join(folder)));
    for file in entries.flatten().filter(|entry| entry.file_type().is_file()) {
        let path = file.path().strip_prefix(root).unwrap().to_string_lossy();
        sources.insert(&path, ContentFile::new(&path, &fs::read_to_string(file.path()).unwrap()));
    }
    let settings = Settings::load(&SETTINGS.map(Settings::assignment)).unwrap();
    Arc::new(Content::load(&sources, settings, None).unwrap())
});

pub fn empty_world() -> Hub {
    let mut world = World::new(CONTENT.clone(), 1);
    world.manual_clock = true;
    Hub::new(Simulation::new(world).unwrap())
}

/// Makes a character on the account of each name. Mara has summoned her servant, and Odo has yet to.
pub fn furnish(hub: &Hub) -> [MobileId; 2] {
    let frontend = TextFrontend::new(hub, FrontendKind::Console);
    let added = |things: &str| things.split(", ").map(|thing| format!("#add {thing}")).collect::<Vec<_>>();
    NAMES.map(|name| {
        hub.change(|world| _ = world.tables.accounts.get_or_default(name.into()));
        let player = hub.create_character(name, &NewCharacter::named(name)).unwrap();
        let mut lines = ["#go sandbox", "#add horse", "#tame it"].map(String::from).to_vec();
        lines.extend(PROPERTIES.map(|property| format!("#set me {property}")));
        lines.extend(added(BELONGINGS));
        if name == NAMES[0] {
            lines.extend(["use contract", "Perkin", "male"].map(String::from));
            lines.extend(added(NEIGHBOURS));
        }
        let session = frontend.join(player, Access::Owner).unwrap();
        for line in lines {
            session.type_line(&line);
            hub.flush();
            hub.catch_up();
        }
        player
    })
}

pub fn pass_a_moment(hub: &Hub) {
    let soon = hub.world().now() + Duration::from_millis(250);
    hub.run_to(soon);
}

pub fn audit(hub: &Hub) {
    assert_eq!(hub.sim().audit(), Vec::<String>::new());
}

/// A dictionary that the game itself supplies: a byte that UTF-8 never uses, with the next, stands for one of `terms`.
pub fn spell_out(mut input: &[u8], terms: &[impl AsRef<[u8]>]) -> Vec<u8> {
    let mut spelt = Vec::new();
    while let Some(&byte) = input.split_off_first() {
        if let 0xF5..=0xFC = byte
            && let Some(&low) = input.split_off_first()
        {
            spelt.extend(terms[usize::from(u16::from_be_bytes([byte - 0xF5, low])) % terms.len()].as_ref());
        } else {
            spelt.push(byte);
        }
    }
    spelt
}
