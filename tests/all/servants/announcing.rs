use super::*;

#[test]
fn an_announcement_costs_by_frequency_and_loudness_and_always_shrieking_costs_10() {
    let (mut house, ..) = house();
    let mut total = 0;
    for (frequency, loudness, cost) in [
        ("rarely", "speak", 1),
        ("sometimes", "speak", 2),
        ("often", "speak", 3),
        ("always", "speak", 6),
        ("rarely", "yell", 2),
        ("rarely", "shout", 3),
        ("rarely", "scream", 4),
        ("always", "shriek", 10),
    ] {
        house.instructs(&["announce", "Hot pies!", frequency, loudness]);
        total += cost;
        assert_eq!(house.salary(), total, "{frequency} {loudness}");
    }
}

#[test]
fn a_servant_may_speak_every_two_and_a_half_to_seven_and_a_half_minutes() {
    let (mut house, _, pia) = house();
    house.instructs(&["announce", "Hot pies!", "always", "speak"]);
    let mut spoken_at = vec![0];
    for ten_seconds in 1..=720 {
        house.wait("10s");
        spoken_at.extend(house.heard(pia).contains("Hot pies!").then_some(ten_seconds));
    }
    let pauses: Vec<_> = spoken_at.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(pauses.len() > 15 && pauses.iter().all(|pause| (15..=45).contains(pause)), "{pauses:?}");
    assert!(pauses.iter().any(|&pause| pause != pauses[0]));
}

#[test]
fn the_frequency_is_the_chance_of_speaking() {
    let (mut house, _, pia) = house();
    let frequencies = [("always", 1.0), ("often", 0.5), ("sometimes", 1.0 / 3.0), ("rarely", 1.0 / 6.0)];
    for (name, _) in frequencies.iter() {
        house.instructs(&["announce", &format!("I speak {name}"), name, "speak"]);
    }
    let mut heard = String::new();
    for _ in 0..48 {
        house.wait("1h");
        heard += &house.heard(pia);
    }
    let times = |name| heard.matches(&format!("I speak {name}")).count() as f64;
    for (name, chance) in frequencies {
        assert!((times(name) / times("always") - chance).abs() < 0.06, "{name}: {}", times(name));
    }
}

#[test]
fn a_louder_line_is_heard_farther_and_no_line_is_a_topic() {
    let (mut house, _, pia) = house();
    house.instructs(&["announce", "Soft words", "always", "speak"]);
    house.instructs(&["announce", "Hot pies!", "always", "shriek"]);
    house.expect(pia, "talk to Odo", "no business with you");
    house.types(pia, "#go 360 320");
    house.wait("8m");
    assert!(!house.expect_heard(pia, "Odo shrieks*Hot pies!").contains("Soft words"));
}
