//! `#servant` and `#inventory`.

use super::{
    belongings,
    duties::{self, CROWN_QUALITY},
    editing, faces,
    records::{record, record_mut},
    salary,
    state::{FaceFeatures, Task},
    tasks,
    visit::ServantVisit,
};
use crate::{
    model::{Layer, LedgerReason, MobileId, Power, Props, Quality},
    protocol::{Message, Outcome, Report},
    rules::{
        creation, goods, naming,
        verb::{HelpTopic, Requirement, Verb, VerbInput},
    },
    world::World,
};

crate::messages! {
    NO_HOLIDAY_FOOD("servants-no-holiday-food") = "This world has no holiday food task.";
    HANDS_OUT("servants-hands-out-food") = "{ $servant } now hands out group { $group } of the holiday food.";
    SAVED("servants-spot-saved") = "{ $servant } will be put back at { $spot }, facing { $facing }.";
    POLLED("servants-polled") = "You poll { $servant }.";
    POLLED_AND_QUIT("servants-polled-and-quit") = "You poll { $servant }, who goes unpaid and quits.";
    BAD_FACE("servants-bad-face") = "A face is ten values from 0 to 7, with commas between them.";
    NEW_FACE("servants-new-face") = "{ $servant } has a new face.";
    CLEARED("servants-inventory-cleared") = "You destroy { $count } { $count ->
        [one] thing
       *[other] things
    } in the inventory of { $creature }.";
    GIVEN("servants-inventory-given") = "You give { $creature } { $item } of quality { $quality }.";
    BAD_QUALITY("servants-bad-quality") = "Quality is from 1 to 100.";
    USAGE_POSITION("servants-usage-position") =
        "`#servant ID position`  Saves where the servant stands and faces as its spot.";
    USAGE_POLL("servants-usage-poll") = "`#servant ID poll`  Runs the daily poll now. An unpaid servant quits.";
    USAGE_DROP("servants-usage-drop") = "`#servant ID drop`  Drops what it carries, and puts out its lantern.";
    USAGE_UNDRESS("servants-usage-undress") = "`#servant ID undress`  Drops what it wears.";
    USAGE_TASKS("servants-usage-tasks") = "`#servant ID tasks`  Edits its tasks as text.";
    USAGE_FACE("servants-usage-face") =
        "`#servant ID face head,eye,nose,chin,compl,skin,ecol,hair,fhair,hcol`  Sets its face. Each value is 0 to 7.";
    USAGE_XMASFOOD("servants-usage-xmasfood") = "`#servant ID xmasfood N`  Has it hand out that group of holiday food.";
    USAGE_TITLE("servants-usage-title") = "Usage of #servant";
}

const HOLIDAY_FOOD: &str = "holiday_food";

const USAGE: [Message; 7] =
    [USAGE_POSITION, USAGE_POLL, USAGE_DROP, USAGE_UNDRESS, USAGE_TASKS, USAGE_FACE, USAGE_XMASFOOD];

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::STAFF.verb(
        &["#servant"],
        "#servant [ID position|poll|drop|undress|tasks|face VALUES|xmasfood N]",
        "Looks after a servant. Alone, it lists what it can do.",
        servant,
    ),
    HelpTopic::STAFF
        .verb(
            &["#inventory"],
            "#inventory ID clear | #inventory ID give TEMPLATE QL",
            "Destroys what a creature carries, or makes an item in its pack.",
            inventory,
        )
        .requiring(Requirement::Power(Power::Implementor)),
];

/// A name, the last of these words after it, and what follows that.
fn split<'a>(words: VerbInput<'a>, actions: &[&'static str]) -> Outcome<(&'a str, &'static str, VerbInput<'a>)> {
    let padded = format!("{} ", words.text.to_ascii_lowercase());
    let found = actions.iter().filter_map(|&action| Some((padded.rfind(&format!(" {action} "))?, action))).max();
    let (at, action) = found.ok_or_else(|| words.misused())?;
    Ok((&words.text[..at], action, VerbInput { text: words.text[at + 1 + action.len()..].trim(), ..words }))
}

