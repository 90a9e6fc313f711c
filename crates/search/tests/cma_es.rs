use downrange_math::{Stream, ln, pow};
use downrange_search::{CmaEs, Optimiser, Range};

const WIDE: Range = Range::linear(-5.0, 5.0);

/// One finished search for each of several seeds.
fn searches(
    ranges: &[Range],
    start: &[f64],
    spread: f64,
    generations: usize,
    mut score: impl FnMut(&[f64]) -> f64,
) -> Vec<CmaEs> {
    let run = |seed| {
        let mut search = CmaEs::new(ranges, start, spread, 32, Stream::new(seed, 0, "search"));
        for _ in 0..generations {
            let scores: Vec<f64> = search.candidates().iter().map(|x| score(x)).collect();
            search.advance(&scores);
        }
        search
    };
    (0..10).map(run).collect()
}

fn sphere(x: &[f64]) -> f64 {
    -x.iter().map(|x| (x - 1.0) * (x - 1.0)).sum::<f64>()
}

#[track_caller]
fn assert_finds(searches: &[CmaEs], optimum: &[f64], tolerance: f64) {
    for search in searches {
        let found = &search.finalists(1)[0];
        assert!(found.iter().zip(optimum).all(|(a, b)| (a - b).abs() <= tolerance), "{found:?}");
    }
}

#[test]
fn finds_the_centre_of_a_sphere_and_then_says_so() {
    for size in [1, 2, 14] {
        let run = |count| searches(&vec![WIDE; size], &vec![-3.0; size], 0.2, count, sphere);
        assert!(!run(3).iter().any(CmaEs::converged));
        let finished = run(200);
        assert!(finished.iter().all(CmaEs::converged));
        assert_finds(&finished, &vec![1.0; size], 1e-5);
    }
}

#[test]
fn learns_a_rotated_ellipsoid_of_condition_one_million() {
    let ellipsoid = |x: &[f64]| {
        // A Householder reflection mixes every coordinate into every axis.
        let shift = x.iter().map(|x| x - 1.0).sum::<f64>() * 2.0 / 10.0;
        let term = |i: usize| pow(1e6, i as f64 / 9.0) * pow(x[i] - 1.0 - shift, 2.0);
        -(0..10).map(term).sum::<f64>()
    };
    let far = [Range::linear(-500.0, 500.0); 10];
    assert_finds(&searches(&far, &[-2.0; 10], 0.002, 300, ellipsoid), &[1.0; 10], 1e-5);
    // Here the valley runs into the bounds, which bend it.
    assert_finds(&searches(&[WIDE; 10], &[-2.0; 10], 0.2, 900, ellipsoid), &[1.0; 10], 1e-5);
}

#[test]
fn follows_rosenbrocks_valley() {
    let term = |x: &[f64]| 100.0 * pow(x[1] - x[0] * x[0], 2.0) + pow(1.0 - x[0], 2.0);
    let rosenbrock = |x: &[f64]| -x.windows(2).map(term).sum::<f64>();
    assert_finds(&searches(&[WIDE; 8], &[0.0; 8], 0.05, 300, rosenbrock), &[1.0; 8], 1e-4);
}

#[test]
fn reaches_optima_on_and_just_inside_bounds() {
    let ranges =
        [(2.0, 4.0), (-3.0, 0.0), (0.99, 9.0), (-5.0, 5.0)].map(|(a, b)| Range::linear(a, b));
    let finished = searches(&ranges, &[4.0, -3.0, 5.0, 0.0], 0.3, 150, sphere);
    assert_finds(&finished, &[2.0, 0.0], 1e-10);
    assert_finds(&finished, &[2.0, 0.0, 1.0, 1.0], 1e-5);
}

#[test]
fn searches_a_logarithmic_range_by_ratios() {
    let ranges = [Range::logarithmic(1e-9, 1e3)];
    let finished = searches(&ranges, &[1.0], 0.3, 60, |x| -ln(x[0] / 1e-7).abs());
    assert_finds(&finished, &[1e-7], 1e-12);
}

#[test]
fn irrelevant_genes_do_not_spoil_the_others() {
    for generations in [150, 1000] {
        let finished = searches(&[WIDE; 8], &[-3.0; 8], 0.3, generations, |x| sphere(&x[..2]));
        assert_finds(&finished, &[1.0; 2], 1e-5);
    }
}

#[test]
fn averaging_means_cancels_noise() {
    let mut noise = Stream::new(0, 0, "noise");
    let finished = searches(&[WIDE; 6], &[-3.0; 6], 0.2, 60, |x| sphere(x) + noise.normal());
    assert_finds(&finished, &[1.0; 6], 0.5);
    let total = |place: usize| finished.iter().map(|s| sphere(&s.finalists(4)[place])).sum::<f64>();
    assert!(total(2) > total(0) && total(0) > total(3));
}

#[test]
fn climbs_to_the_edge_of_a_cliff() {
    for crash in [-1e9, f64::NEG_INFINITY, f64::NAN] {
        let score = |x: &[f64]| if x[0] + x[1] > 1.0 { crash } else { sphere(x) };
        let finished = searches(&[WIDE; 4], &[-3.0; 4], 0.2, 200, score);
        assert_finds(&finished, &[0.5, 0.5, 1.0, 1.0], 1e-3);
    }
}

#[test]
fn widens_to_escape_a_plateau() {
    let score = |x: &[f64]| if sphere(x) > -4.0 { sphere(x) } else { -4.0 };
    assert_finds(&searches(&[WIDE; 3], &[-4.0; 3], 0.001, 120, score), &[1.0; 3], 1e-4);
}

#[test]
fn stays_at_its_start_when_nothing_is_better() {
    let start = [-5.0, -4.8, 2.0, 4.9];
    assert_finds(&searches(&[WIDE; 4], &start, 0.2, 100, |_| 7.0), &start, 1e-12);
}
