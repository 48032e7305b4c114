//! What sellers hold on consignment. Goods lie in a container that nobody can reach into, and pets out of the world.

use crate::{
    model::{EntityId, Gold, ItemId, Layer, Mobile, MobileId, Presence, words},
    protocol::{Message, Outcome},
    rules::{
        creation, goods,
        module::ItemAccess,
        naming, pets,
        servants::{
            records::{record, record_mut},
            state::Consignment,
            visit::ServantVisit,
        },
    },
    world::{RootPlace, World},
};

crate::messages! {
    NOT_LISTED("seller-not-listed") = "That is no longer for sale as it was. Type `buy` to see what is.";
    FOR_SALE("seller-for-sale") = "That is for sale, and is not yours until you `buy` it.";
    RETURNED("seller-goods-returned") = "What { $servant } had for sale is in your bank box, and any pets in the stable.";
    PRICE("seller-price", cliloc 1043304) = "Price: { $price }";
    PRICE_EACH("seller-price-each") = "Price: { $price } each";
    IN_A_LOT("seller-in-a-lot") = "Sold with { $container }";
    DESCRIPTION("seller-description") = "The seller says: \"{ $text }\"";
    PET("seller-pet") = "{ $name } (strength { $strength }, { $hits } hits)";
    NAMED_PET("seller-named-pet") = "{ $name } the { $kind }";
    OF_QUALITY("seller-of-quality") = "{ $name }, quality { $quality }";
    HOLDING("seller-holding") = "{ $name } holding { $count } { $count ->
        [one] thing
       *[other] things
    }";
}

pub const TASK: &str = "seller";
const CONTAINER: &str = "seller_stock";

pub fn is_seller(world: &World, servant: MobileId) -> bool {
    record(world, servant).is_ok_and(|it| it.tasks.iter().any(|task| task.kind == TASK))
}

pub fn container(world: &mut World, seller: MobileId) -> Outcome<ItemId> {
    creation::own_container(world, seller, Layer::Bank, CONTAINER)
}

/// A seller's consignments with their numbers, oldest first.
pub fn of(world: &World, seller: MobileId) -> impl Iterator<Item = (u32, &Consignment)> {
    let all = world.tables.servants.consignments.range((seller, 0)..=(seller, u32::MAX));
    all.map(|(&(_, number), consignment)| (number, consignment))
}

pub fn get(world: &World, seller: MobileId, number: u32) -> Outcome<&Consignment> {
    world.tables.servants.consignments.get(&(seller, number)).ok_or(NOT_LISTED.into())
}

/// The seller and the number of the consignment that this item is, or is inside.
pub fn listing_of(world: &World, item: ItemId) -> Option<(MobileId, u32)> {
    let Ok(RootPlace::Worn(seller, Layer::Bank)) = world.root(item) else { return None };
    let around: Vec<_> = [item].into_iter().chain(world.containers_of(item)).map(EntityId::from).collect();
    of(world, seller).find(|(_, it)| around.contains(&it.goods)).map(|(number, _)| (seller, number))
}

/// Any change of terms takes a new number, so a number stands for a price that a customer has seen.
pub fn next_number(world: &mut World, seller: MobileId) -> Outcome<u32> {
    let record = record_mut(world, seller)?;
    record.last_listing = record.last_listing.saturating_add(1);
    Ok(record.last_listing)
}

pub fn list(world: &mut World, seller: MobileId, consignment: Consignment) -> Outcome {
    let number = next_number(world, seller)?;
    let tables = &mut world.tables.servants;
    tables.consignments_by_price.insert((consignment.template.clone(), consignment.price, seller, number));
    tables.consignments.insert((seller, number), consignment);
    Ok(())
}

/// The goods stay where they are, for the caller to move.
pub fn unlist(world: &mut World, seller: MobileId, number: u32) -> Outcome<Consignment> {
    let tables = &mut world.tables.servants;
    let consignment = tables.consignments.remove(&(seller, number)).ok_or(NOT_LISTED)?;
    tables.consignments_by_price.remove(&(consignment.template.clone(), consignment.price, seller, number));
    Ok(consignment)
}

/// The index is not stored.
pub fn index_all(world: &mut World) {
    let tables = &mut world.tables.servants;
    let all = tables.consignments.iter();
    tables.consignments_by_price =
        all.map(|(&(seller, number), it)| (it.template.clone(), it.price, seller, number)).collect();
}

/// How many can be bought one by one. What is sold whole counts as one.
pub fn units(world: &World, consignment: &Consignment) -> u32 {
    match consignment.goods.item().and_then(|id| world.item(id).ok()) {
        Some(stack) if consignment.each => stack.amount,
        _ => 1,
    }
}

