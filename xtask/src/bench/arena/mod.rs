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
const KILLS: u64 = 20;
const SOAK_HOURS: f64 = 24.0;
const TICK_S: f64 = 0.1;
const TICKS_PER_HOUR: f64 = 3600.0 / TICK_S;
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
    card.note("1002 helicopters, commands applied late", crowd.late_percent, "%");
    card.note("1002 helicopters, the server's share of a core", crowd.core_percent, "%");
    card.measure("1002 helicopters, memory", crowd.peak_mb, Under(MOST_MB), "MB");
    kills(card, &binary)?;
    soak(card, &binary)
}

struct Load {
    /// Overruns, and observations that a bot never got.
    missed_percent: f64,
    worst_late_ms: f64,
    late_percent: f64,
    fewest_frames: f64,
    core_percent: f64,
    /// An upper bound, since a child starts from the peak of its parent.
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
        late_percent: 100.0 * number(&tally["late_ticks"]) / number(&tally["observations"]),
        fewest_frames: frames.min().unwrap_or(0) as f64,
        core_percent: 100.0 * (usage.utime + usage.stime).as_secs_f64() / LOAD_S,
        peak_mb: usage.maxrss as f64 / 1e6,
    })
}

/// 90 helicopters in real time, and a server that is killed at scattered moments.
fn kills(card: &mut Scorecard, binary: &Binary) -> Result<()> {
    let mut contest = Contest::start(binary, 30, 1.0, false)?;
    contest.order("resume")?;
    let (mut most_lost_s, mut longest_s) = (0.0, 0.0);
    for round in 0..KILLS {
        let bots = contest.fly(30)?;
        thread::sleep(Duration::from_millis(1500 + round * 137 % 500));
        let asked = Instant::now();
        let seen_s = number(&contest.order("status")?["tick"]) * TICK_S;
        contest.kill()?;
        let reached_s = seen_s + asked.elapsed().as_secs_f64();
        drop(bots);
        let since = Instant::now();
        let lost_s = reached_s - contest.restart()? * TICK_S;
        keep_most(&mut most_lost_s, lost_s);
        keep_most(&mut longest_s, since.elapsed().as_secs_f64());
    }
    card.measure(&format!("{KILLS} kills, the most flight lost"), most_lost_s, AtMost(1.0), "s");
    card.measure(&format!("{KILLS} kills, the slowest restart"), longest_s, AtMost(3.0), "s");
    Ok(())
}

/// A figure that is missing stays so.
fn keep_most(most: &mut f64, value: f64) {
    if value > *most || value.is_nan() {
        *most = value;
    }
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
        peaks_mb.get_mut(quarter).map(|peak| keep_most(peak, contest.resident_mb())).is_none()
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
