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
        if env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
            Palette::Plain
        } else if env::var("COLORTERM").is_ok_and(|value| value == "truecolor" || value == "24bit") {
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

/// The nearest of xterm's 6x6x6 cube and its 24 greys.
fn nearest_indexed(rgb: [u8; 3]) -> u8 {
    let steps = rgb.map(|value| if value < 48 { 0 } else { (value.saturating_sub(35) / 40).max(1) });
    let in_cube = steps.map(|step| if step == 0 { 0 } else { 55 + 40 * step });
    let mean = rgb.iter().map(|&value| u16::from(value)).sum::<u16>() / 3;
    let grey = (mean.saturating_sub(3) / 10).min(23) as u8;
    let error = |other: [u8; 3]| rgb.iter().zip(other).map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>();
    if error([8 + 10 * grey; 3]) < error(in_cube) { 232 + grey } else { 16 + 36 * steps[0] + 6 * steps[1] + steps[2] }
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
        let colours = [[0, 0, 0], [255, 255, 255], [0, 95, 0], [215, 175, 135], [48, 48, 48]];
        assert_eq!(colours.map(nearest_indexed), [16, 231, 22, 180, 236]);
    }
}
