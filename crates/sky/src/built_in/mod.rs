//! The systems that have names.

use downrange_input::{InputError, choose};

use crate::{DAY_S, Galaxy, JULIAN_YEAR_S, System};

#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    pub name: &'static str,
    pub description: &'static str,
    /// Long enough to see what it has to show.
    pub span_s: f64,
    toml: fn() -> String,
}

impl BuiltIn {
    pub const ALL: &[Self] = &[
        Self {
            name: "solar-system",
            description: "The Sun, the planets, the Moon and Pluto in 2000, from JPL's DE421",
            span_s: 50.0 * JULIAN_YEAR_S,
            toml: || include_str!("solar-system.toml").into(),
        },
        Self {
            name: "binary",
            description: "Alpha Centauri A and B, on their eccentric orbit of 80 years",
            span_s: 160.0 * JULIAN_YEAR_S,
            toml: || include_str!("binary.toml").into(),
        },
        Self {
            name: "triple",
            description: "A star on a tilted orbit stretches a close pair's circle, and lets it go",
            span_s: 500.0 * JULIAN_YEAR_S,
            toml: || include_str!("triple.toml").into(),
        },
        Self {
            name: "figure-eight",
            description: "Three equal stars chase each other along one figure of eight",
            span_s: JULIAN_YEAR_S,
            toml: || include_str!("figure-eight.toml").into(),
        },
        Self {
            name: "pythagorean",
            description: "Masses 3, 4 and 5 fall from rest, tangle, and throw the lightest out",
            span_s: 70.0,
            toml: || include_str!("pythagorean.toml").into(),
        },
        Self {
            name: "rogue-planet",
            description: "Ten Jupiter masses cross the solar system and part the Earth from the Moon",
            span_s: 3.0 * JULIAN_YEAR_S,
            toml: || include_str!("rogue-planet.toml").into(),
        },
        Self {
            name: "collision",
            description: "Theia strikes the young Earth after four months, and they become one",
            span_s: 400.0 * DAY_S,
            toml: || include_str!("collision.toml").into(),
        },
        Self {
            name: "galaxy",
            description: "The solar system and 56 made-up ones, each as one body, about a centre",
            span_s: 250e6 * JULIAN_YEAR_S,
            toml: || {
                let home = System::built_in("solar-system").expect("it is built in");
                Galaxy::around(home).as_system().to_toml()
            },
        },
    ];

    pub fn named(name: &str) -> Result<Self, InputError> {
        choose("system", name, Self::ALL, |built_in| built_in.name)
    }

    /// The file that makes it, for a user to edit.
    pub fn toml(&self) -> String {
        (self.toml)()
    }
}

impl System {
    pub fn built_in(name: &str) -> Result<Self, InputError> {
        Self::read(&BuiltIn::named(name)?.toml())
    }
}
