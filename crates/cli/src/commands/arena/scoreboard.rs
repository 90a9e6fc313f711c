//! A contest's standings as text.

use downrange_arena::TICKS_PER_S;
use downrange_arena::messages::Standing;
use downrange_arena_server::protocol::{Phase, Status};

use crate::wording::counted;

/// Hours, minutes and seconds of play.
pub fn clock(tick: u64) -> String {
    let time_s = tick / TICKS_PER_S;
    format!("{}:{:02}:{:02}", time_s / 3600, time_s / 60 % 60, time_s % 60)
}

/// Teams in order of number, each with its label, come out best first.
pub fn table(teams: impl Iterator<Item = (Standing, String)>) -> String {
    let mut teams: Vec<_> = teams.enumerate().collect();
    teams.sort_by_key(|(_, (standing, _))| -standing.score);
    let rows = teams.into_iter().map(|(team, (standing, label))| {
        let Standing { score, deliveries, failures, crashes, .. } = standing;
        format!("{team:>4} {score:>9} {deliveries:>11} {failures:>7} {crashes:>8}  {label}\n")
    });
    format!("team     score  deliveries  failed  crashes\n{}", rows.collect::<String>())
}

pub fn of_status(status: &Status) -> String {
    let phase = match status.phase {
        Phase::Running => "Running",
        Phase::Paused => "Paused",
        Phase::Finished => "Finished",
    };
    let end = status.end_tick.map(|end| format!(" of {}", clock(end))).unwrap_or_default();
    let overruns = counted(status.timekeeping.overruns, "overrun");
    let notice = status.notice.as_ref().map(|text| format!("error: {text}\n")).unwrap_or_default();
    let teams = status.teams.iter().map(|team| {
        let state = match team.kicked {
            true => "kicked".to_owned(),
            false => format!("{} connected", team.connected),
        };
        (team.standing, format!("{} ({state})", team.name))
    });
    format!("{phase} at {}{end}, with {overruns}.\n{notice}{}", clock(status.tick), table(teams))
}
