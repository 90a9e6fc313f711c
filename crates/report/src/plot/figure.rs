//! Marks put together with axes, a legend, a title and a caption.

use super::marks::{self, GRID, percent};
use super::{Band, Ink, Point, Scale, Symbol};
use crate::markup::{Markup, html};

/// The share of a phone's plot that one letter of a label takes.
const LETTER: f64 = 0.021;
/// Keeps a bar of one in ten thousand in sight.
const LOWEST_BAR: f64 = 0.012;

pub struct Plot {
    x: Scale,
    y: Scale,
    x_label: String,
    y_label: String,
    /// Stretched with the frame, and clipped to it.
    paths: Markup,
    /// Placed by percentages.
    overlay: Markup,
    keys: Vec<(&'static str, Ink, String)>,
    /// Where labels stand, as shares of the frame.
    labelled: Vec<Point>,
    class: &'static str,
}

impl Plot {
    /// The width over the height of [`Plot::map`], as in the style sheet.
    const MAP_ASPECT: f64 = 2.0;

    pub fn new(x_label: &str, x: Scale, y_label: &str, y: Scale) -> Self {
        let (x_label, y_label) = (x_label.to_owned(), y_label.to_owned());
        let (paths, overlay, keys, labelled) = Default::default();
        Self { x, y, x_label, y_label, paths, overlay, keys, labelled, class: "chart" }
    }

    /// Centred on zero and at the same scale on both axes, with room for `points`.
    pub fn map(x_label: &str, y_label: &str, points: impl Iterator<Item = Point>) -> Self {
        let reaches = points.flat_map(|(x, y)| [x.abs() / Self::MAP_ASPECT, y.abs()]);
        let reach = 1.08 * super::extent(reaches).1;
        let [x, y] = [reach * Self::MAP_ASPECT, reach].map(|end| Scale::tight([-end, end]));
        Self { class: "map", ..Self::new(x_label, x, y_label, y) }
    }

    /// At the same scale on both axes, and centred on `points`.
    pub fn map_of(x_label: &str, y_label: &str, points: impl Iterator<Item = Point>) -> Self {
        let (xs, ys): (Vec<f64>, Vec<f64>) = points.unzip();
        let [(left, right), (bottom, top)] = [xs, ys].map(super::extent);
        let reach = 0.55 * super::extent([(right - left) / Self::MAP_ASPECT, top - bottom, 1e-3]).1;
        let [x, y] = [(left + right, reach * Self::MAP_ASPECT), (bottom + top, reach)]
            .map(|(sum, reach)| Scale::tight([0.5 * sum - reach, 0.5 * sum + reach]));
        Self { class: "map", ..Self::new(x_label, x, y_label, y) }
    }

    /// From each tail to its tip. The heads are true only on a map.
    pub fn arrows(self, name: &str, ink: Ink, arrows: &[[Point; 2]]) -> Self {
        let strokes = arrows.iter().flat_map(|&[tail, tip]| {
            let (x, y) = (tail.0 - tip.0, tail.1 - tip.1);
            let barb = |side: f64| (tip.0 + 0.22 * x - side * y, tip.1 + 0.22 * y + side * x);
            [tail, tip, barb(0.1), tip, barb(-0.1), (f64::NAN, f64::NAN)]
        });
        if arrows.is_empty() { self } else { self.line(name, ink, strokes) }
    }

    /// From zero to `width` across, and at the same scale upwards.
    pub fn side_view(x_label: &str, y_label: &str, width: f64) -> Self {
        let [x, y] = [width, width / Self::MAP_ASPECT].map(|end| Scale::tight([0.0, end]));
        Self { class: "map", ..Self::new(x_label, x, y_label, y) }
    }

    /// Fills a polygon.
    pub fn area(mut self, ink: Ink, corners: impl IntoIterator<Item = Point>) -> Self {
        let shares: Vec<Point> = corners.into_iter().map(|point| self.shares(point)).collect();
        self.paths.push(path("area", ink, marks::line(&shares)));
        self
    }

    /// An empty `name` leaves a mark out of the legend, here and below.
    pub fn line(mut self, name: &str, ink: Ink, points: impl IntoIterator<Item = Point>) -> Self {
        let shares: Vec<Point> = points.into_iter().map(|point| self.shares(point)).collect();
        self.paths.push(path("line", ink, marks::line(&shares)));
        self.key("line", ink, name)
    }

