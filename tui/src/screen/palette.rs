//! Colours. Text uses the terminal's own sixteen, so that it suits any theme; only the map is painted in RGB.

use std::env;

use liegeward_core::model::Notoriety;
use ratatui::{
    buffer::Buffer,
    style::{Color, Style},
};

pub const RULE: Color = Color::DarkGray;
pub const TITLE: Style = Style::new().fg(Color::Yellow).bold();
pub const KEY: Style = Style::new().fg(Color::Cyan).bold();
pub const FAULT: Style = Style::new().fg(Color::LightRed);
/// Reversed, so that it shows without colour too.
pub const SELECTED: Style = Style::new().fg(Color::Yellow).reversed();

/// How many colours the terminal is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Palette {
    TrueColour,
    #[default]
    Indexed,
    Plain,
}

impl Palette {
    pub fn from_environment() -> Palette {
        Palette::from_variables(&env::var("NO_COLOR").unwrap_or_default(), &env::var("COLORTERM").unwrap_or_default())
    }

    /// By the values of `NO_COLOR` and `COLORTERM`.
    pub fn from_variables(no_color: &str, colorterm: &str) -> Palette {
        if !no_color.is_empty() {
            Palette::Plain
        } else if matches!(colorterm, "truecolor" | "24bit") {
            Palette::TrueColour
        } else {
            Palette::Indexed
        }
    }

    pub(super) fn reduce(self, buffer: &mut Buffer) {
        let reduced = |colour| match (self, colour) {
            (Palette::Plain, _) => Color::Reset,
            (Palette::Indexed, Color::Rgb(red, green, blue)) => Color::Indexed(nearest_indexed([red, green, blue])),
            _ => colour,
        };
        for cell in &mut buffer.content {
            (cell.fg, cell.bg) = (reduced(cell.fg), reduced(cell.bg));
        }
    }
}

/// One of xterm's 6x6x6 cube or of its 24 greys. The cube has no dark colours, and by plain distance grass would be
/// grey, so a colour with a clear hue keeps it.
fn nearest_indexed(rgb: [u8; 3]) -> u8 {
    let [red, green, blue] = rgb.map(u16::from);
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
    if most >= 64 && (most - least) * 8 > most * 3 {
        let [red, green, blue] = rgb.map(|value| if value < 64 { 0 } else { ((value - 35) / 40).max(1) });
        16 + 36 * red + 6 * green + blue
    } else {
        232 + (((red + green + blue) / 3).saturating_sub(3) / 10).min(23) as u8
    }
}

/// The colours that a UO client gives to names.
pub fn of_notoriety(notoriety: Notoriety) -> Color {
    match notoriety {
        Notoriety::Innocent => Color::LightCyan,
        Notoriety::Ally => Color::LightGreen,
        Notoriety::Attackable | Notoriety::Criminal => Color::Reset,
        Notoriety::Enemy => Color::LightMagenta,
        Notoriety::Murderer => Color::LightRed,
        Notoriety::Invulnerable => Color::LightYellow,
    }
}

pub fn of_health(percent: u8) -> Style {
    Style::new().fg(match percent {
        0..=30 => Color::Red,
        31..=65 => Color::Yellow,
        _ => Color::Green,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_that_xterm_has_keeps_its_number() {
        let colours = [[255, 0, 0], [0, 95, 0], [215, 135, 95], [48, 48, 48], [238, 238, 238]];
        assert_eq!(colours.map(nearest_indexed), [196, 22, 173, 236, 255]);
    }

    #[test]
    fn grass_is_green_in_256_colours() {
        assert_eq!(nearest_indexed([0x2F, 0x6B, 0x24]), nearest_indexed([0, 95, 0]));
    }
}
