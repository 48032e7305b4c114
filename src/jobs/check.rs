//! `check`. It writes nothing, so a server may be running on the world.

use std::{collections::BTreeSet, sync::Arc};

use liegeward::{
    Home,
    server::{load_tls, read_host_key},
};
use liegeward_core::{
    content::{Content, ContentError},
    sim::Simulation,
    store::{self, DATABASE},
    world::World,
};

use super::{cluster, list_faults, remark, say};

pub fn check(home: &Home) -> anyhow::Result<()> {
    let content = home.content_with_faults()?;
    check_content(&content)?;
    if content.settings.telnet.tls_listen.is_some() {
        load_tls(&home.folder, &content.settings)?;
    }
    read_host_key(&home.folder)?;
    store::check_not_lost(&home.folder)?;
    let path = home.folder.join(DATABASE);
    let stored = if path.exists() { store::inspect(&path, &content)? } else { None };
    let verdict = match &stored {
        Some(world) => {
            let (mobiles, items) = (world.all_mobiles().len(), world.all_items().len());
            format!("The world in {} is sound: {mobiles} mobiles and {items} items.", home.folder.display())
        }
        None => format!("No world is stored in {} yet.", home.folder.display()),
    };
    let sim = Simulation::new(stored.unwrap_or_else(|| World::new(content, 0)))?;
    let at_start = sim.world_mut().take_faults();
    ContentError::if_any(&at_start.iter().map(|fault| ContentError::general(fault.to_string())).collect::<Vec<_>>())?;
    say("The settings, templates and scripts are sound.");
    for template in missing_templates(&sim.world()) {
        remark(format_args!("warning: there is no template `{template}` any more; what was made from it is kept"));
    }
    let faults = sim.audit();
    list_faults(&faults);
    anyhow::ensure!(faults.is_empty(), "faults found in the stored world: {}", faults.len());
    say(verdict);
    cluster::audit(home, &sim.world())
}

/// What can never take effect fails too, though a server would run with it.
fn check_content(content: &Arc<Content>) -> anyhow::Result<()> {
    let mut faults = content.faults.clone();
    faults.extend(Simulation::check_scripts(content));
    for warning in &content.warnings {
        if warning.is_harmless() {
            remark(format_args!("warning: {warning}\n"));
        } else {
            faults.push(warning.clone());
        }
    }
    Ok(ContentError::if_any(&faults)?)
}

fn missing_templates(world: &World) -> BTreeSet<&str> {
    let items = world.all_items().iter().map(|item| &item.template).filter(|&id| !world.content.items.contains_key(id));
    let creatures = world.all_mobiles().iter().filter(|mobile| !mobile.is_player()).map(|mobile| &mobile.template);
    items.chain(creatures.filter(|&id| !world.content.mobiles.contains_key(id))).map(|id| id.as_str()).collect()
}
