import { MathUtils, Matrix3, Matrix4, Mesh, Points, Vector3 } from "three";
import type { Frame, World } from "../../engine/types";
import type { Lighting } from "../lighting";
import skyFragment from "../shaders/sky.frag?raw";
import skyVertex from "../shaders/sky.vert?raw";
import starsFragment from "../shaders/stars.frag?raw";
import starsVertex from "../shaders/stars.vert?raw";
import { screenTriangle } from "../sheet";
import type { Stage } from "../stage";
import { Bodies } from "./bodies";
import { starGeometry, TO_BODY, TO_GALAXY } from "./stars";
import { type Daylight, POLE, placeSun } from "./sun";

/** A clear day on Mars, and the density that it goes with. */
const OPACITY = 0.13;
const DENSITY_KG_M3 = 0.017;
/** Smaller than this, the Sun would slip between the pixels. */
const LEAST_SUN_RAD = 0.002;

const { smoothstep, lerp } = MathUtils;
const turn = new Matrix4();
const toStars = new Matrix3();
const up = new Vector3();

/** The Sun, the air and the stars, and the exposure that suits them. */
export class Sky {
  private readonly own = {
    uGalaxy: { value: new Matrix3() },
    uCoreRadius: { value: 1 },
    uSunSize: { value: 1 },
    uStarlight: { value: 1 },
    uThickening: { value: 1 },
  };
  private readonly backdrop: Mesh;
  private readonly stars: Points;
  private readonly bodies: Bodies;
  /** From the axes of the stars to the planet's at time 0. */
  private readonly fromStars = new Matrix4();
  private sun = new Vector3();
  private daylight: Daylight | null = null;

  /** With only the `air`, what was drawn before shows through it, as far as daylight lets it. */
  constructor(
    stage: Stage,
    private readonly lighting: Lighting,
    parts: "all" | "air" = "all",
  ) {
    const uniforms = this.own;
    const clear = parts === "air" ? { defines: { AIR_ONLY: 1 }, blended: true } : {};
    const air = lighting.material({ vertex: skyVertex, fragment: skyFragment, uniforms, ...clear });
    air.depthWrite = false;
    this.backdrop = stage.add(stage.far, new Mesh(screenTriangle(), air));
    // After the ground, so that only the pixels that it leaves are worked out.
    this.backdrop.renderOrder = 1;
    const shading = { vertex: starsVertex, fragment: starsFragment, uniforms, blended: true };
    this.stars = stage.add(stage.far, new Points(starGeometry(), lighting.material(shading)));
    this.bodies = new Bodies(stage, lighting);
    this.stars.visible = parts === "all";
  }

  /** From 0 in daylight to 1 where all the stars show. */
  get starlight(): number {
    return this.own.uStarlight.value;
  }

  showAir(shown: boolean): void {
    this.backdrop.visible = shown;
  }

  setWorld(world: World, coreRadiusM: number): void {
    const { uRadius, uScaleHeight, uOpacity } = this.lighting.uniforms;
    const air = world.atmosphere;
    uRadius.value = world.radius_m;
    // The shader's air must be a thin shell, and can be seen through, whatever the scenario's is.
    const heightM = air?.scale_height_m ?? 1;
    uScaleHeight.value = MathUtils.clamp(heightM, world.radius_m / 2000, world.radius_m / 40);
    const thickness = Math.sqrt((air?.surface_density_kg_m3 ?? 0) / DENSITY_KG_M3);
    uOpacity.value = OPACITY * Math.min(thickness, 2.5);
    this.own.uCoreRadius.value = coreRadiusM;
    // Half as large again as in life, at which size it would be a few pixels.
    this.own.uSunSize.value = world.body === "mars" ? 0.0048 : 0.007;
    this.lighting.uniforms.uAlbedo.value = world.body === "mars" ? 0.9 : 0.4;
    this.daylight = null;
    const [x, y, z] = world.sky?.axes.map((axis) => new Vector3(...axis)) ?? [];
    if (x && y && z) this.fromStars.makeBasis(x, y, z).transpose();
    else this.fromStars.copy(TO_BODY[world.body]);
  }

  /** Turns the heavens about the planet. */
  turn(world: World, frame: Frame, daylight: Daylight): void {
    if (daylight !== this.daylight) this.sun = placeSun(world, daylight);
    this.daylight = daylight;
    this.lighting.uniforms.uSun.value.copy(this.sun).applyAxisAngle(POLE, -frame.planet_angle_rad);
    const sunM = world.sky?.gives_light ? frame.bodies_m?.[world.sky.sun] : undefined;
    if (sunM) {
      const towards = this.lighting.uniforms.uSun.value.fromArray(sunM);
      const distanceM = towards.sub(up.fromArray(frame.position_m)).length();
      towards.normalize();
      const radiusM = world.sky?.bodies[world.sky.sun]?.radius_m ?? 0;
      this.own.uSunSize.value = Math.max(radiusM / distanceM, LEAST_SUN_RAD);
    }
    this.stars.matrixWorld.makeRotationZ(-frame.planet_angle_rad).multiply(this.fromStars);
    turn.copy(this.stars.matrixWorld).transpose().premultiply(TO_GALAXY);
    this.own.uGalaxy.value.setFromMatrix4(turn);
  }

  /** Once the camera has moved. */
  showBodies(world: World, frame: Frame): void {
    this.bodies.arrange(world, frame, toStars.setFromMatrix4(this.stars.matrixWorld).transpose());
  }

  /** Adapts to where the camera is, as an eye would. */
  expose(): void {
    const { uEye, uSun, uRadius, uScaleHeight, uOpacity, uExposure } = this.lighting.uniforms;
    const { uSoil, uAlbedo } = this.lighting.uniforms;
    const altitudeM = uEye.value.length() - uRadius.value;
    const sine = up.copy(uEye.value).normalize().dot(uSun.value);
    const low = 1 - smoothstep(altitudeM / uRadius.value, 0.02, 0.4);
    const dusk = lerp(2.8, 1.8, smoothstep(sine, -0.15, 0.05));
    const adapted = lerp(dusk, 0.8, smoothstep(Math.sqrt(Math.max(sine, 0)), 0.1, 0.9));
    // Bright ground would wash out. High up it passes too fast to follow, and is taken as bright.
    const soil = lerp(uSoil.value.x, 0.8 * uAlbedo.value ** 2, smoothstep(altitudeM, 8e3, 4e4));
    const dimming = lerp(1, 0.68, smoothstep(soil, 0.22, 0.6) * smoothstep(sine, 0, 0.3));
    uExposure.value = lerp(0.9, adapted * dimming, low);

    // Light that scatters many times makes the sky from below brighter than its haze suggests.
    const heights = altitudeM / uScaleHeight.value;
    this.own.uThickening.value = lerp(2.6, 1.1, smoothstep(heights, 0.5, 5));
    const glare = uOpacity.value * Math.exp(-Math.max(heights, 0)) * smoothstep(sine, -0.15, 0.05);
    this.own.uStarlight.value = 1 - smoothstep(glare, 0.001, 0.02);
  }
}
