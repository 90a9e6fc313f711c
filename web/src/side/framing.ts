import type { Aids, Frame, World } from "../engine/types";
import { length } from "../engine/vector";
import { isStanding } from "../flight/standing";
import type { Plane } from "./plane";
import {
  angleOf,
  between,
  gap,
  minus,
  type Point,
  plus,
  polar,
  ramp,
  size,
  times,
  turned,
} from "./point";

/** What the camera has to show, in the plane. */
export interface Subject {
  craftM: Point;
  /** The ground straight below. */
  groundM: Point;
  /** Of a circle that holds all the ground. */
  worldRadiusM: number;
  /** Specific orbital energy: 0 at rest on the ground, 1 in the lowest orbit and 2 on escape. */
  energy: number;
  /** The same over the ground, as the height that the craft could coast up to. */
  energyHeightM: number;
  /** Null if the craft is not coming back. */
  ellipse: { majorM: number; minorM: number; centreM: Point; axisRad: number } | null;
  /** What is still to be flown, if it ends in the ground. */
  fallM: readonly Point[] | null;
  /** Other places worth keeping in sight on the way down. */
  sightsM: readonly Point[];
  ended: boolean;
}

/** How the clear part of the screen is turned and shaped. */
export interface Window {
  rollRad: number;
  /** Half its width and height, of which the lesser is 1. */
  shape: Point;
}

export interface Shot {
  /** From the window's middle to its nearer edge. */
  reachM: number;
  /** From the craft to the window's middle, in reaches. */
  offset: Point;
}

const LANDED_REACH_M = 9;
const LEAST_REACH_M = 14;
/** Room round the subject, for marks and labels. */
const MARGIN = 1.22;

/** A long prediction takes a while. Until it is ready, the conic says whether it ends in the ground. */
function fallOf(aids: Aids | null, plane: Plane, groundM: Point): Point[] | null {
  if (!aids?.coast) return (aids?.conic.periapsis_m ?? 0) < size(groundM) ? [groundM] : null;
  const pathM = plane.trace(aids.coast.path_m);
  if (aids.coast.impact) return pathM;
  if (!aids.pending || aids.conic.periapsis_m >= size(groundM)) return null;
  const buried = pathM.findIndex((placeM) => size(placeM) < size(groundM));
  return buried < 0
    ? pathM
    : [...pathM.slice(0, buried), polar(size(groundM), angleOf(pathM[buried] ?? groundM))];
}

export function subjectOf(
  frame: Frame,
  world: World,
  aids: Aids | null,
  plane: Plane,
  worldRadiusM: number,
): Subject {
  const craftM = plane.place(frame.position_m);
  const groundM = times(craftM, 1 - frame.height_m / (size(craftM) || 1));
  const depth = world.mu_m3_s2 / world.radius_m;
  const conic = aids?.conic;
  let ellipse: Subject["ellipse"] = null;
  if (conic && conic.apoapsis_m !== null) {
    const { apoapsis_m: far, periapsis_m: near, apoapsis_site_m: site } = conic;
    const axisRad = angleOf(site ? plane.place(site) : craftM);
    const centreM = polar(site || conic.kind === "radial" ? (far - near) / 2 : 0, axisRad);
    ellipse = { majorM: (far + near) / 2, minorM: Math.sqrt(far * near), centreM, axisRad };
  }
  // Until the predictions come, only the outcome says that it stays up.
  const mayFall =
    frame.outcome?.outcome !== "in_orbit" && (frame.descent_rate_m_s > 0 || ellipse || !aids);
  const fallM = mayFall ? fallOf(aids, plane, groundM) : null;
  return {
    craftM,
    groundM,
    worldRadiusM,
    energy: conic ? 2 + (2 * conic.energy_j_kg) / depth : 0,
    energyHeightM:
      Math.max(frame.height_m, 0) +
      length(frame.velocity_m_s) ** 2 / (2 * world.surface_gravity_m_s2),
    ellipse,
    fallM: isStanding(frame, world) ? [groundM] : fallM,
    sightsM: frame.target_m ? [plane.place(frame.target_m)] : [],
    ended: frame.outcome?.outcome === "landed" || frame.outcome?.outcome === "crashed",
  };
}

