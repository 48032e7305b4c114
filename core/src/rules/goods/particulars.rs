//! What a name does not tell of the goods on offer. A UO client reads it in tooltips; the other frontends list it.

use crate::{
    model::{Item, ItemId, ItemPlace, Layer},
    protocol::Message,
    world::World,
};

crate::messages! {
    OF_QUALITY("trade-of-quality") = "{ $name }, quality { $quality }";
    EMPTY("trade-empty-container") = "{ $name }, empty";
    INSIDE("trade-inside") = "In { $container }: { $name }";
    MORE("trade-more-particulars") = "There are too many things to describe. `look` at the last { $count } yourself.";
}

const MOST_LINES: usize = 30;

/// A line for each thing that is in a container, of those on offer. What lies loose in a trade window has one only if
/// there is more to it than its name.
pub fn particulars_within(world: &World, offer: ItemId) -> Vec<String> {
    let (mut lines, goods) = (Vec::new(), world.contents_within(offer));
    for (index, &id) in goods.iter().enumerate() {
        if lines.len() >= MOST_LINES {
            lines.push(MORE.with("count", goods.len() - index).into());
            break;
        }
        let Ok(item) = world.item(id) else { continue };
        let name = world.with_particulars(name(world, item), id.into());
        match item.place {
            ItemPlace::Inside(container, _) if !is_trade_window(world, container) => {
                lines.push(INSIDE.with("container", world.definite_name(container)).with("name", name).into());
            }
            _ if name != world.item_name(item) => lines.push(name),
            _ => {}
        }
    }
    lines
}

fn name(world: &World, item: &Item) -> String {
    let mut name = Message::plain(world.item_name(item));
    if let Some(quality) = item.quality {
        name = OF_QUALITY.with("name", name).with("quality", quality);
    }
    if super::only_opens(world, item.id) && item.contents.is_empty() {
        name = EMPTY.with("name", name);
    }
    name.into()
}

fn is_trade_window(world: &World, container: ItemId) -> bool {
    world.item(container).is_ok_and(|it| matches!(it.place, ItemPlace::Worn(_, Layer::Trade)))
}
