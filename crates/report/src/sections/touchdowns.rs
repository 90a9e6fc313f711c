//! How fast, and where, a trial's flights reached the ground.

use downrange_flight::frames::{LocalFrame, direction_of};
use downrange_lab::{Ellipse, Scenario, Summary, Touchdown};
use downrange_math::{sin_cos_degrees, sin_cos_turns};

use crate::markup::Markup;
use crate::number::{chosen, count, distance_unit, measured};
use crate::plot::{Ink, Plot, Point, Scale, Symbol, empty_figure, extent};

/// Crashes this many times over a limit would shrink the safe box to a speck on a linear scale.
const FAR_OVER: f64 = 8.0;
const SAME_SPOT_M: f64 = 0.005;
/// A target further off than this many half lengths would shrink the ellipse to a speck.
const TARGET_IN_VIEW: f64 = 20.0;
const ELLIPSE_SIDES: u32 = 120;

pub fn speeds(scenario: &Scenario, summary: &Summary) -> Markup {
    let limits = scenario.nominal().touchdown;
    let corner = (limits.max_ground_speed_m_s, limits.max_descent_rate_m_s);
    let axis = |name: &str, limit: f64, speed: fn(&Touchdown) -> f64| {
        let speeds = summary.touchdowns.iter().map(speed).chain([1.05 * limit]);
        match extent(speeds.clone()).1 > FAR_OVER * limit {
            true => (format!("{name} (m/s, log scale)"), Scale::logarithmic(speeds, limit)),
            false => (format!("{name} (m/s)"), Scale::from_zero(speeds)),
        }
    };
    let (x_label, x) = axis("Ground speed", corner.0, |at| at.ground_speed_m_s);
    let (y_label, y) = axis("Descent rate", corner.1, |at| at.descent_rate_m_s);
    let plot = Plot::new(&x_label, x, &y_label, y).region("safe", Ink::Safe, (0.0, 0.0), corner);
    let caption = format!(
        "Safe is up to {} m/s down and {} m/s across.{}",
        chosen(corner.1),
        chosen(corner.0),
        sampling(summary)
    );
    scatter(plot, summary, |at| (at.ground_speed_m_s, at.descent_rate_m_s))
        .figure("Speed at touchdown", &caption)
}

pub fn ellipse(scenario: &Scenario, summary: &Summary) -> Markup {
    const TITLE: &str = "Landing ellipse";
    let Some(ellipse) = summary.ellipse.filter(|ellipse| ellipse.semi_major_m > SAME_SPOT_M) else {
        return empty_figure(TITLE, "Every touchdown was on the same spot, within a centimetre.");
    };
    let (metres, unit) = distance_unit(ellipse.semi_major_m);
    let site = |at: &Touchdown| (at.east_m / metres, at.north_m / metres);
    let outline = outline_m(ellipse).map(|(east, north)| (east / metres, north / metres));
    let target_m = target_m(scenario, ellipse);
    let target = target_m.map(|(east, north)| (east / metres, north / metres));
    let plot = Plot::map(
        &format!("East of the centre ({unit})"),
        &format!("North of the centre ({unit})"),
        summary.touchdowns.iter().map(site).chain(outline.clone()).chain(target),
    );
    let Ellipse { latitude_deg, longitude_deg, .. } = ellipse;
    let caption = format!(
        "{} by {} {unit}, centred on {:.3}° {}, {:.3}° {}. Both axes have the same scale.{}",
        measured(2.0 * ellipse.semi_major_m / metres),
        measured(2.0 * ellipse.semi_minor_m / metres),
        latitude_deg.abs(),
        if latitude_deg < 0.0 { "S" } else { "N" },
        longitude_deg.abs(),
        if longitude_deg < 0.0 { "W" } else { "E" },
        sampling(summary)
    );
    scatter(plot.line("99% ellipse", Ink::Outline, outline), summary, site)
        .scatter("target", Symbol::Ring, Ink::Safe, target.as_slice())
        .figure(TITLE, &caption)
}

/// East and north of the centre, if it is near enough to share a plot with the ellipse.
fn target_m(scenario: &Scenario, ellipse: Ellipse) -> Option<Point> {
    let frame = LocalFrame::at(direction_of(ellipse.latitude_deg, ellipse.longitude_deg));
    let offset = (scenario.target()? - frame.up) * scenario.nominal().ground_radius_m();
    let [east, north, _] = frame.to_local(offset);
    (offset.length() < TARGET_IN_VIEW * ellipse.semi_major_m).then_some((east, north))
}

/// East and north of the centre.
fn outline_m(ellipse: Ellipse) -> impl Iterator<Item = Point> + Clone {
    let (east, north) = sin_cos_degrees(ellipse.bearing_deg);
    (0..=ELLIPSE_SIDES).map(move |corner| {
        let (sin, cos) = sin_cos_turns(f64::from(corner) / f64::from(ELLIPSE_SIDES));
        let (along, across) = (ellipse.semi_major_m * cos, ellipse.semi_minor_m * sin);
        (along * east + across * north, along * north - across * east)
    })
}

fn scatter(plot: Plot, summary: &Summary, place: impl Fn(&Touchdown) -> Point) -> Plot {
    let [landings, crashes]: [Vec<Point>; 2] = [true, false].map(|landed| {
        summary.touchdowns.iter().filter(|at| at.landed == landed).map(&place).collect()
    });
    let plot = plot.scatter("landed", Symbol::Dot, Ink::First, &landings);
    plot.scatter("crashed", Symbol::Cross, Ink::Bad, &crashes)
}

/// Warns that a rare crash may be missing from the plot.
fn sampling(summary: &Summary) -> String {
    let all = summary.landed + summary.outcomes.get("crashed").unwrap_or(&0);
    match summary.touchdowns.len() as u64 {
        shown if shown < all => format!(" The first {} of {} are shown.", count(shown), count(all)),
        _ => String::new(),
    }
}
