//! All that is kept for one text player, and what events do to it. `typing` has what typed lines do.

use std::{cell::OnceCell, collections::VecDeque};

use serde::{Serialize, de::DeserializeOwned};

use super::{
    DisplayOptions, Line, Options, SharedLine, Tone,
    journey::{self, Journey, PlaceReached},
    narrator::{Narrator, SharedEvent},
    prompt,
    questions::OpenQuestions,
    render,
    shorthand::Aliases,
    tutor::{Tutor, TutorialStep},
    views,
};
use crate::{
    model::{Key, MobileId, Props},
    protocol::{Command, Event, Map, MoveKind, PartyMember, Query, Status, View},
};

crate::messages! {
    STILL_OPEN("question-still-open") = "The question is still open: answer it, or type `cancel`.";
    LEFT_UNANSWERED("question-left-unanswered") = "You leave the question unanswered.";
}

/// The oldest give way when a frontend leaves more than this many lines or events untaken.
const MOST_UNTAKEN: usize = 8192;

/// Puts a query to the world for this player.
pub type QueryWorld<'a> = &'a dyn Fn(Query) -> Option<View>;

/// What a frontend knows of a player before the first room.
#[derive(Clone, Copy, Debug, Default)]
pub struct JoinOptions {
    /// Every event is kept for [`take_events`](super::TextSession::take_events). Forms, menus and the map are then the
    /// frontend's to show.
    pub keeps_events: bool,
    /// Chat is kept for [`take_chats`](super::TextSession::take_chats), as well as printed.
    pub keeps_chats: bool,
    /// A newcomer gets tips.
    pub teaches: bool,
    /// The place is not described on coming in.
    pub skips_first_look: bool,
    /// Turns the option on, for this visit and later ones.
    pub screen_reader: bool,
    pub width: Option<u16>,
}

pub enum Typed {
    /// As it came.
    Line(String),
    /// One link of a chain or of an alias.
    Link(String),
}

#[derive(Default)]
pub struct TextPlayer {
    pub narrator: Narrator,
    pub questions: OpenQuestions,
    /// Open questions, while a line that answered none of them runs as a command.
    pub suspended_questions: OpenQuestions,
    pub was_refused: bool,
    pub options: Options,
    pub aliases: Aliases,
    pub tutor: Option<Tutor>,
    pub window_width: Option<u16>,
    pub status: Option<Box<Status>>,
    pub opponent: Option<(MobileId, Option<u8>)>,
    pub place: String,
    pub party: Vec<PartyMember>,
    pub is_trading: bool,
    pub has_ended: bool,
    skips_first_look: bool,

    pub lines: VecDeque<SharedLine>,
    /// Kept for a frontend that draws its own map and dialogs.
    pub events: Option<VecDeque<Event>>,
    /// Kept for a frontend that shows channels apart.
    pub chats: Option<VecDeque<Event>>,

    pub typed: VecDeque<Typed>,
    pub last_line: String,
    /// Commands of the session's own, which go before any typed line.
    pub to_run: VecDeque<Command>,
    pub pending: PendingOutput,
    journey: Option<Journey>,
    /// The prompt is asked for after all news, and seldom changes.
    gauges: OnceCell<Line>,
}

/// What is to be told once the world can be asked.
#[derive(Default)]
pub struct PendingOutput {
    /// The player has just come in.
    entrance: bool,
    pub look: bool,
    /// The ground, on which those in sight are yet to be marked.
    map: Option<Map>,
    arrival: bool,
    tip: bool,
    /// The command for which questions were set aside has run.
    pub settle_suspended: bool,
    /// One that another had covered, or that the player has lost sight of.
    pub question: bool,
}

impl TextPlayer {
    pub fn new(arrival: JoinOptions) -> TextPlayer {
        TextPlayer {
            options: Options { screen_reader: arrival.screen_reader, ..Options::default() },
            tutor: arrival.teaches.then(Tutor::default),
            window_width: arrival.width,
            skips_first_look: arrival.skips_first_look,
            events: arrival.keeps_events.then(VecDeque::new),
            chats: arrival.keeps_chats.then(VecDeque::new),
            ..TextPlayer::default()
        }
    }

    pub fn style(&self) -> DisplayOptions {
        let map = self.options.map && self.events.is_none();
        DisplayOptions {
            screen_reader: self.options.screen_reader,
            map,
            width: self.options.width.or(self.window_width),
        }
    }

    pub fn print(&mut self, lines: impl IntoIterator<Item = impl Into<SharedLine>>) {
        for line in lines {
            keep(&mut self.lines, line.into());
            if let Some(journey) = &mut self.journey {
                journey.lines_since_step += 1;
            }
        }
    }

