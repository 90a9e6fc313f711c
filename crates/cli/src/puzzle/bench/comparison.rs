//! A bench beside a saved one, on the levels that both have played.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Results;
use crate::wording::counted;

#[derive(Serialize)]
pub struct Comparison {
    earlier_bot: String,
    /// For each level of the new bench, its median score less the earlier one.
    pub changes: Vec<Option<f64>>,
    /// Their sum.
    pub change: f64,
    better: u64,
    worse: u64,
    same: u64,
}

impl Comparison {
    pub fn new(earlier: &Results, now: &Results) -> Self {
        let scores: BTreeMap<&str, f64> = earlier
            .levels
            .iter()
            .filter_map(|level| Some((&*level.level, level.score()?)))
            .collect();
        let changes: Vec<Option<f64>> = now
            .levels
            .iter()
            .map(|level| Some(level.score()? - scores.get(&*level.level)?))
            .collect();
        let count = |is_so: fn(f64) -> bool| {
            changes.iter().flatten().filter(|&&change| is_so(change)).count() as u64
        };
        Self {
            earlier_bot: earlier.bot.clone(),
            change: changes.iter().flatten().fold(0.0, |sum, change| sum + change),
            better: count(|change| change > 0.0),
            worse: count(|change| change < 0.0),
            same: count(|change| change == 0.0),
            changes,
        }
    }

    pub fn sentence(&self) -> String {
        let Self { change, better, worse, same, .. } = self;
        format!(
            "Against the saved run: {change:+} over {} in common; {better} better, {worse} worse, \
             {same} the same.\n",
            counted(better + worse + same, "level"),
        )
    }
}
