//! `cluster`: the commands that look at a cluster or change it, from any of its machines.

use std::collections::BTreeSet;

use anyhow::{bail, ensure};
use liegeward::{Home, server::database_url};
use liegeward_cluster::Session;
use liegeward_core::{
    model::{Key, words},
    rules::{
        cluster::{self, ALL, CharacterEntry, Database, DatabaseError, DatabaseResult, Realm, audit, membership},
        voyages,
    },
    world::World,
};

use super::{joining, remark, say};
use crate::cli::ClusterJob;

pub fn carry_out(home: Home, job: ClusterJob) -> anyhow::Result<()> {
    match job {
        ClusterJob::Status => status(&home),
        ClusterJob::Join(terms) => joining::join(home, &terms),
        ClusterJob::Leave { force } => joining::leave(home, force),
        ClusterJob::BringBack { realm } => bring_back(&home, &realm.trim().to_lowercase()),
        ClusterJob::Retire { realm, lose_characters } => retire(&home, &realm.trim().to_lowercase(), lose_characters),
    }
}

fn visit(home: &Home) -> anyhow::Result<Session> {
    Ok(Session::visiting(database_url(home, &home.shard.settings()?.cluster)?)?)
}

fn status(home: &Home) -> anyhow::Result<()> {
    let (now, realms, characters) = visit(home)?.read(|storage| {
        let mut database = Database::new(storage, "");
        Ok((database.now(), database.realms()?, database.list::<CharacterEntry>("", ALL)?))
    })?;
    for realm in realms {
        let own: Vec<_> = characters.iter().map(|(_, entry)| entry).filter(|entry| entry.realm == realm.name).collect();
        let at_sea = own.iter().filter(|entry| entry.is_at_sea).count();
        let state = if realm.is_up {
            format!("up, {} online", realm.players)
        } else {
            let silence = std::time::Duration::from_secs((now.0 - realm.last_heartbeat.0).max(0).unsigned_abs());
            format!("down for {}", words::span(silence))
        };
        let Realm { name, unread, unsent, .. } = realm;
        let held = own.len() - at_sea;
        say(format_args!(
            "{name}: {state}; characters {held}, sailing to it {at_sea}, unread {unread}, unsent {unsent}"
        ));
    }
    Ok(())
}

fn known_realm(database: &mut Database, name: &str) -> DatabaseResult<Realm> {
    let names: Vec<_> = database.realms()?.iter().map(|realm| realm.name.to_string()).collect();
    let unknown =
        || DatabaseError(format!("there is no realm {name}; the cluster has {}", words::listed(&names, "and")));
    database.realm(name)?.ok_or_else(unknown)
}

fn bring_back(home: &Home, realm: &str) -> anyhow::Result<()> {
    let returning = visit(home)?.write(|storage| {
        let database = &mut Database::new(storage, realm);
        known_realm(database, realm)?;
        voyages::bring_back(database, realm)
    })?;
    if returning.is_empty() {
        say(format_args!("Nobody is sailing to {realm}."));
    }
    tell_of_returning(&returning);
    Ok(())
}

fn tell_of_returning(names: &[Key]) {
    if !names.is_empty() {
        say(format_args!("Sent back to where they sailed from: {}", names.join(", ")));
    }
}

fn retire(home: &Home, realm: &str, may_lose_characters: bool) -> anyhow::Result<()> {
    let (returning, lost) = visit(home)?.write(|storage| {
        let database = &mut Database::new(storage, realm);
        if known_realm(database, realm)?.is_up {
            return Err(DatabaseError(format!("the realm {realm} is running; stop it first")));
        }
        let returning = voyages::bring_back(database, realm)?;
        let lost = membership::remove_realm(database)?;
        if !lost.is_empty() && !may_lose_characters {
            return Err(DatabaseError(format!(
                "nothing was changed, since {realm} still holds {}; let them sail first, or give --lose-characters",
                lost.join(", ")
            )));
        }
        Ok((returning, lost))
    })?;
    tell_of_returning(&returning);
    if !lost.is_empty() {
        say(format_args!("These characters are no longer in the cluster: {}", lost.join(", ")));
    }
    say(format_args!("The realm {realm} is retired."));
    Ok(())
}

/// For `check`, with the world as it is stored.
pub fn audit(home: &Home, world: &World) -> anyhow::Result<()> {
    let settings = &world.settings().cluster;
    let Some(realm) = cluster::own_realm(world).filter(|_| settings.is_on()) else {
        if settings.is_on() {
            database_url(home, settings)?;
        } else if let Some(realm) = cluster::own_realm(world) {
            bail!("this world is the realm {realm} of a cluster, but cluster.url is not set");
        }
        return Ok(());
    };
    let here = world.characters().filter(|&id| !world.is_abroad(id));
    let held: BTreeSet<Key> = here.filter_map(|id| Some(world.mobile(id).ok()?.name.clone())).collect();
    let findings = visit(home)?.read(|storage| audit::audit(&mut Database::new(storage, realm), world, &held))?;
    for fault in &findings.faults {
        remark(fault);
    }
    ensure!(findings.faults.is_empty(), "faults found in the cluster: {}", findings.faults.len());
    for skipped in &findings.remarks {
        remark(format_args!("warning: {skipped}"));
    }
    if findings.remarks.is_empty() {
        say(format_args!(
            "The cluster is sound: {realm} holds its own characters, and all that left a realm reached one."
        ));
    }
    Ok(())
}
