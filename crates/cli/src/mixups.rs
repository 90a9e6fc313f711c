//! Files given where another kind belongs, which their parser's complaint would not explain.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use downrange_flight::input::decode_text;
use downrange_lab::{InputError, Lesson, Scenario};
use downrange_puzzle::{Level, read_commands};
use downrange_sky::{BuiltIn, Sources};

const BYTES_LOOKED_AT: u64 = 16 << 10;
const SCRIPT_ENDINGS: [&str; 8] = ["py", "js", "mjs", "rb", "jl", "lua", "sh", "exe"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Scenario,
    Pilot,
    Script,
    Goal,
    Recording,
    Program,
    PuzzleLevel,
    PuzzleCommands,
    PuzzleRecording,
    PuzzleBench,
    System,
    Contest,
}

impl Kind {
    /// Replaces `error` with advice if `name` is plainly not of this kind.
    pub fn explain(self, name: &str, error: InputError) -> InputError {
        let advice = match Self::guess(name).filter(|found| *found != self) {
            None if self == Self::Scenario && !Path::new(name).exists() => {
                let Ok(Lesson { name, .. }) = Lesson::named(name) else { return error };
                return InputError::new(format!("that lesson's scenario is `lesson-{name}`"));
            }
            None => return error,
            Some(Self::Scenario) => "a scenario. Fly it with `downrange fly FILE`",
            Some(Self::Pilot) => "a pilot file. Name a scenario, and give it as `--pilot FILE`",
            Some(Self::Script) if self == Self::Goal && error.line.is_some() => return error,
            Some(Self::Script) => {
                "a pilot's script. Name a scenario, and give it as `--pilot FILE`"
            }
            Some(Self::Goal) => "a goal script. Give it to `evolve` or `grade` as `--goal FILE`",
            Some(Self::Recording) => {
                "JSON. If it is a recording, use `downrange replay FILE` or `downrange play FILE`"
            }
            Some(Self::PuzzleLevel) => {
                "a level of the Mars Lander puzzle. Use `downrange puzzle referee LEVEL` or \
                 `downrange play LEVEL`"
            }
            Some(Self::PuzzleCommands) => {
                "a list of puzzle commands. Use `downrange puzzle referee LEVEL --commands FILE`"
            }
            Some(Self::PuzzleRecording) => {
                "a recording of the Mars Lander puzzle. Watch it with `downrange play FILE`"
            }
            Some(Self::PuzzleBench) => {
                "a saved puzzle bench. Use `downrange puzzle bench LEVEL --compare FILE`"
            }
            Some(Self::System) => {
                "a system of bodies. Move it with `downrange sky propagate SYSTEM --years 1`"
            }
            Some(Self::Contest) => {
                "a store of the helicopter game. Watch it with `downrange arena replay FILE --watch`"
            }
            Some(Self::Program) if matches!(self, Self::PuzzleLevel | Self::PuzzleCommands) => {
                "a program. Its command goes last, as in \
                 `downrange puzzle referee open-1 -- python3 bot.py`"
            }
            Some(Self::Program) => {
                "a program. Its command goes last, as in `downrange fly mars-10km -- python3 pilot.py`"
            }
        };
        let wanted = match self {
            Self::Scenario => "a scenario in TOML",
            Self::Pilot | Self::Script => "a pilot file in TOML, or a script",
            Self::Goal => "a goal script",
            Self::Recording => "a recording",
            Self::Program => "a program",
            Self::PuzzleLevel => "a puzzle level",
            Self::PuzzleCommands => "a list of puzzle commands",
            Self::PuzzleRecording => "a puzzle recording",
            Self::PuzzleBench => "a file from `downrange puzzle bench --save`",
            Self::System => "a system of bodies",
            Self::Contest => "a contest's store",
        };
        InputError::new(format!("this must be {wanted}, but it is {advice}")).from_source(name)
    }

    /// What a file or a built-in name looks like.
    pub fn guess(name: &str) -> Option<Self> {
        let path = Path::new(name);
        if !path.exists() {
            let level = Level::built_in(name).ok().map(|_| Self::PuzzleLevel);
            let system = BuiltIn::named(name).ok().map(|_| Self::System);
            return level.or(system).or(Scenario::built_in(name).ok().map(|_| Self::Scenario));
        }
        // A pipe cannot be read again.
        let file = path.is_file().then(|| File::open(path))?.ok()?;
        let mut start = Vec::new();
        file.take(BYTES_LOOKED_AT).read_to_end(&mut start).ok()?;
        if start.starts_with(b"SQLite format 3\0") {
            return Some(Self::Contest);
        }
        let text = decode_text(&start).unwrap_or_else(|_| String::from_utf8_lossy(&start).into());
        let start = text.replace([' ', '\t', '\u{feff}'], "");
        let has_line = |wanted| start.lines().any(|line| line.starts_with(wanted));
        let ending = path.extension().unwrap_or_default();

        let is_rhai = ending.eq_ignore_ascii_case("rhai");
        if has_line("fncost(") && !has_step_function(&text) {
            return Some(Self::Goal);
        } else if is_rhai || has_step_function(&text) {
            return Some(Self::Script);
        }
        if start.starts_with("#!") || SCRIPT_ENDINGS.iter().any(|script| ending == *script) {
            return Some(Self::Program);
        }
        if Sources::recognises(&text) {
            return Some(Self::System);
        }
        let joined = start.replace(['\r', '\n'], "");
        if joined.starts_with("{\"") {
            let has_kind = |kind| joined.contains(&format!(r#""kind":"{kind}""#));
            return Some(match (has_kind("puzzle"), has_kind("puzzle_bench")) {
                (true, _) => Self::PuzzleRecording,
                (_, true) => Self::PuzzleBench,
                _ => Self::Recording,
            });
        }
        if read_commands(&text).is_ok_and(|commands| !commands.is_empty()) {
            return Some(Self::PuzzleCommands);
        }
        if has_shape_of_level(&text) {
            return Some(Self::PuzzleLevel);
        }
        let is_scenario = ["base=", "[planet]", "[vehicle]", "[start]"].into_iter().any(has_line);
        match (is_scenario, has_line("kind=")) {
            (true, false) => Some(Self::Scenario),
            (false, true) => Some(Self::Pilot),
            _ => None,
        }
    }
}

pub fn has_step_function(text: &str) -> bool {
    text.lines().any(|line| line.replace([' ', '\t'], "").starts_with("fnstep("))
}

/// Lines of numbers alone, the last of them a lander's seven, or the first a count of the pairs below.
fn has_shape_of_level(text: &str) -> bool {
    let numbers_on = |line: &str| {
        let words = line.split('#').next().unwrap_or(line).split([' ', '\t', ',', ';']);
        let mut words = words.filter(|word| !word.is_empty());
        words.try_fold(0, |count, word| word.parse::<f64>().ok().map(|_| count + 1))
    };
    let counts: Vec<_> = text.lines().map(numbers_on).filter(|count| *count != Some(0)).collect();
    matches!(counts[..], [Some(1), Some(2), Some(2), ..] | [.., Some(2), Some(7)])
}
