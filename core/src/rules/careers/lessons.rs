//! The dialogs of training: what a pet could learn, and what a lesson would make of it.

use strum::IntoEnumIterator;

use super::{
    attributes::{self, makeup},
    state::{Attribute, Career},
    training::{self, TrainingPurchase},
};
use crate::{
    model::{Mobile, MobileId, words},
    protocol::{Block, Form, Gauge, Message, Outcome, Report},
    rules::{followers, pets},
    world::{DialogCallback, NO, World, YES},
};

crate::messages! {
    TITLE("careers-training-title") = "Training { $pet }";
    POINTS("careers-training-points") =
        "{ $pet } has { $points } training { $points ->
            [one] point
           *[other] points
        }. Once more than { $limit } are spent it takes another follower slot; { $spent } are spent now.";
    NOTHING_YET("careers-nothing-to-learn") = "There is nothing that it can learn now. It earns points by fighting.";
    WHAT("careers-training-what") = "Train what?";
    RANK_OPTION("careers-rank-option") =
        "{ $attribute } +{ $gain }, rank { $rank } of { $most } ({ $cost } points)";
    ABILITY_OPTION("careers-ability-option") = "{ $ability } ({ $cost } points): { $description }";
    LATER("careers-abilities-later") = "Later: { $abilities }.";
    FROM_LEVEL("careers-from-level") = "{ $ability } at level { $level }";

    PREVIEW_TITLE("careers-preview-title") = "What { $pet } would become";
    NOW("careers-preview-now") = "now";
    AFTER("careers-preview-after") = "this lesson";
    CHANGE("careers-change") = "{ $before } to { $after }";
    UNCHANGED("careers-unchanged") = "{ $value }, as now";
    POINTS_LEFT("careers-points-left") = "Points left";
    pub(super) SLOTS("careers-slots") = "Follower slots";
    pub(super) TAMING("careers-taming-asked") = "Animal Taming asked";
    OBEYS("careers-obeys") = "Obeys you";
    PERCENT("careers-percent") = "{ $percent }%";
    SURE("careers-train-it") = "Train it?";
    CHANGED("careers-training-changed") = "{ $pet } has been trained meanwhile. Look again.";
    NOT_TRAINED("careers-not-trained") = "You leave { $pet } as it is.";
    TRAINED("careers-trained") = "{ $pet } is trained: { $attribute } { $points }.";
    LEARNT("careers-learnt") = "{ $pet } has learnt { $ability }.";
}

/// Lists what the pet has the points for.
pub(super) fn offer(world: &mut World, owner: MobileId, id: MobileId) -> Outcome {
    let pet = world.mobile(id)?;
    training::may_train(world, owner, pet)?;
    let (rules, points) = (training::rules(world, pet)?, training::points_left(world, pet));
    let mut options = rank_options(world, pet)?;
    let mut later = Vec::new();
    for (ability_id, ability) in &world.content.careers.abilities {
        if training::may_learn(world, pet, ability_id).is_ok() {
            let label = ABILITY_OPTION.with("ability", &ability.name).with("description", &ability.description);
            options.push((label, ability.cost.0, TrainingPurchase::Ability(ability_id.clone())));
        } else if ability.level.0 > pet.career().level() && !ability.secret && training::suits(world, pet, ability) {
            later.push((ability.level.0, FROM_LEVEL.with("ability", &ability.name).with("level", ability.level.0)));
        }
    }
    let summary = POINTS
        .with("pet", pet.definite_name())
        .with("points", points)
        .with("limit", rules.points_per_slot.0 * (pet.career().extra_slots() + 1))
        .with("spent", pet.career().points_spent());
    let mut report = Report::new(TITLE.with("pet", &pet.name)).paragraph(summary);
    if !later.is_empty() {
        later.sort_by_key(|&(level, _)| level);
        let later: Vec<_> = later.iter().map(|(_, ability)| ability.to_string()).collect();
        report = report.paragraph(LATER.with("abilities", later.join(", ")));
    }
    if options.iter().all(|&(_, cost, _)| cost > points) {
        world.show_report(owner, report.paragraph(NOTHING_YET));
        return Ok(());
    }
    let mut choices = Vec::<(String, DialogCallback)>::new();
    for (label, cost, lesson) in options {
        choices.push((label.with("cost", cost).into(), Box::new(move |world| preview(world, owner, id, lesson))));
    }
    world.offer(owner, report.into(), WHAT, choices)
}

fn rank_options(world: &World, pet: &Mobile) -> Outcome<Vec<(Message, u32, TrainingPurchase)>> {
    let (rules, mut options) = (training::rules(world, pet)?, Vec::new());
    for attribute in Attribute::iter().filter(|attribute| rules.ranks.contains_key(attribute)) {
        let rank = pet.career().ranks(attribute) + 1;
        if rank > rules.most_ranks.0 {
            continue;
        }
        let mut trained = pet.career().clone();
        trained.training.ranks.insert(attribute, rank);
        let [before, after] = [pet.career(), &trained].map(|career| makeup(world, pet, career, attribute).total());
        let label = RANK_OPTION
            .with("attribute", attributes::name(attribute))
            .with("gain", after - before)
            .with("rank", rank)
            .with("most", rules.most_ranks.0);
        options.push((label, rules.rank_cost.0, TrainingPurchase::Ranks(attribute, 1)));
    }
    Ok(options)
}