    pub fn prefer(&mut self, key: &str, value: impl Serialize) {
        let value = serde_json::to_value(value).unwrap_or_default();
        self.to_run.push_back(Command::Prefer { key: Key::new(key), value });
    }

    /// Returns whether there is now something for the frontend to take or for the session to do.
    pub fn hear(&mut self, shared: &SharedEvent) -> bool {
        let (event, printed, has_dialogs) = (shared.event, self.lines.len(), self.events.is_some());
        if let Some(events) = &mut self.events {
            keep(events, event.clone());
        }
        if event.is_only_drawn() || (has_dialogs && matches!(event, Event::Shop(_))) {
            return has_dialogs;
        }
        if let Event::Shown(view) = event
            && let View::Map(map) = &**view
        {
            self.pending.map = Some(map.clone());
            return true;
        }
        self.take_note(event);
        let told = self.narrator.tell(shared, &self.style());
        self.print(told);
        self.follow_questions(event);
        let advice = self.tutor.as_mut().filter(|_| self.options.hints).and_then(|tutor| tutor.advise(event));
        self.print(advice);
        self.pending.tip |= self.tutor.as_mut().is_some_and(|tutor| tutor.watch(event));
        let concerns_the_session = matches!(
            event,
            Event::Ready
                | Event::Idle
                | Event::Relocated { .. }
                | Event::Status(_)
                | Event::Party(_)
                | Event::SkillChanged { .. }
                | Event::Dismissed(_)
                | Event::Form(..)
        );
        concerns_the_session || self.pending.tip || has_dialogs || self.lines.len() != printed
    }

    fn take_note(&mut self, event: &Event) {
        match event {
            Event::Entered(_) => (self.pending.entrance, self.pending.look) = (true, !self.skips_first_look),
            Event::Dismissed(_) => self.has_ended = true,
            Event::Relocated { how: MoveKind::Jumped, .. } => (self.pending.look, self.journey) = (true, None),
            // A frontend that draws its own map shows the walk itself.
            Event::Relocated { how: MoveKind::Walked, .. } if self.events.is_none() => {
                let word = self
                    .journey
                    .get_or_insert(Journey::starting(self.narrator.position, self.narrator.is_fighting))
                    .step();
                self.print(word.filter(|_| self.tutor.is_some() && self.options.hints));
                if let Some(journey) = &mut self.journey {
                    journey.lines_since_step = 0;
                }
            }
            Event::Idle => self.pending.arrival = true,
            &Event::Reached { ref name, ref description, was_within } => {
                self.place.clone_from(name);
                let news = match &mut self.journey {
                    Some(journey) => {
                        journey.reach(PlaceReached { name: name.clone(), description: description.clone(), was_within })
                    }
                    None if self.pending.look || self.pending.entrance || was_within => None,
                    None => Some(journey::arrival(name)),
                };
                self.print(news);
                if let Some(journey) = &mut self.journey {
                    journey.lines_since_step = 0;
                }
            }
            Event::Refused(_) => self.was_refused = true,
            Event::FormClosed(_) | Event::CursorClosed(_) => _ = self.suspended_questions.follow(event),
            Event::Trade(_) => self.is_trading = true,
            Event::TradeClosed { .. } => self.is_trading = false,
            Event::Status(status) => {
                self.status = Some(status.clone());
                self.gauges.take();
            }
            Event::Opponent(opponent) => {
                self.opponent = opponent.map(|id| (id, None));
                self.gauges.take();
            }
            Event::Health { mobile, percent } if self.opponent.is_some_and(|(id, _)| id == *mobile) => {
                self.opponent = Some((*mobile, Some(*percent)));
                self.gauges.take();
            }
            Event::Party(members) => self.party.clone_from(members),
            Event::Chat { .. } | Event::GroupChat { .. } => {
                if let Some(chats) = &mut self.chats {
                    keep(chats, event.clone());
                }
            }
            _ => {}
        }
    }

    fn follow_questions(&mut self, event: &Event) {
        let has_dialogs = self.events.is_some();
        let is_asked = !(has_dialogs && matches!(event, Event::Menu(_))) && self.questions.follow(event);
        if !is_asked || (has_dialogs && !matches!(event, Event::Cursor(_))) {
            return;
        }
        // No typed line is read before a walk is over, so a question waits until then.
        self.pending.question = self.journey.is_some() && !self.questions.is_only_to_read();
        if !self.pending.question {
            self.print(self.questions.ask(&self.style()));
            self.to_run.extend(self.questions.acknowledge());
        }
    }

