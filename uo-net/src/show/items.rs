//! Items and containers.

use liegeward_core::model::{ContainerSpot, ItemPlace, Layer};
use liegeward_core::protocol::{ItemLook, WornLook};

use super::{Packets, clamped, houses, point, words};
use crate::wire::*;

const BACKPACK_GUMP: u16 = 0x3C;
/// The shape of the light that a flame on the ground gives.
const ROUND_LIGHT: u8 = 1;

pub fn show(look: &ItemLook, out: &mut Packets) {
    let (item, graphic, hue) = (Serial::from(look.id), look.graphic, look.hue);
    match look.place {
        ItemPlace::Ground(at) if let Some(building) = &look.building => houses::show(building, at, out),
        ItemPlace::Ground(at) => {
            let (graphic, amount, direction) = match &look.corpse {
                Some(corpse) => (GroundItem::CORPSE, corpse.body, corpse.facing as u8),
                None => (graphic, clamped(look.amount, u16::MAX), if look.lit { ROUND_LIGHT } else { 0 }),
            };
            let flags = if look.movable { flags::MOVABLE } else { 0 };
            out.push(GroundItem { kind: 0, item, graphic, amount, at: point(at), direction, hue, flags });
            if let Some(corpse) = &look.corpse
                && !corpse.dress.is_empty()
            {
                dress(item, &corpse.dress, out);
            }
        }
        ItemPlace::Inside(container, _) => out.push(contained(look, container.into())),
        // The trade window shows its containers in its own way.
        ItemPlace::Worn(_, Layer::Trade) => return,
        ItemPlace::Worn(wearer, layer) => {
            out.push(WornItem { item, graphic, layer: layer as u8, wearer: wearer.into(), hue })
        }
    }
    out.push(words::tooltip_hash(item, look.revision));
}

/// The pieces go one by one, since `Contents` would empty a corpse that the player has open.
fn dress(corpse: Serial, dress: &[WornLook], out: &mut Packets) {
    for worn in dress {
        let ContainerSpot(x, y) = ContainerSpot::scattered(worn.id);
        out.push(ContainedItem {
            item: worn.id.into(),
            graphic: worn.graphic,
            amount: 1,
            x,
            y,
            container: corpse,
            hue: worn.hue,
        });
    }
    let pieces = dress.iter().map(|worn| CorpsePiece { layer_plus_one: worn.layer as u8 + 1, item: worn.id.into() });
    out.push(CorpseDress { corpse, pieces: pieces.collect() });
}

fn contained(look: &ItemLook, container: Serial) -> ContainedItem {
    let ContainerSpot(x, y) = match look.place {
        ItemPlace::Inside(_, Some(spot)) => spot,
        _ => ContainerSpot::scattered(look.id),
    };
    let amount = clamped(look.amount, u16::MAX);
    ContainedItem { item: look.id.into(), graphic: look.graphic, amount, x, y, container, hue: look.hue }
}

pub fn fill(container: Serial, contents: &[ItemLook], out: &mut Packets) {
    out.push(Contents { items: contents.iter().map(|look| contained(look, container)).collect() });
    contents.iter().for_each(|look| out.push(words::tooltip_hash(look.id.into(), look.revision)));
}

/// The client opens only what it knows, and a typed command can open what it has never been shown.
fn introduce(container: &ItemLook, out: &mut Packets) {
    if container.corpse.is_some() {
        // Nothing else makes it forget the clothes that others have taken since it drew the corpse.
        out.push(Remove { thing: container.id.into() });
    } else if matches!(container.place, ItemPlace::Ground(_) | ItemPlace::Worn(_, Layer::Backpack)) {
        return;
    }
    show(container, out);
}

pub fn open(container: &ItemLook, contents: &[ItemLook], out: &mut Packets) {
    introduce(container, out);
    out.push(OpenContainer::new(container.id.into(), container.gump.unwrap_or(BACKPACK_GUMP)));
    fill(container.id.into(), contents, out);
}

pub fn spellbook(book: &ItemLook, first_spell: u16, spells: u64, out: &mut Packets) {
    introduce(book, out);
    out.push(OpenContainer::new(book.id.into(), OpenContainer::SPELLBOOK));
    out.push(Spellbook { book: book.id.into(), graphic: book.graphic, first_spell, spells: spells.to_le_bytes() });
}
