//! The speed of a script, against the bare kernel's in the same run.

use std::process::Command;
use std::time::Instant;

use anyhow::Result;
use downrange_page_build::programs;
use serde_json::Value;

use super::engine::bare_kernel;
use crate::binary::{Binary, number};
use crate::scorecard::Scorecard;
use crate::scorecard::Target::AtLeast;
use crate::workspace::{self, REFERENCE_DIR};

const ROUNDS: usize = 5;
const TRIAL: &str = "trial mars-10km --rough --pilot examples/classic.rhai --runs 500 --threads 1";

pub fn all(card: &mut Scorecard) -> Result<()> {
    let (binary, kernel) = (Binary::build()?, bare_kernel()?);
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        if let Some(kernel) = &kernel {
            let rates: Value = serde_json::from_str(&programs::read(&mut Command::new(kernel))?)?;
            theirs.push(number(&rates["scalar_steps_per_s"]));
        }
        let started = Instant::now();
        let steps = number(&binary.json(&workspace::root(), TRIAL)?["steps"]);
        ours.push(steps / started.elapsed().as_secs_f64());
    }
    let [ours, theirs] = [ours, theirs].map(|rates| rates.into_iter().max_by(f64::total_cmp));
    let (ours, name) = (ours.unwrap_or(f64::NAN), "the script against the scalar bare kernel");
    card.note("the classic script, one thread", ours / 1e6, "M steps/s");
    match theirs {
        Some(theirs) => {
            card.note("bare kernel, scalar", theirs / 1e6, "M steps/s");
            card.measure(name, 100.0 * ours / theirs, AtLeast(1.5), "%");
        }
        None => card.skip(name, &format!("{REFERENCE_DIR} is unset")),
    }
    Ok(())
}
