//! Whether everything in the cluster exists exactly once.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{
    database::{ALL, Database},
    exchange,
    kinds::Record,
    state::{CharacterEntry, Tally},
    status::{cursor, identity, outbox_len},
    storage::{DatabaseResult, RealmRow},
};
use crate::{
    model::{Key, LedgerReason, words},
    world::World,
};

#[derive(Debug, Default, PartialEq)]
pub struct Findings {
    pub faults: Vec<String>,
    /// What could not be compared, and why.
    pub remarks: Vec<String>,
}

/// What the realms that have left the cluster took with them.
#[derive(Default, Serialize, Deserialize)]
struct FormerRealms {
    tally: Tally,
    /// Those that were retired with something on its way, which is lost.
    unsettled: Vec<Key>,
}

impl Record for FormerRealms {
    const BOOK: &'static str = "former-realms";
    const IS_COPIED: bool = false;
}

/// Since the world joined.
pub fn tally(world: &World) -> Tally {
    let Some(member) = world.tables.cluster.member() else { return Tally::default() };
    Tally {
        gold: gold_gained(world) - member.gold_before,
        mobiles: member.received.mobiles as i64 - member.sent.mobiles as i64,
        items: member.received.items as i64 - member.sent.items as i64,
    }
}

pub(super) fn gold_gained(world: &World) -> i64 {
    let crossed = world.tables.ledger.flows().find(|(name, _)| *name == LedgerReason::OTHER_REALMS.name());
    crossed.map_or(0, |(_, flow)| flow.created.wrapping_sub(flow.destroyed) as i64)
}

pub(super) fn note_former_realm(database: &mut Database, row: &RealmRow) -> DatabaseResult {
    let mut former = database.get::<FormerRealms>("")?.unwrap_or_default();
    former.tally += row.tally;
    if !is_settled(row) {
        former.unsettled.push(row.realm.name.clone());
    }
    database.put("", &former)
}

fn is_settled(row: &RealmRow) -> bool {
    row.realm.unread == 0 && row.realm.unsent == 0
}

/// Compares one world with the directory, and all realms with one another. `held` names the world's own characters.
pub fn audit(database: &mut Database, world: &World, held: &BTreeSet<Key>) -> DatabaseResult<Findings> {
    let mut findings = Findings::default();
    let rows = database.storage.realms()?;
    let directory = database.list::<CharacterEntry>("", ALL)?;
    for (_, entry) in &directory {
        if !rows.iter().any(|row| row.realm.name == entry.realm) {
            findings.faults.push(format!("the character {} is in {}, which is no realm", entry.name, entry.realm));
        }
    }
    if let Some(identity) = identity(world) {
        let realm = &identity.realm;
        if exchange::own_row(&rows, identity)?.head == cursor(world).applied && outbox_len(world) == 0 {
            let here = directory.into_iter().filter(|(_, entry)| entry.realm == *realm && !entry.is_at_sea);
            compare_characters(realm, held, &here.map(|(_, entry)| entry.name).collect(), &mut findings);
        } else {
            findings.remarks.push(format!("the characters of {realm} were not compared, since it has not caught up"));
        }
    }
    compare_tallies(&rows, database.get("")?.unwrap_or_default(), &mut findings);
    Ok(findings)
}

fn compare_characters(realm: &str, held: &BTreeSet<Key>, listed: &BTreeSet<Key>, findings: &mut Findings) {
    for name in held.difference(listed) {
        findings.faults.push(format!("{realm} holds the character {name}, but the cluster does not have it there"));
    }
    for name in listed.difference(held) {
        findings.faults.push(format!("the cluster has the character {name} in {realm}, which does not hold it"));
    }
}

fn compare_tallies(rows: &[RealmRow], former: FormerRealms, findings: &mut Findings) {
    let busy: Vec<_> = rows.iter().filter(|row| !is_settled(row)).map(|row| row.realm.name.to_string()).collect();
    let skipped = "what has crossed between the realms was not added up";
    if !busy.is_empty() {
        findings.remarks.push(format!("{skipped}, since messages wait for {}", words::listed(&busy, "and")));
        return;
    }
    if let Some(realm) = former.unsettled.first() {
        findings.remarks.push(format!("{skipped}, since {realm} was retired while messages waited for it"));
        return;
    }
    let mut sum = former.tally;
    for row in rows {
        sum += row.tally;
    }
    for (what, surplus) in [("gold", sum.gold), ("mobiles", sum.mobiles), ("items", sum.items)] {
        if surplus != 0 {
            findings
                .faults
                .push(format!("the {what} that reached the realms, less what left them, comes to {surplus}"));
        }
    }
}
