//! Searches, with tiny settings.

use downrange_lab::{
    Evolution, EvolutionSettings, OneThread, PilotDesign, PilotKind, Scenario, Search, fly,
};

use crate::rig::*;

const POPULATION: usize = 8;

fn calm() -> Scenario {
    scenario("mars-10km", "start.altitude_m=500; run.time_limit_s=200")
}

fn tiny(scenario: &Scenario, search: Search, seed: u64) -> Evolution {
    let mut settings = EvolutionSettings::new(scenario, search);
    (settings.generations, settings.population, settings.seed) = (6, POPULATION, seed);
    settings.flights = settings.flights.min(2);
    Evolution::new(scenario, &PilotDesign::new(PilotKind::Classic), settings).unwrap()
}

#[test]
fn a_search_depends_on_its_seed_and_not_on_its_host() {
    for &search in Search::ALL {
        let result = |seed, threads| {
            let mut evolution = tiny(&busy(), search, seed);
            let best = evolution.run(&Threads::new(threads));
            assert!(evolution.is_finished());
            (best, evolution.history().to_vec(), evolution.steps())
        };
        assert_eq!([result(1, 2), result(1, 7)], [result(1, 1), result(1, 1)]);
        assert_ne!(result(2, 1), result(1, 1));
    }
}

#[test]
fn a_cancelled_search_keeps_the_best_so_far_and_can_go_on() {
    for (scenario, &search) in [calm(), busy()].iter().zip(Search::ALL) {
        let (mut cut, mut steady) = (tiny(scenario, search, 1), tiny(scenario, search, 1));
        let flights = 3 * POPULATION * cut.settings().flights + 1;
        let kept = cut.run(&Threads::cancelling(1, flights));
        for _ in 0..3 {
            steady.advance(&OneThread);
        }
        assert!(!cut.is_finished());
        assert_eq!((kept, cut.history()), (steady.best(), steady.history()));
        assert_eq!(cut.run(&OneThread), steady.run(&OneThread));
    }
}

#[test]
fn the_best_of_a_calm_search_is_the_cheapest_landing_that_it_saw() {
    let mut evolution = tiny(&calm(), Search::Cma, 1);
    let evolved = fly(&calm(), evolution.run(&OneThread), ID);
    let costs: Vec<f64> = evolution.history().iter().filter_map(|each| each.best_cost).collect();
    assert!(evolved.landed() && !costs.is_empty());
    assert!(costs.iter().all(|&cost| evolved.fuel_used_kg <= cost), "{costs:?}");
}
