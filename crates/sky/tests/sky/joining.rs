//! Several sources in one system.

use downrange_input::InputError;
use downrange_math::OneThread;
use downrange_sky::{Assembled, BuiltIn, DAY_S, Motion, Settings, Sources, System};

use crate::horizons::{GRIT, PEBBLE};
use crate::samples::{assert_near, reference};

const TABLE: &str = include_str!("../fixtures/system-1.csv");

/// Of built-in names and texts.
fn join(parts: &[&str], epoch_s: Option<f64>) -> Result<Assembled, InputError> {
    let mut sources = Sources::default();
    sources.epoch_s = epoch_s;
    for (number, part) in parts.iter().enumerate() {
        match BuiltIn::named(part) {
            Ok(built_in) => sources.add_built_in(built_in)?,
            Err(_) => sources.add_text(&format!("file {number}"), part)?,
        }
    }
    sources.join(&OneThread)
}

fn moved(system: &System, elapsed_s: f64) -> System {
    let mut motion = Motion::new(system, Settings::default()).unwrap();
    assert_eq!(motion.advance(elapsed_s, u64::MAX, &OneThread), Ok(true));
    motion.system()
}

#[test]
fn the_solar_system_moves_to_the_date_of_an_export() {
    let later = moved(&System::built_in("solar-system").unwrap(), DAY_S);
    let alone = &System::read(PEBBLE).unwrap().bodies[1];
    for parts in [["solar-system", PEBBLE], [PEBBLE, "solar-system"]] {
        let system = join(&parts, None).unwrap().system;
        assert_eq!((system.epoch_s, &system.bodies[..11]), (DAY_S, &later.bodies[..]));
        let [sun, .., pebble] = &system.bodies[..] else { panic!() };
        assert_near(pebble.position_m - sun.position_m, alone.position_m, 1e-3);
        assert_near(pebble.velocity_m_s - sun.velocity_m_s, alone.velocity_m_s, 1e-9);
    }
}

#[test]
fn exports_of_different_dates_each_enter_at_their_own() {
    let grit =
        GRIT.replace("900001 Pebble", "Earth").replace("245154", "245155").replace("E-05", "E-03");
    let system = join(&["solar-system", &grit, PEBBLE], None).unwrap().system;
    let without = join(&["solar-system", PEBBLE], Some(2.0 * DAY_S)).unwrap().system;
    assert_eq!(system.epoch_s, 12.0 * DAY_S);
    assert_eq!(system.bodies[11], moved(&without, 10.0 * DAY_S).bodies[11]);
    assert_eq!(system.bodies[12].name, "Grit");
}

#[test]
fn the_epoch_picks_a_row_dates_a_table_and_moves_a_dated_system() {
    let at = |part, days: f64| join(&[part], Some(days * DAY_S)).map(|joined| joined.system);
    assert_eq!(at(PEBBLE, 2.0).unwrap().bodies[1].position_m.x, -3.004_273e11);
    assert!(at(PEBBLE, 2.5).unwrap_err().message.contains("no row at the epoch 2000-01-04"));
    assert_eq!(at(TABLE, 9.0).unwrap().bodies, System::read(TABLE).unwrap().bodies);
    let rogue = System::built_in("rogue-planet").unwrap();
    assert_eq!(at("rogue-planet", -9.0), Ok(moved(&rogue, -9.0 * DAY_S)));
}

#[test]
fn a_table_with_no_date_is_never_silently_given_one() {
    let table = TABLE.replace("Star", "Sun");
    assert!(!join(&[&table], None).unwrap().is_dated);
    let refusal = join(&[&table, PEBBLE], None).unwrap_err().message;
    assert!(refusal.contains("file 0 has no date"), "{refusal}");
    assert_eq!(join(&[&table, PEBBLE], Some(DAY_S)).unwrap().system.bodies.len(), 4);
    assert!(join(&[TABLE, "solar-system"], None).unwrap().notes[0].contains("has no date"));
    assert!(join(&[&System::built_in("solar-system").unwrap().to_csv()], None).unwrap().is_dated);
}

#[test]
fn a_file_may_orbit_and_change_the_bodies_of_another() {
    let text = "[[body]]\nname = 'jupiter'\nmass_jupiters = 2\n\
                [[body]]\nname = 'Probe'\nmass_kg = 0\nprimary = 'Mars'\nperiapsis_km = 9000";
    let bodies = join(&["solar-system", text], None).unwrap().system.bodies;
    assert_eq!((bodies.len(), bodies[6].mu_m3_s2), (12, 2.534_255_296e17));
    assert_near(bodies[11].position_m - bodies[5].position_m, [9e6, 0.0, 0.0], 1e-4);
    assert!(join(&["binary", "binary"], None).unwrap_err().message.contains("another name"));
}

/// DE421 carried for 25 years, against DE441 turned out of the ecliptic.
#[test]
fn real_exports_put_planets_where_the_solar_system_takes_them() {
    for (file, place) in [("mercury_km_labelled.txt", 1), ("earth_au_labelled_barycentric.txt", 3)]
    {
        let Some(text) = reference(&format!("horizons/{file}")) else { return };
        let joined = join(&["solar-system", &text], None).unwrap().system;
        let ours = moved(&System::built_in("solar-system").unwrap(), joined.epoch_s);
        let [theirs, ours] = [joined, ours].map(|system| system.bodies[place].position_m);
        assert_ne!(theirs, ours);
        assert_near(theirs, ours, 2e5);
    }
}
