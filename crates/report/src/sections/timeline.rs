//! One flight over time.

use downrange_lab::{Plotted, Sample, Scenario, Trace};

use super::curves::{self, COUNTDOWN, PROFILE_CAPTION, PROFILE_TITLE};
use crate::Flown;
use crate::markup::{Markup, html};
use crate::number::{distance_unit, measured};
use crate::page::{grid, remark, section};
use crate::plot::{Band, Ink, Plot, Scale, empty_figure, extent, legend};

/// A quantity to plot: its name in the legend, its ink, and how to get it.
type Series<'a> = (&'a str, Ink, &'a dyn Fn(&Sample) -> f64);

pub fn sections(scenario: &Scenario, Flown { trace, outcome, .. }: Flown) -> Markup {
    let to_orbit = outcome.is_in_orbit();
    let samples = trace.samples.as_slice();
    let end_s = curves::end_s(samples);
    if samples.len() < 2 {
        let reason = "The flight ended before its first step, so there is nothing to plot.";
        return section("The flight", remark(reason));
    }
    let (unit_s, label) = curves::time_unit(end_s);
    let whole = Timeline { scenario, trace, samples, origin_s: 0.0, unit_s, label, to_orbit };
    let close_up = curves::powered_descent(samples).filter(|_| !to_orbit).map(|samples| {
        let burn = Timeline { samples, origin_s: end_s, unit_s: 1.0, label: COUNTDOWN, ..whole };
        let figures = [burn.height(), burn.speeds(), burn.throttle(), burn.acceleration()];
        let title = format!("Powered descent: the last {} s", measured(end_s - samples[0].time_s));
        section(&title, html!("{}{}", burn.phase_legend(), grid(figures)))
    });
    let profile = curves::profile_plot(scenario, curves::descent_profile(samples))
        .line("", Ink::First, curves::descent_profile(samples))
        .figure(PROFILE_TITLE, PROFILE_CAPTION);
    let figures =
        [whole.height(), whole.speeds(), whole.throttle(), whole.acceleration(), whole.fuel()];
    let figures = grid(figures.into_iter().chain((!to_orbit).then_some(profile)));
    html!(
        "{}{}{}",
        section("The flight", html!("{}{}", whole.phase_legend(), figures)),
        whole.own_values(),
        close_up.unwrap_or_default()
    )
}

/// A stretch of a flight, and its time axis.
#[derive(Clone, Copy)]
struct Timeline<'a> {
    scenario: &'a Scenario,
    trace: &'a Trace,
    samples: &'a [Sample],
    origin_s: f64,
    unit_s: f64,
    label: &'a str,
    to_orbit: bool,
}

