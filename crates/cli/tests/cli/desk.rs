//! An empty folder in which a test runs the binary, as a user would.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// An evolution that is over in a moment.
pub const BRIEF_EVOLVE: &str =
    "evolve mars-10km --rough --pilot classic --generations 2 --population 4 --flights 2 --runs 20";

pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With a stand-in for the page, which test builds lack, for `play --page page`.
    pub fn with_page() -> Self {
        let desk = Self::new();
        desk.write("page/index.html", "<!doctype html><title>Stand-in</title>");
        desk.write("page/assets/main.js", "console.log('again');\n".repeat(500));
        desk.write("page/assets/engine.wasm", b"\0asm\x01\0\0\0");
        desk.write("page/assets/two words.css", "body { margin: 0 }");
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn read_json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// The sorted names in a folder.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().display().to_string()).collect();
        names.sort();
        names
    }

    /// `downrange WORDS`, with its output piped.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_downrange"));
        command.current_dir(self.0.path()).args(words.split_whitespace());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, words: &str) -> Ran {
        self.command(words).output().unwrap().into()
    }

    /// The result of a command that must succeed, with `--json`.
    pub fn json(&self, words: &str) -> Value {
        let (ours, program) = words.split_at(words.find(" -- ").unwrap_or(words.len()));
        self.run(&format!("{ours} --json {program}")).ended_with(0).json()
    }

    /// Asserts that a command is refused as bad input, with a message that has all these parts.
    #[track_caller]
    pub fn refuses(&self, words: &str, parts: &[&str]) {
        let ran = self.run(words).ended_with(2);
        assert_eq!(ran.out, "", "`{words}` printed a result");
        assert_says(&ran.err, parts);
    }
}

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn ended_with(self, status: i32) -> Self {
        assert!(self.status == Some(status) && !self.err.contains("panicked"), "{self:#?}");
        self
    }

    /// Fails unless the whole output is one object.
    pub fn json(&self) -> Value {
        Value::Object(serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:#?}")))
    }
}

/// A command that runs on, and that a failed test does not leave behind.
pub struct Running(pub Option<Child>);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self(Some(command.spawn().unwrap()))
    }

    pub fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }

    #[cfg(unix)]
    pub fn press_ctrl_c(mut self) -> Ran {
        use rustix::process::{Pid, Signal, kill_process};
        kill_process(Pid::from_child(self.child()), Signal::INT).unwrap();
        wait_until("the command to stop", || self.child().try_wait().unwrap().is_some());
        self.0.take().unwrap().wait_with_output().unwrap().into()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            _ = child.kill();
            _ = child.wait();
        }
    }
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is missing from: {text}");
    }
}

#[track_caller]
#[cfg_attr(not(unix), expect(dead_code))]
pub fn wait_until(what: &str, mut has_happened: impl FnMut() -> bool) {
    let since = Instant::now();
    while !has_happened() {
        assert!(since.elapsed() < Duration::from_secs(60), "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
