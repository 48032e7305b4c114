//! `import modernuo`, on small data folders that are written here.

use std::{fs, sync::Arc};

use liegeward::Shard;
use liegeward_core::{
    content::Content,
    model::{Area, Facet, Position, terrain::Terrain},
};

use super::{Folder, assert_has_all};
use crate::ops::program::{Finished, Site};

const SPAWNERS: &str = r#"[
  { "map": "Felucca", "location": [100, 200, 5], "count": 3, "homeRange": 2,
    "minDelay": "00:00:30", "maxDelay": "1.00:00:00",
    "entries": [{ "name": "OrcCaptain", "maxCount": 1 }, { "name": "headlessone", "maxCount": 2 }] },
  { "map": "Trammel", "location": [300, 300, 0], "count": 4, "region": "Millbrook",
    "minDelay": "00:00:10", "maxDelay": "00:00:30",
    "entries": [{ "name": "Garlic", "maxCount": 4 }, { "name": "Cow", "maxCount": 4 },
      { "name": "Snark", "maxCount": 4 }] },
  { "map": "Malas", "location": [1, 1, 0], "count": 1, "entries": [{ "name": "Cow" }] }
]"#;
const REGIONS: &str = r#"[{ "$type": "TownRegion", "Map": "Trammel", "Name": "Millbrook",
  "Area": [{ "x1": 290, "y1": 290, "x2": 310, "y2": 310 }] }]"#;
const TELEPORTERS: &str = r#"[{ "src": { "map": "Felucca", "loc": [10, 10, 0] },
  "dst": { "map": "Trammel", "loc": [20, 20, 0] }, "back": true }]"#;
const LOCATIONS: &str = r#"{ "name": "Trammel",
  "categories": [{ "name": "Millbrook", "locations": [{ "name": "Well", "location": [301, 302, 0] }] }] }"#;
const DECORATION: &str = "\u{FEFF}# wall\r\nStatic 0x0063 (Hue=0x58; Name=a \"wall\")\r\n30 30 0\r\n30 30 0\r\n\r\n\
                          MetalDoor 0x067D (Facing=SouthCW)\r\n 31  30 0 \r\n\r\nSawTrap 0x1103\r\n32 30 0\r\n";

fn import(site: &Site, data: &Folder) -> Finished {
    site.run(&["import", "modernuo", data.0.path().to_str().unwrap()], "")
}

fn on_uo_maps(site: &Site) -> Content {
    let content = Shard::of_folder(&site.world).load(Some(Arc::new(Terrain::flat()))).unwrap();
    assert!(content.warnings.is_empty(), "{}", content.warnings[0]);
    content
}

#[test]
fn each_kind_of_thing_comes_over_and_the_table_says_what_did_not() {
    let site = Site::new();
    let data = Folder::with(&[
        ("Data/Spawns/shared/Mine.json", SPAWNERS),
        ("Data/Spawns/uoml/Old.json", SPAWNERS),
        ("Data/regions.json", REGIONS),
        ("Data/teleporters.json", TELEPORTERS),
        ("Data/Locations/trammel.json", LOCATIONS),
        ("Data/signs.cfg", "0 3032 40 40 0 The Mill\n2 3032 41 40 0 #1016093\n"),
        ("Data/Decoration/Britannia/mill.cfg", DECORATION),
    ]);
    let run = import(&site, &data);
    assert!(run.succeeded, "{}", run.errors);
    let table = run.out.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_has_all(&table, &["Spawners 1 1 4", "Teleporters 2 0 0", "Signs 1 1 0", "Doors 1 0 0", "Decoration 1 0 2"]);
    assert_has_all(&table, &["a type has no template Snark", "2 left out: of another era", "SawTrap"]);

    let content = on_uo_maps(&site);
    let captain = &content.spawns["felucca/modernuo_spawns_shared_mine_100_200"];
    assert_eq!((captain.choices[0].0.as_str(), captain.max, captain.z), ("orc_captain", 1, 5));
    assert_eq!(captain.areas, [Area { x1: 98, y1: 198, x2: 102, y2: 202 }]);
    assert_eq!([captain.min_minutes, captain.max_minutes].map(|wait| wait.duration().as_secs()), [30, 86_400]);
    assert_eq!(content.spawns["felucca/modernuo_spawns_shared_mine_100_200-2"].max, 2);
    let garlic = &content.spawns["trammel/modernuo_spawns_shared_mine_300_300-2"];
    assert!(garlic.is_of_items() && garlic.areas == [Area { x1: 290, y1: 290, x2: 309, y2: 309 }]);
    assert_eq!(garlic.max_minutes.duration().as_secs(), 60);

    assert!(content.places.rule_holds("guarded", Position::new(Facet::Trammel, 309, 309, 0)));
    assert!(!content.places.rule_holds("guarded", Position::new(Facet::Felucca, 309, 309, 0)));
    assert!(content.places.values().any(|place| place.name == "Millbrook Well"));

    let way_back = &content.fixtures["trammel/modernuo_teleporters_20_20"];
    assert_eq!(way_back.destination, Some(Position::new(Facet::Felucca, 10, 10, 0)));
    assert_eq!(content.fixtures["felucca/modernuo_signs_40_40"].props["text"], "The Mill");
    let wall = &content.fixtures["felucca/modernuo_decoration_britannia_mill_30_30"];
    assert_eq!((wall.graphic, wall.hue, wall.name.as_deref()), (Some(0x63), Some(0x58), Some("a \"wall\"")));
    let door = content.fixtures["trammel/modernuo_decoration_britannia_mill_31_30"].item.as_ref().unwrap();
    let door = &content.items[door];
    assert!(door.is("door") && door.graphic == 0x67D && door.name == "metal door");
    assert_eq!(door.props["swing"], serde_json::json!([1, 1]));
}

#[test]
fn a_broken_file_is_named_with_its_line_and_a_second_import_adds_it_and_overwrites_nothing() {
    let site = Site::new();
    let data = Folder::with(&[
        ("Spawns/a.json", &SPAWNERS.replace(r#""count": 4"#, r#""count": "four""#)),
        ("teleporters.json", "[\n{ \"src\": }\n]"),
        ("signs.cfg", "0 3032 40 40 0 The Mill\n0 3032 forty\n"),
        ("Decoration/Felucca/b.cfg", "Static wall\n1 1 0\nStatic 0x63\n2 2\n3 3 0\n99999 3 0\n"),
    ]);
    let run = import(&site, &data);
    assert!(!run.succeeded);
    assert_has_all(&run.errors, &["a.json:5", "teleporters.json:2", "signs.cfg:2", "b.cfg:1", "b.cfg:4"]);

    let signs = site.world.join("templates/fixtures/uo/modernuo/signs.toml");
    fs::write(&signs, fs::read_to_string(&signs).unwrap().replace("The Mill", "My Mill")).unwrap();
    data.write("teleporters.json", TELEPORTERS);
    assert_has_all(&import(&site, &data).out, &["1 written, 3 kept"]);
    let content = on_uo_maps(&site);
    assert_eq!(content.fixtures["felucca/modernuo_signs_40_40"].props["text"], "My Mill");
    assert!(content.spawns.contains_key("felucca/modernuo_spawns_a_100_200"));
    assert!(content.fixtures.contains_key("felucca/modernuo_decoration_felucca_b_3_3"));
    assert!(content.fixtures.contains_key("felucca/modernuo_teleporters_10_10"));
}

#[test]
fn a_folder_that_is_not_modernuos_is_refused() {
    let site = Site::new();
    site.refuses(&["import", "modernuo", "."], "is not ModernUO's Data folder");
    assert!(!site.world.exists());
}
