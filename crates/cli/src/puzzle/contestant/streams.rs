//! A thread for each of a bot's three streams, so that none of them can block the referee.

use std::io::{self, BufRead, BufReader, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::sync::mpsc::{Receiver, Sender};
use std::time::Instant;

/// In a whole game. The answers of the longest one take a third of this.
pub const MAX_OUTPUT_BYTES: usize = 64 << 10;
/// In one turn.
pub const MAX_MESSAGE_BYTES: usize = 1 << 20;
const KEPT_MESSAGE_BYTES: usize = 16 << 10;

/// The referee writes this into the bot's standard error after each answer. A pipe keeps its order,
/// so whatever the bot wrote before answering comes before it, however the threads are scheduled.
pub const END_OF_TURN: &[u8] = b"\xff\0downrange: end of turn\xfe";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Output,
    Errors,
}

pub enum Event {
    /// A turn's input is going out.
    Asked(Instant),
    Printed(Instant, Vec<u8>),
    OutputClosed,
    Flooded(Stream),
    /// All that came on standard error in one turn.
    Messages(String),
}

pub fn feed_input(mut input: PipeWriter, texts: &Receiver<String>, events: &Sender<Event>) {
    for text in texts {
        _ = events.send(Event::Asked(Instant::now()));
        _ = input.write_all(text.as_bytes());
    }
}

pub fn watch_output(mut output: PipeReader, events: &Sender<Event>) {
    let (mut buffer, mut total) = ([0; 4096], 0);
    while total <= MAX_OUTPUT_BYTES {
        match output.read(&mut buffer) {
            Ok(length @ 1..) => {
                total += length;
                _ = events.send(Event::Printed(Instant::now(), buffer[..length].to_vec()));
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            _ => {
                _ = events.send(Event::OutputClosed);
                return;
            }
        }
    }
    _ = events.send(Event::Flooded(Stream::Output));
    // A closed pipe would add the bot's complaint about it to its messages.
    _ = io::copy(&mut output, &mut io::sink());
}

pub fn watch_errors(errors: impl Read, events: &Sender<Event>) {
    let mut errors = BufReader::new(errors);
    while let Some(messages) =
        read_turn(&mut errors, || _ = events.send(Event::Flooded(Stream::Errors)))
    {
        if events.send(Event::Messages(messages)).is_err() {
            return;
        }
    }
}

/// The text up to the next [`END_OF_TURN`], in bounded memory.
fn read_turn(errors: &mut impl BufRead, mut on_flood: impl FnMut()) -> Option<String> {
    let (mut bytes, mut dropped) = (Vec::new(), 0);
    let (mark, last_byte) = (END_OF_TURN.len(), END_OF_TURN[END_OF_TURN.len() - 1]);
    let is_flood = |length: usize| length > MAX_MESSAGE_BYTES + mark;
    while !bytes.ends_with(END_OF_TURN) {
        let before = bytes.len() + dropped;
        let length = errors.take(4096).read_until(last_byte, &mut bytes).ok().filter(|&n| n > 0)?;
        if is_flood(before + length) && !is_flood(before) {
            on_flood();
        }
        // The middle goes: a stack trace comes last.
        let excess = bytes.len().saturating_sub(KEPT_MESSAGE_BYTES + mark);
        if excess > 0 {
            bytes.drain(KEPT_MESSAGE_BYTES / 2..KEPT_MESSAGE_BYTES / 2 + excess);
            dropped += excess;
        }
    }
    bytes.truncate(bytes.len() - mark);
    if dropped > 0 {
        let middle = KEPT_MESSAGE_BYTES / 2;
        bytes.splice(middle..middle, format!("\n[{dropped} bytes left out]\n").into_bytes());
    }
    Some(String::from_utf8_lossy(&bytes).replace("\r\n", "\n"))
}

/// Whether a line is waiting in the pipe. A reader of numbers may leave a line's end behind.
#[cfg(unix)]
pub fn has_unread_line(input: &PipeReader) -> bool {
    rustix::io::ioctl_fionread(input).is_ok_and(|bytes| bytes > 1)
}

#[cfg(not(unix))]
pub fn has_unread_line(_: &PipeReader) -> bool {
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_end_of_a_turn_is_found_wherever_a_read_cuts_it() {
        for length in (4060..4100).chain(20_450..20_490) {
            let bytes = [&vec![b'x'; length], END_OF_TURN, b"next", END_OF_TURN].concat();
            let mut errors = &bytes[..];
            let mut next = || read_turn(&mut errors, || panic!("no flood"));
            assert_eq!(next().unwrap().matches('x').count(), length.min(KEPT_MESSAGE_BYTES));
            assert_eq!((next().as_deref(), next()), (Some("next"), None));
        }
    }
}
