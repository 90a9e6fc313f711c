//! Global MOLA and LOLA images that have lost their labels.

use super::{Raster, check_size};
use crate::Bounds;

/// The samples a degree at which the two are published as one file.
const RESOLUTIONS: [usize; 6] = [1, 2, 4, 8, 16, 32];

pub(super) fn read(name: &str, bytes: &[u8]) -> Result<Raster, String> {
    let name = name.to_ascii_lowercase();
    let bytes_at = |resolution: usize| 2 * 360 * 180 * resolution * resolution;
    let Some(resolution) = RESOLUTIONS.into_iter().find(|&r| bytes_at(r) == bytes.len()) else {
        return Err(format!(
            "it is truncated or needs its label: {} bytes are not a global grid of 16-bit samples \
             at 1, 2, 4, 8, 16 or 32 a degree (4 a degree is {} bytes)",
            bytes.len(),
            bytes_at(4)
        ));
    };
    if let Some(named) = named_resolution(&name).filter(|&named| named != resolution) {
        return Err(format!(
            "it is truncated or needs its label: its name says {named} samples a degree, but its \
             size says {resolution}"
        ));
    }
    if ["mega", "megc", "megr"].iter().any(|kind| is_mola(&name) && name.starts_with(kind)) {
        return Err("it is a MOLA areoid, count or radius file; topography starts with megt".into());
    }
    let width = 360 * resolution;
    check_size(width, width / 2)?;

    // Ground is continuous. In the wrong byte order, each small step becomes a leap.
    let (pairs, _) = bytes.as_chunks::<2>();
    let mean_step = |decode: fn([u8; 2]) -> i16, apart: usize| {
        let steps = pairs.iter().zip(&pairs[apart..]).map(|(&a, &b)| decode(a).abs_diff(decode(b)));
        steps.map(u64::from).sum::<u64>() as f64 / pairs.len() as f64
    };
    let (big, little) = (mean_step(i16::from_be_bytes, 1), mean_step(i16::from_le_bytes, 1));
    let (decode, step, wrong_step, scale_m): (fn([u8; 2]) -> i16, _, _, _) = if big <= little {
        (i16::from_be_bytes, big, little, 1.0)
    } else {
        (i16::from_le_bytes, little, big, 0.5)
    };
    if step > 3000.0 || wrong_step <= 2.0 * step {
        return Err(
            "without a label, it does not look like 16-bit heights in either byte order".into()
        );
    }
    // The start of a finer grid can have just the size of a coarser one, but its rows do not join.
    if mean_step(decode, width) > 8.0 * step + 1.0 {
        return Err(format!("it is truncated or needs its label: rows of {width} do not join up"));
    }
    let values = pairs.iter().map(|&pair| decode(pair).into()).collect();
    Ok(Raster { width, values, scale_m, offset_m: 0.0, bounds: Ok(Bounds::global(0.0)) })
}

/// Such as `megt90n000cb.img`.
fn is_mola(name: &str) -> bool {
    name.starts_with("meg") && name.len() == 16 && name.as_bytes()[4].is_ascii_digit()
}

fn named_resolution(name: &str) -> Option<usize> {
    if is_mola(name) {
        // a is 1 a degree, b is 2, c is 4, and so on.
        return name.as_bytes()[10].checked_sub(b'a').filter(|&n| n < 10).map(|n| 1 << n);
    }
    name.strip_prefix("ldem_")?.split(['.', '_']).next()?.parse().ok()
}
