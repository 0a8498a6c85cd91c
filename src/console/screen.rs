//! Printing messages, and knowing which of them a terminal still shows.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::sync::Mutex;

use anstream::{AutoStream, ColorChoice};
use terminal_size::terminal_size_of;

use super::progress::aside;
use crate::failure::{Exit, Failure};
use crate::report::wrap;
use crate::sync::lock;

/// Prose stays within the narrowest usual terminal, even when it goes to a file.
const PROSE_WIDTH: usize = 79;

/// The lines on the terminal of standard error, from the top to the bottom.
static SHOWN: Mutex<VecDeque<String>> = Mutex::new(VecDeque::new());

/// Prints a message in one write, broken into lines that fit if it goes to a terminal.
///
/// If standard error is gone there is nobody to tell, so unlike `eprintln!` this never panics.
pub fn say(message: impl Display) {
    let text: String = fitted(&format!("{message}\n"));
    note_shown(text.as_bytes());
    aside(|| drop(write_patiently(io::stderr(), text.as_bytes())));
}

/// Prints prose, in short lines wherever it goes.
pub fn say_wrapped(message: impl Display) {
    match terminal_size_of(io::stderr()) {
        Some(_) => say(message),
        None => say(wrap(&message.to_string(), PROSE_WIDTH)),
    }
}

/// Says why the run ends, and gives its exit status.
pub fn report_failure(failure: Failure) -> Exit {
    match failure {
        Failure::Quit => Exit::Success,
        // The pipe's reader, such as `head`, has all that it wants.
        Failure::Write { cause, .. } if cause.kind() == ErrorKind::BrokenPipe => Exit::Success,
        _ => {
            say(format_args!("numplace: {failure}"));
            Exit::Error
        }
    }
}

/// Whether standard output gets colour.
pub fn uses_colour() -> bool {
    AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi
}

/// `text` as [`say`] lays it out.
pub(super) fn fitted(text: &str) -> String {
    terminal_size_of(io::stderr()).map_or_else(|| text.to_owned(), |it| wrap(text, it.0.0.into()))
}

/// Notes that the terminal has been sent these whole lines.
pub fn note_shown(lines: &[u8]) {
    let Some((_, height)) = terminal_size_of(io::stderr()) else { return };
    let (text, height) = (String::from_utf8_lossy(lines), usize::from(height.0));
    let last: Vec<&str> = text.lines().rev().take(height).collect();
    let mut shown = lock(&SHOWN);
    shown.extend(last.into_iter().rev().map(str::to_owned));
    let gone: usize = shown.len().saturating_sub(height);
    shown.drain(..gone);
}

/// The lines that the terminal will still show after so many `more`, if there is a terminal.
pub(super) fn shown_after(more: usize) -> Option<Vec<String>> {
    let (_, height) = terminal_size_of(io::stderr())?;
    let room: usize = usize::from(height.0).saturating_sub(more);
    Some(lock(&SHOWN).iter().rev().take(room).cloned().collect())
}

/// Writes all of `bytes` with no buffer. It waits whenever the stream is full, since another program
/// may have made it non-blocking.
#[cfg(unix)]
pub fn write_patiently(stream: impl std::os::fd::AsFd, mut bytes: &[u8]) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::io::Errno;
    while !bytes.is_empty() {
        match rustix::io::write(&stream, bytes) {
            Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
            Ok(written) => bytes = &bytes[written..],
            Err(Errno::AGAIN) => drop(poll(&mut [PollFd::new(&stream, PollFlags::OUT)], None)),
            Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}

#[cfg(not(unix))]
pub fn write_patiently(mut stream: impl io::Write, bytes: &[u8]) -> io::Result<()> {
    stream.write_all(bytes).and_then(|()| stream.flush())
}
