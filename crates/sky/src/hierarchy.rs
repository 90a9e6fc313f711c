//! Who orbits whom, from one instant's positions and velocities.
//!
//! Bodies join into groups two at a time, the tightest bound pair first, and a group then counts as
//! one body at its barycentre. Tightness is GM over distance cubed. So a moon joins its planet
//! before the planet joins the Sun just if it is bound to it, and within about its Hill sphere.

use downrange_math::{Real, Vec3};

use crate::{Conic, System};

/// A part with this share of a group's mass is the group's centre. Below it, the barycentre is.
const DOMINANT_SHARE: f64 = 0.9;

#[derive(Clone, Debug)]
pub struct Hierarchy {
    /// The bodies, then the groups that they form.
    groups: Vec<Group>,
    orbits: Vec<Option<Orbit>>,
}

/// An osculating orbit. For a pair of like masses it is that of one about the other, which has the
/// period and the shape of each one's path about their barycentre.
#[derive(Clone, Copy, Debug)]
pub struct Orbit {
    /// The body that is nearly all of the centre's mass. Without one, the centre is a barycentre.
    pub primary: Option<usize>,
    /// Of both sides together.
    pub mu_m3_s2: f64,
    /// Of the body, with its satellites, from all that it goes round.
    pub position_m: Vec3,
    pub velocity_m_s: Vec3,
    centre: usize,
}

#[derive(Clone, Copy, Debug)]
struct Group {
    mu: f64,
    position: Vec3,
    velocity: Vec3,
    /// Its heaviest body, and that one's GM.
    leader: (usize, f64),
    parts: Option<[usize; 2]>,
    /// The tightness at which it formed, and at which it joined another.
    formed_at: f64,
    joined_at: f64,
}

impl Orbit {
    pub fn conic(&self) -> Conic {
        Conic::new(self.mu_m3_s2, self.position_m, self.velocity_m_s)
    }

    pub fn period_s(&self) -> f64 {
        self.conic().period_s().unwrap_or(f64::INFINITY)
    }
}

impl Group {
    /// It is 0 unless they are bound.
    fn tightness(&self, other: &Self) -> f64 {
        let (distance, mu) = ((other.position - self.position).length(), self.mu + other.mu);
        let energy_share =
            (other.velocity - self.velocity).length_squared() * distance / (2.0 * mu);
        if energy_share < 1.0 - 1e-8 { mu / (distance * distance.squared()) } else { 0.0 }
    }
}

impl Hierarchy {
    pub fn of(system: &System) -> Self {
        let groups = system.bodies.iter().enumerate().map(|(body, state)| Group {
            mu: state.mu_m3_s2,
            position: state.position_m,
            velocity: state.velocity_m_s,
            leader: (body, state.mu_m3_s2),
            parts: None,
            formed_at: f64::INFINITY,
            joined_at: 0.0,
        });
        let mut hierarchy =
            Self { groups: groups.collect(), orbits: vec![None; system.bodies.len()] };
        hierarchy.join_all();
        hierarchy.place_particles();
        hierarchy
    }

    /// `None` for a body that is free, or is itself the centre of all that it is bound to.
    pub fn orbit(&self, body: usize) -> Option<&Orbit> {
        self.orbits[body].as_ref()
    }

    /// The primary, or else the bodies about whose barycentre the orbit goes, heaviest first.
    pub fn centre(&self, orbit: &Orbit) -> Vec<usize> {
        if let Some(primary) = orbit.primary {
            return vec![primary];
        }
        let (mut bodies, mut open) = (Vec::new(), vec![orbit.centre]);
        while let Some(group) = open.pop() {
            match self.groups[group].parts {
                Some(parts) => open.extend(parts),
                None => bodies.push(group),
            }
        }
        let mu = |body: &usize| self.groups[*body].mu;
        bodies.sort_by(|a, b| mu(b).total_cmp(&mu(a)).then(a.cmp(b)));
        bodies
    }

