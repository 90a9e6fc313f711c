//! Pictures with ever coarser copies of themselves (Williams, 1983), read a run at a time.

use downrange_math::Stream;

use crate::lanes::{RUN, Run, any_negative, byte, larger, lerp, nearest, run, saturate, smaller};

const LEVELS: usize = 8;
const TILE: usize = 256;

/// Where a run of pixels falls on a picture, in its finest texels.
pub struct Footprints {
    pub x: Run,
    pub y: Run,
    pub width: Run,
}

/// Where one pixel falls on the level that suits it.
struct Tap {
    level: u32,
    /// 1 over the width of the level's texels.
    scale: f32,
    texel: [i32; 2],
    /// Of the way to the next texels.
    share: [f32; 2],
}

impl Tap {
    #[inline(always)]
    fn new(x: f32, y: f32, width: f32) -> Self {
        // A float's exponent is its whole logarithm.
        let exponent =
            smaller(larger(1.3 * width, 1.0), (1 << (LEVELS - 1)) as f32).to_bits() >> 23;
        let scale = f32::from_bits((254 - exponent) << 23);
        let (x, y) = (x * scale, y * scale);
        let texel = [nearest(x - 0.5), nearest(y - 0.5)];
        Self {
            level: exponent - 127,
            scale,
            texel,
            share: [x - texel[0] as f32, y - texel[1] as f32],
        }
    }
}

/// Four bytes at once, by a share from 0 to 256.
#[inline(always)]
fn lerp_bytes(from: u32, to: u32, share: u32) -> u32 {
    const EVEN: u32 = 0x00ff_00ff;
    let half = |from: u32, to: u32| {
        (from << 8)
            .wrapping_add(to.wrapping_sub(from).wrapping_mul(share))
            .wrapping_add(0x0080_0080)
    };
    half(from & EVEN, to & EVEN) >> 8 & EVEN | half(from >> 8 & EVEN, to >> 8 & EVEN) & !EVEN
}

/// The mean around a texel, with weights of 1, 2, 1 each way.
fn tent(at: impl Fn(isize, isize) -> f32) -> f32 {
    let row = |y| at(-1, y) + 2.0 * at(0, y) + at(1, y);
    (row(-1) + 2.0 * row(0) + row(1)) / 16.0
}

/// Four channels over the whole map.
pub struct Atlas {
    /// The levels lie one after another, in rows of one length.
    texels: Vec<u32>,
    stride: usize,
    /// Level `n` starts at row `end_row - end_row / 2^n`.
    end_row: usize,
    /// The last column and row.
    pub last: [f32; 2],
}

impl Atlas {
    pub fn new(columns: usize, source: &[[u8; 4]]) -> Self {
        let last = [columns - 1, source.len() / columns - 1];
        // A spare column and row let a tap at the very edge read past it.
        let size = |level: usize| last.map(|last| (last >> level) + 2);
        // Rows that are a power of two apart would compete for the same lines of the cache.
        let stride = size(0)[0].next_multiple_of(32) + 16;
        let end_row = (2 * last[1] + (4 << LEVELS)).next_multiple_of(1 << LEVELS);
        let start = |level: usize| (end_row - (end_row >> level)) * stride;
        let mut texels = vec![0; end_row * stride];
        for level in 0..LEVELS {
            let (finer, rows) = texels.split_at_mut(start(level));
            for (y, row) in rows.chunks_mut(stride).take(size(level)[1]).enumerate() {
                for (x, texel) in row.iter_mut().take(size(level)[0]).enumerate() {
                    *texel = u32::from_le_bytes(match level.checked_sub(1) {
                        None => source[y.min(last[1]) * columns + x.min(last[0])],
                        Some(level) => halved(&finer[start(level)..], stride, size(level), [x, y]),
                    });
                }
            }
        }
        Self { texels, stride, end_row, last: last.map(|last| last as f32) }
    }

    pub fn texel(&self, column: usize, row: usize) -> [u8; 4] {
        self.texels[row * self.stride + column].to_le_bytes()
    }

