//! The searches `genetic` and `random`.

use downrange_puzzle::genetic::*;
use downrange_puzzle::random::Random;
use downrange_puzzle::standalone::course::{Arrival, Course};
use downrange_puzzle::standalone::dice::Dice;
use downrange_puzzle::standalone::player::Search;
use downrange_puzzle::{Caution, Command, Game, Lander, Level, Reading, Verdict, generate};

const PLAIN: [[i32; 2]; 2] = [[0, 100], [6999, 100]];
const UPRIGHT: Command = Command { angle: 0, power: 0 };

fn genetic(level: &Level, caution: Caution, seed: u64) -> Genetic {
    Genetic::new(level.course(caution), level.start(), Dice::new(seed, 0))
}

fn work(search: &mut impl Search, rollouts: u64) {
    let mut flown = 0;
    while flown < rollouts {
        flown += search.improve();
    }
}

/// A whole game. The first turn has about half of the rollouts that it has on the site.
fn live(level: &Level, mut search: impl Search) -> Game {
    let mut game = Game::new(level, Reading::Rounded);
    work(&mut search, 120_000);
    while !game.is_over() {
        game.play(search.plan()[0]);
        search.advance(game.lander(), false);
        work(&mut search, 500);
    }
    game
}

#[test]
fn the_table_of_accelerations_gives_the_bits_of_the_rules() {
    for (angle, power, fuel) in
        (-90..=90).flat_map(|angle| (0..15).map(move |n| (angle, n % 5, n / 5 * 3)))
    {
        let lander = Lander { x: 0.1, y: 0.7, h_speed: -0.3, v_speed: 0.9, fuel, angle, power };
        assert_eq!(step(&lander, Command { angle, power }), lander.after(Command { angle, power }));
    }
}

#[test]
fn a_chromosome_has_a_legal_gene_for_each_turn_and_ends_where_the_referee_ends_it() {
    for seed in 0..8 {
        let level = generate(seed, seed % 2 == 1).level;
        let mut search = genetic(&level, Caution::Rounded, seed);
        for _ in 0..30 {
            search.improve();
            for member in search.population() {
                assert!(
                    member
                        .genes
                        .iter()
                        .all(|gene| gene.turn.abs() <= 15 && gene.throttle.abs() <= 1)
                );
                let game = Game::played(&level, Reading::Rounded, &member.commands(&level.start()));
                assert!(game.is_over());
                assert_eq!(game.commands().len(), member.genes.len());
                assert_eq!(game.lander(), member.arrival.lander);
                assert_eq!(game.verdict() == Verdict::Landed, member.arrival.landed);
            }
        }
    }
}

#[test]
fn the_first_population_is_spread_by_buckets_of_repeated_opening_moves() {
    let level = Level::new(&PLAIN, [3500, 2500, 0, 0, 1000, 0, 0]).unwrap();
    let mut search = genetic(&level, Caution::Rounded, 1);
    search.improve();
    let members = search.population();
    for bucket in 0..BUCKETS {
        let opens_so = |member: &&Chromosome| {
            member.genes[..OPENING_LENGTH] == [opening(bucket); OPENING_LENGTH]
        };
        assert_eq!(members.iter().filter(opens_so).count(), members.len() / BUCKETS);
    }
    let ends = || members.iter().map(|member| member.arrival.lander.x);
    assert!(ends().any(|x| x < 1500.0) && ends().any(|x| x > 5500.0));
}

#[test]
fn the_last_gene_is_repaired_when_one_turn_can_stand_the_lander_upright() {
    let held_at = |angle| {
        let level = Level::new(&PLAIN, [3500, 200, 0, -30, 100, angle, 4]).unwrap();
        Chromosome::flown(&level.course(Caution::Rounded), &level.start(), Vec::new())
    };
    let (near, far) = (held_at(15), held_at(16));
    assert!(near.arrival.landed && near.is_repaired);
    assert_eq!(near.genes, [Gene::HOLD, Gene::HOLD, Gene::HOLD, Gene { turn: -15, throttle: 0 }]);
    assert!(!far.arrival.landed && !far.is_repaired);
    assert!(far.score < near.score);
}

#[test]
fn the_score_rises_without_a_step_from_a_crash_to_a_landing() {
    let course: Course = generate(1, false).level.course(Caution::Both);
    let faulty = |[distance, h_over, v_over]: [f64; 3]| {
        let lander = Lander {
            h_speed: 20.0 + h_over,
            v_speed: -40.0 - v_over,
            fuel: 300,
            ..Lander::default()
        };
        score(
            &course,
            &Arrival { lander, turns: 50, landed: distance + h_over + v_over == 0.0, distance },
        )
    };
    assert_eq!(faulty([0.0; 3]), 300.0);
    for fault in 0..3 {
        let of_size = |size: f64| {
            faulty(std::array::from_fn(|place| if place == fault { size } else { 0.0 }))
        };
        assert!(of_size(1e-6) > 299.999);
        assert!([0.0, 1e-6, 1.0, 100.0].map(of_size).is_sorted_by(|a, b| a > b));
    }
}

