//! The templates that all other content refers to.

use super::{items::ItemTemplates, mobiles::MobileTemplates, places::Places};

/// `Content` derefs to these.
pub struct BaseTemplates {
    pub items: ItemTemplates,
    pub mobiles: MobileTemplates,
    pub places: Places,
}
