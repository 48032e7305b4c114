//! Crimes, and what the law does about them.

pub(super) mod guards;
pub(super) mod jail;
pub(super) mod murder;
pub(super) mod standing;
