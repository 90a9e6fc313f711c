//! Whether the NumPy example learns to land, whatever its seed.

use anyhow::Result;
use downrange_page_build::programs;
use serde_json::Value;

use crate::binary::number;
use crate::scorecard::Scorecard;
use crate::scorecard::Target::{AtLeast, AtMost};
use crate::setup::wheel::Wheel;
use crate::workspace;

pub fn numpy(card: &mut Scorecard) -> Result<()> {
    let python = Wheel::build_with_page()?.installed_with("learn", &[])?;
    for seed in 1..=5 {
        let mut example = python.script(&workspace::root().join("examples/learn_numpy.py"));
        let printed = programs::read(example.args(["--seed", &seed.to_string()]))?;
        let result: Value = serde_json::from_str(&printed)?;
        let name = format!("a linear policy on new flights, seed {seed}: landed");
        card.measure(&name, 100.0 * number(&result["landed"]), AtLeast(95.0), "%");
        card.note("  mean score", number(&result["score"]), "");
        card.measure("  training", number(&result["seconds"]), AtMost(120.0), "s");
    }
    Ok(())
}
