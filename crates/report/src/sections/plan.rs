//! A fuel-optimal plan: its verdict, its path and its thrust.

use downrange_lab::{NoPlan, Plan, PlanNode, Problem, Vec3};
use downrange_math::{Real, atan2, sin_cos_degrees};

use crate::markup::{Markup, html};
use crate::number::{chosen, counted, distance, distance_unit, measured, significant};
use crate::page::{Headline, command, grid, key_figure, remark, section};
use crate::plot::{Ink, Plot, Point, Scale, Symbol, empty_figure, extent};

const ARROWS: usize = 28;
/// The length of an arrow at full thrust, as a share of the path's extent.
const ARROW_SHARE: f64 = 0.09;
/// A thrust below this share of the most has no direction worth showing.
const IDLE_SHARE: f64 = 0.01;
const UP: Vec3 = Vec3::new(0.0, 0.0, 1.0);

pub fn headline(problem: &Problem, answer: Result<&Plan, NoPlan>) -> Headline {
    let plan = match answer {
        Ok(plan) => plan,
        Err(why) => {
            let (verdict, explanation) =
                ("There is no landing".to_owned(), format!("The cause: {why}."));
            return Headline { ink: Ink::Bad, verdict, explanation, figures: Vec::new() };
        }
    };
    let (fuel, (miss, miss_unit)) = (significant(plan.fuel_used_kg, 4), distance(plan.miss_m));
    let (ink, verdict, aim) = match (plan.on_target, problem.has_target()) {
        (true, true) => {
            (Ink::Safe, format!("Lands on the target with {fuel} kg of fuel"), "on the target")
        }
        (true, false) => (Ink::Safe, format!("Lands with {fuel} kg of fuel"), "anywhere"),
        (false, _) => (
            Ink::Second,
            format!("The target is out of reach by {miss} {miss_unit}"),
            "as near to the target as it can",
        ),
    };
    let peak = |value: fn(&PlanNode) -> f64| measured(extent(plan.nodes.iter().map(value)).1);
    let left = format!("of {} kg", chosen(problem.fuel_kg()));
    let steps = counted(plan.nodes.len() as u64 - 1, "step");
    let figures = vec![
        key_figure("Fuel used", &fuel, "kg", &left),
        key_figure("Flight time", &measured(plan.flight_time_s), "s", &steps),
        key_figure("Delta-v", &measured(plan.delta_v_used_m_s), "m/s", "from the engine"),
        key_figure("Top speed", &peak(|at| at.velocity_m_s.length()), "m/s", "over the ground"),
        key_figure(
            "Peak acceleration",
            &peak(|at| at.thrust_n.length() / at.mass_kg),
            "m/s²",
            "from thrust",
        ),
    ];
    let explanation = format!(
        "This is the least fuel that brings the lander to rest {aim}, over flat ground in a vacuum."
    );
    Headline { ink, verdict, explanation, figures }
}

pub fn sections(problem: &Problem, plan: &Plan) -> Markup {
    let path = grid([side_view(problem, plan), top_view(problem, plan)]);
    let curves = grid([
        thrust(problem, plan),
        tilt(problem, plan),
        speed(problem, plan),
        mass(problem, plan),
    ]);
    html!("{}{}", section("The path", path), section("Over time", curves))
}

pub fn reproduction(problem: &Problem, line: &str) -> Markup {
    let content = html!(
        "{}{}<pre>{}</pre>",
        command(line),
        remark("The problem, as a file. Axes are east, north and up."),
        problem.to_toml()
    );
    section("Plan it again", content)
}

fn side_view(problem: &Problem, plan: &Plan) -> Markup {
    let end_m = plan.nodes[plan.nodes.len() - 1].position_m;
    let offsets = plan.nodes.iter().map(|at| (at.position_m - end_m).across(UP));
    let farthest = offsets.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or(Vec3::ZERO);
    let along = if farthest.length() > 1e-3 { farthest.unit() } else { Vec3::new(1.0, 0.0, 0.0) };
    let bearing_deg = atan2(along.x, along.y).to_degrees().rem_euclid(360.0).round() % 360.0;
    let (metres, unit) = unit_for(plan);
    let project = |vector: Vec3| (vector.dot(along) / metres, vector.z / metres);
    let labels = [format!("Towards {bearing_deg}° ({unit})"), format!("Up ({unit})")];

    let mut plot = view(problem, plan, labels, project);
    if let Some(slope_deg) = problem.glide_slope_deg() {
        let (rise, run) = sin_cos_degrees(slope_deg);
        let reach_m = 20.0 * extent(plan.nodes.iter().map(|at| (at.position_m - end_m).length())).1;
        let cone = [-1.0, 0.0, 1.0].map(|side: f64| {
            project(end_m + (along * (side * run) + UP * (side.abs() * rise)) * reach_m)
        });
        plot =
            plot.line(if slope_deg > 0.0 { "glide slope" } else { "ground" }, Ink::Outline, cone);
    }
    plot.figure(
        "From the side",
        "Arrows show which way the engine pushes, and how hard. Both axes have the same scale.",
    )
}

