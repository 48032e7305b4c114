//! The world on a UO installation's maps, tried on files that the tests write.

mod doors;
pub mod files;
mod parity;
mod settling;

use std::sync::Arc;

use files::Installation;
use liegeward::{Shard, playtest::Stage};
use liegeward_core::content::Content;

use crate::town::Town;

impl Installation {
    fn content(&self, shard: &Shard) -> Arc<Content> {
        let terrain = liegeward_uo::open_files(self.folder.path()).unwrap();
        Arc::new(shard.load(Some(terrain.into())).unwrap_or_else(|fault| panic!("{fault}")))
    }

    fn town_of(&self, shard: Shard) -> Town {
        let content = self.content(&shard);
        Town { stage: Stage::new(shard, content, 1).unwrap() }
    }

    fn town(&self) -> Town {
        self.town_of(Shard::default())
    }

    fn empty_town(&self) -> Town {
        self.town_of(without_creatures())
    }
}

fn without_creatures() -> Shard {
    Shard { assignments: vec!["ultima.spawns.enabled=false".into()], ..Shard::default() }
}
