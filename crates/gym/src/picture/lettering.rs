//! Capitals, digits and the letters of a few units, drawn with a pen.

use super::{Colour, Picture, Point};

/// Each word is one stroke: pairs of digits on a grid 4 wide and 6 high, from the top left.
fn strokes(letter: char) -> &'static str {
    match letter {
        'A' => "0602204246 0444",
        'B' => "06003041423303 3344453606",
        'C' => "4130100105163645",
        'D' => "06003041453606",
        'E' => "40000646 0333",
        'F' => "400006 0333",
        'G' => "41301001051636454323",
        'H' => "0006 4046 0343",
        'I' => "1030 2026 1636",
        'J' => "4045361605",
        'K' => "0006 4004 1346",
        'L' => "000646",
        'M' => "0600234046",
        'N' => "06004640",
        'O' | '0' => "100105163645413010",
        'P' => "06003041423303",
        'Q' => "100105163645413010 2446",
        'R' => "06003041423303 2346",
        'S' => "413010010213334445361605",
        'T' => "0040 2026",
        'U' => "000516364540",
        'V' => "002640",
        'W' => "0016233640",
        'X' => "0046 4006",
        'Y' => "002340 2326",
        'Z' => "00400646",
        '1' => "112026 1636",
        '2' => "01103041420646",
        '3' => "01103041423323 334445361605",
        '4' => "36300444",
        '5' => "400002324345361605",
        '6' => "30100105163645443303",
        '7' => "004016",
        '8' => "13020110304142331304051636454433",
        '9' => "16364541301001021343",
        'k' => "0006 3204 1436",
        'm' => "06023243 4346 2226",
        's' => "4212031434453606",
        '.' => "2526",
        '-' => "1333",
        '/' => "3016",
        _ => "",
    }
}

pub fn width(text: &str, height: f64) -> f64 {
    (text.len() as f64 - 1.0 / 3.0) * height
}

impl Picture {
    /// From its top left corner.
    pub(crate) fn text(&mut self, [x, y]: Point, text: &str, height: f64, colour: Colour) {
        let unit = height / 6.0;
        for (place, letter) in text.chars().enumerate() {
            let left = x + place as f64 * height;
            let point = |&[across, down]: &[u8; 2]| {
                [left + f64::from(across - b'0') * unit, y + f64::from(down - b'0') * unit]
            };
            for stroke in strokes(letter).split_whitespace() {
                let points: Vec<Point> =
                    stroke.as_bytes().as_chunks().0.iter().map(point).collect();
                self.path(&points, 0.75 * unit, colour, 1.0);
            }
        }
    }

    /// From its top right corner.
    pub(crate) fn text_before(&mut self, [x, y]: Point, text: &str, height: f64, colour: Colour) {
        self.text([x - width(text, height), y], text, height, colour);
    }
}
