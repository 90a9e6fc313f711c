import { MathUtils, Vector3, Vector4 } from "three";
import type { Frame } from "../../engine/types";
import type { Pose } from "../lander/pose";
import { scatter } from "../scatter";
import type { Puffs } from "./puffs";

const PUFFS = 70;
/** The exhaust stirs the ground from this high. */
const REACH_M = 32;

const place = new Vector4();
const albedo = new Vector3();
const vector = new Vector3();

/** What the exhaust blows off the ground: billows in air, and a flat, fast sheet in a vacuum. */
export class Dust {
  private strength = 0;

  update(frame: Frame, pose: Pose, soil: Vector3, share: number, puffs: Puffs): void {
    const airy = frame.density_kg_m3 > 1e-4;
    const near = 1 - MathUtils.smoothstep(pose.heightM, 0, REACH_M);
    const blast = Math.sqrt(pose.thrust) * near * Math.max(pose.axis.dot(pose.up), 0);
    // It rises at once, and takes a while to settle.
    const rate = blast > this.strength ? 6 : airy ? 0.8 : 4;
    const kept = pose.tickS < 0 ? 0 : Math.exp(-rate * pose.tickS);
    this.strength = blast + (this.strength - blast) * kept;
    if (this.strength < 0.01) return;

    albedo.copy(soil).multiplyScalar(1.5).addScalar(0.025);
    const lifeS = airy ? 2.2 : 0.8;
    vector.fromArray(frame.wind_m_s).clampLength(0, 5);
    const count = Math.round(PUFFS * share);
    for (let i = 0; i < count; i++) {
      const lives = pose.clockS / lifeS + scatter(i, 0);
      const age = lives % 1;
      const seed = i + PUFFS * Math.floor(lives);
      const bearing = 2 * Math.PI * scatter(seed, 1);
      const outM = 0.8 + (4 + 9 * scatter(seed, 2)) * (airy ? age * (2 - age) : 1.3 * age);
      const sizeM = airy ? 1.2 + 3.2 * age : 0.5 + 1.5 * age;
      place.set(
        outM * Math.cos(bearing) + vector.dot(puffs.across) * age * age * lifeS,
        outM * Math.sin(bearing) + vector.dot(puffs.along) * age * age * lifeS,
        sizeM * (airy ? 0.1 + 0.7 * age * scatter(seed, 3) : 0.1),
        sizeM,
      );
      const fade = Math.min(7 * age, 1) * (1 - age);
      puffs.add(place, albedo, Math.min((0.8 * this.strength * fade) / share, 0.8), 0, seed);
    }
  }
}
