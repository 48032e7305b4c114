//! Finding a recipe: by name, in the forms of `craft`, or through its tool.

use itertools::Itertools;

use super::{crafting, labour, matching};
use crate::{
    content::goods::Recipe,
    model::{ItemId, MobileId, Skill, words},
    protocol::{Form, Outcome, Report},
    rules::verb::{HelpTopic, Requirement, Verb, VerbInput},
    world::{DialogCallback, World},
};

crate::messages! {
    NO_RECIPE("goods-no-recipe") = "You know no recipe for \"{ $text }\". Type `craft` to see what can be made.";
    ABOUT("recipes-how-to") = "Type `craft NAME` or `craft 5 NAME` to make one, and `recipes SKILL` for what each takes.";
    CRAFTS_TITLE("recipes-crafts-title") = "Crafts";
    TITLE("recipes-title") = "Recipes";
    SKILL_COLUMN("recipes-skill-column") = "Skill";
    MAKES_COLUMN("recipes-makes-column") = "Makes";
    LEAST_SKILL_COLUMN("recipes-least-skill-column") = "Least skill";
    TAKES_COLUMN("recipes-takes-column") = "Takes";
    WHICH_CRAFT("recipes-which-craft") = "Which craft?";
    MAKE_WHAT("recipes-make-what") = "Make what?";
    READY_CHOICE("recipes-ready-choice") = "{ $product } (ready): { $needs }";
    UNREADY_CHOICE("recipes-unready-choice") = "{ $product } (skill { $difficulty }): { $needs }";
    SO_MANY_MORE("recipes-so-many-more") = "{ $count } more";
    WITH_TOOL("recipes-with-tool") = "with { $tool }";
    NEAR_STATION("recipes-near-station") = "near { $station }";
}

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::WORK.verb(
        &["craft", "make", "cook"],
        "craft [N] [X]",
        "Makes something by a recipe: craft 5 bread.",
        craft,
    ),
    HelpTopic::WORK
        .verb(&["recipes", "recipe"], "recipes [X]", "Tells what a thing takes, or lists a skill's recipes.", consult)
        .requiring(Requirement::Nothing),
];

/// Every recipe for the thing that the text names. Of several that it could name, one that can be made now is meant.
fn named(world: &World, player: MobileId, text: &str) -> Outcome<Vec<Recipe>> {
    let recipes = &world.content.goods.recipes;
    let choose = |among: &dyn Fn(&Recipe) -> bool| {
        let products = recipes.iter().filter(|it| among(it)).map(|it| &it.makes);
        matching::choose(text, products.map(|id| (id, matching::labels(id, world.content.items.or_forgotten(id)))))
    };
    let product = match choose(&|_| true) {
        Ok(product) => product.ok_or_else(|| NO_RECIPE.with("text", text))?,
        Err(which) => choose(&|it| crafting::prepare(world, player, it).is_ok())?.ok_or(which)?,
    };
    Ok(recipes.iter().filter(|recipe| recipe.makes == *product).cloned().collect())
}

fn craft(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    if words.is_empty() {
        return choose_craft(world, player);
    }
    let (count, name) = words.counted()?;
    let ways = named(world, player, name.text)?.into_iter();
    let recipe = ways.min_by_key(|recipe| crafting::prepare(world, player, recipe).is_err());
    crafting::begin(world, player, recipe.ok_or_else(|| NO_RECIPE.with("text", name.text))?, count.unwrap_or(1))
}

fn crafts(world: &World) -> Vec<Skill> {
    world.content.goods.recipes.iter().map(|recipe| recipe.skill).unique().sorted_by_key(|skill| skill.key()).collect()
}

fn matching(world: &World, wanted: impl Fn(&Recipe) -> bool) -> Vec<Recipe> {
    world.content.goods.recipes.iter().filter(|it| wanted(it)).sorted_by_key(|it| it.difficulty).cloned().collect()
}

/// `bread, omelette, fish steak and 9 more`.
fn examples(world: &World, skill: Skill) -> String {
    const NAMED: usize = 3;
    let mut names: Vec<_> =
        matching(world, |it| it.skill == skill).iter().map(|it| it.makes.replace('_', " ")).unique().collect();
    let more = names.len().saturating_sub(NAMED);
    names.truncate(NAMED);
    if more > 0 {
        names.push(SO_MANY_MORE.with("count", more).into());
    }
    words::listed(&names, "and")
}

fn takes(world: &World, recipe: &Recipe) -> String {
    let needs = recipe.needs.iter().map(|(name, &amount)| crafting::measured(world, name, amount));
    let tool = recipe.tool.iter().map(|tool| WITH_TOOL.with("tool", labour::called(world, tool)).to_string());
    let near =
        recipe.near.iter().map(|station| NEAR_STATION.with("station", labour::called(world, station)).to_string());
    needs.chain(tool).chain(near).join(", ")
}

fn consult(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let report = if words.is_empty() {
        let rows = crafts(world).into_iter().map(|skill| [skill.name(), examples(world, skill)]);
        Report::new(CRAFTS_TITLE).table([SKILL_COLUMN, MAKES_COLUMN], rows).paragraph(ABOUT)
    } else {
        let skill = Skill::parse(words.text).filter(|skill| crafts(world).contains(skill));
        let recipes = skill
            .map_or_else(|| named(world, player, words.text), |skill| Ok(matching(world, |it| it.skill == skill)))?;
        let row = |it: &Recipe| {
            let made = crafting::measured(world, &it.makes, it.amount);
            [made, format!("{} {}", it.skill.name(), it.difficulty), takes(world, it)]
        };
        Report::new(TITLE).table([MAKES_COLUMN, LEAST_SKILL_COLUMN, TAKES_COLUMN], recipes.iter().map(row))
    };
    world.show_report(player, report);
    Ok(())
}

fn choose_craft(world: &mut World, player: MobileId) -> Outcome {
    let choices = crafts(world).into_iter().map(|skill| {
        let action = move |world: &mut World| choose_recipe(world, player, matching(world, |it| it.skill == skill));
        (format!("{}: {}", skill.name(), examples(world, skill)), Box::new(action) as DialogCallback)
    });
    world.offer(player, Form::new(CRAFTS_TITLE), WHICH_CRAFT, choices.collect())
}

/// Those that can be made here and now come first.
fn choose_recipe(world: &mut World, player: MobileId, recipes: Vec<Recipe>) -> Outcome {
    let marked = recipes.into_iter().map(|recipe| (crafting::prepare(world, player, &recipe).is_ok(), recipe));
    let choices = marked.sorted_by_key(|&(is_ready, _)| !is_ready).map(|(is_ready, recipe)| {
        let made = words::capitalised(words::without_article(&crafting::measured(world, &recipe.makes, recipe.amount)));
        let label = if is_ready { READY_CHOICE } else { UNREADY_CHOICE.with("difficulty", recipe.difficulty) };
        let label = label.with("product", made).with("needs", takes(world, &recipe)).to_string();
        (label, Box::new(move |world: &mut World| crafting::begin(world, player, recipe, 1)) as DialogCallback)
    });
    world.offer(player, Form::new(TITLE), MAKE_WHAT, choices.collect())
}

/// A double click on a tool, a forge or an oven. `None` if nothing is made with it.
pub(super) fn use_tool(world: &mut World, player: MobileId, tool: ItemId) -> Option<Outcome> {
    let serves = |it: &Recipe| it.tool.iter().chain(&it.near).any(|name| labour::any_answers_to(world, [tool], name));
    let recipes = matching(world, serves);
    (!recipes.is_empty()).then(|| choose_recipe(world, player, recipes))
}
