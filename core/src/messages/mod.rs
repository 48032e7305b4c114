//! What the game says. Each message has a stable id and named arguments, so a shard can reword or translate it.
//!
//! A rule declares its messages with [`messages!`](crate::messages!) and says a [`Message`]. That is worded from the
//! [`Catalog`] in force, and reaches a frontend as a [`Text`].

mod catalog;
mod definition;
mod message;
mod text;

pub use catalog::{Catalog, CatalogError};
pub use definition::{DefinitionSource, MessageDefinition, built_in_definitions};
#[doc(hidden)]
pub use inventory::submit;
pub use message::Message;
pub use text::{Cliloc, Text};
