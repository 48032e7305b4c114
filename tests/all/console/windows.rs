//! Forms, menus, shops and trades send what the player chose.

use crossterm::event::{Event as TerminalEvent, KeyCode::*};
use liegeward_core::{
    model::{Gold, ItemId, ItemPlace, MobileId},
    protocol::{
        Answer, Command, Cursor, CursorId, Destination, Event, FieldKind, Form, FormId, ItemLook, Menu, MenuEntry,
        MoveKind, Shop, ShopLine, TargetIntent, Trade, TradeAction, Value,
    },
};

use super::{
    driver::Driver,
    fixture::{APPLE, FIGHTER, Fixture, ME, console, item},
};

const MY_SIDE: ItemId = ItemId(0x4000_0100);

fn text(initial: &str, many_lines: bool) -> FieldKind {
    FieldKind::Text { max_chars: 60, initial: initial.into(), many_lines, may_be_empty: false }
}

pub fn every_kind_of_field() -> Form {
    Form::new("A new servant")
        .paragraph("Say who is to serve you, and on what terms.")
        .line("Name", 12)
        .choice("Sex", ["Male", "Female"])
        .number("Salary", 1, 50, Some(5))
        .ticks("May", ["buy", "sell", "gossip"])
        .tick("Wears livery", true)
        .field("Tasks", text("sweep", true))
        .submit("Summon")
}

pub fn fighters_menu() -> Event {
    let entries =
        [("Hire", true), ("Dismiss", false)].map(|(label, enabled)| MenuEntry { label: label.into(), enabled });
    Event::Menu(Menu { target: FIGHTER.into(), name: "Aldric the fighter".into(), entries: entries.into() })
}

pub fn cursor() -> Event {
    Event::Cursor(Cursor {
        id: CursorId(7),
        prompt: "Tame which animal?".into(),
        allows_ground: true,
        intent: TargetIntent::Neutral,
    })
}

pub fn shop() -> Event {
    let ware = |id, name: &str, amount, price| ShopLine {
        id,
        name: name.into(),
        graphic: 0,
        hue: 0,
        is_animal: false,
        amount,
        price: Gold(price),
    };
    let lines = vec![ware(0, "apple", 20, 3), ware(1, "loaf of bread", 4, 6), ware(2, "pack horse", 1, 631)];
    Event::Shop(Box::new(Shop { shopkeeper: FIGHTER, name: "Aldric".into(), player_buys: true, lines }))
}

pub fn trade(i_accept: bool) -> Event {
    Event::Trade(Box::new(Trade {
        partner: (MobileId(4), "美咲".into()),
        mine: MY_SIDE,
        theirs: ItemId(0x4000_0101),
        my_goods: Vec::new(),
        their_goods: vec![item(ItemId(0x4000_0102), "a saddle", 1)],
        their_particulars: Vec::new(),
        my_gold: Gold(40),
        their_gold: Gold(0),
        i_accept,
        they_accept: true,
    }))
}

fn asked(form: Form) -> Driver<Fixture> {
    let mut console = console(100, 40);
    console.receive(Event::Form(FormId(1), Box::new(form)));
    console
}

fn answer<const N: usize>(values: [Value; N]) -> [Command; 1] {
    [Command::Answer { form: FormId(1), answer: Some(Answer(values.into())) }]
}

const CANCELLED: [Command; 1] = [Command::Answer { form: FormId(1), answer: None }];

fn a_full_answer() -> [Command; 1] {
    use Value::*;
    answer([Text("Odo".into()), Choice(1), Number(12), Ticks(vec![0, 2]), Tick(false), Text("sweep\ndust".into())])
}

#[test]
fn a_form_is_filled_in_by_typed_lines() {
    let mut console = asked(every_kind_of_field());
    console.type_keys("Odo\nfemale\n12\nbuy, gossip\nno\ndust\n.\n");
    assert_eq!(console.sent(), a_full_answer());
}

#[test]
fn a_form_is_filled_in_by_a_paste_with_windows_line_endings() {
    let mut console = asked(every_kind_of_field());
    console.event(TerminalEvent::Paste("Odo\r\n2\r\n12\r\n1 3\r\nn\r\ndust\r\n.\r\n".into()));
    assert_eq!(console.sent(), a_full_answer());
}

#[test]
fn a_form_is_filled_in_by_arrow_keys() {
    let mut console = asked(every_kind_of_field());
    console.type_keys("Odo");
    console.press_all(&[
        Tab,
        Down,
        Tab,
        Char('1'),
        Char('2'),
        Tab,
        Char(' '),
        Down,
        Down,
        Char(' '),
        Down,
        Char(' '),
        Tab,
    ]);
    console.type_keys("dust");
    console.control('s');
    assert_eq!(console.sent(), a_full_answer());
}

#[test]
fn a_form_is_filled_in_by_mouse_in_any_order() {
    let mut console = asked(every_kind_of_field());
    for (place, typed) in [
        ("sweep", "dust"),
        ("gossip", ""),
        ("buy", ""),
        ("Wears", ""),
        ("Salary", "12"),
        ("Female", ""),
        ("Name", "Odo"),
    ] {
        console.click(place);
        console.type_keys(typed);
    }
    console.click("Summon");
    assert_eq!(console.sent(), a_full_answer());
}

#[test]
fn a_wrong_answer_is_explained_and_asked_again() {
    let mut console = asked(every_kind_of_field());
    console.control('s');
    console.expect_shown("Name cannot be empty.");
    console.type_keys("Odo\nmale\n99\n");
    console.expect_shown("Salary must be from 1 to 50.");
    assert_eq!(console.sent(), []);
}

