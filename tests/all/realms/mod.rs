//! Realms as real processes, on a PostgreSQL that each test starts for itself.

mod kills;
mod logins;
mod operating;
pub mod postgres;
pub mod realm;
mod sailing;
mod watching;
