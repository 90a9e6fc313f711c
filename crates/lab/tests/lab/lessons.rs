use downrange_lab::{DEFAULT_SEED, Lesson};

use crate::rig::Threads;

#[test]
fn each_starting_script_fails_and_each_solution_passes_and_the_best_known_fuel_can_be_had() {
    let (lessons, host) = (Lesson::all(), Threads::new(2));
    assert_eq!(lessons.len(), 8);
    for lesson in lessons {
        let [start, solved] = [&lesson.start, &lesson.solution]
            .map(|script| lesson.grade(script, DEFAULT_SEED, &host).unwrap());
        let name = lesson.name;
        assert!(start.passed < lesson.needed / 2 && start.error.is_none(), "{name}: {start:?}");
        assert!(lesson.is_passed_by(&solved), "{name}: {solved:?}");
        let best = lesson.grade(&lesson.best, DEFAULT_SEED, &host).unwrap();
        assert!(lesson.is_passed_by(&best), "{name}: {best:?}");
        let [best_kg, solved_kg] = [best, solved].map(|grade| grade.mean_fuel_used_kg.unwrap());
        assert!((best_kg - lesson.best_fuel_kg).abs() <= 0.005, "{name}: {best_kg}");
        assert!(best_kg <= solved_kg, "{name}: {solved_kg}");
    }
}
