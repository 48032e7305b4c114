//! The colour that one mobile's name has for another.

use super::{Allegiance, World};
use crate::model::{Mobile, MobileId, Notoriety};

fn has_side(player: &Mobile) -> bool {
    player.party.is_some() || player.guild.is_some()
}

impl World {
    /// Who answers for a mobile: its owner, or else itself.
    pub fn principal<'a>(&'a self, mobile: &'a Mobile) -> &'a Mobile {
        mobile.owner().and_then(|owner| self.mobile(owner).ok()).unwrap_or(mobile)
    }

    /// With no viewer, the colour that it has for a stranger. A follower shows its owner's.
    pub fn notoriety(&self, viewer: Option<MobileId>, subject: &Mobile) -> Notoriety {
        let subject = self.principal(subject);
        let born = match subject {
            _ if subject.is_player() => Notoriety::Innocent,
            _ if subject.servant.is_some() => Notoriety::Invulnerable,
            _ => self.mobile_template(subject).notoriety,
        };
        let attacked_viewer = || viewer.is_some_and(|viewer| subject.fighter.is_open_to(viewer, self.now));
        let stance = || viewer.filter(|_| has_side(subject)).map(|viewer| self.stance(viewer, subject.id));
        match born {
            Notoriety::Innocent if subject.fighter.is_murderer() => Notoriety::Murderer,
            Notoriety::Innocent if subject.fighter.is_criminal() => Notoriety::Criminal,
            Notoriety::Innocent if attacked_viewer() && stance() != Some(Allegiance::Enemy) => Notoriety::Attackable,
            Notoriety::Innocent => match stance() {
                Some(Allegiance::Party | Allegiance::Ally) => Notoriety::Ally,
                Some(Allegiance::Enemy) => Notoriety::Enemy,
                _ => Notoriety::Innocent,
            },
            born => born,
        }
    }

    /// Whether anyone sees it in another colour than a stranger does. Every step asks, so this must stay cheap.
    pub fn notoriety_varies(&self, subject: &Mobile) -> bool {
        let subject = self.principal(subject);
        has_side(subject) || subject.fighter.grudges_end().is_some()
    }
}
