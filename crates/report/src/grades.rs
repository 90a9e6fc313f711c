//! Many pilots on the same flights, ranked.

use downrange_lab::{Goal, Grade, Scenario};
use serde::Serialize;

use crate::markup::{Markup, html};
use crate::number::{count, counted, fixed, measured};
use crate::page::Column::{Code, Numbers, Words};
use crate::page::{Headline, grid, key_figure, page, remark, section, table};
use crate::plot::{Ink, Plot, Point, Scale, Symbol};
use crate::sections::inputs;

/// One pilot's place in a ranking.
#[derive(Clone, Debug, Serialize)]
pub struct Graded<'a> {
    /// From 1. Equal results share one.
    pub rank: usize,
    pub name: &'a str,
    #[serde(flatten)]
    pub grade: Grade,
}

impl<'a> Graded<'a> {
    pub fn ranked(mut grades: Vec<(&'a str, Grade)>) -> Vec<Self> {
        grades.sort_by(|a, b| a.1.rank(&b.1));
        let mut ranked: Vec<Self> = Vec::new();
        for (name, grade) in grades {
            let tied = ranked.last().filter(|last| last.grade.rank(&grade).is_eq());
            let rank = tied.map_or(ranked.len() + 1, |last| last.rank);
            ranked.push(Self { rank, name, grade });
        }
        ranked
    }
}

pub fn grade_report(
    scenario: &Scenario,
    goal: &Goal,
    runs: u64,
    ranked: &[Graded],
    command: &str,
) -> String {
    let body = Markup::from_iter([
        section("The ranking", ranking(ranked, goal)),
        section("Side by side", plots(ranked, runs)),
        section("What went wrong", troubles(ranked)),
        inputs::goal(goal),
        inputs::command_and_scenario(command, scenario, None),
    ]);
    let pilots = counted(ranked.len() as u64, "pilot");
    let about = html!("<b>{}</b>, flown by <b>{}</b>", scenario.name(), pilots);
    page("Grades", scenario.name(), about, headline(ranked, goal, runs), body)
}

fn headline(ranked: &[Graded], goal: &Goal, runs: u64) -> Headline {
    let tally = |is_one: &dyn Fn(&Grade) -> bool| {
        count(ranked.iter().filter(|graded| is_one(&graded.grade)).count() as u64)
    };
    let of_all = format!("of {}", counted(ranked.len() as u64, "pilot"));
    let mut figures = vec![
        key_figure("Passed every flight", &tally(&|grade| grade.passed == runs), "", &of_all),
        key_figure("Had an error", &tally(&|grade| grade.error.is_some()), "", &of_all),
    ];
    let winner = ranked.first().and_then(|first| Some((first, first.grade.mean_fuel_used_kg?)));
    let (ink, verdict) = match winner {
        Some((first, fuel_kg)) => {
            figures.push(key_figure("Fuel in first place", &measured(fuel_kg), "kg", "on average"));
            let is_tied = ranked.get(1).is_some_and(|second| second.rank == 1);
            let place = if is_tied { "shares first place" } else { "comes first" };
            (Ink::Safe, format!("{} {place}", first.name))
        }
        None => (Ink::Bad, "No pilot passed a flight".to_owned()),
    };
    let (passing, cost) = match goal {
        Goal::Script(_) => ("meet the goal script", "its cost"),
        other => ("land", other.name()),
    };
    let explanation = format!(
        "Each was given the same {}. They are ranked by the flights that {passing}, then by {cost}.",
        counted(runs, "flight")
    );
    Headline { ink, verdict, explanation, figures }
}

fn ranking(ranked: &[Graded], goal: &Goal) -> Markup {
    let cost =
        if goal.unit().is_empty() { "Cost".into() } else { format!("Cost ({})", goal.unit()) };
    let columns = [
        Numbers("Rank"),
        Code("Pilot"),
        Numbers("Passed"),
        Numbers("Landed"),
        Numbers("Fuel (kg)"),
        Numbers("Time (s)"),
        Numbers(&cost),
    ];
    let rows = ranked.iter().map(|Graded { rank, name, grade }| {
        let [fuel, time, cost] = [grade.mean_fuel_used_kg, grade.mean_time_s, grade.mean_cost]
            .map(|mean| mean.map_or("–".to_owned(), |mean| fixed(mean, 2)));
        let [passed, landed] = [grade.passed, grade.landed].map(count);
        [rank.to_string(), (*name).to_owned(), passed, landed, fuel, time, cost]
    });
    html!("{}{}", table(columns, rows), remark("Means are over the flights that passed."))
}

fn plots(ranked: &[Graded], runs: u64) -> Markup {
    const LABELLED: usize = 12;
    let plot = |label: &str, y: &dyn Fn(&Grade) -> Option<f64>| {
        let point = |grade: &Grade| Some((grade.mean_fuel_used_kg?, y(grade)?));
        let points: Vec<Point> = ranked.iter().filter_map(|each| point(&each.grade)).collect();
        let [xs, ys] = [|p: &Point| p.0, |p: &Point| p.1].map(|part| points.iter().map(part));
        let plot = Plot::new("Mean fuel (kg)", Scale::from_zero(xs), label, Scale::from_zero(ys))
            .scatter("", Symbol::Ring, Ink::First, &points);
        let firsts = ranked.iter().zip(&points).take(LABELLED);
        firsts.fold(plot, |plot, (each, &point)| plot.label(&each.rank.to_string(), point))
    };
    if ranked.iter().filter(|each| each.grade.passed > 0).count() < 2 {
        return Markup::default();
    }
    grid([
        plot("Flights passed (%)", &|grade| Some(100.0 * grade.passed as f64 / runs as f64))
            .figure("Safety against fuel", "Up and to the left is better. Numbers are ranks."),
        plot("Mean time (s)", &|grade| grade.mean_time_s)
            .figure("Time against fuel", "Under power, each second aloft costs fuel."),
    ])
}

fn troubles(ranked: &[Graded]) -> Markup {
    let row = |Graded { name, grade, .. }: &Graded| {
        let miss = grade.first_miss.as_ref().map(|(flight, why)| format!("flight {flight}: {why}"));
        Some([(*name).to_owned(), grade.error.clone().or(miss)?])
    };
    let rows: Vec<[String; 2]> = ranked.iter().filter_map(row).collect();
    match rows.is_empty() {
        true => Markup::default(),
        false => table([Code("Pilot"), Words("Its error, or its first flight not to pass")], rows),
    }
}
