//! What is laid over a scene: readings, a trail, a flag and the verdict.

use super::{BAD, Colour, FLAME, GOOD, INK, Picture, Point, SPACE, lettering};
use crate::task::{Ending, Play};

const LABEL: Colour = [176, 176, 190];
const ROW: f64 = 17.0;

pub fn length(length_m: f64) -> String {
    match length_m.abs() {
        ..1e2 => format!("{length_m:.1} m"),
        ..1e5 => format!("{length_m:.0} m"),
        _ => format!("{:.0} km", length_m / 1e3),
    }
}

impl Picture {
    /// `gauges` run from 0 to 1.
    pub(crate) fn panel(&mut self, rows: &[(&str, String)], gauges: &[(&str, f64)]) {
        let count = rows.len() + gauges.len();
        self.block([8.0, 8.0], [176.0, 12.0 + ROW * count as f64], SPACE, 0.62);
        let top = |row: usize| 18.5 + ROW * row as f64;
        for (row, (label, value)) in rows.iter().enumerate() {
            self.text([16.5, top(row)], label, 9.0, LABEL);
            self.text_before([175.5, top(row)], value, 9.0, INK);
        }
        for (row, (label, share)) in (rows.len()..).zip(gauges) {
            self.text([16.5, top(row)], label, 9.0, LABEL);
            self.block([112.0, top(row) + 0.5], [64.0, 8.0], INK, 0.2);
            if *share > 0.0 {
                self.block(
                    [112.0, top(row) + 0.5],
                    [64.0 * share.clamp(0.0, 1.0), 8.0],
                    FLAME,
                    1.0,
                );
            }
        }
    }

    /// Nothing until the episode ends.
    pub(crate) fn verdict(&mut self, play: &dyn Play) {
        let colour = match play.ending() {
            None => return,
            Some(Ending::Success) => GOOD,
            Some(Ending::Failure) => BAD,
            Some(Ending::OutOfTime) => FLAME,
        };
        let words = play.report()["outcome"].as_str().unwrap_or_default().replace('_', " ");
        let width = lettering::width(&words, 18.0);
        let left = (370.0 - 0.5 * width).round();
        self.block([left - 14.0, 8.0], [width + 28.0, 40.0], SPACE, 0.75);
        self.text([left, 19.0], &words.to_uppercase(), 18.0, colour);
    }

    pub(crate) fn trail(&mut self, points: impl Iterator<Item = Point>) {
        let mut points: Vec<Point> = points.collect();
        // Short strokes would overlap, and darken each other. The newest point must stay.
        points.reverse();
        points.dedup_by(|a, b| (a[0] - b[0]).abs() + (a[1] - b[1]).abs() < 6.0);
        self.path(&points, 1.5, [150, 210, 255], 0.7);
    }

    pub(crate) fn flag(&mut self, [x, y]: Point, colour: Colour) {
        self.line([x, y], [x, y - 26.0], 1.5, INK, 1.0);
        self.polygon(&[[x, y - 27.0], [x + 16.0, y - 21.0], [x, y - 15.0]], colour, 1.0);
    }
}
