//! The puzzle's bots: their speed, and their scores within the site's time limits.

use anyhow::{Result, anyhow};
use downrange_page_build::programs;
use serde_json::Value;

use crate::binary::{Binary, number};
use crate::puzzle::{bench, levels_of, real_levels};
use crate::scorecard::Scorecard;
use crate::scorecard::Target::{AtLeast, AtMost, Under};
use crate::workspace::{self, REFERENCE_DIR};

/// The fuel that `best` must leave on the levels outside the fuel game, in their order.
const OTHER_TARGETS: [f64; 3] = [324.0, 745.0, 725.0];

pub fn all(card: &mut Scorecard) -> Result<()> {
    rollouts(card)?;
    live_games(card)
}

fn rollouts(card: &mut Scorecard) -> Result<()> {
    let words = "run --quiet --release --locked --package downrange-puzzle --example rollouts";
    let speed: Value = serde_json::from_str(&programs::read(&mut workspace::cargo(words))?)?;
    for (key, name) in [("plain", "a plain loop"), ("one_lane", "one lane"), ("vector", "vectors")]
    {
        card.note(&format!("rollouts, {name}"), number(&speed[key]) / 1e6, "M steps/s");
    }
    let gain = number(&speed["vector"]) / number(&speed["plain"]);
    card.measure("rollouts, vectors against the plain loop", gain, AtLeast(2.5), "x");
    let same = (speed["same"] == true).then_some(()).ok_or_else(|| anyhow!("they differ"));
    card.check("rollouts, the same results", same);
    Ok(())
}

/// One game at a time, each with a core to itself.
fn live_games(card: &mut Scorecard) -> Result<()> {
    let [Some(first), Some(fuel_game), Some(caves)] =
        [real_levels("ep1")?, real_levels("ep2")?, real_levels("ep3")?]
    else {
        card.skip("live games", &format!("{REFERENCE_DIR} is unset"));
        return Ok(());
    };
    let binary = Binary::build()?;
    let best = bench(&binary, &fuel_game, "--runs 5", "")?;
    for (name, level) in levels_of(&best) {
        card.note(&format!("best, {name}"), number(&level["score"]), "l");
    }
    let total = |bench: &Value| number(&bench["total_score"]);
    card.measure("best, ep2 in all, median of five runs", total(&best), AtLeast(2504.0), "l");

    let others = bench(&binary, &[first, caves].concat(), "", "")?;
    for ((name, level), target) in levels_of(&others).zip(OTHER_TARGETS) {
        card.measure(&format!("best, {name}"), number(&level["score"]), AtLeast(target), "l");
    }
    let genetic = bench(&binary, &fuel_game, "", "--search genetic")?;
    card.measure("genetic, ep2 in all", total(&genetic), AtLeast(2400.0), "l");
    let random = bench(&binary, &fuel_game, "", "--search random")?;
    card.measure(
        "random, ep2 in all, against genetic",
        total(&random),
        Under(total(&genetic)),
        "l",
    );

    let benches = [best, others, genetic, random];
    let levels = benches.iter().flat_map(levels_of);
    let games: Vec<&Value> =
        levels.filter_map(|(_, level)| level["games"].as_array()).flatten().collect();
    let each = |key: &'static str| games.iter().map(move |game| number(&game[key]));
    let most = |key| each(key).max_by(f64::total_cmp).unwrap_or(f64::NAN);
    card.note("slowest first turn", most("first_turn_ms"), "ms");
    card.note("slowest other turn", most("slowest_later_turn_ms"), "ms");
    card.measure("late turns", each("late_turns").sum(), AtMost(0.0), "");
    Ok(())
}
