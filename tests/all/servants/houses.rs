use liegeward_core::{
    model::{Direction, Layer, Position, Presence, terrain::Scenery},
    rules::{combat, land::plots, pets},
};
use liegeward_uo::wire::FromServer;

use super::*;
use crate::{
    console::driver::Driver,
    telnet::{self, Client},
    uo::driver::UoShard,
};

/// Mara has built in the sandbox, and stands on the doorstep with Pia.
struct Home {
    town: Town,
    mara: MobileId,
    pia: MobileId,
    deed: ItemId,
    middle: Position,
}

fn home(plan: &str) -> Home {
    home_in(Town::new(), plan)
}

fn home_in(mut town: Town, plan: &str) -> Home {
    let (mara, pia) = (town.player("Mara"), town.commoner("Pia"));
    town.types(mara, "#set me bank 50000");
    let (deed, middle) = (town.add_item(mara, "land_deed"), town.world().position_of(mara).unwrap());
    town.plays(mara, &["use deed", "yes", "house build", plan, "yes"], "is built");
    Home { town, mara, pia, deed, middle }
}

impl Home {
    fn is_inside(&self, mobile: MobileId) -> bool {
        let world = self.town.world();
        world.terrain().building_at(world.position_of(mobile).unwrap()).is_some()
    }

    /// Mara goes in and drops a new item there.
    fn furnish(&mut self, template: &str) -> ItemId {
        if !self.is_inside(self.mara) {
            self.town.types(self.mara, "3n");
        }
        let item = self.town.add_item(self.mara, template);
        self.town.expect(self.mara, &format!("drop {item}"), "You drop");
        item
    }

    fn is_banked(&self, item: ItemId) -> bool {
        self.town.is_in_bank_box(self.mara, item)
    }
}

#[test]
fn what_lies_on_a_houses_floor_keeps_nobody_outside_from_dropping_things() {
    let mut home = home_in(Town::with(&["ultima.goods.most_stacks_in_view=6"]), "cottage");
    for _ in 0..3 {
        home.furnish("dagger");
    }
    let one_more = home.town.add_item(home.mara, "dagger");
    home.town.expect(home.mara, &format!("drop {one_more}"), "Too much lies about");
    for _ in 0..5 {
        let dagger = home.town.add_item(home.pia, "dagger");
        home.town.expect(home.pia, &format!("drop {dagger}"), "You drop");
    }
}

#[test]
fn what_customers_put_in_a_merchants_crate_takes_none_of_the_houses_room() {
    let mut home = home("cottage");
    let counter = home.furnish("large_crate");
    for paper in ["servant_contract", "task_instruction"] {
        home.town.add(home.mara, paper);
    }
    home.town.types_all(home.mara, &["use contract", "Odo", "male", "give instruction to Odo", "merchant", "instruct"]);
    home.town.add(home.pia, "log 5");
    home.town.types(home.pia, "3n");
    home.town.expect(home.pia, &format!("put logs in {counter}"), "You put");
    home.town.expect(home.mara, "house", "1 of 200");
}

#[test]
fn every_plan_has_walls_a_way_in_and_a_way_round_and_lasts_through_a_restart_and_a_reload() {
    for plan in ["cottage", "shop", "tavern", "stable yard", "tower"] {
        let mut home = home(plan);
        home.town.restart();
        home.town.types(home.mara, "#reload");
        assert!(!home.is_inside(home.mara) && !home.is_inside(home.pia), "{plan}");
        let world = home.town.world();
        let (terrain, at) = (world.terrain(), |dx, dy| home.middle.offset(dx, dy).unwrap());
        assert!(terrain.is_indoors(home.middle) && !terrain.sees(at(1, 0), at(1, -5)), "{plan}");
        for step in -5..=5 {
            for edge in [at(step, -5), at(step, 5), at(-5, step), at(5, step)] {
                assert_eq!(terrain.scenery(edge), Scenery::Grass, "{plan}");
            }
        }
        drop(world);
        home.town.types(home.pia, "3n");
        assert!(home.is_inside(home.pia), "{plan}");
    }
}

#[test]
fn the_towers_stairs_lead_to_its_roof() {
    let mut home = home("tower");
    home.town.types_all(home.mara, &["8n", "3w", "6s"]);
    assert_eq!(home.town.world().position_of(home.mara).unwrap().z, home.middle.z + 20);
}

