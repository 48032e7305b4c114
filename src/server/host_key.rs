//! The SSH host key, in a folder that only the server's OS user can enter.

use std::{fs, io::Write, path::Path};

use anyhow::Context;
use liegeward_ssh::HostKey;

const FOLDER: &str = "ssh";
const FILE: &str = "host_key";

/// `None` before the first start.
pub fn read_host_key(world: &Path) -> anyhow::Result<Option<HostKey>> {
    let path = world.join(FOLDER).join(FILE);
    if !path.exists() {
        return Ok(None);
    }
    let read = || anyhow::Ok(HostKey::from_openssh(&fs::read_to_string(&path)?)?);
    read().map(Some).with_context(|| format!("cannot use the SSH host key {}", path.display()))
}

/// A key that cannot be read is never replaced, since every client would take the new one for an impostor's.
pub(super) fn read_or_make_host_key(world: &Path) -> anyhow::Result<HostKey> {
    let folder = world.join(FOLDER);
    liegeward_os::create_private_folder(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    match read_host_key(world)? {
        Some(key) => Ok(key),
        None => make(&folder).with_context(|| format!("cannot write a host key in {}", folder.display())),
    }
}

/// It appears whole or not at all.
fn make(folder: &Path) -> anyhow::Result<HostKey> {
    let (key, unfinished) = (HostKey::generate()?, folder.join(FILE).with_extension("new"));
    fs::remove_file(&unfinished).ok();
    let mut file = liegeward_os::create_private_file(&unfinished)?;
    file.write_all(key.to_openssh()?.as_bytes())?;
    file.sync_all()?;
    drop(file);
    liegeward_os::rename_durably(&unfinished, &folder.join(FILE))?;
    Ok(key)
}
