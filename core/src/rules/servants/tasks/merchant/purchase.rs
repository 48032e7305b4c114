//! A purchase from the moment that it is agreed: the bill in escrow, the market's answer, and the delivery.

use serde::{Deserialize, Serialize};

use super::{
    delivery, escrow,
    sale::{ForcedSale, SaleLine},
};
use crate::{
    model::{Gold, GoldAccount, ItemId, Key, LedgerReason, MobileId},
    protocol::{Failure, Outcome},
    rules::{
        cluster::{self, Database, DatabaseResult, Request},
        goods::money,
        market::{
            self,
            state::{Lot, LotPart, Parcel},
        },
        servants::{sales, tasks::deliver},
    },
    world::{BANK_SHORT, GameEvent, World},
};

crate::messages! {
    BOUGHT("merchant-bought") =
        "You pay { $bill } gold from your bank, of which { $tax } is tax. Your goods are in { $container }.";
    REFUNDED("merchant-refunded") = "{ $reason } Your { $bill } gold is back in your bank.";
}

crate::cluster_kinds! { request Purchase; }

#[derive(Serialize, Deserialize)]
pub(super) struct Purchase {
    pub buyer: MobileId,
    pub buyer_name: Key,
    pub servant: MobileId,
    /// The containers that could take the goods.
    pub counters: Vec<ItemId>,
    pub ware: Key,
    pub parts: Vec<LotPart>,
    /// Each of the parts, as worn as it was quoted.
    pub parcels: Vec<Parcel>,
    pub price: Gold,
    pub tax: Gold,
    pub kingdom: Key,
}

impl Purchase {
    fn bill(&self) -> Gold {
        self.price + self.tax
    }

    pub fn begin(self, world: &mut World) -> Outcome {
        escrow::may_deal(world, self.buyer)?;
        delivery::choose_counter(world, self.buyer, &self.counters, &self.parcels)?;
        world.check_item_ids(self.parcels.len())?;
        BANK_SHORT.with("sum", self.bill()).when(money::balance(world, self.buyer) < self.bill())?;
        if cluster::is_member(world) {
            cluster::send(world, &self)?;
            world.tell(self.buyer, escrow::WORD_SENT);
            return self.take_bill(world);
        }
        deliver(world, |world| {
            self.take_bill(world)?;
            let mut lots = Vec::new();
            for part in &self.parts {
                lots.push(market::take(world, &self.ware, part.number, part.amount)?);
            }
            self.answered(world, Some(lots))
        });
        Ok(())
    }

    fn take_bill(&self, world: &mut World) -> Outcome {
        Ok(world.move_gold(GoldAccount::Bank(self.buyer), GoldAccount::Escrow(self.buyer), self.bill())?)
    }

    /// Returns whether the goods were delivered. If they cannot be any longer, the lots go back on offer.
    fn complete(&self, world: &mut World, lots: Vec<Lot>) -> Outcome<bool> {
        let container = match delivery::hand_over(world, self.buyer, &self.counters, &self.parcels) {
            Ok(container) => container,
            Err(why @ Failure::Refused(_)) => {
                self.give_back(world, lots)?;
                self.refund(world, why)?;
                return Ok(false);
            }
            Err(failure) => return Err(failure),
        };
        escrow::release(world, self.buyer, GoldAccount::Sink(LedgerReason::MARKET), self.price)?;
        escrow::release(world, self.buyer, GoldAccount::Treasury(self.kingdom.clone()), self.tax)?;
        let bought = BOUGHT.with("bill", self.bill()).with("tax", self.tax);
        world.tell_or_keep(self.buyer, bought.with("container", world.definite_name(container)));
        Ok(true)
    }

    fn give_back(&self, world: &mut World, lots: Vec<Lot>) -> Outcome {
        let counter = self.counters.first().copied().unwrap_or_default();
        let price = Gold(self.bill().0 / lots.len().max(1) as u64);
        let lines = lots.into_iter().map(|lot| SaleLine { lot, price, item: counter, counter }).collect();
        ForcedSale { seller_name: self.buyer_name.clone(), lines }.put_in_market(world)
    }

    fn refund(&self, world: &mut World, reason: Failure) -> Outcome {
        escrow::release(world, self.buyer, GoldAccount::Bank(self.buyer), self.bill())?;
        world.tell_or_keep(self.buyer, REFUNDED.with("reason", reason).with("bill", self.bill()));
        Ok(())
    }
}

impl Request for Purchase {
    const KIND: &'static str = "market-purchase";
    /// `None` if someone else came first.
    type Answer = Option<Vec<Lot>>;

    fn decide(&self, database: &mut Database) -> DatabaseResult<Self::Answer> {
        market::take_lots(database, &self.ware, &self.parts)
    }

    fn answered(self, world: &mut World, lots: Self::Answer) -> Outcome {
        world.player(self.buyer)?;
        let Some(lots) = lots else { return self.refund(world, market::SOLD_OUT.into()) };
        if self.complete(world, lots)? {
            let recorded = sales::record_sale(world, self.servant, Gold(0), Gold(0));
            world.allow_refusal(recorded);
            world.report(GameEvent::Did { player: self.buyer, deed: "market_buy", to: self.ware });
        }
        Ok(())
    }

    /// The lots have left the market, so the buyer pays for them and gets them again.
    fn forgotten(mut self, world: &mut World, lots: Self::Answer) -> Outcome {
        let (Some(lots), Some(buyer)) = (lots, world.character_named(&self.buyer_name)) else { return Ok(()) };
        self.buyer = buyer;
        // The gold that paid for it may have been earned since the backup.
        let short = self.bill().spend(money::balance(world, buyer)).unwrap_or_default();
        money::credit(world, buyer, short, LedgerReason::RESTORES)?;
        self.take_bill(world)?;
        // A buyer who has sailed since may have taken the goods along, and the bank box goes with a character.
        if !self.parcels.iter().any(|parcel| delivery::is_liquid(world, parcel)) {
            self.counters.clear();
        }
        self.complete(world, lots).map(drop)
    }
}
