//! `solve`, `bound` and `generate`.

use super::{DROP, desk};
use crate::desk::assert_says;

#[test]
fn a_solution_lands_within_the_bound_and_is_the_same_on_any_threads() {
    let desk = desk();
    desk.write("level.txt", DROP.replace("2000 125 0 0 100", "3600 1200 0 0 500"));
    let [one, _] = [1, 2].map(|threads| {
        let words = format!("--strict --rollouts 600000 --threads {threads} --out {threads}.txt");
        desk.json(&format!("puzzle solve level.txt {words}"))
    });
    assert_eq!(desk.read("1.txt"), desk.read("2.txt"));
    for reading in ["", "--strict"] {
        let game = desk.json(&format!("puzzle referee level.txt --commands 1.txt {reading}"));
        assert!(game["outcome"] == "landed" && game["fuel"] == one["fuel"], "{game}");
    }
    assert_eq!(one["bound"], desk.json("puzzle bound level.txt")["fuel"]);
    assert!(one["fuel"].as_i64() <= one["bound"].as_i64());
}

#[test]
fn a_timed_search_stops_at_the_bound() {
    let ran = desk().run("puzzle solve drop.txt --seconds 600 --out plan.txt").ended_with(0);
    assert_says(&ran.out, &["100 l", "That is the bound"]);
    assert!(!ran.err.contains("in 600."), "{}", ran.err);
}

#[test]
fn a_hopeless_level_is_called_so() {
    let desk = desk();
    desk.write("doomed.txt", DROP.replace("125 0 0", "400 0 -200"));
    let ran = desk.run("puzzle solve doomed.txt --seconds 0.05 --out plan.txt").ended_with(0);
    assert_says(&ran.out, &["No landing was found", "there may be none"]);
    assert_says(&desk.run("puzzle bound doomed.txt").ended_with(0).out, &["No landing leaves any"]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_search_keeps_its_best() {
    let desk = desk();
    let words = "puzzle solve drop.txt --rollouts 1e12 --threads 1 --out plan.txt --json";
    let running = crate::desk::Running::start(&mut desk.command(words));
    crate::desk::wait_until("the output to be opened", || desk.list("").len() == 3);
    let solved = running.press_ctrl_c().ended_with(1).json();
    assert!(solved["interrupted"] == true && solved["turns"] != 0);
    assert_eq!(
        desk.json("puzzle referee drop.txt --commands plan.txt")["reason"],
        solved["reason"]
    );
}

#[test]
fn a_generated_level_is_the_built_in_one_and_its_proof_lands() {
    let desk = desk();
    for (option, name) in [("", "open-77"), ("--cave", "cave-77")] {
        let words = format!("puzzle generate --seed 77 {option}");
        desk.write("level.txt", desk.run(&format!("{words} --proof proof.txt")).ended_with(0).out);
        let game = desk.json("puzzle referee level.txt --commands proof.txt");
        assert_eq!(game["outcome"], "landed");
        assert_eq!(game, desk.json(&format!("puzzle referee {name} --commands proof.txt")));
        assert_eq!(desk.json(&words)["start"], game["states"][0]);
    }
}
