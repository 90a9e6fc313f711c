//! Each helicopter's place at the desk: who flies it, its next input, and its untold events.

use std::collections::VecDeque;
use std::sync::Arc;

use downrange_arena::messages::{Command, Event};
use downrange_arena::{CRAFT_PER_TEAM, Input};
use tokio::sync::oneshot;

use super::{Contest, Desk, craft_of, lock};
use crate::protocol::{Code, Login, Refusal, Role};

/// Past this many untold events, the oldest are dropped.
const MOST_EVENTS: usize = 64;

pub(super) struct Seat {
    pub input: Input,
    occupant: Option<Occupant>,
    /// Each with the tick from which it may be told.
    events: VecDeque<(u64, Event)>,
    /// Has steered in answer to the present tick.
    pub answered: bool,
    /// Lockstep no longer waits for it, until it steers again.
    pub lagging: bool,
}

struct Occupant {
    ticket: u64,
    eviction: oneshot::Sender<Refusal>,
}

impl Seat {
    pub fn new(craft: usize) -> Self {
        let (input, events) = (Input::new(craft), VecDeque::new());
        Self { input, occupant: None, events, answered: false, lagging: false }
    }

    pub fn is_taken(&self) -> bool {
        self.occupant.is_some()
    }

    pub fn tell(&mut self, tick: u64, event: Event) {
        if self.events.len() == MOST_EVENTS {
            self.events.pop_front();
        }
        self.events.push_back((tick, event));
    }

    /// The failsafe flies from the next tick, unless somebody steers first.
    pub fn vacate(&mut self, why: Option<Refusal>) {
        if let Some(occupant) = self.occupant.take() {
            self.input.release();
            (self.answered, self.lagging) = (false, false);
            _ = why.map(|why| occupant.eviction.send(why));
        }
    }
}

/// The right to fly one helicopter, until it is dropped or another takes over.
pub struct Ticket {
    contest: Arc<Contest>,
    number: u64,
    pub craft: usize,
}

pub enum Entrance {
    Pilot(Ticket, oneshot::Receiver<Refusal>),
    Organiser,
    Relay,
}

impl Contest {
    pub fn log_in(self: &Arc<Self>, login: &Login) -> Result<Entrance, Refusal> {
        let mut desk = lock(&self.desk);
        let (role, team) = desk.roster.holder_of(&login.token).ok_or_else(Refusal::wrong_token)?;
        // Asking for a helicopter is asking as a team.
        let as_team = login.seat.or(login.craft).map(|_| Role::Team);
        if let Some(wanted) = login.role.or(as_team).filter(|&wanted| wanted != role) {
            let problem = format!("that is {} token, and not {}", role.whose(), wanted.whose());
            return Err(Code::WrongToken.because(problem));
        }
        match role {
            Role::Organiser => return Ok(Entrance::Organiser),
            Role::Relay => return Ok(Entrance::Relay),
            Role::Team => {}
        }
        if desk.roster.teams[team].kicked {
            return Err(kicked());
        }
        let craft = match (login.craft, login.seat.unwrap_or(0)) {
            (Some(_), _) if login.seat.is_some() => {
                return Err(Code::BadMessage.because("login: give `seat` or `craft`, not both"));
            }
            (Some(craft), _) if craft / CRAFT_PER_TEAM == team => craft,
            (Some(craft), _) => return Err(Refusal::not_yours(craft, team)),
            (None, seat) if seat < CRAFT_PER_TEAM => craft_of(team, seat),
            (None, seat) => {
                let problem = format_args!("your team has seats 0, 1 and 2, and no seat {seat}");
                return Err(Code::NotYours.because(problem));
            }
        };
        desk.tickets_issued += 1;
        let (number, (eviction, evicted)) = (desk.tickets_issued, oneshot::channel());
        let seat = &mut desk.seats[craft];
        seat.vacate(Some(Code::TakenOver.because("another login has taken this helicopter")));
        seat.occupant = Some(Occupant { ticket: number, eviction });
        Ok(Entrance::Pilot(Ticket { contest: self.clone(), number, craft }, evicted))
    }
}

pub(super) fn kicked() -> Refusal {
    Code::Kicked.because("the organiser has shut your team out")
}

impl Ticket {
    pub fn command(&self, command: &Command) -> Result<(), Refusal> {
        let mut desk = lock(&self.contest.desk);
        let now = desk.tick;
        let Some(seat) = self.seat(&mut desk) else { return Ok(()) };
        // After a restart, a client may answer a tick that is now still to come. Unless that is
        // brought back to the present, it would outrank the answers that follow it.
        let mut command = *command;
        let answered = match &mut command {
            Command::Controls { tick, .. } | Command::Assist { tick, .. } => {
                *tick = tick.map(|tick| tick.min(now));
                Some(tick.unwrap_or(now))
            }
            Command::Take { .. } | Command::Abandon {} => None,
        };
        seat.input.add(&command).map_err(|error| Code::NotFinite.because(error))?;
        if let Some(answered) = answered {
            (seat.answered, seat.lagging) = (seat.answered || answered == now, false);
            if self.contest.is_lockstep() && desk.may_wake_lockstep(self.craft) {
                self.contest.bell.notify_one();
            }
        }
        Ok(())
    }

    /// Each event is given once.
    pub fn events_until(&self, tick: u64) -> Vec<Event> {
        let mut desk = lock(&self.contest.desk);
        let Some(seat) = self.seat(&mut desk) else { return Vec::new() };
        let count = seat.events.iter().take_while(|(due, _)| *due <= tick).count();
        seat.events.drain(..count).map(|(_, event)| event).collect()
    }

    fn seat<'a>(&self, desk: &'a mut Desk) -> Option<&'a mut Seat> {
        let seat = &mut desk.seats[self.craft];
        seat.occupant.as_ref().is_some_and(|found| found.ticket == self.number).then_some(seat)
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        if let Some(seat) = self.seat(&mut lock(&self.contest.desk)) {
            seat.vacate(None);
        }
        self.contest.bell.notify_one();
    }
}

impl Desk {
    /// The server's own bots never move lockstep on, or it would race with nobody there.
    pub fn guests_answered(&self) -> impl Iterator<Item = usize> {
        let is_guest = |craft: usize| !self.roster.teams[craft / CRAFT_PER_TEAM].bot;
        (0..self.seats.len()).filter(move |&craft| self.seats[craft].answered && is_guest(craft))
    }

    pub fn all_answered(&self) -> bool {
        self.seats.iter().all(|seat| seat.answered || seat.lagging || !seat.is_taken())
    }

    /// The last answer ends the wait, and the first guest's starts the time limit.
    fn may_wake_lockstep(&self, craft: usize) -> bool {
        self.all_answered() || self.guests_answered().eq([craft])
    }
}
