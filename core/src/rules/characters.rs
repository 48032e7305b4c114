//! Making and deleting players' characters.

mod shared_names;

use super::{allowances, chosen_names, cluster, creation, goods, skills};
use crate::{
    content::{
        items::GOLD,
        professions::{self, Profession},
    },
    model::{
        Account, Facet, Hair, Item, Layer, LedgerReason, Mobile, MobileId, Player, Position, SkillValue, Stats, words,
    },
    protocol::{NewCharacter, Outcome},
    world::{GameEvent, World},
};

crate::messages! {
    BAD_NAME("characters-bad-name") =
        "A name is 2 to 16 letters or digits and starts with a letter. It may have spaces, \
         hyphens and apostrophes inside.";
    NAME_TAKEN("characters-name-taken") = "There is already a character called { $name }.";
    NO_PURSE("characters-no-purse") =
        "Your account has had its starting gold, or others from your address had today's. So this character has none, and \
         nobody will buy its first kit.";
    NO_PROFESSION("characters-no-profession") = "There is no profession \"{ $wanted }\". Choose from { $choices }.";
    NO_START("characters-no-start") = "The setting world.start names \"{ $start }\", which is no place.";
    NO_ACCOUNT("characters-no-account") = "There is no such account.";
    ACCOUNT_FULL("characters-account-full") = "An account holds { $most } characters at most.";
    pub(crate) STILL_PLAYING("characters-still-playing") = "That character is in the world now.";
}

pub const MAX_PER_ACCOUNT: usize = 7;
/// What a UO client's creation screen hands out. A choice past these is ignored.
const STAT_POINTS: u32 = 90;
const STAT_RANGE: std::ops::RangeInclusive<u16> = 10..=60;
const SKILL_POINTS: SkillValue = SkillValue::whole(120);
const MOST_IN_A_SKILL: SkillValue = SkillValue::whole(50);
const MOST_CHOSEN_SKILLS: usize = 8;

/// For a character whose looks were not chosen.
const PLAIN_SKIN: u16 = 0x83EA;
const PLAIN_HAIR: Hair = Hair { graphic: 0x203B, hue: 0x044E };

/// The name as it will be shown, if a new character may have it.
pub fn check_name(world: &World, name: &str) -> Outcome<String> {
    let name = check_operators_name(world, name)?;
    chosen_names::NOT_ALLOWED.when(chosen_names::is_banned(world, &name))?;
    chosen_names::check_unlike_players(world, &name)?;
    if let Some(other) =
        cluster::characters_like(world, &name).iter().find(|other| shared_names::is_abroad(world, other))
    {
        return Err(chosen_names::TOO_ALIKE.with("player", &other.name).into());
    }
    Ok(name)
}

/// As `check_name`, for the operator and the staff, who may be called `GM Mara`.
pub fn check_operators_name(world: &World, name: &str) -> Outcome<String> {
    let name = words::capitalised(&words::clean_line(name));
    let fits = |letter: char| letter.is_ascii_alphanumeric() || " -'_".contains(letter);
    let well_formed = name.starts_with(|first: char| first.is_ascii_alphabetic()) && name.chars().all(fits);
    BAD_NAME.unless(well_formed && (2..=16).contains(&name.len()))?;
    chosen_names::check_not_a_pronoun(&name)?;
    NAME_TAKEN.with("name", &name).when(is_taken(world, &name))?;
    Ok(name)
}

fn is_taken(world: &World, name: &str) -> bool {
    world.character_named(name).is_some() || shared_names::is_taken_abroad(world, name)
}

/// The name with the first number that makes it free: `Mara2`.
pub fn free_variant(world: &World, name: &str) -> String {
    shared_names::numbered(name).find(|name| !is_taken(world, name)).unwrap_or_default()
}

/// The name must be free.
pub fn rename(world: &mut World, character: MobileId, name: &str) -> Outcome {
    let former = world.mobile(character)?.name.clone();
    world.rename_character(character, name)?;
    shared_names::claim(world, character, Some(former))
}

pub fn create(world: &mut World, account: &str, choice: &NewCharacter) -> Outcome<MobileId> {
    let content = world.content.clone();
    let name = if is_trusted(world, account) {
        check_operators_name(world, &choice.name)?
    } else {
        check_name(world, &choice.name)?
    };
    let held = world.tables.accounts.get(account).ok_or(NO_ACCOUNT)?.playable().count();
    let held = held + shared_names::count_unseen(world, account);
    if cluster::is_member(world) && !allowances::is_operators(world, account) {
        cluster::check_up(world)?;
    }
    ACCOUNT_FULL.with("most", MAX_PER_ACCOUNT).when(held >= MAX_PER_ACCOUNT && account != Account::CONSOLE)?;
    allowances::may_make_character(world, account)?;
    let wanted = choice.profession.as_deref().unwrap_or(professions::DEFAULT).trim().to_lowercase();
    let profession = content.professions.get(wanted.as_str()).ok_or_else(|| {
        NO_PROFESSION.with("wanted", &wanted).with(
            "choices",
            words::listed(&content.professions.keys().map(|id| id.to_string()).collect::<Vec<_>>(), "or"),
        )
    })?;
    let mobile = Mobile {
        name: name.into(),
        position: starting_point(world)?,
        ..new_mobile(world, Player { account: account.into(), ..Player::default() }, choice, profession)
    };
    let id = world.add_mobile(mobile)?;
    let has_purse = allowances::count_new_character(world, account);
    world.tables.accounts.get_or_default(account.into()).characters.push(id);
    shared_names::claim(world, id, None)?;
    outfit(world, id, choice, profession)?;
    if has_purse {
        give_purse(world, id, profession)?;
    } else {
        goods::mark_as_gifts(world, id)?;
        world.tell_or_keep(id, NO_PURSE);
    }
    world.report(GameEvent::CharacterCreated(id));
    Ok(id)
}

