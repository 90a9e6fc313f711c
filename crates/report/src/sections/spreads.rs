//! How each quantity varies over a trial's flights.

use downrange_lab::{Histogram, Scenario, Spread, Summary};

use crate::markup::{Markup, html};
use crate::number::{chosen, measured};
use crate::page::Column::{Numbers, Words};
use crate::page::{remark, section, table};
use crate::plot::{Ink, Plot, Scale, empty_figure};

/// Values closer than this share of their size differ in no digit that a report shows.
const ALIKE: f64 = 2e-4;

pub fn histograms(scenario: &Scenario, summary: &Summary) -> Vec<Markup> {
    let limits = scenario.nominal().touchdown;
    let (descent, drift) = (limits.max_descent_rate_m_s, limits.max_ground_speed_m_s);
    let landings = [
        ("Fuel used", "kg", &summary.fuel_used_kg, None),
        ("Peak acceleration", "m/s²", &summary.peak_acceleration_m_s2, None),
    ];
    let touchdowns = [
        ("Descent rate at touchdown", "m/s", &summary.descent_rate_m_s, Some(descent)),
        ("Ground speed at touchdown", "m/s", &summary.ground_speed_m_s, Some(drift)),
    ];
    let figure = |(title, unit, spread, limit): (_, _, &Option<Spread>, _)| match spread {
        Some(spread) => histogram(title, unit, spread, limit),
        None => empty_figure(title, "This is counted over landings, and no flight landed."),
    };
    let touchdowns = touchdowns.into_iter().filter(|_| summary.descent_rate_m_s.is_some());
    let miss = summary
        .miss_m
        .as_ref()
        .map(|spread| histogram("Distance from the target", "m", spread, None));
    touchdowns.chain(landings).map(figure).chain(miss).collect()
}

fn histogram(title: &str, unit: &str, spread: &Spread, limit: Option<f64>) -> Markup {
    let Histogram { low, high, ref counts, .. } = spread.histogram;
    if high - low <= ALIKE * high.abs() + 1e-9 {
        let flights = if limit.is_some() { "touchdown" } else { "flight that counts" };
        let reason = format!("The same in every {flights}: {} {unit}.", measured(spread.p50));
        return empty_figure(title, &reason);
    }
    let x = Scale::rounded([low, high].into_iter().chain(limit));
    let y = Scale::from_zero(counts.iter().map(|&count| count as f64)).whole();
    let mut plot = Plot::new(&format!("{title} ({unit})"), x, "Flights", y);
    let width = (high - low) / counts.len() as f64;
    for (place, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
        let from = low + width * place as f64;
        let ink = match limit {
            Some(limit) if from + width / 2.0 > limit => Ink::Bad,
            _ => Ink::First,
        };
        plot = plot.bar(ink, from, from + width, count as f64);
    }
    match limit {
        Some(limit) => plot.rule_at_x(&format!("limit {} {unit}", chosen(limit)), limit).figure(
            title,
            match high > limit {
                true => "Flights right of the limit crashed.",
                false => "The gap between the last bar and the limit is the pilot's margin.",
            },
        ),
        None => plot
            .rule_at_x(&format!("median {} {unit}", measured(spread.p50)), spread.p50)
            .figure(title, "The right-hand tail is what a design must allow for."),
    }
}

pub fn percentiles(summary: &Summary) -> Markup {
    let quantities = [
        ("Fuel used (kg)", &summary.fuel_used_kg),
        ("Flight time (s)", &summary.time_s),
        ("Peak acceleration (m/s²)", &summary.peak_acceleration_m_s2),
        ("Descent rate (m/s)", &summary.descent_rate_m_s),
        ("Ground speed (m/s)", &summary.ground_speed_m_s),
        ("Distance from the target (m)", &summary.miss_m),
    ];
    let row = |(name, spread): (&str, &Option<Spread>)| {
        let &Spread { min, p1, p5, p50, p95, p99, max, mean, .. } = spread.as_ref()?;
        let values = [min, p1, p5, p50, p95, p99, max, mean];
        Some(std::array::from_fn(|column| match column {
            0 => name.to_owned(),
            _ => measured(values[column - 1]),
        }))
    };
    let rows: Vec<[String; 9]> = quantities.into_iter().filter_map(row).collect();
    if rows.is_empty() {
        return Markup::default();
    }
    let mut columns =
        ["", "Least", "1%", "5%", "Median", "95%", "99%", "Most", "Mean"].map(Numbers);
    columns[0] = Words("Quantity");
    let scope = match summary.in_orbit {
        0 => "Speeds and distances are at touchdown, crashes included. The rest are over landings.",
        _ => "Fuel, time and acceleration are over the flights that reached orbit.",
    };
    section("Percentiles", html!("{}{}", table(columns, rows), remark(scope)))
}
