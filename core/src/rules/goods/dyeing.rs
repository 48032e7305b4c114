//! Dyes. A dye's template names its hues in the prop `colours`. Among several, the player chooses.

use super::liquids;
use crate::{
    content::items::ItemTemplate,
    model::{EntityId, Grams, ItemId, Key, LedgerReason, MobileId, Prop},
    protocol::{Form, Outcome},
    world::{CursorSpec, DialogCallback, World},
};

crate::messages! {
    ON_WHAT("goods-dye-on-what", cliloc 500859) = "Select the clothing to dye.";
    NOT_DYEABLE("goods-dye-not-dyeable") = "Only clothes and armour of cloth or leather take dye.";
    NOT_CARRIED("goods-dye-not-carried") = "You must be carrying both the dye and what you dye.";
    NO_DYE("goods-dye-used-up") = "There is no dye in that.";
    TITLE("goods-dye-title") = "Dye";
    COLOUR("goods-dye-colour-label") = "Colour";
    DYED("goods-dye-done") = "You dye { $item } { $colour }.";
}

const DYE: &str = "dye";
const DYEABLE_MATERIALS: [&str; 2] = ["cloth", "leather"];
/// Of a liquid dye, for one garment.
const DOSE: Grams = Grams(250);
const SOUND: u16 = 0x23E;

/// The template of the dye that a thing is, or holds.
pub(super) fn dye_in(world: &World, id: ItemId) -> Option<&ItemTemplate> {
    let item = world.item(id).ok()?;
    let kind = item.details().liquid.as_ref().map_or(&item.template, |liquid| &liquid.kind);
    world.content.items.get(kind).filter(|template| template.is(DYE) && !item.details().sealed)
}

fn is_dyeable(world: &World, id: ItemId) -> bool {
    let Ok(item) = world.item(id) else { return false };
    let template = world.item_template(item);
    let material = item.details().material.as_ref().or(template.material.as_ref());
    template.layer.is_some_and(|layer| layer.is_dress())
        && material.is_some_and(|material| DYEABLE_MATERIALS.contains(&material.as_str()))
}

/// By name.
fn colours(dye: &ItemTemplate) -> Vec<(Key, u16)> {
    let listed = dye.props.get("colours").and_then(Prop::as_object).into_iter().flatten();
    listed.filter_map(|(name, hue)| Some((name.into(), hue.as_u64()?.try_into().ok()?))).collect()
}

pub(super) fn use_dye(world: &mut World, player: MobileId, dye: ItemId) -> Outcome {
    let is_garment = |world: &World, player, it: EntityId| {
        it.item().is_some_and(|it| is_dyeable(world, it) && world.carries(player, it))
    };
    world.pick(player, CursorSpec::new(ON_WHAT).preferring(is_garment), move |world, target| {
        let garment = target.entity().and_then(EntityId::item).ok_or(NOT_DYEABLE)?;
        let mut colours = may_dye(world, player, dye, garment)?;
        if colours.len() == 1 {
            let (name, hue) = colours.remove(0);
            return dye_garment(world, player, dye, garment, name, hue);
        }
        let mut choices = Vec::<(String, DialogCallback)>::new();
        for (name, hue) in colours {
            let label = name.to_string();
            choices.push((label, Box::new(move |world| dye_garment(world, player, dye, garment, name, hue))));
        }
        world.offer(player, Form::new(TITLE), COLOUR, choices)
    })
}

/// Returns the colours that the dye can give.
fn may_dye(world: &World, player: MobileId, dye: ItemId, garment: ItemId) -> Outcome<Vec<(Key, u16)>> {
    let colours = colours(dye_in(world, dye).ok_or(NO_DYE)?);
    NO_DYE.when(colours.is_empty())?;
    NOT_DYEABLE.unless(is_dyeable(world, garment))?;
    NOT_CARRIED.unless(world.carries(player, dye) && world.carries(player, garment))?;
    Ok(colours)
}

fn dye_garment(world: &mut World, player: MobileId, dye: ItemId, garment: ItemId, colour: Key, hue: u16) -> Outcome {
    NO_DYE.unless(may_dye(world, player, dye, garment)?.contains(&(colour.clone(), hue)))?;
    if liquids::content(world, dye).is_some() {
        liquids::draw(world, dye, DOSE)?;
    } else {
        world.use_up(dye, 1, LedgerReason::CRAFTING)?;
    }
    world.tell(player, DYED.with("item", world.definite_name(garment)).with("colour", &colour));
    let garment = world.item_mut(garment)?;
    garment.hue = hue;
    garment.ware_mut().dyed = Some(colour);
    world.play_sound(world.position_of(player)?, SOUND);
    Ok(())
}
