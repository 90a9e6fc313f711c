//! Where every craft has been, in a fixed amount of memory.

use std::sync::Arc;

use downrange_arena::map::BlindZone;
use downrange_arena::messages::{Snapshot, Status};
use downrange_arena::{CRAFT_PER_TEAM, TICKS_PER_S};
use futures_util::stream;
use hyper::body::Bytes;
use serde::Serialize;

use super::answers::{Answer, JSON, stream_answer};
use crate::protocol::json;

const FINEST_TICKS: u64 = 2 * TICKS_PER_S;
/// Of craft and of frames, in memory: about 10 MB.
const MOST_KEPT: [usize; 2] = [800_000, 20_000];
/// Likewise, in one answer.
const MOST_SENT: [usize; 2] = [200_000, 2000];

#[derive(Debug, PartialEq)]
pub struct Frame {
    pub tick: u64,
    scores: Vec<i64>,
    /// x, y and z in metres, the heading in degrees, and the state.
    craft: Vec<[i16; 5]>,
}

impl Frame {
    pub fn is_due(tick: u64) -> bool {
        tick.is_multiple_of(FINEST_TICKS)
    }

    pub fn of(snapshot: &Snapshot) -> Self {
        let craft = snapshot.craft.iter().map(|view| {
            let state = match view.status {
                Status::Landed => 0.0,
                Status::Flying if view.job.is_some_and(|job| job.loaded) => 2.0,
                Status::Flying => 1.0,
                Status::Crashed => 3.0,
            };
            let [x_m, y_m, z_m] = view.position_m;
            [x_m, y_m, z_m, view.heading_deg, state].map(|value| value.round() as i16)
        });
        let scores = snapshot.teams.iter().map(|team| team.score).collect();
        Self { tick: snapshot.tick, scores, craft: craft.collect() }
    }

    /// Little-endian: the tick, every score, and then every craft.
    pub fn to_bytes(&self) -> Vec<u8> {
        let scores = self.scores.iter().flat_map(|score| score.to_le_bytes());
        let craft = self.craft.iter().flatten().flat_map(|value| value.to_le_bytes());
        self.tick.to_le_bytes().into_iter().chain(scores).chain(craft).collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        const TEAM_BYTES: usize = 8 + 10 * CRAFT_PER_TEAM;
        let (tick, rest) = bytes.split_first_chunk()?;
        let teams = rest.len().is_multiple_of(TEAM_BYTES).then_some(rest.len() / TEAM_BYTES)?;
        let (scores, craft) = rest.split_at(8 * teams);
        let craft = craft.as_chunks::<2>().0.as_chunks::<5>().0;
        Some(Self {
            tick: u64::from_le_bytes(*tick),
            scores: scores.as_chunks().0.iter().copied().map(i64::from_le_bytes).collect(),
            craft: craft.iter().map(|values| values.map(i16::from_le_bytes)).collect(),
        })
    }

    fn to_json(&self, hidden: Option<BlindZone>) -> String {
        #[derive(Serialize)]
        struct Public<'a> {
            tick: u64,
            scores: &'a [i64],
            craft: Vec<Option<[i16; 5]>>,
        }
        let seen = |&[x_m, y_m, ..]: &[i16; 5]| {
            !hidden.is_some_and(|zone| zone.holds(x_m.into(), y_m.into()))
        };
        let craft = self.craft.iter().map(|&craft| Some(craft).filter(seen)).collect();
        json(&Public { tick: self.tick, scores: &self.scores, craft })
    }
}

/// When it is full it drops every other frame, so it always spans the whole contest evenly.
pub struct History {
    frames: Vec<Arc<Frame>>,
    every_ticks: u64,
    craft: usize,
}

impl History {
    /// Empty, and already as sparse as it would be at `last_tick`.
    pub fn new(craft: usize, last_tick: u64) -> Self {
        let mut history = Self { frames: Vec::new(), every_ticks: FINEST_TICKS, craft };
        history.make_room_for(last_tick);
        history
    }

    pub fn every_ticks(&self) -> u64 {
        self.every_ticks
    }

    pub fn push(&mut self, frame: Arc<Frame>) {
        self.make_room_for(frame.tick);
        let is_new = self.frames.last().is_none_or(|last| last.tick < frame.tick);
        if is_new && frame.tick.is_multiple_of(self.every_ticks) {
            self.frames.push(frame);
        }
    }

    fn make_room_for(&mut self, tick: u64) {
        while tick / self.every_ticks >= self.frames_within(MOST_KEPT) as u64 {
            self.every_ticks *= 2;
            self.frames.retain(|frame| frame.tick.is_multiple_of(self.every_ticks));
        }
    }

    fn frames_within(&self, [craft, frames]: [usize; 2]) -> usize {
        frames.min(craft / self.craft.max(1))
    }

    /// At most `most` frames, evenly spaced, ending with the last that is not after `to`.
    pub fn between(&self, from: u64, to: u64, most: usize) -> Vec<Arc<Frame>> {
        let start = self.frames.partition_point(|frame| frame.tick < from);
        let end = self.frames.partition_point(|frame| frame.tick <= to);
        let span = &self.frames[start..end.max(start)];
        let stride = span.len().div_ceil(most.max(1)).max(1);
        span.iter().rev().step_by(stride).rev().cloned().collect()
    }

    /// Written a frame at a time, so a reader that stalls holds no large buffer.
    pub fn answer(&self, from: u64, to: u64, most: usize, hidden: Option<BlindZone>) -> Answer {
        let frames = self.between(from, to, most.min(self.frames_within(MOST_SENT)));
        let frames = frames.into_iter().enumerate().map(move |(place, frame)| {
            format!("{}{}", if place > 0 { "," } else { "" }, frame.to_json(hidden))
        });
        let parts = ["{\"frames\":[".to_owned()].into_iter().chain(frames).chain(["]}".into()]);
        stream_answer(stream::iter(parts.map(Bytes::from)), JSON)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_week_is_spanned_evenly_within_the_budget_and_a_restart_finds_the_same_spacing() {
        let (mut history, last_tick) = (History::new(90, 0), 7 * 864_000);
        for tick in (0..=last_tick).filter(|&tick| Frame::is_due(tick)) {
            history.push(Arc::new(Frame { tick, scores: Vec::new(), craft: Vec::new() }));
            assert!(history.frames.len() * 90 <= MOST_KEPT[0]);
        }
        let ticks: Vec<u64> = history.frames.iter().map(|frame| frame.tick).collect();
        let even: Vec<u64> = (0..=last_tick).step_by(history.every_ticks as usize).collect();
        assert!(ticks == even && ticks.len() * 90 * 2 >= MOST_KEPT[0]);
        assert_eq!(History::new(90, last_tick).every_ticks, history.every_ticks);
    }
}
