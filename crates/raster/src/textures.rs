//! Pictures with ever coarser copies of themselves (Williams, 1983), read a run at a time.

use downrange_math::Stream;

use crate::lanes::{Run, byte, larger, lerp, nearest, run, saturate, smaller};

const LEVELS: usize = 8;
const TILE: usize = 256;

/// Where a run of pixels falls on a picture, in its finest texels.
pub struct Footprints {
    pub x: Run,
    pub y: Run,
    pub width: Run,
}

/// For each pixel: a level, a texel of it, and the shares of the way to the next texels.
struct Taps {
    level: Run<u32>,
    texel: [Run<i32>; 2],
    share: [Run; 2],
}

impl Taps {
    #[inline(always)]
    fn new(at: &Footprints) -> Self {
        let coarsest = (1 << (LEVELS - 1)) as f32;
        // A float's exponent is its whole logarithm.
        let exponent: Run<u32> =
            run!(|i| smaller(larger(1.3 * at.width[i], 1.0), coarsest).to_bits() >> 23);
        let scale: Run = run!(|i| f32::from_bits((254 - exponent[i]) << 23));
        let (x, y): (Run, Run) = (run!(|i| at.x[i] * scale[i]), run!(|i| at.y[i] * scale[i]));
        let texel: [Run<i32>; 2] = [run!(|i| nearest(x[i] - 0.5)), run!(|i| nearest(y[i] - 0.5))];
        let share = [run!(|i| x[i] - texel[0][i] as f32), run!(|i| y[i] - texel[1][i] as f32)];
        Self { level: run!(|i| exponent[i] - 127), texel, share }
    }

    #[inline(always)]
    fn blend(&self, i: usize, [a, b, c, d]: [f32; 4]) -> f32 {
        lerp(lerp(a, b, self.share[0][i]), lerp(c, d, self.share[0][i]), self.share[1][i])
    }
}

/// The mean around a texel, with weights of 1, 2, 1 each way.
fn tent(at: impl Fn(isize, isize) -> f32) -> f32 {
    let row = |y| at(-1, y) + 2.0 * at(0, y) + at(1, y);
    (row(-1) + 2.0 * row(0) + row(1)) / 16.0
}

/// Four channels over the whole map.
pub struct Atlas {
    texels: Vec<u32>,
    /// Each level's first texel and the length of its rows.
    levels: [[usize; 2]; LEVELS],
    /// The last column and row.
    pub last: [f32; 2],
}

impl Atlas {
    pub fn new(columns: usize, source: &[[u8; 4]]) -> Self {
        let last = [columns - 1, source.len() / columns - 1];
        // A spare column and row let a tap at the very edge read past it.
        let size = |level: usize| last.map(|last| (last >> level) + 2);
        let clamped = |x: usize, y: usize| source[y.min(last[1]) * columns + x.min(last[0])];
        let mut texels = Vec::with_capacity(source.len() * 3 / 2);
        for y in 0..size(0)[1] {
            texels.extend((0..size(0)[0]).map(|x| u32::from_le_bytes(clamped(x, y))));
        }
        let mut levels = [[0, size(0)[0]]; LEVELS];
        for level in 1..LEVELS {
            let ([start, wide], tall) = (levels[level - 1], size(level - 1)[1]);
            let [columns, rows] = size(level);
            levels[level] = [texels.len(), columns];
            for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
                let near =
                    |at: usize, by, count: usize| (2 * at).saturating_add_signed(by).min(count - 1);
                let finer = |dx, dy| texels[start + near(y, dy, tall) * wide + near(x, dx, wide)];
                let mean = [0, 1, 2, 3].map(|k| (tent(|x, y| byte(finer(x, y), k)) + 0.5) as u8);
                texels.push(u32::from_le_bytes(mean));
            }
        }
        Self { texels, levels, last: last.map(|last| last as f32) }
    }

    pub fn texel(&self, column: usize, row: usize) -> [u8; 4] {
        self.texels[row * self.levels[0][1] + column].to_le_bytes()
    }

    /// The footprints must lie on the picture.
    #[inline(always)]
    pub fn sample(&self, at: &Footprints) -> [Run; 4] {
        let (taps, mut words) = (Taps::new(at), [[0; crate::lanes::RUN]; 4]);
        for (i, &level) in taps.level.iter().enumerate() {
            let [start, wide] = self.levels[level as usize % LEVELS];
            let first = start + taps.texel[1][i] as usize * wide + taps.texel[0][i] as usize;
            let two_rows = &self.texels[first..first + wide + 2];
            (words[0][i], words[1][i]) = (two_rows[0], two_rows[1]);
            (words[2][i], words[3][i]) = (two_rows[wide], two_rows[wide + 1]);
        }
        let [a, b, c, d] = &words;
        let mut channels = [run!(|_i| 0.0); 4];
        for (k, channel) in channels.iter_mut().enumerate() {
            *channel = run!(
                |i| taps.blend(i, [byte(a[i], k), byte(b[i], k), byte(c[i], k), byte(d[i], k)])
            );
        }
        channels
    }
}

