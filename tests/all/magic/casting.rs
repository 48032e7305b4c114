use liegeward_core::{
    model::{Direction, Lock},
    protocol::{Command, NewCharacter, Target},
    rules::{characters, combat},
};

use super::*;

fn wound(town: &Town, id: MobileId) {
    town.world_mut(|world| combat::hurt(world, id, None, 1, "a thorn")).unwrap();
}

#[test]
fn a_new_mage_can_cast_from_the_start() {
    let mut town = Town::new();
    town.newcomer("Odo");
    let choice = NewCharacter { name: "Mara".into(), profession: Some("mage".into()), ..Default::default() };
    town.world_mut(|world| characters::create(world, "odo", &choice)).unwrap();
    town.log_out(town.stage.actors()[0]);
    let mara = town.commoner("Mara");
    town.expect(mara, "spells", "Fireball*9*75%*black pearl (30)");
    dummy(&mut town, mara);
    town.expect(mara, "cast magic arrow at cow", "You hit the cow with Magic Arrow");
}

#[test]
fn a_spell_takes_its_words_its_delay_its_mana_and_one_of_each_reagent() {
    let mut town = Town::new();
    let (mara, odo) = (archmage(&mut town, "Mara"), town.commoner("Odo"));
    change(&town, mara, |mara| mara.hits.now = 1);
    let began = town.world().now();
    town.expect(mara, "cast Greater Heal me", "You heal yourself");
    town.expect_heard(odo, "In Vas Mani");
    assert_eq!(town.world().now().since(began).as_millis(), 1250);
    assert_eq!(mobile(&town, mara).mana.now, 489);
    assert!((50..=59).contains(&mobile(&town, mara).hits.now));
    assert_eq!(REAGENTS.map(|reagent| count(&town, mara, reagent)), [50, 50, 49, 49, 49, 50, 49, 50]);
}

#[test]
fn the_next_spell_waits_for_recovery() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    let began = town.world().now();
    town.types_all(mara, &["cast heal me", "cast heal me"]);
    assert_eq!(town.world().now().since(began).as_millis(), 500 + 750 + 500);
}

#[test]
fn a_fizzle_costs_the_reagents_but_not_the_mana() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    set_skill(&town, mara, Skill::Magery, 20);
    town.expect(mara, "cast bless me", "The spell fizzles.");
    assert_eq!((count(&town, mara, "garlic"), mobile(&town, mara).mana.now), (49, 500));
}

#[test]
fn a_refused_cast_names_its_cause_and_costs_nothing() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    dummy(&mut town, mara);
    town.types(mara, "13 east");
    town.expect_too_far(mara, "cast fireball cow");
    town.expect(mara, "cast fireball wombat", "You see no \"wombat\"");
    town.expect(mara, "cast fireball me", "cannot attack yourself");
    town.expect(mara, "cast fire", "Do you mean Fireball, Fire Field or Fire Elemental?");
    town.expect(mara, "cast sneeze", "There is no spell \"sneeze\"");
    town.expect(mara, "cast heal garlic", "someone who is alive");
    town.expect(mara, "cast recall garlic", "cast on a rune");
    town.expect(mara, "cast cure me", "no poison to cure");
    assert!(town.command(mara, Command::Cast { spell: u16::MAX, target: None }).contains("no such spell"));
    town.types(mara, "drop 50 ginseng");
    town.expect(mara, "cast heal me", "More reagents are needed for this spell: ginseng.");
    set_skill(&town, mara, Skill::Magery, 10);
    town.expect(mara, "cast bless me", "Bless needs * Magery");
    assert_eq!((count(&town, mara, "garlic"), mobile(&town, mara).mana.now), (50, 500));
    change(&town, mara, |mara| mara.mana.now = 3);
    town.expect(mara, "cast heal me", "Heal takes 4 mana, and you have 3.");
}

#[test]
fn with_no_target_the_cursor_comes_after_the_delay_and_does_not_wait_for_ever() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    wound(&town, mara);
    town.expect(mara, "cast heal", "Cast Heal on whom?");
    town.expect(mara, "me", "You heal yourself");
    town.types(mara, "cast heal");
    town.wait("31s");
    town.expect(mara, "me", "The spell has faded.");
    assert_eq!(count(&town, mara, "garlic"), 49);
}

#[test]
fn a_caster_stands_still_and_casts_one_spell_at_a_time() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    let here = place(&town, mara);
    start(&mut town, mara, "cast bless me");
    town.stage.command(mara, Command::Cast { spell: 4, target: Some(Target::Entity(mara.into())) }).unwrap();
    town.stage.command(mara, Command::Step { direction: Direction::East, running: false }).unwrap();
    town.stage.finish();
    let read = town.expect_heard(mara, "already casting");
    assert!(read.contains("cannot move while you cast") && read.contains("Bless takes hold"), "{read}");
    assert_eq!(place(&town, mara), here);
}

#[test]
fn a_wound_spoils_all_but_the_first_circle() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    for (line, expected) in [("cast greater heal me", "concentration is disturbed"), ("cast heal me", "You heal")] {
        start(&mut town, mara, line);
        wound(&town, mara);
        town.stage.finish();
        town.expect_heard(mara, expected);
    }
    assert_eq!(count(&town, mara, "garlic"), 49);
}

