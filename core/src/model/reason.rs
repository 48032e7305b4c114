//! The named sources and sinks: every reason for which gold or an item enters or leaves the world.

/// The ledger stores its name, so a name never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reason(&'static str);

impl Reason {
    pub const ARROWS_SHOT: Reason = Reason("arrows shot");
    pub const BANDAGES: Reason = Reason("bandages");
    pub const BANKING: Reason = Reason("banking");
    pub const BENCHMARK: Reason = Reason("the benchmark");
    pub const CAMPFIRES: Reason = Reason("campfires");
    pub const CARVING: Reason = Reason("carving");
    pub const CORPSES: Reason = Reason("corpses");
    pub const CRAFTING: Reason = Reason("crafting");
    pub const CREATURE_KITS: Reason = Reason("creatures' kits");
    pub const DEATH: Reason = Reason("death");
    pub const DECAY: Reason = Reason("decay");
    pub const DELETED_CHARACTERS: Reason = Reason("deleted characters");
    pub const DISMISSED_HIRELINGS: Reason = Reason("dismissed hirelings");
    pub const DOORS: Reason = Reason("doors");
    pub const EATING: Reason = Reason("eating");
    pub const FAITH: Reason = Reason("faith");
    pub const FINES: Reason = Reason("fines");
    pub const FIXTURES: Reason = Reason("fixtures");
    pub const GATES: Reason = Reason("gates");
    pub const GATHERING: Reason = Reason("gathering");
    pub const HIRELING_KITS: Reason = Reason("hirelings' kits");
    pub const HIRELING_WAGES: Reason = Reason("hirelings' wages");
    pub const HOUSES: Reason = Reason("houses");
    pub const LESSONS: Reason = Reason("lessons");
    pub const LOOT: Reason = Reason("loot");
    pub const MARKET: Reason = Reason("the market");
    pub const MISSIONS: Reason = Reason("missions");
    pub const NEW_CHARACTERS: Reason = Reason("new characters");
    pub const OWN_CONTAINERS: Reason = Reason("own containers");
    pub const PADLOCKS: Reason = Reason("padlocks");
    pub const PET_MEALS: Reason = Reason("pets' meals");
    pub const RENTS: Reason = Reason("rents");
    pub const SCRIPTS: Reason = Reason("scripts");
    pub const SECURE_TRADE: Reason = Reason("secure trade");
    pub const SELLERS: Reason = Reason("sellers");
    pub const SERVANTS: Reason = Reason("servants");
    pub const SERVANT_SALARIES: Reason = Reason("servants' salaries");
    pub const SHOP_PURCHASES: Reason = Reason("shop purchases");
    pub const SHOP_SALES: Reason = Reason("shop sales");
    pub const SPAWNS: Reason = Reason("spawns");
    pub const SPELLBOOKS: Reason = Reason("spellbooks");
    pub const SPELLS: Reason = Reason("spells");
    pub const STABLE_FEES: Reason = Reason("stable fees");
    pub const STAFF: Reason = Reason("staff");
    pub const SUMMONS: Reason = Reason("summons");
    pub const TITHES: Reason = Reason("tithes");
    pub const TOWNSFOLK: Reason = Reason("townsfolk");
    pub const TRANSFER_TOKENS: Reason = Reason("transfer tokens");
    pub const VENDORS: Reason = Reason("vendors");

    pub fn name(self) -> &'static str {
        self.0
    }
}
