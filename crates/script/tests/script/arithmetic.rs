#![expect(clippy::disallowed_methods, reason = "the platform's functions are the outside check")]

use downrange_math::{self as math, Digest, Stream};

use crate::rig::{numbers, scenario};

fn evaluate(body: &str) -> Vec<f64> {
    numbers(body, &scenario("mars-10km", ""))
}

type Function = (&'static str, fn(f64) -> f64);

const FUNCTIONS: [Function; 13] = [
    ("sqrt(x)", f64::sqrt),
    ("cbrt(x)", f64::cbrt),
    ("exp(x)", f64::exp),
    ("ln(x)", f64::ln),
    ("log10(x)", f64::log10),
    ("sin(x)", f64::sin),
    ("cos(x)", f64::cos),
    ("tan(x)", f64::tan),
    ("asin(x)", f64::asin),
    ("acos(x)", f64::acos),
    ("atan(x)", f64::atan),
    ("tanh(x)", f64::tanh),
    ("x ** 1.5", |x| x.powf(1.5)),
];

#[test]
fn functions_agree_with_the_platforms_and_keep_their_own_bits() {
    let mut stream = Stream::new(1, 0, "arguments");
    let random =
        (0..100).map(|_| (stream.uniform() - 0.3) * math::exp(12.0 * stream.uniform() - 6.0));
    let edges = [0.0, 1.0, -1.0, 1e-310, 705.0, -740.0, 800.0, -800.0, 1e300];
    let body: String = FUNCTIONS.iter().map(|(call, _)| format!("print({call});")).collect();
    let mut digest = Digest::new();
    for x in random.chain(edges) {
        for ((call, outside), ours) in
            FUNCTIONS.iter().zip(evaluate(&format!("let x = {x:e}; {body}")))
        {
            let wanted = outside(x);
            let is_close = (ours - wanted).abs() <= 1e-13 * wanted.abs() + 1e-322;
            assert!(
                is_close || ours == wanted || (ours.is_nan() && wanted.is_nan()),
                "{call} of {x}: {ours}"
            );
            digest = digest.real(ours);
        }
    }
    assert_eq!(digest.to_string(), "f5600a8851a1a914");
}

#[test]
fn every_form_of_power_is_that_of_math() {
    let mut stream = Stream::new(2, 0, "powers");
    for _ in 0..100 {
        let (x, y) = (9.0 * stream.uniform() + 0.1, 8.0 * stream.uniform() - 4.0);
        let found = evaluate(&format!(
            "let x = {x:e}; let y = {y:e}; print(x ** y); print(x ** 7); print(3 ** y); \
             let n = 3; n **= y; print(n); x **= y; print(x);"
        ));
        let wanted = [(x, y), (x, 7.0), (3.0, y), (3.0, y), (x, y)].map(|(x, y)| math::pow(x, y));
        assert_eq!(found, wanted);
    }
}

#[test]
fn whole_numbers_divide_as_reals_and_comparisons_are_exact() {
    let found = evaluate(
        "print(1 / 2); let n = 3; n /= 2; print(n); print(1 - 2 ** -1 * (-1) ** 3 + -(1 ** 2)); print(2 ** 3 ** 2); \
         print(7 % 4); print(if 1.0 + 2.3e-16 > 1 { 1 } else { 0 }); \
         print(if 0.1 + 0.2 == 0.3 { 1 } else { 0 }); let m = 1; m += 0.5; print(m);",
    );
    assert_eq!(found, [0.5, 1.5, 0.5, 512.0, 3.0, 1.0, 0.0, 1.5]);
}

#[test]
fn nan_is_not_hidden_by_a_limit() {
    let found = evaluate(
        "let x = 0 / 0; print(min(x, 1)); print(min(1, x)); print(max(x, 1)); print(max(1, x)); \
         print(clamp(x, 0, 1)); print(sign(x)); print(tanh(x));",
    );
    assert!(found.len() == 7 && found.iter().all(|x| x.is_nan()), "{found:?}");
}

#[test]
fn vectors_and_arrays_work_as_written() {
    let found = evaluate(
        "let a = vector(3, 0, 4); let b = vector(0, 2, 0); print(a.length()); \
         print(a.cross(b).z); print((2 * a - b / 2).dot(b)); print((-a).limit(2.5).z); \
         print(a.across(vector(0, 0, 1)).length()); let all = [1, 2]; all.push(5); all.shift(); \
         let sum = 0; for x in all { sum += x; } for i in 0..all.len() { sum += i; } print(sum);",
    );
    assert_eq!(found, [5.0, 6.0, -2.0, -2.0, 3.0, 8.0]);
}
