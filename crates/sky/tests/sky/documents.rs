use downrange_math::{OneThread, Vec3};
use downrange_sky::{AU_M, BuiltIn, Conic, DAY_S, Sources, System, barycentre, show_date};

use crate::samples::{assert_near, assert_refused, awkward_system};

const TWINS: &str = include_str!("../fixtures/system-1.toml");

fn with_physics(system: &System) -> Vec<&str> {
    let special =
        system.bodies.iter().filter(|body| body.relativistic || body.oblateness.is_some());
    special.map(|body| &*body.name).collect()
}

#[test]
fn the_stored_file_places_its_bodies_by_elements_and_states() {
    let system = System::read(TWINS).unwrap();
    assert_eq!((&*system.name, &*show_date(system.epoch_s)), ("Twins", "2030-01-01T00:00:00"));
    let [castor, pollux, home, probe] = &system.bodies[..] else { panic!() };
    let apart = (pollux.position_m - castor.position_m, pollux.velocity_m_s - castor.velocity_m_s);
    let period_s = Conic::new(2.0 * castor.mu_m3_s2, apart.0, apart.1).period_s().unwrap();
    assert!((period_s / DAY_S - 20.5).abs() < 1e-12);
    let pair = barycentre([castor, pollux]);
    assert_near(home.position_m - pair.position_m, [-1.8 * AU_M, 0.0, 0.0], 1e-2);
    assert_near((home.velocity_m_s - pair.velocity_m_s).unit(), [0.0, 0.0, -1.0], 1e-12);
    assert_near(probe.position_m - home.position_m, [5e7, 0.0, 0.0], 1e-4);
    assert_near(home.oblateness.unwrap().pole, [0.0, 0.6, 0.8], 1e-15);
    assert_near(barycentre(&system.bodies).velocity_m_s, Vec3::ZERO, 1e-10);
    assert_eq!(with_physics(&system), ["Castor", "Home"]);
}

#[test]
fn any_system_reads_back_to_the_bit() {
    let built_in = BuiltIn::ALL.iter().map(|built_in| System::built_in(built_in.name).unwrap());
    let mut plain = System::built_in("solar-system").unwrap();
    (plain.bodies[0].relativistic, plain.bodies[3].oblateness) = (false, None);
    for system in
        (0..50).map(awkward_system).chain(built_in).chain([plain, System::read(TWINS).unwrap()])
    {
        assert_eq!(System::read(&system.to_toml()), Ok(system));
    }
}

#[test]
fn names_bring_their_physics_where_it_matters() {
    let base = "base = 'solar-system'\n[[body]]\n";
    let read = |body: &str| System::read(&format!("{base}{body}")).unwrap();
    assert_eq!(with_physics(&System::built_in("solar-system").unwrap()), ["Sun", "Earth"]);
    let io = "name = 'Io'\nmass_kg = 8.9e22\nprimary = 'jupiter'\nsemi_major_axis_km = 421800";
    assert_eq!(with_physics(&read(io)), ["Sun", "Earth", "Jupiter"]);
    assert_eq!(with_physics(&read("name = 'Earth'\nj2 = 0")), ["Sun"]);
    assert_eq!(with_physics(&read("name = 'Earth'\ngm_km3_s2 = 1")), ["Sun"]);

    let mut sources = Sources::default();
    (sources.without_relativity, sources.without_oblateness) = (true, true);
    sources.add_text("twins", TWINS).unwrap();
    assert!(with_physics(&sources.join(&OneThread).unwrap().system).is_empty());
}

#[test]
fn an_orbit_in_the_ecliptic_shares_the_earths_plane() {
    let text = "base = 'solar-system'\nplane = 'Ecliptic'\n\
                [[body]]\nname = 'Twin'\nmass_kg = 0\nprimary = 'Sun'\nperiod_years = 1";
    let bodies = System::read(text).unwrap().bodies;
    let normal = |at: usize| {
        let (body, sun) = (&bodies[at], &bodies[0]);
        (body.position_m - sun.position_m).cross(body.velocity_m_s - sun.velocity_m_s).unit()
    };
    assert_near(normal(11), normal(3), 1e-4);
}

#[test]
fn a_faulty_file_is_refused_with_its_line_and_cause() {
    for (from, to, words) in [
        ("format = 1", "format = 2", &["line 1", "formats up to 1"][..]),
        ("2030-01-01", "2030-02-30", &["line 3", "not a date"]),
        ("eccentricity", "eccentricty", &["line 24", "Did you mean `eccentricity`"]),
        ("eccentricity = 0.2", "eccentricity = 1.2", &["line 23", "open orbit"]),
        ("mass_earths = 2", "mass_earths = -2", &["line 18", "must be a number from 0"]),
        ("mass_earths = 2", "mass_earths = 2\nmass_kg = 1", &["together"]),
        ("mass_earths = 2", "", &["`Home` needs a mass"]),
        ("period_days = 20.5", "", &["`Pollux` needs", "orbit"]),
        ("period_days = 20.5", "eccentricity = 0.1", &["needs a size"]),
        ("primary = \"Home\"", "primary = \"Hone\"", &["line 31", "Did you mean `Home`"]),
        ("velocity_km_s = [0, 4, 0]", "", &["needs `velocity_km_s`"]),
        ("velocity_km_s = [0, 4, 0]", "period_days = 1", &["together"]),
        ("\"Probe\"", "\"home\"", &["two bodies"]),
        ("j2 = 0.002", "", &["needs `j2`"]),
        ("[0, 3, 4]", "[0, 0, 0]", &["direction"]),
    ] {
        assert_refused(&TWINS.replacen(from, to, 1), words);
    }
    assert_refused("[body]\nname = 'a'", &["double brackets"]);
    assert_refused("base = 'solar_sytem'", &["`solar-system`"]);
    assert_refused(" \n", &["empty"]);
}
