//! Rollouts in lanes, the search `best`, the bound, and play over the protocol.

use std::cell::RefCell;
use std::io::{self, BufReader, Read, Write};

use downrange_math::InstructionSet;
use downrange_puzzle::standalone::best::Best;
use downrange_puzzle::standalone::course::{Arrival, Course};
use downrange_puzzle::standalone::dice::Dice;
use downrange_puzzle::standalone::lanes::Lanes;
use downrange_puzzle::standalone::player::{Streams, play};
use downrange_puzzle::standalone::rollout::{Shape, fly_all, fly_one};
use downrange_puzzle::*;

pub fn solved(level: &Level, caution: Caution, rollouts: u64) -> Game {
    let solver = Solver::new(level, caution, 1, rollouts);
    solver.work(InstructionSet::fastest(), &|| false);
    let solution = solver.solution();
    let game = Game::played(level, Reading::Rounded, &solution.commands);
    assert!(solution.fuel.is_none_or(|fuel| fuel == game.score()));
    game
}

struct Batch<'a>(&'a Course, Lander, &'a Shape, &'a [f64]);

impl InLanes for Batch<'_> {
    type Output = Vec<Arrival>;

    fn run<L: Lanes>(self, like: L) -> Vec<Arrival> {
        let mut arrivals = vec![Arrival::default(); self.3.len() / self.2.genes()];
        fly_all(like, self.0, &self.1, self.2, self.3, &mut arrivals);
        arrivals
    }
}

#[test]
fn lanes_of_every_width_end_as_the_rules_do_to_the_bit() {
    for seed in 0..40 {
        let (level, mut dice) = (generate(seed, seed % 2 == 1).level, Dice::new(seed, 9));
        let course =
            level.course([Caution::Rounded, Caution::Both, Caution::Wary][seed as usize % 3]);
        // Some are very fast, some run dry, and some are cut off in the air.
        let mut start = level.start();
        start.h_speed += [0.0, 0.0, 0.0, -300.0][seed as usize % 4];
        start.fuel = start.fuel.min(60 + 40 * seed as i32);
        let base = vec![Command { angle: 7, power: 1 }; seed as usize % 5];
        let shape = Shape {
            knots: 5,
            spacing: 13.7,
            elapsed: seed as u32 % 3,
            base,
            max_turns: 40 + 3 * seed as u32,
        };
        let ranges = |gene: usize| {
            if gene == 0 { [-0.5, 0.5] } else { [[0.0, 6.0], [-50.0, 50.0]][gene % 2] }
        };
        let genomes: Vec<f64> = (0..203 * 11)
            .map(|place| ranges(place % 11))
            .map(|[low, high]| dice.between(low, high))
            .collect();
        let plain: Vec<Arrival> = genomes
            .chunks(11)
            .map(|genome| fly_one(&course, &start, &shape, genome, |_| {}))
            .collect();
        for instructions in InstructionSet::available() {
            assert!(
                in_lanes(instructions, Batch(&course, start, &shape, &genomes)) == plain,
                "{seed}, {instructions:?}"
            );
        }
    }
}

#[test]
fn a_budget_in_rollouts_gives_one_solution_on_any_threads_and_instructions() {
    let level = Level::new(
        &[[0, 900], [3000, 100], [4000, 100], [6999, 700]],
        [2800, 700, 10, 0, 200, 0, 0],
    )
    .unwrap();
    let solve = |threads, instructions| {
        let solver = Solver::new(&level, Caution::Rounded, 5, 600_000);
        std::thread::scope(|scope| {
            (0..threads).for_each(|_| _ = scope.spawn(|| solver.work(instructions, &|| false)));
        });
        solver.solution()
    };
    let solution = solve(1, InstructionSet::fastest());
    assert!(solution.fuel.is_some() && (600_000..600_200).contains(&solution.rollouts));
    assert_eq!(solution, solve(3, InstructionSet::Baseline));
}

#[test]
fn generated_levels_are_landed_under_both_readings_within_their_bounds() {
    for (seed, cave) in (0..12).map(|seed| (seed, seed % 3 == 2)) {
        let level = generate(seed, cave).level;
        let game = solved(&level, Caution::Both, 60_000);
        let strict = Game::played(&level, Reading::Strict, game.commands());
        assert_eq!([game.verdict(), strict.verdict()], [Verdict::Landed; 2], "{level}");
        assert!(game.score() <= bound(&level).fuel, "{level}");
    }
}

/// The most fuel that upright flights leave, by trying every one.
fn best_upright(level: &Level, lander: Lander, mut best: i32) -> i32 {
    for power in (lander.power - 1).max(0)..=(lander.power + 1).min(4) {
        let next = lander.after(Command { angle: 0, power });
        match Reading::Rounded.judge(level.surface(), &lander, &next) {
            Some(standalone::rules::End::Landed(_)) => best = best.max(next.fuel),
            None if next.fuel > best => best = best_upright(level, next, best),
            _ => {}
        }
    }
    best
}

