import "../design/fields.css";
import "./panels/universe.css";
import "./panels/sidebar.css";
import { complain } from "../design/toast";
import { Engine } from "../engine/client";
import init from "../engine/generated/engine";
import { NEWCOMER_SCENARIO } from "../flight/conditions";
import { Atlas } from "./atlas";
import type { UniverseHost } from "./engine/host";
import { MAP_SIDE } from "./picture/galaxy";
import { BEACONS } from "./picture/starfield";
import type { Arrival } from "./route";
import { Session } from "./session";
import { installTestHook } from "./testHook";
import { UniverseView } from "./view";

const MOON_SCENARIO = "moon-crater";

export async function bootUniverse({ sources, options }: Arrival): Promise<void> {
  document.title = "Universe · Downrange";
  const engine = await Engine.load<UniverseHost>(
    () => new Worker(new URL("./engine/worker.ts", import.meta.url), { type: "module" }),
  );
  const [mars, moon, galaxy, names] = await Promise.all([
    engine.call("land", NEWCOMER_SCENARIO),
    engine.call("land", MOON_SCENARIO),
    engine.call("galaxy", MAP_SIDE, BEACONS),
    engine.call("builtInNames"),
    init({ module_or_path: engine.module }),
  ]);
  const session = new Session(engine, new Atlas(mars));
  const view = new UniverseView(session, { ...galaxy, moon: moon.world }, names);
  try {
    await view.tour.open(sources, options);
  } catch (error) {
    await view.tour.open([{ name: "galaxy", text: null }]);
    complain(error);
  }
  document.body.append(view.root);
  if (new URLSearchParams(location.search).has("test")) installTestHook(view);
  else view.run();
}
