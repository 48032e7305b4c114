//! Bringing mobiles into the world, moving them and taking them out, with every index kept in step.

use std::time::Duration;

use super::{
    GameEvent, MobileMove, World,
    player_grid::Viewer,
    sectors::{Positioned, share_a_sector},
    showing::Move,
};
use crate::{
    model::{Direction, GoldAccount, ItemId, LedgerReason, Mobile, MobileId, Position, Presence, SpawnHome, words},
    protocol::{Failure, MoveKind, Outcome},
    rules::pets::state::FollowerService,
};

crate::messages! {
    NO_IDS_LEFT("mobiles-no-ids-left") = "The world has no ids left for another mobile.";
}

/// First thinks are spread over this many milliseconds, so that a waking town does not think all at once.
const THINK_SPREAD_MS: u32 = 500;
/// Thinks fall on multiples of this, so that many share one entry of the timer queue.
const THINK_GRAIN_MS: u32 = 50;

impl World {
    /// Gives it an id. It is out of the world until it is placed.
    pub fn add_mobile(&mut self, mut mobile: Mobile) -> Outcome<MobileId> {
        let id = self.take_mobile_id().ok_or(NO_IDS_LEFT)?;
        (mobile.id, mobile.presence) = (id, Presence::Away);
        self.unsaved.entities.insert(id.into());
        self.mobiles.insert(id.0, mobile);
        self.index_mobile(id)?;
        Ok(id)
    }

    pub(super) fn take_mobile_id(&mut self) -> Option<MobileId> {
        let id = self.mobiles.free_id(self.next_mobile.0, ItemId::FIRST.0)?;
        self.next_mobile = MobileId(id + 1);
        Some(MobileId(id))
    }

    /// Enters a mobile in every index but the sectors.
    pub(super) fn index_mobile(&mut self, id: MobileId) -> Outcome {
        let mobile = self.mobiles.get(id.0).ok_or(Failure::Gone)?;
        self.timers.index(id.into(), &mobile.timers);
        if mobile.is_player() {
            self.characters.insert(mobile.name.to_lowercase(), id);
            self.likenesses.insert((words::likeness(&mobile.name), id));
        }
        if let Some(home) = &mobile.home {
            self.residents.entry(home.region.clone()).or_default().push(id);
        }
        if let Some(owner) = mobile.owner() {
            self.mobile_mut_untracked(owner)?.owned.push(id);
        }
        Ok(())
    }

    /// Puts a mobile on a tile, from wherever it is. Followers stay; travel that brings them is a rule.
    pub fn place(&mut self, id: MobileId, at: Position, how: MoveKind) -> Outcome {
        let mobile = self.mobile(id)?;
        if mobile.is_present() {
            return self.relocate(id, at, mobile.facing, false, how);
        }
        self.set_presence(id, Presence::Present)?;
        self.mobile_mut_untracked(id)?.position = at;
        match self.online.get(&id) {
            Some(online_state) => self.player_grid.add(Viewer { player: id, recipient: online_state.recipient }, at),
            None => self.sectors.add_mobile(id, at),
        }
        self.show_arrival(id, at, how);
        self.wake(id);
        Ok(())
    }

    /// A step or a turn that the terrain has allowed.
    pub fn walk(&mut self, id: MobileId, to: Position, facing: Direction, running: bool) -> Outcome {
        self.relocate(id, to, facing, running, MoveKind::Walked)
    }

    /// Turns a creature towards a tile. A player's client owns its own facing.
    pub fn face(&mut self, id: MobileId, towards: Position) -> Outcome {
        let mobile = self.present(id)?;
        match mobile.position.direction_to(towards) {
            Some(facing) if facing != mobile.facing && !mobile.is_player() => {
                self.walk(id, mobile.position, facing, false)
            }
            _ => Ok(()),
        }
    }

    fn relocate(&mut self, id: MobileId, to: Position, facing: Direction, running: bool, how: MoveKind) -> Outcome {
        let mobile = self.mobiles.get_mut(id.0).filter(|mobile| mobile.is_present()).ok_or(Failure::Gone)?;
        let from = std::mem::replace(&mut mobile.position, to);
        mobile.facing = facing;
        let moves_a_view = from != to && mobile.is_player() && self.player_grid.shift(id, from, to);
        self.unsaved.moved.insert(id, MobileMove { id, position: to, facing });
        if from != to && !moves_a_view {
            self.sectors.remove_mobile(id, from);
            self.sectors.add_mobile(id, to);
        }
        let made = Move { mobile: id, from, to, moves_a_view };
        if how == MoveKind::Walked {
            self.show_step(made, running);
        } else {
            self.show_jump(made, how);
        }
        if share_a_sector(from, to) {
            return Ok(());
        }
        if moves_a_view {
            self.wake_around(to);
            self.sectors.player_went(from);
        } else {
            self.wake(id);
        }
        Ok(())
    }