#[test]
fn crossover_takes_the_weighted_mean_and_dithers_what_is_not_whole() {
    let parent = |turn, throttle| [vec![Gene { turn, throttle }], vec![Gene::HOLD; 7]].concat();
    let (from, first, second) = (Command { angle: 0, power: 3 }, parent(12, 1), parent(-4, 0));
    let child: Vec<Command> = commands(from, &blend(from, [&first, &second], 0.25)).collect();
    assert!(child.iter().all(|command| command.angle == 0));
    assert_eq!(child.iter().map(|command| command.power).sum::<i32>(), 8 * 3 + 2);
    assert_eq!(blend(from, [&first, &second], 1.0), first);
}

#[test]
fn a_mutation_changes_its_own_turns_and_leaves_the_rest() {
    let angles = |change| {
        let mut genes = vec![Gene { turn: 1, throttle: 0 }; 5];
        Mutation { turns: 1..3, change }.apply(UPRIGHT, &mut genes);
        commands(UPRIGHT, &genes).map(|command| command.angle).collect::<Vec<_>>()
    };
    assert_eq!(angles(Change::Tilt(10)), [1, 12, 13, 4, 5]);
    assert_eq!(angles(Change::Replace(UPRIGHT)), [1, 0, 0, 4, 5]);
    assert_eq!(angles(Change::Delay), [1, 1, 1, 2, 3, 4, 5]);
    assert_eq!(angles(Change::Skip), [1, 4, 5]);
}

#[test]
fn genetic_lands_in_the_open_and_in_caves_with_more_fuel_than_random() {
    for (seed, cave) in [(1, false), (2, false), (1, true), (2, true)] {
        let level = generate(seed, cave).level;
        let bred = live(&level, genetic(&level, Caution::Rounded, 1));
        let drawn = live(
            &level,
            Random::new(level.course(Caution::Rounded), level.start(), Dice::new(1, 0)),
        );
        assert_eq!(bred.verdict(), Verdict::Landed, "{seed} {cave}: {}", bred.reason());
        assert!(
            bred.score() > drawn.score(),
            "{seed} {cave}: {} and {}",
            bred.score(),
            drawn.score()
        );
    }
}

#[test]
fn a_cautious_plan_lands_under_both_readings() {
    for seed in 1..3 {
        let level = generate(seed, false).level;
        let commands = live(&level, genetic(&level, Caution::Both, seed)).commands().to_vec();
        for reading in [Reading::Rounded, Reading::Strict] {
            assert_eq!(Game::played(&level, reading, &commands).verdict(), Verdict::Landed);
        }
    }
}

#[test]
fn after_a_surprise_both_land_with_speed_in_hand() {
    fn surprised(level: &Level, mut search: impl Search) -> Lander {
        work(&mut search, 10_000);
        let expected = level.start().after(search.plan()[0]);
        let lander = Lander { v_speed: expected.v_speed - 6.0, ..expected };
        search.advance(lander, true);
        work(&mut search, 20_000);
        search.plan().iter().fold(lander, |lander, &command| lander.after(command))
    }
    let level = Level::new(&PLAIN, [3500, 1500, 0, 0, 600, 0, 0]).unwrap();
    let random = Random::new(level.course(Caution::Rounded), level.start(), Dice::new(1, 0));
    for end in [surprised(&level, genetic(&level, Caution::Rounded, 1)), surprised(&level, random)]
    {
        assert!(end.y < 100.5 && end.angle == 0 && end.v_speed >= -38.0, "{end:?}");
    }
}

#[test]
fn a_seed_decides_the_search_and_looking_at_births_does_not_disturb_it() {
    let level = generate(4, false).level;
    let plan = |seed, looks: bool| {
        let mut search = genetic(&level, Caution::Rounded, seed);
        for _ in 0..40 {
            search.improve();
            if looks {
                search.births(
                    [&search.population()[0], &search.population()[9]],
                    &mut Dice::new(7, 7),
                );
            }
        }
        search.plan().to_vec()
    };
    assert_eq!(plan(1, false), plan(1, true));
    assert_ne!(plan(1, false), plan(2, false));
}

#[test]
fn a_stuck_population_is_founded_afresh_and_the_plan_never_gets_worse() {
    let level = generate(5, false).level;
    let mut search = genetic(&level, Caution::Rounded, 1);
    search.tune(Settings { population: 0, elite: 0, tournament: 0, mutation: 1.0, patience: 5 });
    search.improve();
    for _ in 0..200 {
        let before = search.champion().unwrap().clone();
        search.improve();
        assert!(!before.is_better_plan_than(search.champion().unwrap()));
    }
    assert!(search.foundings() > 3);
}
