//! The full-screen console in a crowd that runs about.

use std::time::{Duration, Instant};

use liegeward_core::{
    protocol::{Command, FrontendKind},
    text::TextFrontend,
};
use liegeward_tui::{
    link::{ConsoleSession, Style},
    screen::{Console, Palette},
};
use ratatui::{Terminal, backend::TestBackend};

use crate::{
    Bench,
    bots::{PACE, Stroll},
    play::Play,
};

const PLAYERS: u32 = 100;
const PETS_EACH: u32 = 2;
const FRAMES: u32 = 40;
const FRAMES_A_PACE: u32 = 4;

pub fn measure(bench: &Bench) -> anyhow::Result<()> {
    watch(bench, bench.scaled(PLAYERS))?;
    watch(bench, bench.scaled(PLAYERS) * 10)
}

fn watch(bench: &Bench, players: u32) -> anyhow::Result<()> {
    let load = format!("The console at 250 by 70, among {players} players and {} pets", players * PETS_EACH);
    bench.doing(&load);
    let play = Play::new()?;
    let mut crowd: Vec<_> =
        play.crowd(players, "sandbox", 10, PETS_EACH)?.into_iter().zip((0..).map(|it| Stroll::new(it, 5))).collect();
    let watcher = play.player(players, play.near("sandbox", 0))?.character;
    let mut session =
        ConsoleSession::open(&TextFrontend::new(&play.hub, FrontendKind::Console), watcher, Style::FullScreen)?;
    let (mut console, mut terminal) = (Console::new(Palette::TrueColour), Terminal::new(TestBackend::new(250, 70))?);

    let (mut serving, mut drawing, mut longest) = (Duration::ZERO, Duration::ZERO, Duration::ZERO);
    for frame in 0..FRAMES {
        for (session, stroll) in crowd.iter_mut().skip((frame % FRAMES_A_PACE) as usize).step_by(FRAMES_A_PACE as usize)
        {
            play.hub.command(*session, Command::Step { direction: stroll.step(), running: true });
        }
        let next = play.hub.world().now() + PACE / FRAMES_A_PACE;
        play.hub.run_to(next);

        let started = Instant::now();
        for request in console.take_requests() {
            session.handle(request);
        }
        let updates = session.take_updates();
        serving += started.elapsed();

        let started = Instant::now();
        for update in updates {
            console.update(update);
        }
        terminal.draw(|frame| console.draw(frame))?;
        (drawing, longest) = (drawing + started.elapsed(), longest.max(started.elapsed()));
    }
    bench.row(&load, "a frame", format!("{:.1?}, and {longest:.1?} at most", drawing / FRAMES));
    bench.row(&load, "its share of the world's thread", format!("{:.1?}", serving / FRAMES));
    Ok(())
}