impl Timeline<'_> {
    fn height(&self) -> Markup {
        let (metres, unit) = distance_unit(extent(self.samples.iter().map(|at| at.height_m)).1);
        self.plot(&format!("Height ({unit})"), &[("", Ink::First, &|at| at.height_m / metres)])
            .figure(
                "Height above the ground",
                if self.to_orbit {
                    "The flight ends once it coasts on a safe orbit."
                } else {
                    "A soft landing flattens out as it reaches zero."
                },
            )
    }

    fn speeds(&self) -> Markup {
        let series: [Series; 2] = [
            ("ground speed", Ink::Second, &|at| at.ground_speed_m_s),
            ("descent rate", Ink::First, &|at| at.descent_rate_m_s),
        ];
        self.plot("Speed (m/s)", &series).figure(
            "Descent rate and ground speed",
            if self.to_orbit {
                "A descent rate below zero is a climb."
            } else {
                "Both must be close to zero at touchdown."
            },
        )
    }

    fn throttle(&self) -> Markup {
        if self.samples.iter().all(|at| at.throttle == 0.0 && at.thrust_n == 0.0) {
            return empty_figure("Throttle", "The engine never fired.");
        }
        let full_n = self.scenario.nominal().vehicle.max_thrust_n;
        let series: [Series; 2] = [
            ("commanded", Ink::Second, &|at| 100.0 * at.throttle),
            ("delivered", Ink::First, &|at| 100.0 * at.thrust_n / full_n),
        ];
        self.plot("Share of nominal thrust (%)", &series).figure(
            "Throttle",
            "A gap between the lines is a late, weak or strong engine, or an empty tank.",
        )
    }

    fn acceleration(&self) -> Markup {
        if self.samples.iter().all(|at| at.acceleration_m_s2 == 0.0) {
            return empty_figure("Acceleration", "Free fall throughout, with no thrust or drag.");
        }
        self.plot("Acceleration (m/s²)", &[("", Ink::First, &|at| at.acceleration_m_s2)])
            .figure("Acceleration", "What the lander feels: thrust and drag, without gravity.")
    }

    fn fuel(&self) -> Markup {
        if self.scenario.nominal().vehicle.unlimited_fuel {
            return empty_figure(
                "Fuel",
                "The tank is unlimited, so the lander's mass never changes.",
            );
        }
        let (least, most) = extent(self.samples.iter().map(|at| at.fuel_kg));
        if least == most {
            let reason = format!("None was used. The tank held {} kg.", measured(most));
            return empty_figure("Fuel", &reason);
        }
        self.plot("Fuel left (kg)", &[("", Ink::First, &|at| at.fuel_kg)])
            .figure("Fuel", "The steeper the line, the harder the burn.")
    }

    /// For the whole flight only.
    fn own_values(&self) -> Markup {
        let times = || self.samples.iter().map(|at| self.place(at.time_s));
        let figure = |Plotted { name, values, .. }: &Plotted| {
            if values.iter().all(Option::is_none) {
                return empty_figure(name, "The pilot never gave it a finite value.");
            }
            let values = || values.iter().map(|value| value.unwrap_or(f64::NAN));
            Plot::new(self.label, Scale::tight(times()), "Value", Scale::rounded(values()))
                .bands(&self.bands())
                .line("", Ink::First, times().zip(values()))
                .figure(name, "As the pilot plotted it.")
        };
        match self.trace.plots.is_empty() {
            true => Markup::default(),
            false => section("The pilot's own values", grid(self.trace.plots.iter().map(figure))),
        }
    }

    fn plot(&self, label: &str, series: &[Series]) -> Plot {
        let times = || self.samples.iter().map(|at| self.place(at.time_s));
        let values = series.iter().flat_map(|(.., value)| self.samples.iter().map(value));
        let plot = Plot::new(self.label, Scale::tight(times()), label, Scale::from_zero(values));
        series.iter().fold(plot.bands(&self.bands()), |plot, (name, ink, value)| {
            plot.line(name, *ink, times().zip(self.samples.iter().map(value)))
        })
    }

    fn place(&self, time_s: f64) -> f64 {
        (time_s - self.origin_s) / self.unit_s
    }

    /// The phases in view. A phase has the same tint wherever it appears.
    fn bands(&self) -> Vec<Band<'_>> {
        let (mut names, mut bands) = (Vec::new(), Vec::<Band>::new());
        let end = self.place(curves::end_s(self.samples));
        for changes in self.trace.phases.chunk_by(|a, b| a.phase == b.phase) {
            let (name, from) = (changes[0].phase.as_str(), self.place(changes[0].time_s));
            let tint = names.iter().position(|&known| known == name).unwrap_or_else(|| {
                names.push(name);
                names.len() - 1
            });
            if let Some(previous) = bands.last_mut() {
                previous.to = from;
            }
            bands.push(Band { name, ink: Ink::Tint(tint), from, to: end });
        }
        bands.retain(|band| band.to > self.place(self.samples[0].time_s));
        bands
    }

    fn phase_legend(&self) -> Markup {
        let mut keys = Vec::new();
        for band in self.bands() {
            let key = ("region", band.ink, band.name);
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        legend(keys.into_iter())
    }
}
