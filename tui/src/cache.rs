//! The views that a console holds, and which of them events have put out of date.

use liegeward_core::{
    model::{EntityId, ItemId, ItemPlace, MobileId, Position},
    protocol::{
        CommandHelp, Event, FollowerRow, Inventory, ItemLook, ItemTree, Landmark, Map, MobileLook, PartyMember, Query,
        Scene, Status, View,
    },
};

use crate::crowd::Crowd;

#[derive(Default)]
pub struct ViewCache {
    /// Its mobiles are moved to `crowd`.
    pub scene: Option<Scene>,
    pub crowd: Crowd,
    pub map: Option<Map>,
    pub status: Option<Status>,
    pub inventory: Option<Inventory>,
    pub followers: Vec<FollowerRow>,
    pub party: Vec<PartyMember>,
    pub commands: Vec<CommandHelp>,
    pub places: Vec<Landmark>,
    /// The container that was opened last, with its contents.
    pub container: Option<(ItemLook, Vec<ItemLook>)>,
    /// The query for a map of the size on screen, if one is on screen.
    map_query: Option<Query>,
    stale: Vec<Query>,
}

impl ViewCache {
    pub fn me(&self) -> Option<&MobileLook> {
        self.scene.as_ref().map(|scene| &scene.me)
    }

    pub fn ground_items(&self) -> impl Iterator<Item = (&ItemLook, Position)> {
        self.scene.iter().flat_map(|scene| &scene.items).filter_map(|item| Some((item, item.on_ground()?)))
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
            View::Scene(mut scene) => {
                self.crowd = Crowd::new(std::mem::take(&mut scene.mobiles));
                self.scene = Some(scene);
            }
            View::Map(map) => self.map = Some(map),
            View::Status(status) => self.status = Some(status),
            View::Inventory(inventory) => self.inventory = Some(inventory),
            View::Followers(followers) => self.followers = followers,
            View::Commands(commands) => self.commands = commands,
            View::Places(places) => self.places = places,
            _ => {}
        }
    }

    /// What others do is most of what happens, so it is applied here and costs no query.
    pub fn notice(&mut self, event: &Event) {
        match event {
            Event::Relocated { .. } | Event::StepTaken { .. } => {
                self.want([Query::Scene, Query::Followers]);
                self.want(self.map_query.clone());
            }
            Event::Reached { .. } | Event::Light(_) => self.want([Query::Scene]),
            Event::MobileMoved(pose) => self.change_mobile(pose.id, |look| look.pose = *pose),
            Event::Health { mobile, percent } => self.change_mobile(*mobile, |look| look.health = *percent),
            Event::MobileAppeared { look, .. } | Event::MobileChanged(look) => self.show_mobile(look),
            Event::Vanished { entity: EntityId::Mobile(id), .. } => {
                self.crowd.remove(*id);
                self.want_follower(*id);
            }
            Event::Vanished { entity: EntityId::Item(id), .. } => {
                if let Some((_, contents)) = &mut self.container {
                    contents.retain(|item| item.id != *id);
                }
                self.want_item(*id, false);
            }
            Event::ItemShown(item) => self.show_item(item),
            Event::ContainerOpened { container, contents } => {
                self.container = Some(((**container).clone(), contents.clone()));
            }
            Event::Status(status) => self.change_status(status),
            Event::Party(members) => self.party.clone_from(members),
            _ => {}
        }
    }

    fn change_mobile(&mut self, id: MobileId, change: impl FnOnce(&mut MobileLook)) {
        match self.crowd.get_mut(id) {
            Some(look) => change(look),
            None => self.want([Query::Scene]),
        }
        self.want_follower(id);
    }

    fn show_mobile(&mut self, look: &MobileLook) {
        match &mut self.scene {
            Some(scene) if scene.me.pose.id == look.pose.id => scene.me = look.clone(),
            _ => self.crowd.show(look.clone()),
        }
        self.want_follower(look.pose.id);
    }

    /// The scene is costly in a crowd, so it is asked for only if the item was on the ground or is now.
    fn want_item(&mut self, id: ItemId, is_on_the_ground: bool) {
        let is_stale = self.stale.contains(&Query::Scene);
        if !is_stale && (is_on_the_ground || self.ground_items().any(|(item, _)| item.id == id)) {
            self.want([Query::Scene]);
        }
        self.want([Query::Inventory]);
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
        self.want_item(item.id, item.on_ground().is_some());
        // A door that opens changes what is in sight.
        self.want(self.map_query.clone().filter(|_| item.is_door));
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
