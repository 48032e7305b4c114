//! Contracts, deeds and leases abroad.
//!
//! The paper itself waits with its holder's record, where its servant or land goes on knowing it. What sails is an item
//! that stands for it, which no rule takes for a contract or a title, and which does not leave its holder.

use super::state::PaperAbroad;
use crate::{
    content::items::BANK_BOX,
    model::{Item, ItemId, ItemPlace, Key, Layer, LedgerReason, MobileId},
    protocol::{Destination, Message, Outcome},
    rules::{creation, goods, land::plots, servants},
    world::World,
};

crate::messages! {
    STAYS("voyages-paper-stays") = "{ $paper } cannot change hands outside the realm of { $realm }.";
    RETURNS("voyages-paper-returns") =
        "{ $paper } cannot change hands outside the realm of { $realm }, and is in your pack again.";
    VALID_IN("voyages-paper-valid-in") = "For { $subject }, in the realm of { $realm }.";
}

const TEMPLATE: &str = "paper_abroad";

/// Replaces each paper in use among these items. Returns the second bank box that then holds the originals.
pub(super) fn set_aside(world: &mut World, holder: MobileId, realm: &Key, items: &[Item]) -> Outcome<Option<ItemId>> {
    let papers: Vec<_> = items.iter().filter(|item| servants::is_paper_in_use(world, item.id)).collect();
    if papers.is_empty() {
        return Ok(None);
    }
    let bank_box = creation::item(world, BANK_BOX, 1)?;
    let bank_box = world.add_item(bank_box, ItemPlace::Worn(holder, Layer::Bank), LedgerReason::OWN_CONTAINERS)?;
    for paper in papers {
        let mut stand_in = Item::new(TEMPLATE.into(), 1);
        stand_in.hue = paper.hue;
        let subject = subject(world, paper).into();
        let details = stand_in.details_mut();
        (details.name, details.graphic) = (Some(world.item_name(paper)), Some(world.item_look(paper).graphic));
        details.paper_abroad =
            Some(Box::new(PaperAbroad { realm: realm.clone(), original: paper.id, holder, subject }));
        world.add_item(stand_in, paper.place, LedgerReason::PAPERS_ABROAD)?;
        world.move_item(paper.id, ItemPlace::Inside(bank_box, None))?;
    }
    Ok(Some(bank_box))
}

fn subject(world: &World, paper: &Item) -> String {
    match paper.details().contract.as_ref().and_then(|contract| contract.servant()) {
        Some(servant) => world.definite_name(servant),
        None => plots::titled_by(world, paper.id).map(|(_, plot)| plot.name().to_owned()).unwrap_or_default(),
    }
}

/// Puts this realm's papers where their stand-ins are. A lease that has ended meanwhile is just gone.
pub(super) fn take_back(world: &mut World, holder: MobileId, realm: &Key, stand_ins: &[ItemId]) -> Outcome {
    for &stand_in in stand_ins {
        let Some(paper) = record(world, stand_in).filter(|paper| paper.realm == *realm) else { continue };
        let (original, place) = (paper.original, world.item(stand_in)?.place);
        if world.holder(original) == Some(holder) {
            world.move_item(original, place)?;
        }
        world.remove_item(stand_in, LedgerReason::PAPERS_ABROAD)?;
    }
    Ok(())
}

pub(super) fn stand_ins(items: &[Item]) -> Vec<ItemId> {
    items.iter().filter(|item| item.details().paper_abroad.is_some()).map(|item| item.id).collect()
}

fn record(world: &World, item: ItemId) -> Option<&PaperAbroad> {
    world.item(item).ok()?.details().paper_abroad.as_deref()
}

fn stand_ins_within(world: &World, item: ItemId) -> Vec<(ItemId, PaperAbroad)> {
    let all = [item].into_iter().chain(world.contents_within(item));
    all.filter_map(|id| Some((id, record(world, id)?.clone()))).collect()
}

fn is_with(world: &World, holder: MobileId, item: ItemId) -> bool {
    world.holder(item) == Some(holder) && !goods::is_in_trade(world, item)
}

pub(super) fn may_move(world: &World, player: MobileId, item: ItemId, to: Destination) -> Outcome {
    let stays = match to {
        Destination::Item(container, _) => is_with(world, player, container),
        Destination::Mobile(receiver) | Destination::Wear(receiver) => receiver == player,
        Destination::Ground(_) => false,
    };
    if stays || world.holder(item) != Some(player) {
        return Ok(());
    }
    match stand_ins_within(world, item).first() {
        Some((id, paper)) => Err(STAYS.with("paper", world.definite_name(*id)).with("realm", &paper.realm).into()),
        None => Ok(()),
    }
}

/// For every other way in which a thing can leave its holder, such as in a bag that goes to a corpse or a seller.
pub(super) fn moved(world: &mut World, item: ItemId) -> Outcome {
    for (id, paper) in stand_ins_within(world, item) {
        if !is_with(world, paper.holder, id) {
            let pack = creation::backpack(world, paper.holder)?;
            world.move_item(id, ItemPlace::Inside(pack, None))?;
            world.tell(paper.holder, RETURNS.with("paper", world.definite_name(id)).with("realm", paper.realm));
        }
    }
    Ok(())
}

pub(super) fn describe(world: &World, item: ItemId) -> Option<Message> {
    let paper = record(world, item)?;
    Some(VALID_IN.with("subject", &paper.subject).with("realm", &paper.realm))
}
