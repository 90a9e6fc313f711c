//! Statistics of one quantity, and of where flights came down.

use downrange_flight::frames::{LocalFrame, latitude_longitude_deg};
use downrange_math::{Real, Vec3, atan2, ln};
use serde::Serialize;

/// Percentiles come from this many flights at most, which bounds a trial's memory. Flights are
/// independent, so the first million are a fair sample of any more.
pub(crate) const KEPT_VALUES: usize = 1_000_000;
const BINS: usize = 40;

/// How one quantity is spread over flights. Percentiles are by nearest rank.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Spread {
    pub mean: f64,
    pub min: f64,
    pub p1: f64,
    pub p5: f64,
    pub p50: f64,
    pub p95: f64,
    pub p99: f64,
    pub max: f64,
    #[serde(skip)]
    pub histogram: Histogram,
}

/// Counts in bins of equal width from `low` to `high`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Histogram {
    pub low: f64,
    pub high: f64,
    pub counts: Vec<u64>,
}

pub(crate) struct Column {
    kept: Vec<f64>,
    count: u64,
    sum: f64,
    min: f64,
    max: f64,
}

impl Column {
    pub fn new(runs: u64) -> Self {
        let kept = Vec::with_capacity(runs.min(KEPT_VALUES as u64) as usize);
        Self { kept, count: 0, sum: 0.0, min: f64::INFINITY, max: f64::NEG_INFINITY }
    }

    pub fn add(&mut self, value: f64) {
        if self.kept.len() < KEPT_VALUES {
            self.kept.push(value);
        }
        self.count += 1;
        self.sum += value;
        (self.min, self.max) = (value.at_most(self.min), value.at_least(self.max));
    }

    pub fn spread(&mut self) -> Option<Spread> {
        let (min, max, count) = (self.min, self.max, self.kept.len());
        if count == 0 {
            return None;
        }
        let mut counts = vec![0; BINS];
        let per_width = BINS as f64 / (max - min).at_least(1e-300);
        for value in &self.kept {
            counts[(((value - min) * per_width) as usize).min(BINS - 1)] += 1;
        }
        let [p1, p5, p50, p95, p99] = [1, 5, 50, 95, 99].map(|percent: usize| {
            let rank = (count * percent).div_ceil(100);
            *self.kept.select_nth_unstable_by(rank - 1, f64::total_cmp).1
        });
        // The rounding of a long sum must not put the mean of equal values outside them.
        let mean = (self.sum / self.count as f64).at_least(min).at_most(max);
        let histogram = Histogram { low: min, high: max, counts };
        Some(Spread { mean, min, p1, p5, p50, p95, p99, max, histogram })
    }
}

/// The 95% Wilson score interval for the true share of successes.
pub(crate) fn wilson_interval(successes: u64, runs: u64) -> [f64; 2] {
    const Z: f64 = 1.959_963_984_540_054;
    let (hits, n) = (successes as f64, runs as f64);
    let half_width = Z * (hits * (n - hits) / n.at_least(1.0) + Z * Z / 4.0).sqrt();
    let [low, high] =
        [-half_width, half_width].map(|side| (hits + Z * Z / 2.0 + side) / (n + Z * Z));
    [if successes == 0 { 0.0 } else { low }, if successes == runs { 1.0 } else { high }]
}

/// The ellipse that would hold 99% of touchdowns if they were normally distributed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ellipse {
    /// Of the centre.
    pub latitude_deg: f64,
    /// Of the centre.
    pub longitude_deg: f64,
    /// Half the length.
    pub semi_major_m: f64,
    /// Half the width.
    pub semi_minor_m: f64,
    /// Of the long axis, clockwise from north, from 0 to 180.
    pub bearing_deg: f64,
}

/// Sums over touchdown sites. They are taken from the first site, to keep their digits.
#[derive(Default)]
pub(crate) struct Sites {
    first: Option<Vec3>,
    count: f64,
    sum: Vec3,
    products: [Vec3; 3],
}

