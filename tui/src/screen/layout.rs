//! Where each part of the screen goes, and the three bars: the header, the input line and the hints.

use liegeward_core::model::words;
use ratatui::{
    Frame,
    buffer::Buffer,
    layout::{Constraint, Layout, Margin, Position, Rect},
    style::{Style, Stylize},
    text::{Line, Span},
    widgets::{Block, Borders, Paragraph},
};

use super::{
    Console,
    canvas::{Canvas, Row, fitted, spread},
    hint::Hint,
    map::{self, Marks, Viewport},
    palette::{self, Palette},
    panes::LISTS,
    spot::{Focus, Spot, Spots},
};
use crate::link::Request;

/// Below this many columns the side shows only while one of its lists has the focus.
const NARROW: u16 = 60;
/// From this many columns the journal stands beside the map.
const WIDE: u16 = 170;
/// With fewer rows than this between the bars, there is no map.
const LOW: u16 = 9;

#[derive(Default)]
struct Areas {
    /// The map, or the GM view.
    stage: Rect,
    journal: Rect,
    side: Rect,
}

impl Console {
    fn divide(&self, body: Rect) -> Areas {
        let side_width = match body.width {
            _ if self.shows_gm_view() => 0,
            ..NARROW if LISTS.contains(&self.focus) => body.width,
            ..NARROW => 0,
            width => (width / 4).clamp(28, 42),
        };
        let [main, side] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(side_width)]).areas(body);
        let [stage, journal] = match self.shows_gm_view() {
            true => Layout::vertical([Constraint::Fill(1), Constraint::Length(body.height / 4)]).areas(main),
            false if self.hides_map || body.height < LOW => [Rect { height: 0, ..main }, main],
            false if body.width >= WIDE => {
                let journal = Constraint::Length((main.width * 2 / 5).min(82));
                let [journal, map] = Layout::horizontal([journal, Constraint::Fill(1)]).spacing(1).areas(main);
                [map, journal]
            }
            false => {
                Layout::vertical([Constraint::Length((body.height * 11 / 20) | 1), Constraint::Fill(1)]).areas(main)
            }
        };
        Areas { stage, journal, side }
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        if let Some(caret) = self.draw_on(frame.buffer_mut()) {
            frame.set_cursor_position(caret);
        }
    }

    /// The buffer must be blank. Returns where the caret is.
    pub(crate) fn draw_on(&mut self, buffer: &mut Buffer) -> Option<Position> {
        let screen = buffer.area;
        let bar = Constraint::Length(u16::from(screen.height >= 5));
        let [header, body, input, hints] =
            Layout::vertical([bar, Constraint::Fill(1), Constraint::Length(1), bar]).areas(screen);
        let areas = self.divide(body);
        let mut canvas = Canvas { buffer, spots: Spots::default(), caret: None };

        self.viewport = None;
        let here = self.cache.me().map(|me| me.pose.position);
        self.cache.crowd.tidy(here.filter(|_| !self.is_choosing_from_nearby()));
        if self.shows_gm_view() {
            self.gm.draw(&mut canvas, areas.stage);
        } else if !areas.stage.is_empty() {
            self.draw_map(&mut canvas, areas.stage);
        }
        self.journal.draw(&mut canvas, areas.journal);
        canvas.put(areas.side, Block::new().borders(Borders::LEFT).border_style(palette::RULE));
        self.draw_side(&mut canvas, areas.side.inner(Margin::new(1, 0)));
        self.draw_input(&mut canvas, input);
        self.draw_hints(&mut canvas, hints);
        if let Some(open) = self.windows.last_mut().filter(|_| self.cursor.is_none()) {
            open.draw(&mut canvas, &self.input, areas.stage, body);
        }
        self.spots = std::mem::take(&mut canvas.spots);
        self.draw_header(&mut canvas, header);
        self.draw_dragged(&mut canvas);

        self.ask_for_stale_views();
        if std::mem::replace(&mut self.journal_width, areas.journal.width) != areas.journal.width {
            self.requests.push(Request::Width(areas.journal.width));
        }
        let palette = if self.shuns_colour { Palette::Plain } else { self.palette };
        palette.reduce(canvas.buffer);
        canvas.caret
    }

    /// The list must not shuffle under the pointer.
    fn is_choosing_from_nearby(&self) -> bool {
        let is_over_it = |at| self.spots.under(at).any(|spot| *spot == Spot::Pane(Focus::Nearby));
        self.focus == Focus::Nearby || self.held.is_some() || self.pointer.is_some_and(is_over_it)
    }

    fn draw_map(&mut self, canvas: &mut Canvas, area: Rect) {
        let (half_width, half_height) = Viewport::reach(area);
        self.cache.want_map(half_width, half_height);
        let Some(centre) = self.cache.me().map(|me| me.pose.position) else { return };
        let view = *self.viewport.insert(Viewport { area, centre });
        let marks = Marks { selected: self.selected, opponent: self.opponent, crosshair: self.crosshair };
        map::draw(canvas, view, &self.cache, &marks);
    }

    fn draw_header(&self, canvas: &mut Canvas, area: Rect) {
        let (Some(scene), Some(status)) = (&self.cache.scene, &self.cache.status) else { return };
        let war = self.is_at_war().then_some("at war");
        let states = status.states.iter().map(|state| state.as_str()).chain(war);
        let states = states.map(|state| format!(" {} ", state.to_uppercase()).bold());
        let lead = [format!(" {} ", status.name).bold()].into_iter().chain(states).collect();
        let place = format!(" {}, {}", words::capitalised(&scene.place), scene.part_of_day);
        let aimed_at = self.crosshair.and_then(|at| self.cells_of(at)).map(Rect::as_position);
        let position = scene.me.pose.position;
        let trail = match aimed_at.or(self.pointer).and_then(|at| self.thing_under(at)) {
            Some(thing) => format!(" {} ", thing.name).bold(),
            None => format!(" {}, {} {} ", position.x, position.y, position.facet).into(),
        };
        let trail = Vec::from_iter((area.width >= NARROW).then_some(trail));
        canvas.put(area, spread(lead, place.into(), trail, area.width).reversed());
    }

    fn prompt(&mut self) -> Span<'static> {
        let asking = self.top_window().and_then(|open| open.window.asking().map(str::to_owned));
        let label = match (&self.cursor, asking) {
            _ if self.journal.is_searching() => "Find".to_owned(),
            (Some(cursor), _) => cursor.prompt.to_string(),
            (None, Some(label)) => label,
            _ => return Span::styled("› ", if self.focus == Focus::Input { palette::KEY } else { Style::new().dim() }),
        };
        Span::styled(format!("{} › ", fitted(&label, 40).trim_end()), palette::TITLE)
    }

    fn draw_input(&mut self, canvas: &mut Canvas, area: Rect) {
        let prompt = self.prompt();
        let waiting = match self.typing.queued.len() {
            0 if self.progress.is_busy => " busy ".to_owned(),
            0 => String::new(),
            lines => format!(" {} waiting ", words::counted(lines as u64, "line")),
        };
        let [lead, trail] =
            [prompt.width(), waiting.len()].map(|width| Constraint::Length((width as u16).min(area.width / 2)));
        let [lead, typed, trail] = Layout::horizontal([lead, Constraint::Fill(1), trail]).areas(area);
        let input = if self.journal.is_searching() { &self.search } else { &self.input };
        let hidden = input.visual_scroll(usize::from(typed.width.saturating_sub(1)));
        canvas.put(lead, prompt);
        canvas.put(typed, Paragraph::new(input.value()).scroll((0, hidden as u16)));
        canvas.put(trail, waiting.dim());
        let caret = Position::new(typed.x + input.visual_cursor().saturating_sub(hidden) as u16, typed.y);
        canvas.caret = Some(caret).filter(|&caret| self.focus == Focus::Input && area.contains(caret));
    }

    fn draw_hints(&mut self, canvas: &mut Canvas, area: Rect) {
        let labels: Vec<_> = match &self.typing.offer {
            Some(offer) => {
                let words = offer.words.iter().enumerate().skip(offer.shown.saturating_sub(3));
                words.map(|(index, word)| Row::new(word.clone()).selected_if(index == offer.shown)).collect()
            }
            None => self.hints().into_iter().map(Hint::into_row).collect(),
        };
        canvas.strip(area, 2, labels);
    }

    /// The item's name goes with the pointer, a row below it so as not to hide the target.
    fn draw_dragged(&self, canvas: &mut Canvas) {
        let (Some(held), Some(at)) = (self.held.as_ref().filter(|held| held.is_dragging), self.pointer) else { return };
        let label = Line::styled(format!(" {} ", held.thing.name), palette::SELECTED);
        let area = Rect::new(at.x, at.y.saturating_add(1), label.width() as u16, 1).clamp(canvas.buffer.area);
        canvas.clear(area);
        canvas.put(area, label);
    }
}
