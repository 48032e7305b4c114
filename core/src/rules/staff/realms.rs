//! The realms as staff see them: the database's state, and what waits between them.

use std::time::Duration;

use crate::{
    model::words,
    protocol::{Message, Report},
    rules::cluster::{self, Realm, Status},
    world::World,
};

crate::messages! {
    TITLE("realms-panel-title") = "Realms";
    THIS_REALM("realms-panel-this-realm") = "This realm";
    DATABASE("realms-panel-database") = "Database";
    UNANSWERED("realms-panel-unanswered") = "Requests waiting here";
    IS_UP("realms-panel-up") = "up";
    IS_DOWN("realms-panel-down") = "down";
    IS_UNKNOWN("realms-panel-unknown") = "unknown";
    CATCHING_UP("realms-panel-catching-up") = "up, and this realm is catching up";
    DOWN_BECAUSE("realms-panel-down-because") = "down: { $cause }";
    AS_LAST_HEARD("realms-panel-as-last-heard") = "The realms are listed as they were when it last answered.";
    REALM_COLUMN("realms-panel-realm") = "Realm";
    STATE_COLUMN("realms-panel-state") = "State";
    PLAYERS_COLUMN("realms-panel-players") = "Players";
    SILENT_COLUMN("realms-panel-silent") = "Silent for";
    UNSENT_COLUMN("realms-panel-unsent") = "To send";
    UNREAD_COLUMN("realms-panel-unread") = "To read";
}

/// How long ago the realm's last heartbeat was, when this realm last heard of it.
pub fn silence(world: &World, realm: &Realm) -> Duration {
    Duration::from_secs(cluster::clock(world).0.saturating_sub(realm.last_heartbeat.0).max(0) as u64)
}

pub(super) fn overview(world: &World) -> Report {
    let (report, status) = (Report::new(TITLE), cluster::status(world));
    let database: Message = match &status {
        Status::Alone => return report.paragraph(cluster::ALONE),
        Status::Down(cause) => DOWN_BECAUSE.with("cause", cause),
        Status::CatchingUp => CATCHING_UP,
        Status::Up => IS_UP,
    };
    let mut report = report.facts([
        (THIS_REALM, cluster::own_realm(world).map(ToString::to_string).unwrap_or_default()),
        (DATABASE, database.to_string()),
        (UNANSWERED, cluster::outbox_len(world).to_string()),
    ]);
    let is_stale = matches!(status, Status::Down(_));
    if is_stale {
        report = report.paragraph(AS_LAST_HEARD);
    }
    let mut rows = Vec::new();
    for realm in cluster::realms(world) {
        let state = match realm.is_up {
            _ if is_stale => IS_UNKNOWN,
            true => IS_UP,
            false => IS_DOWN,
        };
        rows.push([
            realm.name.to_string(),
            state.to_string(),
            realm.players.to_string(),
            words::span(silence(world, realm)),
            realm.unsent.to_string(),
            realm.unread.to_string(),
        ]);
    }
    report.table([REALM_COLUMN, STATE_COLUMN, PLAYERS_COLUMN, SILENT_COLUMN, UNSENT_COLUMN, UNREAD_COLUMN], rows)
}
