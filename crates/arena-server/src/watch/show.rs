//! The game at one moment, and what spectators are told of it.

use std::collections::VecDeque;
use std::sync::OnceLock;

use downrange_arena::map::BlindZone;
use downrange_arena::messages::{Contract, Event, Happening, Mode, Snapshot, Standing, Status};
use hyper::body::Bytes;
use serde::{Deserialize, Serialize};

use crate::protocol::{Phase, json};

/// The whole truth: for cameras and relays only.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Show {
    pub snapshot: Snapshot,
    pub phase: Phase,
    pub notice: Option<String>,
    /// By craft.
    pub connected: Vec<bool>,
    pub news: News,
}

/// The latest events that a spectator would care about.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct News(VecDeque<Event>);

impl News {
    const LENGTH: usize = 20;

    pub fn add(&mut self, events: &[Event]) {
        use Happening::{Crashed, Delivered, Failed, MissionPassed};
        self.0.extend(events.iter().filter(|event| {
            matches!(
                event.what,
                Delivered { .. } | Crashed { .. } | Failed { .. } | MissionPassed { .. }
            )
        }));
        self.0.drain(..self.0.len().saturating_sub(Self::LENGTH));
    }
}

/// A show, written out when the first spectator asks and shared by the rest.
pub struct Showing {
    pub show: Show,
    /// Where craft are not shown.
    pub hidden: Option<BlindZone>,
    snapshot: OnceLock<Bytes>,
    offers: OnceLock<Bytes>,
}

#[derive(Serialize)]
struct PublicSnapshot<'a> {
    tick: u64,
    phase: Phase,
    notice: &'a Option<String>,
    wind_m_s: [f64; 2],
    teams: &'a [Standing],
    craft: Vec<PublicCraft>,
    news: &'a News,
}

/// Spelt out, so that no key that the game adds gives a hidden craft away.
#[derive(Serialize)]
struct PublicCraft {
    status: Status,
    mode: Mode,
    connected: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    position_m: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    velocity_m_s: Option<[f64; 3]>,
    pitch_deg: f64,
    roll_deg: f64,
    heading_deg: f64,
    fuel_kg: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    job: Option<Contract>,
}

impl Showing {
    pub fn new(show: Show, zone: Option<BlindZone>) -> Self {
        let hidden = zone.filter(|_| show.phase != Phase::Finished);
        Self { show, hidden, snapshot: OnceLock::new(), offers: OnceLock::new() }
    }

    pub fn tick(&self) -> u64 {
        self.show.snapshot.tick
    }

    pub fn snapshot_json(&self) -> Bytes {
        self.snapshot.get_or_init(|| json(&self.public()).into()).clone()
    }

    pub fn offers_json(&self) -> Bytes {
        self.offers.get_or_init(|| json(&self.show.snapshot.offers).into()).clone()
    }

    fn public(&self) -> PublicSnapshot<'_> {
        let Show { snapshot, phase, notice, connected, news } = &self.show;
        let craft = snapshot.craft.iter().zip(connected).map(|(view, &connected)| {
            let [x_m, y_m, _] = view.position_m;
            let seen = !self.hidden.is_some_and(|zone| zone.holds(x_m, y_m));
            PublicCraft {
                status: view.status,
                mode: view.mode,
                connected,
                position_m: seen.then_some(view.position_m),
                velocity_m_s: seen.then_some(view.velocity_m_s),
                pitch_deg: view.pitch_deg,
                roll_deg: view.roll_deg,
                heading_deg: view.heading_deg,
                fuel_kg: view.fuel_kg,
                job: view.job,
            }
        });
        PublicSnapshot {
            tick: snapshot.tick,
            phase: *phase,
            notice,
            wind_m_s: snapshot.wind_m_s,
            teams: &snapshot.teams,
            craft: craft.collect(),
            news,
        }
    }
}
