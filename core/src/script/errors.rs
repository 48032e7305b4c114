//! Where a script's error goes. It is a fault of the world, unless the code was typed at `#lua`.

use mlua::Function;

use super::{budget, runtime::Runtime};
use crate::{
    messages::Text,
    model::words,
    protocol::{Event, Failure, Fault, Outcome},
    world::World,
};

const MAX_SHOWN_CHARS: usize = 4000;
/// A script can raise an error of megabytes, which would go to the log and to all staff.
const MAX_CAUSE_BYTES: usize = 4000;

impl Runtime {
    /// Runs a rule for a script. A fault in it is reported here, so that no `pcall` can hide it.
    pub fn run_rule<T>(&self, rule: impl FnOnce(&mut World) -> Outcome<T>) -> Outcome<T> {
        let outcome = self.with_world(rule);
        if let Err(Failure::Fault(fault)) = &outcome {
            self.report_here(fault);
        }
        outcome
    }

    fn report_here(&self, fault: &dyn std::fmt::Display) {
        self.report(format!("{}: {fault}", self.running_line()));
    }

    /// Reports the error, if it is one. An error that names no line is blamed on the first line of the function.
    pub fn report_if_error<T>(&self, function: &Function, result: mlua::Result<T>) -> Option<T> {
        let error = match result {
            Ok(value) => return Some(value),
            Err(error) => error,
        };
        // A script that filled the memory must not stop the others.
        if self.lua.used_memory() > budget::MEMORY_BYTES / 2
            && let Err(error) = self.lua.gc_collect()
        {
            self.report(cause(&error));
        }
        let cause = cause(&error);
        if names_a_line(&cause) || self.typist.get().is_some() {
            self.report(cause);
        } else {
            let info = function.info();
            self.report(format!("{}: {cause}", file_and_line(info.source.as_deref(), info.line_defined)));
        }
        None
    }

    /// Blames the last line of the script, where it returns its table.
    pub fn report_missing_function(&self, module: &str, function: &str) {
        match self.source_of(module) {
            Some(source) => {
                let last_line = source.text.trim_end().lines().count();
                self.report(format!("{}:{last_line}: this script has no function {function}", source.origin));
            }
            None => self.report(format!("there is no script {module} to have the function {function}")),
        }
    }

    pub fn report(&self, cause: String) {
        self.with_world(|world| match self.typist.get() {
            Some(typist) => world.send(typist, Event::Refused(shown(&cause))),
            None => world.report_fault(Fault(cause)),
        });
    }

    /// The line of Lua that called the Rust function which is now running.
    fn running_line(&self) -> String {
        let line =
            self.lua.inspect_stack(1, |frame| file_and_line(frame.source().source.as_deref(), frame.current_line()));
        line.unwrap_or_else(|| file_and_line(None, None))
    }
}

/// Lua puts a mark before the name of a chunk.
fn file_and_line(chunk: Option<&str>, line: Option<usize>) -> String {
    format!("{}:{}", chunk.unwrap_or("a script").trim_start_matches(['@', '=']), line.unwrap_or_default())
}

fn names_a_line(text: &str) -> bool {
    text.contains(".lua:")
}

/// As whoever typed `#lua` reads it.
pub(super) fn shown(text: &str) -> Text {
    Text::plain(words::clean_line(text).chars().take(MAX_SHOWN_CHARS).collect::<String>())
}

/// One line: the file and line of the script, and what went wrong there.
pub(super) fn cause(error: &mlua::Error) -> String {
    let text = error.to_string();
    let (what, trace) = text.split_once("stack traceback:").unwrap_or((&text, ""));
    let what = what.trim_start_matches("runtime error: ").trim_start_matches("syntax error: ");
    let what = &what[..what.floor_char_boundary(MAX_CAUSE_BYTES)];
    let mut places = trace.lines().filter_map(|frame| Some(frame.trim().split_once(": in ")?.0));
    match places.find(|place| names_a_line(place)) {
        Some(place) if !names_a_line(what) => words::clean_line(&format!("{place}: {what}")),
        _ => words::clean_line(what),
    }
}
