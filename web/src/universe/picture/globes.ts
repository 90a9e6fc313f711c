import { Quaternion, Vector3 } from "three";
import { complain } from "../../design/toast";
import type { World } from "../../engine/types";
import { Landscape } from "../../scene/ground/landscape";
import { GroundPainter } from "../../scene/ground/painter";
import { Hull } from "../../scene/lander/hull";
import { Pose } from "../../scene/lander/pose";
import type { Lighting } from "../../scene/lighting";
import type { Quality } from "../../scene/quality";
import { Sky } from "../../scene/sky/sky";
import type { Stage } from "../../scene/stage";
import { type Atlas, HOME } from "../atlas";
import type { Lens } from "../lens";
import type { Sighting } from "./sightings";

/** A body is handed to the planet renderer at this radius, and its ground is begun far sooner. */
const LEAST_PX = 5;
const BEGUN_PX = 1e-4;
const CLEARANCE_M = 0.9;
/** Long enough for the legs to have settled. */
const SETTLED_S = 10;

interface Globe {
  world: World;
  landscape?: Landscape;
  opening?: Promise<void>;
}

/** Mars and the Moon, and the lander, by the flight view's renderer. One shows at a time. */
export class Globes {
  /** The body that is drawn. */
  shown: Sighting | null = null;
  /** Chunks that the picture is waiting for. */
  missingChunks = 0;
  private readonly globes: Globe[];
  private readonly sky: Sky;
  private readonly painter: GroundPainter;
  private readonly hull: Hull;
  private readonly pose = new Pose();
  private present: Globe | null = null;
  private seeksLander = false;

  constructor(
    private readonly stage: Stage,
    private readonly lighting: Lighting,
    private readonly engine: WebAssembly.Module,
    private readonly atlas: Atlas,
    moon: World,
  ) {
    const { world, frame } = atlas.landing;
    this.globes = [{ world }, { world: moon }];
    this.sky = new Sky(stage, lighting, "air");
    this.painter = new GroundPainter(stage, lighting);
    this.hull = new Hull(stage, lighting);
    this.pose.follow(world, frame, SETTLED_S);
  }

  /** From 0 under a daylit sky to 1. */
  get starlight(): number {
    return this.shown ? this.sky.starlight : 1;
  }

  /** Lifts the eye if it is under the ground, as the flight view's camera does. */
  keepAbove(lens: Lens): void {
    const { present, atlas } = this;
    const body = present ? this.bodyOf(present) : undefined;
    if (body === undefined || !present?.landscape) return;
    const upM = lens.eyeM.clone().sub(atlas.bodyM(body));
    const fixedM = upM.clone().applyQuaternion(atlas.bodyTurn(body).invert());
    const leastM = present.landscape.groundRadiusM(fixedM) + CLEARANCE_M + 0.01 * lens.rangeM;
    if (upM.length() < leastM) lens.lift(upM.setLength(leastM - upM.length()));
  }

  /** While the camera `seeksLander`, the ground there is built ahead of its arrival. */
  arrange(
    sightings: readonly Sighting[],
    lens: Lens,
    quality: Quality,
    seeksLander: boolean,
  ): void {
    this.seeksLander = seeksLander;
    const { stage, painter } = this;
    const [largest] = this.globes
      .flatMap((globe) => {
        const sighting = sightings[this.bodyOf(globe) ?? -1];
        return sighting && sighting.radiusPx > BEGUN_PX ? [{ globe, sighting }] : [];
      })
      .sort((a, b) => b.sighting.radiusPx - a.sighting.radiusPx);
    if (largest) largest.globe.opening ??= this.open(largest.globe);
    const isLarge = largest !== undefined && largest.sighting.radiusPx > LEAST_PX;
    const landscape = isLarge ? largest.globe.landscape : undefined;
    this.missingChunks = isLarge ? 1 : 0;
    this.shown = null;
    painter.clear();
    this.hull.show(false);
    if (isLarge && landscape) {
      this.survey(largest.globe, landscape, largest.sighting, lens, quality);
      if (landscape.store.draws.length > 0) this.shown = largest.sighting;
    }
    if (seeksLander && !isLarge) this.prepareLanding(quality);
    this.sky.showAir(this.shown !== null);
    // A label marks the lander, in place of the ring that would show through the planet.
    stage.effects.visible = false;
  }

  release(): void {
    this.painter.release();
    for (const { landscape } of this.globes) landscape?.store.release();
  }

  private prepareLanding({ detail }: Quality): void {
    const [mars] = this.globes;
    if (!mars) return;
    mars.opening ??= this.open(mars);
    const { groundM: focusM, up } = this.pose;
    const [eyeM, gaze] = [focusM.clone().multiplyScalar(3), up.clone().negate()];
    mars.landscape?.store.update({ eyeM, focusM, gaze, cosine: 0, detail }, 1);
  }

  private bodyOf({ world }: Globe): number | undefined {
    return this.atlas.system === HOME ? this.atlas.mapped(world.body, world.radius_m) : undefined;
  }

  private async open(globe: Globe): Promise<void> {
    try {
      globe.landscape = await Landscape.open(this.engine, globe.world, [], null);
    } catch (error) {
      complain(error);
    }
  }

  private survey(
    globe: Globe,
    landscape: Landscape,
    { body, seenM }: Sighting,
    lens: Lens,
    quality: Quality,
  ): void {
    const { atlas, stage, painter, sky, pose } = this;
    const { uEye, uSun, uSoil } = this.lighting.uniforms;
    if (globe !== this.present) {
      sky.setWorld(globe.world, landscape.ground.core_radius_m());
      uSoil.value.set(0, 0, 0);
    }
    this.present = globe;
    const toFixed = atlas.bodyTurn(body).invert();
    const attitude = new Quaternion().multiplyQuaternions(toFixed, lens.attitude);
    const eyeM = uEye.value.copy(seenM).negate().applyQuaternion(attitude);
    uSun.value.copy(atlas.sunward(body)?.applyQuaternion(toFixed) ?? eyeM).normalize();

    const hasLander = globe.world === atlas.landing.world;
    const groundM = landscape.groundRadiusM(eyeM);
    const heightM = Math.max(eyeM.length() - groundM, CLEARANCE_M);
    const fromLanderM = hasLander ? eyeM.distanceTo(pose.feetM) : Number.POSITIVE_INFINITY;
    stage.look(attitude, fromLanderM, heightM);
    sky.expose();
    const focusM = hasLander && this.seeksLander ? pose.groundM : eyeM;
    const gaze = new Vector3(0, 0, -1).applyQuaternion(attitude);
    const detail = quality.detail * painter.thrift;
    const { store } = landscape;
    store.update({ eyeM, focusM, gaze, cosine: stage.cornerCosine, detail }, 0.5 + 0.03 * heightM);
    painter.arrange(store, focusM, quality);
    painter.mark({ ...globe.world, pad: null }, heightM);
    store.sharpen();
    this.missingChunks = Math.max(store.missing + store.blurred.length, store.lags ? 1 : 0);

    const belowM = pose.groundM.clone().sub(eyeM);
    painter.marks.uBelow.value.set(belowM.x, belowM.y, belowM.z, 0);
    this.hull.show(fromLanderM < 3e4);
    this.hull.update(globe.world, atlas.landing.frame, pose, landscape.ground);
  }
}
