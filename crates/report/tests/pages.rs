//! Whole reports of real results, ordinary and degenerate.

use downrange_lab::{
    AnyPilot, Command, Evolution, EvolutionSettings, Flight, FlightId, Observation, OneThread,
    Pilot, PilotDesign, PilotFault, PilotKind, Problem, Scenario, Search, Status, Trace, Tracer,
    Trial,
};
use downrange_report::{
    Evolved, Flown, Subject, Trialled, evolution_report, flight_report, plan_report, trial_report,
};

const HOSTILE: &str = "<script>alert('&')</script>";

fn scenario(name: &str, changes: &[&str]) -> Scenario {
    Scenario::built_in(name).unwrap().with(changes.iter().copied()).unwrap()
}

fn rough(name: &str) -> Scenario {
    scenario(name, &[]).rough().unwrap()
}

fn subject<'a>(scenario: &'a Scenario, pilot: Option<&'a AnyPilot>) -> Subject<'a> {
    Subject { scenario, pilot_name: HOSTILE, pilot, command: HOSTILE }
}

/// Checks what must hold for every page.
fn checked(page: String) -> String {
    assert!(page.len() < 400_000, "{} bytes", page.len());
    assert!(!page.contains("<script") && !page.contains("http") && !page.contains(r#"d="""#));
    let mut words = page.split(|letter: char| !letter.is_ascii_alphabetic());
    assert!(!words.any(|word| word == "NaN" || word == "inf"));
    let mut open = Vec::new();
    for piece in page.split('<').skip(2) {
        let (tag, _) = piece.split_once('>').expect("every tag ends");
        assert!(tag.matches('"').count().is_multiple_of(2), "{tag}");
        if let Some(name) = tag.strip_prefix('/') {
            assert_eq!(open.pop(), Some(name));
        } else if !tag.ends_with('/') {
            open.extend(tag.split(' ').next());
        }
    }
    assert!(open.is_empty(), "{open:?} left open");
    page
}

fn flight(scenario: &Scenario, kind: PilotKind) -> String {
    let pilot = AnyPilot::BuiltIn(PilotDesign::new(kind));
    let (trace, outcome) = Trace::of(scenario, &pilot, FlightId::new(1, 0));
    let flown = Flown { number: 0, trace: &trace, outcome: &outcome, optimum_kg: None };
    checked(flight_report(subject(scenario, Some(&pilot)), flown))
}

fn trial(
    scenario: &Scenario,
    pilot: impl Into<AnyPilot>,
    runs: u64,
    evolved: Option<Evolved>,
) -> String {
    let pilot = &pilot.into();
    let summary = Trial::new(scenario, pilot, runs).run(&OneThread);
    let numbers = (0..runs.min(6)).chain(summary.worst.first().map(|worst| worst.flight));
    let flights: Vec<_> =
        numbers.map(|n| (n, Trace::of(scenario, pilot, FlightId::new(1, n)))).collect();
    let examples: Vec<_> = (flights.iter())
        .map(|(number, (trace, outcome))| Flown {
            number: *number,
            trace,
            outcome,
            optimum_kg: Some(390.0),
        })
        .collect();
    let replay_commands = vec![HOSTILE.to_owned(); summary.worst.len()];
    let trial =
        Trialled { summary: &summary, replay_commands: &replay_commands, examples: &examples };
    let subject = subject(scenario, Some(pilot));
    checked(match evolved {
        Some(evolved) => evolution_report(subject, evolved, trial),
        None => trial_report(subject, trial),
    })
}

#[test]
fn every_built_in_scenario_gives_a_sound_page() {
    for name in Scenario::built_in_names() {
        for kind in [PilotKind::None, PilotKind::Predictive] {
            flight(&scenario(name, &[]), kind);
        }
    }
}

#[test]
fn a_descent_from_orbit_gets_a_close_up() {
    let orbit = scenario("moon-orbit", &[]);
    assert!(flight(&orbit, PilotKind::Predictive).contains("Powered descent"));
    assert!(!flight(&orbit, PilotKind::None).contains("Powered descent"));
}

/// Fails after this many steps.
struct Failing(u32);

impl Pilot for Failing {
    fn command(&mut self, seen: &Observation) -> Result<Command, PilotFault> {
        self.0 = self.0.checked_sub(1).ok_or_else(|| PilotFault(HOSTILE.to_owned()))?;
        Ok(Command::new(0.5, seen.up, false))
    }

    fn status(&self) -> Status {
        Status::new(HOSTILE)
    }
}

#[test]
fn a_failing_pilot_and_its_words_are_shown_as_text() {
    let scenario =
        Scenario::from_toml(&format!("base = \"mars-10km\"\nname = \"{HOSTILE}\"")).unwrap();
    for steps in [0, 1, 300] {
        let (mut flight, mut pilot) = (Flight::new(&scenario, FlightId::new(1, 0)), Failing(steps));
        let mut tracer = Tracer::new(&flight);
        while tracer.step(&mut flight, &mut pilot).is_none() {}
        let flown = Flown {
            number: 0,
            trace: &tracer.trace(),
            outcome: flight.outcome().unwrap(),
            optimum_kg: None,
        };
        let page = checked(flight_report(subject(&scenario, None), flown));
        assert!(page.contains("&lt;script&gt;alert(&#39;&amp;&#39;)"));
        assert_eq!(page.contains("nothing to plot"), steps == 0);
    }
}

#[test]
fn degenerate_trials_say_what_happened() {
    let (idle, able) = (PilotDesign::new(PilotKind::None), PilotDesign::default());
    let (calm, rough) = (scenario("mars-10km", &[]), rough("mars-10km"));
    let brief = rough.clone().with(["run.time_limit_s=2"]).unwrap();
    for (scenario, pilot, runs, words) in [
        (&rough, &able, 0, "No flights were flown"),
        (&rough, &able, 1, "The only flight"),
        (&rough, &idle, 30, "None of 30 flights landed"),
        (&brief, &able, 30, "No flight reached the ground"),
        (&calm, &able, 30, "identical"),
    ] {
        assert!(trial(scenario, pilot, runs, None).contains(words), "{words}");
    }
}

#[test]
fn a_full_noisy_trial_is_small_and_repeats_to_the_byte() {
    let noisy = rough("mars-10km").with(["sensors.velocity_noise_m_s=0.3"]).unwrap();
    let page = || trial(&noisy, &PilotDesign::new(PilotKind::Classic), 2100, None);
    assert!(page() == page());
}

#[test]
fn an_interrupted_search_says_so_at_every_stage() {
    let scenario = rough("mars-10km");
    let mut settings = EvolutionSettings::new(&scenario, Search::Cma);
    (settings.generations, settings.population, settings.flights) = (2, 6, 2);
    let mut evolution =
        Evolution::new(&scenario, &PilotDesign::default(), settings.clone()).unwrap();
    for _ in 0..4 {
        let finished = evolution.is_finished();
        let evolved = Evolved { settings: &settings, history: evolution.history(), finished };
        let page = trial(&scenario, evolution.best(), if finished { 20 } else { 0 }, Some(evolved));
        assert_eq!(page.contains("interrupted"), !finished);
        evolution.advance(&OneThread);
    }
    assert!(evolution.is_finished());
}

#[test]
fn a_flight_is_set_beside_its_optimum_and_a_saving_is_explained() {
    let (scenario, pilot) =
        (scenario("mars-pinpoint", &[]), AnyPilot::BuiltIn(PilotDesign::new(PilotKind::Pinpoint)));
    let (trace, outcome) = Trace::of(&scenario, &pilot, FlightId::new(1, 0));
    for (ratio, words, is_explained) in [(1.25, "25.0% more", false), (0.9, "10.0% less", true)] {
        let optimum_kg = Some(outcome.fuel_used_kg / ratio);
        let flown = Flown { number: 0, trace: &trace, outcome: &outcome, optimum_kg };
        let page = checked(flight_report(subject(&scenario, Some(&pilot)), flown));
        assert!(page.contains(words) && page.contains("from the target"));
        assert_eq!(page.contains("A flight can use less"), is_explained);
    }
}

#[test]
fn a_trial_with_a_target_shows_it_and_the_misses() {
    let page = trial(&rough("mars-pinpoint"), &PilotDesign::new(PilotKind::Pinpoint), 8, None);
    for words in [r#"class="rings"#, "Distance from the target (m)", "Against the optimum"] {
        assert!(page.contains(words), "{words}");
    }
}

#[test]
fn reaching_orbit_is_a_success_with_no_word_of_touchdown() {
    let scenario = rough("moon-10km").with(["vehicle.unlimited_fuel=true"]).unwrap();
    let one = flight(&scenario, PilotKind::Orbit);
    assert!(one.contains("Reached orbit") && one.contains("unlimited tank"));
    let many = trial(&scenario, &PilotDesign::new(PilotKind::Orbit), 4, None);
    assert!(many.contains("All 4 flights reached orbit"));
    assert!(!one.contains("touchdown limit") && !many.contains("touchdown limit"));
}

#[test]
fn every_kind_of_answer_to_a_problem_gives_a_sound_page() {
    for (name, change, words) in [
        ("mars-pinpoint", "vehicle.fuel_kg=500", "Lands on the target"),
        ("mars-pinpoint", "vehicle.fuel_kg=300", "out of reach"),
        ("mars-pinpoint", "vehicle.fuel_kg=50", "too little fuel"),
        ("moon-10km", "vehicle.fuel_kg=500", "straight up and down"),
    ] {
        let problem = Problem::of_flight(&scenario(name, &[change]), FlightId::new(1, 0)).unwrap();
        let answer = problem.solve();
        let page = plan_report(HOSTILE, HOSTILE, &problem, answer.as_ref().map_err(|why| *why));
        assert!(checked(page).contains(words), "{words}");
    }
}
