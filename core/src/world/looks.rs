//! How mobiles and items look, and what they are called.

use std::sync::Arc;

use itertools::Itertools;
use smol_str::format_smolstr;

use super::World;
use crate::{
    model::{
        EntityId, Hair, Item, ItemPlace, Key, Mobile, MobileId, Notoriety, Rarity, is_human_body, prefetch,
        terrain::Building, words,
    },
    protocol::{CorpseLook, ItemLook, MobileLook, MobilePose, MobileRole, WornLook},
    rules::combat::state::Corpse,
};

crate::messages! {
    SEALED("name-sealed") = "sealed";
    SOMETHING("name-something") = "something";
}

pub(super) fn pose(mobile: &Mobile, notoriety: Notoriety) -> MobilePose {
    let &Mobile { id, body, hue, sex, position, facing, conditions, .. } = mobile;
    MobilePose { id, body, hue, sex, position, facing, running: false, conditions: *conditions, notoriety }
}

impl World {
    pub fn mobile_look(&self, viewer: MobileId, mobile: &Mobile) -> MobileLook {
        self.look_with(mobile, self.notoriety(Some(viewer), mobile))
    }

    pub(super) fn look_with(&self, mobile: &Mobile, notoriety: Notoriety) -> MobileLook {
        let items = mobile.worn.iter().filter_map(|&id| self.item(id).ok());
        items.clone().for_each(prefetch);
        let worn = items.filter_map(|item| match item.place {
            ItemPlace::Worn(_, layer) if layer.is_shown() => {
                Some(WornLook { id: item.id, graphic: self.graphic(item), hue: item.hue, layer })
            }
            _ => None,
        });
        let (hair, beard) = mobile.shown_hair_and_beard();
        MobileLook {
            pose: pose(mobile, notoriety),
            name: mobile.shown_name().clone(),
            title: self.title_with_tag(mobile),
            relation: match mobile.owner() {
                Some(owner) => MobileRole::Follower {
                    owner,
                    is_summoned: mobile.service.as_ref().is_some_and(|it| it.is_summoned()),
                },
                None if mobile.is_player() => MobileRole::Player,
                None if mobile.servant.is_some() => MobileRole::Servant,
                None if mobile.is_human() => MobileRole::Person,
                None => MobileRole::Creature,
            },
            health: mobile.hits.percent(),
            hair,
            beard,
            worn: worn.collect(),
            mount: mobile.mount.and_then(|mount| self.saddle(self.mobile(mount).ok()?)),
            revision: mobile.revision,
        }
    }

    /// A guild's tag stands between the name and the title: `Mara [GW] the Chancellor`.
    fn title_with_tag(&self, mobile: &Mobile) -> Option<Key> {
        let Some(guild) =
            mobile.guild.and_then(|guild| self.tables.guilds.get(guild)).filter(|_| !mobile.is_disguised())
        else {
            return mobile.shown_title().cloned();
        };
        Some(match mobile.shown_title() {
            Some(title) => format_smolstr!("[{}] {title}", guild.tag()),
            None => format_smolstr!("[{}]", guild.tag()),
        })
    }

    /// What the rider of this creature is drawn on, if it can be ridden.
    pub fn saddle(&self, mount: &Mobile) -> Option<Hair> {
        let item = self.content.items.get(self.mobile_template(mount).tag("mount_item")?)?;
        Some(Hair { graphic: item.graphic, hue: mount.hue })
    }

    fn graphic(&self, item: &Item) -> u16 {
        item.details().graphic.unwrap_or_else(|| self.item_template(item).graphic)
    }

    pub fn item_look(&self, item: &Item) -> ItemLook {
        let (template, details) = (self.item_template(item), item.details());
        ItemLook {
            id: item.id,
            name: self.item_name(item),
            graphic: self.graphic(item),
            hue: item.hue,
            amount: item.amount,
            place: item.place,
            movable: self.is_movable(item),
            gump: template.container.map(|container| container.gump),
            corpse: details.corpse.as_ref().map(|corpse| self.corpse_look(corpse, item)),
            scenery: template.scenery,
            is_door: template.is("door"),
            building: self.building_of(item),
            lit: details.lit,
            revision: item.revision,
        }
    }

    fn building_of(&self, item: &Item) -> Option<Arc<Building>> {
        let ItemPlace::Ground(at) = item.place else { return None };
        self.terrain().building_at(at).filter(|building| building.foundation == item.id).cloned()
    }

    fn corpse_look(&self, corpse: &Corpse, remains: &Item) -> CorpseLook {
        let (body, facing) = corpse.pose();
        let held = remains.contents.iter().filter(|_| is_human_body(body)).filter_map(|&id| self.item(id).ok());
        let dress = held.filter_map(|item| {
            let layer = self.item_template(item).layer.filter(|layer| layer.is_dress())?;
            Some(WornLook { id: item.id, graphic: self.graphic(item), hue: item.hue, layer })
        });
        CorpseLook { body, facing, dress: dress.unique_by(|worn| worn.layer as u8).collect() }
    }

    pub fn is_movable(&self, item: &Item) -> bool {
        let is_own_container = matches!(item.place, ItemPlace::Worn(_, layer) if !layer.is_dress());
        !(is_own_container || item.details().fixed || self.item_template(item).fixed)
    }

    /// With its article or count: `an apple`, `24 gold coins`, `a sealed small wine barrel of red wine`.
    pub fn item_name(&self, item: &Item) -> String {
        self.name_of_part(item, item.amount)
    }

    /// The name that so many of a stack would have.
    pub fn name_of_part(&self, item: &Item, amount: u32) -> String {
        let (template, details) = (self.item_template(item), item.details());
        if let Some(name) = &details.name {
            return if amount > 1 { format!("{name} ({amount})") } else { name.clone() };
        }
        let mut name = template.counted(amount);
        if let Some(liquid) = &details.liquid {
            name = format!("{name} of {}", self.content.items.or_forgotten(&liquid.kind).name);
        }
        let rarity = (details.rarity != Rarity::Common).then(|| details.rarity.to_string());
        let material = details.material.as_ref().map(|material| material.replace('_', " "));
        let adjectives = [details.sealed.then(|| SEALED.to_string()), rarity, material];
        let adjectives =
            adjectives.into_iter().flatten().filter(|word| !name.contains(word)).collect::<Vec<_>>().join(" ");
        match name.split_once(' ') {
            _ if adjectives.is_empty() => name,
            Some(("a" | "an", noun)) => words::with_article(&format!("{adjectives} {noun}")),
            Some((count, noun)) if amount > 1 || count == "some" => format!("{count} {adjectives} {noun}"),
            _ => format!("{adjectives} {name}"),
        }
    }

    /// For the middle of a sentence: `the horse`, `Bess`, `the apple`.
    pub fn definite_name(&self, entity: impl Into<EntityId>) -> String {
        let name = match entity.into() {
            EntityId::Mobile(id) => self.mobile(id).map(Mobile::definite_name),
            EntityId::Item(id) => self.item(id).map(|item| words::definite(&self.item_name(item))),
        };
        name.unwrap_or_else(|_| SOMETHING.to_string())
    }
}
