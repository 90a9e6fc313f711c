//! The shapes of data, from points given as shares of the frame.

use super::Point;
use crate::markup::{Markup, html};

/// The side of the square on which paths are drawn, in whole numbers.
pub(super) const GRID: f64 = 4000.0;
/// About a pixel and a half. Detail within a column this wide cannot be seen.
const COLUMN: i64 = 12;
const TINTS: [&str; 12] =
    ["t0", "t1", "t2", "t3", "t4", "t5", "t6", "t7", "t8", "t9", "t10", "t11"];

/// Defines the symbols, once for a page.
pub fn symbol_definitions() -> Markup {
    html!(
        r#"<svg class="symbols" aria-hidden="true"><defs><circle id="o" r="2.2"/><circle id="r" r="6"/><path id="x" d="M-3-3l6 6m0-6l-6 6"/></defs></svg>"#
    )
}

/// The role of a mark. The style sheet gives it a colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    First,
    Second,
    Faint,
    Bad,
    Safe,
    Outline,
    /// One of a repeating set of tints.
    Tint(usize),
}

impl Ink {
    pub fn class(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Second => "second",
            Self::Faint => "faint",
            Self::Bad => "bad",
            Self::Safe => "safe",
            Self::Outline => "outline",
            Self::Tint(place) => TINTS[place % TINTS.len()],
        }
    }
}

#[derive(Clone, Copy)]
pub enum Symbol {
    Dot,
    Cross,
    Ring,
}

/// A named stretch of the horizontal axis.
pub struct Band<'a> {
    pub name: &'a str,
    pub ink: Ink,
    pub from: f64,
    pub to: f64,
}

pub(super) fn is_finite(point: &Point) -> bool {
    point.0.is_finite() && point.1.is_finite()
}

pub(super) fn percent(share: f64) -> String {
    format!("{}%", (share * 1000.0).round() as i64 as f64 / 10.0)
}

/// Path data for a line, which breaks at points that are not finite.
pub(super) fn line(points: &[Point]) -> String {
    let mut path = String::new();
    for run in points.split(|point| !is_finite(point)).filter(|run| !run.is_empty()) {
        let kept = thinned(&run.iter().map(|&point| on_grid(point)).collect::<Vec<_>>());
        // The step of no length shows a lone point as a dot.
        path += &format!("M{} {}l0 0", kept[0].0, kept[0].1);
        for pair in kept.windows(2) {
            path += &format!(" {} {}", pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
        }
    }
    path.replace(" -", "-")
}

/// Path data for the rectangle between two corners.
pub(super) fn rectangle(corner: Point, opposite: Point) -> String {
    let ((left, bottom), (right, top)) = (on_grid(corner), on_grid(opposite));
    format!("M{left} {bottom}H{right}V{top}H{left}z")
}

pub(super) fn symbols(symbol: Symbol, ink: Ink, points: impl Iterator<Item = Point>) -> Markup {
    let (class, id) = match symbol {
        Symbol::Dot => ("dots", "o"),
        Symbol::Cross => ("crosses", "x"),
        Symbol::Ring => ("rings", "r"),
    };
    let place = |(x, y): Point| {
        html!(r##"<use href="#{}" x="{}" y="{}"/>"##, id, percent(x), percent(1.0 - y))
    };
    let in_frame = |&(x, y): &Point| [x, y].iter().all(|share| (-0.01..=1.01).contains(share));
    let uses: Markup = points.filter(in_frame).map(place).collect();
    html!(r#"<g class="{} {}">{}</g>"#, class, ink.class(), uses)
}

fn on_grid((x, y): Point) -> (i64, i64) {
    let snap = |share: f64| (share.clamp(-1e3, 1e3) * GRID).round() as i64;
    (snap(x), snap(1.0 - y))
}

/// Keeps the first, lowest, highest and last point in each column, so no spike is lost (M4).
fn thinned(points: &[(i64, i64)]) -> Vec<(i64, i64)> {
    let mut kept = Vec::new();
    for column in points.chunk_by(|a, b| a.0 / COLUMN == b.0 / COLUMN) {
        let height = |place: &usize| column[*place].1;
        let lowest = (0..column.len()).min_by_key(height).unwrap_or(0);
        let highest = (0..column.len()).max_by_key(height).unwrap_or(0);
        let places = [0, lowest.min(highest), lowest.max(highest), column.len() - 1];
        kept.extend(places.map(|place| column[place]));
    }
    kept.dedup();
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_a_spike_one_sample_wide() {
        let points: Vec<_> = (0..40_000).map(|n| (n / 10, i64::from(n == 12_345))).collect();
        let kept = thinned(&points);
        assert!(kept.len() < 700 && kept.contains(&(1234, 1)));
    }

    #[test]
    fn a_missing_value_breaks_the_line() {
        assert_eq!(line(&[(0.0, 0.0), (0.5, f64::NAN), (1.0, 1.0)]), "M0 4000l0 0M4000 0l0 0");
    }
}
