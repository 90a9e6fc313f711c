#![allow(clippy::disallowed_methods, reason = "the platform's functions are the reference")]

use std::f64::consts::TAU;

use downrange_math::*;

fn samples(low: f64, high: f64) -> impl Iterator<Item = f64> {
    let mut stream = Stream::new(1, 0, "samples");
    (0..20_000).map(move |_| stream.between(low, high))
}

#[test]
fn exp_matches_the_platform() {
    for x in samples(-700.0, 700.0).chain(samples(-1.0, 1.0)) {
        assert!((exp(x) / x.exp() - 1.0).abs() < 1e-15, "{x}");
    }
    assert_eq!(exp(0.0), 1.0);
    assert!(exp(-1e9).is_normal() && exp(1e9).is_normal());
}

#[test]
fn exp_m1_over_has_no_cancellation() {
    for x in samples(-5.0, 5.0).chain(samples(-1e-9, 1e-9)) {
        assert!((exp_m1_over(x) / (x.exp_m1() / x) - 1.0).abs() < 4e-15, "{x}");
    }
    assert_eq!(exp_m1_over(0.0), 1.0);
}

#[test]
fn ln_matches_the_platform() {
    for x in samples(-700.0, 700.0).map(f64::exp).chain(samples(0.5, 2.0)) {
        assert!((ln(x) / x.ln() - 1.0).abs() < 1e-15, "{x}");
    }
    assert_eq!(ln(1.0), 0.0);
}

#[test]
fn sine_and_cosine_match_the_platform_and_are_exact_at_right_angles() {
    for turns in samples(-1.0, 1.0) {
        let (sin, cos) = sin_cos_turns(turns);
        assert!((sin - (turns * TAU).sin()).abs() < 1e-15, "{turns}");
        assert!((cos - (turns * TAU).cos()).abs() < 1e-15, "{turns}");
    }
    let exact = [(0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0)];
    for quarter in -8..8_i32 {
        let expected = exact[quarter.rem_euclid(4) as usize];
        assert_eq!(sin_cos_degrees(f64::from(quarter) * 90.0), expected);
    }
}

/// Puts inputs through every operation, and returns the bits of the results.
struct EveryOperation<'a>(&'a [f64]);

impl Kernel for EveryOperation<'_> {
    type Output = Vec<[u64; 6]>;

    #[inline(always)]
    fn run<R: Real>(self, like: R) -> Self::Output {
        let mut results = Vec::new();
        for chunk in self.0.chunks(R::LANES) {
            let (mut x, mut streams) = (like, R::Streams::spread(&Stream::new(0, 0, ""), like));
            for (lane, value) in chunk.iter().enumerate() {
                x.set_lane(lane, value);
                streams.set_lane(lane, &Stream::new(value.to_bits(), 0, "lane"));
            }
            let negative = x.below(0.0);
            let outputs = [
                exp(x) + exp_m1_over(x),
                ln(x.abs() + 1e-9),
                sin_cos_turns(x).0 / sin_cos_turns(x).1,
                select(negative, -x, x.sqrt()).at_most(3.0)
                    + x.sqrt().at_least(1.0)
                    + x.sqrt().at_most(2.0)
                    + x.at_least(-0.0).at_most(0.0).inverse().at_most(1.0).at_least(-1.0),
                normal_pair(x, &mut streams).1,
            ];
            for lane in 0..chunk.len() {
                let [a, b, c, d, e] = outputs.map(|output| output.lane(lane).to_bits());
                results.push([a, b, c, d, e, negative.true_lanes().any(|i| i == lane).into()]);
            }
        }
        results
    }
}

#[test]
fn every_instruction_set_gives_the_bits_of_one_lane() {
    let inputs: Vec<f64> = samples(-30.0, 30.0).take(2001).chain([0.0, -0.0]).collect();
    let expected = InstructionSet::Scalar.run(EveryOperation(&inputs));
    for set in InstructionSet::available() {
        assert!(set.run(EveryOperation(&inputs)) == expected, "{set:?}");
    }
}

#[test]
fn normal_draws_follow_the_normal_distribution() {
    let mut stream = Stream::new(7, 0, "normal");
    let mut draws: Vec<f64> = (0..100_000).map(|_| stream.normal()).collect();
    draws.sort_by(f64::total_cmp);
    let gap = |(rank, x): (usize, &f64)| (0.5 * erfc(-x / 2f64.sqrt()) - rank as f64 / 1e5).abs();
    let kolmogorov_smirnov = draws.iter().enumerate().map(gap).fold(0.0, f64::max);
    assert!(kolmogorov_smirnov < 1.63 / 1e5f64.sqrt(), "{kolmogorov_smirnov}");
}

#[test]
fn neighbouring_keys_give_uncorrelated_streams() {
    let first = |seed, number, purpose| Stream::new(seed, number, purpose).uniform() - 0.5;
    for (seed, shift, purpose) in [(2, 0, "wind"), (1, 1, "wind"), (1, 0, "wine")] {
        let products = (0..40_000).map(|n| first(1, n, "wind") * first(seed, n + shift, purpose));
        let correlation = 12.0 * products.sum::<f64>() / 40_000.0;
        assert!(correlation.abs() < 0.02, "{correlation}");
    }
}

#[test]
fn the_integral_term_removes_a_steady_error() {
    let gains = PidGains { proportional: 2.0, integral: 1.0, derivative: 0.01 };
    let (mut pid, mut speed) = (Pid::default(), 0.0);
    for _ in 0..3000 {
        speed += 0.01 * (pid.update(&gains, 1.0 - speed, 0.0, [-5.0, 5.0], 0.01) - 0.7);
    }
    assert!((speed - 1.0_f64).abs() < 1e-6, "{speed}");
}

#[test]
fn a_saturated_controller_does_not_wind_up() {
    let gains = PidGains { proportional: 1.0, integral: 1.0, derivative: 0.0 };
    let mut pid = Pid::default();
    for _ in 0..1000 {
        assert_eq!(pid.update(&gains, 50.0, 0.0, [0.0, 1.0], 0.1), 1.0);
    }
    assert_eq!(pid.update(&gains, -0.1, 0.0, [0.0, 1.0], 0.1), 0.0);
}
