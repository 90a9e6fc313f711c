//! Systems and files for the tests of the formats.

use downrange_math::{Stream, Vec3, pow};
use downrange_sky::{Body, System};

/// A file of `shared/sky/`, if that is at hand.
pub fn reference(name: &str) -> Option<String> {
    let Some(folder) = std::env::var_os("DOWNRANGE_REFERENCE_DIR") else {
        eprintln!("skipped: DOWNRANGE_REFERENCE_DIR is not set");
        return None;
    };
    Some(std::fs::read_to_string(std::path::Path::new(&folder).join("sky").join(name)).unwrap())
}

/// Numbers of every size with all their bits in use, and names that formats trip over.
pub fn awkward_system(seed: u64) -> System {
    let mut stream = Stream::new(seed, 0, "system");
    let mut number = |most: f64| stream.between(-1.0, 1.0) * pow(10.0, stream.between(-9.0, most));
    let names = ["=1+1", "'=a", "'b", "a, \"b\"; c", "#1", "Žižek\nII", "-3", "<b>", "name"];
    let bodies = names.map(|name| {
        let mut vector = |most| Vec3::new(number(most), number(most), number(most));
        let (position, velocity) = (vector(26.0), vector(8.0));
        Body::new(name, number(39.0).abs(), number(20.0).abs(), position, velocity)
    });
    System { name: "a \"test\"".into(), epoch_s: number(15.0), bodies: bodies.into() }
}

#[track_caller]
pub fn assert_refused(text: &str, words: &[&str]) {
    let error = System::read(text).expect_err(text).to_string();
    assert!(words.iter().all(|word| error.contains(word)), "{error}\nshould have {words:?}");
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: impl Into<Vec3>, within: f64) {
    let expected = expected.into();
    assert!((found - expected).length() <= within, "{found:?} is not {expected:?}");
}
