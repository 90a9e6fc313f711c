//! The weights of the multistep methods.

use super::interpolation::{integrals, lagrange_basis};

/// The accelerations that are kept, which dense output passes through.
pub const KNOWN: usize = 13;
/// The bends that are kept.
pub const ECHOES: usize = 10;
/// For the velocity at the end of a step, before the acceleration there is known.
pub const FORESIGHT: [f64; 8] = integrals(&lagrange_basis(-1.0), 2, -1.0);
/// The twelfth difference is the newest acceleration plus this sum of the earlier ones.
pub const TWELFTH_DIFFERENCE: [f64; KNOWN - 1] =
    [-12.0, 66.0, -220.0, 495.0, -792.0, 924.0, -792.0, 495.0, -220.0, 66.0, -12.0, 1.0];

/// `bend[n] = h² / divisor Σ kicks[k] a[n - k] - Σ echoes[k] bend[n - 1 - k]`
pub struct Formula {
    pub(super) kicks: [f64; ECHOES + 1],
    pub(super) divisor: f64,
    pub(super) echoes: [f64; ECHOES],
}

/// Störmer's explicit method on nine accelerations, of order 9. Its energy drifts steadily.
pub static STORMER_9: Formula = Formula {
    kicks: [
        5_537_111.0,
        -9_209_188.0,
        21_390_668.0,
        -31_323_196.0,
        30_831_050.0,
        -20_332_636.0,
        8_646_188.0,
        -2_148_868.0,
        237_671.0,
        0.0,
        0.0,
    ],
    divisor: 3_628_800.0,
    echoes: [0.0; ECHOES],
};

/// The symmetric method of order 12 by Quinlan and Tremaine (1990). Its energy does not drift, but
/// it is unstable below about 40 steps an orbit.
pub static QUINLAN_TREMAINE_12: Formula = Formula {
    kicks: [
        90_987_349.0,
        -229_596_838.0,
        812_627_169.0,
        -1_628_539_944.0,
        2_714_971_338.0,
        -3_041_896_548.0,
        2_714_971_338.0,
        -1_628_539_944.0,
        812_627_169.0,
        -229_596_838.0,
        90_987_349.0,
    ],
    divisor: 53_222_400.0,
    echoes: [0.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.0, 1.0],
};
