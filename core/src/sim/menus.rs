//! Context menus. The menu is built again when an entry is chosen, so a choice is only ever one that still holds.

use super::{context::Context, modules::RULE_MODULES};
use crate::{
    model::{EntityId, MobileId},
    protocol::{Event, Menu, MenuEntry, Message, Outcome},
    rules::{
        module::MenuItem,
        naming,
        refusals::{OUT_OF_SIGHT, TOO_FAR},
    },
};

crate::messages! {
    NOT_OFFERED("menus-not-offered") = "That choice is no longer open.";
}

impl Context {
    fn menu(&self, player: MobileId, target: EntityId) -> Outcome<Vec<MenuItem>> {
        OUT_OF_SIGHT.unless(self.world().is_in_view(player, target))?;
        let mut menu = self.scripts().menu(target, player);
        for module in RULE_MODULES.iter().rev() {
            module.menu(&self.world(), player, target, &mut menu);
        }
        Ok(menu)
    }

    /// A menu with no entries is sent too, since a UO client asks for one at any click.
    pub(super) fn open_menu(&self, player: MobileId, target: EntityId) -> Outcome {
        let menu = self.menu(player, target)?;
        let mut world = self.world_mut();
        let entry =
            |item: MenuItem| MenuEntry { enabled: world.within(item.range, player, target), label: item.label.into() };
        let labels = menu.iter().map(|item| item.label.clone()).collect();
        let entries: Vec<_> = menu.into_iter().map(entry).collect();
        world.online_state_mut(player)?.menu = Some((target, labels));
        let name = naming::full_name(&world, target);
        world.send(player, Event::Menu(Menu { target, name, entries }));
        Ok(())
    }

    pub(super) fn choose_entry(&self, player: MobileId, target: EntityId, entry: usize) -> Outcome {
        let offered = self.world_mut().online_state_mut(player)?.menu.take().filter(|&(of, _)| of == target);
        let chosen = offered.and_then(|(_, labels)| labels.into_iter().nth(entry)).ok_or(NOT_OFFERED)?;
        self.choose(player, target, |label| *label == chosen)
    }

    pub(super) fn choose(&self, player: MobileId, target: EntityId, is_chosen: impl Fn(&Message) -> bool) -> Outcome {
        let item = self.menu(player, target)?.into_iter().find(|item| is_chosen(&item.label)).ok_or(NOT_OFFERED)?;
        let mut world = self.world_mut();
        TOO_FAR.unless(world.within(item.range, player, target))?;
        (item.action)(&mut world)
    }
}
