//! What each helicopter, and a spectator, is told of the game.

use downrange_math::{Real, Vec3};

use super::{Craft, Game};
use crate::flight::TANK_KG;
use crate::map::{ObjectKind, SIZE_M};
use crate::messages::{
    Assist, Blip, Controls, CraftView, Helm, Job, Observation, Snapshot, Status, Welcome, rounded,
};
use crate::{CRAFT_PER_TEAM, TICK_S, TICKS_PER_S};

const RADAR_RANGE_M: f64 = 1000.0;
const MOST_BLIPS: usize = 8;
const MOST_OFFERS: usize = 24;

/// Each of these panics if there is no such craft.
impl Game {
    pub fn welcome(&self, craft: usize) -> Welcome {
        assert!(craft < self.state.craft.len(), "there is no craft {craft}");
        let lights = self.map.objects().iter().filter(|object| object.kind == ObjectKind::Light);
        Welcome {
            craft,
            team: craft / CRAFT_PER_TEAM,
            tick_s: TICK_S,
            size_m: SIZE_M,
            water_m: self.map.water_m(),
            tank_kg: TANK_KG,
            crash_fine: self.state.settings.crash_fine,
            pads: self.map.pads().to_vec(),
            blind_zone: self.map.blind_zone(),
            lights: lights.copied().collect(),
        }
    }

    pub fn observe(&self, number: usize) -> Observation {
        let (craft, tick) = (&self.state.craft[number], self.state.tick);
        let (helicopter, view) = (&craft.helicopter, self.view(number));
        let (body, axes) = (&helicopter.body, helicopter.body.axes());
        let sighted = !self.map.is_blind(body.position_m.x, body.position_m.y);
        let listing = sighted && (tick + number as u64).is_multiple_of(TICKS_PER_S);
        let [pitch_deg_s, roll_deg_s, turn_deg_s] =
            axes.angle_rates_deg_s(body.spin_rad_s).map(fine);
        Observation {
            tick,
            status: craft.status,
            pad: craft.pad,
            position_m: sighted.then_some(view.position_m),
            velocity_m_s: sighted.then_some(view.velocity_m_s),
            altitude_m: view.position_m[2],
            height_m: fine(craft.height_m(&self.map).at_least(0.0)),
            climb_m_s: view.velocity_m_s[2],
            airspeed_m_s: axes.ahead_and_right(body.velocity_m_s - self.wind_m_s).map(coarse),
            pitch_deg: view.pitch_deg,
            roll_deg: view.roll_deg,
            heading_deg: view.heading_deg,
            pitch_deg_s,
            roll_deg_s,
            turn_deg_s,
            fuel_kg: view.fuel_kg,
            mass_kg: coarse(helicopter.mass_kg()),
            power_kw: coarse(helicopter.rotor.power_w / 1e3),
            helm: helm(craft, tick),
            score: self.state.teams[number / CRAFT_PER_TEAM].score,
            mission: craft.ladder.map(|ladder| ladder.mission(&self.map)),
            job: craft.contract,
            events: self
                .state
                .events
                .iter()
                .filter(|event| event.craft == number)
                .copied()
                .collect(),
            radar: if sighted { self.radar(number) } else { Vec::new() },
            offers: if listing { self.nearest_offers(body.place_m()) } else { Vec::new() },
            terrain: craft.sweep.sector().filter(|_| sighted).map(|at| self.map.tops().sector(at)),
        }
    }

    /// The truth about one craft, as for its camera.
    pub fn view(&self, number: usize) -> CraftView {
        let craft = &self.state.craft[number];
        let (body, axes) = (&craft.helicopter.body, craft.helicopter.body.axes());
        let heading_deg = fine(axes.heading_deg());
        CraftView {
            status: craft.status,
            mode: craft.mode(),
            position_m: <[f64; 3]>::from(body.position_m).map(fine),
            velocity_m_s: <[f64; 3]>::from(body.velocity_m_s).map(fine),
            pitch_deg: fine(axes.pitch_deg()),
            roll_deg: fine(axes.roll_deg()),
            heading_deg: if heading_deg < 360.0 { heading_deg } else { 0.0 },
            fuel_kg: fine(craft.helicopter.fuel_kg),
            job: craft.contract,
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            tick: self.state.tick,
            wind_m_s: [self.wind_m_s.x, self.wind_m_s.y].map(coarse),
            craft: (0..self.state.craft.len()).map(|number| self.view(number)).collect(),
            teams: self.state.teams.clone(),
            offers: self.offers().copied().collect(),
            events: self.state.events.clone(),
        }
    }

    fn radar(&self, own: usize) -> Vec<Blip> {
        let here_m = self.state.craft[own].helicopter.body.position_m;
        let mut seen = Vec::new();
        for (number, craft) in self.state.craft.iter().enumerate() {
            let there_m = craft.helicopter.body.position_m;
            let range_m2 = (there_m - here_m).length_squared();
            if range_m2 < RADAR_RANGE_M.squared()
                && number != own
                && craft.status != Status::Crashed
                && !self.map.is_blind(there_m.x, there_m.y)
            {
                seen.push((range_m2, number));
            }
        }
        let shown = |vector: Vec3| <[f64; 3]>::from(vector).map(coarse);
        let blips = nearest(seen, MOST_BLIPS).map(|craft| {
            let body = &self.state.craft[craft].helicopter.body;
            Blip {
                craft,
                position_m: shown(body.position_m),
                velocity_m_s: shown(body.velocity_m_s),
            }
        });
        blips.collect()
    }

    fn nearest_offers(&self, [x_m, y_m]: [f64; 2]) -> Vec<Job> {
        let jobs: Vec<&Job> = self.offers().collect();
        let distances = jobs.iter().map(|job| self.map.pads()[job.from].distance_m(x_m, y_m));
        nearest(distances.zip(0..).collect(), MOST_OFFERS).map(|index| *jobs[index]).collect()
    }
}

/// The numbers of the `most` least distances, in order.
fn nearest(mut distances: Vec<(f64, usize)>, most: usize) -> impl Iterator<Item = usize> {
    // Distances are never negative, so their bits are in the same order as they are.
    let order = |&(distance, number): &(f64, usize)| (distance.to_bits(), number);
    if distances.len() > most {
        distances.select_nth_unstable_by_key(most, order);
        distances.truncate(most);
    }
    distances.sort_unstable_by_key(order);
    distances.into_iter().map(|(_, number)| number)
}

fn helm(craft: &Craft, tick: u64) -> Helm {
    let answered = craft.steering.and_then(|steering| steering.tick);
    let Controls { collective, pitch, roll, pedal } = craft.helicopter.controls;
    let [collective, pitch, roll, pedal] =
        [collective, pitch, roll, pedal].map(|x| rounded(x, 1e3));
    Helm {
        mode: craft.mode(),
        tick: answered,
        late_ticks: answered.map(|answered| tick.saturating_sub(answered + 1)),
        wanted: craft.wanted.map(|wanted| Assist {
            pitch_deg: fine(wanted.pitch_deg),
            roll_deg: fine(wanted.roll_deg),
            climb_m_s: fine(wanted.climb_m_s),
            turn_deg_s: fine(wanted.turn_deg_s),
        }),
        output: Controls { collective, pitch, roll, pedal },
    }
}

fn fine(value: f64) -> f64 {
    rounded(value, 100.0)
}

fn coarse(value: f64) -> f64 {
    rounded(value, 10.0)
}
