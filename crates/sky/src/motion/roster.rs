//! The bodies that are left, in the order that gravity wants, and how two become one.

use downrange_math::{InstructionSet, cbrt};

use crate::gravity::Gravity;
use crate::point::Point;
use crate::{Body, System};

#[derive(Clone)]
pub struct Roster {
    pub name: String,
    pub epoch_s: f64,
    /// Those with mass first. Their states are stale: a motion keeps them as points.
    pub members: Vec<Member>,
}

#[derive(Clone)]
pub struct Member {
    /// Its place in the system at the start.
    pub id: usize,
    pub body: Body,
}

impl Roster {
    pub fn new(system: &System) -> (Self, Vec<Point>) {
        let member = |(id, body): (usize, &Body)| Member { id, body: body.clone() };
        let mut members: Vec<Member> = system.bodies.iter().enumerate().map(member).collect();
        members.sort_by_key(|member| !member.body.has_mass());
        let point = |Member { body, .. }: &Member| Point::new(body.position_m, body.velocity_m_s);
        let points = members.iter().map(point).collect();
        (Self { name: system.name.clone(), epoch_s: system.epoch_s, members }, points)
    }

    pub fn gravity(&self, instructions: InstructionSet) -> Gravity {
        let bodies: Vec<&Body> = self.members.iter().map(|member| &member.body).collect();
        Gravity::new(&bodies, instructions)
    }

    pub fn names(&self, (i, j): (usize, usize)) -> [String; 2] {
        [i, j].map(|place| self.members[place].body.name.clone())
    }

    pub fn place_of(&self, id: usize) -> Option<usize> {
        let (with_mass, particles) =
            self.members.split_at(self.members.partition_point(|member| member.body.has_mass()));
        let find = |members: &[Member]| members.binary_search_by_key(&id, |member| member.id).ok();
        find(with_mass).or_else(|| Some(with_mass.len() + find(particles)?))
    }

    /// The places of the members, in the system's own order.
    pub fn order(&self) -> Vec<usize> {
        let mut places: Vec<usize> = (0..self.members.len()).collect();
        places.sort_by_key(|&place| self.members[place].id);
        places
    }

    pub fn system(&self, elapsed_s: f64, points: &[Point]) -> System {
        let body = |place: usize| Body {
            position_m: points[place].position(),
            velocity_m_s: points[place].velocity,
            ..self.members[place].body.clone()
        };
        let bodies = self.order().into_iter().map(body).collect();
        System { name: self.name.clone(), epoch_s: self.epoch_s + elapsed_s, bodies }
    }

    /// The pair with the heavier first.
    pub fn by_mass(&self, (i, j): (usize, usize)) -> (usize, usize) {
        if self.members[j].body.mu_m3_s2 > self.members[i].body.mu_m3_s2 { (j, i) } else { (i, j) }
    }

    /// Keeps mass, momentum, the centre of mass and volume. A particle just vanishes.
    pub fn merge(&mut self, points: &mut Vec<Point>, (survivor, absorbed): (usize, usize)) {
        let (other, other_point) = (self.members[absorbed].body.clone(), points[absorbed]);
        if other.has_mass() {
            let (body, point) = (&mut self.members[survivor].body, &mut points[survivor]);
            let cube = |x: f64| x * x * x;
            body.mu_m3_s2 += other.mu_m3_s2;
            body.radius_m = cbrt(cube(body.radius_m) + cube(other.radius_m));
            let share = other.mu_m3_s2 / body.mu_m3_s2;
            point.offset = point.offset + point.to(&other_point) * share;
            point.velocity = point.velocity + (other_point.velocity - point.velocity) * share;
        }
        self.members.remove(absorbed);
        points.remove(absorbed);
    }
}
