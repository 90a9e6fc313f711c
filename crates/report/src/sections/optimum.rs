//! A flight's fuel beside the least that could have landed it.

use downrange_lab::Scenario;

use crate::Flown;
use crate::markup::{Markup, html};
use crate::number::{count, counted, fixed, significant};
use crate::page::Column::Numbers;
use crate::page::{key_figure, remark, section, table};

/// Of the flights that landed and have an optimum: the number, the fuel used and the optimum's.
fn compared<'a>(flights: &'a [Flown]) -> impl Iterator<Item = (u64, f64, f64)> + 'a {
    let landed = flights.iter().filter(|flown| flown.outcome.landed());
    landed.filter_map(|flown| Some((flown.number, flown.outcome.fuel_used_kg, flown.optimum_kg?)))
}

/// Over all of `flights` that can be compared, if any can.
pub fn figure(flights: &[Flown]) -> Option<Markup> {
    let (number, used_kg, optimum_kg) = compared(flights)
        .map(|(_, used_kg, optimum_kg)| (1, used_kg, optimum_kg))
        .reduce(|a, b| (a.0 + b.0, a.1 + b.1, a.2 + b.2))?;
    let who = if number == 1 { "the flight".to_owned() } else { counted(number, "example") };
    let context = format!("{who} used {}", excess(used_kg, optimum_kg));
    Some(key_figure("Optimum fuel", &significant(optimum_kg / number as f64, 4), "kg", &context))
}

pub fn comparison(scenario: &Scenario, flights: &[Flown]) -> Markup {
    let mut rows: Vec<(u64, f64, f64)> = compared(flights).collect();
    rows.dedup_by_key(|row| row.0);
    if rows.is_empty() {
        return Markup::default();
    }
    let place = if scenario.target().is_some() { "on the target" } else { "anywhere" };
    let mut text = format!(
        "The optimum is the least fuel that brings the lander to rest {place}, with its true mass \
         and thrust, no delays and no margins, over flat ground in a vacuum."
    );
    if rows.iter().any(|(_, used_kg, optimum_kg)| used_kg < optimum_kg) {
        text += " A flight can use less: drag and a touchdown at some speed both save fuel, and so \
                 does landing off the target.";
    }
    let cells = rows.iter().map(|&(number, used_kg, optimum_kg)| {
        [
            count(number),
            significant(used_kg, 4),
            significant(optimum_kg, 4),
            excess(used_kg, optimum_kg),
        ]
    });
    let columns = ["Flight", "Fuel used (kg)", "Optimum (kg)", "Difference"].map(Numbers);
    let table = if rows.len() > 1 { table(columns, cells) } else { Markup::default() };
    section("Against the optimum", html!("{}{}", table, remark(&text)))
}

fn excess(used_kg: f64, optimum_kg: f64) -> String {
    let percent = 100.0 * (used_kg / optimum_kg - 1.0);
    format!("{}% {}", fixed(percent.abs(), 1), if percent < 0.0 { "less" } else { "more" })
}
