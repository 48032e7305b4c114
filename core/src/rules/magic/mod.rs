//! Spells.

use super::subject::Subject;

pub struct Magic;

impl Subject for Magic {}
