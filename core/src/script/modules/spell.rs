//! The `spell` module.

use crate::script::api::Module;

pub(super) const SPELL: Module = Module { name: "spell", about: "Casting.", define: |_| Ok(()) };
