//! The far end of a connection: what it has agreed to and what it says of itself. It does no I/O.

use bytes::BytesMut;

use crate::{
    charset::Charset,
    codes::*,
    decoder::{Decoder, Input},
    encoder::Encoder,
};

const OFFERED: [u8; 5] = [EOR, CHARSET, MSSP, MCCP2, GMCP];
const ASKED_FOR: [u8; 2] = [TTYPE, NAWS];

const TTYPE_IS: u8 = 0;
const TTYPE_SEND: u8 = 1;
/// A MUD client gives its name, then its terminal type, then its MTTS flags.
const TTYPE_ROUNDS: usize = 3;
const MTTS_ANSI: u32 = 1;
const MTTS_UTF8: u32 = 4;
const MTTS_SCREEN_READER: u32 = 64;

const CHARSET_REQUEST: u8 = 1;
const CHARSET_ACCEPTED: u8 = 2;
const CHARSET_REJECTED: u8 = 3;
/// A request may open with this and a version, to say that a translation table would do. We send none.
const CHARSET_TABLES: &[u8] = b"[TTABLE]";

/// Smaller windows than this are taken for a mistake.
const SMALLEST_WINDOW: (u16, u16) = (20, 5);

/// What a connection has to act on.
#[derive(Debug, PartialEq, Eq)]
pub enum Heard {
    Line(String),
    LongLine,
    Endless,
    AreYouThere,
    Gmcp(String),
    WantsServerStatus,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stance {
    #[default]
    Off,
    Proposed,
    On,
}

/// For each option, on one side of the connection.
struct Stances([Stance; 256]);

pub struct Terminal {
    decoder: Decoder,
    encoder: Encoder,
    ours: Stances,
    theirs: Stances,
    agreed_charset: Option<Charset>,
    is_asking_for_a_charset: bool,
    types: Vec<String>,
    is_naming_types: bool,
    /// A compressor is costly to set up, so a connection gets one only.
    has_compressed: bool,
    mtts: Option<u32>,
    pub width: Option<u16>,
    pub height: Option<u16>,
}

impl Terminal {
    pub fn open() -> Terminal {
        let mut terminal = Terminal {
            decoder: Decoder::default(),
            encoder: Encoder::default(),
            ours: Stances([Stance::Off; 256]),
            theirs: Stances([Stance::Off; 256]),
            agreed_charset: None,
            is_asking_for_a_charset: false,
            types: Vec::new(),
            is_naming_types: false,
            has_compressed: false,
            mtts: None,
            width: None,
            height: None,
        };
        for option in ASKED_FOR {
            terminal.theirs.set(option, Stance::Proposed);
            terminal.encoder.negotiation(DO, option);
        }
        for option in OFFERED {
            terminal.offer(option);
        }
        terminal
    }

    fn offer(&mut self, option: u8) {
        self.ours.set(option, Stance::Proposed);
        self.encoder.negotiation(WILL, option);
    }

    pub fn receive(&mut self, bytes: &[u8]) -> Vec<Heard> {
        let take = |&byte| {
            let charset = self.charset();
            self.decoder.take(byte, charset).and_then(|input| self.consider(input))
        };
        bytes.iter().filter_map(take).collect()
    }

    pub fn end_of_input(&mut self) -> Option<Heard> {
        self.is_naming_types = false;
        let charset = self.charset();
        self.decoder.finish(charset).and_then(|input| self.consider(input))
    }

    fn consider(&mut self, input: Input) -> Option<Heard> {
        match input {
            Input::Line(line) => Some(Heard::Line(line)),
            Input::LongLine => Some(Heard::LongLine),
            Input::Endless => Some(Heard::Endless),
            Input::AreYouThere => Some(Heard::AreYouThere),
            Input::Negotiation { verb: DO, option } => self.asked_to(option),
            Input::Negotiation { verb, option } => {
                self.negotiate(verb, option);
                None
            }
            Input::Subnegotiation { option: GMCP, data } if self.has_gmcp() => {
                Some(Heard::Gmcp(Charset::Utf8.decode(&data)))
            }
            Input::Subnegotiation { option, data } => {
                self.learn(option, &data);
                None
            }
        }
    }

    /// Nothing that only confirms is ever answered, so no two ends can argue for ever.
    fn asked_to(&mut self, option: u8) -> Option<Heard> {
        let is_on_offer = OFFERED.contains(&option) && !(option == MCCP2 && self.has_compressed);
        match self.ours.get(option) {
            Stance::On => return None,
            Stance::Proposed => {}
            Stance::Off if is_on_offer || option == SUPPRESS_GO_AHEAD => self.offer(option),
            Stance::Off => {
                self.encoder.negotiation(WONT, option);
                return None;
            }
        }
        self.ours.set(option, Stance::On);
        match option {
            MCCP2 => {
                self.has_compressed = true;
                self.encoder.start_compressing();
            }
            CHARSET => {
                self.is_asking_for_a_charset = true;
                let names = Charset::NAMES.map(|(name, _)| format!(";{name}")).concat();
                self.encoder.subnegotiation(CHARSET, &[&[CHARSET_REQUEST], names.as_bytes()].concat());
            }
            _ => {}
        }
        (option == MSSP).then_some(Heard::WantsServerStatus)
    }

    fn negotiate(&mut self, verb: u8, option: u8) {
        if verb == DONT {
            if option == MCCP2 {
                self.encoder.stop_compressing();
            }
            self.is_asking_for_a_charset &= option != CHARSET;
            if self.ours.set(option, Stance::Off) == Stance::On {
                self.encoder.negotiation(WONT, option);
            }
            return;
        }
        let agreed = verb == WILL && (ASKED_FOR.contains(&option) || option == CHARSET);
        let before = self.theirs.set(option, if agreed { Stance::On } else { Stance::Off });
        match (before, verb) {
            (Stance::Off, WILL) => self.encoder.negotiation(if agreed { DO } else { DONT }, option),
            (Stance::On, WONT) => self.encoder.negotiation(DONT, option),
            _ => {}
        }
        if option == TTYPE && before != Stance::On && agreed {
            self.ask_for_a_type();
        }
    }