#[test]
fn a_lock_keeps_out_strangers_and_a_ban_everyone_of_that_account_and_neither_keeps_anyone_in() {
    let mut home = home("cottage");
    let (mara, pia) = (home.mara, home.pia);
    home.town.types(pia, "3n");
    home.town.types(mara, "house lock");
    home.town.expect_heard(pia, "shown out");
    home.town.expect(pia, "3n", "is locked");
    home.town.types(mara, "house friend Pia");
    home.town.types(pia, "3n");
    assert!(home.is_inside(pia));
    home.town.expect(pia, "house unlock", "Only an owner");
    home.town.types_all(mara, &["house unlock", "house ban Pia"]);
    assert!(!home.is_inside(pia));
    home.town.expect(pia, "3n", "You are banned");
    home.town.as_owner(pia, &format!("#go {} {}", home.middle.x, home.middle.y));
    home.town.log_out(pia);
    home.town.log_in(pia);
    assert!(!home.is_inside(pia));
}

#[test]
fn what_is_kept_inside_never_decays_and_only_owners_may_touch_it() {
    let mut home = home("cottage");
    let (mara, pia, ruby) = (home.mara, home.pia, home.furnish("ruby"));
    let chair = home.furnish("chair");
    home.town.types(pia, "3n");
    home.town.expect(pia, &format!("get {ruby}"), "That belongs to");
    home.town.add(pia, "apple");
    home.town.expect(pia, "drop apple", "Only the owners");
    home.town.types(mara, "house friend Pia");
    home.town.expect(pia, &format!("get {chair}"), "That belongs to");
    home.town.wait("3h");
    home.town.types(mara, "house coowner Pia");
    home.town.expect(pia, &format!("get {ruby}"), "You pick up");
    home.town.expect(pia, "house ban Mara", "nobody can ban the holder");
}

#[test]
fn storage_has_a_limit_that_counts_what_is_in_containers() {
    let small = "[[house]]\nid = \"cottage\"\namend = true\nstorage = 2\n";
    let mut home = home_in(Town::plan().file("templates/data/houses_own.toml", small).build(), "cottage");
    let (mara, chest) = (home.mara, home.furnish("wooden_chest"));
    for (thing, answer) in [("katana", "You put"), ("mace", "holds 2 items at most")] {
        home.town.add(mara, thing);
        home.town.expect(mara, &format!("put {thing} in {chest}"), answer);
    }
}

#[test]
fn a_servant_sets_nothing_down_in_a_full_house() {
    let small = "[[house]]\nid = \"cottage\"\namend = true\nstorage = 1\n";
    let mut home = home_in(Town::plan().file("templates/data/houses_own.toml", small).build(), "cottage");
    let mara = home.mara;
    home.town.types(mara, "3n");
    home.town.add(mara, "servant_contract");
    home.town.plays(mara, &["use contract", "Odo", "male"], "enters your service");
    for answer in ["sets the small crate down", "finds no room for that in the house"] {
        let small_crate = home.town.add_item(mara, "small_crate");
        home.town.expect(mara, &format!("give {small_crate} to Odo"), answer);
    }
    assert_eq!(home.town.count(mara, "small_crate"), 1);
}

#[test]
fn a_pen_keeps_pets_for_nothing_and_off_their_owners_slots() {
    let mut home = home("cottage");
    let mara = home.mara;
    let [horse, _] = ["horse", "dog"].map(|kind| {
        let pet = home.town.add_mobile(mara, kind);
        home.town.types(mara, "#tame it");
        pet
    });
    home.town.expect(mara, "pen horse", "into the pen");
    home.town.expect(mara, "pen dog", "The pen holds 1 pet");
    home.town.restart();
    home.town.expect(mara, "status", "followers 1/5");
    home.town.expect(home.pia, "unpen horse", "that you own or co-own");
    home.town.expect(mara, "unpen horse", "out of the pen");
    assert!(home.town.world().present(horse).is_ok());
}

#[test]
fn a_house_changes_hands_by_trade_and_not_by_picking_its_deed_up() {
    let mut home = home("cottage");
    let (mara, pia) = (home.mara, home.pia);
    home.town.types(mara, "drop deed");
    home.town.expect(pia, "get deed", "only in a trade");
    assert!(home.is_banked(home.deed));
    let pack = home.town.world().worn_on(mara, Layer::Backpack).unwrap();
    home.town.world_mut(|world| world.move_item(home.deed, ItemPlace::Inside(pack, None))).unwrap();
    home.town.types_all(mara, &["house lock", "trade Pia"]);
    home.town.types(pia, "trade Mara");
    home.town.types_all(mara, &["offer deed", "accept"]);
    home.town.expect(pia, "accept", "is now yours");
    home.town.expect(mara, "3n", "is locked");
    home.town.audit();
}

#[test]
fn a_deed_that_comes_back_from_a_dead_pack_animal_brings_no_house() {
    let Home { mut town, mara, pia, deed, .. } = home("cottage");
    let mule = town.add_mobile(pia, "packhorse");
    town.as_owner(pia, "#tame it");
    town.world_mut(|world| pets::load(world, pia, mule, deed)).unwrap();
    town.world_mut(|world| combat::kill(world, mule, None)).unwrap();
    town.wait("8m");
    assert_eq!(plots::titled_by(&town.world(), deed).unwrap().1.holder(), mara);
    assert!(town.is_in_bank_box(mara, deed));
}

