use liegeward_core::rules::{missions, servants, staff::export, staff_templates::SpawnsInForce};

use super::*;
use crate::ops::program::{Site, assert_has};

fn an_evenings_work() -> Vec<&'static str> {
    let more = [
        "#mission give rats to Odo",
        "#task Odo 1 quality 40",
        "#spawner edit jhelom_horses",
        "",
        "2",
        "",
        "",
        "",
        "#go jhelom_market",
        "#task Aldith vendor profit 7",
        "#task Marta merchant 1.profit 4",
    ];
    [ADD_WOLVES, ADD_RATS, SUMMON_ODO, &more].concat()
}

/// Its spawns, the mission, and each servant on Trammel with its place and its tasks.
fn summary(town: &Town) -> Vec<String> {
    let world = town.world();
    let mut lines: Vec<_> = SpawnsInForce::of(&world).iter().map(|spawn| format!("{spawn:?}")).collect();
    lines.push(format!("{:?}", missions::mission(&world, "rats")));
    for mobile in world.all_mobiles().iter().filter(|it| it.position.facet == Default::default()) {
        for task in servants::record(&world, mobile.id).into_iter().flat_map(|record| record.tasks()) {
            let terms: Vec<_> = task.lines.iter().map(|line| &line.terms).collect();
            let (name, at) = (&mobile.name, mobile.position);
            lines.push(format!("{name} {at} {} {} {:?} {terms:?}", task.kind, task.quality, task.data));
        }
    }
    lines.sort();
    lines
}

#[test]
fn an_export_gives_a_new_world_the_same_spawners_missions_and_servants() {
    let (mut town, gil, _) = evening();
    assert!(town.world_mut(export::overlay).is_err(), "an untouched world has nothing to export");
    town.types_all(gil, &an_evenings_work());
    let mut plan = Town::plan();
    for (path, text) in town.world_mut(export::overlay).unwrap() {
        plan = plan.file(&path, &text);
    }
    let (copy, original) = (summary(&plan.build()), summary(&town));
    let differing: Vec<_> = copy.iter().zip(&original).filter(|(one, other)| one != other).take(2).collect();
    assert!(differing.is_empty() && copy.len() == original.len(), "{differing:#?}");
    assert!(copy.iter().any(|line| line.starts_with("Odo")));
}

#[test]
fn the_program_logs_the_work_and_writes_an_overlay_that_passes_check_and_doubles_nothing() {
    let (site, fresh) = (Site::new(), Site::new());
    let lines = [&["#power demigod", "#go sandbox"], &an_evenings_work()[..], &["#export", ""]].concat();
    site.prints(&["repl", "--clock", "manual"], &lines.join("\n"), "templates are exported to");
    assert_has(&site.logs(""), "saves trammel/wolves: * timberwolf");
    assert_has(&site.logs(""), "#task Aldith vendor profit 7");

    let overlay = site.world.join("exports/1");
    let overlay = overlay.to_str().unwrap();
    std::fs::create_dir(&fresh.world).unwrap();
    fresh.prints(&["check", "--content", overlay], "", "are sound");
    let size = |output: String| output.lines().last().unwrap().split(" and ").next().unwrap().to_owned();
    assert_eq!(size(site.succeeds(&["check"], "")), {
        site.prints(&["repl", "--clock", "manual", "--content", overlay], "#export\n", "exports/2");
        size(site.succeeds(&["check", "--content", overlay], ""))
    });
}
