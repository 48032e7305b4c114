//! Hirelings and their pay.

use super::subject::Subject;

pub struct Hirelings;

impl Subject for Hirelings {}
