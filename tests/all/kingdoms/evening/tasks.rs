use super::*;

#[test]
fn one_value_of_one_task_is_changed_checked_and_kept() {
    let (mut town, gil, _) = evening();
    town.types(gil, "#go jhelom_market");
    town.expect(gil, "#task Aldith", "1 vendor * profit * 0");
    town.expect(gil, "#task Aldith vendor PROFIT 7", "now has profit = 7");
    for (change, cause) in [
        ("1 profit 99", "must be from 0 to 25"),
        ("1 profit lots", "The task's data is wrong"),
        ("1 prophet 3", "unknown field"),
        ("1 quality 0", "Quality is from 1 to 100"),
        ("1 0.price 3", "no line 0"),
        ("2 profit 3", "has no task \"2\""),
        ("1 profit", "Usage"),
    ] {
        town.expect(gil, &format!("#task Aldith {change}"), cause);
    }
    town.restart();
    town.as_owner(gil, "#reload");
    let read = town.expect(gil, "#task Aldith", "profit * 7");
    assert!(read.contains("min_quality") && !read.contains("prophet"));
    town.expect(gil, "#task Marta merchant 1.profit 4", "now has 1.profit = 4");
}

#[test]
fn a_text_needs_no_quotes_even_if_it_is_a_number() {
    let (mut town, gil, _) = evening();
    town.types(gil, "#go jhelom_square");
    town.expect(gil, "#task Tobias mission subject Help", "several of those");
    town.types_all(gil, &["#task Tobias 1 subject Swords to let", "#task Tobias 2 subject 1066"]);
    let read = town.expect(gil, "talk to Tobias", "Swords to let");
    assert!(read.contains("1066"));
}
