//! All that a client can send about one thing, and a player who says yes to whatever that opens.

use liegeward_core::{
    model::{EntityId, Gold, ItemId, MobileId, Skill},
    protocol::{
        self, Answer, Command, Destination, Event, FieldKind, Form, Query, SpeechKind, Target, TradeAction, Value, View,
    },
};
use strum::IntoEnumIterator;

use crate::town::Town;

const ORDERS: [&str; 11] =
    ["come", "follow", "follow me", "guard", "stop", "kill", "drop", "patrol", "friend", "transfer", "release"];
const PET_ORDER_KEYWORDS: std::ops::RangeInclusive<u16> = 0x155..=0x170;
const MOST_MENU_ENTRIES: usize = 14;
const DEEPEST_DIALOG: usize = 5;

/// Each command that carries a serial, with the thing's serial in each place, whether or not it is of that kind.
pub fn clicks(town: &Town, player: MobileId, thing: EntityId) -> Vec<Command> {
    use Command::*;
    let (item, mobile, target) = (ItemId(thing.into()), MobileId(thing.into()), protocol::Target::Entity(thing));
    let (own, here) = (town.world().packed(player), town.world().position_of(player).unwrap());
    let mut all = vec![
        Use(thing),
        Lift { item, amount: 1 },
        UseOn { item, target: protocol::Target::Entity(player.into()) },
        OpenMenu(thing),
        Attack(mobile),
        Rename { creature: mobile, name: "Stolen".into() },
        Buy { shopkeeper: mobile, lines: vec![(0, 1), (item.0, 1)] },
    ];
    let mobiles = town.world().mobiles_near(here, 2);
    all.extend(mobiles.iter().map(|&shopkeeper| Sell { shopkeeper, lines: vec![(item.0, 1)] }));
    let places = [Destination::Ground(here), Destination::Wear(player)].into_iter();
    let places = places.chain(mobiles.into_iter().map(Destination::Mobile));
    all.extend(places.chain(own.last().map(|&it| Destination::Item(it, None))).map(|to| Move {
        item,
        amount: None,
        to,
    }));
    for &mine in &own {
        all.push(UseOn { item: mine, target: target.clone() });
    }
    for to in [Destination::Item(item, None), Destination::Wear(mobile)] {
        all.extend(own.first().map(|&mine| Move { item: mine, amount: Some(1), to }));
    }
    all.extend(Skill::iter().map(|skill| UseSkill { skill, target: Some(target.clone()) }));
    all.extend((0..MOST_MENU_ENTRIES).map(|entry| Choose { target: thing, entry }));
    all.extend((3_006_103..=3_006_129).map(|cliloc| ChooseCliloc { target: thing, cliloc }));
    all
}

/// Each form of each verb that the player has, with the thing's id in each place.
pub fn lines(town: &Town, player: MobileId, thing: EntityId) -> Vec<Command> {
    let is_a_thing = |word: &str| word.len() == 1 && word != "N" || ["FOOD", "RUNE", "SCROLL"].contains(&word);
    let mut lines = Vec::new();
    for usage in usages(town, player) {
        let words: Vec<_> = usage.split(' ').map(|word| word.trim_matches(['[', ']'])).collect();
        for place in (0..words.len()).filter(|&place| is_a_thing(words[place])) {
            let fill = |(at, word): (usize, &&str)| match *word {
                _ if at == place => thing.to_string(),
                "N" => "1".into(),
                "NAME" => "Stolen".into(),
                word if is_a_thing(word) => "me".into(),
                word => word.into(),
            };
            lines.push(words.iter().enumerate().map(fill).collect::<Vec<_>>().join(" "));
            // Without what is optional.
            if place == 1 || words[1] == "N" && place == 2 {
                lines.push(format!("{} {thing}", words[0]));
            }
        }
    }
    lines.sort();
    lines.dedup();
    lines.into_iter().map(Command::Typed).collect()
}

