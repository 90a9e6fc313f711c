import { expect, test } from "vitest";
import { builtIn, CONDITIONS, withSettings } from "../src/flight/conditions";
import { kindOf } from "../src/flight/files/kind";
import { LARGEST_FLIGHT_BYTES, packFlight, unpackFlight } from "../src/flight/files/link";
import { started } from "./engine";

test("a link of a few kilobytes replays a busy minute to the same digest", async () => {
  const { host } = started("mars-canyon");
  for (let beat = 0; beat < 240; beat++) {
    host.input(beat % 2 ? { throttle: 30 + ((beat * 37) % 31) } : { steer: [(beat % 7) * 10, 0] });
    host.run(0.25, 1);
  }
  const hash = await packFlight(host.link());
  const digest = host.rewind().replay?.outcome.digest;
  expect(hash).toMatch(/^#flight=[\w-]{100,4000}$/);
  expect(host.open(await unpackFlight(hash)).replay).toMatchObject({
    faithful: true,
    outcome: { digest },
  });
});

test("a link that is cut, changed or empty is called damaged", async () => {
  const hash = await packFlight(started("mars-canyon").host.link());
  const changed = hash.slice(0, 200) + (hash[200] === "A" ? "B" : "A") + hash.slice(201);
  for (const damaged of [hash.slice(0, -20), changed, `${hash}%%`, "#flight="]) {
    await expect(unpackFlight(damaged)).rejects.toThrow("damaged");
  }
});

test("a link that inflates past the limit is refused", async () => {
  const hash = await packFlight(" ".repeat(LARGEST_FLIGHT_BYTES + 1));
  await expect(unpackFlight(hash)).rejects.toThrow("too much");
});

test("a PNG is elevations at 16 bits, and colours at 8", () => {
  const png = (depth: number) => new Uint8Array(25).fill(depth, 24);
  expect(kindOf("a.PNG", png(16))).toBe("ground");
  expect(kindOf("a.png", png(8))).toBe("colours");
  expect(kindOf("a.docx", png(8))).toBeNull();
});

test("every switch turns its condition on and off in every built-in scenario", () => {
  const { host } = started("mars-10km");
  for (const { name } of host.catalogue()) {
    // The autopilot's flight, which a preview includes, is not what is tested.
    let request = withSettings(builtIn(name), ["run.time_limit_s=1"]);
    const world = host.preview(request);
    for (const condition of CONDITIONS.filter(({ applies }) => applies(world))) {
      for (const on of [true, false]) {
        request = withSettings(request, condition.settings(on, world));
        expect(condition.isOn(host.preview(request)), `${name} ${condition.label}`).toBe(on);
      }
    }
  }
});
