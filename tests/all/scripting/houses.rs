//! A shard's own houses.

use crate::town::Town;

#[test]
fn a_door_must_be_a_door_and_hang_in_a_doorway() {
    for (door, cause) in
        [("item = 'door', x = 1, y = 0", "1, 0 is no doorway"), ("item = 'apple', x = 3, y = 6", "`apple`")]
    {
        let house = format!("[[house]]\nid = 'cottage'\namend = true\ndoors = [{{ {door} }}]");
        let fault = Town::plan().file("templates/data/houses_mine.toml", &house).fault();
        assert!(fault.contains(cause) && fault.contains("houses_mine.toml"), "{fault}");
    }
}
