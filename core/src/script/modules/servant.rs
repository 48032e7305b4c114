//! The `servant` module.

use crate::script::api::Module;

pub(super) const SERVANT: Module = Module { name: "servant", about: "Servants and their tasks.", define: |_| Ok(()) };