/// What names nothing: each verb alone, each skill, orders by word and by keyword, and the trade window's buttons.
pub fn gestures(town: &Town, player: MobileId) -> Vec<Command> {
    let mut verbs: Vec<_> = usages(town, player).iter().map(|it| it.split(' ').next().unwrap().to_owned()).collect();
    verbs.dedup();
    let orders = ["all", "Bess"].into_iter().flat_map(|whom| ORDERS.map(|order| format!("{whom} {order}")));
    let lines = verbs.into_iter().chain(orders).chain(["claim all", "withdraw 10", "deposit 10"].map(String::from));
    let keyword = |id| Command::Say { text: "Bess".into(), manner: SpeechKind::Say, hue: 0, keywords: vec![id] };
    lines
        .map(Command::Typed)
        .chain(PET_ORDER_KEYWORDS.map(keyword))
        .chain(Skill::iter().map(|skill| Command::UseSkill { skill, target: None }))
        .chain([TradeAction::OfferGold(Gold(1)), TradeAction::Accept(true)].map(Command::Trade))
        .collect()
}

pub fn usages(town: &Town, player: MobileId) -> Vec<String> {
    let Some(View::Commands(commands)) = town.query(player, Query::Commands) else { panic!("no commands") };
    let kept = commands.iter().filter(|command| !["wait", "quit"].contains(&command.names[0].as_str()));
    kept.flat_map(|command| command.usage.split(" | ")).map(String::from).collect()
}

/// Returns what the player was sent. A `Choose` has its menu opened first.
pub fn send(town: &mut Town, player: MobileId, command: &Command) -> Vec<Event> {
    if let Command::Choose { target, .. } = *command {
        town.command(player, Command::OpenMenu(target));
    }
    town.events(player);
    town.command(player, command.clone());
    town.events(player)
}

/// Answers each dialog among the events, and those that follow, aiming any cursor at the target. Returns all events.
pub fn press_on(town: &mut Town, player: MobileId, mut events: Vec<Event>, target: EntityId) -> Vec<Event> {
    let mut answered = 0;
    for _ in 0..DEEPEST_DIALOG {
        let answers: Vec<_> = events[answered..].iter().filter_map(|event| answer_to(event, target)).collect();
        answered = events.len();
        events.extend(answers.iter().flat_map(|answer| send(town, player, answer)));
    }
    events
}

pub fn answer_to(event: &Event, target: EntityId) -> Option<Command> {
    match event {
        Event::Form(form, asked) => Some(Command::Answer { form: *form, answer: Some(filled(asked, "Stolen")) }),
        Event::Cursor(cursor) => Some(Command::Target { cursor: cursor.id, target: Some(Target::Entity(target)) }),
        _ => None,
    }
}

/// The first of each choice, which in a confirmation is Yes.
pub fn filled(form: &Form, text: &str) -> Answer {
    let value = |kind: &FieldKind| match *kind {
        FieldKind::Choice { .. } => Value::Choice(0),
        FieldKind::Ticks { .. } => Value::Ticks(vec![0]),
        FieldKind::Tick { .. } => Value::Tick(true),
        FieldKind::Number { min, initial, .. } => Value::Number(initial.unwrap_or(min)),
        FieldKind::Text { .. } => Value::Text(text.into()),
    };
    Answer(form.fields.iter().map(|field| value(&field.kind)).collect())
}

/// Sends the command and presses on.
pub fn attempt(town: &mut Town, player: MobileId, command: &Command, target: EntityId) -> Vec<Event> {
    let events = send(town, player, command);
    press_on(town, player, events, target)
}

/// All the commands that name the thing, clicked and typed.
pub fn about(town: &Town, player: MobileId, thing: EntityId) -> Vec<Command> {
    [clicks(town, player, thing), lines(town, player, thing)].concat()
}

#[track_caller]
pub fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}