#[test]
fn nothing_leaves_a_house_while_its_deed_is_on_offer() {
    let mut home = home("cottage");
    let (mara, pia, ruby) = (home.mara, home.pia, home.furnish("ruby"));
    home.town.types(pia, "3n");
    home.town.types(mara, "trade Pia");
    home.town.types(pia, "trade Mara");
    home.town.types(mara, "offer deed");
    home.town.types(pia, "accept");
    home.town.expect(mara, "get ruby", "while the deed is in a trade");
    home.town.types(mara, "accept");
    home.town.types(pia, "get ruby");
    assert!(home.town.world().carries(pia, ruby));
}

#[test]
fn nobody_pays_for_a_house_that_they_have_no_room_to_hold() {
    let mut home = home_in(Town::with(&["ultima.fairness.plots=1"]), "cottage");
    let (mara, pia) = (home.mara, home.pia);
    home.town.add(pia, "land_deed");
    home.town.plays(pia, &["20w", "use deed", "yes", "20e"], "This land is now yours");
    home.town.types(mara, "trade Pia");
    home.town.types(pia, "trade Mara");
    home.town.types(mara, &format!("offer {}", home.deed));
    for player in [pia, mara] {
        home.town.expect(player, "accept", "Pia has no room for what is on offer");
    }
}

#[test]
fn a_lock_or_a_ban_keeps_nobody_from_their_corpse() {
    for line in ["house lock", "house ban Pia"] {
        let mut home = home("cottage");
        let (mara, pia) = (home.mara, home.pia);
        let ruby = home.town.add_item(pia, "ruby");
        home.town.types(pia, "4n");
        home.town.as_owner(pia, "#kill me");
        home.town.types(mara, line);
        home.town.as_owner(pia, "#resurrect me");
        home.town.expect(pia, "loot", "You gather your belongings");
        assert!(home.town.world().carries(pia, ruby), "{line}");
    }
}

#[test]
fn a_locked_house_on_a_places_spot_does_not_keep_anyone_from_going_there() {
    let mut town = Town::new();
    let (mara, pia) = (town.player("Mara"), town.newcomer("Pia"));
    town.types_all(mara, &["#set me bank 9000", "#go jhelom_common", "#add land_deed"]);
    town.plays(mara, &["use deed", "yes", "house build", "cottage", "yes", "house lock"], "You lock");
    town.types(pia, "go jhelom common");
    assert!(town.world().within(1, pia, mara));
}

#[test]
fn a_plots_name_lures_nobody_who_is_after_a_player_a_creature_or_a_thing() {
    let mut home = home("cottage");
    let (mara, pia) = (home.mara, home.pia);
    for name in ["The Blacksmith", "Corpse", "Pia"] {
        home.town.expect(mara, &format!("house name {name}"), "Add a word of your own");
    }
    home.town.expect(mara, "house name Jolly Blacksmith Corpse", "A sign goes up");
    home.town.types_all(pia, &["20w", "go blacksmith", "go corpse"]);
    assert!(!home.town.world().within(18, pia, mara));
    home.town.types(pia, "go jolly");
    assert!(home.town.world().within(1, pia, mara));
}

#[test]
fn an_abandoned_house_sends_all_that_it_kept_to_the_bank_box_and_the_stable_after_a_warning() {
    let mut home =
        home_in(Town::with(&["world.empty_field=true", "bench.pets=0", "ultima.fairness.land_days=5"]), "cottage");
    let (mara, ruby) = (home.mara, home.furnish("ruby"));
    let horse = home.town.add_mobile(mara, "horse");
    home.town.types_all(mara, &["#tame it", "pen horse", "house coowner Pia"]);
    home.town.log_out(mara);
    home.town.wait("2d 1h");
    home.town.expect_heard(home.pia, "Unless Mara comes back within");
    assert!(!home.is_banked(ruby));
    home.town.wait("3d");
    assert!(home.is_banked(ruby) && home.town.world().terrain().building_at(home.middle).is_none());
    assert_eq!(home.town.world().mobile(horse).unwrap().presence, Presence::Stabled);
    home.town.audit();
}

#[test]
fn a_tenant_who_goes_broke_is_warned_three_days_ahead_and_finds_her_barrel_in_the_bank_box() {
    let mut house = super::townsfolk::tavern("50");
    let (mara, barrel) = (house.mara, house.servant().tasks()[0].lines[0].container);
    house.types(mara, "#set me bank 560");
    house.wait("10h");
    house.expect_heard(mara, "your bank will be empty in 3d");
    house.types(mara, "#set me bank 0");
    house.wait("3h");
    assert!(house.is_in_bank_box(mara, barrel));
    house.audit();
}

