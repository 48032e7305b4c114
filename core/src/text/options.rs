//! How a player wants the game shown. It is kept with the account.

use serde::{Deserialize, Serialize};

use super::{Line, Presentation, Tone, answers::yes_or_no, views};
use crate::{model::words, protocol::Outcome};

crate::messages! {
    UNKNOWN("text-unknown") = "There is no such option. Type 'options' for the list.";
    ON_OR_OFF("text-on-or-off") = "That option is either on or off.";
    NOT_A_SIZE("text-not-a-size") = "That option is auto, off or a number from { $least } to { $largest_size }.";
}

const LARGEST_SIZE: u16 = 500;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    pub screen_reader: bool,
    /// `None` goes by what the terminal says of itself.
    pub colour: Option<bool>,
    pub width: Size,
    pub page: Size,
    pub prompt: bool,
    pub map: bool,
    pub hints: bool,
}

impl Default for Options {
    fn default() -> Options {
        let (width, page) = (Size::Auto, Size::Auto);
        Options { screen_reader: false, colour: None, width, page, prompt: true, map: true, hints: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Size {
    Auto,
    Off,
    Fixed(u16),
}

impl Size {
    /// `None` for no limit.
    pub fn or(self, window: Option<u16>) -> Option<u16> {
        match self {
            Size::Auto => window,
            Size::Off => None,
            Size::Fixed(size) => Some(size),
        }
    }

    fn parse(word: &str, least: u16) -> Outcome<Size> {
        match word {
            "auto" | "on" => Ok(Size::Auto),
            "off" | "0" => Ok(Size::Off),
            _ => {
                let size = word.parse().ok().filter(|size| (least..=LARGEST_SIZE).contains(size));
                size.map(Size::Fixed)
                    .ok_or_else(|| NOT_A_SIZE.with("least", least).with("largest_size", LARGEST_SIZE).into())
            }
        }
    }

    fn word(self) -> String {
        match self {
            Size::Auto => "auto".to_owned(),
            Size::Off => "off".to_owned(),
            Size::Fixed(size) => size.to_string(),
        }
    }
}

impl Options {
    pub(super) const PREFERENCE: &str = "text_options";

    /// Takes `NAME VALUE`, and says what the option now is. A switch with no value is turned on.
    pub(super) fn set(&mut self, setting: &str) -> Outcome<Line> {
        let setting = setting.to_lowercase().replace("color", "colour");
        let (name, value) = setting.split_once(' ').unwrap_or((&setting, "on"));
        let switch = yes_or_no(value).ok_or(ON_OR_OFF);
        match name {
            "screenreader" => self.screen_reader = switch?,
            "colour" if value == "auto" => self.colour = None,
            "colour" => self.colour = Some(switch?),
            "width" => self.width = Size::parse(value, 20)?,
            "page" => self.page = Size::parse(value, 5)?,
            "prompt" => self.prompt = switch?,
            "map" => self.map = switch?,
            "hints" => self.hints = switch?,
            _ => return Err(UNKNOWN.into()),
        }
        let [_, value, _] = self.rows().into_iter().find(|row| row[0] == name).ok_or(UNKNOWN)?;
        let verb = if name.ends_with('s') { "are" } else { "is" };
        Ok(Line::new(Tone::Notice, format_args!("{} {verb} now {value}.", words::capitalised(name))))
    }

    pub(super) fn list(&self, style: &Presentation) -> Vec<Line> {
        let mut lines = views::table(&["Option", "Now", "Meaning"], self.rows().map(Vec::from).into(), style);
        lines.push(Line::marked(Tone::Faint, "Change one like this: `option width 100`."));
        lines
    }

    fn rows(&self) -> [[String; 3]; 7] {
        let switch = |on: bool| if on { "on" } else { "off" }.to_owned();
        let rows = [
            ("screenreader", switch(self.screen_reader), "words in place of maps, columns and colour"),
            ("colour", self.colour.map_or_else(|| "auto".to_owned(), switch), "on, off or auto"),
            ("width", self.width.word(), "columns to wrap at, off or auto"),
            ("page", self.page.word(), "rows before a long text pauses, off or auto"),
            ("prompt", switch(self.prompt), "health and followers before the cursor"),
            ("map", switch(self.map), "the small map in a look"),
            ("hints", switch(self.hints), "tips for newcomers"),
        ];
        rows.map(|(name, value, meaning)| [name.to_owned(), value, meaning.to_owned()])
    }
}