fn is_trusted(world: &World, account: &str) -> bool {
    let mut characters = world.tables.accounts.get(account).into_iter().flat_map(|account| &account.characters);
    allowances::is_operators(world, account) || characters.any(|&id| world.authority(id).is_staff())
}

fn starting_point(world: &World) -> Outcome<Position> {
    let settings = &world.content.settings;
    let start =
        world.content.places.get(&settings.world.start).ok_or_else(|| NO_START.with("start", &settings.world.start))?;
    Ok(start.on(Facet::Trammel))
}

fn new_mobile(world: &mut World, player: Player, choice: &NewCharacter, profession: &Profession) -> Mobile {
    let fair = |stats: &Stats| {
        let each = [stats.strength, stats.dexterity, stats.intelligence];
        each.iter().all(|stat| STAT_RANGE.contains(stat)) && each.into_iter().map(u32::from).sum::<u32>() <= STAT_POINTS
    };
    let mut stats = choice.stats.filter(fair).unwrap_or(profession.stats);
    let mut mobile = Mobile {
        sex: choice.sex,
        race: choice.race,
        body: choice.race.body(choice.sex),
        hue: choice.skin_hue.unwrap_or(PLAIN_SKIN),
        hair: choice.hair.or(choice.skin_hue.is_none().then_some(PLAIN_HAIR)),
        beard: choice.beard,
        player: Some(Box::new(player)),
        ..Mobile::default()
    };
    for stat in skills::STATS {
        skills::set_stat(&mut mobile, stat, *stats.get_mut(stat));
    }
    for (&skill, roll) in &profession.skills {
        mobile.skills.set(skill, roll.tenths(&mut world.dice));
    }
    // Chosen skills add to the profession's, so that everyone can tame a first horse.
    let each_is_fair = choice.skills.iter().all(|&(_, value)| (SkillValue(0)..=MOST_IN_A_SKILL).contains(&value));
    if each_is_fair
        && choice.skills.iter().take(MOST_CHOSEN_SKILLS).map(|(_, value)| value.0).sum::<i32>() <= SKILL_POINTS.0
    {
        for &(skill, value) in choice.skills.iter().take(MOST_CHOSEN_SKILLS) {
            mobile.skills.set(skill, value.max(mobile.skill(skill)));
        }
    }
    mobile
}

fn outfit(world: &mut World, id: MobileId, choice: &NewCharacter, profession: &Profession) -> Outcome {
    creation::backpack(world, id)?;
    creation::equip(world, id, &profession.clothes, LedgerReason::NEW_CHARACTERS)?;
    creation::equip(world, id, &profession.equipment, LedgerReason::NEW_CHARACTERS)?;
    for (layer, hue) in [(Layer::Shirt, choice.shirt_hue), (Layer::Pants, choice.pants_hue)] {
        if let (Some(garment), Some(hue)) = (world.worn_on(id, layer), hue) {
            world.item_mut(garment)?.hue = hue;
        }
    }
    Ok(())
}

fn give_purse(world: &mut World, id: MobileId, profession: &Profession) -> Outcome {
    if profession.gold > 0 {
        let coins = creation::item(world, GOLD, profession.gold.min(Item::MAX_STACK))?;
        goods::give(world, id, coins, LedgerReason::NEW_CHARACTERS)?;
    }
    goods::money::credit(world, id, profession.bank, LedgerReason::NEW_CHARACTERS)
}

/// For good. Its creatures go with it.
pub fn delete(world: &mut World, character: MobileId) -> Outcome {
    STILL_PLAYING.when(world.is_online(character))?;
    shared_names::release(world, character)?;
    erase(world, character)
}

/// Removes it from this world, and leaves its name in the cluster as it is.
pub fn erase(world: &mut World, character: MobileId) -> Outcome {
    let account = world.player(character)?.account.clone();
    for creature in world.mobile(character)?.owned.clone() {
        world.remove_mobile(creature, LedgerReason::DELETED_CHARACTERS)?;
    }
    let account = world.tables.accounts.get_or_default(account);
    account.characters.retain(|&other| other != character);
    account.deleted.remove(&character);
    account.last_played.take_if(|last| *last == character);
    world.remove_mobile(character, LedgerReason::DELETED_CHARACTERS)
}
