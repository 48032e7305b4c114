//! Turns a ModernUO `Data` folder into templates. It only reads: the caller writes the files that it returns.

mod data_folder;
mod decoration;
mod doors;
mod fixtures;
mod locations;
mod overlay;
mod places;
mod regions;
mod report;
mod signs;
mod spawners;
mod teleporters;
mod types;

use std::path::Path;

use data_folder::DataFolder;
use liegeward_core::content::Content;
use overlay::Overlay;
pub use report::Report;

/// ModernUO keeps the spawners and regions of two ages of the map, which differ mostly in Haven.
#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Era {
    /// Mondain's Legacy
    Uoml,
    /// Stygian Abyss and later
    #[default]
    PostUoml,
}

pub struct Imported {
    /// Each by its path in the overlay, with its text.
    pub files: Vec<(String, String)>,
    pub report: Report,
}

/// What each step reads and adds to.
struct Import<'a> {
    data: DataFolder,
    content: &'a Content,
    era: Era,
    overlay: Overlay,
    report: Report,
}

/// `content` is the world's, as it is on a UO installation's maps. `progress` is told of each step as it starts.
pub fn modernuo(folder: &Path, content: &Content, era: Era, progress: impl Fn(&str)) -> anyhow::Result<Imported> {
    let data = DataFolder::find(folder)?;
    let mut import = Import { data, content, era, overlay: Overlay::default(), report: Report::default() };
    progress("regions");
    let regions = regions::import(&mut import);
    progress("named places");
    locations::import(&mut import);
    progress("spawners");
    spawners::import(&mut import, &regions);

    let mut taken = fixtures::Taken::by(content);
    progress("teleporters");
    teleporters::import(&mut import, &mut taken);
    progress("signs");
    signs::import(&mut import, &mut taken);
    progress("decoration and doors");
    decoration::import(&mut import, &mut taken);
    Ok(Imported { files: import.overlay.into_files(), report: import.report })
}
