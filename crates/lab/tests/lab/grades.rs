use downrange_lab::{
    FlightId, Goal, GoalScript, Grade, OneThread, PilotDesign, PilotKind, Script, Trial, fly,
};

use crate::rig::{Threads, busy};

#[test]
fn a_grade_has_the_figures_of_a_trial() {
    let pilot = PilotDesign::new(PilotKind::Classic);
    let grade = Grade::of(&busy(), &pilot, &Goal::Time, 4, 60, &Threads::new(3)).unwrap();
    let summary = Trial::new(&busy(), &pilot, 60).seed(4).run(&OneThread);
    assert!(summary.landed > 0);
    assert_eq!((grade.runs, grade.landed, grade.passed), (60, summary.landed, summary.landed));
    assert!((grade.mean_fuel_used_kg.unwrap() - summary.mean_fuel_used_kg.unwrap()).abs() < 1e-9);
    assert!((grade.mean_cost.unwrap() - summary.mean_time_s.unwrap()).abs() < 1e-9);
}

#[test]
fn a_goal_script_decides_which_safe_flights_pass_and_never_passes_a_crash() {
    let goal = |rule: &str| {
        let text = format!("fn passed(flight) {{ {rule} }} fn cost(flight) {{ 1 }}");
        Goal::Script(GoalScript::new(&text).unwrap())
    };
    let pilot = PilotDesign::default();
    let outcomes: Vec<_> = (0..20).map(|n| fly(&busy(), &pilot, FlightId::new(1, n))).collect();
    let limit_s = outcomes[0].time_s;
    let quick = outcomes.iter().filter(|end| end.landed() && end.time_s <= limit_s).count() as u64;
    let rule = goal(&format!("flight.time_s <= {limit_s:?}"));
    assert!((1..20).contains(&quick));
    assert_eq!(Grade::of(&busy(), &pilot, &rule, 1, 20, &OneThread).unwrap().passed, quick);
    let idle = PilotDesign::new(PilotKind::None);
    assert_eq!(Grade::of(&busy(), &idle, &goal("true"), 1, 20, &OneThread).unwrap().passed, 0);
}

#[test]
fn a_broken_script_is_not_flown_to_the_end_but_one_that_sometimes_fails_is() {
    let grade = |rule: &str| {
        let script = Script::new(&format!("fn step(lander) {{ if {rule} {{ throw \"oops\"; }} }}"));
        Grade::of(&busy(), &script.unwrap(), &Goal::Fuel, 1, 40, &OneThread).unwrap()
    };
    let (always, sometimes) = (grade("true"), grade("lander.time_s == 0 && lander.height_m > 600"));
    assert_eq!((always.runs, sometimes.runs), (8, 40));
    assert_eq!(always.error.unwrap(), "flight 0, line 1, at 0 s: oops");
    assert!(sometimes.error.is_some());
}