/// Shows the result, and trains the pet only if the owner then agrees.
pub(super) fn preview(world: &mut World, owner: MobileId, id: MobileId, lesson: TrainingPurchase) -> Outcome {
    let pet = world.mobile(id)?;
    let planned = training::plan(world, owner, pet, &lesson)?;
    let report = Report::new(PREVIEW_TITLE.with("pet", pet.definite_name()))
        .block(gain(world, pet, &planned, &lesson)?)
        .facts(consequences(world, world.mobile(owner)?, pet, planned));
    let shown_for = pet.career().training.clone();
    world.ask(owner, Form::from(report).choice(SURE, [YES, NO]), move |world, answer| {
        let pet = world.mobile(id)?;
        NOT_TRAINED.with("pet", pet.definite_name()).unless(answer.choice(0) == 0)?;
        CHANGED.with("pet", pet.definite_name()).unless(pet.career().training == shown_for)?;
        training::train(world, owner, id, &lesson)?;
        world.tell(owner, result(world, world.mobile(id)?, &lesson)?);
        Ok(())
    })
}

fn gain(world: &World, pet: &Mobile, planned: &Career, lesson: &TrainingPurchase) -> Outcome<Block> {
    Ok(match *lesson {
        TrainingPurchase::Ranks(attribute, _) => {
            let [before, after] = [pet.career(), planned].map(|career| makeup(world, pet, career, attribute));
            let gauge = Gauge {
                label: attributes::name(attribute).into(),
                parts: vec![before.total(), after.total() - before.total()],
                most: after.cap,
                figure: change(before.total(), after.total()),
            };
            Block::Gauges { legend: vec![NOW.into(), AFTER.into()], gauges: vec![gauge] }
        }
        TrainingPurchase::Ability(ref id) => {
            let ability = training::ability(world, id)?;
            Block::Facts(vec![(ability.name.clone().into(), ability.description.clone().into())])
        }
    })
}

fn consequences(world: &World, owner: &Mobile, pet: &Mobile, planned: Career) -> Vec<(Message, String)> {
    let trained = Mobile { career: Some(Box::new(planned)), ..pet.clone() };
    let both = [pet, &trained];
    let points = both.map(|pet| training::points_left(world, pet));
    let slots = both.map(|pet| followers::slots(world, pet));
    let taming = both.map(|pet| followers::taming_asked(world, pet).unwrap_or_default());
    let obeys = both.map(|pet| PERCENT.with("percent", pets::control_chance(world, owner, pet) / 10).to_string());
    vec![
        (POINTS_LEFT, change(points[0], points[1])),
        (SLOTS, change(slots[0], slots[1])),
        (TAMING, change(taming[0], taming[1])),
        (OBEYS, change(&obeys[0], &obeys[1])),
    ]
}

fn change<T: PartialEq + std::fmt::Display>(before: T, after: T) -> String {
    if before == after {
        return UNCHANGED.with("value", before).into();
    }
    CHANGE.with("before", before).with("after", after).into()
}

fn result(world: &World, pet: &Mobile, lesson: &TrainingPurchase) -> Outcome<Message> {
    let result = match *lesson {
        TrainingPurchase::Ranks(attribute, _) => TRAINED
            .with("attribute", attributes::name(attribute))
            .with("points", makeup(world, pet, pet.career(), attribute).total()),
        TrainingPurchase::Ability(ref id) => LEARNT.with("ability", &training::ability(world, id)?.name),
    };
    Ok(result.with("pet", pet.definite_name()))
}

/// What a player means by `strength`, `str` or `iron hide`.
pub(super) fn named(world: &World, name: &str, ranks: u32) -> Option<TrainingPurchase> {
    let typed: Vec<_> = words::split(name).take(words::MOST_WORDS_IN_A_NAME).collect();
    let attribute = match typed.join(" ").as_str() {
        "hits" | "health" | "hp" => Attribute::Hits,
        "strength" | "str" => Attribute::Strength,
        "dexterity" | "dex" => Attribute::Dexterity,
        "intelligence" | "int" => Attribute::Intelligence,
        "damage" => Attribute::Damage,
        "armour" | "armor" => Attribute::Armor,
        _ => {
            let is_typed = |name: &str| words::split(name).eq(typed.iter().map(String::as_str));
            let mut abilities = world.content.careers.abilities.iter();
            return abilities
                .find(|(id, it)| is_typed(&it.name) || is_typed(id))
                .map(|(id, _)| TrainingPurchase::Ability(id.clone()));
        }
    };
    Some(TrainingPurchase::Ranks(attribute, ranks))
}
