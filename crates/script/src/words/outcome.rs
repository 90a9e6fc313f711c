//! What a goal is told of a flight.

use downrange_flight::Outcome;
use rhai::Dynamic;

use super::record::record;
use super::{Word, words_of};

type Figure = (&'static str, &'static str, fn(&Outcome) -> Dynamic);

const FIGURES: [Figure; 16] = [
    ("landed", "Whether it touched down within every limit", |end| end.landed().into()),
    ("outcome", "Such as \"landed\", \"crashed\" or \"time_limit\"", |end| {
        end.verdict.name().into()
    }),
    ("time_s", "How long it took", |end| end.time_s.into()),
    ("fuel_used_kg", "The fuel burnt", |end| end.fuel_used_kg.into()),
    ("fuel_left_kg", "The fuel left", |end| end.fuel_left_kg.into()),
    ("delta_v_used_m_s", "What that fuel is worth in speed", |end| end.delta_v_used_m_s.into()),
    ("peak_acceleration_m_s2", "The most thrust and drag", |end| end.peak_acceleration_m_s2.into()),
    ("height_m", "At the end", |end| end.height_m.into()),
    ("descent_rate_m_s", "At the end", |end| end.descent_rate_m_s.into()),
    ("ground_speed_m_s", "At the end", |end| end.ground_speed_m_s.into()),
    ("tilt_deg", "From upright, at the end", |end| end.tilt_deg.into()),
    ("slope_deg", "Of the ground that it came to", |end| end.slope_deg.into()),
    ("miss_m", "From the scenario's target", |end| end.miss_m.map_or(Dynamic::UNIT, Into::into)),
    ("latitude_deg", "At the end", |end| end.latitude_longitude_deg().0.into()),
    ("longitude_deg", "At the end", |end| end.latitude_longitude_deg().1.into()),
    ("parachute", "\"stowed\", \"open\", \"lost\" or \"none\"", |end| end.parachute.name().into()),
];

pub fn words() -> Vec<Word> {
    words_of(Some("flight"), FIGURES.map(|(name, about, _)| (name, about)))
}

pub fn flight_record(outcome: &Outcome) -> Dynamic {
    record(FIGURES.map(|(name, _, read)| (name, read(outcome))))
}
