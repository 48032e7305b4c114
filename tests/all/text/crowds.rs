//! What is left untold in a crowd.

use liegeward_core::{
    model::{Key, MobileId},
    protocol::{Blow, Event},
};

use crate::town::Town;

#[test]
fn in_a_crowd_nobody_is_told_of_a_login_or_a_logout() {
    let mut town = Town::new();
    let (mara, odo) = (town.player("Mara"), town.player("Odo"));
    let come_and_go = |town: &mut Town| {
        town.hush();
        town.log_out(odo);
        town.log_in(odo);
        town.heard(mara)
    };
    assert_eq!(come_and_go(&mut town), "Odo leaves the world.\nOdo enters the world.\n");
    for letter in 'a'..='j' {
        town.player(&format!("Mar{letter}o"));
    }
    assert_eq!(come_and_go(&mut town), "");
}

#[test]
fn in_a_melee_no_fight_is_announced_twice_and_ones_own_is_not_forgotten() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    for _round in 0..2 {
        for attacker in (9000..9100).map(MobileId).chain([mara]) {
            let (defender, attacker) = ((MobileId(attacker.0 + 500), Key::from("a rat")), (attacker, "a dog".into()));
            let blow = Blow { attacker: Some(attacker), defender, cause: None, damage: None, health: 100 };
            town.world_mut(|world| world.send(mara, Event::Blow(Box::new(blow))));
        }
    }
    let read = town.heard(mara);
    assert_eq!([read.matches("The dog attacks").count(), read.matches("You miss").count()], [24, 1], "{read}");
}
