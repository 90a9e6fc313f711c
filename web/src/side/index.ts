import "./side.css";
import { cueOf, goesOn } from "../aids/cue";
import { el } from "../design/dom";
import { recall, remember } from "../design/memory";
import type { Aids, Frame, GroundFile, Vector, World } from "../engine/types";
import { openGround } from "../scene/ground/open";
import { SideCamera } from "./camera";
import { ASPECTS, type Aspect, letterbox } from "./clearing";
import { subjectOf } from "./framing";
import type { Lens } from "./lens";
import { AidPainter } from "./paint/aids";
import { figureOf, paintCraft } from "./paint/craft";
import { paintDial, type Settings } from "./paint/dial";
import { paintDust, paintWreck } from "./paint/effects";
import { paintGround, paintLamps } from "./paint/ground";
import { Labels, paintScale } from "./paint/labels";
import { paintAir, paintStars } from "./paint/sky";
import { Panels } from "./panels";
import { Plane } from "./plane";
import { gap, heightOf, minus, type Point, size, widthOf, wrapped } from "./point";
import { type Pose, poseOf } from "./pose";
import { OutlineProfile, type Profile, SlicedProfile } from "./profile";

/** Nearer the craft than this, a pointer has no direction to speak of. */
const AIMLESS_PX = 10;

/** One frame's state, ready to paint. */
interface Sight {
  frame: Frame;
  plane: Plane;
  lens: Lens;
  pose: Pose;
}

/** The 2D view of a flight, in the plane of its orbit. */
export class SideView {
  readonly canvas = el("canvas", {
    class: "side",
    role: "img",
    "aria-label": "The lander and its path, from the side",
  });
  readonly camera = new SideCamera();
  private readonly panels = new Panels(this.canvas);
  private locked = (Object.keys(ASPECTS) as Aspect[]).find((each) => each === recall("aspect"));
  private ground: { world: World; profile: Profile } | null = null;
  /** The world that was set last, which a slower one must not replace. */
  private wanted: World | null = null;
  private sight: Sight | null = null;
  private isGuessing = true;

  constructor(private readonly engine: WebAssembly.Module) {}

  get aspect(): Aspect {
    return this.locked ?? "free";
  }

  set aspect(aspect: Aspect) {
    this.locked = aspect;
    remember("aspect", aspect);
  }

  /** Clockwise from north: the way into the screen. */
  get headingRad(): number {
    return this.sight?.plane.headingRad(this.sight.frame.position_m) ?? 0;
  }

  /** Where the craft shows in the window, and at what scale. */
  get outlook(): { craft: Point; pixelsAMetre: number } | null {
    if (!this.sight) return null;
    const { pose, lens } = this.sight;
    const craft = minus(figureOf(pose, lens).middle, this.onCanvas([0, 0]));
    return { craft, pixelsAMetre: lens.pixelsAMetre };
  }

  /** The next update starts afresh, without gliding there. */
  async setWorld(world: World, files: readonly GroundFile[]): Promise<void> {
    this.wanted = world;
    if (world !== this.ground?.world) {
      const plain = { ...world, colour_map: null };
      const heights = files.filter(({ name }) => !world.colour_map?.file.endsWith(name));
      const profile = world.outline
        ? new OutlineProfile(world.outline, world.touchdown.max_slope_deg)
        : new SlicedProfile(await openGround(this.engine, plain, heights, false), world);
      if (world !== this.wanted) return profile.dispose();
      this.ground?.profile.dispose();
      this.ground = { world, profile };
    }
    this.sight = null;
    this.isGuessing = true;
  }

