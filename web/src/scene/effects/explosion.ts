/** A crash's fire and smoke, as a function of the time since. */

import { MathUtils, Vector3, Vector4 } from "three";
import type { Frame } from "../../engine/types";
import type { Pose } from "../lander/pose";
import type { Lighting } from "../lighting";
import { scatter } from "../scatter";
import type { Puffs } from "./puffs";

const SMOKE = new Vector3(0.035, 0.03, 0.028);

const { smoothstep } = MathUtils;
const place = new Vector4();
const albedo = new Vector3();
const wind = new Vector3();

function around(seed: number, outM: number, upM: number, sizeM: number, driftS = 0): Vector4 {
  const bearing = 2 * Math.PI * scatter(seed, 1);
  const x = outM * Math.cos(bearing) + wind.x * driftS;
  return place.set(x, outM * Math.sin(bearing) + wind.y * driftS, upM, sizeM);
}

function groundWave(t: number, count: number, soil: Vector3, puffs: Puffs): void {
  albedo.copy(soil).multiplyScalar(1.4).addScalar(0.02);
  const spread = 1 - Math.exp(-1.7 * t);
  for (let i = 0; i < count; i++) {
    const sizeM = 0.6 + 2.6 * spread + 0.25 * t;
    const at = around(i + 100, (8 + 7 * scatter(i, 2)) * spread, 0.3 * sizeM, sizeM, 0.3 * t);
    puffs.add(at, albedo, 0.5 * (1 - smoothstep(t, 0.3, 5)), 0, i);
  }
}

function fireball(t: number, count: number, airy: boolean, puffs: Puffs): void {
  const swell = airy ? 1 - Math.exp(-5 * t) : 1.8 * t ** 0.6;
  // The coolest first, so that the heart of the fire shows through its smoke.
  for (let i = 0; i < count; i++) {
    const inner = i / count;
    const rise = scatter(i, 3);
    const reachM = (5.2 - 3.4 * inner) * swell;
    const upM = 1 + reachM * rise + (0.5 + 1.3 * rise) * t;
    const sizeM = 0.6 + (1.3 + 1.2 * scatter(i, 4)) * swell + 0.3 * t;
    const heat = 1.35 * Math.exp(-t * (2.2 - 1.75 * inner ** 0.6));
    const at = around(i, reachM * Math.sqrt(1 - rise * rise), upM, sizeM, (t * t) / (t + 3));
    puffs.add(at, SMOKE, 0.9 * (1 - smoothstep(t, airy ? 1.5 : 0.2, airy ? 7 : 1.6)), heat, i);
  }
}

function sparks(t: number, count: number, gravity: number, puffs: Puffs): void {
  for (let i = 0; i < count; i++) {
    const upM = 1 + (3 + 11 * scatter(i, 5)) * t - 0.5 * gravity * t * t;
    const life = 1 - t / (1 + 2 * scatter(i, 6));
    const at = around(i + 200, (3 + 13 * scatter(i, 7)) * t, upM, 0.09);
    if (upM > 0) puffs.add(at, SMOKE, Math.min(3 * life, 1), 0.5 + life, i);
  }
}

function smoulder(t: number, count: number, puffs: Puffs): void {
  const left = smoothstep(t, 0.8, 2.5) * (0.35 + 0.65 * Math.exp(-t / 25));
  for (let i = 0; i < count; i++) {
    const age = (t / 6 + i / count) % 1;
    const at = around(i + 300, 0.3 + 1.5 * age, 0.7 + 13 * age, 0.6 + 2.4 * age, 3 * age * age);
    const heat = 1.1 * left * Math.exp(-9 * age);
    puffs.add(at, SMOKE, 0.75 * left * Math.min(25 * age, 1) * (1 - age) ** 2, heat, i + 50);
  }
}

export function explode(
  frame: Frame,
  pose: Pose,
  gravity: number,
  share: number,
  { uniforms }: Lighting,
  puffs: Puffs,
): void {
  const t = pose.afterS;
  const airy = frame.density_kg_m3 > 1e-4;
  albedo.fromArray(frame.wind_m_s).clampLength(0, 3);
  wind.set(albedo.dot(puffs.across), albedo.dot(puffs.along), 0);
  groundWave(airy ? t : 2 * t, 36 * share, uniforms.uSoil.value, puffs);
  if (airy) smoulder(t, 30, puffs);
  fireball(t, 44 * share, airy, puffs);
  sparks(t, 60, gravity, puffs);

  const embers = airy ? 9 * Math.exp(-t / 25) * (1 + 0.25 * Math.sin(17 * t) * Math.sin(7 * t)) : 0;
  uniforms.uFire.value.set(1, 0.45, 0.16).multiplyScalar(420 * Math.exp(-2.4 * t) + embers);
  uniforms.uFireAt.value.copy(pose.groundM).addScaledVector(pose.up, 2.5).sub(uniforms.uEye.value);
}
