//! What the editor shows of a draft: its ground, where one can land, its orbit, and what is wrong.

use std::f64::consts::TAU;

use downrange_flight::frames::{angle_between_deg, to_planet_fixed};
use downrange_flight::{Command, InputError};
use downrange_lab::{Flight, FlightId, Scenario, Vec3};
use downrange_math::{Real, sin_cos_degrees};
use downrange_terrain::{ControlPoint, Curve, Outline, OutlineFault};
use serde_json::{Value, json};

use super::draft::Draft;
use super::{line, lines};

/// The start's path is flown in steps of this share of a circular orbit, for a few such orbits.
const STEPS_AN_ORBIT: f64 = 240.0;
const MOST_ORBITS: f64 = 8.0;
/// A start that is moved clear of the ground is this many times as far out as the highest peak.
const CLEAR_RADII: f64 = 1.2;

pub fn survey(draft: &Draft) -> Result<Value, InputError> {
    let (base, points) = (draft.base()?, draft.points());
    let (setup, start_m) = (base.nominal(), draft.start_m(&base));
    let curve = Curve::new(&points).ok();
    let (vertices_m, pads) =
        curve.as_ref().map_or((&[][..], &[][..]), |curve| (&curve.vertices_m, &curve.pads));
    let least_cosine = sin_cos_degrees(setup.touchdown.max_slope_deg).1;
    let gentle = curve.as_ref().map_or(Vec::new(), |curve| curve.gentle_stretches(least_cosine));
    let gentle_m: f64 = gentle.iter().map(|stretch| length_m(stretch)).sum();
    let peak_m = vertices_m.iter().map(|at| at.length()).fold(0.0, Real::at_least);

    let scenario = draft.scenario(&base);
    let flown = scenario.clone().or_else(|_| without_ground(draft, &base));
    let coast = flown.and_then(coast).unwrap_or_default();
    let outwards = if start_m.length() > 0.0 { start_m.unit() } else { Vec3::new(0.0, 1.0, 0.0) };
    let clear_m = outwards * (CLEAR_RADII * peak_m + setup.touchdown.height_m);
    Ok(json!({
        "shape": lines(vertices_m, pads),
        "target_point": pads.first().filter(|_| !setup.target.is_set).map(|pad| pad.point),
        "gentle_m": gentle.iter().map(|stretch| line(stretch)).collect::<Vec<_>>(),
        "gentle_share": (gentle_m / length_m(vertices_m).at_least(1e-9)).at_most(1.0),
        "max_slope_deg": setup.touchdown.max_slope_deg,
        "radius_m": setup.planet.radius_m,
        "start_m": [start_m.x, start_m.y],
        "start_altitude_m": start_m.length() - setup.planet.radius_m,
        "clear_start_m": [clear_m.x, clear_m.y],
        "coast_m": line(&coast.path_m),
        "period_s": coast.period_s,
        "coast_hits": coast.hits && scenario.is_ok(),
        "problem": scenario.err().map(|error| problem(&points, &error)),
        "min_points": Outline::MIN_POINTS,
        "max_points": Outline::MAX_POINTS,
        "max_hardness": ControlPoint::MAX_HARDNESS,
    }))
}

fn length_m(line_m: &[Vec3]) -> f64 {
    line_m.windows(2).map(|side| (side[1] - side[0]).length()).sum()
}

/// In the editor's terms, where a file's error would speak of keys.
fn problem(points: &[ControlPoint], error: &InputError) -> Value {
    let fault = Outline::new(points).err();
    let key = error.key.as_deref().unwrap_or_default();
    let is_start = fault.is_none() && key.starts_with("start.");
    let text = match fault {
        Some(OutlineFault::CentreOutside) => "the ground must go round the centre",
        _ if is_start => "the start is in the ground",
        _ if key == "outline.points" => error.message.split_once(": ").unwrap_or_default().1,
        _ => &error.message,
    };
    let at_m = match fault {
        Some(OutlineFault::Crossing { at_m, .. }) => Some([at_m.x, at_m.y]),
        Some(OutlineFault::CentreOutside) => Some([0.0; 2]),
        _ => None,
    };
    let points = fault.as_ref().map_or(&[][..], OutlineFault::points);
    json!({ "text": text, "at_m": at_m, "points": points, "is_start": is_start })
}

/// So that the orbit can still be shown while the ground is not valid.
fn without_ground(draft: &Draft, base: &Scenario) -> Result<Scenario, InputError> {
    let sunk = format!("ground.elevation_m={:e}", -0.45 * base.nominal().planet.radius_m);
    let bare = ["outline=false".to_owned(), "planet.atmosphere=false".to_owned(), sunk];
    base.clone().with(bare.into_iter().chain(draft.start_changes(base)))
}

#[derive(Default)]
struct Coast {
    /// Over the turning ground if it hits, and else inertial.
    path_m: Vec<Vec3>,
    hits: bool,
    /// Set if it comes all the way round.
    period_s: Option<f64>,
}

/// The start's path with the engine off. Long steps miss no ground, since each one is searched.
fn coast(scenario: Scenario) -> Result<Coast, InputError> {
    let setup = *scenario.nominal();
    let radius_m = setup.start.position_m(&setup.planet).length();
    let orbit_s = TAU * radius_m * (radius_m / setup.planet.mu_m3_s2).sqrt();
    let step_s = (orbit_s / STEPS_AN_ORBIT).clamp(1e-6, 100.0);
    let limit_s = step_s * STEPS_AN_ORBIT * MOST_ORBITS;
    let coarse = scenario.with([format!("run={{step_s={step_s:e}, time_limit_s={limit_s:e}}}")])?;
    let mut flight = Flight::new(&coarse, FlightId::new(0, 0));
    let mut path = vec![(0.0, Vec3::from(flight.sample().position_m))];
    let (mut turned_deg, mut period_s) = (0.0, None);
    while flight.outcome().is_none() && period_s.is_none() {
        let before_m = Vec3::from(flight.sample().position_m);
        flight.step(Command::new(0.0, before_m.unit(), false));
        let position_m = Vec3::from(flight.sample().position_m);
        let turn_deg = angle_between_deg(before_m, position_m);
        turned_deg += turn_deg;
        if turned_deg >= 360.0 {
            period_s = Some(flight.time_s() - step_s * (turned_deg - 360.0) / turn_deg);
        }
        path.push((flight.time_s(), position_m));
    }
    let hits = flight.outcome().is_some_and(|outcome| outcome.touched_down());
    let spin_rad_s = if hits { setup.planet.spin_rad_s() } else { 0.0 };
    let path_m = path.iter().map(|&(time_s, at_m)| to_planet_fixed(at_m, spin_rad_s * time_s));
    Ok(Coast { path_m: path_m.collect(), hits, period_s })
}
