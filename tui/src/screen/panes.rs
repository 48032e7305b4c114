//! The side of the screen: vitals, and the lists of what is nearby, who follows and what is carried.

use liegeward_core::{
    model::{EntityId, Pool, Position},
    protocol::{FollowerRow, ItemLook, MobileLook, Status},
};
use ratatui::{
    layout::Rect,
    style::{Color, Style, Stylize},
    text::{Line, Span},
};

use super::{
    Console,
    canvas::{Canvas, Row, bar, below, fitted, scrolled_to, spread},
    map, palette,
    spot::{Focus, Spot},
    thing::Thing,
};
use crate::cache::ViewCache;

pub const LISTS: [Focus; 3] = [Focus::Nearby, Focus::Followers, Focus::Pack];
const GOLD_GRAPHIC: u16 = 0x0EED;

/// One thing in a list. Only those on screen are laid out, since thousands may be nearby.
#[derive(Clone, Copy)]
pub enum Entry<'a> {
    Mobile(&'a MobileLook),
    Lying(&'a ItemLook, Position),
    Follower(&'a FollowerRow),
    /// So many bags deep.
    Carried(&'a ItemLook, usize),
    Worn(&'a ItemLook),
}

pub fn entries(cache: &ViewCache, list: Focus) -> Vec<Entry<'_>> {
    match list {
        Focus::Nearby => {
            let items = cache.ground_items().filter(|(item, _)| !item.scenery).map(|(item, at)| Entry::Lying(item, at));
            cache.crowd.iter().map(Entry::Mobile).chain(items).collect()
        }
        Focus::Followers => cache.followers.iter().map(Entry::Follower).collect(),
        Focus::Pack => {
            let carried = cache.carried().into_iter().map(|(depth, item)| Entry::Carried(item, depth));
            carried.chain(cache.worn().map(Entry::Worn)).collect()
        }
        Focus::Input | Focus::Map => Vec::new(),
    }
}

impl Entry<'_> {
    pub fn id(self) -> EntityId {
        match self {
            Entry::Mobile(look) => look.pose.id.into(),
            Entry::Follower(row) => row.id.into(),
            Entry::Lying(item, _) | Entry::Carried(item, _) | Entry::Worn(item) => item.id.into(),
        }
    }

    pub fn thing(self) -> Thing {
        match self {
            Entry::Mobile(look) => Thing::mobile(look),
            Entry::Lying(item, _) => Thing::item(item),
            Entry::Follower(row) => Thing::named_mobile(row.id, row.name.clone()),
            Entry::Carried(item, _) | Entry::Worn(item) => Thing::possession(item),
        }
    }

    fn lines(self, cache: &ViewCache, width: u16) -> Vec<Line<'static>> {
        let Some(me) = cache.me().map(|me| me.pose) else { return Vec::new() };
        let name = self.thing().name;
        let nearby = |name, glyph: Span<'static>, health: u8, at: Position| {
            let way = me.position.direction_to(at).map(|way| way.abbreviation());
            let bearing = way.map_or("  here".to_owned(), |way| format!("{:>3} {way:<2}", me.position.distance(at)));
            let wounds = (health < 100).then(|| Span::styled(format!(" {health}%"), palette::of_health(health)));
            let (lead, name) =
                (Span::styled(fitted(&glyph.content, 3), glyph.style), Span::styled(name, glyph.style.not_bold()));
            vec![spread(vec![lead], name, wounds.into_iter().chain([bearing.dim()]).collect(), width)]
        };
        match self {
            Entry::Mobile(look) => nearby(name, map::mobile_glyph(look, me.id), look.health, look.pose.position),
            Entry::Lying(item, at) => nearby(name, map::item_glyph(item), 100, at),
            Entry::Follower(row) => follower(cache, row, width),
            Entry::Carried(_, depth) => vec![spread(vec!["  ".repeat(depth).into()], name.into(), Vec::new(), width)],
            Entry::Worn(_) => vec![spread(Vec::new(), name.into(), vec![" worn".dim()], width)],
        }
    }
}

/// A follower has a second row for details, where there is room.
fn rows_for_each(list: Focus) -> usize {
    if list == Focus::Followers { 2 } else { 1 }
}

fn follower(cache: &ViewCache, row: &FollowerRow, width: u16) -> Vec<Line<'static>> {
    let health = row.hits.percent();
    let trail = [format!(" {} ", row.order).into()].into_iter().chain(bar(health, 5, palette::of_health(health)));
    let loyalty = row.loyalty.map(|loyalty| format!("loyalty {loyalty}"));
    // Nearby says where those in sight are.
    let place = cache.crowd.get(row.id).is_none().then(|| row.place.clone());
    let details = [place, loyalty, Some(row.outlook.clone())].into_iter().flatten();
    let details = details.filter(|detail| !detail.is_empty()).collect::<Vec<_>>().join(", ");
    vec![
        spread(Vec::new(), row.name.clone().light_green(), trail.collect(), width),
        spread(vec!["  ".into()], details.dim(), Vec::new(), width),
    ]
}

