//! Where a `[[body]]` table puts its body: at a state, or on an orbit.

use std::f64::consts::TAU;

use downrange_input::{Entry, InputError, Limits, Value, unknown_name};
use downrange_math::{Real, Vec3, cbrt};

use super::keys::{Keys, Measure, at_most_one};
use super::units::{LENGTHS, SPEEDS, TIMES};
use crate::{Body, Elements, System, barycentre, from_ecliptic};

const ANGLE_DEG: Limits = Limits(-1e9, 1e9);
const SIZE_M: Limits = Limits(1e-6, Body::POSITION_M.1);

pub struct Placement<'a> {
    primary: Option<&'a Entry>,
    plane: Option<&'a Entry>,
    position: Option<Measure<'a>>,
    velocity: Option<Measure<'a>>,
    semi_major_axis: Option<Measure<'a>>,
    periapsis: Option<Measure<'a>>,
    period: Option<Measure<'a>>,
    /// In the order of [`SHAPE`].
    shape: [Option<&'a Entry>; 6],
}

const SHAPE: [&str; 6] = [
    "eccentricity",
    "inclination_deg",
    "node_deg",
    "periapsis_argument_deg",
    "true_anomaly_deg",
    "mean_anomaly_deg",
];

impl<'a> Placement<'a> {
    /// `plane` is the whole file's, which a body may override.
    pub fn take(keys: &mut Keys<'a>, plane: Option<&'a Entry>) -> Result<Self, InputError> {
        Ok(Self {
            primary: keys.take("primary"),
            plane: keys.take("plane").or(plane),
            position: keys.measure("position", LENGTHS)?,
            velocity: keys.measure("velocity", SPEEDS)?,
            semi_major_axis: keys.measure("semi_major_axis", LENGTHS)?,
            periapsis: keys.measure("periapsis", LENGTHS)?,
            period: keys.measure("period", TIMES)?,
            shape: SHAPE.map(|key| keys.take(key)),
        })
    }

    /// Whether it counts from the origin, and not from other bodies.
    pub fn is_absolute(&self) -> bool {
        self.position.is_some() && self.primary.is_none()
    }

    /// The position and velocity of a body of this mass, if the table gives any.
    pub fn state(&self, mu_m3_s2: f64, above: &System) -> Result<Option<(Vec3, Vec3)>, InputError> {
        let sizes = [self.semi_major_axis, self.periapsis, self.period];
        let sizes = sizes.map(|size| size.map(|size| size.entry));
        let of_state = self.position.or(self.velocity).map(|measure| measure.entry);
        let of_orbit = sizes.into_iter().chain(self.shape).flatten().next();
        at_most_one([of_state, of_orbit])?;
        at_most_one(sizes)?;

        let primary = self.primary.map(|entry| named_bodies(entry, above)).transpose()?;
        let (centre, (position_m, velocity_m_s)) = match (self.position, self.velocity, of_orbit) {
            (Some(position), Some(velocity), _) => (
                primary,
                (position.vector(Body::POSITION_M)?, velocity.vector(Body::VELOCITY_M_S)?),
            ),
            (Some(only), None, _) => return Err(only.entry.refuse("needs `velocity_km_s` too")),
            (None, Some(only), _) => return Err(only.entry.refuse("needs `position_km` too")),
            (None, None, Some(entry)) => {
                let centre = primary.unwrap_or_else(|| barycentre(&above.bodies));
                if !centre.has_mass() {
                    return Err(entry.refuse(
                        "there is no mass to orbit. Put a body with mass above this one, or start \
                         from `base = \"solar-system\"`",
                    ));
                }
                let mu_m3_s2 = centre.mu_m3_s2 + mu_m3_s2;
                (Some(centre), self.elements(mu_m3_s2, entry)?.state(mu_m3_s2))
            }
            (None, None, None) => {
                let needs = "needs an orbit, such as `semi_major_axis_km`, or a state";
                return self.primary.map_or(Ok(None), |entry| Err(entry.refuse(needs)));
            }
        };
        let (position_m, velocity_m_s) = (self.turned(position_m)?, self.turned(velocity_m_s)?);
        Ok(Some(centre.map_or((position_m, velocity_m_s), |centre| {
            (centre.position_m + position_m, centre.velocity_m_s + velocity_m_s)
        })))
    }

