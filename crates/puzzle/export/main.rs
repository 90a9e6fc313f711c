//! A bot for the Mars Lander puzzle, exported by Downrange. Build it with `rustc -O --edition 2021`.

#![allow(dead_code)]

use std::io;
use std::time::{Duration, Instant};

use course::Caution;

/// How long it thinks. The site allows 1000 ms and 100 ms.
const FIRST_TURN: Duration = Duration::from_millis(800);
const OTHER_TURNS: Duration = Duration::from_millis(70);
const CAUTION: Caution = Caution::Both;
const SEED: u64 = 1;

fn main() -> io::Result<()> {
    let streams =
        player::Streams { input: io::stdin().lock(), output: io::stdout(), remarks: io::stderr() };
    let search = |course, lander| best::Best::new(0.0, course, lander, dice::Dice::new(SEED, 0));
    player::play(streams, CAUTION, search, |turn| {
        let deadline = Instant::now() + if turn == 0 { FIRST_TURN } else { OTHER_TURNS };
        move |_| Instant::now() < deadline
    })
}
