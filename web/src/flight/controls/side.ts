import type { Frame, Hold, World } from "../../engine/types";
import type { Settings } from "../../side/paint/dial";
import { gap, type Point } from "../../side/point";
import type { Director } from "../director";
import type { Pictures } from "../pictures";
import { BurnPad } from "./burnPad";
import { type Cockpit, type Demand, IDLE } from "./cockpit";
import { Helm } from "./helm";
import { attachLook } from "./look";
import {
  BUTTON_GRAVITIES,
  recallScheme,
  rememberScheme,
  type Scheme,
  wheelPercent,
} from "./schemes";

/** A finger waits this long before it steers, in case it is the first of a pinch. */
const PINCH_WAIT_S = 0.12;
/** A mouse that has moved less than this was only jogged. */
const JOG_PX = 24;
/** A stick that is springing back has no direction worth keeping. */
const LEAST_STICK = 0.4;
/** A burn at full has nothing in hand for a late start, and drawn worlds are quick. */
const DRAWN_BURN_PERCENT = 75;

/** The side view's own controls: the pointer steers, and a scheme works the throttle. */
export class SideControls {
  scheme = recallScheme();
  readonly pad = new BurnPad((percent) => this.cockpit.setBurn(this.cockpit.burn + percent));
  private readonly helm = new Helm((input) => this.director.send(input));
  /** The mouse steers, or will once it moves. A chosen hold is `aside`, and lasts until a click. */
  private mouse: "steering" | "waiting" | "aside" = "waiting";
  private cursor: Point | null = null;
  private travelPx = 0;
  private buttons = 0;
  private readonly fingers = new Map<number, Point>();
  /** Of the one finger that is down. It stays negative from a pinch until the next touch. */
  private touchedS = 0;
  private tapped: Point | null = null;
  private worldTitle: string | null = null;

