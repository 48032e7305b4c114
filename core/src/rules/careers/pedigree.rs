//! The page that shows where a creature comes from.

use super::{
    attributes::{self, INHERITED},
    heredity,
    state::Ancestor,
};
use crate::{
    model::{Mobile, MobileId, words},
    protocol::{Block, FamilyTree, Gauge, Message, Outcome, Report},
    rules::pets,
    world::World,
};

crate::messages! {
    TITLE("careers-pedigree-title") = "Pedigree of { $creature }";
    NO_PEDIGREE("careers-no-pedigree") = "Only animals have pedigrees.";
    STOCK("careers-stock") = "stock { $percent }%";
    GENERATION("careers-generation") = "generation { $generation }";
    UNBRED("careers-unbred") = "Its parents are unknown.";
    AT_BIRTH("careers-at-birth") = "At birth, against the most that breeding can give";
    OF("careers-of") = "{ $points } of { $most }";
    STOCK_MEANS("careers-stock-means") = "Stock is what it was born with. The best of its kind in the wild has 100%.";
    READY("careers-ready-to-breed") = "It is ready to `breed`.";
    READY_IN("careers-ready-in") = "It can breed in { $time }.";
    IN_PRIME("careers-in-prime") = "It is in its prime: its next young will not fall below their parents' mean.";
}

pub fn show(world: &mut World, viewer: MobileId, id: MobileId) -> Outcome {
    let creature = world.mobile(id)?;
    NO_PEDIGREE.when(creature.is_human())?;
    let tree = tree(world, &heredity::as_ancestor(world, creature));
    let is_unbred = tree.parents.is_empty();
    let mut report = Report::new(TITLE.with("creature", &creature.name)).block(Block::FamilyTree(tree));
    if is_unbred {
        report = report.paragraph(UNBRED);
    }
    if let (Some(_), Ok(rules)) = (world.content.taming.breed(&creature.template), heredity::rules(&world.content)) {
        let gauges = INHERITED.map(|attribute| {
            let born = attributes::born_with(world, creature, attribute);
            let most =
                attributes::best_of_kind(world.mobile_template(creature), attribute) * rules.ceiling_percent.0 / 100;
            let figure = OF.with("points", born).with("most", most).into();
            Gauge { label: attributes::name(attribute).into(), parts: vec![born], most, figure }
        });
        report = report.heading(AT_BIRTH).block(Block::Gauges { legend: Vec::new(), gauges: gauges.into() });
        report = report.paragraph(STOCK_MEANS).paragraph(readiness(world, creature));
    }
    if creature.career().in_prime {
        report = report.paragraph(IN_PRIME);
    }
    world.show_report(viewer, report);
    Ok(())
}

fn readiness(world: &World, creature: &Mobile) -> Message {
    let wait = pets::time_until_breeding(world, creature);
    if wait.is_zero() { READY } else { READY_IN.with("time", words::span(wait)) }
}

fn tree(world: &World, member: &Ancestor) -> FamilyTree {
    FamilyTree {
        name: member.name.to_string(),
        note: note(world, member),
        is_rare: member.lineage.colour.is_some(),
        parents: member.lineage.parents.iter().map(|parent| tree(world, parent)).collect(),
    }
}

/// `golden horse, generation 2, stock 96%, hardy`.
pub(super) fn note(world: &World, member: &Ancestor) -> String {
    let mut parts = Vec::new();
    let kind = heredity::kind_name(&world.content, &member.template, member.lineage.colour.as_ref());
    if kind != *member.name {
        parts.push(words::without_article(&kind).to_owned());
    }
    if member.lineage.generation > 0 {
        parts.push(GENERATION.with("generation", member.lineage.generation).into());
    }
    parts.push(STOCK.with("percent", member.stock).into());
    parts.extend(heredity::trait_names(&world.content, &member.lineage.traits));
    parts.join(", ")
}