#[test]
fn on_short_drops_the_bound_and_the_search_enclose_an_exhaustive_optimum() {
    let mut dice = Dice::new(3, 0);
    for _ in 0..20 {
        let start = [
            3500,
            200 + dice.below(350) as i32,
            0,
            -(dice.below(30) as i32),
            40,
            0,
            dice.below(5) as i32,
        ];
        let level = Level::new(&[[0, 900], [3000, 100], [4000, 100], [6999, 700]], start).unwrap();
        let (optimum, most) = (best_upright(&level, level.start(), 0), bound(&level).fuel);
        let found = solved(&level, Caution::Rounded, 30_000).score();
        assert!(
            optimum <= found && found <= most && most <= found + 4,
            "{start:?}: {optimum} {found} {most}"
        );
    }
}

#[test]
fn a_fall_that_nothing_can_stop_has_a_bound_of_nothing() {
    let points = [[0, 900], [3000, 100], [4000, 100], [6999, 700]];
    let level = Level::new(&points, [3500, 400, 0, -200, 10_000, 0, 0]).unwrap();
    assert_eq!(bound(&level), Bound { fuel: 0, relaxed_fuel: None, turns: None });
}

/// A referee in the bot's own thread: reading from it gives the next turn, and writing plays it.
struct Table {
    level: Level,
    lander: Lander,
    /// Applied after each turn, to stand for a referee with other arithmetic.
    disturb: fn(u32, &mut Lander),
    turns: u32,
    end: Option<standalone::rules::End>,
    unread: Vec<u8>,
    answer: String,
}

#[derive(Clone, Copy)]
struct Seat<'a>(&'a RefCell<Table>);

impl Read for Seat<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let unread = &mut self.0.borrow_mut().unread;
        let count = unread.as_slice().read(buffer)?;
        unread.drain(..count);
        Ok(count)
    }
}

impl Write for Seat<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().answer += str::from_utf8(bytes).unwrap();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let table = &mut *self.0.borrow_mut();
        let mut next =
            table.lander.after(read_command(&std::mem::take(&mut table.answer)).unwrap());
        table.turns += 1;
        (table.disturb)(table.turns, &mut next);
        table.end = Reading::Rounded.judge(table.level.surface(), &table.lander, &next);
        table.lander = next;
        if table.end.is_none() {
            writeln!(table.unread, "{}", next.shown().map(|value| value.to_string()).join(" "))?;
        }
        Ok(())
    }
}

/// Whether the bot lands, and how often it remarks on a mismatch.
fn plays(level: Level, disturb: fn(u32, &mut Lander)) -> (bool, usize) {
    let (lander, unread) = (level.start(), level.to_string().into_bytes());
    let table = RefCell::new(Table {
        level,
        lander,
        disturb,
        turns: 0,
        end: None,
        unread,
        answer: String::new(),
    });
    let mut remarks = Vec::new();
    let streams = Streams {
        input: BufReader::new(Seat(&table)),
        output: Seat(&table),
        remarks: &mut remarks,
    };
    let search = |course, lander| Best::new(0.0, course, lander, Dice::new(1, 0));
    play(streams, Caution::Rounded, search, |turn| {
        move |tried| tried < if turn == 0 { 20_000 } else { 1500 }
    })
    .unwrap();
    let landed = matches!(table.borrow().end, Some(standalone::rules::End::Landed(_)));
    (landed, String::from_utf8(remarks).unwrap().matches("expected").count())
}

#[test]
fn the_bot_tracks_the_exact_state_and_recovers_from_a_mismatch() {
    let shove = |turn: u32, lander: &mut Lander| {
        if turn == 6 {
            (lander.x, lander.h_speed, lander.v_speed) =
                (lander.x + 37.3, lander.h_speed - 1.7, lander.v_speed - 0.4);
        }
    };
    let other_gravity = |_, lander: &mut Lander| lander.v_speed -= 0.01;
    for seed in 1..9 {
        let level = generate(seed, false).level;
        assert_eq!(plays(level.clone(), |_, _| {}), (true, 0), "{seed}");
        for disturb in [shove as fn(u32, &mut Lander), other_gravity] {
            let (landed, mismatches) = plays(level.clone(), disturb);
            assert!(landed && mismatches > 0, "{seed}: {landed} {mismatches}");
        }
    }
}

#[test]
fn the_bot_refuses_input_that_is_no_game() {
    let level = generate(1, false).level.to_string();
    for (input, cause) in [
        ("", "ends inside"),
        ("2\n0 1\n6999 2\n5 500 0 0 9 0 0", "no flat"),
        (&format!("{level}1 2 3"), "must be `x y h"),
    ] {
        let streams = Streams { input: input.as_bytes(), output: io::sink(), remarks: io::sink() };
        let search = |course, lander| Best::new(0.0, course, lander, Dice::new(1, 0));
        let error = play(streams, Caution::Both, search, |_| |_| false).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
