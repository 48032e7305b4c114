use std::collections::BTreeSet;

use liegeward_core::{
    content::goods::ShopProduct,
    protocol::{Command, Event},
};

use super::*;

const SNEEZE: &str = r#"
[[spell]]
id = "sneeze"
name = "Sneeze"
number = 2
circle = 1
words = "Ah Choo"
script_id = "sneeze"
props = { reply = "Bless you." }
"#;
const SNEEZE_SCRIPT: &str =
    "return { cast = function(cast) if spell.pay(cast) then mobile.message(cast.caster, cast.props.reply) end end }";

#[test]
fn a_scroll_put_in_a_book_adds_its_spell_for_good() {
    let mut town = Town::new();
    let mara = town.commoner("Mara");
    town.expect(mara, "cast heal me", "no book or scroll with Heal");
    for thing in ["scroll_of_recall 2", "chivalry_book"] {
        town.add(mara, thing);
    }
    town.expect(mara, "scribe recall", "Recall belongs in a book of Magery.");
    town.add(mara, "spellbook");
    town.expect(mara, "scribe bread", "Only a spell's scroll");
    town.expect(mara, "scribe recall", "You add Recall");
    town.expect(mara, "scribe recall", "already present");
    assert_eq!(count(&town, mara, "scroll_of_recall"), 1);
    town.restart();
    town.expect(mara, "use spellbook", "holds Recall.");
}

#[test]
fn a_client_is_sent_a_books_spells_as_bits() {
    let mut town = Town::new();
    let mara = town.commoner("Mara");
    town.add(mara, "spellweaving_book");
    town.keep_events(mara);
    town.command(mara, Command::OpenSpellbook);
    let is_book = |event: &Event| matches!(event, Event::Spellbook { first: 601, spells: 0b100_0000_0000_0010, .. });
    assert!(town.events(mara).iter().any(is_book));
}

#[test]
fn a_scroll_needs_no_reagents_and_less_skill_and_is_used_up() {
    let mut town = Town::new();
    let mara = town.commoner("Mara");
    town.add(mara, "scroll_of_heal 2");
    set_skill(&town, mara, Skill::Magery, 20);
    change(&town, mara, |mara| mara.hits.now = 5);
    town.expect(mara, "use scroll on me", "You heal yourself");
    town.expect(mara, "cast heal me", "You heal yourself");
    assert_eq!(count(&town, mara, "scroll_of_heal"), 0);
}

#[test]
fn a_shard_adds_a_spell_with_a_template_and_a_script() {
    let plan = Town::plan().file("templates/data/spells_own.toml", SNEEZE);
    let mut town = plan.file("scripts/spells/sneeze.lua", SNEEZE_SCRIPT).build();
    let mara = archmage(&mut town, "Mara");
    town.expect(mara, "cast sneeze", "Bless you.");
    assert_eq!(mobile(&town, mara).mana.now, 496);

    // It has taken Create Food's place in a client's book, and that is still cast by name.
    assert!(town.command(mara, Command::Cast { spell: 2, target: None }).contains("Bless you."));
    town.expect(mara, "cast create food", "conjured");
    town.expect(mara, "use master's spellbook", "Create Food");
}

#[test]
fn all_64_spells_are_in_their_circles_and_a_mage_shop_sells_the_scroll_and_reagents_of_each() {
    let content = crate::town::built_in_content();
    let shop = &content.goods.shops["mage_shopkeeper"];
    let is_sold = |id: &str| shop.sells.iter().any(|it| matches!(&it.stock, ShopProduct::Item(sold) if sold == id));
    let mut graphics = BTreeSet::new();
    for number in 1..=64 {
        let (id, spell) = content.magic.numbered(number).unwrap_or_else(|| panic!("no spell is number {number}"));
        assert_eq!(u16::from(spell.circle), number.div_ceil(8), "{id}");
        let scroll = format!("scroll_of_{id}");
        assert!(is_sold(&scroll) && spell.reagents.iter().all(|reagent| is_sold(reagent)), "{id}");
        assert_eq!(content.items.get(&scroll[..]).unwrap().props["spell"], id.as_str());
        graphics.insert(content.items.get(&scroll[..]).unwrap().graphic);
    }
    assert_eq!(graphics, (0x1F2D..=0x1F6C).collect());
}

#[test]
fn a_faulty_spell_is_refused_with_its_cause() {
    for (right, wrong, cause) in [
        ("[[spell]]", "[[spell]]\nid = 'sniff'\nbase_id = 'sneeze'\n[[spell]]", "has this number too"),
        ("number = 2", "number = 65", "numbered 1 to 64"),
        ("circle = 1", "circle = 0", "from 1 to 8"),
        ("circle = 1", "circle = 1\ndelay = -1", "0 to 60 seconds"),
        ("circle = 1", "circle = 1\nreagents = [\"moonbeam\"]", "moonbeam"),
        ("script_id = \"sneeze\"", "script_id = \"cough\"", "scripts/spells/cough.lua"),
    ] {
        let plan = Town::plan().file("templates/data/spells_own.toml", &SNEEZE.replace(right, wrong));
        let fault = plan.file("scripts/spells/sneeze.lua", SNEEZE_SCRIPT).fault();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn a_scroll_that_is_put_in_a_spellbook_is_added_to_it() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types_all(mara, &["#add spellbook", "#add scroll_of_heal 2"]);
    town.expect(mara, "put scroll in spellbook", "You add Heal");
    assert_eq!(count(&town, mara, "scroll_of_heal"), 1);
}
