//! Servants, their contracts and their tasks.

use super::subject::Subject;

pub struct Servants;

impl Subject for Servants {}
