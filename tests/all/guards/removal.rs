//! Removing a template or a script never deletes what players own.

use std::fs;

use super::attempts::{about, attempt};
use crate::{ops::program::Site, town::Town};

const MOBILES: (&str, &str) = (
    "templates/mobiles/own.toml",
    "[[mobile]]\nid = 'zebra'\nbase_id = 'horse'\nname = 'a zebra'\nscript_id = 'zebra'\n",
);
const ITEMS: (&str, &str) =
    ("templates/items/own.toml", "[[item]]\nid = 'satchel'\nbase_id = 'bag'\nname = 'satchel'\n");
const SCRIPT: (&str, &str) = ("scripts/mobiles/zebra.lua", "return {}\n");

fn site_with_zebras() -> Site {
    let site = Site::new();
    for (path, text) in [MOBILES, ITEMS, SCRIPT] {
        site.write(path, text);
    }
    site
}

#[test]
fn pets_afoot_ridden_and_stabled_and_a_full_bag_outlast_a_run_without_their_files() {
    let site = site_with_zebras();
    let repl = |lines: &str| site.succeeds(&["repl", "--clock", "manual"], &lines.replace("; ", "\n"));
    let zebra = |name| format!("#add zebra; #tame it; #set it bonded true; rename it {name}");
    let [ada, bea, cy] = ["Ada", "Bea", "Cyd"].map(zebra);
    repl(&format!(
        "#go sandbox; #set me bank 500; #add stablemaster; {ada}; stable Ada; {bea}; mount Bea; {cy}; \
         #add satchel; #add ruby; put ruby in satchel; "
    ));
    for (path, _) in [MOBILES, ITEMS, SCRIPT] {
        fs::remove_file(site.world.join(path)).unwrap();
    }
    repl("look; inventory; pets; wait 1h; ");
    for (path, text) in [MOBILES, ITEMS, SCRIPT] {
        site.write(path, text);
    }

    let read = repl("pets; open satchel; ");
    for name in ["Ada", "Bea", "Cyd", "ruby"] {
        assert!(read.contains(name), "{name}\n{read}");
    }
    site.succeeds(&["check"], "");
}

#[test]
fn a_pet_outlasts_its_script_and_a_stranger_can_do_nothing_with_things_whose_templates_are_gone() {
    let site = site_with_zebras();
    let mut town = Town::plan().folder(&site.world).build();
    let (mara, rook) = (town.player("Mara"), town.commoner("Rook"));
    let (satchel, zebra) = (town.add_item(mara, "satchel"), town.add_mobile(mara, "zebra"));
    town.types_all(mara, &["#tame it", "#add ruby", "put ruby in satchel"]);
    town.keep_events(rook);
    for (path, _) in [SCRIPT, MOBILES, ITEMS] {
        fs::remove_file(site.world.join(path)).unwrap();
        town.types(mara, "#reload");
        town.stage.restart().unwrap();
    }
    assert!(!town.hub().content().mobiles.contains_key("zebra"));
    for thing in [satchel.into(), zebra.into()] {
        for command in &about(&town, rook, thing) {
            attempt(&mut town, rook, command, thing);
        }
    }
    let world = town.world();
    assert_eq!((world.mobile(zebra).unwrap().owner(), world.holder(satchel)), (Some(mara), Some(mara)));
    assert_eq!(world.contents_within(satchel).len(), 1);
}

#[test]
fn death_neglect_and_release_cost_nothing_whose_template_is_away() {
    let site = site_with_zebras();
    let mule = "[[mobile]]\nid = 'mule'\nbase_id = 'packhorse'\nname = 'a mule'\n";
    site.write("templates/mobiles/mule.toml", mule);
    site.write("templates/data/taming_mule.toml", "[[creature]]\ntemplate = 'mule'\nmin_skill = 0\n");
    site.write("templates/items/charm.toml", "[[item]]\nid = 'charm'\nname = 'charm'\nblessed = true\n");
    let mut town = Town::plan().folder(&site.world).build();
    let mara = town.player("Mara");
    let (charm, ruby, mule) =
        (town.add_item(mara, "charm"), town.add_item(mara, "ruby"), town.add_mobile(mara, "mule"));
    town.types(mara, &format!("#tame it; give ruby to {mule}; #set {mule} loyalty 1"));
    assert_eq!(town.world().holder(ruby), Some(mule));
    for path in ["templates/mobiles/mule.toml", "templates/data/taming_mule.toml", "templates/items/charm.toml"] {
        fs::remove_file(site.world.join(path)).unwrap();
    }
    town.types(mara, "#reload; #kill me");
    town.wait("2h");
    assert_eq!((town.world().holder(charm), town.world().mobile(mule).unwrap().owner()), (Some(mara), Some(mara)));
    town.world_mut(|world| liegeward_core::rules::pets::release(world, mule)).unwrap();
    assert_eq!(town.world().holder(ruby), Some(mara));
}