    /// Takes a mobile out of the world, whole, into a stable, under a rider or away.
    pub fn withdraw(&mut self, id: MobileId, to: Presence, how: MoveKind) -> Outcome {
        let mobile = self.mobile(id)?;
        if mobile.is_present() {
            let at = mobile.position;
            if self.player_grid.remove(id, at).is_none() {
                self.sectors.remove_mobile(id, at);
            }
            self.show_departure(id, at, how);
        }
        self.set_presence(id, to)
    }

    fn set_presence(&mut self, id: MobileId, presence: Presence) -> Outcome {
        let mobile = self.mobile_mut_untracked(id)?;
        let (was, owner) = (std::mem::replace(&mut mobile.presence, presence), mobile.owner());
        mobile.trail = Default::default();
        self.unsaved.entities.insert(id.into());
        if let Presence::RiddenBy(rider) = was {
            self.mobile_mut(rider)?.mount = None;
        }
        if let Presence::RiddenBy(rider) = presence {
            self.mobile_mut(rider)?.mount = Some(id);
        }
        if let Some(owner) = owner {
            self.touch_status(owner);
        }
        Ok(())
    }

    /// Destroys a mobile and all that it carries. What it owned or rode is left to the rules, which hear `Removed`.
    pub fn remove_mobile(&mut self, id: MobileId, why: LedgerReason) -> Outcome {
        if self.is_online(id) {
            self.take_offline(id)?;
        }
        if let Some(mount) = self.mobile(id)?.mount {
            self.place(mount, self.mobile(id)?.position, MoveKind::Quietly)?;
        }
        self.withdraw(id, Presence::Away, MoveKind::Quietly)?;
        for item in self.mobile(id)?.worn.clone() {
            self.remove_item(item, why)?;
        }
        self.close_accounts_of(id, why);
        self.set_home(id, None)?;
        let service = self.set_service(id, None)?;
        let mobile = Mobile { service: service.map(Box::new), ..self.mobiles.remove(id.0).ok_or(Failure::Gone)? };
        self.timers.forget(id.into(), &mobile.timers);
        if mobile.is_player() {
            self.characters.remove(&mobile.name.to_lowercase());
            self.likenesses.remove(&(words::likeness(&mobile.name), id));
        }
        self.report(GameEvent::Removed(Box::new(mobile)));
        Ok(())
    }

    /// For a character that is not in the world. The name must be free.
    pub fn rename_character(&mut self, id: MobileId, name: &str) -> Outcome {
        let old = std::mem::replace(&mut self.mobile_mut(id)?.name, name.into());
        self.characters.remove(&old.to_lowercase());
        self.characters.insert(name.to_lowercase(), id);
        self.likenesses.remove(&(words::likeness(&old), id));
        self.likenesses.insert((words::likeness(name), id));
        Ok(())
    }

    /// Changes whom a creature works for, and returns its old service.
    pub fn set_service(&mut self, id: MobileId, service: Option<FollowerService>) -> Outcome<Option<FollowerService>> {
        let new_owner = service.as_ref().map(|service| service.owner());
        if let Some(owner) = new_owner {
            self.mobile(owner)?;
        }
        if service.as_ref().is_none_or(|service| service.hired().is_none()) {
            self.close_account(GoldAccount::Purse(id), LedgerReason::DISMISSED_HIRELINGS);
        }
        let old = std::mem::replace(&mut self.mobile_mut(id)?.service, service.map(Box::new));
        if let Some(old) = &old {
            self.touch_status(old.owner());
            if let Some(owner) = self.mobiles.get_mut(old.owner().0) {
                owner.owned.retain(|&owned| owned != id);
            }
        }
        if let Some(owner) = new_owner {
            self.touch_status(owner);
            let owned = &mut self.mobile_mut_untracked(owner)?.owned;
            owned.insert(owned.partition_point(|&other| other < id), id);
        }
        Ok(old.map(|service| *service))
    }

