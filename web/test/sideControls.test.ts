import { expect, test } from "vitest";
import type { Input, Vector } from "../src/engine/types";
import { dot } from "../src/engine/vector";
import { Cockpit, type Demand, IDLE } from "../src/flight/controls/cockpit";
import { Helm } from "../src/flight/controls/helm";
import { keymapOf } from "../src/flight/controls/keymap";
import { digitPercent, SCHEMES, type Scheme, wheelPercent } from "../src/flight/controls/schemes";
import { suitedPilot } from "../src/flight/director";
import { HeightWarp } from "../src/flight/heightWarp";
import { started } from "./engine";

function cockpitOn(name: string) {
  const { frame, host } = started(name);
  const cockpit = new Cockpit((input) => host.input(input));
  cockpit.reset(frame);
  const hold = (...demands: Partial<Demand>[]) => {
    cockpit.update(
      demands.map((demand) => ({ ...IDLE, ...demand })),
      frame,
      0,
      0.2,
    );
    return host.run(0.2, 1).current;
  };
  return { cockpit, frame, hold };
}

test("the two buttons give 1.1 and 0.5 of the local weight, and add up", () => {
  const { hold } = cockpitOn("moonlet");
  const gravity = 37_500 / 150 ** 2;
  const felt = (...demands: Partial<Demand>[]) => hold(...demands).acceleration_m_s2 / gravity;
  expect(felt({ gravities: 1.1 })).toBeCloseTo(1.1, 1);
  expect(felt({ gravities: 0.5 })).toBeCloseTo(0.5, 1);
  expect(felt({ gravities: 1.1 }, { gravities: 0.5 })).toBeCloseTo(1.6, 1);
  expect(felt({})).toBe(0);
});

test("the burn is chosen with the engine off, and the cue is for what would brake", () => {
  const { cockpit, frame, hold } = cockpitOn("moonlet");
  cockpit.setBurn(69);
  expect(hold({ burnLever: -1 }).throttle).toBe(0);
  expect(cockpit.cueThrottle(frame)).toBe(0.6);
  expect(hold({ burn: 1 }).throttle).toBe(0.6);
  cockpit.nudge(wheelPercent(-200));
  expect(hold({ burn: 1 }).throttle).toBe(0.7);
  expect(hold({}).throttle).toBe(0);

  cockpit.nudge(wheelPercent(-100));
  expect(hold({}).throttle).toBe(0.05);
  expect(cockpit.cueThrottle(frame)).toBe(0.7);
  cockpit.setLever(digitPercent(9));
  hold({});
  expect(cockpit.cueThrottle(frame)).toBe(1);
});

test.each(Object.keys(SCHEMES) as Scheme[])("with %s, every hold has a key", (scheme) => {
  const { held, pressed } = keymapOf(scheme);
  const reachable = Object.entries(pressed).flatMap(([code, does]) => (held[code] ? [] : does));
  const holds = ["up", "retrograde", "prograde", "free"].map((hold) => `hold-${hold}`);
  expect(reachable).toEqual(expect.arrayContaining([...holds, "cut", "view"]));
});

test("a sweeping mouse is followed closely in few inputs, on a world that has turned", () => {
  const { host } = started("mars-orbit", null, ["planet.spin=true"]);
  for (let count = 0; count < 4; count++) host.run(0.25, 10_000);
  const sent: Input[] = [];
  const helm = new Helm((input) => {
    sent.push(input);
    host.input(input);
  });
  host.input({ throttle: 1 });
  let frame = host.step().current;
  expect(frame.planet_angle_rad).toBeGreaterThan(0.5);
  let wanted: Vector = [1, 0, 0];
  for (let count = 0; count < 144 * 12; count++) {
    const angleRad = Math.min(count / 144, 6) / 2;
    wanted = [Math.cos(angleRad), Math.sin(angleRad), 0];
    helm.point(wanted, frame, 1 / 144);
    frame = host.run(1 / 144, 1).current;
  }
  expect(dot(frame.thrust_direction, wanted)).toBeGreaterThan(Math.cos(0.02));
  expect(sent.length).toBeLessThan(70);
});

/** Real seconds for one revolution, from level flight at this altitude and speed. */
function realPeriodS(altitudeM: number, speed: number, isOn: boolean): number {
  const set = [
    `start.altitude_m=${altitudeM}`,
    `start.local_velocity_m_s=[${speed},0,0]`,
    "run.time_limit_s=1e5",
  ];
  const { host, world, frame: first } = started("moonlet", null, set);
  const warp = new HeightWarp();
  if (!isOn) warp.choose(world, false);
  const radiusM = 100 + altitudeM;
  const periodS = 2 * Math.PI * Math.sqrt((2 / radiusM - speed ** 2 / 37_500) ** -3 / 37_500);
  let realS = 0;
  for (let frame = first; frame.time_s < periodS && !frame.outcome; realS += 0.1) {
    frame = host.run(0.1, warp.factor(frame, world)).current;
  }
  return realS;
}

test("with warp that follows height, large orbits take no longer than small ones", () => {
  expect(realPeriodS(50, 15.81, true)).toBeCloseTo(60, -0.5);
  expect(realPeriodS(500, 7.9, false)).toBeGreaterThan(450);
  for (const [altitudeM, speed] of [
    [500, 7.9],
    [2000, 4.2],
    [50, 19],
    [50, 21.5],
  ] as const) {
    const realS = realPeriodS(altitudeM, speed, true);
    expect(realS).toBeGreaterThan(25);
    expect(realS).toBeLessThan(66);
  }
});

test("a burn is flown in real time, and a planet starts with the option off", () => {
  const high = started("moonlet", null, ["start.altitude_m=500"]);
  expect(new HeightWarp().factor({ ...high.frame, throttle: 0.1 }, high.world)).toBe(1);
  const mars = started("mars-stationary");
  expect(new HeightWarp().factor(mars.frame, mars.world)).toBe(1);
});

test("pinpoint is offered where there is a target, and only there", () => {
  expect(suitedPilot("predictive", true)).toBe("pinpoint");
  expect(suitedPilot("pinpoint", false)).toBe("predictive");
  expect(suitedPilot("orbit", false)).toBe("predictive");
  expect(suitedPilot("classic", false)).toBe("classic");
});