impl Sites {
    pub fn add(&mut self, site: Vec3) {
        let offset = site - *self.first.get_or_insert(site);
        self.count += 1.0;
        self.sum = self.sum + offset;
        for (row, component) in self.products.iter_mut().zip(<[f64; 3]>::from(offset)) {
            *row = *row + offset * component;
        }
    }

    pub fn centre(&self) -> Option<Vec3> {
        Some(self.first? + self.sum * self.count.inverse())
    }

    pub fn ellipse(&self) -> Option<Ellipse> {
        let centre = self.centre()?;
        let LocalFrame { east, north, .. } = LocalFrame::at(centre.unit());
        let covariance = |a: Vec3, b: Vec3| {
            let product = Vec3::from(self.products.map(|row| row.dot(a))).dot(b);
            (product - self.sum.dot(a) * self.sum.dot(b) / self.count)
                / (self.count - 1.0).at_least(1.0)
        };
        let (ee, nn, en) =
            (covariance(east, east), covariance(north, north), covariance(east, north));
        let gap = (((nn - ee) / 2.0).squared() + en * en).sqrt();
        let chi_squared = -2.0 * ln(0.01);
        let axis = |side: f64| (((ee + nn) / 2.0 + side).at_least(0.0) * chi_squared).sqrt();
        let (latitude_deg, longitude_deg) = latitude_longitude_deg(centre);
        Some(Ellipse {
            latitude_deg,
            longitude_deg,
            semi_major_m: axis(gap),
            semi_minor_m: axis(-gap),
            bearing_deg: (0.5 * atan2(2.0 * en, nn - ee).to_degrees()).rem_euclid(180.0),
        })
    }
}

#[cfg(test)]
mod tests {
    use downrange_math::{Stream, sin_cos_degrees};

    use super::*;

    #[test]
    fn the_interval_matches_newcombes_worked_examples() {
        // Newcombe (1998), Statistics in Medicine 17, table II, method 3.
        for (hits, runs, expected) in
            [(81, 263, [0.2553, 0.3662]), (15, 148, [0.0624, 0.1605]), (0, 20, [0.0, 0.1611])]
        {
            let [low, high] = wilson_interval(hits, runs);
            assert!((low - expected[0]).abs() < 1e-4 && (high - expected[1]).abs() < 1e-4);
        }
    }

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let mut column = Column::new(200);
        (0..200).for_each(|i| column.add(f64::from(i * 77 % 200 + 1)));
        let s = column.spread().unwrap();
        assert_eq!(
            [s.min, s.p1, s.p5, s.p50, s.p95, s.p99, s.max],
            [1., 2., 10., 100., 190., 198., 200.]
        );
        assert_eq!((s.mean, s.histogram.counts.iter().sum()), (100.5, 200));
    }

    #[test]
    fn the_ellipse_recovers_a_known_scatter() {
        let centre = downrange_flight::frames::direction_of(20.0, -70.0);
        let (frame, (sin, cos)) = (LocalFrame::at(centre), sin_cos_degrees(120.0));
        let (mut sites, mut stream) = (Sites::default(), Stream::new(1, 0, "sites"));
        for _ in 0..50_000 {
            let (along, across) = (300.0 * stream.normal(), 50.0 * stream.normal());
            let offset = [along * sin + across * cos, along * cos - across * sin, 3.4e6];
            sites.add(frame.from_local(offset));
        }
        let ellipse = sites.ellipse().unwrap();
        // 99% of a two-dimensional normal lies within 3.035 sigma.
        assert!((ellipse.semi_major_m / 910.5 - 1.0).abs() < 0.02, "{ellipse:?}");
        assert!((ellipse.semi_minor_m / 151.7 - 1.0).abs() < 0.02, "{ellipse:?}");
        assert!((ellipse.bearing_deg - 120.0).abs() < 0.5, "{ellipse:?}");
        assert!((ellipse.latitude_deg - 20.0).abs() + (ellipse.longitude_deg + 70.0).abs() < 1e-3);
    }
}
