//! The side of the screen: vitals, and the lists of what is nearby, who follows and what is carried.

use liegeward_core::{
    model::{Pool, Position},
    protocol::{FollowerRow, ItemLook, Status},
};
use ratatui::{
    layout::Rect,
    style::{Color, Style, Stylize},
    text::{Line, Span},
};

use super::{
    Console, Focus,
    canvas::{Canvas, Row, Spot, bar, below, fitted, scrolled_to, spread},
    map, palette,
    thing::Thing,
};
use crate::known::Known;

pub const LISTS: [Focus; 3] = [Focus::Nearby, Focus::Followers, Focus::Pack];
const GOLD_GRAPHIC: u16 = 0x0EED;

/// One thing in a list, on one row or more.
pub struct Entry {
    pub thing: Thing,
    lines: Vec<Line<'static>>,
}

pub fn entries(known: &Known, list: Focus, width: u16) -> Vec<Entry> {
    match list {
        Focus::Nearby => nearby(known, width),
        Focus::Followers => known.followers.iter().map(|row| follower(known, row, width)).collect(),
        Focus::Pack => pack(known, width),
        Focus::Input | Focus::Map => Vec::new(),
    }
}

/// Creatures and then items, each nearest first.
fn nearby(known: &Known, width: u16) -> Vec<Entry> {
    let Some(me) = known.me().map(|me| me.pose) else { return Vec::new() };
    let entry = |thing: Thing, glyph: Span<'static>, health: u8, at: Position| {
        let way = me.position.direction_to(at).map(|way| way.abbreviation());
        let bearing = way.map_or("  here".to_owned(), |way| format!("{:>3} {way:<2}", me.position.distance(at)));
        let wounds = (health < 100).then(|| Span::styled(format!(" {health}%"), palette::of_health(health)));
        let name = Span::styled(thing.name.clone(), glyph.style.not_bold());
        let lead = vec![Span::styled(fitted(&glyph.content, 3), glyph.style)];
        Entry { lines: vec![spread(lead, name, wounds.into_iter().chain([bearing.dim()]).collect(), width)], thing }
    };
    let mobiles = known
        .mobiles()
        .iter()
        .map(|look| entry(Thing::mobile(look), map::mobile_glyph(look, me.id), look.health, look.pose.position));
    let items = known.ground_items().filter(|(item, _)| !item.scenery);
    mobiles.chain(items.map(|(item, at)| entry(Thing::item(item), map::item_glyph(item), 100, at))).collect()
}

fn follower(known: &Known, row: &FollowerRow, width: u16) -> Entry {
    let health = row.hits.percent();
    let trail = [format!(" {} ", row.order).into()].into_iter().chain(bar(health, 5, palette::of_health(health)));
    let loyalty = row.loyalty.map(|loyalty| format!("loyalty {loyalty}"));
    // Nearby says where those in sight are.
    let place = known.mobiles().iter().all(|look| look.pose.id != row.id).then(|| row.place.clone());
    let details = [place, loyalty, Some(row.outlook.clone())].into_iter().flatten();
    let details = details.filter(|detail| !detail.is_empty()).collect::<Vec<_>>().join(", ");
    let lines = vec![
        spread(Vec::new(), row.name.clone().light_green(), trail.collect(), width),
        spread(vec!["  ".into()], details.dim(), Vec::new(), width),
    ];
    Entry { thing: Thing::named_mobile(row.id, row.name.clone()), lines }
}

fn pack(known: &Known, width: u16) -> Vec<Entry> {
    let entry = |item: &ItemLook, depth: usize, note: &'static str| Entry {
        thing: Thing::possession(item),
        lines: vec![spread(vec!["  ".repeat(depth).into()], item.name.clone().into(), vec![note.dim()], width)],
    };
    let carried = known.carried().into_iter().map(|(depth, item)| entry(item, depth, ""));
    carried.chain(known.worn().map(|item| entry(item, 0, " worn"))).collect()
}

fn vitals(known: &Known, status: &Status, width: u16) -> Vec<Row> {
    let pool = |label: &'static str, pool: Pool, style: Style| {
        let figures = format!("{:>8}", format!("{}/{}", pool.now, pool.max));
        let bar = bar(pool.percent(), usize::from(width).saturating_sub(label.len() + figures.len()), style);
        Row::new([label.into()].into_iter().chain(bar).chain([figures.into()]).collect::<Line>())
    };
    let bank = vec!["Bank ".into(), status.bank.to_string().yellow()];
    let mut purse = Row::new(spread(vec!["Gold ".into()], status.gold.to_string().yellow(), bank, width));
    let coins = known.carried().into_iter().map(|(_, item)| item).filter(|item| item.graphic == GOLD_GRAPHIC);
    purse.spot = coins.max_by_key(|item| item.amount).map(|item| Spot::Thing(Thing::possession(item)));
    vec![
        pool("Hits ", status.hits, palette::of_health(status.hits.percent())),
        pool("Stam ", status.stamina, Style::new().fg(Color::Yellow)),
        pool("Mana ", status.mana, Style::new().fg(Color::Blue)),
        purse,
    ]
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
        let Some(status) = &self.known.status else { return };
        let vitals = vitals(&self.known, status, area.width);
        let mut rest = below(area, vitals.len() as u16);
        canvas.rows(area, vitals);

        let headings = [
            ("Nearby", String::new(), "Nobody is in sight."),
            ("Followers", format!("{}/{}", status.followers, status.max_followers), "Hire or tame one."),
            ("Pack", format!("{}/{} st", status.load.stones(), status.max_load.stones()), "It is empty."),
        ];
        let lists = LISTS.map(|list| entries(&self.known, list, area.width));
        // A heading, then the entries, with a blank row to spare where the screen is tall.
        let spare = usize::from(rest.height > 24);
        let wanted =
            lists.each_ref().map(|list| 1 + spare + list.iter().map(|one| one.lines.len()).sum::<usize>().max(1));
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
            self.draw_list(canvas, body, index, entries);
        }
    }

    fn draw_list(&mut self, canvas: &mut Canvas, area: Rect, list: usize, entries: Vec<Entry>) {
        let height = usize::from(area.height);
        let has_room_for_details = entries.iter().map(|entry| entry.lines.len()).sum::<usize>() <= height;
        let selected = self.selected.filter(|_| self.focus == LISTS[list]);
        let top = &mut self.list_tops[list];
        let mut rows = Vec::new();
        for Entry { thing, mut lines } in entries {
            let is_selected = Some(thing.id) == selected;
            if is_selected {
                *top = scrolled_to(*top, rows.len(), height);
            }
            lines.truncate(if has_room_for_details { usize::MAX } else { 1 });
            rows.extend(
                lines.into_iter().map(|line| Row::new(line).at(Spot::Thing(thing.clone())).selected_if(is_selected)),
            );
        }
        *top = (*top).min(rows.len().saturating_sub(height));
        canvas.scroll_marks(Rect { width: area.width + 1, ..area }, *top, rows.len());
        canvas.rows(area, rows.into_iter().skip(*top));
    }
}
