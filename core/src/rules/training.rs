//! Teachers, who sell the first points of a skill. Anyone with the trait `teacher` teaches up to a third of each
//! skill that they have.

use std::cmp::Reverse;

use crate::{
    model::{EntityId, Gold, LedgerReason, Lock, Mobile, MobileId, Skill, SkillValue},
    protocol::{Command, Form, Message, Outcome},
    rules::{
        followers,
        goods::money,
        module::{MenuItem, RuleModule},
        refusals::{alive, in_reach},
        skills,
        speech::{self, keywords::Keyword},
        verb::{HelpTopic, Requirement, Verb, VerbInput},
    },
    world::{DialogCallback, GameEvent, World},
};

crate::messages! {
    TRAIN("training-train") = "Train";
    NO_TEACHER("training-no-teacher") = "There is no teacher here.";
    NOBODY_TEACHES("training-nobody-teaches") = "Nobody teaches { $skill }.";
    TAUGHT_AT("training-taught-at") = "Nobody here teaches { $skill }. Ask { $teacher } at { $place }.";
    TEACHERS_AT("training-teachers-at") = "There is no teacher here. Name a skill, as in `train swords`, to hear of one.";
    NOTHING_TO_TEACH("training-nothing-to-teach", cliloc 501505) = "Alas, I cannot teach thee anything.";
    KNOWS_ENOUGH("training-knows-enough") =
        "{ $teacher } teaches { $skill } up to { $most }, and you have { $value }. The rest comes by use.";
    NOT_SET_TO_RISE("training-not-set-to-rise") = "Your { $skill } is not set to rise. Unlock it first.";
    AT_THE_CAP("training-at-the-cap") = "Your skills are at their total cap. Lock one down to make room.";
    OUT_OF_RANGE("training-out-of-range") = "{ $teacher } can take your { $skill } from { $from } up to { $most }.";
    PRICE("training-price") =
        "You have { $from }. Each point costs { $price } gold, and you have { $wealth } \
         with what is in the bank.";
    LESSON("training-lesson", cliloc 501539) = "Let me show thee something of how this is done.";
    PAID("training-paid") = "You pay { $price } gold for the lesson.";
    LESSONS_TITLE("training-lessons-title") = "Lessons from { $teacher }";
    LESSON_OPTION("training-lesson-option") = "{ $skill }, up to { $most } for { $price } gold";
    SKILL_LABEL("training-skill-label") = "Skill";
    LEVEL_LABEL("training-level-label") = "Train it up to";
    PAY("training-pay-button") = "Pay";
}

const TEACHER: &str = "teacher";
/// A teacher with no other trade, so that talking to one means lessons.
const TUTOR: &str = "tutor";
const TEACHING_TILES: u16 = 8;
const GOLD_A_TENTH: u64 = 1;

static VERBS: &[Verb] = &[HelpTopic::ACT
    .verb(
        &["train", "learn"],
        "train [SKILL] [LEVEL]",
        "Buys the first points of a skill from a teacher near you, or tells you where to find one. \
         `train Bess` trains a pet.",
        train,
    )
    .requiring(Requirement::Life)];

pub struct Training;