#[test]
fn no_house_stands_on_a_road_or_a_servant() {
    let (mut house, mara, _) = house();
    house.add(mara, "land_deed");
    house.types(mara, "#set me bank 9000");
    house.plays(mara, &["use deed", "yes", "house build", "cottage"], "Odo is in the way");

    let road = "layer = 9\nshapes = [{ rectangle = [1300, 3822, 1324, 3822], ground = \"dirt\" }]";
    let mut town = Town::plan().file("templates/maps/own.toml", road).build();
    let mara = town.player("Mara");
    town.types_all(mara, &["#set me bank 9000", "#go 1312 3822", "#add land_deed"]);
    town.plays(mara, &["use deed", "yes", "house build", "cottage"], "would stand on a road");
}

#[test]
fn a_named_plot_has_a_sign_is_listed_and_can_be_walked_to_and_no_name_passes_for_another() {
    let mut home = home("shop");
    let (mara, pia) = (home.mara, home.pia);
    home.town.expect(mara, "house name Jhelom Bank", "already a place of that name");
    home.town.expect(mara, "house name <b>Ha</b>", "A name has 3 to");
    home.town.expect(mara, "house name The Prancing Pony", "A sign goes up");
    home.town.restart();
    home.town.expect(pia, "look", "the sign of The Prancing Pony");
    home.town.types(pia, "30e");
    home.town.expect(pia, "places", "The Prancing Pony");
    home.town.types(pia, "go prancing pony");
    assert!(home.town.world().within(1, pia, mara));
    home.town.add(pia, "land_deed");
    home.town.plays(pia, &["20w", "use deed", "yes", "house name the prancing-pony"], "already a place");
}

#[test]
fn a_house_is_built_and_drawn_on_a_uo_client_and_is_solid_by_telnet_and_at_the_console() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    mara.owner("#set me bank 9000");
    let deed = mara.add("land_deed");
    mara.double_click(deed);
    mara.answer(&["Yes"]);
    mara.double_click(deed);
    for choice in ["Build a house", "Cottage", "Yes"] {
        mara.answer(&[choice]);
    }
    assert!(mara.items.values().any(|item| item.graphic == 0x1420));
    assert!(mara.saw(|packet| matches!(packet, FromServer::HouseDesign(design) if design.pieces.len() > 100)));
    let doorstep = mara.at();
    mara.walk(Direction::North, 8);
    assert_eq!(doorstep.y - mara.at().y, 6);
    mara.say("[house lock");

    let mut tom = Client::create(telnet::listen(&shard.online), "Tom");
    shard.online.run(move |town| {
        let mut cora = Driver::join(town.hub(), "Cora");
        cora.type_line(&format!("#go {} {}", doorstep.x, doorstep.y));
        assert!(cora.type_line("n").contains("is locked"));
        cora.type_line("#bring Tom");
    });
    tom.expect("3n", "is locked");
}

#[test]
fn a_guilds_house_opens_to_its_members_by_rank_for_as_long_as_they_belong() {
    let mut home = home("cottage");
    let (mara, pia, ruby) = (home.mara, home.pia, home.furnish("ruby"));
    home.town.types_all(mara, &["house lock", "guild create Grey Wolves", "guild invite Pia"]);
    home.town.types_all(pia, &["guild accept", "3n"]);
    assert!(!home.is_inside(pia));
    home.town.expect(mara, "house guild on", "Your guild now holds");
    home.town.restart();
    home.town.types_all(pia, &["3n", "get ruby"]);
    assert!(home.is_inside(pia) && home.town.world().holder(ruby).is_none());
    home.town.types_all(mara, &["guild promote Pia", "guild promote Pia"]);
    home.town.types(pia, "get ruby");
    assert_eq!(home.town.world().holder(ruby), Some(pia));
    home.town.types_all(pia, &["guild leave", "5s", "5n"]);
    assert!(!home.is_inside(pia));
}

#[test]
fn a_search_lists_no_order_that_cannot_be_paid_and_no_seller_behind_a_locked_door() {
    let mut home = home("cottage");
    let (mara, pia) = (home.mara, home.pia);
    home.town.types_all(mara, &["3n", "#set me bank 1000", "#add servant_contract", "#add task_instruction"]);
    home.town.types_all(mara, &["use contract", "Odo", "male", "give instruction to Odo", "seller"]);
    home.town.expect(mara, "wanted 100 rubies for 1001", "will buy");
    home.town.expect(pia, "search ruby", "No seller has any, or wants any");
    home.town.types(mara, "wanted 100 rubies for 1000");
    home.town.plays(pia, &["search ruby", "close"], "100 rubies at 1000 gold each");
    home.town.types(mara, "house lock");
    home.town.expect(pia, "search ruby", "No seller has any, or wants any");
}
