//! Kingdoms: `[[kingdom]]` in `templates/data/kingdoms*.toml`, and `[[office]]` in `templates/data/offices*.toml`.

mod kingdom;
mod vendors;

pub use kingdom::{Kingdom, Office, OfficePower};
pub use vendors::{ALL_SPECIALTIES, VendorClosure, VendorSpecialty, VendorTemplates};

use super::{BaseTemplates, ContentFiles, TemplateMap};

pub struct KingdomTemplates {
    pub kingdoms: TemplateMap<Kingdom>,
    pub offices: TemplateMap<Office>,
    pub vendors: VendorTemplates,
}

impl KingdomTemplates {
    pub(super) fn load(sources: &ContentFiles, base: &BaseTemplates) -> KingdomTemplates {
        let kingdoms = sources.template_map::<Kingdom>("templates/data/kingdoms", "kingdom", |kingdom| {
            kingdom.refer("place", &kingdom.capital, &base.places);
        });
        let offices = sources.template_map("templates/data/offices", "office", |_| {});
        KingdomTemplates { vendors: VendorTemplates::load(sources, base, &kingdoms), kingdoms, offices }
    }
}
