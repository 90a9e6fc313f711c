//! The arena's server under load: real sockets on loopback, and stock bots in another process.

mod contest;

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::binary::{Binary, number};
use crate::scorecard::Scorecard;
use crate::scorecard::Target::{AtLeast, AtMost, Under};
use contest::Contest;

/// Long enough to hold take-offs, cruises and landings.
const LOAD_S: f64 = 180.0;
const STREAMS: usize = 30;
const SOAK_HOURS: f64 = 24.0;
const TICKS_PER_HOUR: f64 = 36_000.0;
const MOST_MB: f64 = 500.0;

pub fn all(card: &mut Scorecard) -> Result<()> {
    let binary = Binary::build()?;
    let plain = load(&binary, 30, 0)?;
    card.note("90 helicopters, the server's share of a core", plain.core_percent, "%");

    let filmed = load(&binary, 30, STREAMS)?;
    let name = |what: &str| format!("90 helicopters and 30 streams, {what}");
    card.measure(&name("ticks missed"), filmed.missed_percent, AtMost(0.0), "%");
    card.note(&name("the latest tick"), filmed.worst_late_ms, "ms");
    card.measure(&name("the slowest stream"), filmed.fewest_frames / LOAD_S, AtLeast(9.9), "Hz");
    card.measure(&name("memory"), filmed.peak_mb, Under(MOST_MB), "MB");
    let stream_percent = (filmed.core_percent - plain.core_percent) / STREAMS as f64;
    card.measure("a stream's share of a core", stream_percent, AtMost(5.0), "%");

    let crowd = load(&binary, 334, 0)?;
    card.measure("1002 helicopters, ticks missed", crowd.missed_percent, Under(0.1), "%");
    card.note("1002 helicopters, the latest tick", crowd.worst_late_ms, "ms");
    card.note("1002 helicopters, the server's share of a core", crowd.core_percent, "%");
    card.measure("1002 helicopters, memory", crowd.peak_mb, Under(MOST_MB), "MB");
    soak(card, &binary)
}

struct Load {
    /// Overruns, and observations that a bot never got.
    missed_percent: f64,
    worst_late_ms: f64,
    fewest_frames: f64,
    core_percent: f64,
    peak_mb: f64,
}

/// In real time, with a store. The server's start counts towards its share of a core.
fn load(binary: &Binary, teams: usize, streams: usize) -> Result<Load> {
    let mut contest = Contest::start(binary, teams, LOAD_S / 3600.0, false)?;
    let bots = contest.fly(teams)?;
    let videos = (0..streams).map(|team| contest.watch_video(team)).collect::<Result<Vec<_>>>()?;
    contest.order("resume")?;
    thread::sleep(Duration::from_secs_f64(LOAD_S));
    let status = contest.wait_for(|status| status["phase"] == "finished")?;
    let tally = bots.tally()?;
    ensure!(tally["logins"] == 3 * teams, "some bots lost their connection");
    let ticks = number(&status["tick"]);
    let usage = contest.kill()?;
    let frames = videos.into_iter().map(|video| video.join().unwrap_or(0));
    let skipped = number(&tally["skipped_ticks"]) / (3 * teams) as f64;
    Ok(Load {
        missed_percent: 100.0 * (number(&status["overruns"]) + skipped) / ticks,
        worst_late_ms: number(&status["worst_late_ms"]),
        fewest_frames: frames.min().unwrap_or(0) as f64,
        core_percent: 100.0 * (usage.utime + usage.stime).as_secs_f64() / LOAD_S,
        peak_mb: usage.maxrss as f64 / 1e6,
    })
}

/// 30 teams in lockstep, of which two fly, with a store, a spectator and a video stream.
fn soak(card: &mut Scorecard, binary: &Binary) -> Result<()> {
    let mut contest = Contest::start(binary, 30, 2.0 * SOAK_HOURS, true)?;
    let _bots = contest.fly(2)?;
    let _viewers = (contest.watch_video(0)?, contest.spectate()?);
    contest.order("resume")?;
    let mut peaks_mb = [0.0; 4];
    contest.wait_for(|status| {
        let quarter = (4.0 * number(&status["tick"]) / (SOAK_HOURS * TICKS_PER_HOUR)) as usize;
        let now_mb = contest.resident_mb();
        peaks_mb
            .get_mut(quarter)
            .map(|peak| *peak = if now_mb < *peak { *peak } else { now_mb })
            .is_none()
    })?;
    // The history of the time-lapse fills up during the first quarter.
    card.measure("a day in lockstep, memory in hours 18 to 24", peaks_mb[3], Under(MOST_MB), "MB");
    card.measure("against hours 6 to 12", peaks_mb[3] / peaks_mb[1], AtMost(1.1), "x");

    contest.kill()?;
    let since = Instant::now();
    contest.restart()?;
    let resumed_h = number(&contest.order("status")?["tick"]) / TICKS_PER_HOUR;
    ensure!(resumed_h > 0.99 * SOAK_HOURS, "it went on from hour {resumed_h}");
    card.measure("a restart after that day", since.elapsed().as_secs_f64(), AtMost(3.0), "s");
    Ok(())
}