  constructor(
    private readonly director: Director,
    private readonly cockpit: Cockpit,
    private readonly pictures: Pictures,
  ) {
    const { canvas, camera } = pictures.side;
    const zoomOnly = { orbit: () => {}, zoom: (factor: number) => camera.zoom(factor) };
    attachLook(canvas, zoomOnly, (pixels, event) => this.turnWheel(pixels, event));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
      canvas.addEventListener(type, (event) =>
        event.pointerType === "touch" ? this.onFinger(event) : this.onMouse(event),
      );
    }
    addEventListener("blur", () => Object.assign(this, { buttons: 0 }));
  }

  /** Null in the 3D view. */
  get activeScheme(): Scheme | null {
    return this.pictures.isSide ? this.scheme : null;
  }

  choose(scheme: Scheme): void {
    this.scheme = scheme;
    rememberScheme(scheme);
    if (this.director.flight) this.presetBurn(this.director.flight.world);
  }

  /** A restart keeps the burn setting. */
  reset(frame: Frame, world: World, fresh: boolean): void {
    this.mouse = frame.hold === "up" || frame.hold === "free" ? "waiting" : "aside";
    this.travelPx = 0;
    this.helm.forget();
    if (fresh && world.title !== this.worldTitle) this.presetBurn(world);
    this.worldTitle = world.title;
  }

  /** The pilot has chosen a hold. In this view `free` means the mouse. */
  hold(hold: Hold): void {
    this.mouse = hold !== "free" ? "aside" : this.pictures.isSide ? "steering" : "waiting";
    this.helm.forget();
  }

  /** Points the craft, and gives what is left of the devices' demands for the cockpit. */
  steer(keys: Demand, pad: Demand, frame: Frame, elapsedS: number): Demand[] {
    const { cockpit, helm } = this;
    const { side } = this.pictures;
    const isPushed = Math.hypot(pad.right, pad.forward) > LEAST_STICK;
    if (isPushed && cockpit.engaged) cockpit.engage(null);
    if (cockpit.engaged) this.mouse = "aside";
    if (this.mouse === "steering" && (isPushed || keys.right !== 0)) {
      this.mouse = "waiting";
      this.travelPx = 0;
    }
    this.touchedS += elapsedS;
    const aim = this.tapped ?? this.aim;
    this.tapped = null;
    const direction = isPushed
      ? side.directionOf([pad.right, -pad.forward])
      : aim && side.directionTo(aim);
    if (direction && !cockpit.engaged) helm.point(direction, frame, elapsedS);
    else helm.forget();

    const { strong, gentle } = BUTTON_GRAVITIES;
    const down = this.scheme === "buttons" ? this.buttons : 0;
    const gravities = (down & 1 ? strong : 0) + (down & 2 ? gentle : 0);
    return [keys, { ...pad, right: 0, forward: 0 }, this.pad.demand, { ...IDLE, gravities }];
  }

  settings(frame: Frame): Settings {
    const { cockpit, director } = this;
    if (!director.flying) return { throttle: frame.throttle, burn: cockpit.burn / 100, aim: null };
    return { throttle: cockpit.throttle / 100, burn: cockpit.burn / 100, aim: this.aim };
  }

  show(): void {
    this.pad.show(this.cockpit.burn, this.activeScheme ?? "wheel");
  }

  private get aim(): Point | null {
    if (this.cockpit.engaged) return null;
    const [finger] = this.fingers.values();
    if (finger) return this.touchedS > PINCH_WAIT_S ? finger : null;
    return this.mouse === "steering" ? this.cursor : null;
  }

  /** With two buttons, the cue starts out as both of them. */
  private presetBurn(world: World): void {
    const weightN = (world.dry_mass_kg + world.fuel_kg) * world.surface_gravity_m_s2;
    const both = (BUTTON_GRAVITIES.strong + BUTTON_GRAVITIES.gentle) * weightN;
    const isBoth = this.scheme === "buttons" && (world.outline || this.pictures.isSide);
    const percent = isBoth
      ? (90 * both) / world.max_thrust_n
      : world.outline
        ? DRAWN_BURN_PERCENT
        : 100;
    this.cockpit.setBurn(5 * Math.floor(percent / 5));
  }

  private onMouse({ type, buttons, clientX, clientY }: PointerEvent): void {
    const cursor: Point = [clientX, clientY];
    this.travelPx += Math.min(gap(cursor, this.cursor ?? cursor), JOG_PX / 2);
    this.cursor = cursor;
    // A press that set the target never arrived here, and must not fire the engine as it moves.
    this.buttons = type === "pointerdown" || this.buttons ? buttons : 0;
    const isClick = type === "pointerdown" && this.scheme !== "buttons";
    if (isClick || (this.mouse === "waiting" && this.travelPx >= JOG_PX)) this.mouse = "steering";
  }

  private onFinger({ type, pointerId, clientX, clientY }: PointerEvent): void {
    if (type !== "pointerdown" && !this.fingers.has(pointerId)) return;
    this.fingers.set(pointerId, [clientX, clientY]);
    this.cursor = null;
    if (type === "pointerdown")
      this.touchedS = this.fingers.size > 1 ? Number.NEGATIVE_INFINITY : 0;
    if (type === "pointerup" && this.touchedS >= 0) this.tapped = [clientX, clientY];
    if (type === "pointerup" || type === "pointercancel") this.fingers.delete(pointerId);
  }

  /** False leaves the wheel to zoom, as someone who is only watching expects. */
  private turnWheel(downPixels: number, { ctrlKey, shiftKey }: WheelEvent): boolean {
    const { cockpit } = this;
    if (this.scheme !== "wheel" || ctrlKey || cockpit.engaged || !this.director.flying)
      return false;
    if (shiftKey) cockpit.setBurn(cockpit.burn + wheelPercent(downPixels));
    else cockpit.nudge(wheelPercent(downPixels));
    return true;
  }
}
