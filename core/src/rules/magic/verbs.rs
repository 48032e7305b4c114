//! What players type to cast.

use std::num::NonZeroU32;

use itertools::Itertools;

use super::{books, costs, runes, tithing};
use crate::{
    content::magic::{RUNE, SCROLL, Spell, SpellTarget, SpellTemplates},
    model::{MobileId, words},
    protocol::{Command, Outcome, Report, Target},
    rules::{
        combat, goods,
        naming::{self, SearchScope},
        verb::{HelpTopic, Requirement, Verb, VerbInput},
    },
    world::World,
};

crate::messages! {
    NO_SPELL("magic-spells-unknown") = "There is no spell \"{ $name }\". Type `spells` to see yours, or `spells all`.";
    WHICH("magic-spells-which") = "Do you mean { $choices }?";
    NONE_KNOWN("magic-spells-none-known") =
        "You carry no spells. Mage shops sell books and scrolls, and `spells all` lists what there is.";
    ALL_TITLE("magic-spells-all-title") = "All spells";
    OWN_TITLE("magic-spells-own-title") = "Your spells";
    SPELL_LABEL("magic-spells-spell-label") = "Spell";
    SKILL_LABEL("magic-spells-skill-label") = "Skill";
    EFFECT_LABEL("magic-spells-effect-label") = "Does";
    MANA_LABEL("magic-spells-mana-label") = "Mana";
    CHANCE_LABEL("magic-spells-chance-label") = "Chance";
    COST_LABEL("magic-spells-cost-label") = "Takes (you have)";
    WORDS_LABEL("magic-spells-words-label") = "Words";
    DELAY_LABEL("magic-spells-delay-label") = "Delay";
    COSTS_SCROLL("magic-spells-costs-scroll") = "the scroll";
    COSTS_NOTHING("magic-spells-costs-nothing") = "nothing";
    DELAY("magic-spells-delay") = "{ $seconds } s";
    COSTS_TITHE("magic-spells-costs-tithe") = "{ $needed } tithing { $needed ->
        [one] point
       *[other] points
    } ({ $points })";
}

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::MAGIC.verb(
        &["cast"],
        "cast SPELL [X]",
        "Casts from a book or a scroll that you carry: cast heal me, cast recall jhelom, cast teleport 5 north. \
         With no X, an attack goes at whom you fight.",
        cast,
    ),
    HelpTopic::MAGIC
        .verb(
            &["spells"],
            "spells [SPELL] | spells all",
            "Lists your spells with your chance at each, or tells of one.",
            spells,
        )
        .requiring(Requirement::Nothing),
    HelpTopic::MAGIC.verb(
        &["scribe"],
        "scribe SCROLL",
        "Adds a scroll's spell to your spellbook for good.",
        |world, player, words| {
            let scroll =
                naming::item(world, player, words.text, SearchScope::Carried, |world, it| world.is_a(it, SCROLL))?;
            books::scribe(world, player, scroll)
        },
    ),
    HelpTopic::MAGIC.verb(
        &["tithe"],
        "tithe [GOLD]",
        "Gives gold at an ankh, to pay for Sacred Journey.",
        |world, player, words| {
            if words.is_empty() {
                world.tell(player, tithing::points(world, player)?);
                return Ok(());
            }
            tithing::tithe(world, player, words.first()?.0.number::<NonZeroU32>()?.get())
        },
    ),
    HelpTopic::MAGIC.verb(&["label"], "label RUNE as NAME", "Names a marked rune.", |world, player, words| {
        let (rune, name) = words.around(&["as"]).or_else(|_| words.first())?;
        let rune = naming::item(world, player, rune.text, SearchScope::Carried, |world, it| world.is_a(it, RUNE))?;
        runes::label(world, player, rune, name.text)
    }),
];

