//! Dying, and what is left afterwards.

pub(super) mod claims;
pub(super) mod corpses;
pub(super) mod dying;
pub(super) mod looting;
pub(super) mod raising;
pub(super) mod reviving;
mod robes;
