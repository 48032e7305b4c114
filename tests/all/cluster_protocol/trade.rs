//! Two small rules on the cluster's mechanism, with effects that are easy to count. A token moves between realms, as a
//! character does. A bill is paid in another realm, which replies, as for a salary.

use liegeward_core::{
    model::Key,
    protocol::Outcome,
    rules::cluster::{self, Database, DatabaseResult, RealmMessage, Record, Request},
    world::World,
};
use serde::{Deserialize, Serialize};

liegeward_core::cluster_kinds! {
    request Give; message Token; record Owner; request SendBill; message Bill; request Pay; message Receipt;
}

/// Lists rather than sets, so that an effect that happens twice shows.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Books {
    pub tokens: Vec<u32>,
    /// This realm's copy of who has each token.
    pub owners: std::collections::BTreeMap<String, Key>,
    pub billed: Vec<u32>,
    /// Each bill with its sum.
    pub paid: Vec<(u32, usize)>,
    pub receipts: Vec<(u32, usize)>,
}

/// They are kept in a table that the world stores.
pub fn with_books<T>(world: &mut World, change: impl FnOnce(&mut Books) -> T) -> T {
    let props = &mut world.tables.accounts.get_or_default("books".into()).preferences;
    let mut books = props.get("books").map(|json| Books::deserialize(json).unwrap()).unwrap_or_default();
    let result = change(&mut books);
    props.insert("books".into(), serde_json::json!(books));
    result
}

fn take_one<T: PartialEq + std::fmt::Debug>(list: &mut Vec<T>, wanted: T) {
    let at = list.iter().position(|held| *held == wanted);
    list.remove(at.unwrap_or_else(|| panic!("{wanted:?} is not in {list:?}")));
}

pub fn give_a_token(world: &mut World, to: &str) -> Outcome {
    cluster::check_up(world)?;
    let Some(token) = with_books(world, |books| books.tokens.pop()) else { return Ok(()) };
    cluster::send(world, &Give { token, to: to.into() })
}

pub fn send_a_bill(world: &mut World, number: u32, to: &str) -> Outcome {
    cluster::check_up(world)?;
    with_books(world, |books| books.billed.push(number));
    cluster::send(world, &SendBill { number, to: to.into() })
}

#[derive(Serialize, Deserialize)]
struct Give {
    token: u32,
    to: Key,
}

impl Request for Give {
    const KIND: &'static str = "test-give";
    type Answer = ();

    fn decide(&self, database: &mut Database) -> DatabaseResult {
        if let Some(Owner(owner)) = database.get(&self.token.to_string())? {
            assert_eq!(owner, *database.sender(), "token {} is given by a realm that lacks it", self.token);
        }
        database.put(&self.token.to_string(), &Owner(self.to.clone()))?;
        database.post(&self.to, &Token(self.token))
    }

    fn answered(self, _: &mut World, (): ()) -> Outcome {
        Ok(())
    }

    fn forgotten(self, world: &mut World, (): ()) -> Outcome {
        with_books(world, |books| take_one(&mut books.tokens, self.token));
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Token(u32);

impl RealmMessage for Token {
    const KIND: &'static str = "test-token";

    fn receive(self, world: &mut World) -> Outcome {
        with_books(world, |books| books.tokens.push(self.0));
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Owner(Key);

impl Record for Owner {
    const BOOK: &'static str = "test-owners";
    const IS_COPIED: bool = true;

    fn changed(world: &mut World, token: &str, owner: Option<Owner>) -> Outcome {
        with_books(world, |books| books.owners.insert(token.to_owned(), owner.unwrap().0));
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct SendBill {
    number: u32,
    to: Key,
}

impl Request for SendBill {
    const KIND: &'static str = "test-send-bill";
    type Answer = ();

    fn decide(&self, database: &mut Database) -> DatabaseResult {
        let from = database.sender().clone();
        database.post(&self.to, &Bill { number: self.number, from })
    }

    fn answered(self, _: &mut World, (): ()) -> Outcome {
        Ok(())
    }

    fn forgotten(self, world: &mut World, (): ()) -> Outcome {
        with_books(world, |books| books.billed.push(self.number));
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Bill {
    number: u32,
    from: Key,
}

impl RealmMessage for Bill {
    const KIND: &'static str = "test-bill";

    /// The sum depends on the moment, so a restored realm may reply otherwise than it first did.
    fn receive(self, world: &mut World) -> Outcome {
        let sum = cluster::outbox_len(world) + with_books(world, |books| books.tokens.len());
        with_books(world, |books| books.paid.push((self.number, sum)));
        cluster::send(world, &Pay { number: self.number, sum, to: self.from })
    }
}

#[derive(Serialize, Deserialize)]
struct Pay {
    number: u32,
    sum: usize,
    to: Key,
}

impl Request for Pay {
    const KIND: &'static str = "test-pay";
    type Answer = ();

    fn decide(&self, database: &mut Database) -> DatabaseResult {
        database.post(&self.to, &Receipt(self.number, self.sum))
    }

    fn answered(self, _: &mut World, (): ()) -> Outcome {
        Ok(())
    }

    fn forgotten(self, world: &mut World, (): ()) -> Outcome {
        with_books(world, |books| books.paid.push((self.number, self.sum)));
        Ok(())
    }

    fn withdrawn(self, world: &mut World) -> Outcome {
        with_books(world, |books| take_one(&mut books.paid, (self.number, self.sum)));
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Receipt(u32, usize);

impl RealmMessage for Receipt {
    const KIND: &'static str = "test-receipt";

    fn receive(self, world: &mut World) -> Outcome {
        with_books(world, |books| books.receipts.push((self.0, self.1)));
        Ok(())
    }
}
