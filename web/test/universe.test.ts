import { expect, test } from "vitest";
import { Clock } from "../src/universe/clock";
import {
  AU_M,
  DAY_S,
  duration,
  LIGHT_YEAR_M,
  length,
  mass,
  roundLength,
} from "../src/universe/units";
import { Voyage } from "../src/universe/voyage";

test("a voyage starts and ends at its ends, and no frame moves the picture far", () => {
  const sizes = [4, 1e7, 1e13, 1e21];
  for (const fromM of sizes) {
    for (const toM of sizes) {
      for (const gapM of [0, 3e6, 1e11, 5e20]) {
        const voyage = new Voyage(fromM, toM, gapM);
        let [last, mostZoom, mostPan] = [voyage.at(0), 0, 0];
        expect([last.distanceM / fromM, last.share]).toEqual([expect.closeTo(1, 9), 0]);
        for (let timeS = 0; timeS < voyage.durationS + 0.1; timeS += 1 / 60) {
          const leg = voyage.at(timeS);
          const crossed =
            leg.isArriving === last.isArriving
              ? leg.share - last.share
              : 1 - leg.share - last.share;
          mostZoom = Math.max(mostZoom, Math.abs(Math.log(leg.distanceM / last.distanceM)));
          mostPan = Math.max(mostPan, (Math.abs(crossed) * gapM) / leg.distanceM);
          last = leg;
        }
        expect(Math.max(mostZoom, mostPan)).toBeLessThan(0.1);
        expect(last).toEqual({ distanceM: toM, isArriving: true, share: 0 });
      }
    }
  }
});

test("the clock says what rate is really made, and owes nothing afterwards", () => {
  const clock = new Clock();
  clock.choose(DAY_S);
  let timeS = 0;
  const run = (mostRate: number) => {
    for (let frame = 0; frame < 300; frame++) {
      const wishedS = clock.wishS(1 / 60);
      timeS = Math.min(wishedS, timeS + mostRate / 60);
      clock.reach(wishedS, timeS, timeS === wishedS, 1 / 60);
    }
  };
  run(DAY_S / 4);
  expect(clock.reachedRate).toBeCloseTo(DAY_S / 4);
  run(100 * DAY_S);
  expect(clock.reachedRate).toBeNull();
  expect(timeS).toBeCloseTo(5 * 1.25 * DAY_S);
});

test("quantities take the unit that suits them", () => {
  const words = [length(0.002), length(384_400e3), length(AU_M), length(2e4 * LIGHT_YEAR_M)];
  words.push(duration(27.32 * DAY_S), mass(7.35e22), mass(2e30), length(roundLength(0.7 * AU_M)));
  expect(words.join("|").replaceAll("\u00a0", " ")).toBe(
    "2 mm|384,000 km|1 au|20,000 light years|27.3 days|0.0123 Earths|1.01 Suns|0.5 au",
  );
});
