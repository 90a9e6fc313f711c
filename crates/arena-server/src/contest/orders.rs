//! What the organiser may do.

use std::sync::Arc;

use downrange_arena::CRAFT_PER_TEAM;

use super::seats::kicked;
use super::{Contest, Desk, craft_of, lock};
use crate::protocol::{Code, Order, Refusal, Status, TeamName, TeamStatus};
use crate::store::{Entry, Journal};
use crate::tokens::new_token;

impl Contest {
    pub fn obey(&self, order: &Order) -> Result<(), Refusal> {
        let mut desk = lock(&self.desk);
        let (kind, team) = match order {
            Order::Status {} => return Ok(()),
            Order::Pause {} | Order::Resume {} => {
                desk.roster.paused = *order == Order::Pause {};
                (if desk.roster.paused { "pause" } else { "resume" }, None)
            }
            Order::Kick { team } => {
                let team = desk.find(team)?;
                desk.roster.teams[team].kicked = true;
                desk.evict(team, &kicked());
                ("kick", Some(team))
            }
            Order::Admit { team } => {
                let team = desk.find(team)?;
                desk.roster.teams[team].kicked = false;
                ("admit", Some(team))
            }
            Order::Reissue { team } => {
                let team = desk.find(team)?;
                if desk.roster.teams[team].bot {
                    let problem = "the server's own bot flies that team, and needs no new token";
                    return Err(Code::Unavailable.because(problem));
                }
                let token = new_token().map_err(|error| Code::Unavailable.because(error))?;
                desk.roster.teams[team].token.current = token;
                desk.evict(team, &Code::WrongToken.because("your team has been given a new token"));
                ("reissue", Some(team))
            }
        };
        let name = team.map_or("", |team| &desk.roster.teams[team].name);
        self.log.say(format!("Tick {}, the organiser: {kind} {name}", desk.tick).trim_end());
        self.record(|| Entry::note(desk.tick, kind, name));
        self.record(|| Entry::Roster(Box::new(desk.roster.clone())));
        if team.is_some() {
            self.stage.keys.send_replace(Arc::new(desk.roster.keys()));
        }
        self.bell.notify_one();
        Ok(())
    }

    pub fn status(&self) -> Status {
        let moment = self.moments.borrow().clone();
        let desk = lock(&self.desk);
        let teams = desk.roster.teams.iter().zip(desk.seats.chunks(CRAFT_PER_TEAM));
        let teams =
            teams.zip(moment.game.standings()).map(|((team, seats), &standing)| TeamStatus {
                name: team.name.clone(),
                token: team.token.current.clone(),
                kicked: team.kicked,
                connected: seats.iter().filter(|seat| seat.is_taken()).count(),
                standing,
            });
        Status {
            tick: moment.game.tick(),
            end_tick: desk.roster.end_tick,
            phase: self.phase(&desk, moment.game.tick()),
            notice: self.trouble(),
            saved_tick: self.journal.as_ref().map(Journal::saved_tick),
            timekeeping: desk.timekeeping,
            teams: teams.collect(),
        }
    }
}

impl Desk {
    fn find(&self, team: &TeamName) -> Result<usize, Refusal> {
        self.roster.find(team).map_err(|error| Code::NotFound.because(error))
    }

    fn evict(&mut self, team: usize, why: &Refusal) {
        for seat in 0..CRAFT_PER_TEAM {
            self.seats[craft_of(team, seat)].vacate(Some(why.clone()));
        }
    }
}
