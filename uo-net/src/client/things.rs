//! The mobiles and items that the client knows, and the ways in which it comes to forget them.

use super::{Screen, require};
use crate::wire::*;

#[derive(Clone, Debug, Default)]
pub struct Mobile {
    pub state: MobileState,
    pub name: String,
    pub hits: u16,
    pub max_hits: u16,
    pub may_rename: bool,
    pub poisoned: bool,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub serial: Serial,
    pub graphic: u16,
    pub amount: u16,
    pub hue: u16,
    pub place: Place,
    pub opened: bool,
    pub(super) price: Option<Price>,
    /// Then no list of contents removes it.
    dresses_corpse: bool,
    /// Orders the contents of a container.
    arrival: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Ground(Point),
    Inside { container: Serial, x: u16, y: u16 },
    Worn { wearer: Serial, layer: u8 },
}

impl Place {
    pub fn holder(self) -> Option<Serial> {
        match self {
            Place::Ground(_) => None,
            Place::Inside { container: holder, .. } | Place::Worn { wearer: holder, .. } => Some(holder),
        }
    }
}

impl Screen {
    pub fn knows(&self, thing: Serial) -> bool {
        self.mobiles.contains_key(&thing) || self.items.contains_key(&thing)
    }

    /// What a container holds or a mobile wears, in the order that it was sent.
    pub fn contents(&self, holder: Serial) -> Vec<&Item> {
        let mut held: Vec<&Item> = self.items.values().filter(|item| item.place.holder() == Some(holder)).collect();
        held.sort_by_key(|item| item.arrival);
        held
    }

    pub fn worn(&self, wearer: Serial, layer: u8) -> Option<&Item> {
        self.items.values().find(|item| item.place == Place::Worn { wearer, layer })
    }

    /// Takes a thing off the screen with all that it holds. A client does this by itself to what it lifts.
    pub fn forget(&mut self, thing: Serial) {
        self.mobiles.remove(&thing);
        self.items.remove(&thing);
        self.tooltips.remove(&thing);
        self.empty(thing, |_| true);
    }

    fn empty(&mut self, holder: Serial, goes: impl Fn(&Item) -> bool) {
        let going: Vec<Serial> =
            self.contents(holder).into_iter().filter(|item| goes(item)).map(|item| item.serial).collect();
        for item in going {
            self.forget(item);
        }
    }

    /// The client does this at each step, and does not say so.
    pub(super) fn close_bank(&mut self) {
        if let Some(bank) = self.worn(self.me, layers::BANK).map(|bank| bank.serial) {
            self.empty(bank, |_| true);
            self.items.entry(bank).and_modify(|bank| bank.opened = false);
        }
    }

    /// With no range, forgets all but the player and their belongings.
    pub(super) fn forget_beyond(&mut self, range: Option<u8>) {
        let here = self.player().map(|player| player.state.at).unwrap_or_default();
        let is_far =
            |at: Point| range.is_none_or(|range| at.x.abs_diff(here.x).max(at.y.abs_diff(here.y)) > range.into());
        let mobiles = self.mobiles.iter().filter(|&(&serial, mobile)| serial != self.me && is_far(mobile.state.at));
        let items = self.items.values().filter(|item| matches!(item.place, Place::Ground(at) if is_far(at)));
        let far: Vec<Serial> = mobiles.map(|(&serial, _)| serial).chain(items.map(|item| item.serial)).collect();
        for thing in far {
            self.forget(thing);
        }
    }

    pub(super) fn mobile(&mut self, serial: Serial) -> Result<&mut Mobile, String> {
        Ok(self.mobiles.get_mut(&serial).ok_or("an unknown mobile")?)
    }

    pub(super) fn item(&mut self, serial: Serial) -> Result<&mut Item, String> {
        Ok(self.items.get_mut(&serial).ok_or("an unknown item")?)
    }

