//! An employer hands goods and pets to a seller, changes their prices and takes them back.

use super::stock;
use crate::{
    content::items::GOLD,
    model::{EntityId, Gold, Item, ItemId, ItemPlace, Layer, LedgerReason, MobileId, Presence, words},
    protocol::{Answer, FieldKind, Form, Outcome},
    rules::{
        followers,
        goods::{self, Exchange},
        naming::{self, SearchScope},
        pets,
        servants::{
            labels, papers,
            records::record,
            state::Consignment,
            visit::{ServantVisit, choice},
        },
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::{CursorSpec, GameEvent, NOT_THAT_MANY, World},
};

crate::messages! {
    NO_SELLER("seller-none-near") = "You have no seller near. Give your servant a task instruction, and choose Seller.";
    NOT_EMPLOYER("seller-not-employer") = "{ $servant } sells only for the owner of the contract.";
    WHAT("seller-consign-what") = "What do you want to put up for sale?";
    NOT_PACKED("seller-not-packed") = "You can consign only what is in your pack, or a pet of yours.";
    NO_COINS("seller-no-coins") = "Coins are not for sale.";
    IN_USE("seller-paper-in-use") = "A contract, a deed or a lease that is in use changes hands only in a `trade`.";
    LOCKED("seller-locked") = "Take the padlock off first, so that customers can see what they buy.";
    FULL("seller-full") = "{ $servant } has room for { $most } things for sale, and { $most_items } items in all.";
    TOO_MANY_PETS("seller-too-many-pets") = "You have too many pets in the stable and for sale together.";
    BANK_FULL("seller-bank-full") = "Make room in your bank box first. That is where unsold goods go back to.";
    BAD_PRICE("seller-bad-price") = "A price is from 1 to { $most } gold.";
    LONG_DESCRIPTION("seller-long-description") = "A description can be { $most } characters at most.";
    CONSIGNED("seller-consigned") = "{ $servant } puts { $goods } up for sale at { $price } gold.";
    CONSIGNED_EACH("seller-consigned-each") = "{ $servant } puts { $goods } up for sale at { $price } gold each.";
    HANDED_BACK("seller-handed-back") = "{ $servant } hands { $goods } back to you.";
    PET_TO_STABLE("seller-pet-to-stable") = "{ $servant } sends { $goods } to the stable, where you can claim it.";
    NOTHING_LISTED("seller-nothing-listed") = "{ $servant } has nothing for sale.";
    NOT_FOUND("seller-not-found") = "{ $servant } has no \"{ $name }\" for sale.";
    PRICE_TITLE("seller-price-title") = "Name a price";
    PRICE_LABEL("seller-price-label") = "Price";
    DESCRIPTION_LABEL("seller-description-label") = "Description";
    EACH_LABEL("seller-each-label") = "The price is for each one";
    STOCK_TITLE("seller-stock-title") = "What you have for sale";
    LISTING("seller-listing") = "{ $goods }, { $price } gold";
    WHICH("seller-which-label") = "Which";
    REPRICE("seller-reprice") = "Change the price or the description";
    TAKE_BACK("seller-take-back") = "Take it back";
}

pub(super) const MAX_PRICE: u64 = 100_000_000;
const MAX_DESCRIPTION_CHARS: usize = 80;

pub static VERBS: &[Verb] = &[
    HelpTopic::TRADE.verb(
        &["consign"],
        "consign [N] X for PRICE [each] [: DESCRIPTION] | consign [X]",
        "Hands a thing or a pet to your nearest seller: consign 20 apples for 3 each.",
        consign_typed,
    ),
    HelpTopic::TRADE.verb(&["reclaim"], "reclaim X", "Takes a thing or a pet back from your seller.", reclaim_typed),
];

#[derive(Clone)]
struct SaleTerms {
    price: Gold,
    each: bool,
    description: String,
}

pub(super) fn nearest_own(world: &World, player: MobileId) -> Outcome<ServantVisit> {
    let near = world.mobiles_where(world.position_of(player)?, ServantVisit::RANGE, |it| {
        it.servant.as_ref().is_some_and(|servant| servant.employer == Some(player)) && stock::is_seller(world, it.id)
    });
    Ok(ServantVisit { player, servant: *near.first().ok_or(NO_SELLER)? })
}

/// Not even staff set another's prices.
pub(super) fn may_set_terms(world: &World, visit: ServantVisit) -> Outcome {
    visit.check(world)?;
    NO_SELLER.unless(stock::is_seller(world, visit.servant))?;
    NOT_EMPLOYER.with("servant", world.definite_name(visit.servant)).unless(visit.is_employer(world))?;
    visit.may_command(world)
}

/// `50`, `50 gold` or `50 gold each`. Returns the price, and whether it is for each one.
pub(super) fn typed_price(words: VerbInput) -> Outcome<(Gold, bool)> {
    let (number, rest) = words.first()?;
    let (price, rest) = (number.number::<u64>()?, rest.text.to_lowercase());
    BAD_PRICE.with("most", MAX_PRICE).unless((1..=MAX_PRICE).contains(&price))?;
    match rest.trim_start_matches("gold").trim() {
        "" => Ok((Gold(price), false)),
        "each" | "apiece" => Ok((Gold(price), true)),
        _ => Err(words.misused()),
    }
}

fn consign_typed(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let visit = nearest_own(world, player)?;
    if words.is_empty() {
        return pick(world, visit);
    }
    let (line, description) = words.text.split_once(':').unwrap_or((words.text, ""));
    let (line, description) = (VerbInput { text: line.trim(), ..words }, words::clean_line(description));
    LONG_DESCRIPTION.with("most", MAX_DESCRIPTION_CHARS).when(description.chars().count() > MAX_DESCRIPTION_CHARS)?;
    let (what, terms) = match line.around(&["for", "at"]) {
        Ok((what, price)) => {
            let (price, each) = typed_price(price)?;
            (what, Some(SaleTerms { price, each, description }))
        }
        Err(_) => (line, None),
    };
    let (amount, name) = what.counted()?;
    let is_own = move |world: &World, it| is_own(world, player, it);
    naming::find_surely(world, player, name.without(&["all"]).text, SearchScope::All, is_own, move |world, goods| {
        match terms.clone() {
            Some(terms) => consign(world, visit, goods, amount, terms),
            None => ask_price(world, visit, goods, amount),
        }
    })
}

fn is_own(world: &World, player: MobileId, thing: EntityId) -> bool {
    match thing {
        EntityId::Item(item) => world.carries(player, item) && world.containers_of(item).next().is_some(),
        EntityId::Mobile(pet) => world.mobile(pet).is_ok_and(|pet| pet.owner() == Some(player)),
    }
}

pub(super) fn pick(world: &mut World, visit: ServantVisit) -> Outcome {
    world.pick(visit.player, CursorSpec::new(WHAT).preferring(is_own), move |world, target| {
        ask_price(world, visit, target.entity().ok_or(NOT_PACKED)?, None)
    })
}

fn terms_form(world: &World, goods: EntityId, now: Option<&Consignment>) -> Form {
    let initial = now.map(|it| it.description.clone()).unwrap_or_default();
    let description =
        FieldKind::Text { max_chars: MAX_DESCRIPTION_CHARS, initial, many_lines: false, may_be_empty: true };
    let form = Form::new(PRICE_TITLE)
        .paragraph(words::capitalised(&naming::full_name(world, goods)))
        .number(PRICE_LABEL, 1, MAX_PRICE as i64, now.map(|it| it.price.0 as i64))
        .field(DESCRIPTION_LABEL, description);
    let is_stack = goods.item().and_then(|id| world.item(id).ok()).is_some_and(|item| item.amount > 1);
    if is_stack { form.tick(EACH_LABEL, now.is_some_and(|it| it.each)) } else { form }
}

fn answered_terms(answer: &Answer) -> SaleTerms {
    SaleTerms { price: Gold(answer.number(0) as u64), description: answer.text(1).to_owned(), each: answer.tick(2) }
}

pub(super) fn ask_price(world: &mut World, visit: ServantVisit, goods: EntityId, amount: Option<u32>) -> Outcome {
    may_consign(world, visit, goods)?;
    // A part that was held out joins its stack again while the form is open, so it is noted now.
    let held_out = goods.item().and_then(|id| world.item(id).ok()).cloned();
    let amount = amount.or(held_out.as_ref().map(|part| part.amount));
    visit.ask(world, terms_form(world, goods, None), move |world, answer| {
        let joined = held_out.and_then(|part| stack_joined_by(world, visit.player, &part));
        consign(world, visit, joined.map_or(goods, EntityId::from), amount, answered_terms(&answer))
    })
}

/// `None` if the part is still an item of its own.
fn stack_joined_by(world: &World, player: MobileId, part: &Item) -> Option<ItemId> {
    if world.item(part.id).is_ok() {
        return None;
    }
    goods::carried(world, player, &part.template).into_iter().find(|stack| stack.is_like(part)).map(|stack| stack.id)
}

fn may_consign(world: &World, visit: ServantVisit, goods: EntityId) -> Outcome {
    may_set_terms(world, visit)?;
    NOT_PACKED.unless(is_own(world, visit.player, goods))?;
    let limits = &world.settings().ultima.selling;
    let (most, most_items) = (limits.max_listings.0 as usize, limits.max_items.0 as usize);
    let full =
        FULL.with("servant", world.definite_name(visit.servant)).with("most", most).with("most_items", most_items);
    full.clone().when(stock::of(world, visit.servant).count() >= most)?;
    match goods {
        EntityId::Mobile(pet) => {
            pets::may_hand_in(world, visit.player, pet)?;
            // Unsold pets go to the stable however full it is, so the two are bounded together.
            let resting = followers::owned(world, visit.player).filter(|pet| !followers::is_active(pet)).count();
            TOO_MANY_PETS.when(resting >= (world.settings().ultima.stable.max_pets.0 + limits.max_pets.0) as usize)
        }
        EntityId::Item(item) => {
            let parts: Vec<_> = [item].into_iter().chain(world.contents_within(item)).collect();
            let held = world.worn_on(visit.servant, Layer::Bank).map_or(0, |it| world.contents_within(it).len());
            full.when(held + parts.len() > most_items)?;
            NO_COINS.when(world.item(item)?.template == GOLD)?;
            NOT_PACKED.unless(world.is_movable(world.item(item)?))?;
            for part in parts {
                may_be_sold(world, part)?;
            }
            BANK_FULL.unless(goods::has_room_in_bank(world, visit.player))
        }
    }
}

pub(super) fn may_be_sold(world: &World, item: ItemId) -> Outcome {
    LOCKED.when(world.item(item)?.keyholder().is_some())?;
    IN_USE.when(papers::is_paper_in_use(world, item))
}

fn consign(world: &mut World, visit: ServantVisit, goods: EntityId, amount: Option<u32>, terms: SaleTerms) -> Outcome {
    let ServantVisit { player, servant } = visit;
    stock::drop_missing(world, servant)?;
    may_consign(world, visit, goods)?;
    let SaleTerms { price, each, description } = terms;
    let template = match goods {
        EntityId::Item(item) => {
            let whole = world.item(item)?.amount;
            NOT_THAT_MANY.when(amount.is_some_and(|amount| amount > whole))?;
            let container = stock::container(world, servant)?;
            world.split_item(item, amount.unwrap_or(whole))?;
            world.move_item(item, ItemPlace::Inside(container, None))?;
            world.item(item)?.template.clone()
        }
        EntityId::Mobile(pet) => {
            pets::hand_in(world, pet, Presence::ForSale)?;
            world.mobile(pet)?.template.clone()
        }
    };
    world.report(GameEvent::Did { player, deed: "consign", to: template.clone() });
    put_up(world, visit, Consignment { owner: player, goods, template, price, each, description })
}

fn put_up(world: &mut World, visit: ServantVisit, consignment: Consignment) -> Outcome {
    let news = if consignment.each { CONSIGNED_EACH } else { CONSIGNED };
    let news = news.with("servant", world.definite_name(visit.servant)).with("price", consignment.price);
    world.tell(visit.player, news.with("goods", naming::full_name(world, consignment.goods)));
    if let Some(item) = consignment.goods.item() {
        // This marks it as changed, so that its tooltip is sent again with the price.
        world.item_mut(item)?;
    }
    stock::list(world, visit.servant, consignment)
}

pub(super) fn choose_one(world: &mut World, visit: ServantVisit) -> Outcome {
    may_set_terms(world, visit)?;
    stock::drop_missing(world, visit.servant)?;
    let mut choices = Vec::new();
    for (number, consignment) in stock::of(world, visit.servant) {
        let label = LISTING.with("goods", stock::name(world, consignment)).with("price", consignment.price);
        choices.push(choice(label, move |world| change(world, visit, number)));
    }
    NOTHING_LISTED.with("servant", world.definite_name(visit.servant)).when(choices.is_empty())?;
    visit.offer(world, Form::new(STOCK_TITLE), WHICH, choices)
}

pub(super) fn change(world: &mut World, visit: ServantVisit, number: u32) -> Outcome {
    let title = words::capitalised(&stock::name(world, stock::get(world, visit.servant, number)?));
    let choices = vec![
        choice(REPRICE, move |world| reprice(world, visit, number)),
        choice(TAKE_BACK, move |world| reclaim(world, visit, number)),
        choice(labels::CLOSE, |_| Ok(())),
    ];
    visit.offer(world, Form::new(title), labels::ACTION, choices)
}

fn reprice(world: &mut World, visit: ServantVisit, number: u32) -> Outcome {
    let now = stock::get(world, visit.servant, number)?;
    visit.ask(world, terms_form(world, now.goods, Some(now)), move |world, answer| {
        may_set_terms(world, visit)?;
        let SaleTerms { price, each, description } = answered_terms(&answer);
        let old = stock::unlist(world, visit.servant, number)?;
        put_up(world, visit, Consignment { price, each, description, ..old })
    })
}

fn reclaim_typed(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let visit = nearest_own(world, player)?;
    let listed = stock::of(world, visit.servant).map(|(number, it)| (number, stock::labels(world, it)));
    let missing = NOT_FOUND.with("servant", world.definite_name(visit.servant)).with("name", words.text);
    let number = goods::choose(words.text, listed)?.ok_or(missing)?;
    reclaim(world, visit, number)
}

fn reclaim(world: &mut World, visit: ServantVisit, number: u32) -> Outcome {
    may_set_terms(world, visit)?;
    stock::drop_missing(world, visit.servant)?;
    let goods = stock::get(world, visit.servant, number)?.goods;
    let name = naming::full_name(world, goods);
    let news = match goods {
        EntityId::Item(item) => {
            let mut exchange = Exchange::new(LedgerReason::SELLERS);
            exchange.hand_over(item, visit.player);
            exchange.check(world)?.apply();
            HANDED_BACK
        }
        EntityId::Mobile(pet) if pets::may_collect(world, visit.player, pet).is_ok() => {
            pets::collect(world, visit.player, pet)?;
            HANDED_BACK
        }
        EntityId::Mobile(pet) => {
            pets::send_to_stable(world, pet)?;
            PET_TO_STABLE
        }
    };
    stock::unlist(world, visit.servant, number)?;
    world.tell(visit.player, news.with("servant", world.definite_name(visit.servant)).with("goods", name));
    Ok(())
}

pub(super) fn employer(world: &World, seller: MobileId) -> Outcome<MobileId> {
    record(world, seller)?.employer.ok_or(NO_SELLER.into())
}
