use downrange_lab::{
    AnyPilot, Evolution, EvolutionSettings, Goal, GoalScript, InstructionSet, OneThread, Order,
    Outcome, PilotDesign, PilotKind, Scenario, Script, Search, Trace, Trial, fly,
};

use crate::rig::{ID, Threads, busy, flights, scenario};

fn classic() -> AnyPilot {
    AnyPilot::Script(Script::new(include_str!("../../../../examples/classic.rhai")).unwrap())
}

fn search(scenario: &Scenario, pilot: &AnyPilot, goal: Goal, generations: usize) -> Evolution {
    let mut settings = EvolutionSettings::for_pilot(scenario, pilot, Search::Cma);
    (settings.goal, settings.generations, settings.population) = (goal, generations, 8);
    settings.flights = settings.flights.min(2);
    Evolution::new(scenario, pilot, settings).unwrap()
}

fn goal(cost: &str) -> Goal {
    Goal::Script(GoalScript::new(&format!("fn cost(flight) {{ {cost} }}")).unwrap())
}

/// As workers that share no memory fly it.
fn fly_apart(order: &Order, scenario: &Scenario, pilot: &AnyPilot) -> Vec<Outcome> {
    let fly_part = |part: Order| {
        let part = Order::from_bytes(&part.to_bytes()).unwrap();
        let outcomes = part.fly(scenario, pilot, InstructionSet::fastest(), &OneThread);
        Order::read_answer(&Order::write_answer(outcomes)).unwrap()
    };
    order.split(3).into_iter().flat_map(fly_part).collect()
}

#[test]
fn threads_and_workers_evolve_the_same_pilot() {
    for pilot in [classic(), AnyPilot::BuiltIn(PilotDesign::new(PilotKind::Pid))] {
        let [mut threaded, mut apart] = [(); 2].map(|()| search(&busy(), &pilot, Goal::Fuel, 5));
        while let Some(order) = apart.order() {
            apart.accept(&fly_apart(&order, &busy(), &pilot));
        }
        assert_eq!(threaded.run(&Threads::new(3)), apart.best());
        assert_eq!(threaded.history(), apart.history());
        assert_ne!(apart.best(), pilot);
    }
}

#[test]
fn outcomes_of_every_kind_come_back_whole_from_a_worker() {
    let tearing = "fn step(lander) { if lander.time_s > 190 { lander.open_parachute(); } }";
    let script = |text| AnyPilot::Script(Script::new(text).unwrap());
    for (scenario, pilot) in [
        (busy(), classic()),
        (scenario("mars-200km", "target=true"), script(tearing)),
        (busy(), script("fn step(lander) { throw \"é\"; }")),
        (scenario("moon-orbit", ""), AnyPilot::BuiltIn(PilotDesign::new(PilotKind::Orbit))),
    ] {
        let mut trial = Trial::new(&scenario, &pilot, 4);
        let apart = fly_apart(&trial.order(4), &scenario, &pilot);
        let here: Vec<Outcome> =
            flights(&mut trial, &OneThread).into_iter().map(|it| it.1).collect();
        assert_eq!(apart, here);
    }
}

#[test]
fn a_goal_script_steers_the_search_also_with_costs_below_zero() {
    let low = scenario("mars-10km", "start.altitude_m=300");
    let evolved = |cost| fly(&low, search(&low, &classic(), goal(cost), 15).run(&OneThread), ID);
    let (thrifty, lavish) = (evolved("-flight.fuel_left_kg"), evolved("-flight.fuel_used_kg"));
    assert!(thrifty.landed() && lavish.landed());
    assert!(lavish.fuel_used_kg > 3.0 * thrifty.fuel_used_kg, "{thrifty:?} {lavish:?}");
}

#[test]
fn a_goal_that_fails_ends_the_search_and_says_why() {
    let low = scenario("mars-10km", "start.altitude_m=300");
    let mut evolution = search(&low, &classic(), goal("\nflight.fule"), 15);
    evolution.run(&OneThread);
    assert!(!evolution.is_finished());
    assert!(
        evolution.fault().unwrap().to_string().starts_with("the goal, line 2: there is no `fule`")
    );
}

#[test]
fn plotted_values_stay_with_their_samples_when_a_trace_is_thinned() {
    let source = "fn step(lander) { lander.throttle = lander.hover_throttle; \
        plot(\"end\", lander.time_s + lander.step_s); if lander.time_s > 500 { plot(\"late\", true); } }";
    let long = scenario("moon-10km", "run.time_limit_s=777.7");
    let (trace, _) = Trace::of(&long, &Script::new(source).unwrap(), ID);
    assert!((1500..3000).contains(&trace.samples.len()));
    assert!(trace.plots.iter().all(|plot| plot.values.len() == trace.samples.len()));
    for (place, sample) in trace.samples.iter().enumerate().skip(1) {
        assert!((trace.plots[0].values[place].unwrap() - sample.time_s).abs() < 1e-9);
        assert_eq!(trace.plots[1].values[place], (sample.time_s > 500.15).then_some(1.0));
    }
}

#[test]
fn a_value_plotted_in_single_steps_outlasts_thinning_and_cannot_prevent_it() {
    let long = scenario("moon-10km", "run.time_limit_s=777.7");
    let trace_with = |every: u32| {
        let source = format!(
            "let n = 0; fn step(lander) {{ lander.throttle = lander.hover_throttle; n += 1; \
             if n % {every} == 0 {{ plot(\"n\", n); }} }}"
        );
        Trace::of(&long, &Script::new(&source).unwrap(), ID).0
    };
    let kept: Vec<f64> = trace_with(1001).plots[0].values.iter().flatten().copied().collect();
    assert_eq!(kept, [1001.0, 2002.0, 3003.0, 4004.0, 5005.0, 6006.0, 7007.0]);
    assert!(trace_with(2).samples.len() <= 3001);
}