/// What the price buys, with whatever a customer could be cheated about.
pub fn name(world: &World, consignment: &Consignment) -> String {
    match consignment.goods {
        EntityId::Mobile(id) => world.mobile(id).map(|pet| pet_name(world, pet)).unwrap_or_default(),
        EntityId::Item(id) => {
            let Ok(item) = world.item(id) else { return String::new() };
            let mut name = world.name_of_part(item, if consignment.each { 1 } else { item.amount });
            if let Some(quality) = item.quality {
                name = OF_QUALITY.with("name", name).with("quality", quality).into();
            }
            if !item.contents.is_empty() {
                name = HOLDING.with("name", name).with("count", world.contents_within(id).len()).into();
            }
            name
        }
    }
}

/// As `name`, with all else that its worth depends on.
pub fn full_name(world: &World, consignment: &Consignment) -> String {
    world.with_particulars(name(world, consignment), consignment.goods)
}

/// Whether it is a container that is sold with what it holds.
pub fn is_lot(world: &World, goods: EntityId) -> bool {
    goods.item().and_then(|id| world.item(id).ok()).is_some_and(|item| !item.contents.is_empty())
}

/// What a typed line may call it.
pub fn labels(world: &World, consignment: &Consignment) -> Vec<String> {
    let template = &consignment.template;
    let mut labels = match consignment.goods {
        EntityId::Item(_) => goods::labels(template, world.content.items.or_forgotten(template)),
        EntityId::Mobile(_) => vec![template.to_string()],
    };
    labels.insert(0, words::without_article(&naming::full_name(world, consignment.goods)).to_owned());
    labels
}

/// A pet can be called anything, so its kind is given too.
fn pet_name(world: &World, pet: &Mobile) -> String {
    let kind = world.mobile_template(pet).name.as_ref().unwrap_or(&pet.template);
    let name = if pet.name == *kind {
        kind.to_string()
    } else {
        NAMED_PET.with("name", &pet.name).with("kind", words::without_article(kind)).into()
    };
    PET.with("name", name).with("strength", pet.natural_stats().strength).with("hits", pet.hits.max).into()
}

/// Into the bank box and the stable, however full they are.
pub fn return_all(world: &mut World, seller: MobileId) -> Outcome {
    let numbers: Vec<_> = of(world, seller).map(|(number, _)| number).collect();
    let mut owner = None;
    for number in numbers {
        let consignment = unlist(world, seller, number)?;
        owner = Some(consignment.owner);
        match consignment.goods {
            EntityId::Mobile(pet) if world.mobile(pet).is_ok() => pets::send_to_stable(world, pet)?,
            EntityId::Item(item) if world.item(item).is_ok() && world.player(consignment.owner).is_ok() => {
                goods::send_to_bank(world, consignment.owner, item)?;
            }
            _ => {}
        }
    }
    if let Some(owner) = owner.filter(|_| world.mobile(seller).is_ok()) {
        world.tell_or_keep(owner, RETURNED.with("servant", world.definite_name(seller)));
    }
    Ok(())
}

/// Drops the listings of what staff or a script have taken away or destroyed.
pub fn drop_missing(world: &mut World, seller: MobileId) -> Outcome {
    let missing = of(world, seller).filter(|(_, it)| !is_in_stock(world, seller, it));
    for number in missing.map(|(number, _)| number).collect::<Vec<_>>() {
        unlist(world, seller, number)?;
    }
    Ok(())
}

pub fn is_in_stock(world: &World, seller: MobileId, consignment: &Consignment) -> bool {
    match consignment.goods {
        EntityId::Item(item) => world.root(item) == Ok(RootPlace::Worn(seller, Layer::Bank)),
        EntityId::Mobile(pet) => world.mobile(pet).is_ok_and(|pet| pet.presence == Presence::ForSale),
    }
}

/// Customers may look into bags, and do nothing else.
pub fn access(world: &World, player: MobileId, item: ItemId, need: ItemAccess) -> Option<Outcome> {
    let Ok(RootPlace::Worn(servant, Layer::Bank)) = world.root(item) else { return None };
    record(world, servant).ok()?;
    let is_looking = need == ItemAccess::Use && goods::only_opens(world, item);
    Some(FOR_SALE.unless(is_looking).and_then(|()| ServantVisit { player, servant }.check(world)))
}

pub fn describe(world: &World, item: ItemId, lines: &mut Vec<Message>) {
    let Some(Ok(consignment)) = listing_of(world, item).map(|(seller, number)| get(world, seller, number)) else {
        return;
    };
    if consignment.goods != item.into() {
        lines.push(IN_A_LOT.with("container", world.definite_name(consignment.goods)));
        return;
    }
    lines.push(price_line(consignment.price, consignment.each));
    lines.extend(description(consignment));
}

pub fn price_line(price: Gold, each: bool) -> Message {
    if each { PRICE_EACH.with("price", price) } else { PRICE.with("price", price) }
}

/// Quoted, so that the owner's words cannot pass for the game's.
pub fn description(consignment: &Consignment) -> Option<Message> {
    if consignment.description.is_empty() { None } else { Some(DESCRIPTION.with("text", &consignment.description)) }
}
