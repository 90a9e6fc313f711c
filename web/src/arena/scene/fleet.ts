import { DoubleSide, Group } from "three";
import { RAD_A_DEG } from "../bearings";
import type { Place, Rgb } from "../protocol";
import { teamOf, teamRgb } from "../teams";
import type { Pose } from "../world/playout";
import type { World } from "../world/world";
import { airframe, MODEL_DEFINES, rotors } from "./helicopter";
import { Instances } from "./instances";
import type { Marks } from "./marks";
import { type Materials, MOST_SHADOWS } from "./materials";
import craftFragment from "./shaders/craft.frag?raw";
import vertex from "./shaders/craft.vert?raw";
import rotorFragment from "./shaders/rotor.frag?raw";

const LENGTH_M = 10;
/** A craft that would be shorter than this on the screen is a dot. */
const LEAST_MODEL_PX = 11;
const SHADOW_RANGE_M = 400;
/** Slower than the real 41, which a screen would show as standing still or turning backwards. */
const ROTOR_RAD_S = 19;
const SMOKE: Rgb = [45, 42, 42];
const FLAME: Rgb = [255, 150, 50];
const PUFFS = 7;

export interface Sighting {
  pose: Pose;
  distanceM: number;
}

/** Every helicopter, in three draws. */
export class Fleet {
  readonly group = new Group();
  private readonly models: readonly Instances[];

  constructor(
    private readonly materials: Materials,
    private readonly marks: Marks,
  ) {
    const defines = MODEL_DEFINES;
    const blurred = {
      defines,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    };
    const discs = new Instances(rotors(), materials.make(vertex, rotorFragment, blurred));
    discs.mesh.renderOrder = 3;
    this.models = [
      new Instances(airframe(), materials.make(vertex, craftFragment, { defines })),
      discs,
    ];
    this.group.add(...this.models.map(({ mesh }) => mesh));
  }

  /** `sightings` come nearest first. */
  show(sightings: readonly Sighting[], world: World): void {
    const { uCasters, uCasterCount, uTimeS, uPixelRad } = this.materials.uniforms;
    for (const model of this.models) model.clear();
    uCasterCount.value = 0;
    for (const { pose, distanceM } of sightings) {
      const { craft, at } = pose;
      const [colour, isWreck] = [teamRgb(teamOf(craft)), pose.status === "crashed"];
      const angles = [pose.headingDeg, pose.pitchDeg, pose.rollDeg].map((deg) => deg * RAD_A_DEG);
      if (LENGTH_M / distanceM > LEAST_MODEL_PX * uPixelRad.value) {
        const phase = (craft + (isWreck ? 0 : ROTOR_RAD_S * uTimeS.value)) % (20 * Math.PI);
        const shape = [...angles, Number(pose.loaded)];
        for (const model of this.models) model.add(at, phase, shape, colour, Number(isWreck));
      } else this.marks.add({ style: "dot", at, colour, leastPx: distanceM < 3000 ? 5.5 : 4.2 });
      if (distanceM < SHADOW_RANGE_M && uCasterCount.value < MOST_SHADOWS) {
        uCasters.value[uCasterCount.value++]?.set(...at, angles[0] ?? 0);
      }
      if (isWreck) this.burn(at, uTimeS.value);
      if (pose.status !== "flying") continue;
      const heightM = 1.5 * Math.min(world.surfaceM(at[0], at[1]) - at[2], -1);
      const opacity = Math.min(0.25 + distanceM / 500, 0.8);
      this.marks.add({ style: "beam", at, colour, heightM, leastPx: 1.2, opacity });
    }
  }

  private burn([x, y, z]: Place, timeS: number): void {
    for (let puff = 0; puff < PUFFS; puff++) {
      const age = (0.25 * timeS + puff / PUFFS) % 1;
      const at: Place = [x + 9 * age ** 2, y, z + 1 + 32 * age];
      this.marks.add({
        style: "glow",
        at,
        colour: SMOKE,
        radiusM: 2 + 7 * age,
        opacity: 0.8 * (1 - age),
      });
    }
    const radiusM = 2.2 + 0.3 * Math.sin(17 * timeS);
    this.marks.add({ style: "glow", at: [x, y, z + 0.8], colour: FLAME, radiusM, leastPx: 9 });
  }
}
