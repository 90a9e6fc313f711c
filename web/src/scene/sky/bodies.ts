import { Matrix3, Mesh, Vector3 } from "three";
import type { Frame, World } from "../../engine/types";
import type { Lighting } from "../lighting";
import bodyFragment from "../shaders/body.frag?raw";
import bodyVertex from "../shaders/body.vert?raw";
import { screenTriangle } from "../sheet";
import type { Stage } from "../stage";

/** Only the largest in the picture are drawn, and none that would hide between the pixels. */
const MOST_DISCS = 3;
const LEAST_SINE = 2e-4;

const GREY = [0.2, 0.19, 0.18] as const;
const COLOURS: Record<string, readonly [number, number, number]> = {
  venus: [0.75, 0.7, 0.55],
  mars: [0.42, 0.2, 0.1],
  jupiter: [0.6, 0.5, 0.38],
  saturn: [0.62, 0.55, 0.38],
  uranus: [0.45, 0.62, 0.68],
  neptune: [0.3, 0.45, 0.68],
};

const apart = new Vector3();

/** Of each body but the Sun: its place in the sky's list, and the sine of its radius as seen. */
export function largestSeen(world: World, frame: Frame, eyeM: Vector3): [number, number][] {
  const { sky } = world;
  if (!sky || !frame.bodies_m) return [];
  return frame.bodies_m
    .map((placeM, body): [number, number] => {
      const distanceM = apart.fromArray(placeM).distanceTo(eyeM);
      return [body, Math.min((sky.bodies[body]?.radius_m ?? 0) / distanceM, 0.999_999)];
    })
    .filter(([body, sine]) => body !== sky.sun && sine > LEAST_SINE)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_DISCS);
}

/** The other bodies of a flight's sky, as lit spheres of their true size. */
export class Bodies {
  private readonly discs;

  constructor(
    private readonly stage: Stage,
    private readonly lighting: Lighting,
  ) {
    const geometry = screenTriangle();
    this.discs = Array.from({ length: MOST_DISCS }, () => {
      const uniforms = {
        uTowards: { value: new Vector3() },
        uSine: { value: 0 },
        uRange: { value: 1 },
        uPixel: { value: 1 },
        uLight: { value: new Vector3() },
        uColour: { value: new Vector3() },
        uIsEarth: { value: false },
        uToStars: { value: new Matrix3() },
      };
      const shading = { vertex: bodyVertex, fragment: bodyFragment, uniforms, blended: true };
      const mesh = stage.add(stage.far, new Mesh(geometry, lighting.material(shading)));
      mesh.visible = false;
      return { mesh, uniforms };
    });
  }

  /** `toStars` is from planet-fixed axes to those that do not turn. */
  arrange(world: World, frame: Frame, toStars: Matrix3): void {
    const { uEye, uSun } = this.lighting.uniforms;
    const seen = largestSeen(world, frame, uEye.value);
    const sunM = world.sky?.gives_light ? frame.bodies_m?.[world.sky.sun] : undefined;
    for (const [rank, { mesh, uniforms }] of this.discs.entries()) {
      const [body = -1, sine = 0] = seen[rank] ?? [];
      const placeM = frame.bodies_m?.[body];
      mesh.visible = placeM !== undefined;
      if (!placeM) continue;
      const name = world.sky?.bodies[body]?.name.toLowerCase() ?? "";
      const distanceM = uniforms.uTowards.value.fromArray(placeM).sub(uEye.value).length();
      uniforms.uTowards.value.normalize();
      uniforms.uSine.value = sine;
      uniforms.uRange.value = distanceM * Math.sqrt(1 - sine * sine);
      uniforms.uPixel.value = this.stage.pixelRad;
      uniforms.uLight.value.copy(uSun.value);
      if (sunM) uniforms.uLight.value.fromArray(sunM).sub(apart.fromArray(placeM)).normalize();
      uniforms.uColour.value.fromArray(COLOURS[name] ?? GREY);
      uniforms.uIsEarth.value = name === "earth";
      uniforms.uToStars.value.copy(toStars);
      // Over the stars, and the nearer over the farther.
      mesh.renderOrder = 2 + 1 / (1 + Math.log(distanceM));
    }
  }
}
