use downrange_math::Stream;
use downrange_search::{Genetic, Optimiser, Range};

fn genetic(range: Range, genes: usize, population: usize) -> Genetic {
    Genetic::new(&vec![range; genes], population, Stream::new(1, 0, "search"))
}

fn sphere(x: &[f64]) -> f64 {
    -x.iter().map(|x| (x - 3.0) * (x - 3.0)).sum::<f64>()
}

fn advance(search: &mut Genetic, mut score: impl FnMut(&[f64]) -> f64) {
    let scores: Vec<f64> = search.candidates().iter().map(|x| score(x)).collect();
    search.advance(&scores);
}

#[test]
fn never_loses_its_best_on_the_way_to_the_optimum() {
    let mut search = genetic(Range::linear(0.1, 10.0), 6, 48);
    let mut best = f64::NEG_INFINITY;
    for _ in 0..300 {
        advance(&mut search, sphere);
        let leader = &search.finalists(1)[0];
        assert!(sphere(leader) >= best && search.candidates().contains(leader));
        best = sphere(leader);
    }
    assert!(best > -1e-3, "{best}");
}

#[test]
fn nears_the_optimum_through_noise() {
    let mut search = genetic(Range::linear(0.1, 10.0), 6, 48);
    let mut noise = Stream::new(0, 0, "noise");
    for _ in 0..150 {
        advance(&mut search, |x| sphere(x) + 0.5 * noise.normal());
    }
    assert!(sphere(&search.finalists(1)[0]) > -0.75);
}

#[test]
fn reaches_a_bound_exactly() {
    let mut search = genetic(Range::logarithmic(0.1, 2.0), 4, 32);
    for _ in 0..60 {
        advance(&mut search, sphere);
    }
    assert_eq!(search.finalists(1), [[2.0; 4]]);
}

#[test]
fn a_tenth_of_genes_mutate_by_a_factor_from_half_to_two() {
    let mut search = genetic(Range::logarithmic(1e-100, 1e100), 100_000, 2);
    let parents = search.candidates().to_vec();
    search.advance(&[0.0, 0.0]);
    let mut factors = Vec::new();
    let mut genes = 0;
    for (i, gene) in search.candidates()[1].iter().enumerate() {
        let [a, b] = [parents[0][i], parents[1][i]];
        // Only parents that are far apart show which of them a gene came from.
        if !(0.1..10.0).contains(&(a / b)) && (1e-99..1e99).contains(gene) {
            let factor = [gene / a, gene / b].into_iter().find(|f| (0.5..2.0).contains(f));
            factors.extend(Some(factor.expect("a factor in range")).filter(|&f| f != 1.0));
            genes += 1;
        }
    }
    factors.sort_by(f64::total_cmp);
    assert!((factors.len() as f64 / f64::from(genes) - 0.1).abs() < 0.004);
    for (quarter, expected) in [0.5, 0.875, 1.25, 1.625, 2.0].into_iter().enumerate() {
        assert!((factors[(factors.len() - 1) * quarter / 4] - expected).abs() < 0.025);
    }
}

#[test]
fn children_mix_two_parents_and_favour_the_fit() {
    let mut search = genetic(Range::linear(1.0, 2.0), 40, 400);
    let parents = search.candidates().to_vec();
    search.advance(&(0..400).map(f64::from).collect::<Vec<_>>());
    let (mut mixed, mut fit, mut all) = (0, 0, 0);
    for child in &search.candidates()[40..] {
        let gave = |&p: &usize| parents[p].iter().zip(child).any(|(a, b)| a == b);
        let sources: Vec<usize> = (0..400).filter(gave).collect();
        assert!(sources.len() <= 2);
        mixed += usize::from(sources.len() == 2);
        fit += sources.iter().filter(|&&p| p >= 200).count();
        all += sources.len();
    }
    assert!(mixed > 350);
    // Squared ranks give the better half 7/8 of the weight.
    assert!((fit as f64 / all as f64 - 0.875).abs() < 0.04);
}