#[test]
fn escape_and_the_word_cancel_both_cancel_a_form() {
    let (mut by_key, mut by_word) = (asked(every_kind_of_field()), asked(every_kind_of_field()));
    by_key.press(Esc);
    by_word.type_line(" Cancel ");
    assert_eq!([by_key.sent(), by_word.sent()], [CANCELLED, CANCELLED]);
}

#[test]
fn a_staff_command_gets_through_a_form_and_leaves_it_open() {
    let mut console = asked(Form::new("Who?").line("Name", 12));
    console.type_keys("#add horse\nOdo\n");
    assert_eq!(console.end.lines, ["#add horse"]);
    assert_eq!(console.sent(), answer([Value::Text("Odo".into())]));
}

#[test]
fn a_command_walks_away_from_a_conversation() {
    let mut console = asked(Form::new("Odo").choice("Ask about", ["Opening hours", "Prices"]));
    console.type_line("balance");
    assert_eq!(console.sent(), CANCELLED);
    assert_eq!(console.end.lines, ["balance"]);
}

#[test]
fn a_text_of_many_lines_is_edited_in_place() {
    let mut console = asked(Form::new("Tasks").field("Tasks", text("sweep\nbuy 馬\nsell", true)));
    console.press_all(&[Up, Up, End, Char('!'), Home, Backspace, Char(' '), Down, End, Left, Left, Enter]);
    console.control('s');
    assert_eq!(console.sent(), answer([Value::Text("sweep buy 馬!\nse\nll".into())]));
}

#[test]
fn a_text_of_twice_the_length_allowed_takes_no_more_lines_and_keeps_the_caret_on_its_last() {
    let mut console = asked(Form::new("Tasks").field("Tasks", text("", true)));
    console.type_keys(&"x\n".repeat(59));
    console.type_keys("a\nb\n");
    console.press(Up);
    console.type_keys("c");
    console.expect_shown("│ abc");
}

#[test]
fn a_line_that_a_field_holds_is_replaced_by_typing_or_else_edited() {
    let form = || Form::new("Rename").field("Name", text("Bess", false));
    let (mut replaced, mut edited) = (asked(form()), asked(form()));
    replaced.type_line("Dobbin");
    edited.press_all(&[End, Char('y'), Enter]);
    assert_eq!([replaced.sent(), edited.sent()], ["Dobbin", "Bessy"].map(|name| answer([Value::Text(name.into())])));
}

#[test]
fn a_long_list_of_choices_scrolls_to_the_selected_one() {
    let mut console = asked(Form::new("Wares").choice("Which?", (1..=90).map(|number| format!("ware {number}"))));
    console.press_all(&[Down; 60]);
    console.click("ware 61");
    assert_eq!(console.sent(), answer([Value::Choice(60)]));
}

#[test]
fn a_greyed_out_entry_cannot_be_chosen() {
    let mut console = console(80, 24);
    console.receive(fighters_menu());
    console.click("Dismiss");
    console.expect_shown("You cannot choose that");
    console.type_line("hire");
    assert_eq!(console.sent(), [Command::Choose { target: FIGHTER.into(), entry: 0 }]);
}

#[test]
fn a_spellbook_casts_the_spell_chosen() {
    let (book, names) = (Box::new(item(MY_SIDE, "a spellbook", 1)), vec!["Clumsy".into(), "Heal".into()]);
    let mut console = console(80, 24);
    console.receive(Event::Spellbook { book, first: 1, spells: 0b1001, names });
    console.click("Heal");
    assert_eq!(console.sent(), [Command::Cast { spell: 4, target: None }]);
}

#[test]
fn a_shop_sells_what_was_counted_out_up_to_its_stock() {
    let mut console = console(80, 24);
    console.receive(shop());
    console.click("apple");
    console.click("+");
    console.press(Down);
    console.type_keys("50\n\n");
    assert_eq!(console.sent(), [Command::Buy { shopkeeper: FIGHTER, lines: vec![(0, 2), (1, 4)] }]);
}

#[test]
fn a_trade_takes_dragged_goods_and_gold_and_is_called_off_by_escape() {
    let mut console = console(100, 30);
    console.receive(trade(false));
    console.drag("an apple", "You offer");
    console.type_keys("offer gold\n40\naccept\n");
    console.press(Esc);
    let actions =
        [TradeAction::OfferGold(Gold(40)), TradeAction::Accept(true), TradeAction::Cancel].map(Command::Trade);
    let offer = Command::Move { item: APPLE, amount: None, to: Destination::Item(MY_SIDE, None) };
    assert_eq!(console.sent(), [&[offer], &actions[..]].concat());
}

#[test]
fn an_open_container_gives_up_what_is_dragged_to_the_pack() {
    let (chest, ruby) = (ItemId(0x4000_0200), ItemId(0x4000_0201));
    let contents = vec![ItemLook { place: ItemPlace::Inside(chest, None), ..item(ruby, "a ruby", 1) }];
    let mut console = console(100, 30);
    console.receive(Event::ContainerOpened { container: Box::new(item(chest, "a chest", 1)), contents });
    console.drag("a ruby", "an apple");
    assert_eq!(console.sent(), [Command::Move { item: ruby, amount: None, to: Destination::Mobile(ME) }]);
    console.receive(Event::Vanished { entity: ruby.into(), how: MoveKind::Quietly });
    console.expect_not_shown("a ruby");
}
