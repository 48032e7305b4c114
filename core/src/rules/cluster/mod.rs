//! Several realms that share one database, and the one mechanism by which anything passes between them.
//!
//! A rule queues a [`Request`] in the same checkpoint as its escrow, and the host sends it once that is on disk. The
//! database decides it once, and writes the answer, and any [`RealmMessage`], in the journals of the realms concerned.
//! A realm applies its journal in order, and stores how far it has got. One that is restored from a backup therefore
//! reads again all that happened since, its own forgotten requests included.

mod accounts;
pub mod audit;
mod database;
mod directory;
pub mod exchange;
mod inputs;
mod kinds;
pub mod membership;
mod outbox;
pub mod state;
mod status;
pub mod storage;

pub use accounts::{AccountChange, ChangeAccount, SharedAccount};
pub use database::{ALL, Database};
pub use directory::{add_character, character, characters_like, characters_of};
pub use inputs::{Input, apply, finish_input};
pub use kinds::{Broadcast, Kind, RealmMessage, Record, Request};
pub use outbox::{Upload, broadcast, next_upload, send, send_to_character, take_broadcasts, waiting};
pub use state::{Addresses, Cargo, CharacterEntry, Realm, Status};
pub use status::{
    ALONE, DOWN, check_open, check_up, clock, count_in, count_out, cursor, identity, is_member, outbox_len, own_realm,
    realm, realms, status,
};
pub use storage::{DatabaseError, DatabaseResult};

use super::module::RuleModule;
use crate::world::World;

/// Realms must agree on this. It rises with any change to a request, a message or a record that an older program
/// would read wrongly.
pub const MESSAGE_VERSION: u32 = 1;

pub struct Cluster;

impl RuleModule for Cluster {
    fn start(&self, world: &mut World) {
        directory::build_indexes(world);
    }
}
