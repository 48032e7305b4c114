//! Client versions, and the few classes of them that differ on the wire.

use std::fmt;

/// Major, minor, revision and patch, as the client reports them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(pub [u32; 4]);

/// The Enhanced Client reports its classic twin's version with this added to the major number.
const ENHANCED_OFFSET: u32 = 60;

impl Version {
    /// `None` for a client older than 7.0.0.
    pub fn dialect(self) -> Option<Dialect> {
        let Version([major, minor, revision, patch]) = self;
        let enhanced = major > ENHANCED_OFFSET;
        let classic = [if enhanced { major - ENHANCED_OFFSET } else { major }, minor, revision, patch];
        let (era, _) = Era::FIRST_VERSIONS.into_iter().rfind(|(_, first)| first.0 <= classic)?;
        Some(Dialect { era, enhanced })
    }
}

impl fmt::Display for Version {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [major, minor, revision, patch] = self.0;
        write!(out, "{major}.{minor}.{revision}.{patch}")
    }
}

/// Each is named after the change that it brought.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Era {
    Baseline,
    HighSeas,
    LongCities,
    FourSkills,
    LongStatus,
    WornHues,
    TradeGold,
    Latest,
}

impl Era {
    pub const FIRST_VERSIONS: [(Era, Version); 8] = [
        (Era::Baseline, Version([7, 0, 0, 0])),
        (Era::HighSeas, Version([7, 0, 9, 0])),
        (Era::LongCities, Version([7, 0, 13, 0])),
        (Era::FourSkills, Version([7, 0, 16, 0])),
        (Era::LongStatus, Version([7, 0, 30, 0])),
        (Era::WornHues, Version([7, 0, 33, 1])),
        (Era::TradeGold, Version([7, 0, 45, 65])),
        (Era::Latest, Version([7, 0, 104, 0])),
    ];
}

/// Clients of one dialect get the same bytes for the same packet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    pub era: Era,
    pub enhanced: bool,
}

impl Default for Dialect {
    fn default() -> Dialect {
        Dialect { era: Era::Latest, enhanced: false }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_belongs_to_the_last_era_that_began_before_it() {
        let era = |parts| Version(parts).dialect().map(|dialect| dialect.era);
        assert_eq!(era([6, 0, 14, 2]), None);
        assert_eq!(era([7, 0, 8, 99]), Some(Era::Baseline));
        assert_eq!(era([7, 0, 33, 0]), Some(Era::LongStatus));
        assert_eq!(era([7, 0, 33, 1]), Some(Era::WornHues));
        assert_eq!(era([7, 1, 0, 0]), Some(Era::Latest));
    }

    #[test]
    fn the_enhanced_client_is_its_classic_twin_plus_sixty() {
        assert_eq!(Version([67, 0, 59, 0]).dialect(), Some(Dialect { era: Era::TradeGold, enhanced: true }));
    }
}
