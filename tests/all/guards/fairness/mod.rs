//! One ill-willed player cannot print gold, take all of a shared thing, grow the world or pass for someone else.

mod accounts;
mod bargains;
mod fights;
mod gold;
mod growth;
mod labels;
mod look_alikes;
mod names;
mod pestering;
mod sharing;
mod shops;
mod spells;
mod theft;

use liegeward_core::{
    model::{Account, MobileId},
    protocol::{Access, NewCharacter, Outcome},
    rules::allowances,
    text::JoinOptions,
};

use crate::town::Town;

impl Town {
    /// Makes a character on an account that is like one from the network, where every limit holds.
    pub fn make_character(&self, account: &str, name: &str) -> Outcome<MobileId> {
        self.world_mut(|world| {
            if !world.tables.accounts.contains_key(account) {
                let password = Some("no password fits this hash".to_owned());
                world.tables.accounts.insert(account.into(), Account { password, ..Account::default() });
            }
        });
        self.hub().create_character(account, &NewCharacter::named(name))
    }

    /// As `make_character`, and brings it in where new characters start, with no rights.
    #[track_caller]
    pub fn stranger(&mut self, account: &str, name: &str) -> MobileId {
        let character = self.make_character(account, name).unwrap();
        self.stage.cast(character, Access::Player, JoinOptions::default()).unwrap();
        character
    }

    /// As `stranger`, on an account of its own that has just been made from `192.0.2.HOST`.
    #[track_caller]
    pub fn registered(&mut self, host: u8, name: &str) -> MobileId {
        let (account, address) = (name.to_lowercase(), std::net::IpAddr::from([192, 0, 2, host]));
        self.world_mut(|world| allowances::note_new_account(world, &account.as_str().into(), Some(address)));
        self.stranger(&account, name)
    }

    /// For good, as when a deleted character's week is over.
    #[track_caller]
    pub fn erase(&mut self, character: MobileId) {
        self.log_out(character);
        self.world_mut(|world| liegeward_core::rules::characters::delete(world, character)).unwrap();
    }
}

/// With no spawns to keep, so that months pass quickly.
fn empty_field(settings: &[&str]) -> Town {
    Town::with(&[&["world.empty_field=true", "bench.pets=0"], settings].concat())
}

/// A stranger in the sandbox.
fn rook(town: &mut Town) -> MobileId {
    let rook = town.stranger("rook", "Rook");
    town.as_owner(rook, "#go sandbox; #set me strength 400");
    rook
}
