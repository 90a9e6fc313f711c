import { Matrix3, Matrix4, Mesh, type ShaderMaterial, type Texture, Vector3, Vector4 } from "three";
import { sheets } from "../../scene/sheet";
import type { Stage } from "../../scene/stage";
import type { Atlas } from "../atlas";
import { decades } from "../bearings";
import type { Lens } from "../lens";
import orbFragment from "../shaders/orb.frag?raw";
import orbVertex from "../shaders/orb.vert?raw";
import { earthTexture } from "./earth";
import { lookOf, seedOf } from "./looks";
import { ORDER, type Paints } from "./paints";
import type { Sighting } from "./sightings";

const MOST_ORBS = 16;
/** Smaller balls are left to their dots. */
const LEAST_PX = 1;
/** Where there is no star, the light comes from over the left shoulder. */
const LAMP = new Vector3(-0.55, 0.4, 0.73);

class Orb {
  readonly own = {
    uCentre: { value: new Vector3() },
    uSine: { value: 1 },
    uReach: { value: 1 },
    uPixel: { value: 1 },
    uShown: { value: 1 },
    uLight: { value: new Vector3() },
    uToBody: { value: new Matrix3() },
    uDark: { value: new Vector3() },
    uPale: { value: new Vector3() },
    uAir: { value: new Vector3() },
    uStyle: { value: new Vector4() },
    uGlare: { value: 0 },
  };
  readonly material: ShaderMaterial;
  readonly mesh: Mesh;

  constructor(stage: Stage, paints: Paints, earth: Texture) {
    this.material = paints.material(orbVertex, orbFragment, {
      ...this.own,
      uEarth: { value: earth },
    });
    this.mesh = stage.add(stage.far, new Mesh(sheets(1, 1, [0]), this.material));
  }

  paint({ body, member, seenM, radiusPx }: Sighting, atlas: Atlas, lens: Lens): void {
    const { own } = this;
    const { dark, pale, air = [0, 0, 0], bands = 0, hasRings, isEarth } = lookOf(member);
    const sine = Math.min(Math.max(member.radius_m / seenM.length(), 1e-6), 0.999);
    own.uCentre.value.copy(seenM).normalize();
    own.uSine.value = sine;
    own.uDark.value.fromArray(dark);
    own.uPale.value.fromArray(pale);
    own.uAir.value.fromArray(air);
    own.uStyle.value.set(bands, hasRings ? 1 : 0, isEarth ? 1 : 0, 60 * seedOf(member.name));
    own.uLight.value.copy(atlas.sunward(body)?.applyMatrix3(lens.toView) ?? LAMP);
    const toBody = atlas.bodyTurn(body).invert().multiply(lens.attitude);
    own.uToBody.value.setFromMatrix4(new Matrix4().makeRotationFromQuaternion(toBody));
    const glarePx = 2.5 + 3.5 * decades(radiusPx, 1e-3, 3) + 0.12 * Math.min(radiusPx, 400);
    own.uGlare.value = member.is_star ? glarePx / lens.focalPx : 0;
    own.uReach.value = sine * (hasRings ? 2.4 : 1.1) + 14 * own.uGlare.value + 2 / lens.focalPx;
  }
}

/** Stars, and the bodies that are large enough to be seen as balls. */
export class Orbs {
  private readonly pool: Orb[] = [];
  private readonly earth = earthTexture();

  constructor(
    private readonly stage: Stage,
    private readonly paints: Paints,
  ) {}

  /** `globe` is drawn by the planet renderer, so the others go behind or before it. */
  arrange(
    sightings: readonly Sighting[],
    globe: Sighting | null,
    atlas: Atlas,
    lens: Lens,
    shown: number,
  ): void {
    const worth = ({ member, radiusPx }: Sighting) =>
      radiusPx + (member.is_star ? 4 * LEAST_PX : 0);
    const drawn = sightings
      .filter((each) => shown > 0 && each !== globe && worth(each) > LEAST_PX)
      .sort((a, b) => worth(b) - worth(a))
      .slice(0, MOST_ORBS)
      .sort((a, b) => b.seenM.lengthSq() - a.seenM.lengthSq());
    for (const { mesh } of this.pool) mesh.visible = false;
    drawn.forEach((sighting, at) => {
      const orb = this.pool[at] ?? new Orb(this.stage, this.paints, this.earth);
      this.pool[at] = orb;
      orb.paint(sighting, atlas, lens);
      orb.own.uPixel.value = this.stage.pixelRad;
      orb.own.uShown.value = shown;
      const isBehind = !globe || sighting.seenM.lengthSq() > globe.seenM.lengthSq();
      orb.material.depthTest = isBehind;
      orb.mesh.renderOrder = (isBehind ? ORDER.behind : ORDER.inFront) + at;
      orb.mesh.visible = true;
    });
  }
}
