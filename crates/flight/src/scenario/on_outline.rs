//! What is different about a scenario whose ground is an outline: its limits, and its start.

use std::sync::Arc;

use downrange_math::Real;
use downrange_terrain::Outline;

use super::check::ROUNDING_M;
use super::drawn::{Drawn, refuse_points};
use super::{Scenario, Setup};
use crate::input::{InputError, show_number};

/// The ground stays within these multiples of the planet's radius. Gravity is that of a point, so
/// it grows without limit towards the centre.
const RADII: [f64; 2] = [0.1, 10.0];

/// How far a start may be from the plane, as a share of its radius or speed.
const OFF_PLANE: f64 = 1e-9;

impl Scenario {
    /// The ground, where it is drawn.
    #[doc(hidden)]
    pub fn outline(&self) -> Option<&Outline> {
        self.drawn.outline.as_deref()
    }

    pub(crate) fn shared_outline(&self) -> Option<Arc<Outline>> {
        self.drawn.outline.clone()
    }

    /// The same scenario on this ground, after `changes` as for [`Scenario::with`].
    #[doc(hidden)]
    pub fn with_outline(
        mut self,
        outline: Outline,
        changes: &[String],
    ) -> Result<Self, InputError> {
        self.drawn = Drawn::of(outline);
        self.with(changes)
    }

    pub(super) fn check_outline(&self, outline: &Outline) -> Result<(), InputError> {
        if self.relief.terrain.is_some() {
            let problem = "a world has terrain or an outline, not both. Set terrain.style = \
                           \"none\", or outline = false";
            let style = self.relief.written().into_iter().next().map(|key| key.1.to_string());
            return Err(InputError::of_key("terrain.style", style.unwrap_or_default(), problem));
        }
        let fixed = "an outline's ground is where it is drawn";
        if self.nominal.ground_elevation_m != 0.0 {
            return self.refuse("ground.elevation_m", format!("must be 0: {fixed}"));
        }
        let moves_ground = |name: &str| matches!(name, "ground.elevation_m" | "planet.radius_m");
        if let Some(each) = self.dispersions.iter().find(|each| moves_ground(&each.name)) {
            let (key, problem) = (format!("dispersions.{}", each.name), "must be false");
            return Err(InputError::of_key(&key, each.distribution, format!("{problem}: {fixed}")));
        }
        let [low_m, high_m] = outline.radius_bounds_m();
        let [least_m, most_m] = RADII.map(|radii| radii * self.nominal.planet.radius_m);
        if low_m < least_m || high_m > most_m {
            return Err(refuse_points(format_args!(
                "the ground is from {low_m:.1} m to {high_m:.1} m from the centre, but must stay \
                 from {least_m:.1} m to {most_m:.1} m, which is {} to {} times planet.radius_m",
                RADII[0], RADII[1]
            )));
        }
        self.check_start_on(outline)
    }

    fn check_start_on(&self, outline: &Outline) -> Result<(), InputError> {
        let Setup { start, planet, touchdown, .. } = &self.nominal;
        let (position_m, velocity_m_s) = (start.position_m(planet), start.velocity_m_s(planet));
        let place =
            |geographic_key| if start.geographic { geographic_key } else { "start.position_m" };
        let off_plane = |key, part: &str| {
            self.refuse(key, format!("{part} must be 0: an outline lies in the plane z = 0"))
        };
        if position_m.z.abs() > OFF_PLANE * position_m.length() {
            let part = if start.geographic { "it" } else { "its z" };
            return off_plane(place("start.latitude_deg"), part);
        }
        if velocity_m_s.z.abs() > OFF_PLANE * velocity_m_s.length() {
            return match start.local {
                true => off_plane("start.local_velocity_m_s", "its northward part"),
                false => off_plane("start.velocity_m_s", "its z"),
            };
        }
        let height_m = match self.start_altitude_m() + planet.radius_m {
            radius_m if radius_m < 0.0 => radius_m,
            _ => outline.clearance_m(position_m),
        };
        if height_m < touchdown.height_m - ROUNDING_M {
            let side = if height_m < 0.0 { "underground" } else { "from the ground" };
            let problem = format!(
                "the start is {:.2} m {side}. It must be at least touchdown.height_m ({} m) clear \
                 of it; the highest ground is at an altitude of {:.2} m",
                height_m.abs(),
                show_number(touchdown.height_m),
                outline.radius_bounds_m()[1] - planet.radius_m,
            );
            return self.refuse(place("start.altitude_m"), problem);
        }
        Ok(())
    }

    /// The altitude at which the start, lowered from above, would be this far from the ground.
    pub(super) fn start_altitude_at_m(&self, height_m: f64) -> f64 {
        let Setup { start, planet, .. } = &self.nominal;
        match self.outline() {
            Some(outline) => {
                outline.radius_at_clearance_m(start.position_m(planet), height_m) - planet.radius_m
            }
            None => self.nominal.start_ground_m() + height_m,
        }
    }

    /// Moves a start that was drawn into the rock straight up, to the nominal start's height.
    pub(super) fn lift_out_of(&self, outline: &Outline, setup: &mut Setup) {
        let position_m = setup.start.position_m(&setup.planet);
        if outline.clearance_m(position_m) < setup.touchdown.height_m - ROUNDING_M {
            let height_m = outline.clearance_m(self.nominal.start.position_m(&setup.planet));
            let radius_m = outline
                .radius_at_clearance_m(position_m, height_m.at_least(setup.touchdown.height_m));
            setup.start.as_position(&setup.planet);
            setup.start.raise(&setup.planet, radius_m - position_m.length());
        }
    }
}
