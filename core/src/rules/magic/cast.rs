//! One cast of a spell, as the functions that its script calls know it.

use crate::{
    content::magic::Spell,
    model::{EntityId, Key, MobileId},
    protocol::Outcome,
    world::World,
};

crate::messages! {
    pub(super) NO_SUCH_SPELL("magic-cast-no-such-spell") = "There is no such spell in this world.";
}

/// A spell that has found its target, as its script hands it back.
pub struct TargetedSpell {
    pub spell: Key,
    pub caster: MobileId,
    pub target: Option<EntityId>,
}

impl TargetedSpell {
    /// Whom it is cast on: the caster, if nobody else.
    pub fn subject(&self) -> MobileId {
        self.target.and_then(EntityId::mobile).unwrap_or(self.caster)
    }
}

pub(super) fn spell(world: &World, id: &str) -> Outcome<Spell> {
    world.content.magic.spells.get(id).cloned().ok_or(NO_SUCH_SPELL.into())
}
