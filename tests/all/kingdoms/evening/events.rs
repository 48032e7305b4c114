use super::*;

const FAIR: &str = "event = [{ id = 'fair', name = 'The Horse Fair', script_id = 'fair', lasts = '1h' }]";
const SCRIPT: &str = "return {
  on_start = function() world.set_prop('fair', 'open') end,
  on_stop = function() world.set_prop('fair', 'shut') end,
}";

#[test]
fn an_event_is_started_and_stopped_by_its_id_or_its_title() {
    let plan = Town::plan().file("templates/data/events_fair.toml", FAIR).file("scripts/events/fair.lua", SCRIPT);
    let (mut town, gil, _) = evening_in(plan);
    let fair = |town: &Town| town.world().tables.schedules.world_props["fair"].clone();
    town.expect(gil, "#event", "The Horse Fair * not running");
    town.expect(gil, "#event stop fair", "is not running");
    town.expect(gil, "#event start fete", "fete");
    town.expect(gil, "#event START the horse fair", "You start the event fair");
    assert_eq!(fair(&town), "open");
    town.restart();
    town.expect(gil, "#event", "running, for another 1h");
    town.expect(gil, "#event start fair", "running already");
    town.expect(gil, "#event stop fair", "You stop the event fair");
    assert_eq!(fair(&town), "shut");
}
