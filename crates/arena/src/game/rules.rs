//! Money: jobs, missions, fuel and crashes.

use downrange_math::{Real, Vec3};

use super::Game;
use crate::flight::TANK_KG;
use crate::messages::{Contract, CrashCause, Happening, Refusal, Standing, Status, rounded};
use crate::{CRAFT_PER_TEAM, Input, TICK_S, TICKS_PER_S};

const HANDLING_TICKS: u64 = 3 * TICKS_PER_S;
const WRECK_TICKS: u64 = 10 * TICKS_PER_S;
const REFUEL_KG_S: f64 = 3.0;
/// A failed job costs its pay over this.
const FAILURE_DIVISOR: i64 = 4;

impl Game {
    /// Jobs given up and taken. Where several craft ask for one job, the one nearest to it wins.
    pub(super) fn trade(&mut self, inputs: &[Input]) {
        let count = self.state.craft.len();
        let traders = inputs.iter().filter(|input| input.abandon || input.take.is_some());
        let distance_m = |input: &Input| {
            let [x_m, y_m] = self.state.craft[input.craft].helicopter.body.place_m();
            let job = self.offers().find(|job| Some(job.id) == input.take);
            job.map_or(0.0, |job| self.map.pads()[job.from].distance_m(x_m, y_m))
        };
        let traders = traders.filter(|input| input.craft < count);
        let mut traders: Vec<_> = traders.map(|input| (distance_m(input), input)).collect();
        traders.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.craft.cmp(&b.1.craft)));
        for (_, input) in traders {
            if input.abandon {
                self.fail(input.craft);
            }
            if let Some(job) = input.take {
                let what = match self.take(input.craft, job) {
                    Ok(()) => Happening::Took { job },
                    Err(reason) => Happening::Refused { job, reason },
                };
                self.report(input.craft, what);
            }
        }
    }

    fn take(&mut self, number: usize, id: u32) -> Result<(), Refusal> {
        let craft = &mut self.state.craft[number];
        if craft.status == Status::Crashed {
            return Err(Refusal::Crashed);
        }
        if craft.contract.is_some() {
            return Err(Refusal::AlreadyHasJob);
        }
        let job = self.state.board.take(id).ok_or(Refusal::NotOnOffer)?;
        craft.contract = Some(Contract { job, loaded: false });
        Ok(())
    }

    /// All that follows from where a craft is after a tick's flight.
    pub(super) fn apply_rules(&mut self, number: usize) {
        let craft = &mut self.state.craft[number];
        let place_m = craft.helicopter.body.place_m();
        craft.sweep.advance(place_m);
        if craft.status == Status::Crashed {
            craft.steering = craft.steering.filter(|_| self.state.tick <= craft.held_tick);
            if self.state.tick >= craft.reset_tick {
                let pad = self.map.nearest_pad(place_m, None);
                craft.reset(&self.map, pad);
                self.report(number, Happening::Reset { pad });
            }
            return;
        }
        let fuel_kg = &mut craft.helicopter.fuel_kg;
        let has_fuel = |pad: Option<usize>| pad.is_some_and(|pad| self.map.pads()[pad].fuel);
        if has_fuel(craft.pad) {
            *fuel_kg = (*fuel_kg + REFUEL_KG_S * TICK_S).at_most(TANK_KG);
        } else if *fuel_kg == 0.0
            && craft.helicopter.touching
            && !has_fuel(self.map.pad_at(place_m[0], place_m[1]))
        {
            return self.crash(number, CrashCause::OutOfFuel, None);
        }
        let delivered = self.handle_cargo(number);
        self.climb_ladder(number, delivered);
    }

    /// True on a delivery.
    fn handle_cargo(&mut self, number: usize) -> bool {
        let craft = &mut self.state.craft[number];
        let Some(contract @ Contract { job, loaded }) = craft.contract else { return false };
        if self.state.tick > job.deadline_tick {
            self.fail(number);
            return false;
        }
        let in_place = craft.pad == Some(contract.next_pad());
        craft.handling_ticks = if in_place { craft.handling_ticks + 1 } else { 0 };
        if craft.handling_ticks < HANDLING_TICKS {
            return false;
        }
        if loaded {
            craft.end_contract();
            let standing = self.standing(number);
            standing.score += job.pay;
            standing.deliveries += 1;
            let (from, to, pay) = (job.from, job.to, job.pay);
            self.report(number, Happening::Delivered { job: job.id, from, to, pay });
        } else {
            (craft.contract, craft.handling_ticks) = (Some(Contract { job, loaded: true }), 0);
            craft.helicopter.cargo_kg = job.cargo_kg.into();
            self.report(number, Happening::Loaded { job: job.id });
        }
        loaded
    }

    fn climb_ladder(&mut self, number: usize, delivered: bool) {
        let craft = &mut self.state.craft[number];
        let Some(mut ladder) = craft.ladder else { return };
        let passed = ladder.passes(craft, &self.map, delivered);
        craft.ladder = if passed { ladder.next() } else { Some(ladder) };
        if passed {
            let mission = ladder.mission(&self.map);
            let standing = self.standing(number);
            standing.score += mission.pay;
            standing.missions += 1;
            self.report(
                number,
                Happening::MissionPassed { mission: mission.name, pay: mission.pay },
            );
        }
    }

    fn fail(&mut self, number: usize) {
        let Some(Contract { job, .. }) = self.state.craft[number].contract else { return };
        self.state.craft[number].end_contract();
        let (fine, standing) = (job.pay / FAILURE_DIVISOR, self.standing(number));
        standing.score -= fine;
        standing.failures += 1;
        self.report(number, Happening::Failed { job: job.id, fine });
    }

    pub(super) fn crash(&mut self, number: usize, cause: CrashCause, speeds_m_s: Option<[f64; 2]>) {
        let craft = &mut self.state.craft[number];
        craft.end_contract();
        (craft.status, craft.pad, craft.wanted) = (Status::Crashed, None, None);
        craft.reset_tick = self.state.tick + WRECK_TICKS;
        let wreck = &mut craft.helicopter;
        (wreck.body.velocity_m_s, wreck.body.spin_rad_s) = (Vec3::ZERO, Vec3::ZERO);
        (wreck.rotor, wreck.controls) = Default::default();
        let fine = self.state.settings.crash_fine;
        let standing = self.standing(number);
        standing.score -= fine;
        standing.crashes += 1;
        let [speed_m_s, limit_m_s] = [0, 1].map(|i| speeds_m_s.map(|both| rounded(both[i], 100.0)));
        self.report(number, Happening::Crashed { cause, speed_m_s, limit_m_s, fine });
    }

    fn standing(&mut self, craft: usize) -> &mut Standing {
        &mut self.state.teams[craft / CRAFT_PER_TEAM]
    }
}
