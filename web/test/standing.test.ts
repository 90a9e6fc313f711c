import { expect, test } from "vitest";
import { ADVICE, advise } from "../src/flight/hud/advice";
import { adviseFromSide } from "../src/side/advice";
import { closeShot, shotOf, subjectOf } from "../src/side/framing";
import { Plane } from "../src/side/plane";
import { started } from "./engine";
import { AT_FIRST, settledAids } from "./predictions";

test.each(["moon-10km", "mars-10km"])("standing on the ground of %s is not an orbit", (name) => {
  const { host, world } = started(name, null, ["start.height_m=0.5"]);
  const frame = host.run(0.25, 1).current;
  const aids = settledAids(host, AT_FIRST);
  expect(advise(frame, world, false)).toBe(ADVICE.liftOff);
  expect(adviseFromSide(frame, world, aids, "wheel")).toBe(ADVICE.liftOff);
  const subject = subjectOf(frame, world, aids, new Plane(frame, world), world.radius_m);
  const { reachM } = shotOf(subject, { rollRad: 0, shape: [1, 1] });
  expect(reachM).toBeCloseTo(closeShot(subject).reachM);
});
