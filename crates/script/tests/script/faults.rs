use downrange_math::Stream;
use downrange_script::{GoalScript, Script};

use crate::rig::{fault, fly, scenario};

#[test]
fn each_slip_is_named_with_its_line() {
    let mut wrong = Vec::new();
    for (line, words) in [
        ("lander.phase = \u{201c}a\u{201d};", "U+201C"),
        ("lander.throttle = 1 +;", "syntax error"),
        ("lander.throttle = 1 lander.throttle = 2", "expecting ';'"),
        ("if false { lander.throttle = gian; }", "`gian`. Did you mean `gain`?"),
        ("lander.throttle = height_m;", "Did you mean `lander.height_m`?"),
        ("let h = lander.height;", "no `height`. Did you mean `height_m`?"),
        ("lander.throtle = 1;", "Did you mean `throttle`?"),
        ("lander.height_m = 1;", "is a reading"),
        ("lander.parachute = true;", "lander.open_parachute()"),
        ("if lander.parachute == \"opened\" {}", "Did you mean `open`?"),
        ("if \"Stowed\" != lander.parachute {}", "Did you mean `stowed`?"),
        ("let flight = #{}; flight.outcome == \"crash\"", "Did you mean `crashed`?"),
        ("lander.open_parachute;", "lander.open_parachute()"),
        ("lander.throttle = sqr(2);", "unknown function `sqr`. Did you mean `sqrt`?"),
        ("lander.throttle = clamp(2);", "`clamp(x, low, high)`, and not with a whole number"),
        ("lander.throttle = clamp(2, 1, 0);", "the low comes first"),
        ("lander.throttle = gain ^ 2;", "write `**`"),
        ("lander.throttle = 0.0 / 0.0;", "the throttle is NaN"),
        ("lander.throttle = 1 / 0;", "the throttle is inf"),
        ("lander.throttle += sqrt(-1);", "the throttle is NaN"),
        ("lander.throttle = true;", "must be a number, not true or false"),
        ("lander.throttle = lander.up;", "must be a number, not a vector"),
        ("lander.direction = 1;", "must be a vector"),
        ("lander.direction = lander.up * 0;", "points nowhere"),
        ("lander.direction = lander.up * (0 / 0);", "length is NaN"),
        ("let v = lander.up + 1;", "`+` cannot be used with a vector and a whole number"),
        ("if lander.drift_m_s > 1 { }", "cannot be used with a vector"),
        ("if lander.parachute_safe == 1 { }", "cannot be used with true or false"),
        ("if lander.height_m { }", "true or false is needed here"),
        ("let v = lander.up.w;", "unknown property 'w'"),
        ("let way = lander.to_target_m;", "no target"),
        ("let h = lander.impact().hight_m;", "Did you mean `height_m`?"),
        ("lander.braking(0);", "must be above 0"),
        ("block.update(0 / 0);", "NaN"),
        ("pid(1, 0, 0).update(1);", "at the top"),
        ("let thousand = 10^3;", "write `**`"),
        ("let bell = exp(-lander.up.length()**2);", "`-(x ** 2)`"),
        ("let four = -2 ** 2;", "`-(x ** 2)`"),
        ("lander.throttle == 0.5;", "sets nothing"),
        ("try { lander.heigth_m; } catch {}", "Did you mean `height_m`?"),
        ("if 1 in [1] {}", "only in a `for` loop"),
        ("let n = [1][1 / 2];", "`to_int`"),
        ("let k = tune(1, 0, 2);", "outside any function"),
        ("plot(gain, 1);", "a name in quotes"),
        ("let n = [1][3];", "out of bounds"),
        ("throw \"gave up\";", "gave up"),
    ] {
        let found = fault(&format!(
            "let gain = 0.5; let block = pid(1, 0, 0);\nfn step(lander) {{\n{line}\n}}"
        ));
        if found.line != Some(3) || !found.message.contains(words) {
            wrong.push(format!("{line} gave {found}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_fault_in_flight_gives_the_innermost_line_and_the_time() {
    let found = fault(
        "fn share(h) {\n  h.nothing()\n}\nfn step(lander) {\n  if lander.time_s > 12.25 { share(1); }\n}",
    );
    assert_eq!(found.to_string(), "line 2, at 12.3 s: unknown function `nothing`");
}

#[test]
fn a_script_of_the_wrong_shape_is_told_the_right_one() {
    for (source, words) in [
        ("", "`fn step(lander) { ... }`"),
        ("fn step() {}", "takes one argument"),
        ("let k = 1; fn f() { k } fn step(lander) { f(); }", "pass it to this function"),
        ("lander.throttle = 1;", "unknown variable `lander`"),
        ("// format = 2\nfn step(lander) {}", "format 2"),
        ("fn step(lander) { 0.5 }", "`lander.throttle = "),
    ] {
        assert!(fault(source).message.contains(words), "{source}: {}", fault(source));
    }
}

#[test]
fn a_goal_must_give_a_finite_number() {
    let (outcome, _) = fly("fn step(lander) {}", &scenario("mars-10km", ""));
    for (body, words) in [
        ("flight.time_s;", "a number, but gave nothing"),
        ("0 / 0", "NaN"),
        ("flight.miss_m", "needs a target"),
        ("flight.fuel", "Did you mean `fuel_"),
        ("loop {}", "endless loop"),
    ] {
        let goal = GoalScript::new(&format!(
            "fn cost(flight) {{ let x = {body}; {} }}",
            if body.ends_with(';') { "" } else { "x" }
        ));
        let found = goal.unwrap().judge().unwrap().cost(&outcome).unwrap_err();
        assert!(found.message.contains(words), "{body}: {found}");
    }
}

#[test]
fn a_misspelt_passed_is_refused_and_a_helper_is_not() {
    let found = GoalScript::new("fn cost(f) { 1 }\nfn passes(f) { false }").unwrap_err();
    assert!(found.to_string().starts_with("line 2: `passes` is never called"), "{found}");
    GoalScript::new("fn half(x) { x / 2 } fn cost(f) { half(f.time_s) }").unwrap();
}

#[test]
fn no_damage_to_a_script_makes_a_panic() {
    const WHOLE: &str = include_str!("../../../../examples/classic.rhai");
    const PIECES: [&str; 16] = [
        "é",
        "\r",
        "\n",
        "`${",
        "}",
        "{",
        "\"",
        "-",
        "[",
        "tune(",
        "/*",
        "9999999999999999999",
        "#{",
        "plot(",
        "\u{1f680}",
        ",",
    ];
    let (brief, mut stream) =
        (scenario("mars-10km", "run.time_limit_s=0.3"), Stream::new(1, 0, "damage"));
    let mut read = 0;
    for _ in 0..600 {
        let mut letters: Vec<String> = WHOLE.chars().map(String::from).collect();
        for _ in 0..2 {
            let place = stream.word() as usize % letters.len();
            letters[place] = PIECES.get(stream.word() as usize % 20).unwrap_or(&"").to_string();
        }
        if let Ok(script) = Script::new(&letters.concat()) {
            let middles: Vec<f64> =
                script.tunables().iter().map(|it| (it.low + it.high) / 2.0).collect();
            let changed = script.with_values(&middles);
            assert_eq!(Script::new(changed.source()).unwrap().values(), middles);
            fly(changed.source(), &brief);
            read += 1;
        }
    }
    assert!((50..550).contains(&read), "{read}");
}
