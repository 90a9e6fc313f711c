import "./choices.css";
import { Segments } from "../../design/buttons";
import { el } from "../../design/dom";
import type { PilotKind } from "../../engine/types";
import type { CameraMode, Daylight, FlightScene } from "../../scene";
import { PILOTS } from "../hud/systems";

export const CAMERAS: Record<CameraMode, string> = {
  chase: "Chase",
  free: "Free",
  top: "Top-down",
};
const DAYLIGHTS: Record<Daylight, string> = {
  sunrise: "Sunrise",
  morning: "Morning",
  noon: "Noon",
  sunset: "Sunset",
};

/** A setting that the menu and the picker both offer. `refresh` shows its present value. */
export interface Choice {
  nodes: HTMLElement[];
  refresh(): void;
}

export function choice<T extends string>(
  label: string,
  options: Record<T, string>,
  get: () => string,
  set: (value: T) => void,
): Choice {
  const segments = new Segments(label, options, set);
  segments.root.classList.toggle("many", Object.keys(options).length > 4);
  return { nodes: [el("h3", {}, label), segments.root], refresh: () => segments.show(get()) };
}

export function cameraChoice(scene: FlightScene): Choice {
  const set = (cameraMode: CameraMode) => Object.assign(scene, { cameraMode });
  return choice("Camera", CAMERAS, () => scene.cameraMode, set);
}

export function daylightChoice(scene: FlightScene): Choice {
  const set = (daylight: Daylight) => Object.assign(scene, { daylight });
  return choice("Daylight", DAYLIGHTS, () => scene.daylight, set);
}

export function pilotChoice(get: () => PilotKind, set: (kind: PilotKind) => void): Choice {
  return choice<keyof typeof PILOTS>("Autopilot", PILOTS, get, set);
}
