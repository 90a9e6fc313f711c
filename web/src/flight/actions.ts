import { toast } from "../design/toast";
import type { Hold } from "../engine/types";
import { SIDE_CAMERAS } from "../side/camera";
import { type Command, DIGITS, type DigitCommand, GO_BACK_S } from "./commands";
import { builtIn, DRAWN_SCENARIO } from "./conditions";
import { digitPercent } from "./controls/schemes";
import { packFlight } from "./files/link";
import { saveRecording } from "./files/save";
import { HOLDS } from "./hud/systems";
import { CAMERAS } from "./screens/choices";
import type { FlightView } from "./view";

/** What the first screen answers to. All else needs a flight of the user's own. */
export const ON_TITLE: ReadonlySet<Command> = new Set([
  "fly",
  "moonlet",
  "make-world",
  "scenarios",
  "guide",
  "open",
  "mute",
  "camera",
]);

const BURN_NOTCH_PERCENT = 5;
const ZOOM_NOTCH = 1.35;

function after<T extends string>(present: T, all: Record<T, unknown>): T {
  const keys = Object.keys(all) as T[];
  return keys[(keys.indexOf(present) + 1) % keys.length] ?? present;
}

/** What each command does. */
export function actionsOf(view: FlightView): Record<Command, () => unknown> {
  const { director, cockpit, pictures, sideControls, library } = view;
  const { scene, side } = pictures;
  const frame = () => director.flight?.tick.current;
  const hold = (hold: Hold) => {
    if (!director.flying) return;
    if (cockpit.engaged) cockpit.engage(null);
    director.send({ hold });
    sideControls.hold(hold);
  };
  const digits = DIGITS.flatMap((digit) => [
    [`throttle-${digit}`, () => cockpit.setLever(digitPercent(digit))],
    [`burn-${digit}`, () => cockpit.setBurn(digitPercent(digit))],
  ]);
  return {
    ...(Object.fromEntries(digits) as Record<DigitCommand, () => void>),
    "hold-up": () => hold("up"),
    "hold-retrograde": () => hold("retrograde"),
    "hold-prograde": () => hold("prograde"),
    "hold-free": () => hold("free"),
    "next-hold": () => hold(after(frame()?.hold ?? "up", HOLDS)),
    full: () => cockpit.setLever(100),
    cut: () => cockpit.setLever(0),
    hover: () => cockpit.setLever((frame()?.hover_throttle ?? 0) * 100),
    "burn-softer": () => cockpit.setBurn(cockpit.burn - BURN_NOTCH_PERCENT),
    "burn-harder": () => cockpit.setBurn(cockpit.burn + BURN_NOTCH_PERCENT),
    parachute: () => frame()?.parachute === "stowed" && director.send("parachute"),
    autopilot: () => director.flying && cockpit.engage(cockpit.engaged ? null : director.pilot),
    target: () => view.targeting.toggle(),
    view: () => pictures.toggle(),
    "zoom-in": () => pictures.zoom(1 / ZOOM_NOTCH),
    "zoom-out": () => pictures.zoom(ZOOM_NOTCH),
    camera: () => {
      if (pictures.isSide) {
        side.camera.choose(after(side.camera.mode, SIDE_CAMERAS));
        return toast(`${SIDE_CAMERAS[side.camera.mode]} camera`, 1200);
      }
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
    guide: () => view.guide.open(sideControls.activeScheme),
    menu: () => (view.targeting.isOn ? view.targeting.toggle() : view.menu.open()),
    scenarios: () => view.picker.open(),
    fly: () => director.start(director.request, null),
    moonlet: () => director.start(builtIn(DRAWN_SCENARIO), null),
    "edit-world": () => view.editor.open(director.flight?.world.scenario_toml ?? null),
    "make-world": () => view.editor.open(null),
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
