//! Ignores, mutes and bans hold in every realm.
//!
//! Each takes effect at once where it is set, even with the database down. It is then copied to the database, where the
//! last change wins, and from there to every realm.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::state::Restriction;
use crate::{
    model::{Ban, WallTime},
    protocol::{Failure, Outcome},
    rules::cluster::{self, Database, DatabaseResult, Record, Request},
    world::{HostRequest, World},
};

crate::cluster_kinds! {
    record Terms;
    request ShareRestrictions;
}

/// Changes are gathered for this long, so that nobody keeps the database busy by making them.
const PAUSE: Duration = Duration::from_secs(1);
const MOST_AT_ONCE: usize = 100;

/// Of a restriction that is set. Its key is the `Restriction`, as JSON.
#[derive(Default, Serialize, Deserialize)]
struct Terms {
    reason: String,
    ends_at: Option<WallTime>,
}

impl Terms {
    fn of_ban(ban: &Ban) -> Terms {
        Terms { reason: ban.reason.clone(), ends_at: ban.ends_at.map(|end| WallTime(end as i64)) }
    }

    fn into_ban(self) -> Ban {
        Ban { reason: self.reason, ends_at: self.ends_at.map(|end| end.0 as u64) }
    }
}

/// Call it after setting or lifting one.
pub fn share(world: &mut World, restriction: Restriction) {
    if cluster::is_member(world) {
        world.tables.contact.unshared.insert(restriction, ());
        send_soon(world);
    }
}

fn send_soon(world: &mut World) {
    let tables = &mut world.tables.contact;
    if !tables.is_sharing_due && !tables.unshared.is_empty() {
        tables.is_sharing_due = true;
        world.after(PAUSE, |world| {
            world.tables.contact.is_sharing_due = false;
            send(world)
        });
    }
}

fn send(world: &mut World) -> Outcome {
    let unshared: Vec<_> = world.tables.contact.unshared.keys().take(MOST_AT_ONCE).cloned().collect();
    if !unshared.is_empty() && cluster::check_up(world).is_ok() {
        let changes = unshared.iter().map(|restriction| (restriction.clone(), terms(world, restriction))).collect();
        cluster::send(world, &ShareRestrictions(changes))?;
        for restriction in &unshared {
            world.tables.contact.unshared.remove(restriction);
        }
    }
    if cluster::status(world) == cluster::Status::Up {
        send_soon(world);
    }
    Ok(())
}

pub(super) fn catch_up(world: &mut World) -> Outcome {
    note_own_on_joining(world);
    send(world)
}

/// A world that joins brings all that it holds. This comes before the first copy, so that it sends none of those back.
fn note_own_on_joining(world: &mut World) {
    if world.tables.contact.has_joined.is_empty() {
        world.tables.contact.has_joined.insert((), ());
        for restriction in all(world) {
            world.tables.contact.unshared.insert(restriction, ());
        }
    }
}

/// A world that has left keeps them all.
pub(super) fn stop_sharing(world: &mut World) {
    let tables = &mut world.tables.contact;
    tables.has_joined.remove(&());
    tables.unshared.clear();
}

fn all(world: &World) -> Vec<Restriction> {
    let (tables, mut all) = (&world.tables, Vec::new());
    for (listener, list) in tables.contact.ignore_lists.iter() {
        all.extend(list.iter().map(|it| Restriction::Ignore { listener: listener.clone(), ignored: it.clone() }));
    }
    let muted = tables.contact.muted_until.keys().chain(tables.contact.muted_until_date.keys());
    all.extend(muted.cloned().map(Restriction::Mute));
    let banned = tables.accounts.iter().filter(|(_, account)| account.ban.is_some());
    all.extend(banned.map(|(key, _)| Restriction::AccountBan(key.clone())));
    all.extend(tables.address_bans.keys().copied().map(Restriction::AddressBan));
    all.retain(|restriction| terms(world, restriction).is_some());
    all
}

/// As it stands in this realm. `None` if it is not set.
fn terms(world: &World, restriction: &Restriction) -> Option<Terms> {
    match restriction {
        Restriction::Ignore { listener, ignored } => {
            world.tables.contact.ignore_lists.get(listener)?.contains(ignored).then(Terms::default)
        }
        Restriction::Mute(account) => {
            let left = world.tables.contact.mute_left(account, world.now(), world.wall_clock());
            (!left.is_zero()).then(|| Terms { ends_at: Some(world.wall_clock().plus(left)), ..Terms::default() })
        }
        Restriction::AccountBan(account) => world.tables.accounts.get(account)?.ban.as_ref().map(Terms::of_ban),
        Restriction::AddressBan(network) => world.tables.address_bans.get(network).map(Terms::of_ban),
    }
}

impl Record for Terms {
    const BOOK: &'static str = "restrictions";
    const IS_COPIED: bool = true;

    fn changed(world: &mut World, key: &str, terms: Option<Terms>) -> Outcome {
        let restriction: Restriction = serde_json::from_str(key).map_err(Failure::fault)?;
        note_own_on_joining(world);
        if world.tables.contact.unshared.contains_key(&restriction) {
            return Ok(());
        }
        match restriction {
            Restriction::Ignore { listener, ignored } => {
                world.tables.contact.set_ignored(&listener, ignored, terms.is_some());
            }
            Restriction::Mute(account) => {
                world.tables.contact.lift_mute(&account);
                if let Some(end) = terms.and_then(|terms| terms.ends_at) {
                    world.tables.contact.muted_until_date.insert(account, end);
                }
            }
            Restriction::AccountBan(ref account) => {
                world.tables.accounts.get_or_default(account.clone()).ban = terms.map(Terms::into_ban);
                world.request(HostRequest::EnforceBan(restriction));
            }
            Restriction::AddressBan(network) => {
                match terms {
                    Some(terms) => world.tables.address_bans.insert(network, terms.into_ban()),
                    None => world.tables.address_bans.remove(&network),
                };
                world.request(HostRequest::EnforceBan(restriction));
            }
        }
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct ShareRestrictions(Vec<(Restriction, Option<Terms>)>);

impl Request for ShareRestrictions {
    const KIND: &'static str = "share-restrictions";
    type Answer = ();

    fn decide(&self, database: &mut Database) -> DatabaseResult {
        for (restriction, terms) in &self.0 {
            let key = serde_json::to_string(restriction)?;
            match terms {
                Some(terms) => database.put(&key, terms)?,
                None => database.remove::<Terms>(&key)?,
            }
        }
        Ok(())
    }

    /// The restored world's copies are brought up to date like any other's.
    fn forgotten(self, _: &mut World, (): ()) -> Outcome {
        Ok(())
    }
}
