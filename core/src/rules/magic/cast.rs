//! One cast of a spell, as the functions that its script calls know it.

use serde_json::json;

use crate::{
    content::magic::Spell,
    model::{EntityId, Key, MobileId, Position, Prop, location},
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
    /// It has been turned back, and its target is now its caster.
    pub is_reflected: bool,
}

impl TargetedSpell {
    /// Whom it is cast on: the caster, if nobody else.
    pub fn subject(&self) -> MobileId {
        self.target.and_then(EntityId::mobile).unwrap_or(self.caster)
    }

    /// Who answers for its harm. A reflected spell is nobody's attack.
    pub fn attacker(&self) -> Option<MobileId> {
        if self.is_reflected { None } else { Some(self.caster) }
    }
}

pub(super) fn spell(world: &World, id: &str) -> Outcome<Spell> {
    world.content.magic.spells.get(id).cloned().ok_or(NO_SUCH_SPELL.into())
}

/// The `Cast` that a script is given.
pub(super) fn for_script(world: &World, id: &str, caster: MobileId, target: EntityId, at: Position) -> Outcome<Prop> {
    let spell = world.content.magic.spells.get(id).ok_or(NO_SUCH_SPELL)?;
    Ok(json!({
        "spell": id, "name": spell.name, "caster": caster, "target": u32::from(target), "props": spell.props,
        "location": location(at),
        "skill": world.mobile(caster).map_or(0.0, |it| it.skill(spell.school.skill()).points()),
    }))
}

/// Calls `hook(cast, extra)` of a spell's script, for what the spell left behind. A reload may have taken it away.
pub(super) fn call_hook(
    world: &mut World,
    id: &str,
    caster: MobileId,
    target: MobileId,
    hook: &str,
    extra: Prop,
) -> Outcome {
    let Some(spell) = world.content.magic.spells.get(id) else { return Ok(()) };
    let script = format!("spells.{}", spell.script_id);
    let cast = for_script(world, id, caster, target.into(), world.position_of(target)?)?;
    world.call_script_if_defined(&script, hook, vec![cast, extra]);
    Ok(())
}
