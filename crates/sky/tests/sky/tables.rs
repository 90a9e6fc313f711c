use downrange_input::decode_text;
use downrange_math::Vec3;
use downrange_sky::System;

use crate::samples::{assert_refused, awkward_system, reference};

const CLEAN: &str = include_str!("../fixtures/system-1.csv");

#[test]
fn the_stored_table_reads_in_si_and_is_written_as_it_was() {
    let system = System::read(CLEAN).unwrap();
    let planet = &system.bodies[1];
    assert_eq!(
        (&*planet.name, planet.mu_m3_s2, planet.radius_m),
        ("Planet, inner", 3.986004362e14, 6.371e6)
    );
    assert_eq!(planet.velocity_m_s, Vec3::new(500.0, 29_784.0, -125.0));
    assert_eq!(system.to_csv(), CLEAN);
}

#[test]
fn any_system_reads_back_to_the_bit_and_no_name_becomes_a_formula() {
    for seed in 0..300 {
        let system = awkward_system(seed);
        let text = system.to_csv();
        assert_eq!(System::read(&text).unwrap().bodies, system.bodies, "{text}");
        assert!(!text.contains("\n=") && !text.contains("\n-"));
    }
}

#[test]
fn a_row_of_totals_is_no_body_but_a_body_may_have_its_name() {
    let table = |gm: &str| {
        let rows = "A,300,0,0,0,0,0\nB,100,1e6,0,0,0,1\n".replace('\n', ",0\n");
        format!(
            "name,gm_km3_s2,x_km,y_km,z_km,vx_km_s,vy_km_s,vz_km_s\n{rows}TOTAL:,{gm},2e6,0,0,0,1,0\n"
        )
    };
    assert_eq!(System::read(&table("400")).unwrap().bodies.len(), 2);
    assert_eq!(System::read(&table("7")).unwrap().bodies.len(), 3);
}

#[test]
fn a_table_saved_from_a_spreadsheet_reads_as_the_clean_one() {
    let parted = |by: &str| CLEAN.replace(',', by).replace(&format!("{by} inner"), ", inner");
    let german = parted(";").replace('.', ",");
    let each_row = |change: fn(Vec<&str>) -> String| -> String {
        parted("\t")
            .replace('"', "")
            .lines()
            .map(|row| change(row.split('\t').collect()) + "\n")
            .collect()
    };
    let utf16: Vec<u8> =
        format!("\u{feff}{}", parted("\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        format!("sep=;\nMy system; 2000\n\n{german};;;;;;;;\n\n"),
        german.replace("149597870,7", "149.597.870,7").replace("695700,0", "695\u{a0}700"),
        parted("\t").replace('.', ","),
        CLEAN.replace('\n', ",,\n").replace("695700.0", "\"695,700\"").replace("1e-7", "1.00E-07"),
        CLEAN.replace("gm_km3_s2,radius_km,x_km", "GM (km³/s²), Radius [km] ,X_KM") + "# the end\n",
        each_row(|cells| format!("\"{}\"", cells.join("\",\""))),
        each_row(|cells| cells.into_iter().rev().chain(["remark"]).collect::<Vec<_>>().join(";")),
    ];
    let clean = System::read(CLEAN).unwrap();
    for bytes in texts.into_iter().map(String::into_bytes).chain([utf16]) {
        let text = decode_text(&bytes).unwrap();
        assert_eq!(System::read(&text).as_ref(), Ok(&clean), "{text}");
    }
}

#[test]
fn a_faulty_table_is_refused_with_its_line_and_cause() {
    for (from, to, words) in [
        ("vy_km_s", "vy_kn_s", &["line 1", "no column `vy_km_s`", "`vy_kn_s`"][..]),
        ("radius_km", "raduis_km", &["no column `radius_km`"]),
        ("z_km,", "x_au,", &["`x_km` and `x_au`"]),
        ("29.784", "fast", &["line 3", "vy_km_s = fast"]),
        ("29.784", "nan", &["line 3", "must be a number"]),
        ("29.784", "29,784", &["line 3", "more cells"]),
        ("29.784", "\"29,78\"", &["line 3", "decimal point"]),
        ("Probe,0.0", "\n\nProbe,", &["line 6", "`gm_km3_s2` is empty"]),
        ("Probe,0.0", "Probe,-1", &["line 4", "GM"]),
        (",31.75,0.0\n", "", &["line 4", "cut short"]),
        ("Probe", "STAR", &["two bodies are named"]),
        (
            "149697870.7,-2500000.25,0.0",
            "-1067.5,395.125,0",
            &["`Star` and `Probe`", "same position"],
        ),
    ] {
        assert_refused(&CLEAN.replacen(from, to, 1), words);
    }
    let header = CLEAN.lines().next().unwrap();
    assert_refused(&format!("{header}\nA,\"1,234\",0,0,0,0,0,0,0"), &["line 2", "thousands"]);
    assert_refused(header, &["no bodies"]);
}

#[test]
fn the_built_in_solar_system_is_jpls_table() {
    let Some(text) = reference("solar_system_2000.csv") else { return };
    assert_eq!(
        System::read(&text).unwrap().bodies,
        System::built_in("solar-system").unwrap().bodies
    );
}
