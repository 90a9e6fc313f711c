import { MathUtils, Vector3 } from "three";
import { sentence } from "../design/format";
import { offer, toast } from "../design/toast";
import { HOME, isSame, LANDER, type Spot } from "./atlas";
import { Camera, GALAXY_M, LANDER_M, STARS_M } from "./camera";
import type { Notice, Source } from "./engine/types";
import type { Lens } from "./lens";
import type { Session } from "./session";

export const SCALES = {
  galaxy: "Galaxy",
  stars: "Stars",
  system: "System",
  body: "Body",
  lander: "Lander",
};
export type Scale = keyof typeof SCALES;

/** From these distances a system, and a body, fit the picture. They are in extents and radii. */
const SYSTEM_VIEW = 2.5;
const BODY_VIEW = 4;
/** The Sun is this far before noon when the lander is at its best. */
const MORNING_RAD = 1;
/** Close to a turning body, a faster rate would be a blur. */
const CLOSE_RADII = 30;
const CLOSE_RATE = 3600;
const UNIX_AT_2000_S = 946_728_000;

/** Takes the camera to places, and keeps the session looking at them. */
export class Tour {
  readonly camera: Camera;
  /** Meanwhile the camera may still be on a place that is going. */
  private opening = 0;

  constructor(
    private readonly session: Session,
    private readonly lens: Lens,
  ) {
    this.camera = new Camera(session.atlas);
  }

  /** Opens a system where it shows best, or as the options of a link say. */
  async open(sources: readonly Source[], options = new URLSearchParams()): Promise<void> {
    this.opening++;
    await this.arrive(sources, options).finally(() => this.opening--);
  }

  private async arrive(sources: readonly Source[], options: URLSearchParams): Promise<void> {
    const { session, camera } = this;
    const { atlas, clock, engine } = session;
    const date = options.get("date");
    const dateS = date === null ? null : await engine.call("readDate", date);
    const notes = await session.open(sources);
    const isGalaxy = sources.some(({ name, text }) => text === null && name === "galaxy");
    camera.centre = null;
    camera.jumpTo(
      isGalaxy ? LANDER : { system: HOME, body: null },
      isGalaxy ? GALAXY_M : this.systemM(HOME),
    );
    clock.choose(isGalaxy ? 1 : atlas.entry.pace);
    [clock.isPaused, clock.isBackwards] = [dateS !== null, false];
    if (dateS !== null) await session.hurryTo(dateS);
    else if (isGalaxy) {
      await session.hurryTo(Date.now() / 1000 - UNIX_AT_2000_S);
      if (clock.goalS === null) await session.hurryTo(this.nextMorningS());
    }
    await this.followLink(options);
    const body = atlas.bodyOf(camera.spot);
    camera.update(0);
    if (body !== undefined) camera.bearings.seekDaylight(atlas, body, 1);
    if (notes.length > 0) toast(notes.map(sentence).join("\n"), 12_000);
  }

  /** The address of the present view. It can name only a built-in system, as it was built. */
  link(): string | null {
    const { sources, isEdited, snapshot, wish } = this.session;
    const [source, ...others] = sources;
    if (!source || source.text !== null || others.length > 0 || isEdited) return null;
    const { spot, distanceM } = this.camera;
    const options = new URLSearchParams({ sky: source.name, date: snapshot?.date ?? "" });
    if (spot.system !== HOME) options.set("system", this.session.atlas.entry.name);
    options.set("follow", spot.isLander ? "lander" : (spot.body ?? ""));
    options.set("distance_m", distanceM.toExponential(2).replace("+", ""));
    if (wish.frame !== null) options.set("frame", wish.frame);
    if (this.lens.blend > 0) options.set("log", String(this.lens.blend));
    return `${location.origin}${location.pathname}#${options}`;
  }

  /** The stop of the zoom that the camera is nearest to. */
  get scale(): Scale {
    const { distanceM, spot, radiusM } = this.camera;
    if (distanceM > 50 * STARS_M) return "galaxy";
    if (distanceM > 100 * this.systemM(spot.system)) return "stars";
    if (spot.isLander && distanceM < 0.1 * radiusM) return "lander";
    return spot.body !== null && distanceM < 200 * radiusM ? "body" : "system";
  }

  goTo(scale: Scale): void {
    const { spot } = this.camera;
    if (scale === "lander") this.approach(LANDER);
    else if (scale === "system") this.fly(spot, this.systemM(spot.system));
    else if (scale !== "body") this.fly(spot, scale === "galaxy" ? GALAXY_M : STARS_M);
    else if (spot.isLander) this.fly(spot, BODY_VIEW * this.camera.radiusM);
    else this.approach({ ...spot, body: spot.body ?? this.heaviest() });
  }