#[test]
fn each_damage_spell_hurts_within_its_range() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    let cow = dummy(&mut town, mara);
    change(&town, cow, |cow| (cow.stats.strength, cow.stats.dexterity, cow.stats.intelligence) = (50, 20, 10));
    change(&town, mara, |mara| mara.skills.level_mut(Skill::EvaluatingIntelligence).lock = Lock::Locked);
    for (spell, least, most) in [
        ("magic arrow", 4, 7),
        ("harm", 1, 15),
        ("fireball", 10, 16),
        ("lightning", 12, 20),
        ("mind blast", 20, 20),
        ("energy bolt", 24, 41),
        ("explosion", 23, 44),
        ("flame strike", 27, 48),
    ] {
        change(&town, cow, |cow| cow.hits.now = cow.hits.max);
        town.types(mara, &format!("cast {spell} cow"));
        assert_eq!(mobile(&town, cow).hits.is_full(), spell == "explosion", "{spell}");
        town.wait("2500ms");
        // The factor is 2.1, and the cow may have got a point back.
        let lost = 5000 - mobile(&town, cow).hits.now;
        assert!((least * 21 / 10 - 1..=most * 21 / 10).contains(&lost), "{spell} took {lost}");
    }
}

#[test]
fn a_spell_at_an_innocent_is_refused_on_trammel_and_a_crime_on_felucca() {
    let mut town = Town::new();
    let (mara, odo, pia) = (archmage(&mut town, "Mara"), town.commoner("Odo"), archmage(&mut town, "Pia"));
    town.expect(mara, "cast curse Odo", "On Trammel");
    for player in [mara, odo, pia] {
        town.as_owner(player, "#go 300 300 felucca");
    }
    town.expect(mara, "cast curse Odo", "Curse takes hold of Odo");
    assert!(mobile(&town, mara).fighter.is_criminal());
    wound(&town, mara);
    town.types(pia, "cast heal Mara");
    assert!(mobile(&town, pia).fighter.is_criminal(), "helping a criminal is a crime");
}

#[test]
fn nobody_casts_in_jail_or_as_a_ghost() {
    let mut town = Town::new();
    let (mara, odo) = (archmage(&mut town, "Mara"), archmage(&mut town, "Odo"));
    town.add(mara, "scroll_of_heal");
    town.as_owner(odo, "#jail Mara");
    town.expect(mara, "cast heal me", "jail");
    town.expect(mara, "use scroll on me", "jail");
    town.as_owner(odo, "#kill me");
    town.expect(odo, "cast heal me", "You are dead");
}

#[test]
fn poison_cure_and_mana_drain_do_as_they_say() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    let cow = dummy(&mut town, mara);
    town.expect(mara, "cast poison cow", "looks ill");
    town.expect(mara, "cast cure cow", "You have cured");
    assert!(!mobile(&town, cow).conditions.poisoned);
    change(&town, cow, |cow| cow.mana = Pool::full(200));
    town.expect(mara, "cast mana drain cow", "You drain * mana");
    assert!((100..200).contains(&mobile(&town, cow).mana.now));
}

#[test]
fn resurrection_offers_life_to_a_ghost_beside_the_caster() {
    let mut town = Town::new();
    let (mara, odo) = (archmage(&mut town, "Mara"), town.commoner("Odo"));
    town.expect(mara, "cast resurrection Odo", "Target is not dead.");
    town.as_owner(odo, "#kill me");
    town.types_all(odo, &["war", "3 east"]);
    town.expect(mara, "cast resurrection Odo", "Target is not close enough.");
    town.types(odo, "2 west");
    town.types(mara, "cast resurrection Odo");
    town.expect(odo, "yes", "You return to life.");
}

#[test]
fn resurrection_refuses_a_dead_bonded_pet() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    pet(&mut town, mara, "horse", true);
    town.as_owner(mara, "#kill horse");
    town.expect(mara, "cast resurrection corpse", "Target can not be revived this way.");
    assert_eq!((count(&town, mara, "garlic"), mobile(&town, mara).owned.len()), (50, 0));
}

#[test]
fn a_corpse_stands_for_its_unseen_ghost_to_a_spell_and_to_a_bandage() {
    let mut town = Town::new();
    let (mara, odo) = (archmage(&mut town, "Mara"), town.player("Odo"));
    for skill in [Skill::Healing, Skill::Anatomy] {
        set_skill(&town, mara, skill, 120);
    }
    for line in ["cast resurrection odo", "bandage odo"] {
        town.types(odo, "#kill me");
        town.types(mara, line);
        town.wait("11s");
        town.expect(odo, "yes", "You return to life.");
    }
}

#[test]
fn a_spell_answers_to_any_word_of_its_name_and_a_missing_rune_is_called_one() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    town.expect(mara, "spells daemon", "Summon Daemon");
    town.expect(mara, "cast elemental", "Do you mean");
    town.expect(mara, "cast recall home", "You have no rune called");
}

#[test]
fn healing_the_unhurt_is_refused_at_no_cost() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    town.expect(mara, "cast greater heal me", "not damaged");
    assert_eq!((count(&town, mara, "garlic"), mobile(&town, mara).mana.now), (50, 500));
}
