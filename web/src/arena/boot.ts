import "../canvas/chart.css";
import "../design/fields.css";
import "./layout.css";
import "./editor/editor.css";
import "./scores/scores.css";
import "./team/flight.css";
import "./team/team.css";
import "./watch/watch.css";
import { messageOf } from "../design/toast";
import { ask, pause, Refusal, retryMs } from "./link/requests";
import { Live } from "./live";
import { type Contest, type MapFile, PROTOCOL } from "./protocol";
import { ArenaView } from "./view";
import { Land } from "./world/land";
import { World } from "./world/world";

/** Waits for a server or a relay that is still starting. */
async function loadWorld(): Promise<World> {
  for (;;) {
    try {
      const [contest, map] = await Promise.all([ask<Contest>("contest"), ask<MapFile>("map")]);
      return new World(await Land.load(contest), map);
    } catch (error) {
      if (error instanceof SyntaxError || (error instanceof Refusal && error.status === 404)) {
        throw new Error(
          "There is no arena at this address. Start one with “downrange arena serve”.",
        );
      }
      document
        .getElementById("notice-text")
        ?.replaceChildren(`${messageOf(error).replace(/\.?$/, ".")} Trying again…`);
      await pause(retryMs());
    }
  }
}

export async function bootArena(): Promise<void> {
  const world = await loadWorld();
  const { contest } = world.land;
  if (contest.protocol !== PROTOCOL)
    throw new Error("This page and this server are of different versions.");
  if (location.hash === "#arena-editor" && contest.role !== "editor") {
    throw new Error("Maps are edited with “downrange arena edit”, and this server runs a contest.");
  }
  const view = new ArenaView(new Live(contest), world);
  document.body.append(view.root);
  view.run();
}