  /** A first pick follows a spot from as far as now. A second, or one of another system, goes there. */
  pick(spot: Spot): void {
    const { camera } = this;
    const isPicked = isSame(spot, camera.spot) || isSame({ ...spot, isLander: true }, camera.spot);
    if (isPicked && spot.body !== null) this.goTo(spot.isLander ? "lander" : "body");
    else if (spot.body === null && spot.system === camera.spot.system) this.goTo("system");
    else if (spot.body === null || spot.isLander) this.approach(spot);
    else this.fly(spot, camera.distanceM);
  }

  /** Flies to where a spot fills the picture. */
  approach(spot: Spot): void {
    const { atlas, clock } = this.session;
    const radiusM = atlas.memberOf(spot)?.radius_m ?? 0;
    const wideM = this.systemM(spot.system);
    const isStar = atlas.memberOf(spot)?.is_star;
    const closeM =
      spot.body === null ? wideM : (isStar ? 2 : 1.2) * BODY_VIEW * radiusM || wideM / 10;
    this.fly(spot, spot.isLander ? LANDER_M : closeM);
    if (spot.system !== atlas.system)
      clock.choose(spot.isLander ? 1 : (atlas.systems[spot.system]?.pace ?? 1));
    if (!spot.isLander || !atlas.hasLander) return;
    clock.choose(1);
    if (Math.cos(this.hourAngleRad()) > 0.1) return;
    offer("It is night at the lander.", "Wait for morning", () => {
      clock.goalS = this.nextMorningS();
    });
  }

  /** Draws the lines as seen from this body; with null, each about what its body orbits. */
  setFrame(name: string | null): void {
    this.session.wish.frame = this.camera.centre = name;
  }

  /** What is swallowed is followed into what swallowed it. */
  hear({ merged }: Notice): void {
    if (!merged) return;
    const [{ spot, centre }, [gone, into]] = [this.camera, merged];
    if (spot.body === gone) this.camera.spot = { system: spot.system, body: into };
    if (centre === gone) this.setFrame(into);
  }

  update(elapsedS: number): void {
    const { camera, session } = this;
    const { wish, clock, atlas } = session;
    camera.update(elapsedS);
    if (this.opening > 0) return;
    const { anchor, distanceM, radiusM } = camera;
    if (anchor.system !== wish.system) this.setFrame(null);
    wish.system = anchor.system;
    wish.favourite = anchor.body;
    const isClose = atlas.memberOf(anchor) !== undefined && distanceM < CLOSE_RADII * radiusM;
    clock.mostRate = isClose ? CLOSE_RATE : Number.POSITIVE_INFINITY;
  }

  private fly(spot: Spot, distanceM: number): void {
    this.camera.flyTo(spot, distanceM);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches)
      this.camera.update(Number.MAX_VALUE);
  }

  private async followLink(options: URLSearchParams): Promise<void> {
    const { session, camera } = this;
    const { atlas, wish } = session;
    const named = atlas.systems.findIndex(({ name }) => name === options.get("system"));
    wish.system = Math.max(named, HOME);
    await session.hurryTo(session.clock.wishS(0));
    const known = (key: string) => atlas.roster[atlas.find(options.get(key)) ?? -1]?.name ?? null;
    const isLander = options.get("follow") === "lander" && atlas.hasLander;
    const isMoved = options.has("follow") || named >= 0;
    const spot = isLander
      ? LANDER
      : isMoved
        ? { system: wish.system, body: known("follow") }
        : camera.spot;
    const distanceM = Number(options.get("distance_m"));
    const isSound = distanceM > 0 && distanceM <= 4 * GALAXY_M;
    camera.jumpTo(
      spot,
      isSound ? distanceM : isMoved ? this.systemM(spot.system) : camera.distanceM,
    );
    this.setFrame(known("frame"));
    this.lens.blend = MathUtils.clamp(Number(options.get("log")) || 0, 0, 1);
  }

  private systemM(system: number): number {
    const narrowing = Math.max((0.8 * innerHeight) / innerWidth, 1) ** 0.6;
    return SYSTEM_VIEW * narrowing * (this.session.atlas.systems[system]?.extent_m ?? 1);
  }

  private heaviest(): string | null {
    return this.session.atlas.roster.toSorted((a, b) => b.mu_m3_s2 - a.mu_m3_s2)[0]?.name ?? null;
  }

  /** How far Mars has turned since it was noon at the lander. */
  private hourAngleRad(): number {
    const { atlas } = this.session;
    const mars = atlas.bodyOf(LANDER) ?? 0;
    atlas.surveyFrom(this.camera.anchor);
    const sun = (atlas.sunward(mars) ?? new Vector3()).applyQuaternion(
      atlas.bodyTurn(mars).invert(),
    );
    const [x, y] = atlas.landing.frame.position_m;
    return Math.atan2(y, x) - Math.atan2(sun.y, sun.x);
  }

  private nextMorningS(): number {
    const { atlas, clock } = this.session;
    const aheadRad = MathUtils.euclideanModulo(-MORNING_RAD - this.hourAngleRad(), 2 * Math.PI);
    return clock.wishS(0) + aheadRad / atlas.landing.world.spin_rad_s;
  }
}
