//! Files given where another kind belongs, which their parser's complaint would not explain.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use downrange_lab::InputError;

const BYTES_LOOKED_AT: u64 = 16 << 10;
const SCRIPT_ENDINGS: [&str; 8] = ["py", "js", "mjs", "rb", "jl", "lua", "sh", "exe"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Scenario,
    Pilot,
    Recording,
    Program,
}

impl Kind {
    /// Replaces `error` with advice if the file `name` is plainly not of this kind.
    pub fn explain(self, name: &str, error: InputError) -> InputError {
        let advice = match Self::guess(Path::new(name)).filter(|found| *found != self) {
            None => return error,
            Some(Self::Scenario) => "a scenario. Fly it with `downrange fly FILE`",
            Some(Self::Pilot) => "a pilot file. Name a scenario, and give it as `--pilot FILE`",
            Some(Self::Recording) => {
                "JSON. If it is a recording, use `downrange replay FILE` or `downrange play FILE`"
            }
            Some(Self::Program) => {
                "a program. Its command goes last, as in `downrange fly mars-10km -- python3 pilot.py`"
            }
        };
        let wanted = match self {
            Self::Scenario => "a scenario in TOML",
            Self::Pilot => "a pilot file in TOML",
            Self::Recording => "a recording",
            Self::Program => "a program",
        };
        InputError::new(format!("this must be {wanted}, but it is {advice}")).from_source(name)
    }

    fn guess(path: &Path) -> Option<Self> {
        // A pipe cannot be read again.
        let file = path.is_file().then(|| File::open(path))?.ok()?;
        let mut start = Vec::new();
        file.take(BYTES_LOOKED_AT).read_to_end(&mut start).ok()?;
        let start = String::from_utf8_lossy(&start).replace([' ', '\t', '\u{feff}'], "");
        let has_line = |wanted| start.lines().any(|line| line.starts_with(wanted));
        let ending = path.extension().unwrap_or_default();

        if start.starts_with("#!") || SCRIPT_ENDINGS.iter().any(|script| ending == *script) {
            return Some(Self::Program);
        }
        if start.replace(['\r', '\n'], "").starts_with("{\"") {
            return Some(Self::Recording);
        }
        let is_scenario = ["base=", "[planet]", "[vehicle]", "[start]"].into_iter().any(has_line);
        match (is_scenario, has_line("kind=")) {
            (true, false) => Some(Self::Scenario),
            (false, true) => Some(Self::Pilot),
            _ => None,
        }
    }
}
