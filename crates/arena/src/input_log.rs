//! A run of ticks' inputs as few bytes.
//!
//! After the format number, each tick is a count and then its inputs. An input is a byte of flags
//! and then only what differs from the same craft's last input, as variable-length whole numbers.

use std::collections::BTreeMap;

use downrange_input::InputError;

use crate::Input;
use crate::input::Steering;

const FORMAT: u8 = 1;

// The low four flags say which of the steering values changed.
const STEERS: u8 = 1 << 4;
/// The craft is not the one after the last input's.
const SKIPS: u8 = 1 << 5;
/// The tick answered is not the one after the craft's last.
const OFF_BEAT: u8 = 1 << 6;
/// A second byte of flags follows.
const RARE: u8 = 1 << 7;

const TAKES: u8 = 1;
const ABANDONS: u8 = 1 << 1;
const RELEASES: u8 = 1 << 2;
const SWITCHES_ASSIST: u8 = 1 << 3;
const SWITCHES_TICK: u8 = 1 << 4;
const CHANGES_HOLD: u8 = 1 << 5;

/// Encodes consecutive ticks. The result stands alone; runs of 10 ticks or more pack well.
pub fn encode_inputs(ticks: &[Vec<Input>]) -> Vec<u8> {
    let mut bytes = vec![FORMAT];
    let mut last_steering = BTreeMap::<usize, Steering>::new();
    for inputs in ticks {
        put(&mut bytes, inputs.len() as u64);
        let mut next_craft = 0;
        for input in inputs {
            encode(&mut bytes, input, next_craft, last_steering.entry(input.craft).or_default());
            next_craft = input.craft.wrapping_add(1);
        }
    }
    bytes
}

fn encode(bytes: &mut Vec<u8>, input: &Input, next_craft: usize, last: &mut Steering) {
    let flag = |set: bool, flag: u8| if set { flag } else { 0 };
    let now = input.steering.unwrap_or(*last);
    let beat = now.tick.filter(|_| input.steering.is_some());
    let beat = beat.map_or(0, |tick| tick.wrapping_sub(next_tick(last)) as i64);
    let changes = [0, 1, 2, 3].map(|axis| now.steps[axis].wrapping_sub(last.steps[axis]));
    let rare = flag(input.take.is_some(), TAKES)
        | flag(input.abandon, ABANDONS)
        | flag(input.release, RELEASES)
        | flag(now.assisted != last.assisted, SWITCHES_ASSIST)
        | flag(now.tick.is_some() != last.tick.is_some(), SWITCHES_TICK)
        | flag(now.hold_ticks != last.hold_ticks, CHANGES_HOLD);
    let flags = (0..4).fold(0, |flags, axis| flags | flag(changes[axis] != 0, 1 << axis))
        | flag(input.steering.is_some(), STEERS)
        | flag(input.craft != next_craft, SKIPS)
        | flag(beat != 0, OFF_BEAT)
        | flag(rare != 0, RARE);
    bytes.push(flags);
    bytes.extend((rare != 0).then_some(rare));
    let whole = [
        (flags & SKIPS != 0).then_some(input.craft as u64),
        input.take.map(u64::from),
        (rare & CHANGES_HOLD != 0).then_some(now.hold_ticks.into()),
    ];
    whole.into_iter().flatten().for_each(|number| put(bytes, number));
    for change in [beat].into_iter().chain(changes.map(i64::from)).filter(|&change| change != 0) {
        put(bytes, ((change << 1) ^ (change >> 63)) as u64);
    }
    *last = now;
}

/// The ticks that [`encode_inputs`] was given.
pub fn decode_inputs(bytes: &[u8]) -> Result<Vec<Vec<Input>>, InputError> {
    let damaged = || InputError::new("the input log is cut short or damaged");
    let (&format, mut rest) = bytes.split_first().ok_or_else(damaged)?;
    if format != FORMAT {
        let problem = format!("this version reads input logs of format {FORMAT}");
        return Err(InputError::of_key("format", format, problem));
    }
    let mut last_steering = BTreeMap::new();
    let mut ticks = Vec::new();
    while !rest.is_empty() {
        let mut inputs: Vec<Input> = Vec::new();
        for _ in 0..get(&mut rest).ok_or_else(damaged)? {
            let next_craft = inputs.last().map_or(0, |input| input.craft.wrapping_add(1));
            inputs.push(decode(&mut rest, next_craft, &mut last_steering).ok_or_else(damaged)?);
        }
        ticks.push(inputs);
    }
    Ok(ticks)
}

fn decode(
    rest: &mut &[u8],
    next_craft: usize,
    last_steering: &mut BTreeMap<usize, Steering>,
) -> Option<Input> {
    let flags = *rest.split_off_first()?;
    let rare = if flags & RARE != 0 { *rest.split_off_first()? } else { 0 };
    let craft = if flags & SKIPS != 0 { get(rest)?.try_into().ok()? } else { next_craft };
    let take = if rare & TAKES != 0 { Some(get(rest)?.try_into().ok()?) } else { None };
    let last = last_steering.entry(craft).or_default();
    if rare & CHANGES_HOLD != 0 {
        last.hold_ticks = get(rest)?.try_into().ok()?;
    }
    let mut change = |flag: u8| match flags & flag {
        0 => Some(0),
        _ => get(rest).map(|folded| (folded >> 1) as i64 ^ -((folded & 1) as i64)),
    };
    if flags & STEERS != 0 {
        let tick = next_tick(last).wrapping_add(change(OFF_BEAT)? as u64);
        last.tick = (last.tick.is_some() != (rare & SWITCHES_TICK != 0)).then_some(tick);
        last.assisted ^= rare & SWITCHES_ASSIST != 0;
        for axis in 0..4 {
            last.steps[axis] = last.steps[axis].wrapping_add(change(1 << axis)? as i16);
        }
    }
    let steering = (flags & STEERS != 0).then_some(*last);
    let (abandon, release) = (rare & ABANDONS != 0, rare & RELEASES != 0);
    Some(Input { craft, steering, take, abandon, release })
}

fn next_tick(last: &Steering) -> u64 {
    last.tick.map_or(0, |tick| tick.wrapping_add(1))
}

/// Seven bits a byte, lowest first (LEB128).
fn put(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn get(rest: &mut &[u8]) -> Option<u64> {
    let mut number = 0;
    for shift in (0..64).step_by(7) {
        let byte = *rest.split_off_first()?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}