/// A pattern from -1 to 1 that repeats, and averages to nothing from afar.
pub struct Tile {
    /// Each word holds a texel and its three neighbours. Every level has room for the finest.
    quads: Box<[u32; LEVELS * TILE * TILE]>,
}

impl Tile {
    /// Beyond this footprint in texels, too little of the pattern is left to be worth reading.
    pub const FADED: f32 = 48.0;

    fn new(mut values: Vec<f32>) -> Self {
        let mean = values.iter().sum::<f32>() / values.len() as f32;
        let mut quads = vec![0; LEVELS * TILE * TILE];
        for (level, quads) in quads.chunks_mut(TILE * TILE).enumerate() {
            let side = TILE >> level;
            let at = |x: usize, y: usize| values[y % side * side + x % side];
            for (x, y) in (0..side * side).map(|i| (i % side, i / side)) {
                let corners = [at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)];
                let bytes = corners.map(|value| (128.5 + 127.0 * (value - mean)) as u8);
                quads[y * TILE + x] = u32::from_le_bytes(bytes);
            }
            let near = |i: usize, by| (2 * i + side).saturating_add_signed(by);
            let halved = (0..side * side / 4).map(|i| (i % (side / 2), i / (side / 2)));
            values = halved.map(|(x, y)| tent(|dx, dy| at(near(x, dx), near(y, dy)))).collect();
        }
        Self { quads: quads.try_into().expect("the length is the array's") }
    }

    /// Smooth noise at wavelengths of 1, 2, 4 and more texels, with these amplitudes.
    pub fn noise(purpose: &str, amplitudes: &[f32]) -> Self {
        let (mut stream, mut values) = (Stream::new(0, 0, purpose), vec![0.0; TILE * TILE]);
        for (octave, amplitude) in amplitudes.iter().enumerate() {
            let (side, shift) = (TILE >> octave, [(); 2].map(|()| stream.index(TILE)));
            let knots: Vec<_> =
                (0..side * side).map(|_| stream.between(-1.0, 1.0) as f32).collect();
            let knot = |x: usize, y: usize| knots[y % side * side + x % side];
            let locate = |texel: usize| {
                let t = (texel % (1 << octave)) as f32 / (1 << octave) as f32;
                (texel >> octave, t * t * (3.0 - 2.0 * t))
            };
            for (i, value) in values.iter_mut().enumerate() {
                let ((x, s), (y, t)) = (locate(i % TILE + shift[0]), locate(i / TILE + shift[1]));
                let row = |y| lerp(knot(x, y), knot(x + 1, y), s);
                *value += amplitude * lerp(row(y), row(y + 1), t);
            }
        }
        Self::new(values)
    }

    /// Crowns of trees, about six texels wide and lit from the south-west.
    pub fn canopy() -> Self {
        let (mut stream, mut values) = (Stream::new(0, 0, "canopy"), vec![-0.8; TILE * TILE]);
        for _ in 0..TILE * TILE / 16 {
            let [x, y] = [(); 2].map(|()| stream.index(TILE));
            let (radius, tone) = (stream.between(2.0, 4.2) as f32, stream.normal() as f32);
            for (i, j) in (0..81).map(|k| (k % 9, k / 9)) {
                let (east, north) = ((i as f32 - 4.0) / radius, (j as f32 - 4.0) / radius);
                let inside = 1.0 - east * east - north * north;
                let lit = 0.25 * tone + 0.7 * inside - 0.5 * (east + north) - 0.3;
                let value = &mut values[(y + j) % TILE * TILE + (x + i) % TILE];
                *value = lerp(*value, lit, saturate(3.0 * inside));
            }
        }
        Self::new(values)
    }

    /// With the footprints in metres, and texels of this size.
    #[inline(always)]
    pub fn sample(&self, at_m: &Footprints, texel_m: f32) -> Run {
        let per_m = 1.0 / texel_m;
        let at = Footprints {
            x: run!(|i| at_m.x[i] * per_m),
            y: run!(|i| at_m.y[i] * per_m),
            width: run!(|i| at_m.width[i] * per_m),
        };
        if !crate::lanes::any(run!(|i| at.width[i] < Self::FADED)) {
            return run!(|_i| 0.0);
        }
        let taps = Taps::new(&at);
        let index: Run<u32> = run!(|i| {
            let (side, wrap) = (TILE as u32, (TILE as u32 - 1) >> (taps.level[i] % LEVELS as u32));
            let (x, y) = (taps.texel[0][i] as u32 & wrap, taps.texel[1][i] as u32 & wrap);
            (taps.level[i] * side + y) * side + x
        });
        let quads: Run<u32> = run!(|i| self.quads[index[i] as usize % self.quads.len()]);
        run!(|i| {
            let quad = quads[i];
            let value = taps.blend(i, [byte(quad, 0), byte(quad, 1), byte(quad, 2), byte(quad, 3)]);
            (value - 128.0) * (1.0 / 127.0) * saturate(2.0 - at.width[i] * (2.0 / Self::FADED))
        })
    }
}
