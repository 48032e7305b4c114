//! Props are plain data, so the settings say which of them hold ids and times.

use crate::{
    model::{Prop, Props, translation::Translation},
    world::{Travellers, World},
};

fn all_props(travellers: &mut Travellers) -> impl Iterator<Item = &mut Props> {
    let mobiles = [&mut travellers.character].into_iter().chain(&mut travellers.creatures);
    let items = travellers.items.iter_mut().filter(|item| !item.details().props.is_empty());
    mobiles.map(|mobile| &mut mobile.props).chain(items.map(|item| &mut item.details_mut().props))
}

fn as_id(prop: &Prop) -> Option<u32> {
    prop.as_u64()?.try_into().ok()
}

pub(super) fn ids(world: &World, travellers: &mut Travellers) -> Vec<u32> {
    let mut ids = Vec::new();
    for props in all_props(travellers) {
        ids.extend(world.settings().ultima.voyages.id_props.iter().filter_map(|key| as_id(props.get(key)?)));
    }
    ids
}

pub(super) fn translate(world: &World, travellers: &mut Travellers, translation: &Translation) {
    let settings = &world.settings().ultima.voyages;
    for (key, prop) in all_props(travellers).flatten() {
        if let Some(id) = as_id(prop).filter(|_| settings.id_props.contains(key)) {
            *prop = translation.ids.get(&id).copied().unwrap_or(0).into();
        } else if let Some(seconds) = prop.as_f64().filter(|_| settings.time_props.contains(key)) {
            *prop = (seconds + translation.clock_shift as f64 / 1000.0).into();
        }
    }
}