fn servant(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    if words.is_empty() {
        world.show_report(player, USAGE.into_iter().fold(Report::new(USAGE_TITLE), Report::paragraph));
        return Ok(());
    }
    let (name, action, rest) = split(words, &["position", "poll", "drop", "undress", "tasks", "face", "xmasfood"])?;
    let servant = naming::mobile(world, player, name, |_, it| it.servant.is_some())?;
    record(world, servant)?;
    let (visit, name) = (ServantVisit { player, servant }, world.definite_name(servant));
    let done = match (action, rest.is_empty()) {
        ("position", true) => {
            let (spot, facing) = world.mobile(servant).map(|it| (it.position, it.facing))?;
            let record = record_mut(world, servant)?;
            (record.spot, record.facing) = (spot, facing);
            SAVED.with("servant", name).with("spot", spot).with("facing", facing)
        }
        ("poll", true) => {
            salary::poll(world, servant)?;
            if world.mobile(servant).is_ok() { POLLED } else { POLLED_AND_QUIT }.with("servant", name)
        }
        ("face", _) => {
            faces::set(world, servant, face(rest.text).ok_or(BAD_FACE)?)?;
            NEW_FACE.with("servant", name)
        }
        ("tasks", true) => return editing::open(world, visit),
        ("drop", true) => return belongings::put_down(world, visit),
        ("undress", true) => return belongings::undress(world, visit),
        ("xmasfood", false) => return xmasfood(world, player, servant, rest.number()?),
        _ => return Err(words.misused()),
    };
    world.tell(player, done);
    Ok(())
}

fn face(text: &str) -> Option<FaceFeatures> {
    let values = text.split(',').map(|value| value.trim().parse().ok().filter(|&value| value <= 7));
    values.collect::<Option<Vec<u8>>>()?.try_into().ok()
}

fn inventory(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let (name, action, rest) = split(words, &["clear", "give"])?;
    naming::refuse_namesakes(world, player, name)?;
    let creature = naming::mobile(world, player, name, |_, _| true)?;
    let done = if action == "clear" {
        if !rest.is_empty() {
            return Err(words.misused());
        }
        let pack = world.worn_on(creature, Layer::Backpack).and_then(|pack| world.item(pack).ok());
        let items = pack.map(|pack| pack.contents.clone()).unwrap_or_default();
        for &item in &items {
            world.remove_item(item, LedgerReason::SERVANTS)?;
        }
        CLEARED.with("count", items.len()).with("creature", world.definite_name(creature))
    } else {
        let (template, quality) = rest.last()?;
        if template.is_empty() {
            return Err(words.misused());
        }
        let quality = Quality::try_from(quality.number::<i64>()?).map_err(|_| BAD_QUALITY)?;
        let mut item = creation::item(world, &template.text.to_lowercase().replace(' ', "_"), 1)?;
        item.quality = Some(quality);
        let done = GIVEN
            .with("creature", world.definite_name(creature))
            .with("item", world.item_name(&item))
            .with("quality", quality);
        goods::give(world, creature, item, LedgerReason::SERVANTS)?;
        if record(world, creature).is_ok() {
            belongings::tidy(world, creature)?;
        }
        done
    };
    world.tell(player, done);
    Ok(())
}

/// Gives the task, or changes the group of the one that the servant has.
fn xmasfood(world: &mut World, by: MobileId, servant: MobileId, group: u32) -> Outcome {
    let kind = tasks::kind(world, HOLIDAY_FOOD).map_err(|_| NO_HOLIDAY_FOOD)?;
    let held = record(world, servant)?.tasks.iter().find(|task| task.kind == HOLIDAY_FOOD);
    let (id, quality) = held.map_or((0, Quality::clamped(CROWN_QUALITY)), |task| (task.id, task.quality));
    let data = Props::from([("group".into(), group.into())]);
    let task = Task { id, kind: HOLIDAY_FOOD.into(), quality, data, lines: Vec::new() };
    kind.check(world, &task)?;
    duties::change(world, servant, |tasks| match tasks.iter_mut().find(|held| held.id == id) {
        Some(held) => *held = task,
        None => tasks.push(task),
    })?;
    world.tell(by, HANDS_OUT.with("servant", world.definite_name(servant)).with("group", group));
    Ok(())
}