/** The shot that holds the craft, and a box of the given half sizes round each place. */
function fit(subject: Subject, window: Window, parts: readonly (readonly [Point, Point])[]): Shot {
  let [left, right, low, high] = [0, 0, 0, 0];
  for (const [placeM, [wide, tall]] of parts) {
    const [x, y] = turned(minus(placeM, subject.craftM), -window.rollRad);
    [left, right] = [Math.min(left, x - wide), Math.max(right, x + wide)];
    [low, high] = [Math.min(low, y - tall), Math.max(high, y + tall)];
  }
  const needM = Math.max((right - left) / window.shape[0], (high - low) / window.shape[1]) / 2;
  const reachM = Math.hypot(MARGIN * needM, LEAST_REACH_M);
  const middleM = turned([(left + right) / 2, (low + high) / 2], window.rollRad);
  return { reachM, offset: times(middleM, 1 / reachM) };
}

/** Zoom blends by ratio. The craft is in both shots, so it is in every blend of them. */
function blend(from: Shot, to: Shot, share: number): Shot {
  return {
    reachM: from.reachM * (to.reachM / from.reachM) ** share,
    offset: between(from.offset, to.offset, share),
  };
}

const disc = (radiusM: number): [Point, Point] => [
  [0, 0],
  [radiusM, radiusM],
];

/** The whole world, and the craft wherever it is. */
export function worldShot(subject: Subject, window: Window): Shot {
  return fit(subject, window, [disc(Math.max(subject.worldRadiusM, size(subject.craftM)))]);
}

export function closeShot({ groundM, craftM, ended }: Subject): Shot {
  const reachM = ended ? LANDED_REACH_M : LEAST_REACH_M;
  const isLow = 1 - ramp(gap(groundM, craftM), reachM / 2, 2 * reachM);
  return { reachM, offset: polar(0.2 * isLow, angleOf(craftM)) };
}

function orbitShot(subject: Subject, window: Window): Shot {
  const world = disc(subject.worldRadiusM);
  const roomM = 0.3 * size(subject.craftM);
  const leaving = fit(subject, window, [world, [subject.craftM, [roomM, roomM]]]);
  if (!subject.ellipse) return leaving;
  const { majorM, minorM, centreM, axisRad } = subject.ellipse;
  const [cos, sin] = polar(1, axisRad - window.rollRad);
  const half: Point = [
    Math.hypot(majorM * cos, minorM * sin),
    Math.hypot(majorM * sin, minorM * cos),
  ];
  const whole = fit(subject, window, [world, [centreM, half]]);
  // Towards escape the ellipse grows without bound, and the craft and the world are what matter.
  return blend(whole, leaving, ramp(subject.energy, 1.85, 1.96));
}

function fallShot(subject: Subject, window: Window, fallM: readonly Point[]): Shot {
  const around = (places: readonly Point[]) =>
    fit(
      subject,
      window,
      places.map((place) => [place, [0, 0]] as const),
    );
  const { reachM } = around([...fallM, subject.groundM]);
  // Enough of the ground shows to read as ground.
  const endsM = [subject.groundM, ...fallM.slice(-1)];
  const path = [...fallM, ...endsM.map((endM) => minus(endM, polar(0.2 * reachM, angleOf(endM))))];
  // A sight draws the picture out only while it is near, and lets go by degrees.
  const sights = subject.sightsM.map((sightM) => {
    const awayM = gap(sightM, subject.groundM);
    const pull = ramp(awayM / reachM, 4.5, 1.5) * ramp(awayM / subject.worldRadiusM, 0.9, 0.4);
    return plus(subject.groundM, times(minus(sightM, subject.groundM), pull));
  });
  return around([...path, ...sights]);
}

/** From a close-up, through the path still to fly, to the whole orbit, as the energy rises. */
export function shotOf(subject: Subject, window: Window): Shot {
  const { fallM, craftM } = subject;
  if (subject.ended) return closeShot(subject);
  if (!fallM) return orbitShot(subject, window);
  const spanM = fallM.reduce((most, place) => Math.max(most, gap(place, craftM)), 0);
  // Coasting keeps the energy, so an orbit gives way to its path as the path runs out.
  const orbital = ramp(subject.energy, 0.7, 1.1) * ramp(spanM / subject.worldRadiusM, 1.2, 2.2);
  const falling = blend(fallShot(subject, window, fallM), orbitShot(subject, window), orbital);
  return blend(closeShot(subject), falling, ramp(subject.energyHeightM, 1, LEAST_REACH_M));
}
