//! What a click or a choice in a menu sets going. Each ends as a command that a UO client could have sent.

use liegeward_core::{
    model::{Gold, words},
    protocol::{Command, Destination, Menu, Target, TradeAction},
};

use super::{
    Console,
    action::Action,
    spot::Focus,
    thing::{Kind, Thing},
    windows::{Dialog, Entry, Picker, WindowSubject},
};

/// The nearest are offered.
const MOST_RECIPIENTS: usize = 30;

impl Console {
    pub(super) fn act(&mut self, action: Action) {
        match action {
            Action::Send(command) => self.send(command),
            Action::OpenMenu(thing) => self.open_menu(&thing),
            Action::Move(thing, to) => self.move_item(&thing, to),
            Action::AskRecipient(item) => {
                let give = |look| {
                    Entry::new(Thing::mobile(look).name, Action::Move(item.clone(), Destination::Mobile(look.pose.id)))
                };
                let entries = self.cache.crowd.iter().take(MOST_RECIPIENTS).map(give).collect();
                self.open(Picker::new(WindowSubject::Menu, format!("Give {} to", item.name), entries));
            }
            Action::AskContainer(item) => {
                let entries = self.containers().map(|(name, to)| Entry::new(name, Action::Move(item.clone(), to)));
                self.open(Picker::new(WindowSubject::Menu, format!("Put {} in", item.name), entries.collect()));
            }
            Action::AskOffer(to) => {
                let goods = self.cache.carried().into_iter().map(|(_, item)| Thing::possession(item));
                let entries = goods.map(|item| Entry::new(item.name.clone(), Action::Move(item, to))).collect();
                self.open(Picker::new(WindowSubject::Menu, "Offer", entries));
            }
            Action::AskGoldOffer => {
                let bank = self.cache.status.as_ref().map_or(0, |status| status.bank.0);
                let offer = |gold| Command::Trade(TradeAction::OfferGold(Gold(gold)));
                self.open(Dialog::how_many("Offer gold from the bank", 0, bank, 0, offer));
            }
            Action::Inspect(id) => self.inspect(id),
        }
    }

    /// A click on a thing, or Enter: it answers the cursor if there is one.
    pub(super) fn pick(&mut self, thing: &Thing) {
        match self.cursor {
            Some(_) => self.answer_cursor(Some(Target::Entity(thing.id))),
            None => self.open_menu(thing),
        }
    }

    pub(super) fn answer_cursor(&mut self, target: Option<Target>) {
        if let Some(cursor) = self.cursor.take() {
            self.send(Command::Target { cursor: cursor.id, target });
        }
        self.focus_on(Focus::Input);
    }

    /// The console's own entries show at once. The world's join them when they come.
    fn open_menu(&mut self, thing: &Thing) {
        self.open(Picker::menu(&thing.name, self.own_entries(thing)).beside(self.place_of(thing.id)));
        self.menu_subject = Some(thing.clone());
        self.send(Command::OpenMenu(thing.id));
    }

    pub(super) fn show_menu(&mut self, menu: Menu) {
        let target = menu.target;
        let offered = menu.entries.iter().enumerate().map(|(entry, offer)| Entry {
            label: offer.label.to_string(),
            action: offer.enabled.then_some(Action::Send(Command::Choose { target, entry })),
        });
        let pointed_at = self.menu_subject.take().filter(|thing| thing.id == target);
        let thing = pointed_at.or(target.mobile().map(|id| Thing::named_mobile(id, menu.name.clone())));
        let own = thing.map(|thing| self.own_entries(&thing));
        let entries = offered.chain(own.into_iter().flatten()).collect();
        self.open(Picker::menu(&menu.name, entries).beside(self.place_of(target)));
    }

    fn own_entries(&self, thing: &Thing) -> Vec<Entry> {
        let Some(me) = self.cache.me().map(|me| me.pose) else { return Vec::new() };
        let id = thing.id;
        let moving = |label, to| Entry::new(label, Action::Move(thing.clone(), to));
        let using = Entry::new(if thing.is_container { "Open" } else { "Use" }, Action::Send(Command::Use(id)));
        let approaching = Entry::new("Go to", Action::Send(Command::Typed(format!("go to {id}"))));
        let giving = Entry::new("Give to…", Action::AskRecipient(thing.clone()));
        let dropping = moving("Drop", Destination::Ground(me.position));
        let mut entries = match (thing.kind, id.mobile()) {
            (_, Some(mobile)) if mobile == me.id => {
                let is_riding = self.cache.me().is_some_and(|me| me.mount.is_some());
                Vec::from_iter(is_riding.then(|| Entry { label: "Dismount".to_owned(), ..using }))
            }
            // A follower's own menu has its orders and all else that can be done with it.
            (_, Some(mobile)) if self.cache.is_follower(mobile) => vec![approaching],
            (_, Some(mobile)) => vec![approaching, using, Entry::new("Attack", Action::Send(Command::Attack(mobile)))],
            (Kind::Carried, _) => {
                let stowing = Entry::new("Put in…", Action::AskContainer(thing.clone()));
                vec![using, giving, moving("Wear", Destination::Wear(me.id)), stowing, dropping]
            }
            (Kind::Worn, _) => vec![using, moving("Take off", Destination::Mobile(me.id)), giving, dropping],
            (Kind::Loose, _) => vec![moving("Take", Destination::Mobile(me.id)), using, approaching],
            (Kind::Fixed | Kind::Mobile, _) => vec![using, approaching],
        };
        entries.insert(0, Entry::new("Look", Action::Send(Command::Typed(format!("look {id}")))));
        if self.gm.is_allowed() {
            entries.push(Entry::new("Inspect", Action::Inspect(id)));
        }
        entries
    }

    /// The pack, the bags in it, whatever is open, and chests in sight.
    fn containers(&self) -> impl Iterator<Item = (String, Destination)> {
        let pack = self.cache.inventory.as_ref().and_then(|inventory| inventory.backpack);
        let open = self.cache.container.iter().map(|(container, _)| container);
        let bags = self.cache.carried().into_iter().map(|(_, item)| item);
        let others = open.chain(bags).chain(self.cache.ground_items().map(|(item, _)| item));
        let others = others.filter(|item| item.gump.is_some()).map(|item| (item.name.clone(), item.id));
        let mut seen = std::collections::BTreeSet::new();
        let all = pack.map(|id| ("your pack".to_owned(), id)).into_iter().chain(others);
        all.filter(move |&(_, id)| seen.insert(id)).map(|(name, id)| (name, Destination::Item(id, None)))
    }

    fn move_item(&mut self, thing: &Thing, to: Destination) {
        let Some(item) = thing.id.item() else { return };
        if thing.amount > 1 {
            let all = u64::from(thing.amount);
            let moving = move |amount| Command::Move { item, amount: u32::try_from(amount).ok(), to };
            self.open(Dialog::how_many(&words::capitalised(&thing.name), 1, all, all, moving));
        } else {
            self.send(Command::Move { item, amount: None, to });
        }
    }
}