    /// From the plane that the file names into the system's frame.
    pub fn turned(&self, vector: Vec3) -> Result<Vec3, InputError> {
        let plane = self.plane.map_or(Ok(0), |entry| entry.choice(&["equator", "ecliptic"]))?;
        Ok(if plane == 0 { vector } else { from_ecliptic(vector) })
    }

    fn elements(&self, mu_m3_s2: f64, first: &Entry) -> Result<Elements, InputError> {
        let [eccentricity, inclination, node, argument, true_anomaly, mean_anomaly] = self.shape;
        at_most_one([true_anomaly, mean_anomaly])?;
        let number = |entry: Option<&Entry>, limits| entry.map_or(Ok(0.0), |e| e.number(limits));
        let eccentricity = number(eccentricity, Limits(0.0, 1e9))?;
        let elements = Elements {
            periapsis_m: self.periapsis_m(mu_m3_s2, eccentricity, first)?,
            eccentricity,
            inclination_deg: number(inclination, Limits(-180.0, 180.0))?,
            node_deg: number(node, ANGLE_DEG)?,
            periapsis_argument_deg: number(argument, ANGLE_DEG)?,
            true_anomaly_deg: number(true_anomaly, ANGLE_DEG)?,
        };
        match (true_anomaly, mean_anomaly) {
            (Some(entry), _) if !elements.is_reached() => {
                Err(entry.refuse("lies beyond the asymptotes of this open orbit; go nearer to 0"))
            }
            (_, Some(entry)) if eccentricity == 1.0 => {
                Err(entry.refuse("a parabola has none; give `true_anomaly_deg`"))
            }
            (_, Some(entry)) => Ok(elements.at_mean_anomaly(entry.number(ANGLE_DEG)?)),
            _ => Ok(elements),
        }
    }

    fn periapsis_m(&self, mu_m3_s2: f64, e: f64, first: &Entry) -> Result<f64, InputError> {
        let (size, axis_m) = match (self.periapsis, self.semi_major_axis, self.period) {
            (Some(periapsis), ..) => return periapsis.number(SIZE_M),
            (_, Some(axis), _) => (axis, axis.number(Body::POSITION_M)?),
            (.., Some(period)) => {
                (period, cbrt(mu_m3_s2 * (period.number(Limits(1e-9, 1e30))? / TAU).squared()))
            }
            _ => {
                return Err(first.refuse(
                    "the orbit needs a size: `semi_major_axis_au`, `periapsis_km` or `period_days`",
                ));
            }
        };
        Some(axis_m * (1.0 - e)).filter(|periapsis_m| *periapsis_m > 0.0).ok_or_else(|| {
            size.entry.refuse(format_args!(
                "does not fit an eccentricity of {e}. Below 1 it must be positive; for an open \
                 orbit give `periapsis_km`, or a negative semi-major axis"
            ))
        })
    }
}

/// The body of one name, or the barycentre of a list of names.
fn named_bodies(entry: &Entry, above: &System) -> Result<Body, InputError> {
    let find = |value: &Value| {
        let Value::Text(name) = value else {
            return Err(entry.refuse("must be a name in quotes, or a list of names"));
        };
        above.find(name).ok_or_else(|| {
            let names: Vec<&str> = above.bodies.iter().take(30).map(|body| &*body.name).collect();
            let hint = match names[..] {
                [] => "Start from `base = \"solar-system\"`, or add it".to_owned(),
                _ => unknown_name("body", name, &names).message,
            };
            entry.refuse(format_args!("must be a body above this one. {hint}"))
        })
    };
    let Value::List(values) = &entry.value else {
        return Ok(above.bodies[find(&entry.value)?].clone());
    };
    let places = values.iter().map(find).collect::<Result<std::collections::BTreeSet<_>, _>>()?;
    let centre = barycentre(places.into_iter().map(|place| &above.bodies[place]));
    if centre.has_mass() { Ok(centre) } else { Err(entry.refuse("must name a body with mass")) }
}
