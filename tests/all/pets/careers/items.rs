//! The items for training and breeding, and the Lua that they use.

use super::*;

fn give(town: &mut Town, mara: MobileId, item: &str) -> String {
    town.add(mara, item);
    town.types(mara, "use it on Bess")
}

#[test]
fn each_item_does_its_work_and_is_spent() {
    let (mut town, mara, bess) = trainer_of("horse", 15);
    town.train(mara, "Bess hits 5");
    town.pet(mara, "horse");
    town.young_of(mara, "");
    for (item, question, answer) in [
        ("training_treat", "growth Bess", "Learns 50% faster"),
        ("draught_of_forgetting", "growth Bess", "42 to spend, 0 spent"),
        ("elixir_of_promise", "growth Bess", "43 to spend"),
        ("heart_of_oak", "pedigree Bess", "hardy"),
        ("breeders_tonic", "pedigree Bess", "in its prime"),
        ("restful_mash", "pedigree Bess", "It is ready to"),
        ("tome_of_bloodthirst", "train Bess bloodthirst", "Train it?"),
        ("tome_of_storms", "train Bess storm call", "Train it?"),
    ] {
        town.expect_no(mara, question, answer);
        town.types(mara, "cancel");
        let read = give(&mut town, mara, item);
        town.expect(mara, question, answer);
        town.types(mara, "cancel");
        assert!(town.types(mara, &format!("#lua item.count(me, '{item}') .. ' left'")).contains("0 left"), "{read}");
    }
    town.expect(mara, &format!("#lua career.info({bess}).traits[1], career.info({bess}).level"), "hardy, 15");
}

#[test]
fn an_item_that_would_do_nothing_says_why_and_is_kept() {
    let (mut town, mara, _) = trainer_of("horse", 1);
    for _ in 0..3 {
        give(&mut town, mara, "elixir_of_promise");
    }
    for (item, refusal) in [
        ("elixir_of_promise", "can gain 0 more points"),
        ("draught_of_forgetting", "no training to forget"),
        ("restful_mash", "is not resting"),
    ] {
        let read = give(&mut town, mara, item);
        assert!(read.contains(refusal), "{read}");
        town.expect(mara, &format!("#lua item.count(me, '{item}') .. ' left'"), "1 left");
    }
    town.add(mara, "cow");
    town.expect(mara, "use mash on cow", "no follower of yours");
}
