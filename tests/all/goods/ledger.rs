//! The ledger: what it refuses, what it remembers, and what the audit finds.

use liegeward_core::{
    model::{Dice, Gold, GoldAccount, Item, Ledger, LedgerReason, MobileId, calendar},
    protocol::Failure,
    rules::goods::{Exchange, money},
    world::{PaymentError, World},
};

use super::{alone_with, balance, bare, count, cram};
use crate::town::Town;

const STAFF: GoldAccount = GoldAccount::Source(LedgerReason::STAFF);
const FINES: GoldAccount = GoldAccount::Sink(LedgerReason::FINES);

fn employ(town: &mut Town, employer: MobileId) -> MobileId {
    town.types_all(employer, &["#add servant_contract", "use contract", "Odo", "male"]);
    town.world().all_mobiles().iter().find(|mobile| mobile.name == "Odo").unwrap().id
}

/// Writes a balance with no other side to it, as a bug would.
fn forge(world: &mut World, account: &GoldAccount, balance: u64) {
    let (_, balances) = world.tables.named().into_iter().find(|(name, _)| *name == "gold_balances").unwrap();
    balances.load(&serde_json::json!(account).to_string(), &balance.to_string()).unwrap();
}

#[test]
fn earnings_that_are_paid_twice_fail_the_audit() {
    let (mut town, mara) = alone_with(&[]);
    let earnings = GoldAccount::Earnings(employ(&mut town, mara));
    town.world_mut(|world| {
        world.move_gold(STAFF, earnings.clone(), Gold(100)).unwrap();
        world.move_gold(earnings.clone(), GoldAccount::Bank(mara), Gold(100)).unwrap();
    });
    town.expect(mara, "#audit", "No fault was found");

    town.world_mut(|world| {
        let again = world.move_gold(earnings.clone(), GoldAccount::Bank(mara), Gold(100));
        assert_eq!(again, Err(PaymentError::NotEnough { payer: earnings.clone(), sum: Gold(100) }));
        forge(world, &earnings, 100);
        world.move_gold(earnings.clone(), GoldAccount::Bank(mara), Gold(100)).unwrap();
    });
    assert_eq!(balance(&town, mara), 200);
    town.expect(mara, "#audit", "gold, but sources created");
}

#[test]
fn the_audit_finds_an_account_with_no_holder_and_coins_that_the_ledger_lacks() {
    let (mut town, mara) = alone_with(&["gold 10"]);
    town.world_mut(|world| {
        forge(world, &GoldAccount::Purse(MobileId(99_999)), 5);
        world.item_mut(world.packed(mara)[0]).unwrap().amount += 1;
    });
    town.expect(mara, "#audit", "has 5 gold, but its holder is gone");
    town.expect(mara, "#audit", "gold coins, but the ledger lists");
}

#[test]
fn a_source_only_pays_a_sink_only_receives_and_coins_need_their_items() {
    let (town, mara) = alone_with(&["gold 10"]);
    let bank = || GoldAccount::Bank(mara);
    for (from, to) in [(FINES, bank()), (bank(), STAFF), (GoldAccount::Coins, bank()), (STAFF, GoldAccount::Coins)] {
        let moved = town.world_mut(|world| world.move_gold(from, to, Gold(1)));
        assert!(matches!(moved, Err(PaymentError::Other(Failure::Fault(_)))), "{moved:?}");
    }
    town.audit();
}

#[test]
fn an_exchange_that_fails_its_check_changes_nothing() {
    let (mut town, mara) = alone_with(&["gold 10"]);
    let buy = |town: &mut Town, price| {
        town.world_mut(|world| {
            let mut exchange = Exchange::new(LedgerReason::SHOP_PURCHASES);
            exchange.charge(world, mara, Gold(price), FINES);
            exchange.create(Item::new("katana".into(), 1), mara);
            exchange.check(world).map(|checked| checked.apply()).is_ok()
        })
    };
    assert!(!buy(&mut town, 11) && buy(&mut town, 4));
    cram(&mut town, mara, 0);
    assert!(!buy(&mut town, 4));
    assert_eq!((count(&town, mara, "gold"), count(&town, mara, "katana")), (6, 1));
    town.audit();
}

#[test]
fn flows_and_gains_outlast_a_restart_and_old_days_are_dropped() {
    let (mut town, mara) = alone_with(&[]);
    let reward =
        |town: &mut Town| town.world_mut(|world| money::credit(world, mara, Gold(7), LedgerReason::MISSIONS)).unwrap();
    reward(&mut town);
    town.restart();
    let account = town.world().player(mara).unwrap().account.clone();
    let on_first_day = |town: &Town| {
        let ledger = &town.world().tables.ledger;
        let flow = ledger.flows_on(0).find(|(name, _)| *name == "missions").map(|(_, flow)| flow.created);
        (flow, ledger.gains_on(0).find(|gain| *gain.0 == account && gain.1 == "missions").map(|gain| gain.2))
    };
    assert_eq!(on_first_day(&town), (Some(7), Some(Gold(7))));

    town.wait(&format!("{}s", calendar::DAY.as_secs() * Ledger::DAYS_KEPT));
    reward(&mut town);
    assert_eq!(on_first_day(&town), (None, None));
    assert!(town.world().tables.ledger.flows().any(|(name, flow)| name == "missions" && flow.created == 14));
}

#[test]
fn random_payments_and_removals_conserve_gold() {
    for seed in 1..=4 {
        let (mut town, mut dice) = (Town::seeded(seed), Dice::new(seed));
        let [mara, pia] = ["Mara", "Pia"].map(|name| bare(&mut town, name, &["gold 500"]));
        let servant = employ(&mut town, mara);
        let accounts = [
            STAFF,
            FINES,
            GoldAccount::Bank(mara),
            GoldAccount::Bank(pia),
            GoldAccount::Escrow(pia),
            GoldAccount::Earnings(servant),
            GoldAccount::Purse(servant),
            GoldAccount::Treasury("saltmarch".into()),
        ];
        let mut paid = 0;
        for step in 0..400 {
            let [from, to] = [(); 2].map(|()| dice.pick(&accounts).unwrap().clone());
            let sum = Gold(*dice.pick(&[0, 1, 7, 300, u64::MAX / 2, u64::MAX]).unwrap());
            town.world_mut(|world| {
                if step == 300 {
                    world.remove_mobile(servant, LedgerReason::STAFF).unwrap();
                }
                let held = |world: &World| (accounts.clone().map(|it| world.balance(&it)), money::purse(world, pia));
                let before = held(world);
                let is_paid = match dice.chance(0.2) {
                    true => money::pay_into(world, pia, sum, to).is_ok(),
                    false => world.move_gold(from, to, sum).is_ok(),
                };
                assert!(is_paid || held(world) == before, "seed {seed}, step {step}");
                paid += u32::from(is_paid);
            });
            town.audit();
        }
        assert!(paid > 100, "seed {seed}: {paid}");
        town.restart();
    }
}
