//! Which stacks, and how many of each, a typed line means.

use crate::{
    model::{ItemId, MobileId},
    protocol::{Command, Destination, Outcome},
    rules::{
        naming::{self, SearchScope},
        verb::VerbInput,
    },
    world::{NOT_THAT_MANY, World},
};

crate::messages! {
    NOTHING_TO("goods-nothing-to") = "There is nothing to { $verb }.";
}

/// One line moves no more stacks than this.
const MAX_STACKS: usize = 125;

/// Stacks, and how many of each unless it is all of them.
pub(super) type Portions = Vec<(ItemId, Option<u32>)>;

/// Reads `X`, `5 X`, `all X` or `all` as things of the scope. A name that means something outside it is returned as it
/// is, so that the rule can say what is wrong.
pub(super) fn portions(
    world: &mut World,
    player: MobileId,
    words: VerbInput,
    among: SearchScope,
    scope: &[ItemId],
) -> Outcome<Portions> {
    let whole = |ids: Vec<ItemId>| ids.into_iter().take(MAX_STACKS).map(|id| (id, None)).collect();
    if words.is("all") || words.is("everything") {
        NOTHING_TO.with("verb", words.verb).when(scope.is_empty())?;
        let is_outermost = |&id: &ItemId| !world.containers_of(id).any(|outer| scope.contains(&outer));
        return Ok(whole(scope.iter().copied().filter(is_outermost).collect()));
    }
    let (count, rest) = words.counted()?;
    let name = rest.without(&["all", "every"]);
    let first = naming::item(world, player, name.text, among, |_, id| scope.contains(&id))?;
    let template = &world.item(first)?.template;
    let is_more = |&id: &ItemId| id != first && world.item(id).is_ok_and(|it| it.template == *template);
    let stacks: Vec<_> = [first].into_iter().chain(scope.iter().copied().filter(is_more)).collect();
    match count {
        Some(wanted) => parts(world, stacks, wanted),
        None => Ok(whole(if name.text == rest.text { vec![first] } else { stacks })),
    }
}

/// So many out of these stacks, and out of one if any holds enough.
pub(super) fn parts(world: &World, stacks: Vec<ItemId>, mut wanted: u32) -> Outcome<Portions> {
    let amounts: Vec<_> = stacks.into_iter().filter_map(|id| Some((id, world.item(id).ok()?.amount))).collect();
    if let Some(&(id, _)) = amounts.iter().find(|&&(_, amount)| amount >= wanted) {
        return Ok(vec![(id, Some(wanted))]);
    }
    let mut parts = Portions::new();
    for (id, amount) in amounts.into_iter().take(MAX_STACKS) {
        let part = amount.min(wanted);
        wanted -= part;
        if part > 0 {
            parts.push((id, Some(part)));
        }
    }
    NOT_THAT_MANY.when(wanted > 0)?;
    Ok(parts)
}

pub(super) fn move_all(world: &mut World, player: MobileId, portions: Portions, to: Destination) -> Outcome {
    for (item, amount) in portions {
        world.enqueue(player, Command::Move { item, amount, to });
    }
    Ok(())
}