    /// Changes the spawn region that a creature counts for, and returns its old one.
    pub fn set_home(&mut self, id: MobileId, home: Option<SpawnHome>) -> Outcome<Option<SpawnHome>> {
        let region = home.as_ref().map(|home| home.region.clone());
        let old = std::mem::replace(&mut self.mobile_mut(id)?.home, home);
        if let Some(residents) = old.as_ref().and_then(|old| self.residents.get_mut(&old.region)) {
            residents.retain(|&resident| resident != id);
        }
        if let Some(region) = region {
            self.residents.entry(region).or_default().push(id);
        }
        Ok(old)
    }

    pub fn residents(&self, region: &str) -> &[MobileId] {
        self.residents.get(region).map_or(&[], Vec::as_slice)
    }

    fn spot_mobiles(&self, centre: Position, tiles: u16) -> impl Iterator<Item = Positioned<MobileId>> {
        self.sectors.near(centre, tiles, |sector| &sector.mobiles).chain(self.player_grid.players_near(centre, tiles))
    }

    /// Players and creatures, nearest first and then by id.
    pub fn mobiles_near(&self, centre: Position, tiles: u16) -> Vec<MobileId> {
        nearest_first(centre, self.spot_mobiles(centre, tiles))
    }

    /// As `mobiles_near`, but only those that are wanted are sorted.
    pub fn mobiles_where(&self, centre: Position, tiles: u16, wanted: impl Fn(&Mobile) -> bool) -> Vec<MobileId> {
        let near = self.spot_mobiles(centre, tiles);
        nearest_first(centre, near.filter(|spotted| self.mobile(spotted.what).is_ok_and(&wanted)))
    }

    /// The creatures within so many tiles of `here` that are not as near to `before`, by id.
    pub fn creatures_met(&self, here: Position, before: Position, tiles: u16) -> Vec<MobileId> {
        let mut met = Vec::new();
        self.sectors.visit_only_near(here, Some(before), tiles, &mut |entity| met.extend(entity.mobile()));
        met.sort_unstable();
        met
    }

    /// As `mobiles_near`, and much cheaper among many creatures.
    pub fn players_near(&self, centre: Position, tiles: u16) -> Vec<MobileId> {
        nearest_first(centre, self.player_grid.players_near(centre, tiles))
    }

    pub fn is_occupied(&self, at: Position) -> bool {
        self.spot_mobiles(at, 0).next().is_some()
    }

    /// Whether a player is near enough for creatures there to think.
    pub fn is_awake(&self, at: Position) -> bool {
        self.sectors.is_awake(at)
    }

    pub(super) fn wake_around(&mut self, at: Position) {
        let mut woken = self.sectors.player_came(at);
        woken.sort_unstable();
        for creature in woken {
            self.wake(creature);
        }
    }

    fn wake(&mut self, id: MobileId) {
        let Some(mobile) = self.mobiles.get_mut(id.0) else { return };
        if !mobile.awake && !mobile.is_player() && self.sectors.is_awake(mobile.position) {
            mobile.awake = true;
            let to_grain = THINK_GRAIN_MS - (self.now.0 % u64::from(THINK_GRAIN_MS)) as u32;
            // By its tile, since its id depends on all that was made before it.
            let tile = u32::from(mobile.position.x) + 3 * u32::from(mobile.position.y);
            let spread = tile * THINK_GRAIN_MS % THINK_SPREAD_MS;
            self.schedule_think(id, Duration::from_millis((to_grain + spread).into()));
            self.report(GameEvent::Woke(id));
        }
    }

    /// Queues the think after this one and returns true, unless the creature has fallen asleep. The queueing comes
    /// first, so that nothing that goes wrong in a think can stop a mind for good.
    pub fn begin_think(&mut self, id: MobileId) -> bool {
        let Some(mobile) = self.mobiles.get_mut(id.0) else { return false };
        mobile.awake = mobile.is_present() && self.sectors.is_awake(mobile.position);
        let awake = mobile.awake;
        if awake {
            self.schedule_think(id, self.think_interval());
        }
        awake
    }
}

pub(super) fn nearest_first<T: Ord + Copy>(centre: Position, found: impl Iterator<Item = Positioned<T>>) -> Vec<T> {
    let mut found: Vec<_> = found.map(|spotted| (spotted.at.distance(centre), spotted.what)).collect();
    found.sort_unstable();
    found.into_iter().map(|(_, what)| what).collect()
}
