//! The command line.

use std::path::PathBuf;

use clap::{
    Args, Parser, Subcommand, ValueEnum, ValueHint,
    builder::{PossibleValuesParser, TypedValueParser},
};
use liegeward::import::Era;
use liegeward_core::{content::settings::server::ListenAddress, model::Power};

#[derive(Parser)]
#[command(name = "liegeward", version, about)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Job>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Subcommand)]
pub enum Job {
    /// Play in the full-screen console, with the UO, telnet and SSH listeners running (the default)
    Play,
    /// Play in the line console, or from piped lines; it listens only where a flag asks
    Repl,
    /// Run the server alone
    Serve,
    /// Attach to the running server of a world, as its owner
    Console {
        /// Use the line console even on a terminal
        #[arg(long)]
        line: bool,
    },
    /// Run playtest scripts, each on a fresh world and a manual clock
    Playtest {
        /// Scripts, or folders of `.play` files
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Print all that is typed and read
        #[arg(long)]
        transcript: bool,
    },
    /// Write editable settings into the world's folder
    Init {
        /// Built-in files or folders to copy there too, such as `templates/data/taming.toml`
        #[arg(value_name = "PATH")]
        copies: Vec<String>,
    },
    /// Validate the settings, the content, the stored world and its cluster
    Check,
    /// Copy the world into a file, even while it runs
    Backup { file: PathBuf },
    /// Replace the world by a backup
    Restore { file: PathBuf },
    /// Manage accounts, whether or not the server runs
    #[command(subcommand)]
    Account(AccountJob),
    /// Look at the cluster of realms that `cluster.url` names, or change it
    #[command(subcommand)]
    Cluster(ClusterJob),
    /// Write the built-in terrain as UO client files
    ExportMap {
        #[arg(value_hint = ValueHint::DirPath)]
        dir: PathBuf,
    },
    /// Turn another server's data into templates in the world's folder; no file is overwritten
    #[command(subcommand)]
    Import(ImportJob),
    /// Print every message of the game as a Fluent file, to reword or translate
    Messages,
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Subcommand)]
pub enum ImportJob {
    /// The spawners, teleporters, decoration, doors, signs, regions and named places of Felucca and Trammel
    Modernuo {
        /// ModernUO's `Data` folder
        #[arg(value_hint = ValueHint::DirPath)]
        dir: PathBuf,
        /// The age of the map whose spawners and regions are taken
        #[arg(long, value_enum, default_value_t)]
        era: Era,
    },
}

#[derive(Subcommand)]
pub enum AccountJob {
    /// List the accounts with their characters, and the bans
    List,
    /// Make an account; its password is asked for, or read from standard input
    #[command(alias = "add")]
    Create { name: String },
    /// Set a new password, which is asked for or read from standard input, and end the account's connections
    Password { name: String },
    /// Refuse the logins of an account or an address, and end its connections
    Ban {
        /// An account, a character, an address, a network such as 203.0.113.0/24, or address:NAME
        name: String,
        /// An end, such as 3d or 2030-01-31, if it has one; then the reason
        #[arg(value_name = "[END] REASON")]
        terms: Vec<String>,
    },
    /// Lift a ban
    Unban { name: String },
    /// Bring back a character that was deleted lately
    Undelete { character: String },
    /// Set a character's power
    Power {
        character: String,
        #[arg(value_parser = powers(), ignore_case = true)]
        level: Power,
    },
}

#[derive(Subcommand)]
pub enum ClusterJob {
    /// List the realms, and what waits for each
    Status,
    /// Make this world a realm, with its accounts and characters; names that clash are listed, and nothing changes
    Join(JoinTerms),
    /// Take this realm out of the cluster, with the characters who are in it
    Leave {
        /// Even with characters or servants abroad, or with no database to tell
        #[arg(long)]
        force: bool,
    },
    /// Send whoever is sailing to a realm back to where they came from
    BringBack { realm: String },
    /// Take a realm that is gone for good out of the cluster
    Retire {
        realm: String,
        /// Even though it holds characters, whose names become free
        #[arg(long)]
        lose_characters: bool,
    },
}

#[derive(Args)]
pub struct JoinTerms {
    /// Give a character of this world another name
    #[arg(long, value_name = "OLD=NEW", value_parser = renaming)]
    pub rename_character: Vec<(String, String)>,
    /// Give an account of this world another name
    #[arg(long, value_name = "OLD=NEW", value_parser = renaming)]
    pub rename_account: Vec<(String, String)>,
    /// One person has this account in both; the cluster's password will open it
    #[arg(long, value_name = "NAME")]
    pub same_account: Vec<String>,
}

fn renaming(text: &str) -> Result<(String, String), &'static str> {
    let (old, new) = text.split_once('=').ok_or("write it as OLD=NEW")?;
    Ok((old.trim().to_owned(), new.trim().to_owned()))
}

fn powers() -> impl TypedValueParser<Value = Power> {
    let names = ["player", "hero", "demigod", "high_god", "archangel", "implementor"];
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Power>())
}

#[derive(Args, Clone, Default)]
pub struct Options {
    /// The folder of the database, settings, logs and the shard's own files [default: the platform's data folder]
    #[arg(long, global = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub world: Option<PathBuf>,
    /// Where UO clients connect, or `off` [default: 127.0.0.1:2593]
    #[arg(long, global = true, value_name = "ADDR")]
    pub uo_listen: Option<ListenAddress>,
    /// Where telnet clients connect, or `off` [default: 127.0.0.1:4000]
    #[arg(long, global = true, value_name = "ADDR")]
    pub telnet_listen: Option<ListenAddress>,
    /// Where SSH clients connect, or `off` [default: 127.0.0.1:4022, unless that is taken]
    #[arg(long, global = true, value_name = "ADDR")]
    pub ssh_listen: Option<ListenAddress>,
    /// Where to serve /metrics and /health [default: off]
    #[arg(long, global = true, value_name = "ADDR")]
    pub metrics_listen: Option<ListenAddress>,
    /// Walk on a UO installation's maps instead of the built-in ones
    #[arg(long, global = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub uo_files: Option<PathBuf>,
    /// One more overlay of scripts/, templates/ and liegeward.toml
    #[arg(long, global = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub content: Vec<PathBuf>,
    /// Override a setting, such as ultima.pets.max_followers=8
    #[arg(long, global = true, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Seed the world's dice [default: random]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// With a manual clock, time moves only when the owner waits or walks
    #[arg(long, global = true, value_enum, default_value_t)]
    pub clock: Clock,
    /// The console's character [default: the last one played, else a new one]
    #[arg(long = "as", global = true, value_name = "NAME")]
    pub character: Option<String>,
    /// Write what is played, on a fresh world, as a playtest script
    #[arg(long, global = true, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Clock {
    #[default]
    Real,
    Manual,
}
