//! Taking a character out of the world with all that goes along, and bringing one in from another world.
//!
//! Nothing is made or destroyed by this, so no rule and no script hears of it.

use serde::{Deserialize, Serialize};

use super::World;
use crate::{
    content::items::GOLD,
    model::{EntityId, Gold, GoldAccount, Item, ItemId, LedgerReason, Mobile, MobileId, Position, Presence, calendar},
    protocol::{Failure, MoveKind, Outcome},
};

/// Copies of a character and of all that goes with it.
#[derive(Serialize, Deserialize)]
pub struct Travellers {
    pub character: Mobile,
    pub creatures: Vec<Mobile>,
    /// Each after the container that holds it.
    pub items: Vec<Item>,
    /// The bank balance, and hirelings' purses.
    pub balances: Vec<(GoldAccount, Gold)>,
}

impl Travellers {
    pub fn ids(&self) -> impl Iterator<Item = EntityId> {
        let mobiles = [&self.character].into_iter().chain(&self.creatures).map(|mobile| mobile.id.into());
        mobiles.chain(self.items.iter().map(|item| item.id.into()))
    }

    /// In coins and in balances.
    pub fn gold(&self) -> Gold {
        self.coins() + self.balances.iter().map(|&(_, balance)| balance).sum()
    }

    fn coins(&self) -> Gold {
        self.items.iter().filter(|item| item.template == GOLD).map(|item| Gold(item.amount.into())).sum()
    }

    /// All the pieces of all the stacks, other than coins.
    pub fn pieces(&self) -> u64 {
        self.items.iter().filter(|item| item.template != GOLD).map(|item| u64::from(item.amount)).sum()
    }

    fn accounts(&self) -> Vec<(GoldAccount, Gold)> {
        let mut accounts = self.balances.clone();
        accounts.push((GoldAccount::Coins, self.coins()));
        accounts.retain(|&(_, sum)| sum > Gold(0));
        accounts
    }
}

impl World {
    /// Whether this is only the record that a character has left behind in sailing to another realm.
    pub fn is_abroad(&self, character: MobileId) -> bool {
        self.player(character).is_ok_and(|player| player.voyager.is_abroad())
    }

    /// Pets that a seller or a pen keeps do not go along, nor does the container `left_behind`.
    pub fn copy_travellers(&self, character: MobileId, left_behind: Option<ItemId>) -> Outcome<Travellers> {
        let mut mobiles = vec![self.mobile(character)?];
        for &id in &mobiles[0].owned {
            let creature = self.mobile(id)?;
            if !matches!(creature.presence, Presence::Penned | Presence::ForSale) {
                mobiles.push(creature);
            }
        }
        let mut items = Vec::new();
        let mut balances = vec![(GoldAccount::Bank(character), self.balance(&GoldAccount::Bank(character)))];
        let mut next = 0;
        while let Some(&bearer) = mobiles.get(next) {
            for &worn in bearer.worn.iter().filter(|&&worn| Some(worn) != left_behind) {
                for id in [worn].into_iter().chain(self.contents_within(worn)) {
                    let item = self.item(id)?;
                    if let Some(captive) = &item.details().captive {
                        mobiles.push(self.mobile(captive.creature())?);
                    }
                    items.push(item.clone());
                }
            }
            balances.push((GoldAccount::Purse(bearer.id), self.balance(&GoldAccount::Purse(bearer.id))));
            next += 1;
        }
        balances.retain(|&(_, balance)| balance > Gold(0));
        let creatures = mobiles[1..].iter().copied().cloned().collect();
        Ok(Travellers { character: mobiles[0].clone(), creatures, items, balances })
    }

    /// Removes what was just copied. The character must be offline. Its record stays, with no timers.
    pub fn take_out(&mut self, travellers: &Travellers, sink: LedgerReason) -> Outcome {
        for creature in &travellers.creatures {
            self.withdraw(creature.id, Presence::Away, MoveKind::Quietly)?;
            self.set_home(creature.id, None)?;
        }
        for creature in &travellers.creatures {
            self.mobiles.remove(creature.id.0);
            self.timers.forget(creature.id.into(), &creature.timers);
        }
        for item in &travellers.items {
            self.items.remove(item.id.0);
            self.timers.forget(item.id.into(), &item.details().timers);
        }
        self.unsaved.entities.extend(travellers.ids());

        let record = self.mobiles.get(travellers.character.id.0).ok_or(Failure::Gone)?;
        let owned = record.owned.iter().copied().filter(|&creature| self.exists(creature.into())).collect();
        let worn = record.worn.iter().copied().filter(|&item| self.exists(item.into())).collect();
        let record = self.mobile_mut(travellers.character.id)?;
        (record.owned, record.worn) = (owned, worn);
        let timers = std::mem::take(&mut record.timers);
        self.timers.forget(travellers.character.id.into(), &timers);

        self.flows.entry(sink.name()).or_default().items -= i128::from(travellers.pieces());
        for (account, sum) in travellers.accounts() {
            self.tables.ledger.post(&account, &GoldAccount::Sink(sink), sum, calendar::day_number(self.now));
        }
        Ok(())
    }

    /// Those that the next mobile and the next item will be given.
    pub fn next_ids(&self) -> (MobileId, ItemId) {
        (self.next_mobile, self.next_item)
    }

    /// An id of the same kind that nothing has, and that nothing will be given.
    pub fn reserve_id(&mut self, like: EntityId) -> Outcome<EntityId> {
        let free = match like {
            EntityId::Mobile(_) => self.take_mobile_id().map(EntityId::from),
            EntityId::Item(_) => self.take_item_id().map(EntityId::from),
        };
        free.ok_or_else(|| Failure::fault("the world has no ids left"))
    }

    /// Their ids are reserved ones, except that the character may have that of its own record here. It then keeps what
    /// that record holds, which can leave it with two containers on one layer. The character is offline.
    pub fn bring_in(&mut self, travellers: Travellers, at: Position, source: LedgerReason) -> Outcome {
        self.unsaved.entities.extend(travellers.ids());
        self.flows.entry(source.name()).or_default().items += i128::from(travellers.pieces());
        // Not through `post`, which would count the gold as this account's gain.
        for (account, sum) in travellers.accounts() {
            self.tables.ledger.post(&GoldAccount::Source(source), &account, sum, calendar::day_number(self.now));
        }

        let Travellers { mut character, creatures, items, .. } = travellers;
        let owner = character.id;
        if let Some(record) = self.mobiles.remove(owner.0) {
            self.timers.forget(owner.into(), &record.timers);
            (character.worn, character.owned, character.guild) = (record.worn, record.owned, record.guild);
            character.revision = record.revision.wrapping_add(1);
        }
        let presences: Vec<_> = creatures.iter().map(|creature| (creature.id, creature.presence)).collect();
        for mut mobile in [character].into_iter().chain(creatures) {
            let id = mobile.id;
            (mobile.position, mobile.presence) = (at, Presence::Away);
            self.mobiles.insert(id.0, mobile);
            self.index_mobile(id)?;
        }
        self.mobile_mut_untracked(owner)?.owned.sort_unstable();
        for item in items {
            let id = item.id;
            self.timers.index(id.into(), &item.details().timers);
            self.items.insert(id.0, item);
            self.attach(id)?;
        }
        for (creature, presence) in presences {
            match presence {
                Presence::Present => self.place(creature, at, MoveKind::Quietly)?,
                elsewhere => self.withdraw(creature, elsewhere, MoveKind::Quietly)?,
            }
        }
        Ok(())
    }
}
