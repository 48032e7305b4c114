//! Connections take turns and pay for their work. The limiter reads a clock that only these tests move.

use std::{
    cell::Cell,
    rc::Rc,
    time::{Duration, Instant},
};

use liegeward_core::{
    host::{Limiter, RateLimitedInput},
    model::MobileId,
};

use crate::town::Town;

const MILLISECOND: Duration = Duration::from_millis(1);

thread_local! {
    static NOW: Cell<Instant> = Cell::new(Instant::now());
    /// How far the clock moves whenever it is read.
    static DRIFT: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

fn pass(span: Duration) {
    NOW.set(NOW.get() + span);
}

fn limiter(town: &Town) -> Rc<Limiter> {
    Rc::new(Limiter::with_clock(town.hub(), || {
        pass(DRIFT.get());
        NOW.get()
    }))
}

fn on_a_real_clock(town: Town) -> Town {
    town.world_mut(|world| world.manual_clock = false);
    town
}

/// How many such inputs a connection gets through in a minute, if it sends them without end.
fn in_a_minute(limiter: &Limiter, input: RateLimitedInput, work: Duration) -> u32 {
    let (end, mut count) = (NOW.get() + Duration::from_secs(60), 0);
    while NOW.get() < end {
        limiter.take_turn(|| {
            while limiter.may_go_on() {
                limiter.count(input);
                pass(work);
                count += 1;
            }
        });
        pass(limiter.rest_needed());
    }
    count
}

/// A player whose lines run in the limiter's turns.
fn limited(town: &mut Town) -> (MobileId, Rc<Limiter>) {
    let (odo, limiter) = (town.commoner("Odo"), limiter(town));
    town.stage.session(odo).unwrap().set_limiter(&limiter);
    (odo, limiter)
}

#[test]
fn input_costs_its_price_or_its_work_whichever_is_more() {
    let town = on_a_real_clock(Town::new());
    let quick = Duration::from_micros(10);
    // A minute's worth, and five seconds' in advance.
    for (input, work, each_second) in [
        (RateLimitedInput::Command, quick, 50),
        (RateLimitedInput::Packets(1), quick, 1000),
        (RateLimitedInput::Command, 4 * MILLISECOND, 5),
        (RateLimitedInput::Packets(1), 4 * MILLISECOND, 5),
        (RateLimitedInput::Bytes(2048), quick, 33),
    ] {
        let count = in_a_minute(&limiter(&town), input, work);
        assert!((63 * each_second..=66 * each_second).contains(&count), "{count} of {input:?} at {work:?}");
    }
}

#[test]
fn a_turn_ends_after_a_millisecond_even_with_no_rate() {
    let town = on_a_real_clock(Town::with(&["limits.commands_per_second=0"]));
    let limiter = limiter(&town);
    for _ in 0..1000 {
        limiter.take_turn(|| {
            for _ in 0..2 {
                assert!(limiter.may_go_on());
                limiter.count(RateLimitedInput::Command);
                pass(MILLISECOND / 2);
            }
            assert!(!limiter.may_go_on());
        });
    }
    assert_eq!(limiter.rest_needed(), Duration::ZERO);
}

#[test]
fn a_turn_that_gives_no_command_counts_towards_the_load() {
    let town = Town::new();
    let before = town.hub().totals().busy;
    limiter(&town).take_turn(|| std::thread::sleep(MILLISECOND));
    assert!(town.hub().totals().busy > before);
}

#[test]
fn nobody_pays_for_a_stall_of_the_machine_or_for_hearing_others() {
    let town = on_a_real_clock(Town::new());
    let limiter = limiter(&town);
    limiter.take_turn(|| {
        limiter.count(RateLimitedInput::Command);
        pass(Duration::from_secs(1));
    });
    for _ in 0..100 {
        limiter.take_turn(|| pass(10 * MILLISECOND));
    }
    assert_eq!(limiter.rest_needed(), Duration::ZERO);
}

#[test]
fn dear_lines_run_one_to_a_turn_and_never_in_a_tick() {
    let mut town = Town::new();
    let (odo, limiter) = limited(&mut town);
    let mut town = on_a_real_clock(town);
    DRIFT.set(MILLISECOND);
    town.stage.type_line(odo, "repeat 3 time").unwrap();
    for _ in 0..3 {
        town.hub().flush();
        assert_eq!(town.heard(odo), "");
        assert_eq!(limiter.take_turn(|| town.heard(odo)).matches("It is").count(), 1);
    }
    assert!(!town.stage.session(odo).unwrap().is_busy());
}

#[test]
fn refused_lines_are_paid_for_and_those_past_the_rate_wait() {
    let mut town = Town::with(&["limits.commands_per_second=1"]);
    let (odo, limiter) = limited(&mut town);
    let mut town = on_a_real_clock(town);
    for _ in 0..10 {
        town.stage.type_line(odo, "repeat 31 look").unwrap();
    }
    assert_eq!(limiter.take_turn(|| town.heard(odo)).lines().count(), 6);
    pass(Duration::from_secs(4));
    assert_eq!(limiter.take_turn(|| town.heard(odo)).lines().count(), 4);
}

#[test]
fn a_command_that_changes_what_others_see_counts_as_ten() {
    for (is_watched, changes) in [(false, 20), (true, 6)] {
        let mut town = Town::with(&["limits.commands_per_second=10"]);
        let (odo, limiter) = limited(&mut town);
        if is_watched {
            town.commoner("Pia");
        }
        town.add(odo, "apple");
        town.types(odo, "get apple");
        let mut town = on_a_real_clock(town);
        for line in ["drop apple", "get apple"].repeat(10) {
            town.stage.type_line(odo, line).unwrap();
        }
        assert_eq!(limiter.take_turn(|| town.heard(odo)).matches("apple").count(), changes);
    }
}

#[test]
fn a_manual_clock_has_no_turns_and_the_owner_no_limit() {
    let mut town = Town::with(&["limits.commands_per_second=1"]);
    let (mara, (odo, _limiter)) = (town.player("Mara"), limited(&mut town));
    DRIFT.set(MILLISECOND);
    assert_eq!(town.types(odo, "repeat 30 time").matches("It is").count(), 30);
    assert_eq!(on_a_real_clock(town).types(mara, "repeat 30 time").matches("It is").count(), 30);
}

#[test]
fn an_alias_cannot_blow_a_line_up_or_repeat_nothing_without_end() {
    let mut town = Town::new();
    let odo = town.commoner("Odo");
    town.types(odo, &format!("alias x option {}", "$*".repeat(76)));
    town.expect(odo, &format!("repeat 30 x{}", " a".repeat(1990)), "The alias makes that too long");
    town.expect(odo, "!", "The alias makes that too long");
    town.types(odo, "alias nothing ;");
    town.expect(odo, "repeat 18446744073709551615 nothing", "30 commands at most");
    town.expect(odo, &"nothing;".repeat(400), "30 commands at most");
}
