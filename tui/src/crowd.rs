//! The mobiles in sight, kept up by events at a cost that does not grow with their number.

use std::collections::HashMap;

use liegeward_core::{
    model::{MobileId, Position},
    protocol::MobileLook,
};

/// A client that reads nothing is drawn no frames, so the gaps cannot always wait for one.
const MOST_GAPS: usize = 1024;

#[derive(Default)]
pub struct Crowd {
    /// One that has gone leaves a gap until the next [`Crowd::tidy`].
    looks: Vec<Option<MobileLook>>,
    places: HashMap<MobileId, usize>,
}

impl Crowd {
    pub fn new(looks: Vec<MobileLook>) -> Crowd {
        let mut crowd = Crowd::default();
        for look in looks {
            crowd.show(look);
        }
        crowd
    }

    pub fn iter(&self) -> impl Iterator<Item = &MobileLook> {
        self.looks.iter().flatten()
    }

    pub fn get(&self, id: MobileId) -> Option<&MobileLook> {
        self.looks[*self.places.get(&id)?].as_ref()
    }

    pub fn get_mut(&mut self, id: MobileId) -> Option<&mut MobileLook> {
        self.looks[*self.places.get(&id)?].as_mut()
    }

    /// A newcomer stands last.
    pub fn show(&mut self, look: MobileLook) {
        let place = *self.places.entry(look.pose.id).or_insert(self.looks.len());
        match self.looks.get_mut(place) {
            Some(known) => *known = Some(look),
            None => self.looks.push(Some(look)),
        }
    }

    pub fn remove(&mut self, id: MobileId) {
        if let Some(place) = self.places.remove(&id) {
            self.looks[place] = None;
        }
        if self.looks.len() > self.places.len() + MOST_GAPS {
            self.tidy(None);
        }
    }

    /// Once a frame. With a position, the nearest to it then come first.
    pub fn tidy(&mut self, around: Option<Position>) {
        let distance = |look: &Option<MobileLook>| Some(around?.distance(look.as_ref()?.pose.position));
        if self.looks.len() > self.places.len() || !self.looks.is_sorted_by_key(distance) {
            self.looks.retain(Option::is_some);
            self.looks.sort_by_cached_key(distance);
            self.places.extend(self.looks.iter().flatten().map(|look| look.pose.id).zip(0..));
        }
    }
}

#[cfg(test)]
mod tests {
    use liegeward_core::{
        model::Notoriety,
        protocol::{MobilePose, MobileRole},
    };

    use super::*;

    fn dog(id: MobileId) -> MobileLook {
        let pose = MobilePose {
            id,
            body: 217,
            hue: 0,
            sex: Default::default(),
            position: Position::default(),
            facing: Default::default(),
            running: false,
            conditions: Default::default(),
            notoriety: Notoriety::Innocent,
        };
        MobileLook {
            pose,
            name: "a dog".into(),
            title: None,
            relation: MobileRole::Creature,
            health: 100,
            hair: None,
            beard: None,
            worn: Vec::new(),
            mount: None,
            revision: 0,
        }
    }

    #[test]
    fn those_who_have_passed_by_do_not_pile_up_while_no_frame_is_drawn() {
        let mut crowd = Crowd::new(vec![dog(MobileId(1))]);
        for number in 2..5000 {
            crowd.show(dog(MobileId(number)));
            crowd.remove(MobileId(number - 1));
            assert_eq!(crowd.get(MobileId(number)), Some(&dog(MobileId(number))));
            assert!(crowd.looks.len() <= 1 + MOST_GAPS);
        }
    }
}
