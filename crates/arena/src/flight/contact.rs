//! A tick of motion among the ground, pads, objects and other craft.
//!
//! Rapier is given only the craft that might touch something in this tick, and only what lies
//! within their reach. Its world is built anew for each tick, so it keeps no state of its own:
//! a checkpoint needs none of it, and a restored game goes on to the bit, in contact too.

use std::f64::consts::FRAC_1_SQRT_2;

use downrange_math::{Real, Vec3, sin_cos_degrees};
use rapier3d_f64::prelude::{
    ColliderBuilder, ColliderHandle, MassProperties, PhysicsWorld, Pose, RigidBodyBuilder,
    RigidBodyHandle, Rotation, Vector,
};

use super::{
    Air, Body, Demand, HALF_HEIGHT_M, HULL_M, Helicopter, IMPACT_LIMIT_M_S, ROTOR_RADIUS_M,
    SCRAPE_LIMIT_M_S, STEP_S, STEPS_PER_TICK,
};
use crate::map::{ObjectKind, PAD_SIDE_M};
use crate::messages::CrashCause;
use crate::{Map, TICK_S};

/// No part of a craft is further from its centre.
const RADIUS_M: f64 = 6.5;
const ROTOR_THICKNESS_M: f64 = 0.2;
const FRICTION: f64 = 0.7;
/// Covers what a tick's acceleration adds to the motion.
const SLACK_M: f64 = 0.25;
/// Pads and objects reach this far below their own level.
const FOOTING_M: f64 = 300.0;

/// One craft's part in a tick.
pub(crate) struct Flyer {
    pub craft: Helicopter,
    pub demand: Demand,
    pub air: Air,
    pub impact: Option<Impact>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    pub cause: CrashCause,
    /// The speed that was too high, and its limit.
    pub speeds_m_s: Option<[f64; 2]>,
}

/// What a collider belongs to. Craft are numbered by their place in the group.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Ground,
    Object,
    Hull(usize),
    Rotor(usize),
}

/// Whether two craft might touch within a tick.
pub(crate) fn may_meet(a: &Body, b: &Body) -> bool {
    let closing_m = (a.velocity_m_s - b.velocity_m_s).length() * TICK_S;
    (a.position_m - b.position_m).length() < 2.0 * (RADIUS_M + SLACK_M) + closing_m
}

