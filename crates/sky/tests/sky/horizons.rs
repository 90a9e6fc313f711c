use downrange_math::Vec3;
use downrange_sky::{AU_M, DAY_S, Elements, System, show_date};

use crate::samples::{assert_near, assert_refused, reference};

pub const PEBBLE: &str = include_str!("../fixtures/horizons-labelled.txt");
pub const GRIT: &str = include_str!("../fixtures/horizons-delimited.csv");
/// Of the obliquity, 23.4392911 degrees.
const SINE: f64 = 0.397_777_155_931_913_7;
const COSINE: f64 = 0.917_482_062_069_181_8;

#[test]
fn centre_plane_units_and_epoch_come_from_the_file() {
    let system = System::read(PEBBLE).unwrap();
    let [sun, pebble] = &system.bodies[..] else { panic!() };
    assert_eq!((&*sun.name, sun.position_m, sun.relativistic), ("Sun", Vec3::ZERO, true));
    assert_eq!((&*pebble.name, pebble.mu_m3_s2, pebble.radius_m), ("Pebble", 12.5e9, 250_500.0));
    assert_eq!(system.epoch_s, DAY_S);
    assert_near(pebble.position_m, [-3e11, 1e11 * COSINE, 1e11 * SINE], 1e-3);
    assert_near(pebble.velocity_m_s, [-5e3, -2e4 * SINE, 2e4 * COSINE], 1e-10);

    let changed = |from, to| System::read(&PEBBLE.replace(from, to)).unwrap();
    assert_eq!(changed("Ecliptic of J2000.0", "ICRF").bodies[1].position_m.z, 0.0);
    assert_near(changed("KM-S", "KM-D").bodies[1].velocity_m_s * DAY_S, pebble.velocity_m_s, 1e-9);
    assert!((changed("JDTDB", "JDUT").epoch_s - DAY_S - 64.184).abs() < 1e-3);
    assert_eq!(changed("Sun (10)", "Mars Barycenter (4)").bodies[0].name, "Mars");
    assert_eq!(changed("Sun (10)", "Solar System Barycenter (0)").bodies.len(), 1);
}

#[test]
fn the_same_table_reads_alike_in_every_layout() {
    let unlabelled = ["VX=", "VY=", "VZ=", " X =", " Y =", " Z =", "LT=", "RG=", "RR="]
        .iter()
        .fold(PEBBLE.to_owned(), |text, label| text.replace(label, " "));
    let json = format!("{{\"result\":\"{}\"}}", PEBBLE.replace('\n', "\\n"));
    let padded = PEBBLE.lines().map(|line| format!("\"{line}\";;;\n")).collect();
    for text in [unlabelled, json, padded] {
        assert_eq!(System::read(&text), System::read(PEBBLE), "{text}");
    }
}

#[test]
fn exports_about_different_centres_are_chained_at_an_instant_they_share() {
    for text in [format!("{PEBBLE}{GRIT}"), format!("{GRIT}{PEBBLE}")] {
        let system = System::read(&text).unwrap();
        let [_, pebble, grit] = &system.bodies[..] else { panic!() };
        assert_eq!((system.epoch_s, pebble.position_m.x), (2.0 * DAY_S, -3.004_273e11));
        assert_near(grit.position_m - pebble.position_m, [0.0, 1e-5 * AU_M, 0.0], 1e-4);
        assert_near(grit.velocity_m_s - pebble.velocity_m_s, [0.0, 0.0, 5e-5 * AU_M / DAY_S], 1e-9);
        assert!(!grit.has_mass());
    }
}

