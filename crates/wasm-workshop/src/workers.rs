//! Workers share no memory, so flights go to them as orders, and come back as answers.

use downrange_lab::{AnyPilot, InstructionSet, OneThread, Order, Outcome, Scenario};
use wasm_bindgen::prelude::*;

use crate::requests;

#[wasm_bindgen]
pub struct Flyer {
    scenario: Scenario,
    pilot: AnyPilot,
}

#[wasm_bindgen]
impl Flyer {
    #[wasm_bindgen(constructor)]
    pub fn new(conditions: &str, pilot: &str) -> Result<Flyer, JsError> {
        Ok(Self { scenario: requests::conditions(conditions)?.0, pilot: requests::pilot(pilot)? })
    }

    pub fn fly(&self, order: &[u8]) -> Result<Vec<u8>, JsError> {
        let (order, instructions) = (Order::from_bytes(order)?, InstructionSet::fastest());
        Ok(Order::write_answer(order.fly(&self.scenario, &self.pilot, instructions, &OneThread)))
    }
}

pub fn share_out(order: &Order, parts: usize) -> Vec<js_sys::Uint8Array> {
    order.split(parts).iter().map(|part| part.to_bytes().as_slice().into()).collect()
}

pub fn gather(answers: &[js_sys::Uint8Array]) -> Result<Vec<Outcome>, JsError> {
    let mut outcomes = Vec::new();
    for answer in answers {
        outcomes.extend(Order::read_answer(&answer.to_vec())?);
    }
    Ok(outcomes)
}