fn top_view(problem: &Problem, plan: &Plan) -> Markup {
    let (metres, unit) = unit_for(plan);
    if plan.nodes.iter().all(|at| at.position_m.across(UP).length() < 1e-3) {
        return empty_figure("From above", "The path is straight up and down.");
    }
    let labels = [format!("East ({unit})"), format!("North ({unit})")];
    view(problem, plan, labels, |vector| (vector.x / metres, vector.y / metres))
        .figure("From above", "Arrows show the level part of the thrust.")
}

fn unit_for(plan: &Plan) -> (f64, &'static str) {
    distance_unit(extent(plan.nodes.iter().map(|at| at.position_m.length())).1)
}

fn view(
    problem: &Problem,
    plan: &Plan,
    labels: [String; 2],
    project: impl Fn(Vec3) -> Point,
) -> Plot {
    let (start_m, most_n) = (plan.nodes[0].position_m, problem.thrust_limits_n()[1]);
    let size_m = extent(plan.nodes.iter().map(|at| (at.position_m - start_m).length())).1;
    let shown = plan.nodes.iter().step_by(plan.nodes.len().div_ceil(ARROWS));
    let arrows: Vec<[Point; 2]> = shown
        .filter(|at| at.thrust_n.length() > IDLE_SHARE * most_n)
        .map(|at| [at.position_m, at.position_m + at.thrust_n * (ARROW_SHARE * size_m / most_n)])
        .map(|ends| ends.map(&project))
        .collect();
    let path: Vec<Point> = plan.nodes.iter().map(|at| project(at.position_m)).collect();
    // A target far out of reach would shrink the path to a speck.
    let target = (problem.has_target() && plan.miss_m < 3.0 * size_m).then_some((0.0, 0.0));
    let all = path.iter().chain(arrows.as_flattened()).copied().chain(target);
    Plot::map_of(&labels[0], &labels[1], all)
        .arrows("thrust", Ink::Second, &arrows)
        .line("path", Ink::First, path.iter().copied())
        .scatter("target", Symbol::Ring, Ink::Safe, target.as_slice())
}

fn thrust(problem: &Problem, plan: &Plan) -> Markup {
    let limits_n = problem.thrust_limits_n();
    let (newtons, unit) = if limits_n[1] >= 3000.0 { (1000.0, "kN") } else { (1.0, "N") };
    let [least, most] = limits_n.map(|limit| limit / newtons);
    over_time(plan, &format!("Thrust ({unit})"), Some(1.05 * most), |at| {
        at.thrust_n.length() / newtons
    })
    .region("the engine's range", Ink::Safe, (0.0, least), (plan.flight_time_s, most))
    .figure("Thrust", "The optimum keeps to one limit or the other, and seldom lies between.")
}

fn tilt(problem: &Problem, plan: &Plan) -> Markup {
    let idle_n = IDLE_SHARE * problem.thrust_limits_n()[1];
    let tilt_deg = |at: &PlanNode| match at.thrust_n.length() > idle_n {
        true => atan2(at.thrust_n.across(UP).length(), at.thrust_n.z).to_degrees(),
        false => f64::NAN,
    };
    let limit = problem.max_tilt_deg();
    with_limit(over_time(plan, "Tilt (°)", limit.or(Some(10.0)), tilt_deg), "limit", limit)
        .figure("Tilt", "The angle between the thrust and straight up.")
}

fn speed(problem: &Problem, plan: &Plan) -> Markup {
    let top_m_s = extent(plan.nodes.iter().map(|at| at.velocity_m_s.length())).1;
    let limit = problem.max_speed_m_s().filter(|&limit| limit < 2.0 * top_m_s);
    with_limit(over_time(plan, "Speed (m/s)", limit, |at| at.velocity_m_s.length()), "limit", limit)
        .figure("Speed", "It ends at rest.")
}

fn mass(problem: &Problem, plan: &Plan) -> Markup {
    let dry_kg = problem.dry_mass_kg();
    let points = plan.nodes.iter().map(|at| (at.time_s, at.mass_kg));
    let masses = Scale::rounded(
        points
            .clone()
            .map(|point| point.1)
            .chain([dry_kg - 0.1 * problem.fuel_kg().at_most(dry_kg)]),
    );
    Plot::new("Time (s)", Scale::tight([0.0, plan.flight_time_s]), "Mass (kg)", masses)
        .line("", Ink::First, points)
        .rule_at_y("dry mass", dry_kg)
        .figure("Mass", "The gap to the dry mass is the fuel that is left.")
}

/// The scale has room for `room_for` too.
fn over_time(
    plan: &Plan,
    label: &str,
    room_for: Option<f64>,
    value: impl Fn(&PlanNode) -> f64,
) -> Plot {
    let values = Scale::from_zero(plan.nodes.iter().map(&value).chain(room_for));
    Plot::new("Time (s)", Scale::tight([0.0, plan.flight_time_s]), label, values).line(
        "",
        Ink::First,
        plan.nodes.iter().map(|at| (at.time_s, value(at))),
    )
}

fn with_limit(plot: Plot, name: &str, limit: Option<f64>) -> Plot {
    match limit {
        Some(limit) => plot.rule_at_y(name, limit),
        None => plot,
    }
}
