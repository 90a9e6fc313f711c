//! The Gymnasium environments against LunarLander, in the same run on one thread.

use anyhow::Result;
use downrange_page_build::programs;
use serde_json::Value;

use crate::binary::number;
use crate::scorecard::Scorecard;
use crate::scorecard::Target::AtLeast;
use crate::setup::wheel::Wheel;
use crate::workspace;

const LUNAR_LANDER: [&str; 2] = ["box2d==2.3.10", "pygame-ce==2.5.8"];

pub fn all(card: &mut Scorecard) -> Result<()> {
    let python = Wheel::build_with_page()?.installed_with("lunar-lander", &LUNAR_LANDER)?;
    let mut script = python.script(&workspace::root().join("xtask/python/time_envs.py"));
    let rates: Value = serde_json::from_str(&programs::read(&mut script)?)?;
    let theirs = number(&rates["lunar_lander"]);
    card.note("LunarLander-v3", theirs / 1e3, "k steps/s");
    for (name, key, target) in [("one", "single", 10.0), ("1024 at once", "vector", 200.0)] {
        let ours = number(&rates[key]);
        card.note(&format!("MarsDescent-v0, {name}"), ours / 1e3, "k steps/s");
        card.measure("  against LunarLander-v3", ours / theirs, AtLeast(target), "x");
    }
    Ok(())
}
