//! What the worth of a thing depends on, beyond its name.

use itertools::Itertools;

use super::World;
use crate::{model::EntityId, protocol::Message};

impl World {
    /// A thing's name with what else its worth depends on: `a land deed (Blank: it holds no land and no house)`.
    pub fn with_particulars(&self, name: String, thing: EntityId) -> String {
        let lines = (self.particulars)(self, thing);
        if lines.is_empty() {
            return name;
        }
        let mut parts = lines.iter().map(|line| line.to_string().trim_end_matches('.').to_owned());
        format!("{name} ({})", parts.join("; "))
    }

    pub fn find_particulars_with(&mut self, find: fn(&World, EntityId) -> Vec<Message>) {
        self.particulars = find;
    }
}
