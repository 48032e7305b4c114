//! The named sources and sinks: every reason for which gold or an item enters or leaves the world.

/// The ledger stores its name, so a name never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LedgerReason(&'static str);

impl LedgerReason {
    pub const ARROWS_SHOT: LedgerReason = LedgerReason("arrows shot");
    pub const BANDAGES: LedgerReason = LedgerReason("bandages");
    pub const BANKING: LedgerReason = LedgerReason("banking");
    pub const BENCHMARK: LedgerReason = LedgerReason("the benchmark");
    pub const CAMPFIRES: LedgerReason = LedgerReason("campfires");
    pub const CARVING: LedgerReason = LedgerReason("carving");
    pub const CORPSES: LedgerReason = LedgerReason("corpses");
    pub const CRAFTING: LedgerReason = LedgerReason("crafting");
    pub const CREATURE_KITS: LedgerReason = LedgerReason("creatures' kits");
    pub const DEATH: LedgerReason = LedgerReason("death");
    pub const DECAY: LedgerReason = LedgerReason("decay");
    pub const DELETED_CHARACTERS: LedgerReason = LedgerReason("deleted characters");
    pub const DISMISSED_HIRELINGS: LedgerReason = LedgerReason("dismissed hirelings");
    pub const DOORS: LedgerReason = LedgerReason("doors");
    pub const EATING: LedgerReason = LedgerReason("eating");
    pub const FAITH: LedgerReason = LedgerReason("faith");
    pub const FINES: LedgerReason = LedgerReason("fines");
    pub const FIXTURES: LedgerReason = LedgerReason("fixtures");
    pub const GATHERING: LedgerReason = LedgerReason("gathering");
    pub const HIRELING_KITS: LedgerReason = LedgerReason("hirelings' kits");
    pub const HIRELING_WAGES: LedgerReason = LedgerReason("hirelings' wages");
    pub const HOUSES: LedgerReason = LedgerReason("houses");
    pub const LESSONS: LedgerReason = LedgerReason("lessons");
    pub const LOOT: LedgerReason = LedgerReason("loot");
    pub const MARKET: LedgerReason = LedgerReason("the market");
    pub const MISSIONS: LedgerReason = LedgerReason("missions");
    pub const NEW_CHARACTERS: LedgerReason = LedgerReason("new characters");
    pub const OTHER_REALMS: LedgerReason = LedgerReason("other realms");
    pub const OWN_CONTAINERS: LedgerReason = LedgerReason("own containers");
    pub const PADLOCKS: LedgerReason = LedgerReason("padlocks");
    pub const PAPERS_ABROAD: LedgerReason = LedgerReason("papers abroad");
    pub const PET_MEALS: LedgerReason = LedgerReason("pets' meals");
    pub const RENTS: LedgerReason = LedgerReason("rents");
    pub const RESTORES: LedgerReason = LedgerReason("restores");
    pub const SCRIPTS: LedgerReason = LedgerReason("scripts");
    pub const SECURE_TRADE: LedgerReason = LedgerReason("secure trade");
    pub const SELLERS: LedgerReason = LedgerReason("sellers");
    pub const SERVANTS: LedgerReason = LedgerReason("servants");
    pub const SERVANT_SALARIES: LedgerReason = LedgerReason("servants' salaries");
    pub const SHOP_PURCHASES: LedgerReason = LedgerReason("shop purchases");
    pub const SHOP_SALES: LedgerReason = LedgerReason("shop sales");
    pub const SPAWNS: LedgerReason = LedgerReason("spawns");
    pub const SPELLBOOKS: LedgerReason = LedgerReason("spellbooks");
    pub const SPELLS: LedgerReason = LedgerReason("spells");
    pub const STABLE_FEES: LedgerReason = LedgerReason("stable fees");
    pub const STAFF: LedgerReason = LedgerReason("staff");
    pub const SUMMONS: LedgerReason = LedgerReason("summons");
    pub const TITHES: LedgerReason = LedgerReason("tithes");
    pub const TOWNSFOLK: LedgerReason = LedgerReason("townsfolk");
    pub const TRANSFER_TOKENS: LedgerReason = LedgerReason("transfer tokens");
    pub const VENDORS: LedgerReason = LedgerReason("vendors");

    pub fn name(self) -> &'static str {
        self.0
    }
}
