//! A child process that answers lines with lines, and can neither block us nor outlive us.

use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::group::Group;
use crate::threads::interrupted;

const MAX_LINE_BYTES: u64 = 65_536;
/// How long a program gets to exit by itself once its input has closed.
const GRACE: Duration = Duration::from_millis(500);
const INTERRUPT_POLL: Duration = Duration::from_millis(50);

pub struct Process {
    group: Group,
    /// To the thread that does all the blocking reads and writes.
    questions: Option<Sender<String>>,
    answers: Receiver<Vec<u8>>,
}

impl Process {
    pub fn start(name: &OsStr, arguments: &[OsString]) -> io::Result<Self> {
        let mut command = Command::new(name);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut group = Group::start(&mut command)?;
        let pipes = group.leader.stdin.take().zip(group.leader.stdout.take());
        let (input, output) = pipes.expect("both are piped");
        let ((questions, to_send), (received, answers)) = (mpsc::channel(), mpsc::channel());
        let process = Self { group, questions: Some(questions), answers };
        std::thread::Builder::new().spawn(move || converse(input, output, &to_send, &received))?;
        Ok(process)
    }

    /// The answer to `lines`, or the end of a sentence that starts "the program".
    pub fn ask(&mut self, lines: String, timeout: Duration) -> Result<String, String> {
        self.questions.as_ref().map(|questions| questions.send(lines));
        let asked = Instant::now();
        let line = loop {
            match self.answers.recv_timeout(INTERRUPT_POLL.min(timeout)) {
                Ok(line) => break line,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(self.describe_silence("closed its output"));
                }
                Err(_) if interrupted() => return Err("was interrupted".to_owned()),
                Err(_) if asked.elapsed() < timeout => {}
                Err(_) => {
                    return Err(self.describe_silence(&format!(
                        "timed out: it gave no answer within {} s. Does it hang, or not flush its output?",
                        timeout.as_secs_f64()
                    )));
                }
            }
        };
        if line.len() as u64 > MAX_LINE_BYTES {
            return Err(format!(
                "sent a bad line, longer than the limit of {MAX_LINE_BYTES} bytes"
            ));
        }
        Ok(String::from_utf8_lossy(&line).into_owned())
    }

    fn describe_silence(&mut self, if_running: &str) -> String {
        match self.group.wait(GRACE) {
            Some(status) => format!("exited before the flight ended ({status})"),
            None => if_running.to_owned(),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.questions = None;
        self.group.wait(GRACE);
    }
}

fn converse(
    mut input: ChildStdin,
    output: ChildStdout,
    questions: &Receiver<String>,
    answers: &Sender<Vec<u8>>,
) {
    let mut output = BufReader::new(output);
    for question in questions {
        // A program that has closed its input may still have something to say.
        _ = input.write_all(question.as_bytes());
        let mut line = Vec::new();
        while line.trim_ascii().is_empty() && line.len() as u64 <= MAX_LINE_BYTES {
            if !matches!(
                output.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line),
                Ok(1..)
            ) {
                return;
            }
        }
        _ = answers.send(line);
    }
    // Whatever it prints as it winds up must not meet a closed pipe.
    drop(input);
    _ = io::copy(&mut output, &mut io::sink());
}
