//! Fighting, death and crime.

use super::subject::Subject;

pub struct Combat;

impl Subject for Combat {}
