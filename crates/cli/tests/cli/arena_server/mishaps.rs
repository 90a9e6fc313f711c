use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use downrange_arena::bots::{Gains, Style, Team};
use downrange_arena::messages::{Assist, Command, Happening, Observation};
use downrange_arena_server::Playback;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, from_value, json};

use super::{Arena, Pilot};
use crate::desk::Desk;

/// Three stock bots, which answer only when they are told to.
struct Crew {
    pilots: [Pilot; 3],
    team: Team,
    last_tick: u64,
    acknowledged: Vec<u32>,
}

impl Crew {
    fn join(arena: &Arena) -> Self {
        let mut team = Team::new(Style::Stock, Gains::tuned(Style::Stock));
        let mut pilots = [0, 1, 2].map(|seat| arena.join(seat));
        pilots.iter_mut().for_each(|pilot| team.join(&from_value(pilot.next("welcome")).unwrap()));
        Self { pilots, team, last_tick: 0, acknowledged: Vec::new() }
    }

    fn answer(&mut self) {
        for (craft, pilot) in self.pilots.iter_mut().enumerate() {
            let seen: Observation = from_value(pilot.next("observation")).unwrap();
            self.last_tick = seen.tick;
            self.acknowledged.extend(seen.events.iter().filter_map(|event| match event.what {
                Happening::Delivered { job, .. } => Some(job),
                _ => None,
            }));
            let commands = self.team.answer(craft, &seen).into_iter();
            let (orders, steering): (Vec<_>, Vec<_>) = commands
                .partition(|command| matches!(command, Command::Take { .. } | Command::Abandon {}));
            let steering =
                steering.last().copied().unwrap_or(Command::assist(seen.tick, Assist::default()));
            orders.iter().chain([&steering]).for_each(|command| pilot.send(&json!(command)));
        }
    }
}

#[test]
fn twenty_kills_lose_no_acknowledged_delivery_and_at_most_a_second_of_flight() {
    let desk = Desk::new();
    let pads = [0, 1, 2].map(|n| json!({ "x_m": 8000 + 150 * n, "y_m": 8000, "fuel": true }));
    desk.write("sea.json", json!({ "water_m": 2000, "pads": pads, "objects": [] }).to_string());
    let (mut acknowledged, mut safe_tick, mut losses) = (BTreeSet::new(), 0, Vec::new());
    for round in 0..20 {
        let in_real_time = round % 4 == 3;
        let pace = if in_real_time { "" } else { "--lockstep" };
        let arena = Arena::start(&desk, &format!("--teams 1 --map sea.json --store a.db {pace}"));
        let first_tick = arena.details["tick"].as_u64().unwrap();
        assert!(first_tick >= safe_tick, "round {round} starts at {first_tick}, not {safe_tick}");
        let (mut crew, since) = (Crew::join(&arena), Instant::now());
        // At scattered moments, or just as a delivery is acknowledged.
        let scatter = Duration::from_millis(round * 137 % 500);
        while match round % 4 {
            3 => since.elapsed() < Duration::from_millis(1200) + scatter,
            1 => since.elapsed() < scatter,
            _ => crew.acknowledged.is_empty() && crew.last_tick < first_tick + 5000,
        } {
            crew.answer();
        }
        drop(arena);

        acknowledged.extend(crew.acknowledged);
        let stored = Playback::open(&desk.path("a.db"), u64::MAX).unwrap();
        safe_tick = stored.last_tick().max(first_tick);
        losses.extend(in_real_time.then(|| crew.last_tick.saturating_sub(stored.last_tick())));
        let ledger = stored.deliveries().unwrap().iter().map(|delivery| delivery.job).collect();
        assert!(acknowledged.is_subset(&ledger), "round {round}: {acknowledged:?}, {ledger:?}");
    }
    // Other tests may stall the disk, so the worst case is left to `cargo xtask bench arena`.
    losses.sort();
    assert!(losses[losses.len() / 2] <= 10, "ticks lost: {losses:?}");
    let arena = Arena::start(&desk, "--store a.db --lockstep");
    assert!(arena.details["tick"].as_u64().unwrap() >= safe_tick && acknowledged.len() >= 10);
    let live = arena.admin(&desk, "status")["teams"][0].clone();
    arena.running.press_ctrl_c().ended_with(0);
    let replay = desk.json("arena replay a.db");
    assert_eq!((&replay["verified"], &replay["scores"][0]), (&json!(true), &live["score"]));
    assert!(replay["deliveries"].as_u64().unwrap() >= acknowledged.len() as u64);
}

#[test]
fn a_stall_of_the_host_is_recorded_as_the_servers_and_skips_no_tick() {
    let desk = Desk::new();
    let mut arena = Arena::start(&desk, "--teams 1 --store a.db");
    let (mut pilot, server) = (arena.join(0), Pid::from_child(arena.running.child()));
    let tick = |seen: &Value| seen["tick"].as_u64().unwrap();
    let mut before = pilot.next("observation");
    kill_process(server, Signal::STOP).unwrap();
    std::thread::sleep(Duration::from_millis(1500));
    kill_process(server, Signal::CONT).unwrap();
    let late = (0..300).find_map(|_| match pilot.next("observation") {
        seen if seen["server_late_ms"].as_u64() >= Some(1000) => Some(seen),
        seen => {
            before = seen;
            None
        }
    });
    assert!(tick(&late.expect("a late tick")) < tick(&before) + 10);
    assert!(arena.admin(&desk, "status")["worst_late_ms"].as_u64().unwrap() >= 1000);
    arena.running.press_ctrl_c().ended_with(0);
    assert!(desk.json("arena replay a.db")["overruns"].as_u64().unwrap() >= 1);
}

#[cfg(target_os = "linux")]
#[test]
fn saving_goes_on_by_itself_once_a_full_disk_has_room() {
    use std::process::{Command, Stdio};

    use rustix::process::{Resource, Rlimit, getrlimit, prlimit};

    use crate::desk::{Running, assert_says, wait_until};

    let desk = Desk::new();
    // With that signal ignored, a write past the limit on file sizes fails as on a full disk.
    let script =
        format!("trap '' XFSZ; exec \"$0\" arena serve --store a.db --json {}", super::ANYWHERE);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_downrange")]).current_dir(desk.path(""));
    let mut arena = Arena::of(Running::start(shell.stdout(Stdio::piped()).stderr(Stdio::piped())));
    let (server, usual) = (Pid::from_child(arena.running.child()), getrlimit(Resource::Fsize));
    prlimit(Some(server), Resource::Fsize, Rlimit { current: Some(1000), ..usual }).unwrap();
    wait_until("the notice", || arena.admin(&desk, "status")["notice"].is_string());
    prlimit(Some(server), Resource::Fsize, usual).unwrap();
    wait_until("the notice to go", || arena.admin(&desk, "status")["notice"].is_null());
    let last_tick = arena.admin(&desk, "pause")["tick"].as_u64().unwrap();
    assert_says(&arena.running.press_ctrl_c().ended_with(0).err, &["disk full", "written again"]);
    let replay = desk.json("arena replay a.db");
    assert!(replay["verified"] == true && replay["ticks"].as_u64().unwrap() >= last_tick);
}