impl RuleModule for Training {
    fn verbs(&self) -> Vec<&'static Verb> {
        VERBS.iter().collect()
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match event {
            GameEvent::Spoke(said) if Keyword::Train.is_in(said) => {
                // The word may be meant for anyone, so with no teacher near it is only speech.
                let asked = ask_nearest(world, said.speaker);
                world.allow_refusal(asked);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn talk(&self, world: &mut World, player: MobileId, listener: MobileId) -> Option<Outcome> {
        world.is_a(listener, TUTOR).then(|| offer_lessons(world, listener, player))
    }

    fn menu(&self, world: &World, player: MobileId, target: EntityId, menu: &mut Vec<MenuItem>) {
        if let Some(teacher) = target.mobile().filter(|&id| world.is_a(id, TEACHER)) {
            menu.push(MenuItem::new(TRAIN, TEACHING_TILES, move |world| offer_lessons(world, teacher, player)));
        }
    }
}

fn taught_to(teacher: &Mobile, skill: Skill) -> SkillValue {
    SkillValue::whole(teacher.skill(skill).0 / 30)
}

fn price(from: SkillValue, to: SkillValue) -> Gold {
    Gold(u64::try_from(to.0 - from.0).unwrap_or(0) * GOLD_A_TENTH)
}

fn teachers_near(world: &World, pupil: MobileId) -> Outcome<impl Iterator<Item = &Mobile>> {
    let near = world.mobiles_near(world.position_of(pupil)?, TEACHING_TILES).into_iter();
    Ok(near
        .filter(move |&it| world.is_a(it, TEACHER) && world.in_line_of_sight(pupil, it))
        .flat_map(|it| world.mobile(it)))
}

fn train(world: &mut World, pupil: MobileId, words: VerbInput) -> Outcome {
    if words.is_empty() {
        return ask_nearest(world, pupil)
            .map_err(|refusal| if refusal.is(&NO_TEACHER) { TEACHERS_AT.into() } else { refusal });
    }
    let (rest, last) = words.last()?;
    let level = last.number::<u16>().ok().filter(|_| !rest.is_empty());
    let name = if level.is_some() { words.around(&["to"]).map_or(rest, |(name, _)| name) } else { words };
    let skill = match skills::named(name.text) {
        Ok(skill) => skill,
        // `train Bess` is meant for a pet.
        Err(_) if names_a_follower(world, pupil, words.first()?.0.text) => {
            world.enqueue(pupil, Command::Typed(format!("drill {}", words.text)));
            return Ok(());
        }
        Err(unknown) => return Err(unknown),
    };
    let teacher = teachers_near(world, pupil)?.min_by_key(|teacher| Reverse(taught_to(teacher, skill)));
    let teacher = teacher.filter(|it| taught_to(it, skill).0 > 0).ok_or_else(|| directions(world, pupil, skill))?.id;
    match level {
        Some(level) => teach(world, teacher, pupil, skill, SkillValue::whole(level.into())),
        None => ask_how_far(world, teacher, pupil, skill),
    }
}

fn names_a_follower(world: &World, owner: MobileId, word: &str) -> bool {
    let is_meant =
        |it: &Mobile| followers::answers_to(&followers::all_names(world, it), word) || it.id.to_string() == word;
    word.eq_ignore_ascii_case("it") || followers::owned(world, owner).any(is_meant)
}

/// Where the nearest of the best teachers of a skill stands.
fn directions(world: &World, pupil: MobileId, skill: Skill) -> Message {
    let (content, here) = (&world.content, world.position_of(pupil).unwrap_or_default());
    let schools = content.fixtures.values().filter_map(|fixture| {
        let teacher = content.mobiles.get(fixture.mobile.as_ref()?)?;
        let (title, place) = (teacher.title.as_ref()?, content.places.get(fixture.place.as_ref()?)?);
        let mastery = teacher.skills.get(&skill).filter(|_| teacher.has(TEACHER))?.max();
        Some(((Reverse(mastery), fixture.position.distance(here)), title, place))
    });
    match schools.min_by_key(|&(rank, ..)| rank) {
        Some((_, title, place)) => {
            TAUGHT_AT.with("skill", skill.name()).with("teacher", title).with("place", &place.name)
        }
        None => NOBODY_TEACHES.with("skill", skill.name()),
    }
}

fn ask_nearest(world: &mut World, pupil: MobileId) -> Outcome {
    let teacher = teachers_near(world, pupil)?.next().ok_or(NO_TEACHER)?.id;
    offer_lessons(world, teacher, pupil)
}

fn offer_lessons(world: &mut World, teacher: MobileId, pupil: MobileId) -> Outcome {
    may_attend(world, teacher, pupil)?;
    let (master, learner) = (world.mobile(teacher)?, world.mobile(pupil)?);
    let mut lessons = Vec::<(String, DialogCallback)>::new();
    for (skill, _) in master.skills.iter() {
        let (from, to) = (learner.skill(skill), taught_to(master, skill));
        if from < to {
            let label =
                LESSON_OPTION.with("skill", skill.name()).with("most", to.points()).with("price", price(from, to));
            lessons.push((label.into(), Box::new(move |world| ask_how_far(world, teacher, pupil, skill))));
        }
    }
    let form = Form::new(LESSONS_TITLE.with("teacher", master.full_name()));
    if lessons.is_empty() {
        return speech::say(world, teacher, NOTHING_TO_TEACH);
    }
    world.offer(pupil, form, SKILL_LABEL, lessons)
}

fn may_attend(world: &World, teacher: MobileId, pupil: MobileId) -> Outcome {
    alive(world, pupil)?;
    in_reach(world, pupil, teacher, TEACHING_TILES)
}

/// What the pupil has of a skill, and the most that this teacher can make of it.
fn teachable_range(
    world: &World,
    teacher: MobileId,
    pupil: MobileId,
    skill: Skill,
) -> Outcome<(SkillValue, SkillValue)> {
    may_attend(world, teacher, pupil)?;
    let (master, level) = (world.mobile(teacher)?, world.mobile(pupil)?.skills.level(skill));
    let most = taught_to(master, skill);
    KNOWS_ENOUGH
        .with("teacher", master.definite_name())
        .with("skill", skill.name())
        .with("most", most)
        .with("value", level.value)
        .when(level.value >= most)?;
    NOT_SET_TO_RISE.with("skill", skill.name()).unless(level.lock == Lock::Up)?;
    let room = skills::room_to_learn(world, world.mobile(pupil)?, skill);
    AT_THE_CAP.when(room.0 <= 0)?;
    Ok((level.value, most.min(SkillValue(level.value.0 + room.0))))
}

fn ask_how_far(world: &mut World, teacher: MobileId, pupil: MobileId, skill: Skill) -> Outcome {
    let (from, most) = teachable_range(world, teacher, pupil, skill)?;

    let (least, highest) = (i64::from(from.0 / 10 + 1), i64::from((most.0 + 9) / 10));
    let form = Form::new(skill.name())
        .paragraph(
            PRICE.with("from", from).with("price", GOLD_A_TENTH * 10).with("wealth", money::wealth(world, pupil)),
        )
        .number(LEVEL_LABEL, least, highest, Some(highest))
        .submit(PAY);
    world.ask(pupil, form, move |world, answer| {
        teach(world, teacher, pupil, skill, SkillValue::whole(answer.number(0) as i32).min(most))
    })
}

fn teach(world: &mut World, teacher: MobileId, pupil: MobileId, skill: Skill, to: SkillValue) -> Outcome {
    let (from, most) = teachable_range(world, teacher, pupil, skill)?;
    OUT_OF_RANGE
        .with("teacher", world.definite_name(teacher))
        .with("skill", skill.name())
        .with("from", from)
        .with("most", most)
        .unless(from < to && to <= most)?;
    money::pay(world, pupil, price(from, to), LedgerReason::LESSONS)?;
    speech::say(world, teacher, LESSON)?;
    world.tell(pupil, PAID.with("price", price(from, to)));
    world.report(GameEvent::Did { player: pupil, deed: "train", to: skill.key().into() });
    skills::learn_to(world, pupil, skill, to)
}