    fn ask_for_a_type(&mut self) {
        self.is_naming_types = true;
        self.encoder.subnegotiation(TTYPE, &[TTYPE_SEND]);
    }

    fn learn(&mut self, option: u8, data: &[u8]) {
        match (option, data) {
            (NAWS, &[width_high, width_low, height_high, height_low]) => {
                self.width = Some(u16::from_be_bytes([width_high, width_low])).filter(|&it| it >= SMALLEST_WINDOW.0);
                self.height = Some(u16::from_be_bytes([height_high, height_low])).filter(|&it| it >= SMALLEST_WINDOW.1);
            }
            (TTYPE, [TTYPE_IS, name @ ..]) if self.types.len() < TTYPE_ROUNDS => {
                let name = Charset::Utf8.decode(name).to_uppercase();
                self.mtts = name.strip_prefix("MTTS ").and_then(|flags| flags.trim().parse().ok());
                self.is_naming_types = false;
                if self.mtts.is_none() && self.types.last() != Some(&name) && self.types.len() + 1 < TTYPE_ROUNDS {
                    self.ask_for_a_type();
                }
                self.types.push(name);
            }
            (CHARSET, [CHARSET_ACCEPTED | CHARSET_REJECTED, name @ ..]) => {
                self.is_asking_for_a_charset = false;
                self.agreed_charset = Charset::named(name).or(self.agreed_charset);
            }
            (CHARSET, [CHARSET_REQUEST, request @ ..]) => match Charset::best_of(offered_charsets(request)) {
                // When both ends ask at once, the server's request stands (RFC 2066).
                Some((charset, name)) if !self.is_asking_for_a_charset => {
                    self.agreed_charset = Some(charset);
                    self.encoder.subnegotiation(CHARSET, &[&[CHARSET_ACCEPTED], name].concat());
                }
                _ => self.encoder.subnegotiation(CHARSET, &[CHARSET_REJECTED]),
            },
            _ => {}
        }
    }

    fn charset(&self) -> Charset {
        let lacks_utf8 = self.mtts.is_some_and(|flags| flags & MTTS_UTF8 == 0);
        self.agreed_charset.unwrap_or(if lacks_utf8 { Charset::Ascii } else { Charset::Utf8 })
    }

    /// Whether the client is in the middle of saying what it is.
    pub fn is_introducing_itself(&self) -> bool {
        self.is_naming_types
    }

    pub fn has_colour(&self) -> bool {
        let is_capable = |name: &String| !["DUMB", "UNKNOWN", "NETWORK-VIRTUAL-TERMINAL", ""].contains(&name.as_str());
        self.mtts.map_or_else(|| self.types.last().is_some_and(is_capable), |flags| flags & MTTS_ANSI != 0)
    }

    pub fn has_screen_reader(&self) -> bool {
        self.mtts.is_some_and(|flags| flags & MTTS_SCREEN_READER != 0)
    }

    /// MUD clients keep a scrollback of their own.
    pub fn is_mud_client(&self) -> bool {
        self.mtts.is_some() || self.has_gmcp()
    }

    pub fn has_gmcp(&self) -> bool {
        self.ours.get(GMCP) == Stance::On
    }

    pub fn write(&mut self, text: &str) {
        let charset = self.charset();
        self.encoder.text(text, charset);
    }

    /// It is left out unless the client agreed to the option.
    pub fn write_aside(&mut self, option: u8, data: &[u8]) {
        if self.ours.get(option) == Stance::On {
            self.encoder.subnegotiation(option, data);
        }
    }

    /// A client that has agreed to nothing may not know telnet at all, and gets no mark.
    pub fn mark_prompt(&mut self) {
        let knows_telnet = ASKED_FOR.iter().any(|&option| self.theirs.get(option) == Stance::On);
        if self.ours.get(EOR) == Stance::On {
            self.encoder.command(END_OF_RECORD);
        } else if knows_telnet && self.ours.get(SUPPRESS_GO_AHEAD) != Stance::On {
            self.encoder.command(GO_AHEAD);
        }
    }

    /// A client stops showing what is typed when the server offers to, and the server then doesn't.
    pub fn hide_input(&mut self) {
        self.offer(ECHO);
    }

    pub fn show_input(&mut self) {
        if self.ours.set(ECHO, Stance::Off) != Stance::Off {
            self.encoder.negotiation(WONT, ECHO);
        }
    }

    pub fn close(&mut self) {
        self.encoder.stop_compressing();
    }

    /// The caller takes off what it writes.
    pub fn unsent(&mut self) -> &mut BytesMut {
        self.encoder.flush()
    }
}

/// The names in a request, whose first byte is what separates them.
fn offered_charsets(request: &[u8]) -> impl Iterator<Item = &[u8]> {
    let list = request.strip_prefix(CHARSET_TABLES).and_then(|rest| rest.get(1..)).unwrap_or(request);
    list.split(move |byte| Some(byte) == list.first())
}

impl Stances {
    fn get(&self, option: u8) -> Stance {
        self.0[usize::from(option)]
    }

    /// Returns the stance before.
    fn set(&mut self, option: u8, stance: Stance) -> Stance {
        std::mem::replace(&mut self.0[usize::from(option)], stance)
    }
}

#[cfg(test)]
mod tests;
