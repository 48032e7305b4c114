//! How a player wants the game shown. It is kept with the account.

use serde::{Deserialize, Serialize};

use super::{DisplayOptions, Layout, Line, Tone, answers::yes_or_no, views};
use crate::{host::Hub, protocol::Outcome};

crate::messages! {
    UNKNOWN("options-unknown") = "There is no such option. Type '`options`' for the list.";
    ON_OR_OFF("options-on-or-off") = "That option is either on or off.";
    NOT_A_SIZE("options-not-a-size") = "That option is auto, off or a number from { $least } to { $most }.";
    HINTS_SET("options-hints-set") = "Hints are now { $value }.";
    SET("options-set") = "{ $option } is now { $value }.";
    COLUMN_OPTION("options-column-option") = "Option";
    COLUMN_NOW("options-column-now") = "Now";
    COLUMN_MEANING("options-column-meaning") = "Meaning";
    HOW_TO_CHANGE("options-how-to-change") = "Change one like this: `option width 100`.";
    SCREENREADER_MEANING("options-screenreader-meaning") = "words in place of maps, columns and colour";
    COLOUR_MEANING("options-colour-meaning") = "on, off or auto";
    WIDTH_MEANING("options-width-meaning") = "columns to wrap at, off or auto";
    PAGE_MEANING("options-page-meaning") = "rows before a long text pauses, off or auto";
    PROMPT_MEANING("options-prompt-meaning") = "health and followers before the cursor";
    MAP_MEANING("options-map-meaning") = "the small map in a look";
    HINTS_MEANING("options-hints-meaning") = "tips for newcomers";
}

const LARGEST_SIZE: u16 = 500;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    pub screen_reader: bool,
    /// `None` goes by what the terminal says of itself.
    pub colour: Option<bool>,
    pub width: WindowSize,
    pub page: WindowSize,
    pub prompt: bool,
    pub map: bool,
    pub hints: bool,
}

impl Default for Options {
    fn default() -> Options {
        let (width, page) = (WindowSize::Auto, WindowSize::Auto);
        Options { screen_reader: false, colour: None, width, page, prompt: true, map: true, hints: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WindowSize {
    Auto,
    Off,
    Fixed(u16),
}

impl WindowSize {
    /// `None` for no limit.
    pub fn or(self, window: Option<u16>) -> Option<u16> {
        match self {
            WindowSize::Auto => window,
            WindowSize::Off => None,
            WindowSize::Fixed(size) => Some(size),
        }
    }

    fn parse(word: &str, least: u16) -> Outcome<WindowSize> {
        match word {
            "auto" | "on" => Ok(WindowSize::Auto),
            "off" | "0" => Ok(WindowSize::Off),
            _ => {
                let size = word.parse().ok().filter(|size| (least..=LARGEST_SIZE).contains(size));
                size.map(WindowSize::Fixed)
                    .ok_or_else(|| NOT_A_SIZE.with("least", least).with("most", LARGEST_SIZE).into())
            }
        }
    }

    fn word(self) -> String {
        match self {
            WindowSize::Auto => "auto".to_owned(),
            WindowSize::Off => "off".to_owned(),
            WindowSize::Fixed(size) => size.to_string(),
        }
    }
}

impl Options {
    pub(super) const PREFERENCE: &str = "text_options";

    /// For a frontend that must know them before the player is in the world.
    pub fn of_account(hub: &Hub, account: &str) -> Options {
        let world = hub.world();
        let kept = world.tables.accounts.get(account).and_then(|account| account.preferences.get(Options::PREFERENCE));
        kept.and_then(|kept| Options::deserialize(kept).ok()).unwrap_or_default()
    }

    /// For a terminal at the far end of a network. To a screen reader, every break that we made would be a pause.
    pub fn layout(&self, window_columns: Option<u16>, has_colour: bool) -> Layout {
        let width = self.width.or(window_columns.filter(|_| !self.screen_reader));
        // Some terminals break the row by themselves after its last column.
        let columns = width.map(|width| width.saturating_sub(1).into());
        Layout { columns, colour: self.colour.unwrap_or(has_colour) && !self.screen_reader, row_end: "\r\n" }
    }

    /// Takes `NAME VALUE`, and says what the option now is. A switch with no value is turned on.
    pub(super) fn set(&mut self, setting: &str) -> Outcome<Line> {
        let setting = setting.to_lowercase().replace("color", "colour");
        let (name, value) = setting.split_once(' ').unwrap_or((&setting, "on"));
        let switch = yes_or_no(value).ok_or(ON_OR_OFF);
        match name {
            "screenreader" => self.screen_reader = switch?,
            "colour" if value == "auto" => self.colour = None,
            "colour" => self.colour = Some(switch?),
            "width" => self.width = WindowSize::parse(value, 20)?,
            "page" => self.page = WindowSize::parse(value, 5)?,
            "prompt" => self.prompt = switch?,
            "map" => self.map = switch?,
            "hints" => self.hints = switch?,
            _ => return Err(UNKNOWN.into()),
        }
        let [_, value, _] = self.rows().into_iter().find(|row| row[0] == name).ok_or(UNKNOWN)?;
        let done = if name == "hints" { HINTS_SET } else { SET.with("option", name) };
        Ok(Line::new(Tone::Notice, done.with("value", value)))
    }

    pub(super) fn list(&self, style: &DisplayOptions) -> Vec<Line> {
        let columns = [COLUMN_OPTION, COLUMN_NOW, COLUMN_MEANING].map(String::from);
        let mut lines = views::table(&columns, self.rows().map(Vec::from).into(), style);
        lines.push(Line::quoting(Tone::Faint, HOW_TO_CHANGE));
        lines
    }

    fn rows(&self) -> [[String; 3]; 7] {
        let switch = |on: bool| if on { "on" } else { "off" }.to_owned();
        let rows = [
            ("screenreader", switch(self.screen_reader), SCREENREADER_MEANING),
            ("colour", self.colour.map_or_else(|| "auto".to_owned(), switch), COLOUR_MEANING),
            ("width", self.width.word(), WIDTH_MEANING),
            ("page", self.page.word(), PAGE_MEANING),
            ("prompt", switch(self.prompt), PROMPT_MEANING),
            ("map", switch(self.map), MAP_MEANING),
            ("hints", switch(self.hints), HINTS_MEANING),
        ];
        rows.map(|(name, value, meaning)| [name.to_owned(), value, meaning.into()])
    }
}
