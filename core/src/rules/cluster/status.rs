//! The cluster as the rules see it.

use super::state::{Cargo, Cursor, Identity, Realm, Status};
use crate::{
    model::{Key, WallTime},
    protocol::Outcome,
    world::World,
};

crate::messages! {
    pub ALONE("cluster-alone") = "This world has no other realms.";
    pub DOWN("cluster-down") = "The link to the other realms is down. Try again later.";
    CATCHING_UP("cluster-catching-up") = "This realm is catching up with the others. Try again in a moment.";
    RESTORED("cluster-restored") =
        "This realm has been restored from a backup, and opens once it has caught up with the other realms.";
}

/// With this many requests unanswered, players can start no more.
const MAX_BACKLOG: usize = 5000;

pub fn is_member(world: &World) -> bool {
    identity(world).is_some()
}

pub fn identity(world: &World) -> Option<&Identity> {
    world.tables.cluster.member().map(|member| &member.identity)
}

pub fn own_realm(world: &World) -> Option<&Key> {
    identity(world).map(|identity| &identity.realm)
}

pub fn cursor(world: &World) -> Cursor {
    world.tables.cluster.member().map(|member| member.cursor).unwrap_or_default()
}

pub fn status(world: &World) -> Status {
    match &world.tables.cluster.unstored.status {
        _ if !is_member(world) => Status::Alone,
        Some(status) => status.clone(),
        None => Status::Down("the database has not answered yet".to_owned()),
    }
}

/// Commands and timers ask this before they send a request.
pub fn check_up(world: &World) -> Outcome {
    match status(world) {
        Status::Alone => Err(ALONE.into()),
        Status::Down(_) => Err(DOWN.into()),
        Status::CatchingUp => Err(CATCHING_UP.into()),
        Status::Up => CATCHING_UP.when(outbox_len(world) >= MAX_BACKLOG),
    }
}

/// A restored world may hold characters who have since left it, so nobody plays until it knows.
pub fn check_open(world: &World) -> Outcome {
    RESTORED.when(world.tables.cluster.member().is_some_and(|member| member.is_restored))
}

/// By name, with this one, as last heard.
pub fn realms(world: &World) -> &[Realm] {
    &world.tables.cluster.unstored.realms
}

pub fn realm<'a>(world: &'a World, name: &str) -> Option<&'a Realm> {
    realms(world).iter().find(|realm| realm.name.eq_ignore_ascii_case(name.trim()))
}

/// The database's, as last heard.
pub fn clock(world: &World) -> WallTime {
    world.tables.cluster.unstored.clock.unwrap_or_else(|| world.wall_clock())
}

pub fn outbox_len(world: &World) -> usize {
    world.tables.cluster.outbox.len()
}

/// Notes what has left this world for another.
pub fn count_out(world: &mut World, cargo: Cargo) {
    if let Some(member) = world.tables.cluster.member_mut() {
        member.sent += cargo;
    }
}

/// Notes what has come from another world, or has come back.
pub fn count_in(world: &mut World, cargo: Cargo) {
    if let Some(member) = world.tables.cluster.member_mut() {
        member.received += cargo;
    }
}
