import "./design/tokens.css";
import "./design/controls.css";
import "./design/overlays.css";
import "./navigation/navigation.css";
import { isArenaVisit } from "./arena/route";
import { el } from "./design/dom";
import { messageOf } from "./design/toast";
import { Engine } from "./engine/client";
import { viewButton } from "./navigation/switcher";
import type { ViewName } from "./navigation/views";
import { debuggerArrival } from "./puzzle/route";
import { universeArrival } from "./universe/route";
import { isWorkshopVisit } from "./workshop/route";

/** `instead` are the views that may still work. */
function refuse(title: string, text: string, ...instead: ViewName[]): void {
  document.getElementById("notice-title")?.replaceChildren(title);
  document.getElementById("notice-text")?.replaceChildren(text);
  document
    .getElementById("notice")
    ?.append(el("p", {}, ...instead.map((name) => viewButton(name))));
}

function hasWebGl(): boolean {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

async function boot(): Promise<void> {
  if (location.protocol === "file:") return;
  if (await isArenaVisit()) {
    await (await import("./arena/boot")).bootArena();
    return document.getElementById("notice")?.remove();
  }
  if (typeof WebAssembly !== "object") {
    return refuse(
      "This browser has no WebAssembly",
      "Downrange flies in WebAssembly. Use a current Chrome, Edge, Firefox or Safari, and allow this site if a lockdown or strict security mode is on.",
    );
  }
  if (await isWorkshopVisit()) {
    await (await import("./workshop/boot")).bootWorkshop();
    return document.getElementById("notice")?.remove();
  }
  const arrival = await debuggerArrival();
  if (arrival) {
    await (await import("./puzzle/boot")).bootDebugger(arrival);
    return document.getElementById("notice")?.remove();
  }
  if (!hasWebGl()) {
    return refuse(
      "This browser has no WebGL 2",
      "Downrange draws the planet with WebGL 2. Turn on graphics acceleration in the browser’s settings, or try another browser. “downrange fly” needs no graphics, and nor do these:",
      "workshop",
      "puzzle",
    );
  }
  const skyArrival = await universeArrival();
  if (skyArrival) {
    await (await import("./universe/boot")).bootUniverse(skyArrival);
    return document.getElementById("notice")?.remove();
  }
  // Loaded only now, since the debugger has no use for three.js.
  const [engine, { FlightView }, { openLaunch }, { installTestHook }] = await Promise.all([
    Engine.load(),
    import("./flight/view"),
    import("./flight/files/launch"),
    import("./flight/testHook"),
  ]);
  const view = new FlightView(engine, await engine.call("catalogue"));
  document.body.append(view.root);
  await openLaunch(view.director, view.library);
  document.getElementById("notice")?.remove();
  if (new URLSearchParams(location.search).has("test")) installTestHook(view);
  else view.run();
}

boot().catch((error: unknown) => refuse("Downrange could not start", messageOf(error), "flight"));