/// The spell that most of the leading words name, begin or are a later part of, and the words after them.
fn named<'a, 'w>(magic: &'a SpellTemplates, words: VerbInput<'w>) -> Outcome<(&'a Spell, VerbInput<'w>)> {
    for (name, rest) in words::cuts(words.text).into_iter().rev() {
        let name = name.to_lowercase().replace('_', " ");
        let fitting = |fits: &dyn Fn(String) -> bool| {
            magic.all().map(|(_, spell)| spell).filter(|spell| fits(spell.name.to_lowercase())).collect_vec()
        };
        let mut begun = fitting(&|own| own.starts_with(&name));
        if begun.is_empty() {
            let later_part = format!(" {name}");
            begun = fitting(&|own| own.contains(&later_part));
        }
        let whole = begun.iter().find(|spell| spell.name.len() == name.len());
        match (whole, &begun[..]) {
            (Some(&spell), _) | (None, &[spell]) => return Ok((spell, VerbInput { text: rest, ..words })),
            (None, []) => {}
            (None, _) => {
                return Err(WHICH
                    .with("choices", words::listed(&begun.iter().map(|it| it.name.clone()).collect_vec(), "or"))
                    .into());
            }
        }
    }
    Err(NO_SPELL.with("name", words.text).into())
}

fn cast(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let (spell, rest) = named(&world.content.magic, words)?;
    let target = if rest.is_empty() {
        let opponent = combat::opponent(world.mobile(player)?).filter(|_| spell.target == SpellTarget::Foe);
        opponent.map(|opponent| Target::Entity(opponent.into()))
    } else {
        Some(Target::Named(rest.without(&["on", "at", "to"]).text.to_owned()))
    };
    world.enqueue(player, Command::Cast { spell: spell.number, target });
    Ok(())
}

fn spells(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let all = || world.content.magic.all().map(|(_, spell)| spell);
    let report = if words.is("all") {
        let rows = all().map(|spell| [spell.name.clone(), skill_needed(spell), spell.description.clone()]);
        Report::new(ALL_TITLE).table([SPELL_LABEL, SKILL_LABEL, EFFECT_LABEL], rows)
    } else if words.is_empty() {
        let caster = world.mobile(player)?;
        let row = |spell: &Spell| {
            let scroll = books::source(world, player, spell).ok()?;
            let chance = format!("{:.0}%", costs::chance(world, caster, spell, scroll) * 100.0);
            let takes = if scroll.is_some() { COSTS_SCROLL.to_string() } else { describe_costs(world, player, spell) };
            Some([spell.name.clone(), spell.mana().to_string(), chance, takes])
        };
        let rows: Vec<_> = all().filter_map(row).collect();
        NONE_KNOWN.when(rows.is_empty())?;
        Report::new(OWN_TITLE).table([SPELL_LABEL, MANA_LABEL, CHANCE_LABEL, COST_LABEL], rows)
    } else {
        let (spell, _) = named(&world.content.magic, words)?;
        Report::new(&spell.name).paragraph(spell.description.clone()).facts([
            (WORDS_LABEL, spell.words.clone()),
            (SKILL_LABEL, skill_needed(spell)),
            (MANA_LABEL, spell.mana().to_string()),
            (DELAY_LABEL, DELAY.with("seconds", spell.delay().as_secs_f64()).to_string()),
            (COST_LABEL, describe_costs(world, player, spell)),
        ])
    };
    world.show_report(player, report);
    Ok(())
}

fn skill_needed(spell: &Spell) -> String {
    let [low, high] = spell.window().map(|edge| edge.points());
    format!("{} {low}-{high}", spell.school.skill().name())
}

fn describe_costs(world: &World, player: MobileId, spell: &Spell) -> String {
    let name = |id| &world.content.items.or_forgotten(id).name;
    let reagents = spell.reagents.iter().map(|id| format!("{} ({})", name(id), goods::count(world, player, id)));
    let points = world.mobile(player).map_or(0, |it| it.caster.tithe);
    let mut costs: Vec<_> = reagents.collect();
    if spell.tithe > 0 {
        costs.push(COSTS_TITHE.with("needed", spell.tithe).with("points", points).to_string());
    }
    if costs.is_empty() { COSTS_NOTHING.to_string() } else { costs.join(", ") }
}
