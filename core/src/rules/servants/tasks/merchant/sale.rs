//! A sale from the moment that it is agreed: the goods and their price in escrow, the market's answer, and the payment.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{delivery, escrow, restores};
use crate::{
    model::{Gold, GoldAccount, Grams, ItemId, Key, LedgerReason, MobileId},
    protocol::Outcome,
    rules::{
        cluster::{self, Database, DatabaseResult, Request},
        goods::{Exchange, liquids},
        market::{self, state::Lot},
        servants::{sales, tasks::deliver},
    },
    world::{GameEvent, Payment, World},
};

crate::messages! {
    SOLD("merchant-selling-sold") = "You sell { $goods }, and { $total } gold is paid into your bank.";
    FLOODED_MEANWHILE("merchant-flooded-meanwhile") = "Others have flooded the market meanwhile, so the deal is off.";
    RETURNED("merchant-goods-returned") = "Your { $ware } can be found in { $container }.";
    SOLD_ANYWAY("merchant-sold-anyway") =
        "There was nowhere to put your { $ware } back, so that is sold after all, for { $price } gold.";
}

crate::cluster_kinds! {
    request Sale;
    request ForcedSale;
}

#[derive(Serialize, Deserialize)]
pub(super) struct SaleLine {
    pub lot: Lot,
    pub price: Gold,
    /// The stack, or for a liquid the vessel, which is then the counter too.
    pub item: ItemId,
    pub counter: ItemId,
}

fn lots(lines: &[SaleLine]) -> Vec<&Lot> {
    lines.iter().map(|line| &line.lot).collect()
}

#[derive(Serialize, Deserialize)]
pub(super) struct Sale {
    pub seller: MobileId,
    pub seller_name: Key,
    pub servant: MobileId,
    /// What is sold, in words.
    pub goods: String,
    pub lines: Vec<SaleLine>,
    /// The weight at which each of the wares floods.
    pub limits: BTreeMap<Key, Grams>,
}

impl Sale {
    fn total(&self) -> Gold {
        self.lines.iter().map(|line| line.price).sum()
    }

    pub fn begin(self, world: &mut World) -> Outcome {
        escrow::may_deal(world, self.seller)?;
        let source = GoldAccount::Source(LedgerReason::MARKET);
        world.check_payments(&[Payment { from: source, to: GoldAccount::Bank(self.seller), sum: self.total() }])?;
        // Checked before the request is sent, and again to be applied.
        let _ = self.escrow_exchange().check(world)?;
        if cluster::is_member(world) {
            cluster::send(world, &self)?;
            world.tell(self.seller, escrow::WORD_SENT);
        }
        deliver(world, |world| {
            self.escrow_exchange().check(world)?.apply();
            for barrel in self.lines.iter().filter(|line| line.item == line.counter) {
                liquids::draw(world, barrel.item, barrel.lot.parcel().weight())?;
            }
            if cluster::is_member(world) {
                return Ok(());
            }
            for line in &self.lines {
                market::add(world, line.lot.clone());
            }
            self.complete(world)
        });
        Ok(())
    }

    fn escrow_exchange(&self) -> Exchange {
        let mut exchange = Exchange::new(LedgerReason::MARKET);
        exchange.pay(GoldAccount::Source(LedgerReason::MARKET), GoldAccount::Escrow(self.seller), self.total());
        for stack in self.lines.iter().filter(|line| line.item != line.counter) {
            exchange.destroy(stack.item, stack.lot.parcel().amount);
        }
        exchange
    }

    fn pay(&self, world: &mut World, sum: Gold) -> Outcome {
        escrow::release(world, self.seller, GoldAccount::Bank(self.seller), sum)?;
        world.record_gain(self.seller, LedgerReason::MARKET, sum);
        Ok(())
    }

    fn complete(&self, world: &mut World) -> Outcome {
        self.pay(world, self.total())?;
        let recorded = sales::record_sale(world, self.servant, Gold(0), Gold(0));
        world.allow_refusal(recorded);
        for line in &self.lines {
            let ware = line.lot.parcel().ware.clone();
            world.report(GameEvent::Did { player: self.seller, deed: "market_sell", to: ware });
        }
        world.tell_or_keep(self.seller, SOLD.with("goods", &self.goods).with("total", self.total()));
        Ok(())
    }

    fn call_off(mut self, world: &mut World) -> Outcome {
        let mut news = vec![FLOODED_MEANWHILE];
        for line in std::mem::take(&mut self.lines) {
            let parcel = line.lot.parcel().clone();
            let ware = world.content.items.or_forgotten(&parcel.ware).name.clone();
            let returned = delivery::hand_over(world, self.seller, &[line.counter], &[parcel]);
            if let Some(container) = world.allow_refusal(returned) {
                escrow::release(world, self.seller, GoldAccount::Sink(LedgerReason::MARKET), line.price)?;
                let returned = RETURNED.with("ware", ware).with("container", world.definite_name(container));
                if !news.contains(&returned) {
                    news.push(returned);
                }
            } else {
                self.pay(world, line.price)?;
                news.push(SOLD_ANYWAY.with("ware", ware).with("price", line.price));
                ForcedSale { seller_name: self.seller_name.clone(), lines: vec![line] }.put_in_market(world)?;
            }
        }
        for message in news {
            world.tell_or_keep(self.seller, message);
        }
        Ok(())
    }
}

impl Request for Sale {
    const KIND: &'static str = "market-sale";
    /// The numbers of the new lots, or `None` if others have flooded the market first.
    type Answer = Option<Vec<u64>>;

    fn decide(&self, database: &mut Database) -> DatabaseResult<Self::Answer> {
        market::add_lots(database, &lots(&self.lines), &self.limits)
    }

    fn answered(self, world: &mut World, numbers: Self::Answer) -> Outcome {
        world.player(self.seller)?;
        if numbers.is_some() { self.complete(world) } else { self.call_off(world) }
    }

    fn forgotten(self, world: &mut World, numbers: Self::Answer) -> Outcome {
        restores::repeat_sale(world, &self.seller_name, &self.lines, &numbers.unwrap_or_default())
    }
}

/// Goods that have nowhere else to go, and are paid for at once. The market takes them however flooded it is.
#[derive(Serialize, Deserialize)]
pub(super) struct ForcedSale {
    pub seller_name: Key,
    pub lines: Vec<SaleLine>,
}

impl ForcedSale {
    pub fn put_in_market(self, world: &mut World) -> Outcome {
        if cluster::is_member(world) {
            return cluster::send(world, &self);
        }
        for line in self.lines {
            market::add(world, line.lot);
        }
        Ok(())
    }
}

impl Request for ForcedSale {
    const KIND: &'static str = "market-forced-sale";
    /// The numbers of the new lots.
    type Answer = Vec<u64>;

    fn decide(&self, database: &mut Database) -> DatabaseResult<Vec<u64>> {
        market::add_lots(database, &lots(&self.lines), &BTreeMap::new()).map(Option::unwrap_or_default)
    }

    fn forgotten(self, world: &mut World, numbers: Vec<u64>) -> Outcome {
        restores::repeat_sale(world, &self.seller_name, &self.lines, &numbers)
    }
}