/// Flies a group of craft that can touch no craft outside it.
pub(crate) fn fly_tick(group: &mut [Flyer], map: &Map) {
    let mut solids = Vec::new();
    for flyer in group.iter() {
        gather(&flyer.craft.body, map, &mut solids);
    }
    if let ([flyer], []) = (&mut *group, &solids[..]) {
        return flyer.craft.fly_free(&flyer.demand, &flyer.air);
    }
    solids.sort_unstable();
    solids.dedup();
    let mut scene = Scene::new(group, &solids, map);
    for _ in 0..STEPS_PER_TICK {
        scene.step(group);
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Solid {
    /// The column and row of a cell of the ground.
    Cell(usize, usize),
    Pad(usize),
    Object(usize),
}

/// Adds all that this body might touch within a tick.
fn gather(body: &Body, map: &Map, solids: &mut Vec<Solid>) {
    let (Vec3 { x, y, z }, moving_m) = (body.position_m, body.velocity_m_s * TICK_S);
    let reach_m = RADIUS_M + SLACK_M + moving_m.x.abs().at_least(moving_m.y.abs());
    let sunk_m = z + moving_m.z.at_most(0.0) - SLACK_M;
    let (clear_m, tops) = (sunk_m - RADIUS_M, map.tops());
    if clear_m > tops.ceiling_m([x, y], reach_m) || clear_m > tops.around_m([x, y], reach_m) {
        return;
    }
    let vertical = body.axes().vertical();
    let depth_m = HULL_M[0] / 2.0 * vertical.x.abs()
        + ROTOR_RADIUS_M * vertical.y.abs()
        + (HALF_HEIGHT_M + ROTOR_THICKNESS_M) * vertical.z.abs();
    let lowest_m = sunk_m - depth_m - RADIUS_M * body.spin_rad_s.length() * TICK_S;

    let ground = map.ground();
    let [columns, rows] = [(0, x, ground.columns()), (1, y, ground.rows())].map(|(axis, at, n)| {
        let cell = |at_m: f64| ((at_m / ground.cell_m()[axis]) as usize).min(n - 2);
        cell(at - reach_m)..=cell(at + reach_m)
    });
    for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
        if corners(map, column, row).iter().any(|corner| corner.z > lowest_m) {
            solids.push(Solid::Cell(column, row));
        }
    }
    let within = |x_m: f64, y_m: f64, [east_m, north_m]: [f64; 2], top_m: f64| {
        top_m > lowest_m
            && (x - x_m).abs() < east_m + reach_m
            && (y - y_m).abs() < north_m + reach_m
    };
    let nearby = map.nearby(x, y);
    for (number, pad) in nearby.pads.iter().map(|&number| (number, &map.pads()[number])) {
        if within(pad.x_m, pad.y_m, [PAD_SIDE_M / 2.0; 2], pad.z_m) {
            solids.push(Solid::Pad(number));
        }
    }
    for (number, object) in nearby.objects.iter().map(|&number| (number, &map.objects()[number])) {
        if within(object.x_m, object.y_m, object.reach_m(), object.top_m()) {
            solids.push(Solid::Object(number));
        }
    }
}

/// Anticlockwise from the south-west.
fn corners(map: &Map, column: usize, row: usize) -> [Vector; 4] {
    let (ground, [east_m, north_m]) = (map.ground(), map.ground().cell_m());
    [(column, row), (column + 1, row), (column + 1, row + 1), (column, row + 1)].map(|(i, j)| {
        Vector::new(i as f64 * east_m, j as f64 * north_m, ground.point_m(i, j).into())
    })
}

struct Scene {
    world: PhysicsWorld,
    /// By the user data of each collider.
    parts: Vec<Part>,
    bodies: Vec<RigidBodyHandle>,
}

impl Scene {
    fn new(group: &[Flyer], solids: &[Solid], map: &Map) -> Self {
        let mut scene = Self { world: PhysicsWorld::new(), parts: Vec::new(), bodies: Vec::new() };
        scene.world.gravity = Vector::ZERO;
        scene.world.integration_parameters.dt = STEP_S;
        // A step is shorter than the hull at any speed that a craft can reach.
        scene.world.integration_parameters.max_ccd_substeps = 0;
        solids.iter().for_each(|&solid| scene.add_solid(solid, map));
        group.iter().for_each(|flyer| scene.add_craft(&flyer.craft));
        scene
    }

    fn add(&mut self, collider: ColliderBuilder, part: Part, body: Option<RigidBodyHandle>) {
        let collider = collider.friction(FRICTION).user_data(self.parts.len() as u128);
        self.parts.push(part);
        self.world.insert_collider(collider, body);
    }

    fn add_solid(&mut self, solid: Solid, map: &Map) {
        match solid {
            Solid::Cell(column, row) => {
                let [a, b, c, d] = corners(map, column, row);
                self.add(ColliderBuilder::triangle(a, b, c), Part::Ground, None);
                self.add(ColliderBuilder::triangle(a, c, d), Part::Ground, None);
            }
            Solid::Pad(number) => {
                let (pad, half_m) = (map.pads()[number], PAD_SIDE_M / 2.0);
                let centre = Vector::new(pad.x_m, pad.y_m, pad.z_m - FOOTING_M / 2.0);
                let deck = ColliderBuilder::cuboid(half_m, half_m, FOOTING_M / 2.0);
                self.add(deck.translation(centre), Part::Ground, None);
            }
            Solid::Object(number) => {
                let object = map.objects()[number];
                let [across_m, along_m] = object.sides_m().map(|side_m| side_m / 2.0);
                let half_m = (object.height_m + FOOTING_M) / 2.0;
                let centre = Vector::new(object.x_m, object.y_m, object.top_m() - half_m);
                let collider = if object.kind == ObjectKind::Building {
                    let (sin, cos) = sin_cos_degrees(-object.heading_deg / 2.0);
                    let pose = Pose::from_parts(centre, Rotation::from_xyzw(0.0, 0.0, sin, cos));
                    ColliderBuilder::cuboid(across_m, along_m, half_m).position(pose)
                } else {
                    upright_cylinder(centre, half_m, across_m)
                };
                self.add(collider, Part::Object, None);
            }
        }
    }

    fn add_craft(&mut self, craft: &Helicopter) {
        let (body, mass, number) = (&craft.body, craft.mass(), self.bodies.len());
        let handle = self.world.insert_body(
            RigidBodyBuilder::dynamic()
                .pose(Pose::from_parts(
                    vector(body.position_m),
                    Rotation::from_array(body.attitude),
                ))
                .linvel(vector(body.velocity_m_s))
                .angvel(vector(body.axes().to_world(body.spin_rad_s)))
                .gyroscopic_forces_enabled(true)
                .can_sleep(false),
        );
        self.bodies.push(handle);
        let mass = MassProperties::new(Vector::ZERO, mass.kg, vector(mass.inertia_kg_m2));
        let hull = ColliderBuilder::cuboid(HULL_M[0] / 2.0, HULL_M[1] / 2.0, HALF_HEIGHT_M);
        self.add(hull.mass_properties(mass), Part::Hull(number), Some(handle));
        let hub = Vector::new(0.0, 0.0, HALF_HEIGHT_M + ROTOR_THICKNESS_M / 2.0);
        let rotor = upright_cylinder(hub, ROTOR_THICKNESS_M / 2.0, ROTOR_RADIUS_M);
        self.add(rotor.density(0.0), Part::Rotor(number), Some(handle));
    }

    fn step(&mut self, group: &mut [Flyer]) {
        for (flyer, &handle) in group.iter_mut().zip(&self.bodies) {
            let Some(body) = self.world.bodies.get_mut(handle) else { continue };
            let (force_n, moment_n_m) = flyer.craft.loads(&flyer.demand, &flyer.air);
            body.reset_forces(false);
            body.reset_torques(false);
            body.add_force(vector(force_n), false);
            body.add_torque(vector(flyer.craft.body.axes().to_world(moment_n_m)), false);
            flyer.craft.burn();
            flyer.craft.touching = false;
        }
        self.world.step();
        self.judge_contacts(group);
        for (flyer, &handle) in group.iter_mut().zip(&self.bodies) {
            let Some(solved) = self.world.bodies.get(handle) else { continue };
            if flyer.impact.is_none() {
                let body = &mut flyer.craft.body;
                body.position_m = solved.translation().to_array().into();
                body.attitude = solved.rotation().to_array();
                body.velocity_m_s = solved.linvel().to_array().into();
                body.spin_rad_s = body.axes().to_body(solved.angvel().to_array().into());
            }
            if flyer.impact.is_some() || !flyer.craft.body.is_sound() {
                self.world.remove_body(handle);
            }
        }
    }

    /// The group's bodies still have the velocities with which they came into this step.
    fn judge_contacts(&self, group: &mut [Flyer]) {
        let part = |handle: ColliderHandle| {
            self.world.colliders.get(handle).map(|collider| self.parts[collider.user_data as usize])
        };
        let craft = |part: Part| match part {
            Part::Hull(number) | Part::Rotor(number) => Some(number),
            Part::Ground | Part::Object => None,
        };
        for pair in self.world.contact_pairs() {
            let (impulse, normal) = pair.max_impulse();
            let (Some(a), Some(b)) = (part(pair.collider1), part(pair.collider2)) else { continue };
            if impulse <= 0.0 {
                continue;
            }
            let velocity =
                |part| craft(part).map_or(Vec3::ZERO, |n| group[n].craft.body.velocity_m_s);
            let closing_m_s = velocity(a) - velocity(b);
            let speeds_m_s = [
                [closing_m_s.dot(normal.to_array().into()), IMPACT_LIMIT_M_S],
                [closing_m_s.length(), SCRAPE_LIMIT_M_S],
            ];
            let speeds_m_s = speeds_m_s.into_iter().find(|[speed, limit]| speed > limit);
            let rotor = matches!(a, Part::Rotor(_)) || matches!(b, Part::Rotor(_));
            for (own, other) in [(a, b), (b, a)] {
                let Some(flyer) = craft(own).map(|number| &mut group[number]) else { continue };
                flyer.craft.touching |= craft(other).is_none();
                let cause = match other {
                    Part::Hull(_) | Part::Rotor(_) => CrashCause::HitCraft,
                    _ if speeds_m_s.is_none() => CrashCause::RotorStrike,
                    Part::Ground => CrashCause::HitGround,
                    Part::Object => CrashCause::HitObject,
                };
                if rotor || speeds_m_s.is_some() {
                    flyer.impact.get_or_insert(Impact { cause, speeds_m_s });
                }
            }
        }
    }
}

/// Rapier's cylinders lie along y.
fn upright_cylinder(centre: Vector, half_height_m: f64, radius_m: f64) -> ColliderBuilder {
    let upright = Rotation::from_xyzw(FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2);
    ColliderBuilder::cylinder(half_height_m, radius_m).position(Pose::from_parts(centre, upright))
}

fn vector(Vec3 { x, y, z }: Vec3) -> Vector {
    Vector::new(x, y, z)
}