    pub fn scatter(mut self, name: &str, symbol: Symbol, ink: Ink, points: &[Point]) -> Self {
        if points.is_empty() {
            return self;
        }
        let symbols = marks::symbols(symbol, ink, points.iter().map(|&point| self.shares(point)));
        self.overlay.push(symbols);
        let shape = match symbol {
            Symbol::Dot => "dot",
            Symbol::Cross => "cross",
            Symbol::Ring => "ring",
        };
        self.key(shape, ink, name)
    }

    /// Names a point, unless it is out of the frame or an earlier name is in the way.
    pub fn label(mut self, name: &str, point: Point) -> Self {
        let (x, y) = self.shares(point);
        let is_clear = |other: &Point| (other.0 - x).abs() > 0.06 || (other.1 - y).abs() > 0.03;
        if [x, y].iter().all(|share| (0.0..=1.0).contains(share))
            && self.labelled.iter().all(is_clear)
        {
            let (offset, anchor) = if x < 0.85 { (10, "start") } else { (-10, "end") };
            self.labelled.push((x, y));
            self.overlay.push(html!(
                r#"<text class="note" x="{}" y="{}" dx="{}" dy="4" text-anchor="{}">{}</text>"#,
                percent(x),
                percent(1.0 - y),
                offset,
                anchor,
                name
            ));
        }
        self
    }

    /// Shades the rectangle between two corners.
    pub fn region(mut self, name: &str, ink: Ink, corner: Point, opposite: Point) -> Self {
        let outline = marks::rectangle(self.shares(corner), self.shares(opposite));
        self.paths.push(path("region", ink, outline));
        self.key("region", ink, name)
    }

    pub fn bar(mut self, ink: Ink, from: f64, to: f64, height: f64) -> Self {
        let top = self.y.share(height).clamp(LOWEST_BAR, 1.0);
        let outline = marks::rectangle((self.x.share(from), 0.0), (self.x.share(to), top));
        self.paths.push(path("bar", ink, outline));
        self
    }

    /// A labelled upright rule.
    pub fn rule_at_x(mut self, name: &str, x: f64) -> Self {
        let share = self.x.share(x);
        let reach = LETTER * name.chars().count() as f64 / 2.0;
        let anchor = match share {
            _ if share < reach => "start",
            _ if share > 1.0 - reach => "end",
            _ => "middle",
        };
        self.overlay.push(html!(
            r#"<line class="rule" x1="{0}" x2="{0}" y2="100%"/><text class="note" x="{0}" y="-6" text-anchor="{1}">{2}</text>"#,
            percent(share), anchor, name
        ));
        self
    }

    /// A labelled level rule.
    pub fn rule_at_y(mut self, name: &str, y: f64) -> Self {
        self.overlay.push(html!(
            r#"<line class="rule" y1="{0}" y2="{0}" x2="100%"/><text class="note" x="100%" y="{0}" dy="14" text-anchor="end">{1}</text>"#,
            percent(1.0 - self.y.share(y)), name
        ));
        self
    }

    /// Tints the background, and names the bands that are wide enough.
    pub fn bands(mut self, bands: &[Band]) -> Self {
        let mut outlines: Vec<(Ink, String)> = Vec::new();
        for band in bands {
            let [from, to] = [band.from, band.to].map(|x| self.x.share(x).clamp(0.0, 1.0));
            if to - from >= LETTER * band.name.chars().count() as f64 {
                self.overlay.push(html!(
                    r#"<text class="note" x="{}" y="-6" text-anchor="middle">{}</text>"#,
                    percent((from + to) / 2.0),
                    band.name
                ));
            }
            if to > from {
                let outline = marks::rectangle((from, 0.0), (to, 1.0));
                match outlines.iter_mut().find(|(ink, _)| *ink == band.ink) {
                    Some((_, joined)) => *joined += &outline,
                    None => outlines.push((band.ink, outline)),
                }
            }
        }
        self.paths.push(outlines.into_iter().map(|(ink, data)| path("band", ink, data)).collect());
        self
    }

