use std::path::Path;

use serde_json::json;

use crate::desk::{Desk, Ran, assert_says};

const LABEL: &str = "PDS_VERSION_ID = PDS3
^IMAGE = \"HILLS.IMG\"
OBJECT = IMAGE
  LINES = 2
  LINE_SAMPLES = 4
  SAMPLE_TYPE = LSB_INTEGER
  SAMPLE_BITS = 16
  UNIT = METER
  SCALING_FACTOR = 0.5
END_OBJECT = IMAGE
END
";

/// A whole planet of eight samples, from -150 m to 400 m.
pub fn write_grid(desk: &Desk, image: &str, label: &str) {
    desk.write(image, [0i16, 10, 800, 30, 40, -300, 60, 70].map(i16::to_le_bytes).concat());
    desk.write(label, LABEL);
}

#[test]
fn label_and_image_find_each_other_in_any_letter_case() {
    let desk = Desk::new();
    write_grid(&desk, "hills.img", "Hills.LBL");
    write_grid(&desk, "data/hills.img", "data/Hills.LBL");
    for name in ["hills.img", "Hills.LBL", "data/hills.img", "data/Hills.LBL"] {
        let info = desk.json(&format!("terrain info {name}"));
        let found = ["width", "height", "min_m", "max_m", "voids"].map(|key| &info[key]);
        assert_eq!(json!(found), json!([4, 2, -150.0, 400.0, 0]));
        let top = &info["highest"];
        assert_eq!(json!([top["latitude_deg"], top["longitude_deg"]]), json!([45.0, 225.0]));
        assert_eq!(info["bounds"]["south_deg"], -90.0);
    }
    let text = desk.run("terrain info hills.img").ended_with(0).out;
    assert_says(&text, &["4 wide, 2 high", "-150 m at 45° S, 135° E"]);
}

#[test]
fn a_truncated_unknown_or_missing_file_is_refused_by_name() {
    let desk = Desk::new();
    desk.write("hills.lbl", LABEL);
    desk.refuses("terrain info hills.lbl", &["hills.lbl", "HILLS.IMG", "not found"]);
    desk.write("hills.img", [0; 10]);
    desk.refuses("terrain info hills.img", &["hills.img", "truncated"]);
    desk.write("notes.txt", "no heights here");
    desk.refuses("terrain info notes.txt --json", &["notes.txt", "GeoTIFF"]);
    desk.refuses("terrain info absent.hgt", &["absent.hgt", "no such file"]);
}

#[test]
fn a_mesh_keeps_the_samples_that_its_error_needs_and_is_written_as_obj() {
    let desk = Desk::new();
    write_grid(&desk, "hills.img", "hills.lbl");
    assert_eq!(desk.json("terrain mesh hills.img --max-error 1000")["triangles"], 2);
    let exact = desk.json("terrain mesh hills.img --max-error 0 --radius 1000 --out hills.obj");
    let found = ["triangles", "vertices", "grid_triangles", "worst_error_m"].map(|key| &exact[key]);
    assert_eq!(json!(found), json!([6, 8, 6, 0.0]));
    // The summit is half a turn east and a quarter north of the south-west sample.
    let obj = desk.read("hills.obj");
    assert_says(&obj, &["v 3141.593 1570.796 400\n", " 8"]);
    assert_eq!(obj.lines().filter(|line| line.starts_with("f ")).count(), 6);

    for bad in ["-1", "nan", "inf", "ten"] {
        desk.refuses(&format!("terrain mesh hills.img --max-error {bad}"), &["from 0"]);
    }
    desk.refuses("terrain mesh hills.img --max-error 1 --radius 0", &["from 100"]);
    desk.refuses("terrain mesh hills.img --max-error 1 --out hills.lbl", &["already reads"]);
}

#[test]
fn real_files_give_their_listed_extremes() {
    let Some(reference) = std::env::var_os("DOWNRANGE_REFERENCE_DIR") else {
        return println!("skipped: DOWNRANGE_REFERENCE_DIR is unset");
    };
    for (name, listed) in [
        ("megt90n000cb.img", json!([1440, 720, -8068.0, 21134.0])),
        ("ldem_4.img", json!([1440, 720, -8878.5, 10504.0])),
        ("lola_v2/ldem_4.lbl", json!([1440, 720, -8745.5, 10380.0])),
        ("lola_v2/ldem_4.img", json!([1440, 720, -8745.5, 10380.0])),
        ("N44W072.hgt", json!([1201, 1201, 115.0, 1908.0])),
    ] {
        let (desk, path) = (Desk::new(), Path::new(&reference).join("terrain").join(name));
        let output = desk.command("terrain info --json").arg(path).output().unwrap();
        let info = Ran::from(output).ended_with(0).json();
        assert_eq!(json!(["width", "height", "min_m", "max_m"].map(|key| &info[key])), listed);
    }
}
