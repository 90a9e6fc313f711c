//! Many games in one table.

use serde_json::{Value, json};

use super::{DROP, PATIENT, PRELUDE, desk, python, with_own_bot};
use crate::desk::assert_says;

/// Burns one litre in each of as many turns as its seed says.
const BURNER: &str = "assert sys.argv[1] == 's' + os.environ['DOWNRANGE_SEED']
for turn in range(99): input(); print(0, int(turn < int(sys.argv[1][1:])))";

fn of_levels(bench: &Value, key: &str) -> Value {
    bench["levels"].as_array().unwrap().iter().map(|level| level[key].clone()).collect()
}

#[test]
fn each_run_gets_its_seed_and_the_total_is_their_median() {
    let desk = desk();
    desk.write("set/b.txt", DROP.replace("125", "2900"));
    desk.write("set/a.txt", DROP.replace("0 0 100", "0 0 50"));
    desk.write("set/README.md", "Not a level.");
    let bot = python(&desk, &format!("{PRELUDE}{BURNER}")) + " s{seed}";
    let words = format!("puzzle bench drop.txt set --runs 3 --seed 0 --threads 2 {PATIENT} {bot}");
    let bench = desk.json(&words);
    assert_eq!(bench["totals"], json!([150, 148, 146]));
    assert_eq!(of_levels(&bench, "score"), json!([99.0, 49.0, 0.0]));
    assert_eq!(bench["levels"][0]["below_bound"], 1.0);
    assert!(bench["total_score"] == 148.0 && bench["landed"] == 6 && bench["games"] == 9);

    let text = desk.run(&words).ended_with(0).out;
    assert_says(&text, &["146-150", "Total score 148", "b.txt, crashed_on_pad", "--seed 0 --"]);
}

#[test]
fn a_saved_run_is_compared_by_level_and_not_by_name() {
    let desk = desk();
    let bot = python(&desk, &format!("{PRELUDE}{BURNER}")) + " s{seed}";
    desk.json(&format!("puzzle bench drop.txt --seed 2 --save old.json {PATIENT} {bot}"));
    desk.write("renamed.txt", DROP);
    desk.write("drop.txt", DROP.replace("125", "126"));
    let words = format!("puzzle bench drop.txt renamed.txt --compare old.json {PATIENT} {bot}");
    assert_eq!(desk.json(&words)["comparison"]["changes"], json!([null, 1.0]));
    assert_says(&desk.run(&words).out, &["+1 over 1 level in common; 1 better, 0 worse"]);
    desk.refuses("puzzle bench drop.txt --compare old.json", &["none of these levels"]);
}

#[test]
fn a_file_of_format_1_is_still_read_and_a_later_one_is_refused() {
    let (desk, saved) = (desk(), include_str!("../../fixtures/puzzle-bench-1.json"));
    desk.write("old.json", saved);
    let bench = with_own_bot(&desk, "bench drop.txt --compare old.json", "--rollouts 2000");
    assert_eq!(bench["comparison"]["change"], 1.5);

    desk.write("old.json", saved.replace("\"format\": 1", "\"format\": 2"));
    desk.refuses("puzzle bench drop.txt --compare old.json", &["format = 2", "up to 1"]);
    desk.write("old.json", &saved[..200]);
    desk.refuses("puzzle bench drop.txt --compare old.json", &["cut short"]);
}

#[test]
fn generated_levels_are_the_built_in_ones() {
    let desk = desk();
    let bench = desk.json(&format!(
        "puzzle bench --generated 2 --caves 1 --no-bound {PATIENT} {}",
        python(&desk, "")
    ));
    assert_eq!(of_levels(&bench, "name"), json!(["open-1", "open-2", "cave-1"]));
    assert_eq!(bench["levels"][2]["level"], desk.run("puzzle generate --cave").out);
    assert_eq!(bench["total_bound"], Value::Null);
    desk.refuses("puzzle bench", &["--generated"]);
    desk.refuses("puzzle bench page", &["no levels", ".txt"]);
}

#[test]
fn without_a_bot_it_plays_our_own() {
    let bench = desk().json(&format!("puzzle bench drop.txt --strict {PATIENT}"));
    assert_eq!(bench["landed"], 1);
    assert_says(bench["bot"].as_str().unwrap(), &["puzzle bot", "--strict"]);
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_the_games_that_ended() {
    let desk = desk();
    let source = "if os.environ['DOWNRANGE_SEED'] == '3': open('stuck', 'w'); time.sleep(600)
while input(): print(0, 0)";
    let bot = python(&desk, &format!("{PRELUDE}{source}"));
    let words = format!("puzzle bench drop.txt --runs 9 --save run.json {PATIENT} {bot}");
    let running = crate::desk::Running::start(&mut desk.command(&words));
    crate::desk::wait_until("the third run", || desk.path("stuck").exists());
    assert_says(&running.press_ctrl_c().ended_with(1).out, &["after 2 of 9 games"]);
    let saved = desk.read_json("run.json");
    assert_eq!((&saved["totals"], &saved["interrupted"]), (&json!([100, 100]), &json!(true)));
}
