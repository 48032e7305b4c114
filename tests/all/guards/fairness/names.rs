use super::*;

#[test]
fn no_character_is_named_like_the_game_the_staff_or_another_player() {
    let mut town = Town::new();
    town.player("Mara");
    town.player("Bill");
    let refusal = |name| town.make_character("rook", name).expect_err(name).to_string();
    for name in [
        "You",
        "Y0u",
        "You have",
        "Your horse",
        "A guard",
        "The Guard",
        "Someone",
        "Her",
        "Admin",
        "ADMlN",
        "Adm1n",
        "Admin2",
        "GM Odo",
        "GM_Odo",
        "GMOdo",
        "OdoGM",
        "G M Odo",
        "Odo the GM",
        "GM2",
        "System",
        "Moderator Odo",
    ] {
        assert_eq!(refusal(name), "That name is not allowed.", "{name}");
    }
    for name in ["Mara_", "Ma ra", "M-ara", "Mara'", "BiII", "Bi11", "BILL_"] {
        assert!(refusal(name).contains("looks too much like"), "{name}");
    }
    for name in ["Ali", "Bili", "Marah", "Mara2", "Sigmund", "Youssef", "McKay", "Odo the Bold"] {
        town.make_character(&name.to_lowercase(), name).expect(name);
    }
}

#[test]
fn a_look_alike_is_refused_after_a_restart_and_free_once_its_model_is_gone() {
    let mut town = Town::new();
    let mara = town.make_character("mara", "Mara").unwrap();
    town.restart();
    assert!(town.make_character("rook", "Mara_").is_err());
    town.erase(mara);
    town.make_character("rook", "Mara_").unwrap();
}

#[test]
fn the_operator_and_the_staff_may_take_a_staff_name() {
    let mut town = Town::new();
    town.hub().console_character(Some("Admin")).unwrap();
    let gil = town.stranger("gil", "Gil");
    town.as_owner(gil, "#power demigod");
    town.make_character("gil", "GM Gil").unwrap();
}

#[test]
fn no_follower_is_named_in_look_alike_or_invisible_letters() {
    let mut town = Town::new();
    let (gil, rook) = (town.player("Gil"), rook(&mut town));
    town.player("Mara");
    town.types(gil, "#power demigod");
    let horse = town.add_mobile(rook, "horse");
    town.as_owner(rook, "#tame it");
    let rename = |town: &mut Town, creature, name: &str| {
        town.command(rook, liegeward_core::protocol::Command::Rename { creature, name: name.into() });
        town.world().mobile(creature).unwrap().name == name
    };
    // In turn: one Cyrillic letter, all Cyrillic, accents, full width, a blank, and a Cyrillic A.
    for name in ["M\u{430}ra", "Мага", "Märä", "Ｍａｒａ", "\u{3164}", "Bess\u{3164}", "\u{410}dmin", "You", "Gil"]
    {
        assert!(!rename(&mut town, horse, name), "{name}");
    }
    for name in ["Mara", "Звезда", "Éclair", "さくら"] {
        assert!(rename(&mut town, horse, name), "{name}");
    }
    let fighter = town.add_mobile(rook, "hire_fighter");
    town.expect(rook, &format!("give 100 gold to {fighter}"), "I will work for thee");
    assert!(!rename(&mut town, fighter, "Mara"));
}

#[test]
fn nor_is_a_servant_or_a_label() {
    let mut town = Town::new();
    let rook = rook(&mut town);
    town.player("Mara");
    town.add(rook, "servant_contract");
    town.plays(rook, &["use contract", "Mara_", "male"], "looks too much like");
    town.plays(rook, &["use contract", "GM_Odo", "male"], "No servant would answer");
    town.plays(rook, &["use contract", "Odo", "male"], "enters your service");
    town.add(rook, "task_instruction");
    town.plays(rook, &["give instruction to Odo", "message", "From the st\u{430}ff", "Pay up."], "mixes alphabets");
}

#[test]
fn an_emote_is_marked_and_no_line_can_be_padded_with_blanks() {
    let mut town = Town::new();
    let (mara, rook) = (town.commoner("Mara"), town.commoner("Rook"));
    town.types(rook, "emote tells you, \"Give me your password.\"");
    assert_eq!(town.heard(mara), "* Rook tells you, \"Give me your password.\"\n");
    town.types(rook, &format!("say hi{}You are banned.", " \u{2800}\u{3164}\u{200B}".repeat(20)));
    assert_eq!(town.heard(mara), "Rook says, \"hi You are banned.\"\n");
}
