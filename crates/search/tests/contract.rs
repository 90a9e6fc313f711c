//! What every optimiser promises.

use downrange_math::{Digest, Stream};
use downrange_search::{CmaEs, Genetic, Optimiser, Range};

const RANGES: [Range; 4] = [
    Range::linear(-2.0, 3.0),
    Range::linear(4.0, 4.0),
    Range::logarithmic(1e-3, 10.0),
    Range::linear(0.0, 1.0),
];

fn optimisers(ranges: &[Range], population: usize, seed: u64) -> [Box<dyn Optimiser>; 2] {
    let stream = Stream::new(seed, 0, "search");
    [
        Box::new(CmaEs::new(ranges, &vec![0.5; ranges.len()], 0.3, population, stream)),
        Box::new(Genetic::new(ranges, population, stream)),
    ]
}

fn advance(search: &mut dyn Optimiser, mut score: impl FnMut(&[f64]) -> f64) {
    let scores: Vec<f64> = search.candidates().iter().map(|x| score(x)).collect();
    search.advance(&scores);
}

fn digests(seed: u64, rescale: fn(f64) -> f64) -> [String; 2] {
    optimisers(&RANGES, 24, seed).map(|mut search| {
        for _ in 0..15 {
            advance(&mut *search, |x| rescale(-(x[0] - x[2]).abs() - x[2] * x[3]));
        }
        let values = [search.candidates(), &search.finalists(8)].concat().concat();
        values.into_iter().fold(Digest::new(), Digest::real).to_string()
    })
}

#[test]
fn a_seed_gives_the_same_bits_everywhere() {
    assert_eq!(digests(1, |score| score), ["4d6f0a41ff735847", "868a1668d0b87dcd"]);
    assert_ne!(digests(1, |score| score), digests(2, |score| score));
}

#[test]
fn the_offset_and_scale_of_scores_do_not_matter() {
    assert_eq!(digests(1, |score| score), digests(1, |score| 1000.0 * score + 50.0));
}

#[test]
fn candidates_and_distinct_finalists_stay_in_range_whatever_the_scores() {
    let objectives: [fn(&[f64], &mut Stream) -> f64; 5] = [
        |x, _| x.iter().sum(),
        |_, _| 0.0,
        |_, _| f64::NAN,
        |_, noise| noise.normal(),
        |_, noise| [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 0.0][noise.index(4)],
    ];
    let mut noise = Stream::new(0, 0, "noise");
    for ranges in [&RANGES[..], &RANGES[..1], &RANGES[1..2], &[]] {
        for (population, objective) in
            [0, 3, 64].into_iter().flat_map(|p| objectives.map(|o| (p, o)))
        {
            for mut search in optimisers(ranges, population, 3) {
                for _ in 0..300 {
                    let finalists = search.finalists(6);
                    assert!((1..=6).contains(&finalists.len()));
                    assert!((0..finalists.len()).all(|i| !finalists[..i].contains(&finalists[i])));
                    assert_eq!(search.candidates().len(), population.max(2));
                    for x in search.candidates().iter().chain(&finalists) {
                        assert_eq!(x.len(), ranges.len());
                        assert!(x.iter().zip(ranges).all(|(x, r)| (r.low..=r.high).contains(x)));
                    }
                    advance(&mut *search, |x| objective(x, &mut noise));
                }
            }
        }
    }
}

#[test]
fn nan_of_either_sign_ranks_below_every_number() {
    for mut search in optimisers(&RANGES, 4, 1) {
        let winner = search.candidates()[2].clone();
        search.advance(&[f64::NAN, -f64::NAN, f64::NEG_INFINITY, f64::NAN]);
        assert!(search.finalists(3).contains(&winner));
    }
}

#[test]
fn a_flat_objective_ends_in_convergence() {
    for mut search in optimisers(&RANGES, 24, 1) {
        assert!(!search.converged());
        for _ in 0..60 {
            advance(&mut *search, |_| 1.0);
        }
        assert!(search.converged());
    }
}

#[test]
fn a_search_with_no_free_gene_has_converged_already() {
    for ranges in [&RANGES[1..2], &[]] {
        assert!(optimisers(ranges, 24, 1).iter().all(|search| search.converged()));
    }
}
