//! The stock bot as a client like any other. It keeps trying until its server is back.

use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Result, bail};
use downrange_arena::bots::{Gains, Style, Team};
use downrange_arena::messages::{Assist, Command, Happening, Observation};
use serde::Serialize;
use tokio::runtime::Runtime;
use tokio::time::sleep;

use crate::client::Client;
use crate::contest::lock;
use crate::log::Log;
use crate::protocol::{Code, Message, Phase, Refusal, Role};

const RETRY: Duration = Duration::from_millis(500);

pub struct Plan {
    /// Such as `127.0.0.1:7400`.
    pub server: String,
    /// One for each team.
    pub tokens: Vec<String>,
    pub seats: Vec<usize>,
    pub style: Style,
    pub gains: Gains,
}

/// Summed over the helicopters.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Tally {
    pub logins: u64,
    pub observations: u64,
    /// Ticks of which no observation came, though the connection stood.
    pub skipped_ticks: u64,
    /// Ticks that were flown on an older command than the newest possible.
    pub late_ticks: u64,
    pub deliveries: u64,
    pub crashes: u64,
}

/// They fly until they are dropped.
pub struct Bots {
    shared: Arc<Shared>,
    lines: Receiver<String>,
    _runtime: Runtime,
}

struct Shared {
    server: String,
    log: Log,
    tally: Mutex<Tally>,
    /// How each helicopter that has stopped came to stop.
    endings: Mutex<Vec<Option<Refusal>>>,
    helicopters: usize,
}

impl Bots {
    pub fn start(plan: Plan) -> Result<Self> {
        let (runtime, (log, lines)) = (crate::watch::runtime("bots")?, Log::new());
        let Plan { server, tokens, seats, style, gains } = plan;
        let (tally, endings, helicopters) =
            (Mutex::default(), Mutex::default(), tokens.len() * seats.len());
        let shared = Arc::new(Shared { server, log, tally, endings, helicopters });
        // A few logins at a time, to stay within the server's limit on connections from one address.
        let door = Arc::new(tokio::sync::Semaphore::new(4));
        for token in tokens {
            let team = Arc::new(Mutex::new(Team::new(style, gains)));
            for &seat in &seats {
                let (shared, team, door) = (shared.clone(), team.clone(), door.clone());
                runtime.spawn(Bot { shared, team, door, token: token.clone(), seat }.run());
            }
        }
        Ok(Self { shared, lines, _runtime: runtime })
    }

    /// What has happened since the last call.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.lines.try_iter()
    }

    pub fn tally(&self) -> Tally {
        *lock(&self.shared.tally)
    }

    /// `Some` once all have stopped: at the contest's end, or because they were refused.
    pub fn ending(&self) -> Option<Result<(), Refusal>> {
        let endings = lock(&self.shared.endings);
        let refusal = endings.iter().flatten().next().cloned();
        (endings.len() == self.shared.helicopters).then_some(refusal.map_or(Ok(()), Err))
    }
}

struct Bot {
    shared: Arc<Shared>,
    team: Arc<Mutex<Team>>,
    door: Arc<tokio::sync::Semaphore>,
    token: String,
    seat: usize,
}

impl Bot {
    async fn run(self) {
        let mut last_trouble = String::new();
        let ending = loop {
            let Err(error) = self.fly(&mut last_trouble).await else { break None };
            let trouble = format!("Seat {}: {error:#}.", self.seat);
            // Coming back after a takeover would start a tug of war.
            let hopeless = [Code::WrongToken, Code::WrongProtocol, Code::NotYours, Code::TakenOver];
            match error.downcast::<Refusal>() {
                Ok(refusal) if hopeless.contains(&refusal.code) => {
                    self.shared.log.say(trouble);
                    break Some(refusal);
                }
                _ if trouble == last_trouble => {}
                _ => self.shared.log.say(format!("{trouble} Trying again.")),
            }
            last_trouble = trouble;
            sleep(RETRY).await;
        };
        lock(&self.shared.endings).push(ending);
    }

    /// Until the contest is finished.
    async fn fly(&self, last_trouble: &mut String) -> Result<()> {
        let turn = self.door.acquire().await;
        let login = Client::log_in(&self.shared.server, Role::Team, &self.token, Some(self.seat));
        let (mut client, Message::Welcome(welcome)) = login.await? else {
            bail!("the server sent no welcome");
        };
        drop(turn);
        last_trouble.clear();
        let craft = welcome.game.craft;
        self.shared
            .log
            .say(format!("Seat {}: flying craft {craft} for {}.", self.seat, welcome.name));
        lock(&self.shared.tally).logins += 1;
        lock(&self.team).join(&welcome.game);
        let mut last_tick = None;
        loop {
            match client.receive().await? {
                Message::Observation(sight) => {
                    let commands = self.answer(craft, &sight.game);
                    client.link.writer.send_all(&commands).await?;
                    self.count(&sight.game, last_tick.replace(sight.game.tick));
                }
                Message::Phase { phase: Phase::Finished } => return Ok(()),
                Message::Error(refusal) => {
                    self.shared.log.say(format!("Craft {craft}: {refusal}."));
                }
                _ => {}
            }
        }
    }

    /// Steering comes last, and always: in lockstep it ends the turn.
    fn answer(&self, craft: usize, seen: &Observation) -> Vec<Command> {
        let steers = |command: &Command| {
            matches!(command, Command::Assist { .. } | Command::Controls { .. })
        };
        let mut commands = lock(&self.team).answer(craft, seen);
        commands.sort_by_key(steers);
        if !commands.last().is_some_and(steers) {
            commands.push(Command::assist(seen.tick, Assist::default()));
        }
        commands
    }

    fn count(&self, seen: &Observation, last_tick: Option<u64>) {
        let mut tally = lock(&self.shared.tally);
        tally.observations += 1;
        tally.skipped_ticks += last_tick.map_or(0, |last| seen.tick.saturating_sub(last + 1));
        tally.late_ticks += u64::from(seen.helm.late_ticks.is_some_and(|late| late > 0));
        for event in &seen.events {
            match event.what {
                Happening::Delivered { pay, .. } => {
                    tally.deliveries += 1;
                    let (craft, score) = (event.craft, seen.score);
                    self.shared
                        .log
                        .say(format!("Craft {craft} delivered for {pay}: score {score}."));
                }
                Happening::Crashed { .. } => {
                    tally.crashes += 1;
                    self.shared.log.say(format!("Craft {} crashed.", event.craft));
                }
                _ => {}
            }
        }
    }
}
