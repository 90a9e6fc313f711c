use downrange_math::{Stream, exp};
use downrange_script::Script;

use crate::rig::{fault, fly, printed, scenario};

const AWKWARD: &str = "/* é\u{1f680} tune(9, 9, 9) */ let a = tune( -1 , -1e9, 1e9 ); // première \r\n\
    const B = tune(+2_000.5, -1e9, 1e9); let c = tune(0x10, -1e9, 1e9);\r\n\
    let text = `${1} { tune(1, 2, 3)`;\r\n\
    let d = tune(\n  1e-3 /* small */,\n  -1e9, 1e9);\n\
    fn step(lander) { print(a); print(B); print(c); print(d); }";

#[test]
fn tuned_numbers_are_found_however_they_are_laid_out() {
    let script = Script::new(AWKWARD).unwrap();
    let found: Vec<_> = script
        .tunables()
        .iter()
        .map(|it| (&*it.name, it.value, &AWKWARD[it.span.clone()]))
        .collect();
    assert_eq!(
        found,
        [("a", -1.0, "-1"), ("B", 2000.5, "+2_000.5"), ("c", 16.0, "0x10"), ("d", 1e-3, "1e-3")]
    );
    assert_eq!(script.tunables()[0].about, "première");
    assert_eq!(script.with("c", 3.5).unwrap().source(), AWKWARD.replace("0x10", "3.5"));
}

#[test]
fn any_values_that_are_written_in_read_back_and_reach_the_script_to_the_bit() {
    let (mut script, mut stream) = (Script::new(AWKWARD).unwrap(), Stream::new(1, 0, "values"));
    let brief = scenario("mars-10km", "run.time_limit_s=0.1");
    for _ in 0..100 {
        let values =
            [(); 4].map(|()| (stream.uniform() - 0.5) * exp(60.0 * stream.uniform() - 40.0));
        script = script.with_values(&values);
        assert_eq!(Script::new(script.source()).unwrap(), script);
        let (_, pilot) = fly(script.source(), &brief);
        let seen: Vec<f64> = printed(&pilot).iter().map(|line| line.parse().unwrap()).collect();
        assert_eq!(seen, values);
    }
}

#[test]
fn a_tune_that_could_not_be_written_over_is_refused() {
    for (top, words) in [
        ("let k = tune(3, 0, 2);", "outside its range"),
        ("let k = tune(1, 2, 0);", "from low to high"),
        ("let k = tune(1, 0, 1e200);", "must lie within"),
        ("let k = tune(1, 0);", "three plain numbers"),
        ("let k = tune(1 + 1, 0, 3);", "three plain numbers"),
        ("let k = 2 * tune(1, 0, 3);", "three plain numbers"),
        ("let k = tune(1, 0, 3) * 2;", "three plain numbers"),
        ("let k = 1.tune(0, 3);", "three plain numbers"),
        ("if true { let k = tune(1, 0, 3); }", "three plain numbers"),
        ("let k = tune(1, 0, 3); let k = tune(1, 0, 3);", "tuned twice"),
    ] {
        let found = fault(&format!("{top} fn step(lander) {{}}"));
        assert!(found.message.contains(words) && found.line == Some(1), "{top}: {found}");
    }
}
