import { getIndentation } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { expect, test } from "vitest";
import { rhai } from "../src/workshop/code/language";
import { offsetOfColumn, ownNames, wordsAfter } from "../src/workshop/code/names";
import { literalOf, retuned, shareOf, valueAt } from "../src/workshop/code/tuning";
import { placeIn, rangeOf, ticksOf } from "../src/workshop/plots/axis";
import { catalogue, host } from "./workshop";

function seeded(seed: number): () => number {
  return () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
}

test("sliders write values that the engine reads back, at the places that it gives", () => {
  let script = `// 🚀 é
let a = tune(-0.5, -3, 0.123456);
let b = tune(1, 1e-9, 1e30); let c = tune(1000.5, 1000.25, 1000.75);
let d = tune(5_000, 0, 10000);
fn step(lander) {}`;
  let { parameters } = host.checkPilot(script);
  expect(parameters).toHaveLength(4);
  const random = seeded(1);
  for (let move = 0; move < 200; move++) {
    const [place, share] = [move % 4, Math.round(random() * 42 - 1) / 40];
    const parameter = parameters[place];
    const value = valueAt(parameter, share);
    expect(shareOf(parameter, value)).toBeCloseTo(Math.min(Math.max(share, 0), 1), 2);
    script = script.slice(0, parameter.from) + literalOf(value) + script.slice(parameter.to);
    parameters = retuned(parameters, place, value);
    expect(host.checkPilot(script)).toEqual({ parameters, fault: null });
  }
});

test.each([
  ["    craft.", "pilot", ["lander"]],
  ["flight.", "goal", ["flight"]],
  ["let u = hold.", "pilot", ["pid"]],
  ["craft.drift_m_s.", "pilot", ["vector"]],
  ["let x = 1.", "pilot", []],
  ["for i in 0..", "pilot", [null]],
  ["let x = ", "pilot", [null]],
] as const)("after %j, completion offers the right words", (before, role, owners) => {
  const script = "let hold = pid(1, 0, 0);\nfn step(craft) {";
  const words = wordsAfter(before, script, role, catalogue.vocabulary);
  expect([...new Set(words.map(({ owner }) => owner))]).toEqual(owners);
});

test("a script's own names leave out its comments", () => {
  const script = "let gain = 1; // let it be\nfn wanted(h, k) { for i in 0..2 {} }";
  expect(ownNames(script).sort()).toEqual(["gain", "h", "i", "k", "wanted"]);
});

test("a fault's column points at its word after a letter of two units", () => {
  const script = 'fn step(lander) { print("🚀🚀"); nonesuch; }';
  const column = host.checkPilot(script).fault?.column ?? 0;
  expect(script.slice(offsetOfColumn(script, column))).toBe("nonesuch; }");
});

test("brackets in comments and text do not indent", () => {
  const doc = 'fn step(l) {\nprint("{\\"{"); /* { /* { */ { */ // {\nx\n}';
  const state = EditorState.create({ doc, extensions: rhai });
  expect([3, 4].map((line) => getIndentation(state, state.doc.line(line).from))).toEqual([2, 0]);
});

test("values of any size get a few ticks, whose labels say where they are", () => {
  const random = seeded(2);
  for (let round = 0; round < 2000; round++) {
    const size = 10 ** (random() * 40 - 15);
    const from = size * (random() - 0.5) * 10 ** (random() * 5);
    const range = rangeOf([[from, null, NaN, from + size * random()]]);
    const ticks = ticksOf({ range }, 5);
    expect(ticks.length).toBeGreaterThanOrEqual(1);
    expect(ticks.length).toBeLessThanOrEqual(6);
    for (const { value, label } of ticks) {
      const read = Number(
        label.replace("−", "-").replaceAll(",", "").replace("k", "e3").replace("M", "e6"),
      );
      expect(Math.abs(read - value)).toBeLessThan((range[1] - range[0]) / 100);
    }
  }
  expect(ticksOf({ range: rangeOf([[-1.7e308, 1.7e308]]) }, 4).length).toBeGreaterThan(1);
});

test("the cursor reads the last sample at or before it", () => {
  expect([-1, 0, 1.9, 2, 9].map((timeS) => placeIn([0, 1, 2, 3], timeS))).toEqual([0, 0, 1, 2, 3]);
});
