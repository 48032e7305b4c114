//! A career from a UO client and in the full-screen console.

use liegeward_core::model::Skill;
use liegeward_uo::wire::UseSkillOn;

use super::*;
use crate::{console::driver::Driver, uo::driver::UoShard};

#[test]
fn a_uo_client_trains_a_pet_and_reads_its_pedigree_from_a_button_on_animal_lore() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let horse = mara.pet("horse");
    mara.owner("#set horse level 3");
    let lore = UseSkillOn { skill: Skill::AnimalLore as u16, target: horse };
    mara.send(lore.clone());
    mara.answer(&["Growth"]);
    assert!(mara.gump().text().contains("Level 3 of 20"), "{}", mara.gump().text());
    mara.answer(&["Training"]);
    mara.answer(&["Maul"]);
    assert!(mara.gump().text().contains("6 to 3"), "{}", mara.gump().text());
    mara.answer(&["Yes"]);
    mara.expect("has learnt Maul");

    mara.wait("2s");
    mara.send(lore);
    mara.answer(&["Growth"]);
    mara.answer(&["Pedigree"]);
    assert!(mara.gump().text().contains("Its parents are unknown."), "{}", mara.gump().text());
}

#[test]
fn a_text_player_may_press_the_button_on_animal_lore_or_just_go_on() {
    let (mut town, mara, _) = trainer_of("horse", 2);
    town.expect(mara, "lore Bess", "1. Growth");
    town.expect_no(mara, "wait 2s", "unanswered");
    town.types(mara, "lore Bess");
    town.expect(mara, "1", "Level 2 of 20");
    town.expect(mara, "1", "Train what?");
}

#[test]
fn the_console_draws_growth_and_pedigree() {
    let town = Town::with(&["ultima.stable.breeding_days=0"]);
    let mut console = Driver::join(town.hub(), "Mara");
    for line in ["#go sandbox", "#add stablemaster", "#add horse", "#tame it", "rename it Bess", "#set Bess level 10"] {
        console.type_line(line);
    }
    console.type_line("growth Bess");
    for drawn in ["Level 10 of 20", "█▓", "▓·", "█ born  ▓ grown  ▒ trained"] {
        console.expect_shown(drawn);
    }
    console.press(crossterm::event::KeyCode::Esc);
    for line in ["#add horse", "#tame it", "#set me bank 500", "breed"] {
        console.type_line(line);
    }
    console.press(crossterm::event::KeyCode::Enter);
    for drawn in ["┌─ Bess", "└─ a horse", "generation 1"] {
        console.expect_shown(drawn);
    }
}
