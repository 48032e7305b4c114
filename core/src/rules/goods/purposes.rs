//! What a thing is good for, told to a player who tries to use it by itself.

use itertools::Itertools;

use super::labour;
use crate::{
    content::items::Weapon,
    model::{Item, ItemId, words},
    protocol::{Message, Outcome},
    world::World,
};

crate::messages! {
    NOT_BY_ITSELF("goods-purpose") = "You find no way to use { $thing } by itself. { $purposes }";
    WORN("goods-purpose-worn") = "You can wear it, or give it to your hireling.";
    INGREDIENT("goods-purpose-ingredient") = "It goes into making { $products }.";
    SOME_OF("goods-purpose-and-more") = "more";
    FODDER("goods-purpose-fodder") = "Some pets eat it.";
    REAGENT("goods-purpose-reagent") = "Spells use it up from your pack.";
    AMMUNITION("goods-purpose-ammunition") = "It is shot from { $weapon }.";
    FURNISHING("goods-purpose-furnishing") = "It furnishes a room: put it down where it should stand.";
    FOR_A_SERVANT("goods-purpose-for-a-servant") = "Some servants take it in trade: give it to one.";
    FOR_SALE("goods-purpose-for-sale") = "Shops or the city merchant buy it.";
}

const MOST_PRODUCTS: usize = 3;

fn products(world: &World, item: &Item) -> Option<Message> {
    let items = &world.content.items;
    let takes_it = |wanted: &str| labour::answers_to(world, item, wanted);
    let recipes = world.content.goods.recipes.iter().filter(|recipe| recipe.needs.keys().any(|it| takes_it(it)));
    let mut names = recipes.map(|recipe| items.or_forgotten(&recipe.makes).counted(1)).unique().collect_vec();
    if names.len() > MOST_PRODUCTS {
        names.truncate(MOST_PRODUCTS);
        names.push(SOME_OF.into());
    }
    (!names.is_empty()).then(|| INGREDIENT.with("products", words::listed(&names, "and")))
}

/// All but being sold.
fn purposes(world: &World, item: &Item) -> Vec<Message> {
    let (content, template) = (&world.content, world.item_template(item));
    let mut purposes = Vec::new();
    if template.layer.is_some_and(|layer| layer.is_dress()) {
        purposes.push(WORN);
    }
    purposes.extend(products(world, item));
    if content.taming.creatures.keys().any(|creature| content.taming.eats(creature, &item.template)) {
        purposes.push(FODDER);
    }
    if content.magic.all().any(|(_, spell)| spell.reagents.contains(&item.template)) {
        purposes.push(REAGENT);
    }
    let shoots_it = |weapon: &Weapon| weapon.ammunition.as_ref() == Some(&item.template);
    if let Some(bow) = content.items.values().find(|it| it.weapon.as_ref().is_some_and(shoots_it)) {
        purposes.push(AMMUNITION.with("weapon", bow.counted(1)));
    }
    if content.tasks.values().any(|task| task.takes.contains(&item.template)) {
        purposes.push(FOR_A_SERVANT);
    }
    if template.is("furniture") || template.is("decoration") {
        purposes.push(FURNISHING);
    }
    purposes
}

/// `None` if it is good for nothing that these rules know of.
pub(super) fn explain(world: &World, id: ItemId) -> Option<Outcome> {
    let item = world.item(id).ok()?;
    let mut purposes = purposes(world, item);
    let is_bought = world.content.goods.shops.values().any(|shop| shop.buys.contains_key(&item.template));
    if purposes.is_empty() && (is_bought || world.content.market.wares.contains_key(&item.template)) {
        purposes.push(FOR_SALE);
    }
    let refusal = NOT_BY_ITSELF.with("thing", world.definite_name(id)).with("purposes", purposes.iter().join(" "));
    (!purposes.is_empty()).then(|| Err(refusal.into()))
}
