//! The thread that plays the game.

use std::collections::VecDeque;
use std::sync::{Arc, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use downrange_arena::messages::{Event, Happening};
use downrange_arena::{CRAFT_PER_TEAM, Game, Input, TICKS_PER_S};

use super::clock::{Clock, SLACK, TICK};
use super::{Contest, Desk, Moment, lock, phase_of};
use crate::protocol::Phase;
use crate::store::{CHECKPOINT_TICKS, Entry, Journal, Played};
use crate::watch::{Frame, News, Show};

/// In lockstep, how long one who has answered waits for one who has not.
const PATIENCE: Duration = Duration::from_secs(1);
/// With this much unsaved, the contest pauses rather than fill the memory.
const MOST_UNSAVED_TICKS: u64 = 300 * TICKS_PER_S;

pub struct Ticker {
    contest: Arc<Contest>,
    game: Game,
    clock: Clock,
    phase: Phase,
    overrun_ms: u64,
    /// Deliveries that their teams will hear of once they are on the disk.
    unsaved: VecDeque<Event>,
    news: News,
    /// When lockstep began to wait for the last answers to this tick.
    waiting_since: Option<Instant>,
}

enum Next {
    Play(Vec<Input>),
    /// Nothing is due, but spectators should see who comes and goes.
    Idle,
    Stop,
}

impl Contest {
    pub(super) fn phase(&self, desk: &Desk, tick: u64) -> Phase {
        // Lockstep can outrun a sound disk. It then just waits, and the bots need not know.
        let is_news = || !self.is_lockstep() || self.trouble().is_some();
        match phase_of(&desk.roster, tick) {
            Phase::Running if self.has_outrun_disk(tick) && is_news() => Phase::Paused,
            phase => phase,
        }
    }

    fn has_outrun_disk(&self, tick: u64) -> bool {
        tick >= self.saved_tick(tick) + MOST_UNSAVED_TICKS
    }

    /// Without a store, there is nothing to wait for.
    fn saved_tick(&self, tick: u64) -> u64 {
        self.journal.as_ref().map_or(tick, Journal::saved_tick)
    }

    pub(super) fn trouble(&self) -> Option<String> {
        self.journal.as_ref().and_then(Journal::trouble)
    }
}

impl Ticker {
    pub fn new(contest: Arc<Contest>, game: Game) -> Self {
        // Whoever was flying before a restart has gone.
        if game.tick() > 0 {
            lock(&contest.desk).seats.iter_mut().for_each(|seat| seat.input.release());
        }
        let phase = contest.moments.borrow().phase;
        let mut ticker = Self {
            contest,
            game,
            clock: Clock::starting(Instant::now()),
            phase,
            overrun_ms: 0,
            unsaved: VecDeque::new(),
            news: News::default(),
            waiting_since: None,
        };
        ticker.show();
        ticker
    }

    pub fn run(mut self) {
        let contest = self.contest.clone();
        self.clock = Clock::starting(Instant::now());
        loop {
            match self.wait(&contest) {
                Next::Play(inputs) => self.play(inputs),
                Next::Idle => {}
                Next::Stop => break,
            }
            self.give_receipts();
            self.publish();
            self.show();
        }
        contest.record(|| Entry::Checkpoint(Box::new(self.game.clone())));
        contest.record(|| Entry::note(self.game.tick(), "stop", ""));
    }

    fn wait(&mut self, contest: &Contest) -> Next {
        let idle_until = Instant::now() + TICK;
        let mut desk = lock(&contest.desk);
        let mut grace_until = None;
        loop {
            let (now, phase) = (Instant::now(), contest.phase(&desk, self.game.tick()));
            let due = match phase {
                _ if desk.stopping => return Next::Stop,
                _ if self.owes_last_receipts(phase) => None,
                _ if phase != self.phase => return Next::Idle,
                Phase::Running if contest.is_lockstep() => self.lockstep_due(&desk, now),
                // If the whole process was held up, answers are still waiting in the sockets.
                Phase::Running if now > self.clock.due + SLACK => {
                    Some(*grace_until.get_or_insert(now + SLACK))
                }
                Phase::Running => Some(self.clock.due),
                Phase::Paused | Phase::Finished => None,
            };
            let until = match due {
                Some(due) if due <= now => return Next::Play(self.collect(desk)),
                None if idle_until <= now => return Next::Idle,
                due => due.unwrap_or(idle_until),
            };
            let woken = contest.bell.wait_timeout(desk, until - now);
            desk = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    fn lockstep_due(&mut self, desk: &Desk, now: Instant) -> Option<Instant> {
        desk.guests_answered().next().filter(|_| !self.contest.has_outrun_disk(desk.tick))?;
        let since = *self.waiting_since.get_or_insert(now);
        Some(if desk.all_answered() { now } else { since + PATIENCE })
    }

    /// No tick follows the last to carry its receipts, so it is not told until they are saved.
    fn owes_last_receipts(&self, phase: Phase) -> bool {
        phase == Phase::Finished && !self.unsaved.is_empty() && self.contest.trouble().is_none()
    }

    fn collect(&mut self, mut desk: MutexGuard<Desk>) -> Vec<Input> {
        let ran_out = self.waiting_since.take().is_some_and(|since| since.elapsed() >= PATIENCE);
        desk.tick += 1;
        let inputs = desk.seats.iter_mut().enumerate().map(|(craft, seat)| {
            seat.lagging |= ran_out && seat.is_taken() && !seat.answered;
            seat.answered = false;
            std::mem::replace(&mut seat.input, Input::new(craft))
        });
        inputs.filter(|input| !input.is_empty()).collect()
    }

    fn play(&mut self, inputs: Vec<Input>) {
        self.game.step(&inputs);
        let (contest, tick) = (&self.contest, self.game.tick());
        let is_delivery = |event: &&Event| matches!(event.what, Happening::Delivered { .. });
        let deliveries: Vec<Event> =
            self.game.events().iter().filter(is_delivery).copied().collect();
        self.unsaved.extend(&deliveries);
        self.news.add(self.game.events());
        let frame = Frame::is_due(tick).then(|| Arc::new(Frame::of(&self.game.snapshot())));
        if let Some(frame) = &frame {
            lock(&contest.stage.history).push(frame.clone());
        }
        contest.record(|| Entry::Played(Played { tick, inputs, deliveries, frame }));
        if tick.is_multiple_of(CHECKPOINT_TICKS) {
            contest.record(|| Entry::Checkpoint(Box::new(self.game.clone())));
        }

        let mut desk = lock(&contest.desk);
        for event in self.game.events().iter().filter(|event| !is_delivery(event)) {
            desk.seats[event.craft].tell(tick, *event);
        }
        if !contest.is_lockstep() {
            let lateness = self.clock.advance(Instant::now());
            let late_ms = lateness.unwrap_or_else(|late| late).as_millis() as u64;
            desk.timekeeping.worst_late_ms = desk.timekeeping.worst_late_ms.max(late_ms);
            if lateness.is_err() {
                self.overrun_ms += late_ms;
                desk.timekeeping.overruns += 1;
                contest.record(|| Entry::note(tick, "overrun", format!("{late_ms} ms")));
                let count = desk.timekeeping.overruns;
                if count.is_power_of_two() {
                    let line = format!("Tick {tick} was {late_ms} ms late (overrun {count}).");
                    contest.log.say(line);
                }
            }
        }
    }

    fn give_receipts(&mut self) {
        let tick = self.game.tick();
        let saved_tick = self.contest.saved_tick(tick);
        while let Some(event) = self.unsaved.pop_front_if(|event| event.tick <= saved_tick) {
            lock(&self.contest.desk).seats[event.craft].tell(tick, event);
        }
    }

    /// Tells the helicopters, if there is a new tick or a new phase.
    fn publish(&mut self) {
        let (contest, tick) = (&self.contest, self.game.tick());
        let phase = contest.phase(&lock(&contest.desk), tick);
        if self.owes_last_receipts(phase) {
            return;
        }
        if phase != self.phase {
            (self.phase, self.waiting_since) = (phase, None);
            self.clock = Clock::starting(Instant::now());
            if phase == Phase::Finished {
                contest.record(|| Entry::Checkpoint(Box::new(self.game.clone())));
                contest.record(|| Entry::note(tick, "finish", ""));
            }
        } else if contest.moments.borrow().game.tick() == tick {
            return;
        }
        let mut unsaved_pay = vec![0; self.game.standings().len()];
        for event in &self.unsaved {
            if let Happening::Delivered { pay, .. } = event.what {
                unsaved_pay[event.craft / CRAFT_PER_TEAM] += pay;
            }
        }
        let (game, overrun_ms) = (self.game.clone(), self.overrun_ms);
        contest.moments.send_replace(Arc::new(Moment { game, phase, unsaved_pay, overrun_ms }));
    }

    fn show(&mut self) {
        let contest = &self.contest;
        let connected = lock(&contest.desk).seats.iter().map(|seat| seat.is_taken()).collect();
        contest.stage.present(Show {
            snapshot: self.game.snapshot(),
            phase: self.phase,
            notice: contest.trouble(),
            connected,
            news: self.news.clone(),
        });
    }
}