    /// The caption says what to look for.
    pub fn figure(self, title: &str, caption: &str) -> Markup {
        // The slack keeps a line along an edge from losing half its width.
        let (slack, side) = (0.01 * GRID, 1.02 * GRID);
        let paths = html!(
            r#"<svg x="-1%" y="-1%" width="102%" height="102%" viewBox="-{0} -{0} {1} {1}" preserveAspectRatio="none">{2}</svg>"#,
            slack,
            side,
            self.paths
        );
        let keys = self.keys.iter().map(|(shape, ink, name)| (*shape, *ink, name.as_str()));
        html!(
            r#"<figure><h3>{0}</h3><div class="above"><span>{1}</span>{2}</div><div class="frame"><svg class="{3}" role="img" aria-label="{0}: {1} against {4}">{5}{6}{7}</svg></div><div class="below">{4}</div><figcaption>{8}</figcaption></figure>"#,
            title,
            self.y_label,
            legend(keys),
            self.class,
            self.x_label,
            self.axes(),
            paths,
            self.overlay,
            caption
        )
    }

    fn axes(&self) -> Markup {
        let across = self.x.ticks().into_iter().map(|(value, label)| {
            html!(
                r#"<line x1="{0}" x2="{0}" y2="100%"/><text x="{0}" y="100%" dy="17" text-anchor="middle">{1}</text>"#,
                percent(self.x.share(value)), label
            )
        });
        let up = self.y.ticks().into_iter().map(|(value, label)| {
            html!(
                r#"<line y1="{0}" y2="{0}" x2="100%"/><text x="-8" y="{0}" dy="4" text-anchor="end">{1}</text>"#,
                percent(1.0 - self.y.share(value)), label
            )
        });
        html!(
            r#"<g class="axes">{}<line class="base" y1="100%" y2="100%" x2="100%"/></g>"#,
            across.chain(up).collect::<Markup>()
        )
    }

    fn shares(&self, point: Point) -> Point {
        if marks::is_finite(&point) {
            (self.x.share(point.0), self.y.share(point.1))
        } else {
            point
        }
    }

    fn key(mut self, shape: &'static str, ink: Ink, name: &str) -> Self {
        if !name.is_empty() && self.keys.iter().all(|key| key.2 != name) {
            self.keys.push((shape, ink, name.to_owned()));
        }
        self
    }
}

/// Each key is a shape that the style sheet knows, an ink and a name.
pub fn legend<'a>(keys: impl Iterator<Item = (&'static str, Ink, &'a str)>) -> Markup {
    let key = |(shape, ink, name): (&str, Ink, &str)| {
        html!(r#"<span><i class="key-{} {}"></i>{}</span>"#, shape, ink.class(), name)
    };
    html!(r#"<span class="legend">{}</span>"#, keys.map(key).collect::<Markup>())
}

/// Takes the place of a plot that would show nothing, and says why.
pub fn empty_figure(title: &str, reason: &str) -> Markup {
    html!(r#"<figure class="empty"><h3>{}</h3><p>{}</p></figure>"#, title, reason)
}

fn path(shape: &str, ink: Ink, data: String) -> Markup {
    html!(r#"<path class="{} {}" d="{}"/>"#, shape, ink.class(), data)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_lands_where_its_ticks_are() {
        let figure = Plot::new("x", Scale::from_zero([10.0]), "y", Scale::from_zero([50.0]))
            .scatter("", Symbol::Dot, Ink::First, &[(2.0, 40.0)])
            .line("", Ink::First, [(2.0, 40.0), (10.0, 0.0)])
            .figure("", "")
            .into_string();
        assert!(figure.contains(r##"<use href="#o" x="20%" y="20%"/>"##));
        assert!(figure.contains(r#"x="20%" y="100%" dy="17" text-anchor="middle">2<"#));
        assert!(figure.contains(r#"y="20%" dy="4" text-anchor="end">40<"#));
        assert!(figure.contains(r#"d="M800 800l0 0 3200 3200""#));
    }

    #[test]
    fn a_map_has_one_scale() {
        let map = Plot::map("", "", [(30.0, -700.0)].into_iter());
        let (across, up) = map.shares((100.0, 100.0));
        assert!(((across - 0.5) * Plot::MAP_ASPECT - (up - 0.5)).abs() < 1e-12);
        let rule = format!("aspect-ratio: {};", Plot::MAP_ASPECT);
        assert!(include_str!("../report.css").contains(&rule));
    }
}
