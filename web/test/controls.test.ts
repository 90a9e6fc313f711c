import { expect, test } from "vitest";
import type { Frame, Input } from "../src/engine/types";
import { facing } from "../src/engine/vector";
import { Cockpit, type Demand, IDLE, steerFor } from "../src/flight/controls/cockpit";
import { ballMarks } from "../src/flight/hud/ballMarks";
import { started } from "./engine";

function cockpitIn(frame = started("mars-canyon").frame) {
  const sent: Input[] = [];
  const cockpit = new Cockpit((input) => sent.push(input));
  cockpit.reset(frame);
  const hold = (demand: Partial<Demand>, seconds: number, hertz = 60) => {
    for (let count = 0; count < seconds * hertz; count++) {
      cockpit.update([{ ...IDLE, ...demand }], frame, 0, 1 / hertz);
    }
  };
  return { cockpit, sent, hold };
}

test("forward is where the camera faces", () => {
  expect(steerFor(0, 1, 0)).toEqual([0, 100]);
  expect(steerFor(0, 1, Math.PI / 2)).toEqual([100, 0]);
  expect(steerFor(1, 0, Math.PI / 2)).toEqual([0, -100]);
  expect(steerFor(1, 1, 0)).toEqual([70, 70]);
});

test("only changes are sent", () => {
  const { sent, hold } = cockpitIn();
  hold({}, 2);
  hold({ right: 1 }, 2);
  hold({}, 2);
  expect(sent).toEqual([{ steer: [100, 0] }, { steer: [0, 0] }]);
});

test.each([30, 144])("the lever moves alike at %i Hz, in few inputs", (hertz) => {
  const { sent, hold } = cockpitIn();
  hold({ lever: 1 }, 2, hertz);
  hold({}, 1, hertz);
  expect(sent.at(-1)).toEqual({ throttle: 90 });
  expect(sent.length).toBeLessThanOrEqual(22);
});

test("a burn ends where the lever was left", () => {
  const { cockpit, sent, hold } = cockpitIn();
  cockpit.setLever(30);
  hold({ burn: 1 }, 1);
  hold({}, 1);
  expect(sent).toEqual([{ throttle: 100 }, { throttle: 30 }]);
});

test("touching the stick takes over from the autopilot at its throttle", () => {
  const frame = { ...started("mars-canyon", "predictive").frame, throttle: 0.62 };
  const { sent, hold } = cockpitIn(frame);
  hold({}, 1);
  expect(sent).toEqual([]);
  hold({ forward: 1 }, 1);
  expect(sent).toEqual([{ autopilot: null }, { throttle: 62 }, { steer: [0, 100] }]);
});

test.each([0, 2])("facing %i rad, steering right drifts right on the ball", (headingRad) => {
  const calm = ["wind.speed_m_s=0", "wind.gust_m_s=0", "start.local_velocity_m_s=[0,0,0]"];
  const { host } = started("mars-canyon", null, calm);
  host.input({ throttle: 50 });
  host.input({ steer: steerFor(1, 0, headingRad) });
  for (let count = 0; count < 12; count++) host.run(0.25, 1);
  const frame = host.step().current;
  const marks = ballMarks(frame, facing(frame.position_m, headingRad));
  expect(marks.tilt_deg).toBeGreaterThan(20);
  expect(marks.drift_m_s[0]).toBeGreaterThan(10 * Math.abs(marks.drift_m_s[1]));
  expect(marks.zenith[0]).toBeLessThan(0);
  expect(marks.retrograde?.[0]).toBeLessThan(0);
});

test("taking a flight over sends both levers, since the engine may hold others", () => {
  const sent: Input[] = [];
  const cockpit = new Cockpit((input) => sent.push(input));
  const frame = { step: 0, throttle: 0, hover_throttle: 0.5, autopilot: null } as Frame;
  cockpit.reset(frame, true);
  cockpit.update([IDLE], frame, 0, 0.016);
  cockpit.update([IDLE], frame, 0, 0.016);
  expect(sent).toEqual([{ throttle: 0 }, { steer: [0, 0] }]);
});
