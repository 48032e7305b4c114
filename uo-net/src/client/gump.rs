//! A gump as a player reads and fills it in: by the words beside its controls.

use super::require;
use crate::wire::{Gump, GumpEntry, GumpReply, Serial};

/// Each layout command, how many numbers it takes, and which of them indexes the lines.
const COMMANDS: [(&str, usize, Option<usize>); 17] = [
    ("page", 1, None),
    ("group", 1, None),
    ("noclose", 0, None),
    ("resizepic", 5, None),
    ("gumppictiled", 5, None),
    ("checkertrans", 4, None),
    ("gumppic", 3, None),
    ("tilepic", 3, None),
    ("text", 4, Some(3)),
    ("croppedtext", 6, Some(5)),
    ("htmlgump", 7, Some(4)),
    ("xmfhtmlgump", 7, None),
    ("button", 7, None),
    ("checkbox", 6, None),
    ("radio", 6, None),
    ("textentry", 7, Some(6)),
    ("textentrylimited", 8, Some(6)),
];
const VIRTUE_GUMP: u32 = 461;

#[derive(Clone, Debug)]
struct Element {
    command: &'static str,
    numbers: Vec<u32>,
    text: String,
    page: u32,
    group: u32,
}

#[derive(Clone, Debug)]
pub struct ShownGump {
    pub sender: Serial,
    pub kind: u32,
    pub pages: u32,
    elements: Vec<Element>,
}

impl ShownGump {
    pub fn parse(gump: &Gump) -> Result<ShownGump, String> {
        require(gump.sender != Serial::NONE, "with sender 0 the buttons are dead")?;
        require(![0, VIRTUE_GUMP].contains(&gump.kind), "a type id that the client treats specially")?;
        let (mut elements, mut page, mut group) = (Vec::new(), 0, 0);
        for source in gump.layout.split_terminator('}') {
            let mut words = source.trim().strip_prefix('{').ok_or("a command outside braces")?.split_whitespace();
            let name = words.next().unwrap_or_default();
            let known = COMMANDS.into_iter().find(|&(command, ..)| command == name);
            let (command, count, line) = known.ok_or("an unknown layout command")?;
            let numbers: Vec<u32> = words.map(str::parse).collect::<Result<_, _>>().map_err(|_| "not a number")?;
            require(numbers.len() == count, "a layout command with the wrong number of arguments")?;
            let text = line.map(|line| gump.lines.get(numbers[line] as usize).cloned().ok_or("a missing line"));
            match command {
                "page" => page = numbers[0],
                "group" => group += 1,
                _ => elements.push(Element {
                    command,
                    numbers,
                    text: text.transpose()?.unwrap_or_default(),
                    page,
                    group,
                }),
            }
        }
        let pages = elements.iter().map(|element| element.page).max().ok_or("an empty gump")?;
        let shown = ShownGump { sender: gump.sender, kind: gump.kind, pages, elements };
        shown.check_tidy().map(|()| shown)
    }

    /// Everything is on the background, and every page can be reached.
    fn check_tidy(&self) -> Result<(), String> {
        let background = self.of(&["resizepic"]).next().ok_or("a gump with no background")?;
        let (width, height) = (background.numbers[3], background.numbers[4]);
        for Element { command, numbers, .. } in &self.elements {
            let sized = matches!(*command, "croppedtext" | "gumppictiled" | "textentry" | "textentrylimited");
            let corner = |axis: usize| numbers.get(axis).map_or(0, |at| at + if sized { numbers[axis + 2] } else { 0 });
            require(corner(0) <= width && corner(1) <= height, "an element off the background")?;
        }
        let turned_to = |page| self.of(&["button"]).any(|button| button.numbers[4..6] == [0, page]);
        require((2..=self.pages).all(turned_to), "a page that no button turns to")
    }

    fn of<'a>(&'a self, commands: &'a [&str]) -> impl Iterator<Item = &'a Element> {
        self.elements.iter().filter(|element| commands.contains(&element.command))
    }

