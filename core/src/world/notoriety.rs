//! The colour that one mobile's name has for another.

use super::World;
use crate::model::{Mobile, MobileId, Notoriety};

impl World {
    /// With no viewer, the colour that it has for a stranger.
    pub fn notoriety(&self, _viewer: Option<MobileId>, subject: &Mobile) -> Notoriety {
        if subject.service.is_some() { Notoriety::Innocent } else { self.mobile_template(subject).notoriety }
    }

    /// Whether anyone sees it in another colour than a stranger does. Every step asks, so this must stay cheap.
    pub fn notoriety_varies(&self, _subject: &Mobile) -> bool {
        false
    }
}
