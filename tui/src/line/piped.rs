//! The line console with no terminal. Each line runs to its end before the next is read, and no prompt is printed.

use std::{
    io::{self, BufRead, Read, Write},
    thread,
};

use tokio::sync::mpsc;

use crate::{
    ConsoleError,
    link::{ConsoleEnd, Request, Update},
};

/// Far more than the game takes, so a line that is cut here is refused there as too long.
const MAX_LINE_BYTES: u64 = 1 << 16;

pub async fn pipe(mut end: ConsoleEnd) -> Result<(), ConsoleError> {
    let (typist, mut typed) = mpsc::channel(1);
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(line) = read_line(&mut input).transpose()
            && typist.blocking_send(line).is_ok()
        {}
    });
    let (mut sent, mut is_ready) = (0, false);
    loop {
        tokio::select! {
            biased;
            updates = end.receiver.recv() => {
                let mut text = String::new();
                let updates = updates.ok_or(ConsoleError::Disconnected)?;
                for update in &updates {
                    match update {
                        Update::Line(line) => text.extend([line.to_string().trim_end(), "\n"]),
                        Update::Progress(progress) => is_ready = progress.has_finished(sent),
                        _ => {}
                    }
                }
                match io::stdout().write_all(text.as_bytes()) {
                    Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(()),
                    written => written?,
                }
                if matches!(updates.last(), Some(Update::Ended)) {
                    return Ok(());
                }
            }
            line = typed.recv(), if is_ready => {
                let Some(line) = line else { return Ok(()) };
                end.offer(&mut vec![Request::Line(line?)]);
                (sent, is_ready) = (sent + 1, false);
            }
        }
    }
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    if input.take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']).to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines_of(mut bytes: &[u8]) -> Vec<String> {
        std::iter::from_fn(|| read_line(&mut bytes).unwrap()).collect()
    }

    #[test]
    fn line_endings_and_stray_bytes_do_no_harm() {
        assert_eq!(lines_of(b"look\r\n\nsay caf\xE9\nwho"), ["look", "", "say caf\u{FFFD}", "who"]);
    }

    #[test]
    fn the_tail_of_an_overlong_line_is_not_a_command() {
        let lines = lines_of(format!("{}quit\nlook\n", " ".repeat(MAX_LINE_BYTES as usize)).as_bytes());
        assert_eq!(lines.iter().map(|line| line.trim()).collect::<Vec<_>>(), ["", "look"]);
    }
}
