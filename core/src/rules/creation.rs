//! Makes items and creatures from their templates. An instance shares nothing with its template.

use crate::{
    content::{
        TemplateMap,
        items::{BACKPACK, GOLD},
        mobiles::{Gender, KitPiece, MobileTemplate},
    },
    model::{
        Dice, Hair, Item, ItemId, ItemPlace, Key, Layer, LedgerReason, Mobile, MobileId, Pool, Position, Roll, Sex,
        Stats, words,
    },
    protocol::{Failure, MoveKind, Outcome},
    world::{GameEvent, World},
};

crate::messages! {
    NO_TEMPLATE("creation-no-template") = "There is no template \"{ $name }\".";
    NO_TEMPLATE_BUT("creation-no-template-but") = "There is no template \"{ $name }\". Did you mean { $near }?";
    BAD_AMOUNT("creation-bad-amount") = "A stack of that holds from 1 to { $most }.";
}

pub fn unknown_template<T>(id: &str, among: &TemplateMap<T>) -> Failure {
    match words::nearest(id, among.keys().map(Key::as_str)) {
        Some(near) => NO_TEMPLATE_BUT.with("name", id).with("near", near).into(),
        None => NO_TEMPLATE.with("name", id).into(),
    }
}

/// One stack that is not in the world yet. `goods::give` and `World::add_item` put it there.
pub fn item(world: &mut World, id: &str, amount: u32) -> Outcome<Item> {
    let items = &world.content.items;
    let (id, template) = items.get_key_value(id).ok_or_else(|| unknown_template(id, items))?;
    let most = template.max_stack();
    BAD_AMOUNT.with("most", most).unless((1..=most).contains(&amount))?;
    let mut item = Item::new(id.clone(), amount);
    item.hue = template.hue.count(&mut world.dice);
    if template.liquid.is_some() || !template.props.is_empty() {
        item.details_mut().liquid = template.liquid.clone();
        item.details_mut().props = template.props.clone();
    }
    if let Some(modifier) = &template.modifier {
        item.details_mut().modifier = Some(Box::new(modifier.roll(&mut world.dice)));
    }
    Ok(item)
}

/// A mobile's backpack, which it gets when it first needs one.
pub fn backpack(world: &mut World, mobile: MobileId) -> Outcome<ItemId> {
    own_container(world, mobile, Layer::Backpack, BACKPACK)
}

pub fn own_container(world: &mut World, mobile: MobileId, layer: Layer, template: &str) -> Outcome<ItemId> {
    if let Some(container) = world.worn_on(mobile, layer) {
        return Ok(container);
    }
    let container = item(world, template, 1)?;
    world.add_item(container, ItemPlace::Worn(mobile, layer), LedgerReason::OWN_CONTAINERS)
}

/// A creature with its kit, standing on that tile.
pub fn creature(world: &mut World, id: &str, at: Position) -> Outcome<MobileId> {
    let creature = unplaced_creature(world, id, None)?;
    world.place(creature, at, MoveKind::Quietly)?;
    Ok(creature)
}

/// A creature with its kit, to be changed before `World::place` shows it.
pub fn unplaced_creature(world: &mut World, id: &str, sex: Option<Sex>) -> Outcome<MobileId> {
    let content = world.content.clone();
    let template = content.mobiles.get(id).ok_or_else(|| unknown_template(id, &content.mobiles))?;
    let mut mobile = roll_mobile(template, sex, &mut world.dice);
    let names = template.name_list_for(mobile.sex).and_then(|list| content.mobiles.name_lists.get(list.as_str()));
    let drawn = names.and_then(|list| world.dice.pick(&list.names));
    mobile.name = drawn.or(template.name.as_ref()).cloned().unwrap_or_else(|| id.into());
    mobile.template = id.into();
    let creature = world.add_mobile(mobile)?;
    equip(world, creature, &template.equipment, LedgerReason::CREATURE_KITS)?;
    let gold = template.gold.count(&mut world.dice);
    if gold > 0 {
        let (coins, pack) = (item(world, GOLD, u32::from(gold).min(Item::MAX_STACK))?, backpack(world, creature)?);
        world.add_item(coins, ItemPlace::Inside(pack, None), LedgerReason::CREATURE_KITS)?;
    }
    world.report(GameEvent::Spawned(creature));
    Ok(creature)
}

fn roll_mobile(template: &MobileTemplate, sex: Option<Sex>, dice: &mut Dice) -> Mobile {
    let sex = sex.unwrap_or_else(|| match template.gender {
        Gender::Male => Sex::Male,
        Gender::Female => Sex::Female,
        Gender::Random => [Sex::Male, Sex::Female][dice.roll(0..=1)],
    });
    let [strength, dexterity, intelligence] =
        [template.strength, template.dexterity, template.intelligence].map(|stat| stat.count(dice));
    let [hits, stamina, mana] =
        [(template.hits, strength), (template.stamina, dexterity), (template.mana, intelligence)]
            .map(|(own, stat)| Pool::full(own.map_or(stat, |roll| roll.count(dice)).max(1)));
    let hair_hue = template.hair_hue.count(dice);
    let beard_hue = template.beard_hue.map_or(hair_hue, |hue| hue.count(dice));
    let mut grow =
        |styles: &[u16], hue| dice.pick(styles).filter(|&&style| style != 0).map(|&graphic| Hair { graphic, hue });
    let mut mobile = Mobile {
        hair: grow(&template.hair, hair_hue),
        beard: grow(&template.beard, beard_hue).filter(|_| sex == Sex::Male),
        title: template.title.clone(),
        sex,
        race: template.race,
        body: dice.pick(&template.body).copied().unwrap_or(template.race.body(sex)),
        hue: template.skin_hue.count(dice),
        stats: Stats { strength, dexterity, intelligence },
        hits,
        stamina,
        mana,
        karma: template.karma.whole(dice),
        fame: template.fame.whole(dice),
        ..Mobile::default()
    };
    for (&skill, roll) in &template.skills {
        mobile.skills.set(skill, roll.tenths(dice));
    }
    mobile
}

pub fn equip(world: &mut World, mobile: MobileId, kits: &[KitPiece], why: LedgerReason) -> Outcome {
    let sex = world.mobile(mobile)?.sex;
    for kit in kits.iter().filter(|kit| kit.gender.is_none_or(|only| only == sex)) {
        if kit.chance.is_some_and(|chance| !world.dice.chance(chance)) {
            continue;
        }
        let hue = kit.hue.map(|hue| hue.count(&mut world.dice));
        let (one, set) = (world.dice.pick(&kit.items), world.dice.pick(&kit.sets));
        for id in one.into_iter().chain(set.into_iter().flatten()) {
            let amount = u32::from(kit.amount.unwrap_or(Roll::fixed(1)).count(&mut world.dice));
            let template = world.content.items.or_forgotten(id);
            let layer = template.layer.filter(|_| !kit.packed);
            let (stacks, each) = if template.stackable { (amount.min(1), amount) } else { (amount, 1) };
            for _ in 0..stacks {
                let mut piece = item(world, id, each)?;
                piece.hue = hue.unwrap_or(piece.hue);
                let place = match layer {
                    Some(layer) if world.worn_on(mobile, layer).is_some() => continue,
                    Some(layer) => ItemPlace::Worn(mobile, layer),
                    None => ItemPlace::Inside(backpack(world, mobile)?, None),
                };
                world.add_item(piece, place, why)?;
            }
        }
    }
    Ok(())
}
