//! Rhai alone runs what is inside a loop, so a loop of one round is the outside check.

use downrange_math::Stream;
use downrange_script::Script;

use crate::rig::{fly, printed, scenario};

struct Writer(Stream);

impl Writer {
    fn pick(&mut self, options: &str) -> String {
        let options: Vec<&str> = options.split(' ').collect();
        options[self.0.word() as usize % options.len()].to_owned()
    }

    fn number(&mut self, depth: u32) -> String {
        match if depth == 0 { 0 } else { self.0.word() % 40 } {
            0..12 => self
                .pick("a b n K PI 0 3 -2 0.5 1e-3 lander.height_m lander.time_s lander.throttle"),
            12..28 => format!(
                "({} {} {})",
                self.number(depth - 1),
                self.pick("+ - * / ** % + - *"),
                self.number(depth - 1)
            ),
            28..34 => format!(
                "{}({})",
                self.pick("- abs sin round tanh exp sign"),
                self.number(depth - 1)
            ),
            34..39 => format!(
                "{}({}, {})",
                self.pick("min max hypot atan2"),
                self.number(depth - 1),
                self.number(depth - 1)
            ),
            _ => self.pick("flag lander.up lander.nothing a.height_m"),
        }
    }

    fn truth(&mut self, depth: u32) -> String {
        match if depth == 0 { 0 } else { self.0.word() % 20 } {
            0..3 => self.pick("flag true lander.parachute_safe lander.parachute_open"),
            3..13 => {
                format!("{} {} {}", self.number(1), self.pick("< <= > >= == !="), self.number(1))
            }
            13..17 => format!(
                "({}) {} ({})",
                self.truth(depth - 1),
                self.pick("&& ||"),
                self.truth(depth - 1)
            ),
            17..19 => format!("!({})", self.truth(depth - 1)),
            _ => self.number(0),
        }
    }

    fn block(&mut self, depth: u32) -> String {
        let statement = |_| match self.0.word() % if depth == 0 { 32 } else { 41 } {
            0..8 => format!(
                "{} {} = {};\n",
                self.pick("let let let const"),
                self.pick("a b n"),
                self.number(2)
            ),
            8..24 => format!(
                "{} {} {};\n",
                self.pick("a b n lander.throttle"),
                self.pick("= = += -= *= /= **="),
                self.number(2)
            ),
            24..27 => format!("flag = {};\n", self.truth(2)),
            27..32 => "print(`${a} ${b} ${n} ${flag} ${lander.throttle}`);\n".to_owned(),
            32..40 => format!(
                "if {} {{\n{}}} else {{\n{}}}\n",
                self.truth(2),
                self.block(depth - 1),
                self.block(depth - 1)
            ),
            _ => self.pick("return;\n lander=1;\n"),
        };
        (0..3).map(statement).collect()
    }
}

#[test]
fn shortcuts_give_the_values_and_the_faults_that_rhai_does() {
    let (brief, mut writer) =
        (scenario("mars-10km", "run.time_limit_s=0.3"), Writer(Stream::new(1, 0, "scripts")));
    let (mut whole, mut faulty) = (0, 0);
    for _ in 0..400 {
        let body = writer.block(2) + "print(`${a} ${b} ${n} ${flag}`);\n";
        let [quick, plain] = ["if true", "for once in 0..1"].map(|around| {
            format!(
                "let a = 0.25; let b = -3.5; let n = 2; let flag = false; const K = 1.5; \
                 fn sign(x) {{ 7.5 }} fn step(lander) {{ {around} {{\n{body}}} }}"
            )
        });
        if Script::new(&plain).is_ok() {
            let [quick, plain] = [quick, plain].map(|source| fly(&source, &brief));
            assert_eq!((&quick.0, printed(&quick.1)), (&plain.0, printed(&plain.1)), "{body}");
            *(if plain.1.fault().is_some() { &mut faulty } else { &mut whole }) += 1;
        }
    }
    assert!(whole >= 100 && faulty >= 30, "{whole} {faulty}");
}
