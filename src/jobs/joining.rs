//! `cluster join` and `cluster leave`, for a world that has been played in. Its server must be stopped.

use std::rc::Rc;

use anyhow::{Context, bail, ensure};
use liegeward::{
    Home,
    server::{Server, database_url},
};
use liegeward_cluster::{Round, Session};
use liegeward_core::{
    model::Key,
    rules::{
        characters,
        cluster::{
            self, Database, DatabaseError, Input, Record, SharedAccount, exchange,
            membership::{self, Holdings},
        },
        voyages,
    },
    store::{DATABASE, StoreError},
};

use super::{remark, say};
use crate::cli::JoinTerms;

const HOW_TO_SETTLE: &str = "Settle each with --rename-character OLD=NEW or --rename-account OLD=NEW, or with \
                             --same-account NAME if one person has both";

fn open(home: Home) -> anyhow::Result<Rc<Server>> {
    if !home.folder.join(DATABASE).exists() {
        return Err(StoreError::Missing(home.folder).into());
    }
    Server::open(home, None, true)
}

fn connect(server: &Server) -> anyhow::Result<Session> {
    server.check_cluster_settings()?;
    let settings = &server.hub.content().settings.cluster;
    Ok(Session::in_place_of(database_url(&server.home, settings)?, &settings.realm.0)?)
}

/// What the terms change stays in memory until nothing clashes.
pub fn join(home: Home, terms: &JoinTerms) -> anyhow::Result<()> {
    let server = open(home)?;
    let (hub, mut session) = (&server.hub, connect(&server)?);
    let realm = hub.content().settings.cluster.realm.0.clone();
    let mut identity = cluster::identity(&hub.world()).cloned();
    ensure!(identity.as_ref().is_none_or(|it| it.admission.is_none()), "this world is the realm {realm} already");

    // With an identity, an earlier try was cut short after this step.
    if identity.is_none() {
        settle(&server, &mut session, terms)?;
        check_for_clashes(&server, &mut session, &realm)?;
        hub.change(|world| membership::apply_to_join(world, &realm, rand::random()));
        identity = cluster::identity(&hub.world()).cloned();
        server.close()?;
    }
    let holdings = Holdings::of(&hub.world());
    let admission = session.write(|storage| membership::admit(storage, &identity.unwrap_or_default(), &holdings))?;
    hub.take_from_cluster(&Input::Admitted(admission));
    server.close()?;
    let (accounts, characters) = (holdings.accounts.len(), holdings.characters.len());
    say(format_args!(
        "This world is now the realm {realm}. It brought accounts: {accounts}, characters: {characters}."
    ));
    Ok(())
}

fn settle(server: &Server, session: &mut Session, terms: &JoinTerms) -> anyhow::Result<()> {
    for (old, new) in &terms.rename_character {
        let character =
            server.hub.world().character_named(old).with_context(|| format!("there is no character {old}"))?;
        let name = characters::check_operators_name(&server.hub.world(), new)?;
        server.hub.change(|world| characters::rename(world, character, &name))?;
    }
    for (old, new) in &terms.rename_account {
        server.hub.rename_account(old, new).with_context(|| format!("cannot rename the account {old}"))?;
    }
    for name in &terms.same_account {
        let key = name.trim().to_lowercase();
        let shared = session.read(|storage| Database::new(storage, "").get::<SharedAccount>(&key))?;
        let is_here = server.hub.world().tables.accounts.contains_key(key.as_str());
        ensure!(is_here && shared.is_some(), "the account {key} is not in both this world and the cluster");
        server.hub.change(|world| SharedAccount::changed(world, &key, shared))?;
    }
    Ok(())
}

fn check_for_clashes(server: &Server, session: &mut Session, realm: &str) -> anyhow::Result<()> {
    let holdings = Holdings::of(&server.hub.world());
    let (namesake, clashes) = session.read(|storage| {
        let database = &mut Database::new(storage, realm);
        Ok((database.realm(realm)?, holdings.clashes(database)?))
    })?;
    ensure!(namesake.is_none(), "the realm {realm} is another world; choose another cluster.realm");
    ensure!(
        clashes.is_empty(),
        "nothing was changed, since the cluster already has\n  {}\n{HOW_TO_SETTLE}",
        clashes.join("\n  ")
    );
    Ok(())
}

pub fn leave(home: Home, force: bool) -> anyhow::Result<()> {
    let server = open(home)?;
    let realm = cluster::own_realm(&server.hub.world()).cloned().context("this world is in no cluster")?;
    match take_leave(&server, &realm, force) {
        Ok(()) => {}
        Err(cause) if force => remark(format_args!(
            "warning: {cause:#}\nIf the cluster still exists, run `liegeward cluster retire {realm}` at another realm"
        )),
        Err(cause) => bail!("{cause:#}\nThe world is still the realm {realm}. With --force it leaves all the same"),
    }
    server.hub.change(membership::forget_cluster);
    server.close()?;
    say(format_args!("The realm {realm} has left. Take cluster.url out of its settings, and it runs alone."));
    Ok(())
}

fn take_leave(server: &Server, realm: &Key, force: bool) -> anyhow::Result<()> {
    let mut session = connect(server)?;
    if session.read(|storage| Database::new(storage, realm).realm(realm))?.is_none() {
        return Ok(());
    }
    catch_up(server, &mut session)?;
    let ties: Vec<_> = voyages::ties_abroad(&server.hub.world()).iter().map(ToString::to_string).collect();
    ensure!(force || ties.is_empty(), "this world has ties to other realms\n  {}", ties.join("\n  "));
    let (identity, cursor) = {
        let world = server.hub.world();
        (cluster::identity(&world).cloned().unwrap_or_default(), cluster::cursor(&world))
    };
    Ok(session.write(|storage| {
        if exchange::own_row(&storage.realms()?, &identity)?.head != cursor.applied {
            return Err(DatabaseError("something has just arrived from another realm; try again".to_owned()));
        }
        let database = &mut Database::new(storage, realm);
        voyages::bring_back(database, realm)?;
        membership::remove_realm(database).map(drop)
    })?)
}

/// Until nothing waits in either direction, and the database knows that.
fn catch_up(server: &Server, session: &mut Session) -> anyhow::Result<()> {
    loop {
        let upload = cluster::next_upload(&server.hub.world(), 0);
        server.close()?;
        let (cursor, had_nothing) = (upload.heartbeat.cursor, upload.requests.is_empty());
        let identity = cluster::identity(&server.hub.world()).cloned().unwrap_or_default();
        let round = Round {
            identity,
            requests: upload.requests,
            heartbeat: Some(upload.heartbeat),
            cursor,
            ..Round::default()
        };
        let inputs = session.exchange(&round)?;
        for input in &inputs {
            server.hub.take_from_cluster(input);
        }
        let has_read_all =
            matches!(inputs.last(), Some(Input::Report { end: Some(end), .. }) if end.applied == cursor.applied);
        if had_nothing && has_read_all && cluster::outbox_len(&server.hub.world()) == 0 {
            return Ok(());
        }
    }
}
