//! Deities and their followers.

use super::subject::Subject;

pub struct Faith;

impl Subject for Faith {}
