//! `liegeward.toml`. Each table is a type, and a value out of range is refused with its file and line.

mod bounded;
pub mod careers;
pub mod cluster;
pub mod combat;
pub mod fairness;
pub mod faith;
pub mod goods;
mod loading;
pub mod market;
pub mod pets;
pub mod selling;
pub mod server;
pub mod social;
pub mod telnet;
pub mod uo;
pub mod voyages;
pub mod world;

pub use bounded::{Bounded, Hundredths};
use serde::{Deserialize, Serialize};

use super::ContentFile;
use crate::model::Prop;

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Settings {
    pub server: server::ServerSettings,
    pub limits: server::LimitSettings,
    pub uo: uo::UoSettings,
    pub telnet: telnet::TelnetSettings,
    pub cluster: cluster::ClusterSettings,
    pub world: world::WorldSettings,
    pub bench: world::LoadTestSettings,
    pub ultima: GameSettings,
    /// Every table as it was written, a shard's own among them.
    #[serde(skip)]
    written: toml::Table,
    #[serde(skip)]
    layers: Vec<ContentFile>,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct GameSettings {
    pub pets: pets::PetSettings,
    pub stable: pets::StableSettings,
    pub careers: careers::CareerSettings,
    pub npcs: world::NpcSettings,
    pub spawns: world::SpawnSettings,
    pub skills: combat::SkillSettings,
    pub combat: combat::CombatSettings,
    pub regeneration: combat::RegenerationSettings,
    pub crime: combat::CrimeSettings,
    pub jail: combat::JailSettings,
    pub goods: goods::GoodsSettings,
    pub market: market::MarketSettings,
    pub selling: selling::SellingSettings,
    pub faith: faith::FaithSettings,
    pub social: social::SocialSettings,
    pub fairness: fairness::FairnessSettings,
    pub voyages: voyages::VoyageSettings,
}

impl Settings {
    /// The layer that a `KEY=VALUE` on the command line makes. A value that is not TOML is a string.
    pub fn assignment(assignment: &str) -> ContentFile {
        let (key, value) = assignment.split_once('=').unwrap_or((assignment, ""));
        let value = value.trim().parse().unwrap_or_else(|_| toml::Value::from(value.trim()));
        ContentFile::new("--set", &format!("{} = {value}", key.trim()))
    }

    /// A setting or a table of them by its dotted key, for scripts. How the server is run is not for them to read.
    pub fn for_scripts(&self, key: &str) -> Option<Prop> {
        let mut names = key.split('.');
        let table = match names.next()? {
            "server" | "cluster" | "uo" | "telnet" => return None,
            "ultima" => serde_json::json!(self.ultima),
            "bench" => serde_json::json!(self.bench),
            other => serde_json::json!(self.written.get(other)?),
        };
        names.try_fold(&table, |table, name| table.get(name)).cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_layer_overrides_only_what_it_names() {
        let file =
            ContentFile::new("liegeward.toml", "[ultima.pets]\nmax_followers = 7\nfood_gain = 20\n[fair]\nprize = 3");
        let settings = Settings::load(&[file, Settings::assignment(" ultima.pets.max_followers = 8")]).unwrap();
        assert_eq!((settings.ultima.pets.max_followers.0, settings.ultima.pets.food_gain.0), (8, 20));
        assert_eq!(settings.for_scripts("fair.prize"), Some(3.into()));
        assert_eq!(settings.for_scripts("ultima.pets.obey_gain"), Some(1.into()));
    }

    #[test]
    fn a_wrong_setting_is_refused_with_its_key_and_cause() {
        for (assignment, cause) in [
            ("ultima.pets.max_followers=51", "from 1 to 50, not 51"),
            ("ultima.pets.max_folowers=5", "unknown field `max_folowers`"),
            ("Ultima.pets.max_followers=5", "did you mean `ultima`"),
            ("max_followers=5", "is in no table"),
        ] {
            let error = Settings::load(&[Settings::assignment(assignment)]).unwrap_err().to_string();
            assert!(error.contains(cause) && error.contains("max_fol"), "{error}");
        }
    }
}
