//! Fields and walls: a row of items that stands for a while. A field touches only those whom its caster could
//! attack with no crime, and a wall gives way to any other player, so neither can be turned on the innocent.

use std::{collections::BTreeMap, time::Duration};

use super::cast::{self, TargetedSpell};
use crate::{
    model::{ItemId, ItemPlace, Key, LedgerReason, Mobile, MobileId, Position, Prop, Time, words},
    protocol::{Event, Outcome},
    rules::{combat, creation, movement},
    world::{Allegiance, StoredTimer, World},
};

crate::messages! {
    IN_TOWN("magic-field-in-town", cliloc 500946) = "You cannot cast this in town!";
    NO_ROOM("magic-field-no-room") = "There is no room for it there. It keeps clear of houses, doors and other fields.";
    RISES("magic-field-rises") = "{ $field } rises.";
    GONE("magic-field-gone") = "{ $field } is gone.";
    GIVES_WAY("magic-field-gives-way") = "{ $field } gives way before you.";
}

pub(super) const FIELD: &str = "field";
const LONGEST_ROW: u8 = 9;
const LONGEST_SPAN: Duration = Duration::from_secs(60);
/// One more ends the caster's oldest.
const MOST_FOR_A_CASTER: usize = 3;
/// A field looks for those in it, so that no step has to look for a field. A rider crosses a tile in this time.
const PULSE: Duration = Duration::from_millis(100);
const TOUCH_INTERVAL: Duration = Duration::from_secs(1);
/// Anyone farther above or below a piece is on another storey.
const PIECE_HEIGHT: u8 = 16;

pub(super) const FADE: StoredTimer = StoredTimer::on_item("magic.field", fade);

struct Field {
    spell: Key,
    caster: MobileId,
    /// As in `the fire field`.
    name: String,
    centre: Position,
    pieces: Vec<ItemId>,
    is_a_wall: bool,
    /// Those who were in it at the last pulse, and when each is next touched.
    inside: BTreeMap<MobileId, Time>,
}

/// A row lies across the caster's line of sight.
fn runs_east(from: Position, centre: Position) -> bool {
    from.y.abs_diff(centre.y) >= from.x.abs_diff(centre.x)
}

fn is_in_town(world: &World, at: Position) -> bool {
    world.content.places.rule_holds("guarded", at)
}

fn has_room(world: &World, at: Position, is_a_wall: bool) -> bool {
    let is_taken = world.obstacle_at(at).is_some()
        || (is_a_wall && world.is_occupied(at))
        || world.items_near(at, 0).into_iter().any(|item| world.is_a(item, FIELD));
    let is_barred = is_in_town(world, at)
        || world.terrain().building_at(at).is_some()
        || world.items_near(at, 1).into_iter().any(|item| movement::is_passage(world, item));
    !is_taken && !is_barred
}

/// The tiles that a field's pieces would stand on. It is refused if there are none.
pub fn field_tiles(
    world: &World,
    caster: MobileId,
    template: &str,
    centre: Position,
    length: u8,
) -> Outcome<Vec<Position>> {
    let items = &world.content.items;
    let is_a_wall = items.get(template).ok_or_else(|| creation::unknown_template(template, items))?.blocks;
    IN_TOWN.when(is_in_town(world, centre))?;
    let (dx, dy) = if runs_east(world.position_of(caster)?, centre) { (1, 0) } else { (0, 1) };
    let length = i32::from(length.min(LONGEST_ROW));
    let mut tiles = Vec::new();
    for step in -(length / 2)..length - length / 2 {
        if let Some(at) = centre.offset(dx * step, dy * step).and_then(|at| world.terrain().stand_at(at))
            && world.terrain().sees(centre, at)
            && has_room(world, at, is_a_wall)
        {
            tiles.push(at);
        }
    }
    NO_ROOM.when(tiles.is_empty())?;
    Ok(tiles)
}

