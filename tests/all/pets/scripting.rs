//! The Lua module `pet`.

use liegeward_core::rules::{
    combat,
    pets::{
        self,
        state::{ServiceTerms, Tamed},
    },
};

use super::owner_of;
use crate::town::Town;

#[test]
fn pet_tame_gives_each_of_its_results() {
    let mut town = Town::with(&["ultima.pets.max_followers=2"]);
    let mara = town.player("Mara");
    for (added, code, result) in [
        ("cow", "pet.tame(it, it)", "NoPlayer"),
        ("apple", "pet.tame(me, it)", "NotAnNpc"),
        ("hire_bard", "pet.tame(me, it)", "NotTamable"),
        ("dragon", "pet.tame(me, it)", "TooManyFollowers"),
        ("horse", "pet.tame(me, it) == PetResultType.Ok, pet.tame(me, it)", "true, AlreadyOwned"),
    ] {
        town.add(mara, added);
        town.expect(mara, &format!("#lua {code}"), result);
    }
    town.expect(mara, "#lua pet.followers(me), pet.max_followers(), pet.slots_of('dragon')", "1, 2, 3");
}

#[test]
fn the_module_reads_and_changes_a_pet() {
    let (mut town, mara, _) = owner_of("horse");
    for (code, result) in [
        ("pet.info(it).min_skill, pet.info(it).slots, pet.info(it).owner == me, pet.info(me)", "29.1, 1, true, nil"),
        (
            "pet.lore(it).foods, pet.lore(it).damage_max, pet.lore(it).bonded, pet.lore(me)",
            "[\"fruit\",\"grain\"], 4, false, nil",
        ),
        (
            "npc.set_prop(it, 'pet.loyalty', 50), pet.obey(me, it), pet.loyalty(it), pet.obey(it, it)",
            "true, Obeyed, 51, NotYours",
        ),
        ("pet.feed(me, it, item.give(me, 'raw_ribs')), pet.feed(me, it, item.give(me, 'carrot', 9))", "WrongFood, Fed"),
        ("pet.feed(me, it, item.give(me, 'carrot')), npc.get_prop(it, 'pet.order')", "AlreadyHappy, follow"),
        ("pet.attend(me), pet.attend(me)", "true, false"),
        ("stable.stable(me, it), #stable.pets(me), stable.claim(me, it)", "true, 1, true"),
        ("pet.release(it, it), pet.release(me, it), pet.loyalty(it), pet.info(it).owner", "false, true, nil, 0"),
    ] {
        town.expect(mara, &format!("#lua {code}"), result);
    }
}

#[test]
fn the_contract_lives_in_props_that_a_script_may_set() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.add(mara, "hire_beggar");
    town.expect(
        mara,
        "#lua npc.get_prop(it, 'pet.hired'), pet.hire(me, it), npc.get_prop(it, 'pet.hired')",
        "nil, Ok, true",
    );
    town.expect(mara, "#lua npc.get_prop(it, 'hire.next_pay') - world.now(), npc.get_prop(it, 'hire.gold')", "1800, 0");
    town.types_all(
        mara,
        &["#lua npc.set_prop(it, 'hire.gold', 5), npc.set_prop(it, 'hire.next_pay', world.now() + 10)", "wait 10s"],
    );
    town.expect(mara, "#lua npc.get_prop(it, 'hire.gold')", "4");
}

#[test]
fn a_taming_and_a_hire_raise_on_tame_and_pet_tamed() {
    let script = "events.on('pet_tamed', function(event)
                      mobile.message(event.owner, mobile.template(event.creature) .. ' ' .. tostring(event.hired))
                  end)
                  return { on_tame = function(me, owner) npc.say(me, 'Hello, ' .. mobile.name(owner)) end }";
    let template = "[[mobile]]\nid = 'mule'\nbase_id = 'horse'\nscript_id = 'mule'";
    let plan = Town::plan().file("scripts/mobiles/mule.lua", script).file("templates/mobiles/mule.toml", template);
    let mut town =
        plan.file("templates/data/taming_mule.toml", "creature = [{ template = 'mule', min_skill = 0 }]").build();
    let mara = town.player("Mara");
    for (call, event) in [("tame", "mule false"), ("hire", "mule true")] {
        town.add(mara, "mule");
        assert!(town.expect(mara, &format!("#lua pet.{call}(me, it)"), "Hello, Mara").contains(event));
    }
}

#[test]
fn a_script_on_the_common_creature_hunts_or_flees_only_while_it_is_free() {
    let habit = |name| format!("return require('common.creature').new({{ {name} = true }})");
    let cow = |name| format!("[[mobile]]\nid = '{name}'\nbase_id = 'cow'\nscript_id = '{name}'\nhits = 5000\n");
    let mut town = (Town::plan().file("scripts/mobiles/hunter.lua", &habit("hunts")))
        .file("scripts/mobiles/coward.lua", &habit("flees"))
        .file("templates/mobiles/habits.toml", &(cow("hunter") + &cow("coward")))
        .build();
    let mara = town.player("Mara");
    town.toughen(mara, mara);

    let coward = town.add_mobile(mara, "coward");
    town.world_mut(|world| combat::hurt(world, coward, Some(mara), 1, "a test")).unwrap();
    town.wait("5s");
    assert!(town.apart(coward, mara) > 5);

    let [hunter, tame] = ["hunter"; 2].map(|id| town.add_mobile(mara, id));
    town.world_mut(|world| pets::take_on(world, mara, tame, ServiceTerms::Tamed(Tamed::NEW))).unwrap();
    town.types(mara, "all stay");
    for it in [hunter, tame] {
        super::stand(&town, it, mara, 12);
    }
    town.types(mara, "6e");
    assert_eq!([hunter, tame].map(|it| town.opponent(it)), [Some(mara), None]);
}
