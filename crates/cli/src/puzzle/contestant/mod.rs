//! A bot in another process, which is asked for one line a turn and timed.

mod streams;

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::Builder;
use std::time::{Duration, Instant};

use downrange_puzzle::Verdict;

use self::streams::{END_OF_TURN, Event, MAX_MESSAGE_BYTES, MAX_OUTPUT_BYTES, Stream};
use super::wording::milliseconds;
use crate::program::group::Group;
use crate::threads::interrupted;

const INTERRUPT_POLL: Duration = Duration::from_millis(20);
/// How long past its limit a bot is waited for, to tell a slow one from one that hangs.
const OVERTIME: Duration = Duration::from_millis(500);
/// How long it gets to exit by itself after the game. Most bots loop for ever.
const GRACE: Duration = Duration::from_millis(200);
/// The longest that a bot which runs ahead of its input is watched for a flood.
const FLOOD_WATCH: Duration = Duration::from_secs(1);

pub enum Reply {
    Line(Vec<u8>),
    Fault(Verdict, String),
    Interrupted,
}

pub struct Contestant {
    group: Group,
    questions: Option<Sender<String>>,
    /// Second handles on its own ends of two pipes.
    its_input: PipeReader,
    its_errors: PipeWriter,
    events: Receiver<Event>,
    asked: Instant,
    /// Whole lines that no turn has taken yet, and when each came.
    lines: VecDeque<(Instant, Vec<u8>)>,
    half_line: Vec<u8>,
    messages: Option<String>,
    flooded: Option<Stream>,
    is_closed: bool,
    /// Answers that it gave without having read their turn's input.
    pub early_answers: u64,
}

impl Contestant {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let (its_input, input) = io::pipe()?;
        let (output, its_output) = io::pipe()?;
        let (errors, its_errors) = io::pipe()?;
        command.stdin(its_input.try_clone()?).stdout(its_output).stderr(its_errors.try_clone()?);
        let group = Group::start(&mut command)?;

        let ((questions, texts), (sender, events)) = (mpsc::channel(), mpsc::channel());
        let [of_input, of_output, of_errors] = [sender.clone(), sender.clone(), sender];
        Builder::new().spawn(move || streams::feed_input(input, &texts, &of_input))?;
        Builder::new().spawn(move || streams::watch_output(output, &of_output))?;
        Builder::new().spawn(move || streams::watch_errors(errors, &of_errors))?;
        Ok(Self {
            group,
            questions: Some(questions),
            its_input,
            its_errors,
            events,
            asked: Instant::now(),
            lines: VecDeque::new(),
            half_line: Vec::new(),
            messages: None,
            flooded: None,
            is_closed: false,
            early_answers: 0,
        })
    }

    /// Sends a turn's input. The time runs from when that went out to when the answer came in, as
    /// stamped by the threads at the pipes.
    pub fn ask(&mut self, text: String, limit: Duration) -> (Reply, Duration) {
        let sent = Instant::now();
        self.asked = sent;
        self.questions.as_ref().map(|questions| questions.send(text));
        self.listen(limit + OVERTIME, |bot| !bot.lines.is_empty());

        let Some((came, line)) = self.lines.pop_front() else {
            let waited = self.asked.elapsed();
            return (self.explain_silence(limit), waited);
        };
        let taken = came.saturating_duration_since(self.asked);
        if taken > limit {
            let [taken_ms, limit_ms] = [taken, limit].map(milliseconds);
            let reason =
                format!("it answered after {taken_ms:.1} ms, and the limit is {limit_ms} ms");
            return (Reply::Fault(Verdict::Timeout, reason), taken);
        }
        if came < sent || streams::has_unread_line(&self.its_input) {
            self.early_answers += 1;
            // Or the game could be over before an endless stream of commands shows as one.
            if self.early_answers == 1 {
                self.listen(limit.min(FLOOD_WATCH), |_| false);
            }
        }
        (Reply::Line(line), taken)
    }

    /// What it has written to standard error since this was last called.
    pub fn take_messages(&mut self) -> String {
        if self.its_errors.write_all(END_OF_TURN).is_ok() {
            while self.messages.is_none() {
                let Ok(event) = self.events.recv() else { break };
                self.note(event);
            }
        }
        self.messages.take().unwrap_or_default()
    }

    /// Why it has lost, if it has flooded a stream.
    pub fn flood(&self) -> Option<String> {
        self.flooded.map(|stream| match stream {
            Stream::Output => format!(
                "it flooded its output with more than {} KiB. It must read a turn's line, and \
                 print one line",
                MAX_OUTPUT_BYTES >> 10
            ),
            Stream::Errors => format!(
                "it flooded its standard error with more than {} MiB in one turn",
                MAX_MESSAGE_BYTES >> 20
            ),
        })
    }

    /// Closes its input, and lets it wind up. Dropping it without this ends it at once.
    pub fn dismiss(mut self) {
        self.group.note_descendants();
        (self.questions, self.asked) = (None, Instant::now());
        self.listen(GRACE, |_| false);
        if self.is_closed {
            self.group.wait(GRACE);
        }
    }

    /// Takes events until `is_enough`, until `patience` after the question, or until no more can help.
    fn listen(&mut self, patience: Duration, is_enough: impl Fn(&Self) -> bool) {
        while !(is_enough(self) || self.is_closed || self.flooded.is_some() || interrupted()) {
            let left = patience.saturating_sub(self.asked.elapsed());
            match self.events.recv_timeout(left.min(INTERRUPT_POLL)) {
                Ok(event) => self.note(event),
                Err(_) if left.is_zero() => return,
                Err(_) => {}
            }
        }
    }

    fn note(&mut self, event: Event) {
        match event {
            Event::Asked(at) => self.asked = self.asked.max(at),
            Event::Printed(at, bytes) => {
                for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
                    self.half_line.extend(piece);
                    if piece.ends_with(b"\n") {
                        self.lines.push_back((at, std::mem::take(&mut self.half_line)));
                    }
                }
            }
            Event::OutputClosed => {
                self.is_closed = true;
                if !self.half_line.is_empty() {
                    self.lines.push_back((Instant::now(), std::mem::take(&mut self.half_line)));
                }
            }
            Event::Flooded(stream) => _ = self.flooded.get_or_insert(stream),
            Event::Messages(text) => self.messages = Some(text),
        }
    }

    fn explain_silence(&mut self, limit: Duration) -> Reply {
        if interrupted() {
            return Reply::Interrupted;
        }
        if let Some(reason) = self.flood() {
            return Reply::Fault(Verdict::Flooded, reason);
        }
        if let Some(status) =
            self.group.wait(if self.is_closed { OVERTIME } else { Duration::ZERO })
        {
            return Reply::Fault(
                Verdict::Exited,
                format!("it exited without an answer ({status})"),
            );
        }
        if self.is_closed {
            return Reply::Fault(Verdict::Exited, "it closed its output".to_owned());
        }
        let clue = if !self.half_line.is_empty() {
            let text = String::from_utf8_lossy(&self.half_line).escape_debug().to_string();
            format!("It printed `{text:.80}`, but did not end the line")
        } else if streams::has_unread_line(&self.its_input) {
            "It has not read its input".to_owned()
        } else {
            "Does it hang, wait for more input, or not flush its output?".to_owned()
        };
        let reason = format!("it gave no answer within {} ms. {clue}", milliseconds(limit));
        Reply::Fault(Verdict::Timeout, reason)
    }
}
