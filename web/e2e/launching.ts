import type { Launch, PilotKind } from "../src/engine/types";
import { builtIn } from "../src/flight/conditions";
import type { Visitor } from "./visitor";

/** Makes the page start with a built-in scenario, as `downrange play NAME` would. */
export async function startWith(
  { page }: Visitor,
  name: string,
  autopilot: PilotKind | null = null,
): Promise<void> {
  const json: Launch = { start: builtIn(name), autopilot, recording: null, files: [] };
  await page.route("**/launch.json", (route) => route.fulfill({ json }));
}
