//! Makes the schema, migrates it, and refuses a database of another version.

use liegeward_core::rules::cluster::{DatabaseError, DatabaseResult, MESSAGE_VERSION};

use crate::{connection::Connection, transaction};

/// Each leads to the next version. One that has been released never changes.
const MIGRATIONS: &[&str] = &[include_str!("migrations/1.sql")];
const OLDEST_POSTGRESQL: i32 = 15;

#[derive(Clone, Copy, Default, PartialEq)]
struct Versions {
    schema: i32,
    messages: i32,
}

const OWN: Versions = Versions { schema: MIGRATIONS.len() as i32, messages: MESSAGE_VERSION as i32 };

impl std::fmt::Display for Versions {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "schema {} and messages {}", self.schema, self.messages)
    }
}

pub fn check_server(connection: &mut Connection) -> DatabaseResult {
    let sql = "SELECT current_setting('server_version_num')::integer / 10000, current_setting('server_encoding')";
    let row = connection.query_one(sql, &[])?;
    let (version, encoding): (i32, &str) = (row.get(0), row.get(1));
    if version < OLDEST_POSTGRESQL {
        return Err(DatabaseError(format!("a cluster needs PostgreSQL {OLDEST_POSTGRESQL} or later, not {version}")));
    }
    if !["UTF8", "SQL_ASCII"].contains(&encoding) {
        return Err(DatabaseError(format!("a cluster's database must have the encoding UTF8, not {encoding}")));
    }
    Ok(())
}

/// For a process that is no realm, and so changes no version.
pub fn check(connection: &mut Connection) -> DatabaseResult {
    match read(connection)? {
        Some((versions, _)) if versions == OWN => Ok(()),
        Some((versions, realm)) => Err(mismatch(versions, &realm)),
        None => Err(DatabaseError("no realm has joined the database of cluster.url yet".to_owned())),
    }
}

/// An older database is brought up to date, but only while no other realm uses it.
pub fn upgrade(connection: &mut Connection, realm: &str) -> DatabaseResult {
    if read(connection)?.is_some_and(|(versions, _)| versions == OWN) {
        return Ok(());
    }
    connection.execute(transaction::BEGIN_WRITING)?;
    let (found, upgraded_by) = read(connection)?.unwrap_or_default();
    if found.schema > OWN.schema || found.messages > OWN.messages {
        return Err(mismatch(found, &upgraded_by));
    }
    if found != OWN {
        if found.schema > 0 {
            check_no_others(connection, realm, found)?;
        }
        for migration in &MIGRATIONS[found.schema as usize..] {
            connection.execute(migration)?;
        }
        let sql = "UPDATE liegeward.cluster SET schema_version = $1, message_version = $2, upgraded_by = $3";
        connection.query(sql, &[&OWN.schema, &OWN.messages, &realm])?;
    }
    connection.execute("COMMIT")
}

fn check_no_others(connection: &mut Connection, realm: &str, found: Versions) -> DatabaseResult {
    let sql = "SELECT string_agg(name, ', ' ORDER BY name) FROM liegeward.realms \
               WHERE name <> $1 AND hashtext(name)::oid IN (SELECT objid FROM pg_locks \
                   WHERE locktype = 'advisory' AND classid = $2::integer::oid AND objsubid = 2 AND granted \
                   AND database = (SELECT oid FROM pg_database WHERE datname = current_database()))";
    match connection.query_one(sql, &[&realm, &transaction::REALM_LOCKS])?.get::<_, Option<&str>>(0) {
        Some(others) => Err(DatabaseError(format!(
            "this Liegeward has {OWN}, but these realms still run with {found}: {others}; stop them first"
        ))),
        None => Ok(()),
    }
}

/// With the realm that last changed them.
fn read(connection: &mut Connection) -> DatabaseResult<Option<(Versions, String)>> {
    let sql = "SELECT FROM pg_tables WHERE schemaname = 'liegeward' AND tablename = 'cluster'";
    if connection.query(sql, &[])?.is_empty() {
        return Ok(None);
    }
    let row =
        connection.query_one("SELECT schema_version, message_version, upgraded_by FROM liegeward.cluster", &[])?;
    Ok(Some((Versions { schema: row.get(0), messages: row.get(1) }, row.get(2))))
}

fn mismatch(found: Versions, realm: &str) -> DatabaseError {
    DatabaseError(format!(
        "the realm {realm} has brought the cluster to {found}, but this Liegeward has {OWN}; \
         run the same version in every realm"
    ))
}