    /// Prints what is pending.
    pub fn catch_up(&mut self, ask: QueryWorld, is_busy: bool) {
        let gains = self.narrator.take_gains(is_busy);
        self.print(gains);
        let PendingOutput { entrance, look, map, arrival, tip, question, settle_suspended } =
            std::mem::take(&mut self.pending);
        if entrance && let Some(View::Preferences(kept)) = ask(Query::Preferences) {
            self.load_preferences(&kept);
        }
        if entrance && let Some(View::Skills(skills)) = ask(Query::Skills) {
            self.narrator.skills = skills.into_iter().map(|(skill, level)| (skill, level.value)).collect();
        }
        let journey = self.journey.take_if(|_| arrival);
        if (look || journey.is_some() || map.is_some())
            && let Some(View::Scene(scene)) = ask(Query::Scene)
        {
            let style = self.style();
            self.print(map.map(|map| views::large_map(&map, Some(&scene), &style)).unwrap_or_default());
            if look {
                // On entering, the place comes before any greeting.
                self.print_before(if entrance { usize::MAX } else { 0 }, render(&View::Scene(scene), &style));
            } else if let Some(journey) = journey {
                self.print_before(journey.lines_since_step, journey.summary(scene.me.pose.position));
                self.print(journey.company(&scene));
            }
        }
        if settle_suspended {
            self.settle_suspended_questions();
        }
        if question && is_busy && self.journey.is_some() {
            self.pending.question = true;
        } else if question && self.events.is_none() {
            self.print(self.questions.ask(&self.style()));
        }
        if tip || entrance {
            self.teach(ask, tip);
        }
    }

    /// Ahead of so many of the newest lines, as far as they are still untaken.
    fn print_before(&mut self, newest: usize, lines: Vec<Line>) {
        let later = self.lines.split_off(self.lines.len().saturating_sub(newest));
        self.print(lines);
        self.print(later);
    }

    fn teach(&mut self, ask: QueryWorld, has_got_on: bool) {
        let Some(tutor) = self.tutor.as_mut().filter(|tutor| has_got_on || tutor.lesson != TutorialStep::Done) else {
            return;
        };
        if let Some(View::Followers(followers)) = ask(Query::Followers) {
            tutor.take_stock(&followers);
        }
        let lesson = tutor.lesson;
        if self.options.hints {
            let tip = tutor.tip();
            self.print([tip]);
        }
        if has_got_on {
            self.prefer(Tutor::PREFERENCE, lesson);
        }
    }

    /// A line that was refused changes nothing, and so leaves the questions open. Any other has closed them.
    fn settle_suspended_questions(&mut self) {
        let mut questions = std::mem::take(&mut self.suspended_questions);
        if questions.is_open() && self.was_refused && !self.questions.is_open() {
            self.questions = questions;
            self.print([Line::quoting(Tone::Faint, STILL_OPEN)]);
        } else {
            let is_news = questions.wants_answer() && !self.questions.is_open();
            let cancellations = questions.cancel();
            self.print(is_news.then(|| Line::new(Tone::Faint, LEFT_UNANSWERED)));
            self.to_run.extend(cancellations);
        }
    }

    fn load_preferences(&mut self, preferences: &Props) {
        fn kept<T: DeserializeOwned + Default>(preferences: &Props, key: &str) -> T {
            preferences.get(key).and_then(|value| T::deserialize(value).ok()).unwrap_or_default()
        }
        let asked_for_screen_reader = self.options.screen_reader;
        self.options = kept(preferences, Options::PREFERENCE);
        self.aliases = kept(preferences, Aliases::PREFERENCE);
        if let Some(tutor) = &mut self.tutor {
            tutor.lesson = kept(preferences, Tutor::PREFERENCE);
        }
        if asked_for_screen_reader {
            self.use_screen_reader();
        }
    }

    pub fn use_screen_reader(&mut self) {
        if !std::mem::replace(&mut self.options.screen_reader, true) {
            self.prefer(Options::PREFERENCE, self.options.clone());
        }
    }

    pub fn prompt(&self) -> Line {
        if let Some(label) = self.questions.label() {
            return Line::new(Tone::Question, format_args!("{label}> "));
        }
        // A screen reader would read the figures out after every line.
        let wanted = self.options.prompt && !self.options.screen_reader;
        let Some(status) = self.status.as_ref().filter(|_| wanted) else { return Line::plain("> ") };
        self.gauges.get_or_init(|| prompt::gauges(status, self.opponent.and_then(|(_, health)| health))).clone()
    }
}

fn keep<T>(untaken: &mut VecDeque<T>, newest: T) {
    if untaken.len() >= MOST_UNTAKEN {
        untaken.pop_front();
    }
    untaken.push_back(newest);
}
