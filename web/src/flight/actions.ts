import { toast } from "../design/toast";
import type { Hold } from "../engine/types";
import { type Command, GO_BACK_S } from "./commands";
import { packFlight } from "./files/link";
import { saveRecording } from "./files/save";
import { HOLDS } from "./hud/systems";
import { CAMERAS } from "./screens/choices";
import type { FlightView } from "./view";

/** What the first screen answers to. All else needs a flight of the user's own. */
export const ON_TITLE: ReadonlySet<Command> = new Set([
  "fly",
  "scenarios",
  "guide",
  "open",
  "mute",
  "camera",
]);

function after<T extends string>(present: T, all: Record<T, unknown>): T {
  const keys = Object.keys(all) as T[];
  return keys[(keys.indexOf(present) + 1) % keys.length] ?? present;
}

/** What each command does. */
export function actionsOf(view: FlightView): Record<Command, () => unknown> {
  const { director, cockpit, scene, library } = view;
  const frame = () => director.flight?.tick.current;
  const hold = (hold: Hold) => {
    if (!director.flying) return;
    if (cockpit.engaged) cockpit.engage(null);
    director.send({ hold });
  };
  return {
    "hold-up": () => hold("up"),
    "hold-retrograde": () => hold("retrograde"),
    "hold-prograde": () => hold("prograde"),
    "hold-free": () => hold("free"),
    "next-hold": () => hold(after(frame()?.hold ?? "up", HOLDS)),
    full: () => cockpit.setLever(100),
    cut: () => cockpit.setLever(0),
    hover: () => cockpit.setLever((frame()?.hover_throttle ?? 0) * 100),
    parachute: () => frame()?.parachute === "stowed" && director.send("parachute"),
    autopilot: () => director.flying && cockpit.engage(cockpit.engaged ? null : director.pilot),
    camera: () => {
      scene.cameraMode = after(scene.cameraMode, CAMERAS);
      toast(`${CAMERAS[scene.cameraMode]} camera`, 1200);
    },
    pause: () => director.togglePause(),
    step: () => director.step(),
    slower: () => director.changeWarp(-1),
    faster: () => director.changeWarp(1),
    "real-time": () => {
      director.warp = 1;
    },
    restart: () => director.restart(),
    "go-back": () => director.mode === "live" && director.goBack(GO_BACK_S),
    mute: () => view.sound.toggleMute(),
    guide: () => view.guide.showModal(),
    menu: () => view.menu.open(),
    scenarios: () => view.picker.open(),
    fly: () => director.start(director.request, null),
    title: () => director.showTitle(),
    replay: () => director.watchReplay(),
    "take-over": () => director.takeOver(),
    share: async () => {
      const hash = await packFlight(await director.engine.call("link"));
      const files = director.flight ? library.namedBy(director.flight.world) : [];
      view.share.open(
        hash,
        files.map(({ name }) => name),
      );
    },
    save: async () =>
      saveRecording(director.flight?.world.title ?? "", await director.engine.call("recording")),
    open: () => view.dropZone.pick(),
  };
}
