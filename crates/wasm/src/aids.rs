//! The trajectory aids, in the shape that the page draws.

use downrange_flight::frames::to_planet_fixed;
use downrange_guidance::aids::{Landing, Outlook, Path, Waypoint};
use downrange_lab::{Flight, Pilot, Vec3};
use serde::Serialize;
use serde_json::{Value, json};

/// Paths are long, so they go straight to text and never into a [`Value`].
#[derive(Serialize)]
struct Drawn {
    path_m: Vec<f64>,
    #[serde(flatten)]
    rest: Value,
}

#[derive(Serialize)]
struct Aids {
    coast: Option<Drawn>,
    hardest_braking: Option<Drawn>,
    nearest_landing: Option<Drawn>,
    #[serde(flatten)]
    rest: Value,
}

/// The present moment, which all paths are drawn from.
struct Now {
    time_s: f64,
    position_m: Vec3,
    spin_rad_s: f64,
}

impl Now {
    fn fixed(&self, inertial: Vec3) -> [f64; 3] {
        to_planet_fixed(inertial, self.spin_rad_s * self.time_s).into()
    }

    /// What is left of `path`: over the turning ground, or else as it lies in space.
    fn path_m(&self, path: &Path, over_ground: bool) -> Vec<f64> {
        let passed = path.points().partition_point(|point| point.0 <= self.time_s);
        let ahead = path.points()[passed..].iter().map(|&(time_s, position)| match over_ground {
            true => to_planet_fixed(position, self.spin_rad_s * time_s).into(),
            false => self.fixed(position),
        });
        // To the millimetre, which halves the text.
        let rounded = |metres: f64| (metres * 1e3).round() / 1e3;
        [self.fixed(self.position_m)].into_iter().chain(ahead).flatten().map(rounded).collect()
    }
}

fn waypoint(at: &Waypoint) -> Value {
    json!({ "time_s": at.time_s, "site_m": at.site_m, "height_m": at.height_m, "speed_m_s": at.speed_m_s })
}

pub fn to_json(outlook: &Outlook, flight: &Flight) -> String {
    let sample = flight.sample();
    let spin_rad_s = flight.world().spin_rad_s;
    let now = Now { time_s: sample.time_s, position_m: sample.position_m.into(), spin_rad_s };

    let coast = outlook.coast.as_ref().map(|(path, impact)| {
        let end_s = path.points().last().map(|point| point.0);
        let ends_there =
            impact.is_some_and(|impact| Some(impact.time_s) <= end_s.map(|s| s + 1e-6));
        let rest = json!({ "impact": impact.as_ref().map(waypoint) });
        Drawn { path_m: now.path_m(path, ends_there), rest }
    });
    let hardest_braking = outlook.hardest_braking.map(|braking| Drawn {
        path_m: now.path_m(&braking.path, true),
        rest: json!({ "end": waypoint(&braking.end), "ending": braking.ending }),
    });
    let landing = outlook.nearest_landing.map(Result::as_ref);
    let nearest_landing = landing.and_then(Result::ok).and_then(|landing: &Landing| {
        let command = landing.pilot.clone().command(&flight.observe()).ok()?;
        let rest = json!({
            "end": waypoint(&landing.end),
            "fuel_used_kg": landing.fuel_used_kg,
            "direction": now.fixed(command.direction),
            "throttle": command.throttle,
        });
        Some(Drawn { path_m: now.path_m(&landing.path, true), rest })
    });
    let last_burn = outlook.last_burn.and_then(Result::ok).map(|burn| {
        let mut shown = waypoint(&burn.start);
        (shown["throttle"], shown["stop"]) = (json!(burn.throttle), waypoint(&burn.stop));
        shown
    });
    let no_last_burn = outlook.last_burn.and_then(Result::err);

    let (orbit, mut conic) = (outlook.conic, json!(outlook.conic));
    let site = |radius_m: f64| Some(now.fixed(Vec3::from(orbit.periapsis_direction?) * radius_m));
    conic["periapsis_site_m"] = json!(site(orbit.periapsis_m));
    conic["apoapsis_site_m"] = json!(orbit.apoapsis_m.and_then(|far_m| site(-far_m)));
    let rest = json!({
        "step": flight.steps(),
        "conic": conic,
        "delta_v_left_m_s": outlook.delta_v_left_m_s,
        "last_burn": last_burn,
        "no_last_burn": no_last_burn.map(|cause| json!({ "cause": cause, "reason": cause.to_string() })),
        "no_nearest_landing": landing.and_then(Result::err).map(ToString::to_string),
        "pending": outlook.pending,
    });
    let aids = Aids { coast, hardest_braking, nearest_landing, rest };
    serde_json::to_string(&aids).expect("every map has text for keys")
}
