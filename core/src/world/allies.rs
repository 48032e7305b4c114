//! Who is ally or enemy. Parties and guilds feed it, and colours, crime and shares read it.

use super::World;
use crate::{
    model::{Mobile, MobileId},
    rules::guilds::state::Pact,
};

/// How two stand to each other. A follower stands as its owner does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Allegiance {
    /// One player, and that player's followers.
    Own,
    /// It holds even between guilds at war.
    Party,
    /// In one guild, or in allied ones.
    Ally,
    Neutral,
    /// In guilds at war.
    Enemy,
}

impl World {
    pub fn stance(&self, one: MobileId, other: MobileId) -> Allegiance {
        match (self.mobile(one), self.mobile(other)) {
            (Ok(one), Ok(other)) => self.stance_of(self.principal(one), self.principal(other)),
            _ => Allegiance::Neutral,
        }
    }

    fn stance_of(&self, one: &Mobile, other: &Mobile) -> Allegiance {
        if one.id == other.id {
            return Allegiance::Own;
        }
        if one.party.is_some() && one.party == other.party {
            return Allegiance::Party;
        }
        let (Some(own), Some(theirs)) = (one.guild, other.guild) else { return Allegiance::Neutral };
        if own == theirs {
            return Allegiance::Ally;
        }
        match self.tables.guilds.pact(own, theirs) {
            Some(Pact::Alliance) => Allegiance::Ally,
            Some(Pact::War { .. }) if self.tables.guilds.is_war_to_come(own, theirs) => Allegiance::Neutral,
            Some(Pact::War { .. }) => Allegiance::Enemy,
            None => Allegiance::Neutral,
        }
    }

    /// The player among them, and the leader first. Empty for one who is in no party.
    pub fn party_members(&self, player: MobileId) -> &[MobileId] {
        let party = self.mobile(player).ok().and_then(|mobile| mobile.party);
        party.map_or(&[], |party| self.tables.parties.members(party))
    }

    /// Shows a player and their followers again to all who see them, in the colour that they now have for each.
    pub fn reshow_with_followers(&mut self, player: MobileId) {
        for follower in self.mobile(player).map(|owner| owner.owned.clone()).unwrap_or_default() {
            self.reshow(follower);
        }
        self.reshow(player);
    }

    /// For one who has joined or left a party or a guild: both they and those around them change colour.
    pub fn show_change_of_side(&mut self, player: MobileId) {
        self.reshow_with_followers(player);
        self.show_surroundings(player);
    }
}
