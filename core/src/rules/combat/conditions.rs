//! The conditions that spells, scripts and staff may give.

use crate::model::Mobile;

pub fn set_hidden(mobile: &mut Mobile, hidden: bool) {
    mobile.conditions.edit().hidden = hidden;
}

/// One who is frozen cannot step, swing or cast. A modifier that freezes holds whatever this says.
pub fn set_frozen(mobile: &mut Mobile, frozen: bool) {
    mobile.conditions.edit().frozen = frozen || mobile.modifiers.freezes();
}
