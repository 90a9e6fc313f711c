use downrange_lab::{
    Autopilot, Evolution, EvolutionSettings, Flight, FlightId, OneThread, Pilot, PilotDesign,
    PilotKind, Scenario, Search, Trace, Trial, fly,
};

use crate::rig::*;

const ABLE: [PilotKind; 3] = [PilotKind::Classic, PilotKind::Pid, PilotKind::Predictive];

#[test]
fn every_able_pilot_lands_every_built_in_scenario_without_a_search() {
    let mut crashes = Vec::new();
    for name in Scenario::built_in_names() {
        // Its tanks are too small for the slow descent of `classic`.
        let affordable = |kind: &PilotKind| (name, *kind) != ("earth-moon", PilotKind::Classic);
        for kind in ABLE.into_iter().filter(affordable) {
            let outcome = fly(&scenario(name, ""), &PilotDesign::new(kind), FlightId::new(1, 0));
            crashes.extend(
                (!outcome.landed()).then(|| format!("{name}, {kind:?}: {}", outcome.reason())),
            );
        }
    }
    assert!(crashes.is_empty(), "{crashes:#?}");
}

/// Changes to `mars-10km` that make it quite another problem.
const OWN_VEHICLES: [&str; 7] = [
    "vehicle.dry_mass_kg=1500; vehicle.fuel_kg=600; vehicle.max_thrust_n=16000; \
     vehicle.drag_area_m2=8; vehicle.parachute=false; start.altitude_m=4000",
    "vehicle.dry_mass_kg=2; vehicle.fuel_kg=1; vehicle.max_thrust_n=45; vehicle.drag_area_m2=0.05; \
     vehicle.parachute.drag_area_m2=1; start.altitude_m=2000",
    "planet.mu_m3_s2=3.986e14; planet.radius_m=6371000; start.altitude_m=800; \
     planet.atmosphere.surface_density_kg_m3=1.2; planet.atmosphere.scale_height_m=8500; \
     vehicle.max_thrust_n=3500; vehicle.drag_area_m2=1; vehicle.parachute=false",
    "planet.mu_m3_s2=6.26e10; planet.radius_m=470000; planet.atmosphere=false; \
     start.altitude_m=2000; vehicle.max_thrust_n=150",
    "attitude.model=rigid; start.altitude_m=3000; start.local_velocity_m_s=[60, 0, -30]; \
     vehicle.parachute=false",
    "vehicle.min_throttle=0.3; vehicle.max_throttle=0.9; start.altitude_m=1500",
    "run.step_s=0.25; start.altitude_m=1500; sensors.height_noise_m=1; sensors.height_bias_m=0.5",
];

#[test]
fn a_users_own_vehicle_lands_by_default_and_a_short_search_saves_fuel() {
    for changes in OWN_VEHICLES {
        let calm = scenario("mars-10km", changes);
        let outcome = fly(&calm, &PilotDesign::default(), ID);
        assert!(outcome.landed(), "{changes}: {}", outcome.reason());

        let rough = calm.rough().unwrap();
        let mut settings = EvolutionSettings::new(&rough, Search::Cma);
        (settings.generations, settings.population, settings.flights) = (25, 12, 10);
        let evolved = Evolution::new(&rough, &PilotDesign::default(), settings)
            .unwrap()
            .run(&Threads::new(2));
        let [before, after] = [(&PilotDesign::default()).into(), evolved]
            .map(|pilot| Trial::new(&rough, &pilot, 200).run(&OneThread));
        assert!(after.landed >= 192, "{changes}: {}", after.landed);
        assert!(after.mean_fuel_used_kg < before.mean_fuel_used_kg, "{changes}");
    }
}

#[test]
fn defaults_land_well_away_from_the_built_in_scenarios() {
    use PilotKind::{Classic, Pid, Predictive};
    let grazing = "start.altitude_m=50000; start.local_velocity_m_s=[1650, 0, -50]";
    let slow = "vehicle.engine_delay_s=0.5; vehicle.engine_lag_s=0.5";
    let cases: [(&str, &str, &[PilotKind]); 11] = [
        ("moon-orbit", grazing, &ABLE),
        ("mars-10km", slow, &ABLE),
        ("mars-10km", "vehicle.max_thrust_n=2500", &ABLE),
        ("mars-10km", "vehicle.parachute=false", &[Classic, Predictive]),
        ("mars-200km", "vehicle.parachute=false", &[Predictive]),
        ("mars-10km", "planet.atmosphere=false", &[Pid, Predictive]),
        ("mars-10km", "run.step_s=0.5", &[Pid, Predictive]),
        ("mars-10km", "vehicle.max_thrust_n=700", &[Predictive]),
        ("mars-10km", "vehicle.engine_lag_s=2", &[Predictive]),
        ("mars-10km", "wind.speed_m_s=20", &[Predictive]),
        ("mars-10km", "vehicle.max_thrust_n=20000; wind.speed_m_s=6", &[Predictive]),
    ];
    let mut crashes = Vec::new();
    for (name, changes, kinds) in cases {
        for &kind in kinds {
            let outcome = fly(&scenario(name, changes), &PilotDesign::new(kind), ID);
            crashes.extend(
                (!outcome.landed()).then(|| format!("{changes}, {kind:?}: {}", outcome.reason())),
            );
        }
    }
    assert!(crashes.is_empty(), "{crashes:#?}");
}