    fn labels(&self) -> impl Iterator<Item = &Element> {
        self.of(&["text", "croppedtext"])
    }

    fn entries(&self) -> impl Iterator<Item = &Element> {
        self.of(&["textentry", "textentrylimited"])
    }

    /// The plain text of all pages, with a space between pieces. HTML is left out, since it is not shown as it is.
    pub fn text(&self) -> String {
        self.labels().map(|label| label.text.as_str()).collect::<Vec<_>>().join(" ")
    }

    /// The control just left of these words: of exactly them if there is one, else of words that contain them.
    fn control<'a>(&'a self, commands: &'a [&str], words: &str) -> Option<&'a Element> {
        let caption = |control: &Element| {
            let is_beside = |label: &&Element| {
                let [x, y] = [label.numbers[0], label.numbers[1]];
                label.page == control.page && y.abs_diff(control.numbers[1]) < 6 && x > control.numbers[0]
            };
            self.labels().filter(is_beside).min_by_key(|label| label.numbers[0]).map(|label| label.text.to_lowercase())
        };
        let words = words.to_lowercase();
        let exact = self.of(commands).find(|control| caption(control).is_some_and(|caption| caption == words));
        exact.or_else(|| self.of(commands).find(|control| caption(control).is_some_and(|text| text.contains(&words))))
    }

    pub fn answer(&self) -> GumpAnswer<'_> {
        let ticked = self.of(&["checkbox", "radio"]).filter(|switch| switch.numbers[4] == 1);
        let entries = self.entries().map(|entry| GumpEntry { id: entry.numbers[5] as u16, text: entry.text.clone() });
        let (ticked, entries) = (ticked.map(|switch| switch.numbers[5]).collect(), entries.collect());
        let reply = GumpReply { sender: self.sender, kind: self.kind, button: 0, ticked, entries };
        GumpAnswer { gump: self, reply, typed: 0 }
    }
}

/// A reply in the making. Left as it is, it is a right click.
pub struct GumpAnswer<'a> {
    gump: &'a ShownGump,
    pub reply: GumpReply,
    typed: usize,
}

impl GumpAnswer<'_> {
    /// Types into the next entry, if there is one.
    pub fn enter(&mut self, text: &str) -> bool {
        let Some(entry) = self.gump.entries().nth(self.typed) else { return false };
        let room = entry.numbers.get(7).map_or(GumpEntry::LONGEST, |&limit| GumpEntry::LONGEST.min(limit as usize));
        self.reply.entries[self.typed].text = text.chars().take(room).collect();
        self.typed += 1;
        true
    }

    /// Clicks the tick box or radio button beside these words, if there is one.
    pub fn tick(&mut self, words: &str) -> bool {
        let Some(switch) = self.gump.control(&["checkbox", "radio"], words) else { return false };
        let (id, ticked) = (switch.numbers[5], &mut self.reply.ticked);
        if switch.command == "radio" {
            ticked.retain(|&id| {
                !self.gump.of(&["radio"]).any(|other| (other.group, other.numbers[5]) == (switch.group, id))
            });
        }
        match ticked.iter().position(|&other| other == id) {
            Some(at) => _ = ticked.remove(at),
            None => ticked.push(id),
        }
        true
    }

    /// Clicks the reply button beside these words, if there is one.
    pub fn press(&mut self, words: &str) -> bool {
        let button = self.gump.control(&["button"], words).filter(|button| button.numbers[4] == 1);
        button.map(|button| self.reply.button = button.numbers[6]).is_some()
    }

    /// Clicks the first reply button that is not a way of cancelling.
    pub fn submit(&mut self) -> bool {
        let button = self.gump.of(&["button"]).find(|button| button.numbers[4] == 1 && button.numbers[6] != 0);
        button.map(|button| self.reply.button = button.numbers[6]).is_some()
    }
}
