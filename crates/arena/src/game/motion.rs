//! Moves every craft on by a tick, and finds those that crash.

use downrange_math::{Real, Vec3};

use super::Game;
use crate::flight::{Air, Flyer, HALF_HEIGHT_M, Impact, fly_tick, may_meet};
use crate::map::SIZE_M;
use crate::messages::{CrashCause, Status};

/// Within this distance of a pad, and this height over it, craft pass through each other. So
/// nobody can block a pad, or be reset into another craft.
const SHELTER_M: [f64; 2] = [60.0, 250.0];
/// Craft further apart from west to east cannot meet in a tick, at any speed that is flown.
const MEETING_RANGE_M: f64 = 50.0;

impl Game {
    pub(super) fn move_craft(&mut self) {
        let groups = self.groups();
        let mut flyers = Vec::new();
        for group in groups.chunk_by(|a, b| a.0 == b.0) {
            flyers.clear();
            flyers.extend(group.iter().map(|&(_, number)| self.flyer(number)));
            if let ([flyer], &[(_, number)]) = (&mut flyers[..], group)
                && self.state.craft[number].status == Status::Landed
            {
                let mut idling = flyer.craft;
                idling.idle(&flyer.demand, &flyer.air);
                if !idling.is_light() {
                    self.state.craft[number].helicopter = idling;
                    continue;
                }
            }
            fly_tick(&mut flyers, &self.map);
            for (flyer, &(_, number)) in flyers.iter().zip(group) {
                self.settle(number, flyer);
            }
        }
    }

    fn flyer(&mut self, number: usize) -> Flyer {
        let craft = &mut self.state.craft[number];
        let Vec3 { x, y, z } = craft.helicopter.body.position_m;
        // The air is at sea-level density at the map's lowest point, so any map can be flown.
        let density_kg_m3 = Air::density_kg_m3(z - self.map.floor_m());
        let air =
            Air { wind_m_s: self.wind_m_s, density_kg_m3, surface_m: self.map.surface_m(x, y) };
        let demand = craft.demand(&air, &self.map, self.state.tick);
        Flyer { craft: craft.helicopter, demand, air, impact: None }
    }

    /// Every craft but wrecks, after the lowest number among those that it might touch, directly
    /// or through others. Sorted. Also settles which craft are sheltered.
    fn groups(&mut self) -> Vec<(usize, usize)> {
        let (all, map) = (&mut self.state.craft, &self.map);
        let whole = (0..all.len()).filter(|&number| all[number].status != Status::Crashed);
        let mut by_x: Vec<_> = whole.map(|n| (all[n].helicopter.body.position_m.x, n)).collect();
        by_x.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut pairs = Vec::new();
        for (index, &(x_m, a)) in by_x.iter().enumerate() {
            let near = by_x[index + 1..].iter().take_while(|next| next.0 - x_m < MEETING_RANGE_M);
            let meets = |b: usize| may_meet(&all[a].helicopter.body, &all[b].helicopter.body);
            pairs.extend(near.filter(|&&(_, b)| meets(b)).map(|&(_, b)| [a, b]));
        }
        // Shelter ends only once a craft is clear of all others.
        let mut crowded = vec![false; all.len()];
        pairs.iter().flatten().for_each(|&number| crowded[number] = true);
        for (craft, crowded) in all.iter_mut().zip(crowded) {
            let Vec3 { x, y, z } = craft.helicopter.body.position_m;
            let mut pads = map.nearby(x, y).pads.iter().map(|&pad| &map.pads()[pad]);
            craft.sheltered = (craft.sheltered && crowded)
                || pads
                    .any(|pad| z < pad.z_m + SHELTER_M[1] && pad.distance_m(x, y) < SHELTER_M[0]);
        }

        let mut leaders: Vec<usize> = (0..all.len()).collect();
        for [a, b] in pairs.into_iter().filter(|pair| pair.iter().all(|&n| !all[n].sheltered)) {
            let (a, b) = (leader(&mut leaders, a), leader(&mut leaders, b));
            leaders[a.max(b)] = a.min(b);
        }
        let whole = (0..all.len()).filter(|&number| all[number].status != Status::Crashed);
        let mut groups: Vec<_> =
            whole.map(|number| (leader(&mut leaders, number), number)).collect();
        groups.sort_unstable();
        groups
    }

    /// Keeps the outcome of a craft's flight.
    fn settle(&mut self, number: usize, flyer: &Flyer) {
        let (body, rotor) = (flyer.craft.body, flyer.craft.rotor);
        let sum = rotor.inflow_m_s + rotor.thrust_n + rotor.tilt_rad[0] + rotor.tilt_rad[1];
        if !body.is_sound() || !sum.is_finite() {
            return self.crash(number, CrashCause::NonFinite, None);
        }
        let craft = &mut self.state.craft[number];
        (craft.helicopter, craft.status, craft.pad) = (flyer.craft, Status::Flying, None);
        let Vec3 { x, y, z } = body.position_m;
        if let Some(Impact { cause, speeds_m_s }) = flyer.impact {
            self.crash(number, cause, speeds_m_s);
        } else if x.at_most(y) < 0.0 || x.at_least(y) > SIZE_M {
            self.crash(number, CrashCause::LeftMap, None);
        } else if z < self.map.ground().height_m(x, y) {
            self.crash(number, CrashCause::HitGround, None);
        } else if z - HALF_HEIGHT_M < self.map.water_m() - 0.5 {
            self.crash(number, CrashCause::Water, None);
        } else if flyer.craft.touching
            && !flyer.craft.is_light()
            && body.velocity_m_s.length() < 0.1
            && body.spin_rad_s.length() < 0.03
        {
            craft.status = Status::Landed;
            craft.pad = self.map.pad_at(x, y);
            craft.helicopter.body.velocity_m_s = Vec3::ZERO;
            craft.helicopter.body.spin_rad_s = Vec3::ZERO;
        }
    }
}

/// The root of a union-find forest, with path halving.
fn leader(leaders: &mut [usize], mut number: usize) -> usize {
    while leaders[number] != number {
        leaders[number] = leaders[leaders[number]];
        number = leaders[number];
    }
    number
}
