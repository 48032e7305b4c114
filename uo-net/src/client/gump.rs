//! A gump as a player reads and fills it in: by the words beside its controls.

use super::require;
use crate::wire::{Gump, GumpEntry, GumpReply, Serial};

/// Each layout command that we use, how many numbers it takes, and which of them indexes the lines.
const COMMANDS: [(&str, usize, Option<usize>); 10] = [
    ("page", 1, None),
    ("group", 1, None),
    ("resizepic", 5, None),
    ("gumppictiled", 5, None),
    ("croppedtext", 6, Some(5)),
    ("xmfhtmlgumpcolor", 8, None),
    ("button", 7, None),
    ("checkbox", 6, None),
    ("radio", 6, None),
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

impl Element {
    /// Left, top, right and bottom. Buttons and switches have the size of the stock art that we use.
    fn bounds(&self) -> [u32; 4] {
        let [width, height] = match self.command {
            "resizepic" => [self.numbers[3], self.numbers[4]],
            "button" => [30, 22],
            "checkbox" | "radio" => [20, 20],
            _ => [self.numbers[2], self.numbers[3]],
        };
        [self.numbers[0], self.numbers[1], self.numbers[0] + width, self.numbers[1] + height]
    }

    fn covers(&self, other: &Element) -> bool {
        let (one, two) = (self.bounds(), other.bounds());
        (self.page == 0 || self.page == other.page)
            && (0..2).all(|axis| one[axis] < two[axis + 2] && two[axis] < one[axis + 2])
    }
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

    /// Everything is on the background and clear of the rest, and every page can be reached.
    fn check_tidy(&self) -> Result<(), String> {
        let [.., width, height] = self.of(&["resizepic"]).next().ok_or("a gump with no background")?.bounds();
        let fits = |[.., right, bottom]: [u32; 4]| right <= width && bottom <= height;
        require(self.elements.iter().map(Element::bounds).all(fits), "an element off the background")?;
        let drawn: Vec<&Element> = self.elements.iter().filter(|element| element.command != "resizepic").collect();
        let is_clear = |(at, one): (usize, &&Element)| !drawn[at + 1..].iter().any(|later| one.covers(later));
        require(drawn.iter().enumerate().all(is_clear), "elements that overlap")?;
        let turned_to = |page| self.of(&["button"]).any(|button| button.numbers[4..6] == [0, page]);
        require((2..=self.pages).all(turned_to), "a page that no button turns to")
    }

    fn of<'a>(&'a self, commands: &'a [&str]) -> impl Iterator<Item = &'a Element> {
        self.elements.iter().filter(|element| commands.contains(&element.command))
    }

    fn labels(&self) -> impl Iterator<Item = &Element> {
        self.of(&["croppedtext"])
    }

    fn entries(&self) -> impl Iterator<Item = &Element> {
        self.of(&["textentrylimited"])
    }

    /// The plain text of all pages, with a space between pieces. HTML is left out, since it is not shown as it is.
    pub fn text(&self) -> String {
        self.labels().map(|label| label.text.as_str()).collect::<Vec<_>>().join(" ")
    }

    /// The clilocs that stand for words on any page.
    pub fn clilocs(&self) -> Vec<u32> {
        self.of(&["xmfhtmlgumpcolor"]).map(|words| words.numbers[4]).collect()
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
        let room = GumpEntry::LONGEST.min(entry.numbers[7] as usize);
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
        let Some(button) = button else { return false };
        self.reply.button = button.numbers[6];
        true
    }

    /// Clicks the first reply button that is not a way of cancelling.
    pub fn submit(&mut self) -> bool {
        let button = self.gump.of(&["button"]).find(|button| button.numbers[4] == 1 && button.numbers[6] != 0);
        let Some(button) = button else { return false };
        self.reply.button = button.numbers[6];
        true
    }
}
