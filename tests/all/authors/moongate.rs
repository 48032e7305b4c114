//! Data files in the form that Moongate has them.

use super::Folder;

const TAMING: &str = "[[creature]]\ntemplate = \"horse\"\nmin_skill = 5.5\nslots = 1\n\n\
                      [[creature]]\ntemplate = \"cat\"\nmin_skill = 1.0\nslots = 1\nfood = [\"eggs\"]\n";
const FOOD: &str = "[[food]]\nkind = \"grain\"\nitems = [\n    \"0x0001_rusk\",\n    \"0x103b_cob\",\n]\n\n\
                    [[food]]\nkind = \"eggs\"\nitems = [\"0x09b6_scramble\", \"0x0002_cheese\"]\n";

#[test]
fn they_load_from_either_folder_with_no_warning_and_pets_keep_their_food() {
    for data in ["data", "templates/data"] {
        let folder =
            Folder::with(&[(&format!("{data}/taming.toml"), TAMING), (&format!("{data}/pet_food.toml"), FOOD)]);
        let mut town = folder.plan().build();
        let content = town.hub().content();
        assert_eq!(content.warnings, []);
        assert_eq!(content.taming.creatures.len(), 2);
        assert!(["omelette", "cheese", "egg"].iter().all(|food| content.taming.eats("cat", food)));
        assert!(!content.taming.eats("cat", "raw_ribs") && !content.taming.eats("horse", "raw_ribs"));

        let mara = town.player("Mara");
        town.types_all(mara, &["#add horse", "#tame horse"]);
        let hay = town.add_item(mara, "hay");
        town.types(mara, "feed horse with hay");
        assert!(town.world().item(hay).is_err());
    }
}
