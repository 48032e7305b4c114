//! Brings a stored world of an older format up to the present one.

use rusqlite::Connection;

/// For each format from 2 on, the scripts that lead to it from the one before.
const STEPS: &[&[&str]] = &[&[
    include_str!("2/ledger.sql"),
    include_str!("2/servants.sql"),
    include_str!("2/combat.sql"),
    include_str!("2/pets.sql"),
    include_str!("2/scripts.sql"),
    include_str!("2/accounts.sql"),
    include_str!("2/social.sql"),
    include_str!("2/land.sql"),
]];

/// Goes up when an older Liegeward could no longer read the file whole.
pub const FORMAT: u32 = STEPS.len() as u32 + 1;

pub(super) fn format_of(connection: &Connection) -> rusqlite::Result<u32> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0))
}

/// In one transaction, so that a crash leaves the old format whole.
pub(super) fn migrate(connection: &mut Connection) -> rusqlite::Result<()> {
    let done = format_of(connection)? as usize - 1;
    let transaction = connection.transaction()?;
    for script in STEPS[done..].iter().copied().flatten() {
        transaction.execute_batch(script)?;
    }
    transaction.pragma_update(None, "user_version", FORMAT)?;
    transaction.commit()
}
