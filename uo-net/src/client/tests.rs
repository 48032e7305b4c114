//! The client is only worth testing with if it really objects.

use super::*;
use crate::wire::*;

const ME: Serial = Serial(1);
const VENDOR: Serial = Serial(2);
const BAG: Serial = Serial(0x4000_0001);

fn appears(mobile: Serial) -> FromServer {
    MobileAppears { state: MobileState { mobile, ..MobileState::default() }, outfit: Vec::new() }.into()
}

/// Shows all but the last packet without complaint, and gives the complaint about the last.
fn objection(packets: &[FromServer]) -> String {
    let mut screen = Screen::new(Profile::default());
    let (last, before) = packets.split_last().unwrap();
    before.iter().for_each(|packet| screen.apply(packet).unwrap());
    screen.apply(last).unwrap_err().to_string()
}

fn entry() -> FromServer {
    EnterWorld { player: ME, ..EnterWorld::default() }.into()
}

#[test]
fn it_objects_to_what_classicuo_would_drop_or_crash_on() {
    let moved = || MobileState { mobile: VENDOR, ..MobileState::default() }.into();
    let on_layer = |item, layer| WornItem { item, layer, wearer: VENDOR, ..WornItem::default() }.into();
    let shop = || OpenContainer::new(VENDOR, OpenContainer::SHOP).into();
    let (stock, resale) = (|| on_layer(BAG, layers::SHOP_STOCK), || on_layer(Serial(BAG.0 + 1), layers::SHOP_RESALE));
    let far_away = OwnPosition { player: ME, x: 25, ..OwnPosition::default() };
    let cases: [(&str, Vec<FromServer>); 11] = [
        ("an unknown mobile", vec![moved()]),
        ("an unknown mobile", vec![appears(VENDOR), far_away.into(), moved()]),
        ("an unknown mobile", vec![appears(VENDOR), SetMap { map: 1 }.into(), moved()]),
        ("an unknown mobile", vec![appears(VENDOR), Death { mobile: VENDOR, corpse: BAG }.into(), moved()]),
        ("an unknown item", vec![OpenContainer::new(BAG, 0x3C).into()]),
        ("never shown", vec![ContainedItem { container: BAG, ..ContainedItem::default() }.into()]),
        ("never shown", vec![TradeOpened { mine: BAG, ..TradeOpened::default() }.into()]),
        ("a missing shop layer", vec![appears(VENDOR), stock(), shop()]),
        ("a missing shop layer", vec![appears(VENDOR), stock(), resale(), appears(VENDOR), shop()]),
        ("an ack for no step", vec![StepAccepted::default().into()]),
        ("read as a cliloc", vec![Cliloc { arguments: "Odo\t500000".into(), ..Cliloc::default() }.into()]),
    ];
    for (cause, packets) in cases {
        let complaint = objection(&[vec![entry()], packets].concat());
        assert!(complaint.contains(cause), "{complaint}");
    }
    assert!(objection(&[LoginComplete {}.into()]).contains("not yet entered"));
}

#[test]
fn it_objects_to_a_bad_gump() {
    let gump = |sender, layout: &str| {
        let layout = format!("{{ resizepic 0 0 9200 100 100 }}{layout}");
        objection(&[entry(), Gump { sender, kind: 9, layout, lines: vec![String::new()], ..Gump::default() }.into()])
    };
    assert!(gump(Serial::NONE, "").contains("sender 0"));
    assert!(gump(ME, "{ croppedtext 1 1 9 9 0 }").contains("wrong number"));
    assert!(gump(ME, "{ croppedtext 1 1 9 9 0 Odo }").contains("not a number"));
    assert!(gump(ME, "{ croppedtext 1 1 9 9 0 1 }").contains("a missing line"));
    assert!(gump(ME, "{ croppedtext 50 1 60 20 0 0 }").contains("off the background"));
    assert!(gump(ME, "{ radio 1 1 208 209 0 0 }{ page 1 }{ croppedtext 20 1 9 9 0 0 }").contains("overlap"));
    assert!(gump(ME, "{ page 2 }{ croppedtext 1 1 9 9 0 0 }").contains("no button turns"));
}

#[test]
fn it_objects_to_ultima_live_out_of_order() {
    let (name, maps) = (|| Live::name_shard("shard").into(), || Live::define_maps(&[0], 7168, 4096).into());
    assert!(objection(&[name(), entry(), maps()]).contains("before entry"));
    assert!(objection(&[name(), maps(), entry(), LiveLand::default().into()]).contains("before any query"));
    let query = Live::query(0, 0).into();
    assert!(objection(&[name(), maps(), entry(), query, LiveLand::default().into()]).contains("a loaded block"));
    assert!(objection(&[name(), maps(), entry(), SetMap { map: 1 }.into()]).contains("only the maps"));
}
