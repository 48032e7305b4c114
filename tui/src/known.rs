//! The views that a console holds, and which of them events have put out of date.

use liegeward_core::{
    model::{EntityId, ItemId, ItemPlace, MobileId, Position},
    protocol::{
        CommandHelp, Event, FollowerRow, Inventory, ItemLook, ItemTree, Landmark, Map, MobileLook, Query, Scene,
        Status, View,
    },
};

#[derive(Default)]
pub struct Known {
    pub scene: Option<Scene>,
    pub map: Option<Map>,
    pub status: Option<Status>,
    pub inventory: Option<Inventory>,
    pub followers: Vec<FollowerRow>,
    pub commands: Vec<CommandHelp>,
    pub places: Vec<Landmark>,
    /// The container that was opened last, with its contents.
    pub container: Option<(ItemLook, Vec<ItemLook>)>,
    /// The query for a map of the size on screen, if one is on screen.
    map_query: Option<Query>,
    stale: Vec<Query>,
}

impl Known {
    pub fn me(&self) -> Option<&MobileLook> {
        self.scene.as_ref().map(|scene| &scene.me)
    }

    pub fn mobiles(&self) -> &[MobileLook] {
        self.scene.as_ref().map_or(&[], |scene| &scene.mobiles)
    }

    pub fn sort_nearest_first(&mut self) {
        if let Some(Scene { me, mobiles, .. }) = &mut self.scene {
            mobiles.sort_by_key(|look| me.pose.position.distance(look.pose.position));
        }
    }

    pub fn ground_items(&self) -> impl DoubleEndedIterator<Item = (&ItemLook, Position)> {
        self.scene.iter().flat_map(|scene| &scene.items).filter_map(|item| match item.place {
            ItemPlace::Ground(at) => Some((item, at)),
            _ => None,
        })
    }

    /// All that is in the pack, each with how many bags deep it lies.
    pub fn carried(&self) -> Vec<(usize, &ItemLook)> {
        fn flatten<'a>(trees: &'a [ItemTree], depth: usize, flat: &mut Vec<(usize, &'a ItemLook)>) {
            for tree in trees {
                flat.push((depth, &tree.item));
                flatten(&tree.contents, depth + 1, flat);
            }
        }
        let mut flat = Vec::new();
        flatten(self.inventory.as_ref().map_or(&[], |inventory| &inventory.carried), 0, &mut flat);
        flat
    }

    pub fn worn(&self) -> impl Iterator<Item = &ItemLook> {
        self.inventory.iter().flat_map(|inventory| &inventory.worn)
    }

    pub fn is_follower(&self, mobile: MobileId) -> bool {
        self.followers.iter().any(|follower| follower.id == mobile)
    }

    pub fn is_backpack(&self, item: ItemId) -> bool {
        self.inventory.as_ref().is_some_and(|inventory| inventory.backpack == Some(item))
    }

    pub fn want(&mut self, queries: impl IntoIterator<Item = Query>) {
        for query in queries {
            if !self.stale.contains(&query) {
                self.stale.push(query);
            }
        }
    }

    pub fn want_map(&mut self, half_width: u16, half_height: u16) {
        let query = Some(Query::Map { half_width, half_height });
        if self.map_query != query {
            self.map_query.clone_from(&query);
            self.want(query);
        }
    }

    pub fn take_stale(&mut self) -> Vec<Query> {
        std::mem::take(&mut self.stale)
    }

    pub fn learn(&mut self, view: View) {
        match view {
            View::Scene(scene) => self.scene = Some(scene),
            View::Map(map) => self.map = Some(map),
            View::Status(status) => self.status = Some(status),
            View::Inventory(inventory) => self.inventory = Some(inventory),
            View::Followers(followers) => self.followers = followers,
            View::Commands(commands) => self.commands = commands,
            View::Places(places) => self.places = places,
            _ => {}
        }
    }

    /// Others' steps and wounds are most of what happens, so they are applied here and cost no query.
    pub fn notice(&mut self, event: &Event) {
        match event {
            Event::Relocated { .. } | Event::StepTaken { .. } => {
                self.want([Query::Scene, Query::Followers]);
                self.want(self.map_query.clone());
            }
            Event::Reached { .. } | Event::Light(_) => self.want([Query::Scene]),
            Event::MobileMoved(pose) => self.change_mobile(pose.id, |look| look.pose = *pose),
            Event::Health { mobile, percent } => self.change_mobile(*mobile, |look| look.health = *percent),
            Event::MobileAppeared { look, .. } | Event::MobileChanged(look) => self.want_mobile(look.pose.id),
            Event::Vanished { entity: EntityId::Mobile(id), .. } => self.want_mobile(*id),
            Event::Vanished { entity: EntityId::Item(id), .. } => {
                self.container.iter_mut().for_each(|(_, contents)| contents.retain(|item| item.id != *id));
                self.want([Query::Scene, Query::Inventory]);
            }
            Event::ItemShown(item) => self.show_item(item),
            Event::ContainerOpened { container, contents } => {
                self.container = Some(((**container).clone(), contents.clone()));
            }
            Event::Status(status) => self.change_status(status),
            _ => {}
        }
    }

    fn change_mobile(&mut self, id: MobileId, change: impl FnOnce(&mut MobileLook)) {
        match self.scene.iter_mut().flat_map(|scene| &mut scene.mobiles).find(|look| look.pose.id == id) {
            Some(look) => change(look),
            None => self.want([Query::Scene]),
        }
        self.want_follower(id);
    }

    fn want_mobile(&mut self, id: MobileId) {
        self.want([Query::Scene]);
        self.want_follower(id);
    }

    fn want_follower(&mut self, id: MobileId) {
        if self.is_follower(id) {
            self.want([Query::Followers]);
        }
    }

    fn show_item(&mut self, item: &ItemLook) {
        if let Some((container, contents)) = &mut self.container {
            contents.retain(|other| other.id != item.id);
            if matches!(item.place, ItemPlace::Inside(holder, _) if holder == container.id) {
                contents.push(item.clone());
            }
        }
        self.want([Query::Scene, Query::Inventory]);
        // A door that opens changes what is in sight.
        self.want(self.map_query.clone().filter(|_| item.scenery));
    }

    fn change_status(&mut self, status: &Status) {
        let before = self.status.replace(status.clone());
        if before.as_ref().is_none_or(|before| (before.load, before.gold) != (status.load, status.gold)) {
            self.want([Query::Inventory]);
        }
        if before.is_none_or(|before| before.followers != status.followers) {
            self.want([Query::Followers]);
        }
    }
}
