//! How an evolution went.

use downrange_lab::{Generation, Goal, Scenario, Search};

use super::trial;
use crate::markup::Markup;
use crate::number::{count, counted, measured, percent};
use crate::page::Column::{Numbers, Words};
use crate::page::{Headline, grid, key_figure, remark, section, table};
use crate::plot::{Ink, Plot, Point, Scale, Symbol, empty_figure, extent};
use crate::{Evolved, Trialled};

/// Up to this many generations, each is marked with a dot.
const FEW_GENERATIONS: usize = 20;

pub fn headline(scenario: &Scenario, evolved: Evolved, trial: Trialled) -> Headline {
    let verification = trial.summary;
    let Evolved { settings, history, finished } = evolved;
    let generations = counted(history.len() as u64, "generation");
    let goal = quantity(&settings.goal).to_lowercase();
    let story = match finished {
        true => format!("Evolved over {generations} for the least {goal}"),
        false => format!(
            "The search for the least {goal} was interrupted after {generations} of {}",
            count(settings.generations as u64)
        ),
    };
    if verification.runs > 0 {
        let headline = trial::headline(scenario, trial);
        let unseen = match scenario.is_random() {
            true => ", then tested on flights that the search never saw",
            false => "",
        };
        let story = if finished { format!("{story}{unseen}") } else { story };
        return Headline { explanation: format!("{story}. {}", headline.explanation), ..headline };
    }
    let mut figures = Vec::new();
    if let Some(last) = history.last() {
        let context = "in the last generation";
        figures.push(key_figure(
            "Training flights landed",
            &percent(last.landed_share),
            "",
            context,
        ));
        figures.extend(last.best_cost.map(|cost| {
            key_figure(&format!("Best {goal}"), &measured(cost), settings.goal.unit(), context)
        }));
    }
    let verdict = if finished { "Evolved, but not tested" } else { "The search was interrupted" };
    let explanation = format!("{story}. The pilot has not been tested on unseen flights.");
    Headline { ink: Ink::Second, verdict: verdict.to_owned(), explanation, figures }
}

pub fn progress(evolved: Evolved) -> Markup {
    let history = evolved.history;
    let content = match history.is_empty() {
        true => remark("No generation was completed, so there is no progress to plot."),
        false => grid([
            fitness(history),
            fitness_close_up(history),
            cost(history, &evolved.settings.goal),
            landed_share(history),
        ]),
    };
    section("The search", content)
}

pub fn settings(evolved: Evolved) -> Markup {
    let settings = evolved.settings;
    let method = match settings.search {
        Search::Cma => "CMA-ES",
        Search::Genetic => "genetic algorithm",
        other => other.name(),
    };
    let columns = [
        Words("Goal"),
        Words("Method"),
        Numbers("Generations"),
        Numbers("Population"),
        Numbers("Flights each"),
        Numbers("Seed"),
    ];
    let row = [
        settings.goal.name().to_owned(),
        method.to_owned(),
        count(settings.generations as u64),
        count(settings.population as u64),
        count(settings.flights as u64),
        settings.seed.to_string(),
    ];
    section("Search settings", table(columns, [row]))
}

fn quantity(goal: &Goal) -> &'static str {
    match goal {
        Goal::Fuel => "Fuel used",
        Goal::Time => "Flight time",
        Goal::Acceleration => "Peak acceleration",
        _ => "Cost",
    }
}

fn fitness(history: &[Generation]) -> Markup {
    let scale = Scale::from_zero(history.iter().map(|each| each.best_fitness).chain([1.1]));
    fitness_plot(history, scale).rule_at_y("lands safely above 1", 1.0).figure(
        "Fitness by generation",
        "A landing scores at least 1, and a crash at most 0.5. Higher is better.",
    )
}

fn fitness_close_up(history: &[Generation]) -> Markup {
    const TITLE: &str = "Fitness above 1, close up";
    let above_one = |fitness: fn(&Generation) -> f64| -> Vec<f64> {
        history.iter().map(fitness).filter(|&fitness| fitness > 1.0).collect()
    };
    let (bests, mut medians) =
        (above_one(|each| each.best_fitness), above_one(|each| each.median_fitness));
    if bests.is_empty() {
        return empty_figure(TITLE, "No candidate scored above 1, so none landed reliably.");
    }
    // The worst quarter of the medians would flatten the small gains that this plot is for.
    medians.sort_by(f64::total_cmp);
    let floor = medians.get(medians.len() / 4).copied();
    fitness_plot(history, Scale::rounded(bests.into_iter().chain(floor))).figure(
        TITLE,
        "Once flights land, these small gains are the goal. Lower values are cut off.",
    )
}

fn fitness_plot(history: &[Generation], scale: Scale) -> Plot {
    let plot = axes(history, "Fitness", scale);
    let plot = series(plot, history, ("median", Ink::Second), |each| each.median_fitness);
    series(plot, history, ("best", Ink::First), |each| each.best_fitness)
}

fn cost(history: &[Generation], goal: &Goal) -> Markup {
    let title = format!("{} by the best candidate", quantity(goal));
    let title = if *goal == Goal::Fuel { title } else { title.replace(" by ", " of ") };
    if history.iter().all(|each| each.best_cost.is_none()) {
        return empty_figure(&title, "This is counted over landings, and there were none.");
    }
    let scale = Scale::rounded(history.iter().filter_map(|each| each.best_cost));
    let plot =
        axes(history, &format!("{} ({})", quantity(goal), goal.unit()).replace(" ()", ""), scale);
    series(plot, history, ("", Ink::First), |each| each.best_cost.unwrap_or(f64::NAN))
        .figure(&title, "The mean over its landings. It levels off when little is left to gain.")
}

fn landed_share(history: &[Generation]) -> Markup {
    const TITLE: &str = "Training flights landed";
    if extent(history.iter().map(|each| each.landed_share)).1 == 0.0 {
        return empty_figure(TITLE, "None, in any generation.");
    }
    let plot = axes(history, "Share landed (%)", Scale::from_zero([100.0]));
    series(plot, history, ("", Ink::First), |each| 100.0 * each.landed_share)
        .figure(TITLE, "Over all candidates. Crashes here are the search probing the limits.")
}

fn axes(history: &[Generation], label: &str, scale: Scale) -> Plot {
    Plot::new("Generation", Scale::tight([0.0, history.len() as f64]).whole(), label, scale)
}

fn series(
    plot: Plot,
    history: &[Generation],
    (name, ink): (&str, Ink),
    value: fn(&Generation) -> f64,
) -> Plot {
    let points: Vec<Point> = (1..).map(f64::from).zip(history.iter().map(value)).collect();
    let dotted = if points.len() <= FEW_GENERATIONS { points.as_slice() } else { &[] };
    plot.scatter("", Symbol::Dot, ink, dotted).line(name, ink, points)
}
