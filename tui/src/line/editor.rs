//! The line console on a terminal: history, completion, and news printed above the line being typed.

use std::{
    io,
    sync::{Arc, Mutex, mpsc::Receiver},
    thread,
    time::{Duration, Instant},
};

use crossterm::{event::DisableBracketedPaste, execute, terminal};
use liegeward_core::text::Layout;
use rustyline::{
    CompletionType, Config, Context, Editor, Helper, completion::Completer, error::ReadlineError,
    highlight::Highlighter, hint::Hinter, history::DefaultHistory, validate::Validator,
};
use tokio::sync::mpsc;

use super::printer;
use crate::{
    ConsoleError,
    cache::ViewCache,
    completion::{self, VOCABULARY},
    history,
    link::{ConsoleEnd, Request, Update},
    screen::Palette,
};

/// What Tab completes from is read again after each command, and after news once it is this old.
const VOCABULARY_KEEPS: Duration = Duration::from_secs(2);

pub async fn edit(mut end: ConsoleEnd) -> Result<(), ConsoleError> {
    let cache = Arc::new(Mutex::new(ViewCache::default()));
    let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List);
    let mut editor = Editor::with_config(config.max_history_size(history::MAX_LINES)?.build())?;
    for line in history::read() {
        editor.add_history_entry(line)?;
    }
    editor.set_helper(Some(Vocabulary(cache.clone())));
    // A terminal too dumb for the editor has no printer either.
    let _printer = editor.create_external_printer().map(printer::install);
    let (prompts, prompted) = std::sync::mpsc::channel();
    let (typist, mut typed) = mpsc::channel(1);
    thread::spawn(move || read_lines(editor, &prompted, &typist));

    let (mut requests, mut sent, mut is_busy) = (Vec::new(), 0, false);
    let (mut reading, mut learned_at) = (EditorGuard(false), Instant::now());
    let colour = Palette::from_environment() != Palette::Plain;
    loop {
        end.offer(&mut requests);
        tokio::select! {
            updates = end.receiver.recv() => {
                let (mut text, mut prompt) = (String::new(), None);
                let layout = Layout { columns: Some(columns().into()), colour, row_end: "\n" };
                let updates = updates.ok_or(ConsoleError::Disconnected)?;
                let has_ended = matches!(updates.last(), Some(Update::Ended));
                for update in updates {
                    match update {
                        Update::Line(line) => text += &layout.text(&line),
                        Update::View(_, Some(view)) => drop(cache.lock().map(|mut cache| cache.learn(*view))),
                        Update::Progress(progress) if progress.handled == sent => {
                            (is_busy, prompt) = (progress.is_busy, Some(progress.prompt));
                        }
                        _ => {}
                    }
                }
                if !text.is_empty() && (!reading.0 || has_ended || !printer::print(&text)) {
                    print!("{}{text}", if reading.0 { "\r\n" } else { "" });
                }
                if has_ended {
                    return Ok(());
                }
                if prompt.is_some() || (!text.is_empty() && learned_at.elapsed() > VOCABULARY_KEEPS) {
                    requests.extend(VOCABULARY.map(Request::Query));
                    learned_at = Instant::now();
                }
                if let Some(prompt) = prompt.filter(|_| !reading.0) {
                    requests.push(Request::Width(columns()));
                    reading.0 = prompts.send((prompt.to_string(), layout.paint(&prompt))).is_ok();
                }
            }
            Some(line) = typed.recv() => {
                reading.0 = false;
                let lines = match line {
                    Ok(line) if line.is_empty() => vec![line],
                    Ok(pasted) => pasted.lines().map(String::from).collect(),
                    Err(ReadlineError::Interrupted) if is_busy => vec!["halt".to_owned()],
                    Err(ReadlineError::Interrupted) => return Err(ConsoleError::Interrupted),
                    Err(ReadlineError::Eof) => return Ok(()),
                    Err(error) => return Err(error.into()),
                };
                sent += lines.len() as u64;
                requests.extend(lines.into_iter().map(Request::Line));
            }
        }
    }
}

/// A line is read only once the one before has been answered, so that its prompt is the right one.
fn read_lines(
    mut editor: Editor<Vocabulary, DefaultHistory>,
    prompts: &Receiver<(String, String)>,
    typist: &mpsc::Sender<rustyline::Result<String>>,
) {
    while let Ok(prompt) = prompts.recv() {
        let line = editor.readline(&prompt);
        history::write(editor.history());
        if typist.blocking_send(line).is_err() {
            return;
        }
    }
}

fn columns() -> u16 {
    terminal::size().ok().map(|(columns, _)| columns).filter(|&columns| columns > 0).unwrap_or(80)
}

/// Whether the editor holds the terminal. It cannot be interrupted, so if the game ends first the terminal is reset.
struct EditorGuard(bool);

impl Drop for EditorGuard {
    fn drop(&mut self) {
        if self.0 {
            execute!(io::stdout(), DisableBracketedPaste).ok();
            liegeward_os::reset_terminal();
        }
    }
}

struct Vocabulary(Arc<Mutex<ViewCache>>);

impl Completer for Vocabulary {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.0.lock().map(|cache| completion::complete(&cache, &line[..cursor])).unwrap_or_default())
    }
}

impl Hinter for Vocabulary {
    type Hint = String;
}
impl Highlighter for Vocabulary {}
impl Validator for Vocabulary {}
impl Helper for Vocabulary {}
