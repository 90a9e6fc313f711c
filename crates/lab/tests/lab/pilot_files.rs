//! Pilot files.

use downrange_lab::{PilotDesign, PilotKind, Scenario, fly};
use downrange_math::Stream;

use crate::rig::*;

#[test]
fn every_pilot_reads_back_with_and_without_its_defaults() {
    for name in Scenario::built_in_names() {
        for &kind in PilotKind::ALL {
            let bare = PilotDesign::new(kind);
            for design in [bare.completed(&scenario(name, "").rough().unwrap()), bare] {
                assert_eq!(PilotDesign::from_toml(&design.to_toml()), Ok(design));
            }
        }
    }
}

#[test]
fn a_parameter_that_is_left_out_takes_its_default() {
    let read = PilotDesign::from_toml("\u{feff}kind = 'Classic'\r\n[parameters]\r\nkh = 0.017\r\n");
    let (read, defaults) = (read.unwrap(), PilotDesign::new(PilotKind::Classic).completed(&busy()));
    assert_eq!(read.chosen(), [("kh", 0.017)]);
    assert_ne!(fly(&busy(), &read, ID), fly(&busy(), &defaults, ID));
    assert_eq!(fly(&busy(), &read, ID), fly(&busy(), &defaults.with("kh", 0.017).unwrap(), ID));
}

#[test]
fn a_bad_pilot_file_is_refused_with_its_line_and_what_is_allowed() {
    for (text, line, words) in [
        ("kind = 'clasic'", Some(1), "Did you mean `classic`?"),
        ("kind = 'classic'\n[parameters]\ngian = 1", Some(3), "Did you mean `gain`?"),
        (
            "kind = 'classic'\n[parameters]\ngain = nan",
            Some(3),
            "gain = nan: must be a number from",
        ),
        ("kind = 'classic'\n[paramters]", Some(2), "Did you mean `parameters`?"),
        ("kind = 'classic'\nformat = 9", Some(2), "formats up to 1"),
        ("kind = 'cla", Some(1), "cut short"),
        ("", None, "none, classic, pid, predictive"),
    ] {
        let error = PilotDesign::from_toml(text).unwrap_err();
        assert!(error.line == line && error.message.contains(words), "{error}");
    }
}

#[test]
fn a_cut_or_corrupted_pilot_file_is_a_pilot_or_an_error() {
    let scenario = scenario("mars-10km", "run.time_limit_s=1");
    let text = PilotDesign::default().completed(&scenario).to_toml().into_bytes();
    let stream = &mut Stream::new(1, 0, "test");
    let mut accepted = 0;
    for at in 0..text.len() {
        let mut corrupted = text.clone();
        corrupted[at] = b"09-e.=[\"#\n\xff"[stream.index(11)];
        for bytes in [&text[..at], &corrupted] {
            if let Ok(design) = PilotDesign::from_toml(&String::from_utf8_lossy(bytes)) {
                assert_eq!(fly(&scenario, &design, ID).steps, 10);
                accepted += 1;
            }
        }
    }
    assert!((1..2 * text.len()).contains(&accepted));
}