    pub(super) fn show_things(&mut self, packet: &FromServer) -> Result<(), String> {
        match packet {
            FromServer::MobileAppears(appears) => self.show_mobile(appears)?,
            FromServer::MobileState(state) => self.update_mobile(state)?,
            // The client may well have forgotten it first.
            FromServer::Remove(Remove { thing }) if *thing != self.me => self.forget(*thing),
            FromServer::Death(death) => {
                require(self.knows(death.mobile) && death.mobile != self.me, "not another known mobile")?;
                self.forget(death.mobile);
                self.pass(packet);
            }
            FromServer::Status(status) => {
                let mobile = self.mobile(status.mobile)?;
                (mobile.name, mobile.may_rename) = (status.name.clone(), status.may_rename);
                (mobile.hits, mobile.max_hits) = (status.hits, status.max_hits);
                self.status = status.own.clone().unwrap_or(self.status.clone());
            }
            FromServer::Hits(Hits { gauge }) => {
                let mobile = self.mobile(gauge.mobile)?;
                (mobile.hits, mobile.max_hits) = (gauge.now, gauge.max);
            }
            FromServer::Mana(Mana { gauge }) => (self.status.mana, self.status.max_mana) = (gauge.now, gauge.max),
            FromServer::Stamina(Stamina { gauge }) => {
                (self.status.stamina, self.status.max_stamina) = (gauge.now, gauge.max)
            }
            FromServer::Name(name) => self.mobile(name.mobile)?.name = name.name.clone(),
            FromServer::PetList(list) => {
                require(
                    self.profile.version.dialect().is_some_and(|it| it.enhanced),
                    "only the Enhanced Client knows it",
                )?;
                self.pet_window = list.pets.iter().map(|listed| listed.pet).collect();
            }
            FromServer::BarColour(bar) | FromServer::EnhancedBarColour(EnhancedBarColour { bar }) => {
                self.mobile(bar.mobile)?.poisoned = bar.colour == BarColour::POISONED && bar.on;
            }
            FromServer::Gesture(Gesture { mobile, .. })
            | FromServer::Damage(Damage { mobile, .. })
            | FromServer::Paperdoll(Paperdoll { mobile, .. }) => {
                self.mobile(*mobile)?;
                self.pass(packet);
            }

            FromServer::HouseDesign(design) => {
                self.item(design.house)?;
                self.pass(packet);
            }
            FromServer::GroundItem(item) => {
                require(item.item.is_item(), "not an item's serial")?;
                self.put(item.item, item.graphic, item.amount, item.hue, Place::Ground(item.at))?;
            }
            FromServer::WornItem(WornItem { item, graphic, layer, wearer, hue }) => {
                self.put(*item, *graphic, 1, *hue, Place::Worn { wearer: *wearer, layer: *layer })?;
            }
            FromServer::ContainedItem(item) => self.put_inside(item)?,
            FromServer::Contents(Contents { items }) => {
                if let Some(first) = items.first() {
                    self.empty(first.container, |item| !item.dresses_corpse);
                }
                items.iter().try_for_each(|item| self.put_inside(item))?;
            }
            FromServer::OpenContainer(open) if open.gump == OpenContainer::SHOP => self.open_shop(open.container)?,
            FromServer::OpenContainer(open) => {
                let container = self.item(open.container)?;
                container.opened = true;
                let is_emptied = open.gump != OpenContainer::SPELLBOOK && container.graphic != GroundItem::CORPSE;
                self.empty(open.container, |_| is_emptied);
                self.pass(packet);
            }
            FromServer::CorpseDress(dress) => {
                require(self.item(dress.corpse)?.graphic == GroundItem::CORPSE, "not a corpse")?;
                dress
                    .pieces
                    .iter()
                    .try_for_each(|piece| self.item(piece.item).map(|item| item.dresses_corpse = true))?;
                self.pass(packet);
            }
            FromServer::Spellbook(spells) => {
                self.item(spells.book)?;
                self.pass(packet);
            }
            _ => self.show_windows(packet)?,
        }
        Ok(())
    }

    fn show_mobile(&mut self, MobileAppears { state, outfit }: &MobileAppears) -> Result<(), String> {
        let wearer = state.mobile;
        require(wearer.is_mobile(), "not a mobile's serial")?;
        if !self.knows(wearer) {
            self.mobiles.insert(wearer, Mobile::default());
            self.reply(Inquiry { kind: Inquiry::STATUS, mobile: wearer });
        }
        self.update_mobile(state)?;
        self.empty(wearer, |item| !item.opened && item.place != Place::Worn { wearer, layer: layers::BACKPACK });
        for Garment { item, graphic, layer, hue } in outfit {
            require(item.is_item(), "a garment without an item's serial")?;
            self.put(*item, *graphic, 1, *hue, Place::Worn { wearer, layer: *layer })?;
        }
        Ok(())
    }

    /// These packets never move the player.
    fn update_mobile(&mut self, state: &MobileState) -> Result<(), String> {
        let is_me = state.mobile == self.me;
        let known = &mut self.mobile(state.mobile)?.state;
        let (at, direction) = if is_me { (known.at, known.direction) } else { (state.at, state.direction) };
        *known = MobileState { at, direction, ..state.clone() };
        let here = self.mobile(self.me)?.state.at;
        require(at.x.abs_diff(here.x).max(at.y.abs_diff(here.y)) <= self.view_range.into(), "a mobile out of range")
    }

    fn put_inside(&mut self, item: &ContainedItem) -> Result<(), String> {
        let &ContainedItem { item, graphic, amount, x, y, container, hue } = item;
        self.forget(item);
        self.put(item, graphic, amount, hue, Place::Inside { container, x, y })
    }

    fn put(&mut self, serial: Serial, graphic: u16, amount: u16, hue: u16, place: Place) -> Result<(), String> {
        require(place.holder().is_none_or(|holder| self.knows(holder)), "a container or wearer that was never shown")?;
        self.arrivals += 1;
        let opened = self.items.get(&serial).is_some_and(|known| known.opened);
        self.items.insert(
            serial,
            Item {
                serial,
                graphic,
                amount,
                hue,
                place,
                opened,
                price: None,
                dresses_corpse: false,
                arrival: self.arrivals,
            },
        );
        Ok(())
    }
}