    /// The footprints must lie on the picture.
    #[inline(always)]
    pub fn sample(&self, at: &Footprints) -> Run<u32> {
        let (mut first, mut across, mut along) = ([0; RUN], [0; RUN], [0; RUN]);
        for i in 0..RUN {
            let Tap { scale, texel: [x, y], share, .. } = Tap::new(at.x[i], at.y[i], at.width[i]);
            let row = nearest(self.end_row as f32 * (1.0 - scale)) + y;
            first[i] = (row * self.stride as i32 + x) as u32;
            (across[i], along[i]) =
                (nearest(256.0 * share[0]) as u32, nearest(256.0 * share[1]) as u32);
        }
        let (south, north) =
            (&self.texels[..self.texels.len() - self.stride], &self.texels[self.stride..]);
        let mut pairs = [[[0; 2]; RUN]; 2];
        for (i, &first) in first.iter().enumerate() {
            let both = first as usize..first as usize + 2;
            pairs[0][i].copy_from_slice(&south[both.clone()]);
            pairs[1][i].copy_from_slice(&north[both]);
        }
        run!(|i| {
            let ([a, b], [c, d]) = (pairs[0][i], pairs[1][i]);
            lerp_bytes(lerp_bytes(a, b, across[i]), lerp_bytes(c, d, across[i]), along[i])
        })
    }
}

/// A texel of the next level after `finer`, which has this `size`.
fn halved(finer: &[u32], stride: usize, size: [usize; 2], texel: [usize; 2]) -> [u8; 4] {
    let near = |k: usize, by| (2 * texel[k]).saturating_add_signed(by).min(size[k] - 1);
    let around = [-1, 0, 1].map(|y| [-1, 0, 1].map(|x| finer[near(1, y) * stride + near(0, x)]));
    let mean = |k| tent(|x, y| byte(around[(y + 1) as usize][(x + 1) as usize], k));
    [0, 1, 2, 3].map(|k| (mean(k) + 0.5) as u8)
}

/// A pattern from -1 to 1 that repeats, and averages to nothing from afar.
pub struct Tile {
    /// Each word holds a texel and its three neighbours. Every level has room for the finest.
    quads: Box<[u32; LEVELS * TILE * TILE]>,
    /// Beyond this footprint in texels, too little of the pattern is left to be worth reading.
    faded: f32,
}

impl Tile {
    fn new(mut values: Vec<f32>, faded: f32) -> Self {
        let mean = values.iter().sum::<f32>() / values.len() as f32;
        let mut quads = vec![0; LEVELS * TILE * TILE];
        for (level, quads) in quads.chunks_mut(TILE * TILE).enumerate() {
            let side = TILE >> level;
            let at = |x: usize, y: usize| values[y % side * side + x % side];
            for (x, y) in (0..side * side).map(|i| (i % side, i / side)) {
                let corners = [at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)];
                let bytes = corners.map(|value| (128.5 + 127.0 * (value - mean)) as u8);
                quads[y * side + x] = u32::from_le_bytes(bytes);
            }
            let near = |i: usize, by| (2 * i + side).saturating_add_signed(by);
            let halved = (0..side * side / 4).map(|i| (i % (side / 2), i / (side / 2)));
            values = halved.map(|(x, y)| tent(|dx, dy| at(near(x, dx), near(y, dy)))).collect();
        }
        Self { quads: quads.try_into().expect("the length is the array's"), faded }
    }

    /// Smooth noise at wavelengths of 1, 2, 4 and more texels, with these amplitudes.
    pub fn noise(purpose: &str, amplitudes: &[f32], faded: f32) -> Self {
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
        Self::new(values, faded)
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
        Self::new(values, 7.0)
    }

    /// With the footprints in metres, and texels of this size.
    #[inline(always)]
    pub fn sample(&self, at_m: &Footprints, texel_m: f32) -> Run {
        let (per_m, faded_m) = (1.0 / texel_m, self.faded * texel_m);
        if !any_negative!(|i| at_m.width[i] - faded_m) {
            return [0.0; RUN];
        }
        let (mut index, mut across, mut along) = ([0; RUN], [0.0; RUN], [0.0; RUN]);
        for i in 0..RUN {
            let tap = Tap::new(at_m.x[i] * per_m, at_m.y[i] * per_m, at_m.width[i] * per_m);
            let side = nearest(TILE as f32 * tap.scale) as u32;
            let (x, y) = (tap.texel[0] as u32 & (side - 1), tap.texel[1] as u32 & (side - 1));
            index[i] = tap.level * (TILE * TILE) as u32 + y * side + x;
            [across[i], along[i]] = tap.share;
        }
        let quads = self.gather(&mut index);
        run!(|i| {
            let row = |k: usize| lerp(byte(quads[i], k), byte(quads[i], k + 1), across[i]);
            let strength = saturate(2.0 - at_m.width[i] * (2.0 / faded_m));
            (lerp(row(0), row(2), along[i]) - 128.0) * (1.0 / 127.0) * strength
        })
    }

    /// Replaces indices with their quads. Inlined, it would cost the loops around it their vectors.
    #[inline(never)]
    fn gather<'a>(&self, words: &'a mut Run<u32>) -> &'a Run<u32> {
        for word in words.iter_mut() {
            *word = self.quads[*word as usize % self.quads.len()];
        }
        words
    }
}