  /** Moves the camera. `aids` should hold the coast whether or not that is shown. */
  update(frame: Frame, aids: Aids | null, elapsedS: number): void {
    if (!this.ground) return;
    const { world, profile } = this.ground;
    const { sight, canvas, panels } = this;
    const plane = sight?.plane ?? new Plane(frame, world);
    plane.follow(frame);
    // Until the first predictions come there is nothing to frame, so nothing to glide from.
    if (this.isGuessing) this.camera.reset();
    this.isGuessing &&= !aids && !frame.outcome;

    const box = letterbox(
      Math.max(canvas.clientWidth, 1),
      Math.max(canvas.clientHeight, 1),
      this.aspect,
    );
    panels.update(box, sight ? elapsedS : Number.POSITIVE_INFINITY);
    const turnedRad = frame.planet_angle_rad - (sight?.frame ?? frame).planet_angle_rad;
    const subject = subjectOf(frame, world, aids, plane, profile.radiusM);
    const spunRad = wrapped(turnedRad) * plane.normal[2];
    const lens = this.camera.update(subject, box, panels.clear, spunRad, elapsedS);
    const afterS = frame.outcome ? (sight?.pose.afterS ?? 0) + elapsedS : 0;
    this.sight = { frame, plane, lens, pose: poseOf(frame, world, plane, afterS) };
  }

  /** Paints what the last update saw. */
  draw(aids: Aids | null, settings: Settings): void {
    const pen = this.freshPen();
    if (!pen || !this.sight || !this.ground) return;
    const { frame, plane, lens, pose } = this.sight;
    const { world, profile } = this.ground;
    pen.save();
    pen.beginPath();
    pen.rect(lens.box.left, lens.box.top, widthOf(lens.box), heightOf(lens.box));
    pen.clip();
    pen.lineCap = pen.lineJoin = "round";
    const labels = new Labels(pen, lens.box, this.panels.boxes);
    const painter = new AidPainter(pen, lens, plane, labels, frame);
    const ahead = goesOn(frame) ? aids : null;

    paintStars(pen, lens, frame.planet_angle_rad * plane.normal[2]);
    paintAir(pen, lens, world, size(pose.groundM));
    if (ahead) painter.paths(ahead);
    const edge = profile.edge(plane, lens);
    paintLamps(pen, lens, edge, pose.clockS);
    // Before the ground, which then hides the part of the flame that would go into it.
    paintCraft(pen, lens, pose, frame);
    paintWreck(pen, lens, pose);
    paintGround(pen, lens, edge, world);
    paintDust(pen, lens, pose, world);
    paintScale(pen, lens, this.panels.clear, labels);
    const { middle, scale } = figureOf(pose, lens);
    const aim = settings.aim && this.onCanvas(settings.aim);
    if (frame.outcome) labels.keepClear(middle, 1.5 * scale);
    else
      paintDial(pen, labels, middle, 14 + 2.3 * scale, frame, cueOf(ahead, frame, world), {
        ...settings,
        aim,
      });
    if (frame.target_m) painter.target(frame.target_m);
    if (ahead) painter.marks(ahead, world);
    pen.restore();
  }

  /** The planet-fixed ground nearest a place in the window. */
  pick(clientX: number, clientY: number): Vector | null {
    if (!this.sight || !this.ground) return null;
    const { plane, lens } = this.sight;
    const placeM = lens.under(this.onCanvas([clientX, clientY]));
    return plane.lift(this.ground.profile.nearest(plane, placeM));
  }

  /** The planet-fixed direction from the craft to a place in the window. */
  directionTo(place: Point): Vector | null {
    const craft = this.outlook?.craft;
    return craft && gap(place, craft) > AIMLESS_PX ? this.directionOf(minus(place, craft)) : null;
  }

  /** The same for a direction on screen, with y down. */
  directionOf(onScreen: Point): Vector | null {
    return this.sight?.plane.lift(this.sight.lens.carry(onScreen)) ?? null;
  }

  private onCanvas(place: Point): Point {
    return minus(place, this.panels.origin);
  }

  /** Follows the canvas's CSS size, and blacks out the bars of a locked shape. */
  private freshPen(): CanvasRenderingContext2D | null {
    const { canvas } = this;
    const ratio = Math.min(devicePixelRatio, 2);
    const [across = 1, down = 1] = [canvas.clientWidth, canvas.clientHeight].map((pixels) =>
      Math.max(Math.round(pixels * ratio), 1),
    );
    if (canvas.width !== across || canvas.height !== down) {
      Object.assign(canvas, { width: across, height: down });
    }
    const pen = canvas.getContext("2d", { alpha: false });
    pen?.setTransform(ratio, 0, 0, ratio, 0, 0);
    if (this.aspect !== "free") pen?.clearRect(0, 0, across / ratio, down / ratio);
    return pen;
  }
}
