//! `Spawns/**/*.json`.

use std::collections::BTreeMap;

use liegeward_core::model::{Area, Key, Position};
use serde::{Deserialize, Serialize};

use super::{
    Era, Import,
    data_folder::{self, DataFile, Point},
    regions::RegionAreas,
    report::{Arrival, Loss},
    types::{Template, Types},
};

/// The longest wait that a spawn may have.
const MAX_MINUTES: f64 = 5_256_000.0;
/// One spawn that refills sooner has the world look at every spawn each second, instead of every ten.
const LEAST_MAX_MINUTES: f64 = 1.0;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Spawner {
    map: String,
    location: Point,
    count: u16,
    min_delay: Option<Delay>,
    max_delay: Option<Delay>,
    #[serde(default)]
    home_range: u16,
    spawn_bounds: Option<Bounds>,
    region: Option<String>,
    entries: Vec<Entry>,
}

#[derive(Deserialize)]
struct Bounds {
    start: Point,
    end: Point,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    name: String,
    max_count: Option<u16>,
    probability: Option<u32>,
    parameters: Option<String>,
    properties: Option<String>,
}

/// Written as `00:05:00`, or with days as `1.12:00:00`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
struct Delay {
    minutes: f64,
}

impl TryFrom<String> for Delay {
    type Error = String;

    fn try_from(text: String) -> Result<Delay, String> {
        let fault = || format!("`{text}` is not a delay of up to ten years, such as 00:05:00");
        let [hours, minutes, seconds] = text.trim().split(':').collect::<Vec<_>>()[..] else { return Err(fault()) };
        let (days, hours) = hours.split_once('.').unwrap_or(("0", hours));
        let mut total = 0.0;
        for (part, unit) in [(days, 1440.0), (hours, 60.0), (minutes, 1.0), (seconds, 1.0 / 60.0)] {
            total += part.parse::<f64>().map_err(|_| fault())? * unit;
        }
        if (0.0..=MAX_MINUTES).contains(&total) { Ok(Delay { minutes: total }) } else { Err(fault()) }
    }
}

#[derive(Serialize)]
struct Spawn<'a> {
    id: String,
    mobile_ids: Option<&'a [Key]>,
    item_ids: Option<&'a [Key]>,
    max: u32,
    max_of_a_kind: u32,
    min_minutes: f64,
    max_minutes: f64,
    areas: &'a [Area],
    z: i8,
}

/// The entries that make one spawn.
#[derive(Default)]
struct Group {
    templates: Vec<Key>,
    is_of_items: bool,
    max: u32,
    max_of_a_kind: u32,
}

pub fn import(import: &mut Import, regions: &RegionAreas) {
    let types = Types::of(import.content);
    let other_era = if import.era == Era::Uoml { "post-uoml" } else { "uoml" };
    for file in import.data.read("Spawns", "json", &mut import.report) {
        for spawner in file.json_entries::<Spawner>(&mut import.report) {
            let outcome = spawner.and_then(|spawner| {
                let at = spawner.location.on(data_folder::facet(&spawner.map)?)?;
                if file.folders.iter().any(|folder| folder == other_era) {
                    return Err(Loss::other_era());
                }
                add(import, &file, &spawner, at, &areas(&spawner, at, regions)?, &types)
            });
            import.report.count("Spawners", outcome);
        }
    }
}

fn areas(spawner: &Spawner, at: Position, regions: &RegionAreas) -> Result<Vec<Area>, Loss> {
    if let Some(name) = &spawner.region {
        let areas = regions.get(&(at.facet, name.to_lowercase()));
        return areas.cloned().ok_or_else(|| Loss::naming("its region did not come", [name]));
    }
    let (x, y, range) = (i32::from(at.x), i32::from(at.y), i32::from(spawner.home_range));
    let area = match &spawner.spawn_bounds {
        Some(Bounds { start, end }) => data_folder::area(start.x, start.y, end.x, end.y),
        None => data_folder::area(x - range, y - range, x + range + 1, y + range + 1),
    };
    Ok(vec![area.ok_or(Loss::new("it has no area on the map"))?])
}

fn add(
    import: &mut Import,
    file: &DataFile,
    spawner: &Spawner,
    at: Position,
    areas: &[Area],
    types: &Types,
) -> Result<Arrival, Loss> {
    let is_live = |entry: &&Entry| spawner.count > 0 && entry.max_count != Some(0) && entry.probability != Some(0);
    let entries: Vec<_> = spawner.entries.iter().filter(is_live).collect();
    if entries.is_empty() {
        return Err(Loss::new("it spawns nothing"));
    }
    let (mut known, mut unknown) = (Vec::new(), Vec::new());
    for entry in &entries {
        match types.find(&entry.name) {
            Some(template) => known.push((template, u32::from(entry.max_count.unwrap_or(spawner.count)))),
            None => unknown.push(&entry.name),
        }
    }
    let lack = Loss::naming("a type has no template", unknown.iter().copied());
    if known.is_empty() {
        return Err(lack);
    }

    let min_minutes = spawner.min_delay.map_or(5.0, |delay| delay.minutes);
    let max_minutes = spawner.max_delay.map_or(10.0, |delay| delay.minutes).max(min_minutes).max(LEAST_MAX_MINUTES);
    let folder = format!("spawns/{}", at.facet).to_lowercase();
    for group in groups(&known, spawner.count.into()) {
        let spawn = Spawn {
            id: import.overlay.new_id(file, &format!("{}_{}", at.x, at.y)),
            mobile_ids: (!group.is_of_items).then_some(&group.templates[..]),
            item_ids: group.is_of_items.then_some(&group.templates[..]),
            max: group.max,
            max_of_a_kind: group.max_of_a_kind,
            min_minutes,
            max_minutes,
            areas,
            z: at.z,
        };
        import.overlay.add(&folder, "spawn", file, &spawn);
    }

    let is_set = |text: &Option<String>| text.as_ref().is_some_and(|text| !text.trim().is_empty());
    Ok(if !unknown.is_empty() {
        Arrival::InPart(lack)
    } else if entries.iter().any(|entry| is_set(&entry.parameters) || is_set(&entry.properties)) {
        Arrival::InPart(Loss::new("without its entries' parameters and properties"))
    } else if entries.iter().any(|entry| entry.probability != entries[0].probability) {
        Arrival::InPart(Loss::new("its types come with even odds"))
    } else {
        Arrival::Whole
    })
}

/// A spawn is of creatures or of items, and has one limit for all its kinds. So a spawner with room for every entry's
/// limit is split by limit, which is exact. One with less room shares it out, and keeps its highest limit.
fn groups(entries: &[(&Template, u32)], count: u32) -> Vec<Group> {
    let has_room = entries.iter().map(|&(_, limit)| u64::from(limit)).sum::<u64>() <= count.into();
    let mut limits = BTreeMap::<_, u32>::new();
    for &(template, limit) in entries {
        let total = limits.entry((template.is_item, &template.id)).or_default();
        *total = total.saturating_add(limit);
    }
    let mut groups = BTreeMap::<_, Group>::new();
    for (&(is_item, id), &limit) in &limits {
        let group = groups.entry((is_item, has_room.then_some(limit))).or_default();
        group.templates.push(id.clone());
        group.is_of_items = is_item;
        group.max = group.max.saturating_add(limit);
        group.max_of_a_kind = group.max_of_a_kind.max(limit);
    }
    if !has_room {
        for group in groups.values_mut() {
            let share = count as usize * group.templates.len() / limits.len();
            group.max = group.max.min(share.max(1) as u32);
        }
    }
    groups.into_values().collect()
}