    /// Such as "Sun", or "barycentre of A and B". Bodies with under 1% of the mass go unnamed.
    pub fn centre_name(&self, orbit: &Orbit, system: &System) -> String {
        let bodies = self.centre(orbit);
        let is_notable =
            |&&body: &&usize| self.groups[body].mu > 0.01 * self.groups[orbit.centre].mu;
        let names: Vec<&str> = bodies
            .iter()
            .filter(is_notable)
            .map(|&body| system.bodies[body].name.as_str())
            .collect();
        match (orbit.primary, &names[..]) {
            (Some(primary), _) => system.bodies[primary].name.clone(),
            (None, [first, second]) => format!("barycentre of {first} and {second}"),
            (None, [first, second, third]) => {
                format!("barycentre of {first}, {second} and {third}")
            }
            (None, _) => format!("barycentre of {} bodies", bodies.len()),
        }
    }

    fn join_all(&mut self) {
        let tighter = |a: (f64, usize), b: (f64, usize)| if b.0 > a.0 { b } else { a };
        let best_for = |groups: &[Group], free: &[usize], own: usize| {
            let others = free.iter().filter(|&&other| other != own);
            others
                .map(|&other| (groups[own].tightness(&groups[other]), other))
                .fold((0.0, own), tighter)
        };
        let mut free: Vec<usize> =
            (0..self.groups.len()).filter(|&i| self.groups[i].mu > 0.0).collect();
        // Each group's best partner. One that has joined another since is replaced only when its
        // turn comes, which keeps the work quadratic.
        let mut best = vec![(0.0, 0); 2 * self.groups.len()];
        for &own in &free {
            best[own] = best_for(&self.groups, &free, own);
        }
        loop {
            let (tightness, own) =
                free.iter().map(|&own| (best[own].0, own)).fold((0.0, 0), tighter);
            let partner = best[own].1;
            if tightness == 0.0 {
                return;
            } else if self.groups[partner].joined_at > 0.0 {
                best[own] = best_for(&self.groups, &free, own);
                continue;
            }
            let joined = self.join([own, partner], tightness);
            free.retain(|&group| group != own && group != partner);
            for &other in &free {
                let offer = self.groups[other].tightness(&self.groups[joined]);
                best[other] = tighter(best[other], (offer, joined));
                best[joined] = tighter(best[joined], (offer, other));
            }
            free.push(joined);
        }
    }

    fn join(&mut self, parts: [usize; 2], tightness: f64) -> usize {
        let ([a, b], joined) = (parts.map(|part| self.groups[part]), self.groups.len());
        let share = b.mu / (a.mu + b.mu);
        self.groups.push(Group {
            mu: a.mu + b.mu,
            position: a.position + (b.position - a.position) * share,
            velocity: a.velocity + (b.velocity - a.velocity) * share,
            leader: if b.leader.1 > a.leader.1 { b.leader } else { a.leader },
            parts: Some(parts),
            formed_at: tightness,
            joined_at: 0.0,
        });
        for (own, other, own_share) in
            [(parts[0], parts[1], 1.0 - share), (parts[1], parts[0], share)]
        {
            self.groups[own].joined_at = tightness;
            let leader = self.groups[own].leader.0;
            if own_share < DOMINANT_SHARE && self.orbits[leader].is_none() {
                let centre = if 1.0 - own_share >= DOMINANT_SHARE { other } else { joined };
                self.orbits[leader] = Some(self.orbit_about(own, other, centre));
            }
        }
        joined
    }

    /// Each joins the group that it would have joined first, had it taken part.
    fn place_particles(&mut self) {
        let hosts: Vec<usize> =
            (0..self.groups.len()).filter(|&i| self.groups[i].mu > 0.0).collect();
        for particle in (0..self.orbits.len()).filter(|&body| self.groups[body].mu == 0.0) {
            let offer = |&host: &usize| {
                let group = &self.groups[host];
                let tightness = group.tightness(&self.groups[particle]);
                (tightness > group.joined_at).then_some((tightness.at_most(group.formed_at), host))
            };
            let best = hosts.iter().filter_map(offer).max_by(|a, b| a.0.total_cmp(&b.0));
            self.orbits[particle] = best.map(|(_, host)| self.orbit_about(particle, host, host));
        }
    }

    fn orbit_about(&self, own: usize, other: usize, centre: usize) -> Orbit {
        let (own, other, Group { leader, mu, .. }) =
            (&self.groups[own], &self.groups[other], self.groups[centre]);
        Orbit {
            primary: (leader.1 >= DOMINANT_SHARE * mu).then_some(leader.0),
            mu_m3_s2: own.mu + other.mu,
            position_m: own.position - other.position,
            velocity_m_s: own.velocity - other.velocity,
            centre,
        }
    }
}
