import "./design/tokens.css";
import "./design/controls.css";
import "./design/overlays.css";
import { messageOf } from "./design/toast";
import { Engine } from "./engine/client";
import { openLaunch } from "./flight/files/launch";
import { installTestHook } from "./flight/testHook";
import { FlightView } from "./flight/view";

function refuse(title: string, text: string): void {
  document.getElementById("notice-title")?.replaceChildren(title);
  document.getElementById("notice-text")?.replaceChildren(text);
}

function hasWebGl(): boolean {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

async function boot(): Promise<void> {
  if (location.protocol === "file:") return;
  if (typeof WebAssembly !== "object") {
    return refuse(
      "This browser has no WebAssembly",
      "Downrange flies in WebAssembly. Use a current Chrome, Edge, Firefox or Safari, and allow this site if a lockdown or strict security mode is on.",
    );
  }
  if (!hasWebGl()) {
    return refuse(
      "This browser has no WebGL 2",
      "Downrange draws the planet with WebGL 2. Turn on graphics acceleration in the browser’s settings, or try another browser. “downrange fly” needs no graphics.",
    );
  }
  const engine = await Engine.load();
  const view = new FlightView(engine, await engine.call("catalogue"));
  document.body.append(view.root);
  await openLaunch(view.director, view.library);
  document.getElementById("notice")?.remove();
  if (new URLSearchParams(location.search).has("test")) installTestHook(view);
  else view.run();
}

boot().catch((error: unknown) => refuse("Downrange could not start", messageOf(error)));
