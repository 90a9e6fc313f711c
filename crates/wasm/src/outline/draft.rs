//! A world that is being edited: a scenario, and the changes to it, which need not be valid yet.

use downrange_flight::InputError;
use downrange_flight::frames::LocalFrame;
use downrange_flight::input::quoted;
use downrange_lab::{Scenario, Vec3};
use downrange_terrain::{ControlPoint, Outline};
use downrange_wasm_inputs::files;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Point {
    x_m: f64,
    y_m: f64,
    hardness: f64,
    pad_m: f64,
}

impl From<ControlPoint> for Point {
    fn from(ControlPoint { x_m, y_m, hardness, pad_m }: ControlPoint) -> Self {
        Self { x_m, y_m, hardness, pad_m }
    }
}

impl From<Point> for ControlPoint {
    fn from(Point { x_m, y_m, hardness, pad_m }: Point) -> Self {
        Self { x_m, y_m, hardness, pad_m }
    }
}

pub fn read_points(json: &str) -> serde_json::Result<Vec<ControlPoint>> {
    Ok(serde_json::from_str::<Vec<Point>>(json)?.into_iter().map(Into::into).collect())
}

pub fn write_points(points: &[ControlPoint]) -> Value {
    points.iter().map(|&point| json!(Point::from(point))).collect()
}

#[derive(Serialize, Deserialize)]
pub struct Draft {
    /// The scenario that was opened. Every key that is not edited comes from it.
    base: String,
    name: String,
    points: Vec<Point>,
    /// Where a circular orbit starts, in place of the base's own start.
    start_m: Option<[f64; 2]>,
}

impl Draft {
    pub fn of(scenario: &Scenario) -> Result<Self, InputError> {
        let outline = scenario.outline().ok_or_else(|| {
            InputError::new("this scenario has no [outline], so it is not a drawn world")
        })?;
        Ok(Self {
            base: scenario.to_toml(),
            name: scenario.name().to_owned(),
            points: outline.points().iter().map(|&point| point.into()).collect(),
            start_m: None,
        })
    }

    pub fn base(&self) -> Result<Scenario, InputError> {
        files::scenario(&self.base)
    }

    pub fn points(&self) -> Vec<ControlPoint> {
        self.points.iter().map(|&point| point.into()).collect()
    }

    pub fn start_m(&self, base: &Scenario) -> Vec3 {
        let setup = base.nominal();
        self.start_m.map_or(setup.start.position_m(&setup.planet), |[x, y]| Vec3::new(x, y, 0.0))
    }

    pub fn scenario(&self, base: &Scenario) -> Result<Scenario, InputError> {
        let (points, mut changes) = (self.points(), self.start_changes(base));
        changes.push(format!("name={}", quoted(&self.name)));
        // A world that was not touched keeps its seed.
        if base.outline().is_some_and(|outline| outline.points() == points) {
            return base.clone().with(changes);
        }
        let outline = Outline::new(&points).map_err(|fault| InputError::new(fault.to_string()))?;
        base.clone().with_outline(outline, &changes)
    }

    /// The orbit goes round the way that the base's start does.
    pub fn start_changes(&self, base: &Scenario) -> Vec<String> {
        let Some([x_m, y_m]) = self.start_m else { return Vec::new() };
        let (start, planet) = (base.nominal().start, &base.nominal().planet);
        let is_westward = start.position_m(planet).cross(start.velocity_m_s(planet)).z < 0.0;
        let position_m = self.start_m(base);
        let speed_m_s = (planet.mu_m3_s2 / position_m.length()).sqrt();
        let east = LocalFrame::at(position_m.unit()).east;
        let Vec3 { x, y, .. } = east * if is_westward { -speed_m_s } else { speed_m_s };
        vec![
            format!("start.position_m=[{x_m:e}, {y_m:e}, 0]"),
            format!("start.velocity_m_s=[{x:e}, {y:e}, 0]"),
        ]
    }
}
