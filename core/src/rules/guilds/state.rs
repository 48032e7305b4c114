//! What guilds keep.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use crate::model::{EntityId, Gold, GuildId, Key, MobileId, NamedTables, Time, TrackedMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rank {
    Recruit,
    Member,
    Officer,
    Leader,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pact {
    Alliance,
    /// Once either side has asked for peace, it has an end.
    War {
        ends: Option<Time>,
    },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Guild {
    pub(super) name: String,
    pub(super) tag: Key,
    /// Exactly one is the leader.
    pub(super) members: BTreeMap<MobileId, Rank>,
    /// What members read on coming in, and who wrote it.
    pub(super) news: Option<(MobileId, String)>,
    /// Both guilds list each.
    pub(super) pacts: BTreeMap<GuildId, Pact>,
    /// When each of its wars that is agreed but not begun will begin.
    pub(super) coming_wars: BTreeMap<GuildId, Time>,
    /// What this guild has proposed, and the other has yet to agree to.
    pub(super) proposals: BTreeMap<GuildId, Pact>,
    /// The last deposits and withdrawals, oldest first.
    pub(super) payments: VecDeque<TreasuryPayment>,
}

impl Guild {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn tag(&self) -> &Key {
        &self.tag
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TreasuryPayment {
    pub(super) at: Time,
    pub(super) by: Key,
    pub(super) sum: Gold,
    pub(super) is_deposit: bool,
}

/// A servant or a house that a member has put at the guild's disposal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GuildLoan {
    pub(super) guild: GuildId,
    /// It is the guild's for as long as this player owns it and is a member.
    pub(super) owner: MobileId,
}

#[derive(Default)]
pub struct Tables {
    /// By what each name and tag looks like. It is not stored.
    pub(super) by_likeness: BTreeMap<String, GuildId>,
    pub(super) guilds: TrackedMap<GuildId, Guild>,
    pub(super) holdings: TrackedMap<EntityId, GuildLoan>,
    /// One entry: the id of the newest guild. No id is used twice.
    pub(super) last_id: TrackedMap<(), GuildId>,
}

impl Tables {
    pub fn get(&self, guild: GuildId) -> Option<&Guild> {
        self.guilds.get(&guild)
    }

    pub fn rank_in(&self, guild: GuildId, player: MobileId) -> Option<Rank> {
        self.guilds.get(&guild)?.members.get(&player).copied()
    }

    pub fn holder_of(&self, thing: EntityId, owner: MobileId) -> Option<GuildId> {
        let holding = self.holdings.get(&thing)?;
        (holding.owner == owner).then_some(holding.guild)
    }

    pub fn pact(&self, one: GuildId, other: GuildId) -> Option<Pact> {
        self.guilds.get(&one)?.pacts.get(&other).copied()
    }

    pub fn is_war_to_come(&self, one: GuildId, other: GuildId) -> bool {
        self.guilds.get(&one).is_some_and(|guild| guild.coming_wars.contains_key(&other))
    }

    pub fn named(&mut self) -> NamedTables<'_> {
        vec![("guilds", &mut self.guilds), ("guild_holdings", &mut self.holdings), ("last_guild", &mut self.last_id)]
    }
}
