use anyhow::Result;
use clap::Args;
use downrange_lab::{DEFAULT_SEED, Lesson};
use serde_json::json;

use crate::arguments::{CommandLine, ThreadCount, count};
use crate::threads::fail_if_interrupted;
use crate::{console, inputs};

const COMMENT_WIDTH: usize = 88;

#[derive(Args)]
#[command(after_help = "Other commands know a lesson's scenario as lesson-NAME.

Examples:
  downrange lesson                          list them
  downrange lesson hover > hover.rhai       the task, and a script to start from
  downrange lesson hover hover.rhai         check it
  downrange fly lesson-hover --pilot hover.rhai --report hover.html
  downrange play lesson-hover               the same lesson in the browser")]
pub struct Arguments {
    /// Which lesson
    name: Option<String>,
    /// A script or another pilot, to check against the pass mark
    pilot: Option<String>,
    /// Print a hint
    #[arg(long, requires = "name", conflicts_with = "pilot")]
    hint: bool,
    /// Print a script that passes
    #[arg(long, requires = "name", conflicts_with_all = ["pilot", "hint"])]
    solution: bool,
    /// Chooses the flights [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count::<0, { u64::MAX }>)]
    seed: Option<u64>,
    #[command(flatten)]
    threads: ThreadCount,
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let Some(name) = &self.name else { return self.list() };
        let lesson = Lesson::named(name)?;
        match &self.pilot {
            Some(pilot) => self.check(&lesson, pilot),
            None if self.json => console::show_json(&json!(lesson)),
            None if self.hint => console::show(&wrapped(&lesson.hint, "")),
            None if self.solution => console::show(lesson.solution.source()),
            None => console::show(&worksheet(&lesson)),
        }
    }

    fn list(&self) -> Result<()> {
        let lessons = Lesson::all();
        if self.json {
            return console::show_json(&json!({ "lessons": lessons }));
        }
        let rows = lessons.iter().map(|lesson| format!("{:<14}{}\n", lesson.name, lesson.title));
        let next =
            "\nBegin with `downrange lesson hover > hover.rhai`, or `downrange play --workshop`.";
        console::show(&(rows.collect::<String>() + next))
    }

    fn check(&self, lesson: &Lesson, pilot_name: &str) -> Result<()> {
        let (pilot, seed) = (inputs::pilot(Some(pilot_name))?, self.seed.unwrap_or(DEFAULT_SEED));
        let mut threads = self.threads.start()?;
        threads.begin("Flying", lesson.runs);
        let grade = lesson.grade(pilot, seed, &threads)?;
        threads.end();
        fail_if_interrupted()?;
        let Lesson { name, runs, needed, best_fuel_kg, .. } = *lesson;
        if self.json {
            let mut result = json!(grade);
            (result["lesson"], result["seed"]) = (json!(name), json!(seed));
            result["lesson_passed"] = json!(lesson.is_passed_by(&grade));
            (result["needed"], result["best_fuel_kg"]) = (json!(needed), json!(best_fuel_kg));
            return console::show_json(&result);
        }
        let verdict = if lesson.is_passed_by(&grade) { "Passed" } else { "Not yet" };
        let mut text = format!(
            "{verdict}: {} of {runs} flights pass, and {needed} must.\nA flight passes if it {}.\n",
            grade.passed, lesson.mark
        );
        if let Some(fuel_kg) = grade.mean_fuel_used_kg {
            text += &format!(
                "\n  your mean fuel  {fuel_kg:.2} kg\n  the best known  {best_fuel_kg:.2} kg\n"
            );
        }
        if let Some((flight, reason)) = &grade.first_miss {
            let fly = CommandLine(format!("downrange fly lesson-{name}"))
                .option("--pilot", pilot_name)
                .option("--seed", seed)
                .option("--flight", flight)
                .option("--report", "flight.html");
            text += &format!("\nFlight {flight}: {reason}. To see why:\n  {}\n", fly.0);
        }
        console::show(&text)
    }
}

/// The starting script, under the task.
fn worksheet(lesson: &Lesson) -> String {
    let Lesson { name, title, brief, mark, runs, needed, .. } = lesson;
    let task = format!(
        "{title}\n\n{brief}\n\nA flight passes if it {mark}, and {needed} of {runs} must. Check \
         with `downrange lesson {name} FILE`."
    );
    format!("{}\n{}", wrapped(&task, "// "), lesson.start.source())
}

fn wrapped(paragraphs: &str, margin: &str) -> String {
    let mut lines = Vec::new();
    for paragraph in paragraphs.split("\n\n") {
        let mut line = String::new();
        for word in paragraph.split_whitespace() {
            if line.len() + word.len() > COMMENT_WIDTH {
                lines.push(std::mem::take(&mut line));
            }
            line += &format!("{word} ");
        }
        lines.extend([line, String::new()]);
    }
    lines.pop();
    lines.iter().map(|line| format!("{margin}{line}").trim_end().to_owned() + "\n").collect()
}