fn phases(name: &str, kind: PilotKind) -> Vec<String> {
    let (trace, _) = Trace::of(&scenario(name, ""), &PilotDesign::new(kind), ID);
    let mut phases: Vec<String> = trace.phases.into_iter().map(|change| change.phase).collect();
    phases.dedup();
    phases
}

#[test]
fn pilots_report_each_stage_of_a_descent() {
    for kind in ABLE {
        assert_eq!(
            phases("mars-polar", kind)[..3],
            ["waiting for apoapsis", "de-orbit burn", "coasting"]
        );
        let lunar = phases("moon-orbit", kind);
        assert_eq!(lunar[..3], ["de-orbit burn", "coasting", "braking"]);
        assert_eq!(lunar.last().unwrap(), "landing burn");
    }
    assert_eq!(
        phases("mars-200km", PilotKind::Predictive),
        ["coasting", "slowing for the parachute", "under the parachute", "landing burn"]
    );
}

#[test]
fn a_pilot_that_cannot_act_says_why() {
    for (changes, why) in [
        ("vehicle.fuel_kg=1", "there is no fuel left"),
        ("vehicle.max_thrust_n=0", "the engine gives no thrust"),
        ("vehicle.max_thrust_n=100", "full thrust is less than the lander's weight"),
        ("start.local_velocity_m_s=[0, 0, -2000]", "too fast to open the parachute"),
        ("start.local_velocity_m_s=[0, 0, -2000]; start.parachute=open", "the parachute has torn"),
    ] {
        let scenario = scenario("mars-10km", changes);
        for kind in ABLE.iter().chain(&[PilotKind::None]) {
            let mut pilot = Autopilot::new(&PilotDesign::new(*kind), &scenario);
            assert!(!Flight::new(&scenario, ID).finish(&mut pilot).landed());
            let why = if *kind == PilotKind::None { "the pilot `none` never acts" } else { why };
            assert_eq!(pilot.status().hindrance, Some(why), "{changes}, {kind:?}");
            assert!(!pilot.status().phase.is_empty());
        }
    }
}

#[test]
fn the_classic_pilot_is_the_formula_of_the_exercise() {
    let scenario = scenario("mars-10km", "");
    let parameters = [("gain", 0.3), ("kh", 0.04), ("delta", 0.6), ("parachute_height_m", 3000.0)];
    let design = parameters
        .iter()
        .fold(PilotDesign::new(PilotKind::Classic), |d, p| d.with(p.0, p.1).unwrap());
    let (mut flight, mut pilot) = (Flight::new(&scenario, ID), Autopilot::new(&design, &scenario));
    while flight.outcome().is_none() {
        let before = flight.sample();
        flight.step_with(&mut pilot);
        let wanted = 0.6 + 0.3 * (before.descent_rate_m_s - 0.5 - 0.04 * before.height_m);
        assert!((flight.sample().throttle - wanted.clamp(0.0, 1.0)).abs() < 1e-12);
        assert_eq!(flight.sample().parachute.name() == "open", before.height_m <= 3000.0);
    }
}

/// Any change here changes what users' recordings replay to.
#[test]
fn digests_are_pinned() {
    let rough = |name| scenario(name, "").rough().unwrap();
    let found = [
        (rough("mars-10km"), PilotKind::None),
        (rough("mars-10km"), PilotKind::Classic),
        (rough("mars-200km"), PilotKind::Predictive),
        (rough("moon-orbit"), PilotKind::Pid),
        (rough("mars-canyon"), PilotKind::Predictive),
        (busy(), PilotKind::Predictive),
    ]
    .map(|(scenario, kind)| {
        let design = PilotDesign::new(kind);
        let alone = fly(&scenario, &design, FlightId::new(1, 0)).digest;
        format!("{alone} {}", Trial::new(&scenario, &design, 20).run(&OneThread).digest)
    });
    assert_eq!(
        found,
        [
            "aa9de0c90fe83c61 fc12b950e5a34e05",
            "6f93c58bdeb1c0ba 658d8f4756ee229f",
            "0af0817767330d85 56596f11441215d2",
            "910ec7c385f01f43 70054406e4630775",
            "817df137c240ce95 619f17d01e7f4337",
            "cd43e47b575d79fb 9196faa7faa64d87"
        ]
    );
}