fn vitals(cache: &ViewCache, status: &Status, width: u16) -> Vec<Row> {
    let pool = |label: &'static str, pool: Pool, style: Style| {
        let figures = format!("{:>8}", format!("{}/{}", pool.now, pool.max));
        let bar = bar(pool.percent(), usize::from(width).saturating_sub(label.len() + figures.len()), style);
        Row::new([label.into()].into_iter().chain(bar).chain([figures.into()]).collect::<Line>())
    };
    let bank = vec!["Bank ".into(), status.bank.to_string().yellow()];
    let mut purse = Row::new(spread(vec!["Gold ".into()], status.gold.to_string().yellow(), bank, width));
    let coins = cache.carried().into_iter().map(|(_, item)| item).filter(|item| item.graphic == GOLD_GRAPHIC);
    purse.spot = coins.max_by_key(|item| item.amount).map(|item| Spot::Thing(Thing::possession(item)));
    vec![
        pool("Hits ", status.hits, palette::of_health(status.hits.percent())),
        pool("Stam ", status.stamina, Style::new().fg(Color::Yellow)),
        pool("Mana ", status.mana, Style::new().fg(Color::Blue)),
        purse,
    ]
}

/// The other members, each with a bar and the way to them.
fn party(cache: &ViewCache, status: &Status, width: u16) -> Vec<Row> {
    let here = cache.me().map(|me| me.pose.position);
    let mut rows = Vec::new();
    for member in cache.party.iter().filter(|member| member.id != status.id) {
        let there = member.position;
        let bearing = match here.filter(|here| here.facet == there.facet) {
            Some(here) => {
                here.direction_to(there).map(|way| format!(" {} {} ", here.distance(there), way.abbreviation()))
            }
            None => Some(format!(" {} ", there.facet)),
        };
        let health = bar(member.health, 5, palette::of_health(member.health));
        let trail = [bearing.unwrap_or_default().dim()].into_iter().chain(health).collect();
        let name = member.name.to_string();
        let row = Row::new(spread(Vec::new(), name.clone().light_green(), trail, width));
        rows.push(row.at(Spot::Thing(Thing::named_mobile(member.id, name))));
    }
    rows
}

/// Hands out rows one at a time, so that a short list leaves its share to the long ones. The focused list gets more.
fn share(room: u16, wanted: [usize; 3], focus: Focus) -> [u16; 3] {
    let mut given = [0; 3];
    for _ in 0..room {
        let wanting = (0..3).filter(|&list| usize::from(given[list]) < wanted[list]);
        let neediest = wanting.min_by_key(|&list| given[list] * if LISTS[list] == focus { 1 } else { 3 });
        given[neediest.unwrap_or(0)] += 1;
    }
    given
}

impl Console {
    pub(super) fn draw_side(&mut self, canvas: &mut Canvas, area: Rect) {
        let Some(status) = &self.cache.status else { return };
        let vitals = vitals(&self.cache, status, area.width);
        let mut rest = below(area, vitals.len() as u16);
        canvas.rows(area, vitals);
        let party = party(&self.cache, status, area.width);
        if !party.is_empty() {
            let pane = Rect { height: (party.len() as u16 + 1).min(rest.height / 3), ..rest };
            rest = below(rest, pane.height);
            let body = canvas.section(pane, "Party", "", false);
            canvas.rows(body, party);
        }

        let headings = [
            ("Nearby", String::new(), "Nobody is in sight."),
            ("Followers", format!("{}/{}", status.followers, status.max_followers), "Hire or tame one."),
            (
                "Pack",
                format!("{}/{}", status.load.to_string().trim_end_matches(" kg"), status.max_load),
                "It is empty.",
            ),
        ];
        let lists = LISTS.map(|list| entries(&self.cache, list));
        // A heading, then the entries, with a blank row to spare where the screen is tall.
        let spare = usize::from(rest.height > 24);
        let wanted = std::array::from_fn(|list| 1 + spare + (lists[list].len() * rows_for_each(LISTS[list])).max(1));
        let heights = share(rest.height, wanted, self.focus);
        for (index, (entries, (title, note, if_empty))) in lists.into_iter().zip(headings).enumerate() {
            let pane = Rect { height: heights[index], ..rest };
            rest = below(rest, pane.height);
            let focused = self.focus == LISTS[index];
            canvas.mark(pane, Spot::Pane(LISTS[index]));
            let body = canvas.section(pane, title, &note, focused);
            if entries.is_empty() {
                canvas.rows(body, [Row::new(if_empty.dim())]);
            }
            let selected = entries.iter().position(|entry| focused && Some(entry.id()) == self.selected);
            let has_room = entries.len() * rows_for_each(LISTS[index]) <= body.height.into();
            let list = List { entries, selected, rows_each: if has_room { rows_for_each(LISTS[index]) } else { 1 } };
            list.draw(canvas, body, &self.cache, &mut self.list_tops[index]);
        }
    }
}

struct List<'a> {
    entries: Vec<Entry<'a>>,
    selected: Option<usize>,
    rows_each: usize,
}

impl List<'_> {
    /// `top` is the first entry shown.
    fn draw(&self, canvas: &mut Canvas, area: Rect, cache: &ViewCache, top: &mut usize) {
        let height = usize::from(area.height);
        let wanted = self.selected.map_or(*top, |selected| scrolled_to(*top, selected, height));
        *top = wanted.min(self.entries.len().saturating_sub(height));
        canvas.scroll_marks(Rect { width: area.width + 1, ..area }, *top, self.entries.len());
        let rows = self.entries.iter().enumerate().skip(*top).flat_map(|(index, entry)| {
            let row =
                move |line| Row::new(line).at(Spot::Thing(entry.thing())).selected_if(Some(index) == self.selected);
            entry.lines(cache, area.width).into_iter().take(self.rows_each).map(row)
        });
        canvas.rows(area, rows);
    }
}
