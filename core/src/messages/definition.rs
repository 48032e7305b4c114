//! The built-in wording of each message, which stands beside the code that says it.

use std::{borrow::Cow, fmt};

/// Declares constants of [`Message`](crate::messages::Message), each with its id and its English in Fluent's syntax.
/// Backticks mark a command, which each frontend spells its own way.
///
/// ```
/// liegeward_core::messages! {
///     HUNGRY("example-hungry") = "{ $pet } is hungry. Type `feed { $pet }`.";
///     pub TOO_FAR("example-too-far", cliloc 500446) = "That is too far away.";
/// }
/// assert_eq!(HUNGRY.with("pet", "Bess").to_string(), "Bess is hungry. Type feed Bess.");
/// ```
#[macro_export]
macro_rules! messages {
    ($($(#[$doc:meta])* $visibility:vis $name:ident($id:literal $(, cliloc $cliloc:literal)?) = $english:literal;)+) => {
        $($(#[$doc])* $visibility const $name: $crate::messages::Message = $crate::messages::Message::from_id($id);)+

        $crate::messages::submit! {
            $crate::messages::DefinitionSource(|| {
                vec![$($crate::messages::MessageDefinition::new($id, $english) $(.with_cliloc($cliloc))?),+]
            })
        }
    };
}

#[derive(Clone, Debug)]
pub struct MessageDefinition {
    pub id: Cow<'static, str>,
    pub english: Cow<'static, str>,
    /// The number under which a UO client has the same words in its own language.
    pub cliloc: Option<u32>,
}

impl MessageDefinition {
    pub fn new(id: impl Into<Cow<'static, str>>, english: impl Into<Cow<'static, str>>) -> MessageDefinition {
        MessageDefinition { id: id.into(), english: english.into(), cliloc: None }
    }

    pub fn with_cliloc(self, number: u32) -> MessageDefinition {
        MessageDefinition { cliloc: Some(number), ..self }
    }
}

/// As an entry of a Fluent file.
impl fmt::Display for MessageDefinition {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{} = {}", self.id, self.english.replace('\n', "\n    "))?;
        if let Some(number) = self.cliloc {
            writeln!(out, "    .cliloc = {number}")?;
        }
        Ok(())
    }
}

/// Lists the definitions of one file. The linker gathers these from every crate of the program.
pub struct DefinitionSource(pub fn() -> Vec<MessageDefinition>);

inventory::collect!(DefinitionSource);

/// In the order of their ids.
pub fn built_in_definitions() -> Vec<MessageDefinition> {
    let mut all: Vec<_> = inventory::iter::<DefinitionSource>().flat_map(|source| (source.0)()).collect();
    all.sort_by(|one, other| one.id.cmp(&other.id));
    all
}
