//! Missions.

use super::subject::Subject;

pub struct Missions;

impl Subject for Missions {}