pub fn raise_field(
    world: &mut World,
    cast: &TargetedSpell,
    template: &str,
    centre: Position,
    length: u8,
    span: Duration,
) -> Outcome {
    let tiles = field_tiles(world, cast.caster, template, centre, length)?;
    let content = world.content.clone();
    let kind = content.items.or_forgotten(template);
    let turned = kind.props.get("graphic_north_south").and_then(Prop::as_u64).and_then(|it| u16::try_from(it).ok());
    let graphic = if runs_east(world.position_of(cast.caster)?, centre) { None } else { turned };
    let mut pieces = Vec::new();
    for at in tiles {
        let mut piece = creation::item(world, template, 1)?;
        (piece.details_mut().graphic, piece.details_mut().fixed) = (graphic, true);
        let piece = world.add_item(piece, ItemPlace::Ground(at), LedgerReason::SPELLS)?;
        world.set_timer(piece, &FADE, world.now() + span.min(LONGEST_SPAN));
        pieces.push(piece);
    }
    count_against_caster(world, cast.caster, pieces.clone())?;
    world.send_around(centre, Event::Narration(RISES.with("field", kind.counted(1)).into()));
    let field = Field {
        spell: cast.spell.clone(),
        caster: cast.caster,
        name: words::definite(&kind.counted(1)),
        centre,
        pieces,
        is_a_wall: kind.blocks,
        inside: BTreeMap::new(),
    };
    pulse(world, field)
}

fn count_against_caster(world: &mut World, caster: MobileId, pieces: Vec<ItemId>) -> Outcome {
    let mut fields = std::mem::take(&mut world.mobile_mut_untracked(caster)?.caster.fields);
    fields.retain(|field| field.iter().any(|&piece| world.item(piece).is_ok()));
    fields.push(pieces);
    if fields.len() > MOST_FOR_A_CASTER {
        remove_pieces(world, &fields.remove(0))?;
    }
    world.mobile_mut_untracked(caster)?.caster.fields = fields;
    Ok(())
}

fn remove_pieces(world: &mut World, pieces: &[ItemId]) -> Outcome {
    for &piece in pieces {
        if world.item(piece).is_ok() {
            world.remove_item(piece, LedgerReason::SPELLS)?;
        }
    }
    Ok(())
}

fn fade(world: &mut World, piece: ItemId) -> Outcome {
    remove_pieces(world, &[piece])
}

/// A field ends with its caster's death or leaving.
fn pulse(world: &mut World, mut field: Field) -> Outcome {
    if combat::living(world, field.caster).is_err() {
        remove_pieces(world, &field.pieces)?;
    }
    field.pieces.retain(|&piece| world.item(piece).is_ok());
    if field.pieces.is_empty() {
        world.send_around(field.centre, Event::Narration(GONE.with("field", &field.name).into()));
        return Ok(());
    }
    if field.is_a_wall {
        give_way(world, &field)?;
    } else {
        touch(world, &mut field)?;
    }
    world.after(PULSE, move |world| pulse(world, field));
    Ok(())
}

fn mobiles_at(world: &World, piece: ItemId, tiles: u16, wanted: impl Fn(&Mobile) -> bool) -> Outcome<Vec<MobileId>> {
    let at = world.position_of(piece)?;
    Ok(world.mobiles_where(at, tiles, |it| it.position.z.abs_diff(at.z) < PIECE_HEIGHT && wanted(it)))
}

/// A UO client will not step into a wall whatever the server allows, so the piece has to go.
fn give_way(world: &mut World, field: &Field) -> Outcome {
    for &piece in &field.pieces {
        let is_bystander = |other: &Mobile| {
            world.principal(other).is_player()
                && !matches!(world.stance(field.caster, other.id), Allegiance::Own | Allegiance::Party)
                && !combat::is_fair_game(world, field.caster, other.id)
        };
        if let Some(&bystander) = mobiles_at(world, piece, 1, is_bystander)?.first() {
            world.narrate(bystander, GIVES_WAY.with("field", &field.name));
            world.remove_item(piece, LedgerReason::SPELLS)?;
        }
    }
    Ok(())
}

/// Calls the script's `touch(cast, has_entered)` for each foe as it comes in, and each second that it stays.
fn touch(world: &mut World, field: &mut Field) -> Outcome {
    let (now, before) = (world.now(), std::mem::take(&mut field.inside));
    for &piece in &field.pieces {
        for victim in mobiles_at(world, piece, 0, |it| combat::may_catch(world, field.caster, it.id))? {
            let mut due = before.get(&victim).copied().unwrap_or(now);
            if due <= now {
                due = now + TOUCH_INTERVAL;
                let has_entered = !before.contains_key(&victim);
                cast::call_hook(world, &field.spell, field.caster, victim, "touch", has_entered.into())?;
            }
            field.inside.insert(victim, due);
        }
    }
    Ok(())
}
