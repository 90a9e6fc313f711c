//! Prints the steps a second of rollouts with collision, as JSON: by a plain loop over the rules, by
//! the code for lanes on one lane, and by that on the widest vectors. All fly the same genomes.

use std::hint::black_box;
use std::time::Instant;

use downrange_math::InstructionSet;
use downrange_puzzle::standalone::course::{Arrival, Course};
use downrange_puzzle::standalone::dice::Dice;
use downrange_puzzle::standalone::lanes::Lanes;
use downrange_puzzle::standalone::rollout::{Shape, fly_all, fly_one};
use downrange_puzzle::{Caution, InLanes, Lander, Level, Solver, in_lanes};

const GENOMES: usize = 4096;
const ROUNDS: usize = 9;

/// Flights about a good plan, which is what a search spends its time on.
struct Workload {
    course: Course,
    start: Lander,
    shape: Shape,
    genomes: Vec<f64>,
}

impl Workload {
    fn new(name: &str) -> Self {
        let level = Level::built_in(name).expect("it is built in");
        let solver = Solver::new(&level, Caution::Rounded, 1, 100_000);
        solver.work(InstructionSet::fastest(), &|| false);
        let base = solver.solution().commands;
        let shape =
            Shape { knots: 8, spacing: base.len() as f64 / 7.0, elapsed: 0, base, max_turns: 250 };
        let mut dice = Dice::new(1, 0);
        let reach = |gene: usize| if gene % 2 == 1 { 3.0 } else { 0.3 };
        let reaches = (0..GENOMES * shape.genes()).map(|place| reach(place % shape.genes()));
        let genomes = reaches.map(|reach| dice.between(-reach, reach)).collect();
        Self { course: level.course(Caution::Rounded), start: level.start(), shape, genomes }
    }

    fn plainly(&self) -> Vec<Arrival> {
        let fly = |genome| fly_one(&self.course, &self.start, &self.shape, genome, |_| {});
        self.genomes.chunks(self.shape.genes()).map(fly).collect()
    }
}

impl InLanes for &Workload {
    type Output = Vec<Arrival>;

    fn run<L: Lanes>(self, like: L) -> Vec<Arrival> {
        let mut arrivals = vec![Arrival::default(); GENOMES];
        fly_all(like, &self.course, &self.start, &self.shape, &self.genomes, &mut arrivals);
        arrivals
    }
}

fn main() {
    let workloads: Vec<Workload> =
        Level::BUILT_IN_NAMES.iter().map(|name| Workload::new(name)).collect();
    let ways: [fn(&Workload) -> Vec<Arrival>; 3] = [
        Workload::plainly,
        |workload| in_lanes(InstructionSet::Scalar, workload),
        |workload| in_lanes(InstructionSet::fastest(), workload),
    ];
    let expected: Vec<Vec<Arrival>> = workloads.iter().map(Workload::plainly).collect();
    let steps: f64 = expected.iter().flatten().map(|arrival| f64::from(arrival.turns)).sum();
    let (mut rates, mut same) = ([const { Vec::new() }; 3], true);
    for _ in 0..ROUNDS {
        for (way, rates) in ways.iter().zip(&mut rates) {
            let started = Instant::now();
            let arrivals: Vec<Vec<Arrival>> = black_box(&workloads).iter().map(way).collect();
            rates.push(steps / started.elapsed().as_secs_f64());
            same &= arrivals == expected;
        }
    }
    let [plain, one_lane, vector] =
        rates.map(|mut rates| *rates.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1);
    println!(
        "{}",
        serde_json::json!({ "plain": plain, "one_lane": one_lane, "vector": vector, "same": same })
    );
}
