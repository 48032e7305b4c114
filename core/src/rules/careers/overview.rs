//! The page that shows how far a creature has come.

use strum::IntoEnumIterator;

use super::{
    attributes::{self, makeup, rules_for},
    growth,
    lessons::{self, SLOTS, TAMING},
    pedigree,
    state::Attribute,
    training,
};
use crate::{
    model::{Mobile, MobileId, words},
    protocol::{Block, Gauge, Message, Outcome, Report},
    rules::followers,
    world::{DialogCallback, World},
};

crate::messages! {
    TITLE("careers-growth-title") = "Growth of { $creature }";
    NO_CAREER("careers-no-career") = "Only pets and hirelings grow.";
    LEVEL("careers-level") = "Level { $level } of { $most }";
    TO_NEXT("careers-to-next-level") = "{ $percent }% of the way to level { $next }";
    FULLY_GROWN("careers-fully-grown") = "fully grown";
    OF_CAP("careers-of-cap") = "{ $points } of { $cap }";
    BORN("careers-part-born") = "born";
    GROWN("careers-part-grown") = "grown";
    TRAINED("careers-part-trained") = "trained";
    POINTS("careers-points") = "Training points";
    POINTS_VALUE("careers-points-value") = "{ $left } to spend, { $spent } spent";
    EAGER("careers-eager") = "Eager";
    EAGER_VALUE("careers-eager-value") = "Learns { $percent }% faster for { $time }.";
    HINTS("careers-growth-hints") = "See also `train { $name }` and `pedigree { $name }`.";
    NEXT("careers-what-next") = "Next";
    TRAIN("careers-train") = "Training";
    PEDIGREE("careers-pedigree") = "Pedigree";
}

fn page(world: &World, creature: &Mobile) -> Outcome<Report> {
    NO_CAREER.when(creature.is_player() || creature.is_summon())?;
    let gauges = Attribute::iter().map(|attribute| attribute_gauge(world, creature, attribute)).collect();
    let mut legend = vec![BORN.into(), GROWN.into()];
    if training::rules(world, creature).is_ok() {
        legend.push(TRAINED.into());
    }
    let report = Report::new(TITLE.with("creature", creature.full_name()))
        .block(Block::Gauges { legend: Vec::new(), gauges: vec![level_gauge(world, creature)] })
        .block(Block::Gauges { legend, gauges });
    let facts = facts(world, creature);
    Ok(if facts.is_empty() { report } else { report.facts(facts) })
}

/// For one who types, and would rather be told the commands than be asked.
pub(super) fn show_with_hints(world: &mut World, viewer: MobileId, id: MobileId) -> Outcome {
    let creature = world.mobile(id)?;
    let mut report = page(world, creature)?;
    if training::may_train(world, viewer, creature).is_ok() {
        report = report.paragraph(HINTS.with("name", words::without_article(&creature.name)));
    }
    world.show_report(viewer, report);
    Ok(())
}

/// With choices that lead on to training and the pedigree.
pub fn show(world: &mut World, viewer: MobileId, id: MobileId) -> Outcome {
    let creature = world.mobile(id)?;
    let report = page(world, creature)?;
    let mut choices = Vec::<(String, DialogCallback)>::new();
    if training::may_train(world, viewer, creature).is_ok() {
        choices.push((TRAIN.into(), Box::new(move |world| lessons::offer(world, viewer, id))));
    }
    if !creature.is_human() {
        choices.push((PEDIGREE.into(), Box::new(move |world| pedigree::show(world, viewer, id))));
    }
    if choices.is_empty() {
        world.show_report(viewer, report);
        return Ok(());
    }
    world.offer(viewer, report.into(), NEXT, choices)
}

fn level_gauge(world: &World, creature: &Mobile) -> Gauge {
    let (career, levels) = (creature.career(), &rules_for(world, creature).levels);
    let label = LEVEL.with("level", career.level()).with("most", levels.len() + 1).into();
    let Some(next) = growth::next_level_at(world, creature) else {
        return Gauge { label, parts: vec![0, 1], most: 1, figure: FULLY_GROWN.into() };
    };
    let reached = career.levels_gained.checked_sub(1).map_or(0, |last| levels[last as usize]);
    let (earned, needed) = (career.experience.clamp(reached, next) - reached, next - reached);
    let figure = TO_NEXT.with("percent", u64::from(earned) * 100 / u64::from(needed)).with("next", career.level() + 1);
    Gauge { label, parts: vec![0, earned], most: needed, figure: figure.into() }
}

fn attribute_gauge(world: &World, creature: &Mobile, attribute: Attribute) -> Gauge {
    let makeup = makeup(world, creature, creature.career(), attribute);
    Gauge {
        label: attributes::name(attribute).into(),
        parts: vec![makeup.born + makeup.from_traits, makeup.grown, makeup.trained],
        most: makeup.cap,
        figure: OF_CAP.with("points", makeup.total()).with("cap", makeup.cap).into(),
    }
}

fn facts(world: &World, creature: &Mobile) -> Vec<(Message, String)> {
    let (career, templates, mut facts) = (creature.career(), &world.content.careers, Vec::new());
    if training::rules(world, creature).is_ok() {
        let points = POINTS_VALUE.with("left", training::points_left(world, creature));
        facts.push((POINTS, points.with("spent", career.points_spent()).into()));
        facts.push((SLOTS, followers::slots(world, creature).to_string()));
        facts.push((TAMING, followers::taming_asked(world, creature).unwrap_or_default().to_string()));
    }
    for inborn in career.traits().iter().filter_map(|id| templates.traits.get(id)) {
        facts.push((Message::plain(words::capitalised(&inborn.name)), inborn.description.clone()));
    }
    for ability in career.abilities().iter().filter_map(|id| templates.abilities.get(id)) {
        facts.push((Message::plain(&ability.name), ability.description.clone()));
    }
    if let Some((percent, until)) = career.eagerness_at(world.now()) {
        let left = words::span(until.since(world.now()));
        facts.push((EAGER, EAGER_VALUE.with("percent", percent).with("time", left).into()));
    }
    facts
}
