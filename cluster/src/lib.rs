//! The PostgreSQL database that a cluster's realms share. It holds no rule: `rules::cluster` in the core decides, and
//! this crate stores. Every call blocks, so a running server makes them on the thread of its [`Link`].

mod connection;
mod link;
mod notifications;
mod schema;
mod session;
mod transaction;
mod url;

pub use link::Link;
pub use session::{Round, Session};
pub use url::DatabaseUrl;
