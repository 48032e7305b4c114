//! The templates that staff have written in the game, as they were read.

use super::{TemplateMap, missions::Mission, spawns::Spawn};

/// Each takes the place of any in the files that has its id.
#[derive(Clone, Default)]
pub struct StaffTemplates {
    /// By `<facet>/<id>`.
    pub spawns: TemplateMap<Spawn>,
    pub missions: TemplateMap<Mission>,
}