#[test]
fn what_cannot_be_converted_is_refused_by_name() {
    for (from, to, words) in [
        ("Ecliptic of J2000.0", "FK4/B1950", &["line 14", "FK4/B1950"][..]),
        ("Ecliptic of J2000.0", "Ecliptic of B1950.0", &["B1950"]),
        ("Ecliptic of J2000.0", "Sun body equator and node of date", &["body equator"]),
        ("KM-S", "MI-H", &["MI-H"]),
        ("GEOMETRIC", "LT CORRECTED", &["light time"]),
        ("cartesian states", "osculating elements", &["osculating elements"]),
        ("3 (position, velocity, LT, range, range-rate)", "1 (position only)", &["no velocities"]),
        ("VY=", "VW=", &["line 22", "no VY"]),
        ("BODY CENTER", "Greenwich", &["Greenwich"]),
        ("JDTDB", "Date__(UT)__HR:MN  R.A._____DEC", &["observer table"]),
        ("$$EOE", "", &["cut short"]),
        ("$$SOE", "", &["no table"]),
        ("Output units", "Units", &["`Output units`"]),
    ] {
        assert_refused(&PEBBLE.replace(from, to), words);
    }
    assert_refused(GRIT, &["mass of the centre, Pebble"]);
    assert_refused(&GRIT.replace("Earth Mean", "Body Mean"), &["Body Mean Equator"]);
    assert_refused(&format!("{PEBBLE}{PEBBLE}"), &["Pebble is in", "already"]);
    let with_pebble = |from, to| format!("{PEBBLE}{}", GRIT.replace(from, to));
    for (from, to) in [("X, Y,", "Y, X,"), (" X,", " Row, X,"), ("JDTDB,", "Row, JDTDB,")] {
        assert_refused(&with_pebble(from, to), &["as Horizons wrote them"]);
    }
    assert_refused(&with_pebble("2451547", "2451549"), &["no epoch in common", "2000-01-05"]);
    assert_refused(&with_pebble("900001 Pebble", "Earth"), &["centre Earth", "centred on Sun"]);
}

#[test]
fn real_exports_are_read_or_refused_with_the_cause() {
    let text = |name: &str| reference(&format!("horizons/{name}"));
    let Some(positions) = text("artemis_km_csv_position_only.csv") else { return };
    assert_refused(&positions, &["no velocities"]);
    assert_refused(&text("mercury_observer_not_vectors.txt").unwrap(), &["observer table"]);

    for (file, date, name, count, mu_m3_s2, radius_m, x_m, periapsis_au, tilt_deg) in [
        (
            "ceres_au_csv_api.txt",
            "2022-06-10",
            "Ceres",
            2,
            62.6284e9,
            469.7e3,
            -0.835_472_658_379_7 * AU_M,
            2.549,
            27.19,
        ),
        (
            "earth_au_labelled_barycentric.txt",
            "2023-01-01",
            "Earth",
            1,
            398_600.435_436e9,
            6371.01e3,
            -0.179_311_114_741_894 * AU_M,
            0.985,
            23.44,
        ),
        (
            "mercury_km_labelled.txt",
            "2025-03-26",
            "Mercury",
            2,
            22_031.868_55e9,
            2439.4e3,
            -5.899_190_110_070_539e10,
            0.3075,
            28.55,
        ),
    ] {
        let system = System::read(&text(file).unwrap()).unwrap();
        let body = system.bodies.last().unwrap();
        assert_eq!((system.bodies.len(), &show_date(system.epoch_s)[..10]), (count, date));
        assert_eq!((&*body.name, body.mu_m3_s2, body.radius_m), (name, mu_m3_s2, radius_m));
        assert!((body.position_m.x - x_m).abs() < 0.01, "{file}");
        // The known perihelion, and the known tilt to the Earth's equator.
        let orbit = Elements::of(1.327_124_4e20, body.position_m, body.velocity_m_s).unwrap();
        assert!((orbit.periapsis_m / AU_M - periapsis_au).abs() < 0.005, "{file}: {orbit:?}");
        assert!((orbit.inclination_deg - tilt_deg).abs() < 0.03, "{file}: {orbit:?}");
    }
}

#[test]
fn mass_and_radius_are_found_however_the_header_words_them() {
    let stated = "GM= 12.5                RAD= 250.5              ROTPER= 5.3";
    for wording in [
        "Mean radius (km)  = 250.5   +- 0.3    Density = 3\nGM   (km^3/s^2)  = 12.5+- 0.005 Albedo = 1",
        "GM 1-sigma, km^3/s^2 = 0.4\nVol. mean radius, km = 250.5+-1  GM, km^3/s^2 = 12.5",
        "Core radius (km) = ~16\nGM (planet) km^3/s^2 = 12.5    Radius (km, IAU2015) = 250.5 +- 0.5",
    ] {
        assert_eq!(
            System::read(&PEBBLE.replace(stated, wording)),
            System::read(PEBBLE),
            "{wording}"
        );
    }
    let mars = PEBBLE
        .replace("GM=", "GM (10^3 km^3/s^2) =")
        .replace("900001 Pebble (2020 AB)", "Mars (499)");
    assert!((System::read(&mars).unwrap().bodies[1].mu_m3_s2 - 4.2828e13).abs() < 1e9);
}
