import { DoubleSide, PlaneGeometry } from "three";
import type { Place, Rgb } from "../protocol";
import { Instances } from "./instances";
import type { Materials } from "./materials";
import fragment from "./shaders/mark.frag?raw";
import vertex from "./shaders/mark.vert?raw";

const STYLES = { dot: 0, glow: 1, ring: 2, beam: 3 };

export interface Mark {
  style: keyof typeof STYLES;
  at: Place;
  colour: Rgb;
  radiusM?: number;
  leastPx?: number;
  /** How far up a beam reaches, or down if it is negative. */
  heightM?: number;
  opacity?: number;
}

/** Dots, glows, rings and beams, which face the camera and never shrink out of sight. */
export class Marks {
  readonly instances: Instances;

  constructor(materials: Materials) {
    const options = {
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    };
    this.instances = new Instances(
      new PlaneGeometry(2, 2),
      materials.make(vertex, fragment, options),
    );
    this.instances.mesh.renderOrder = 2;
  }

  add({ style, at, colour, radiusM = 0, leastPx = 0, heightM = 0, opacity = 1 }: Mark): void {
    this.instances.add(at, heightM, [radiusM, leastPx, STYLES[style]], colour, opacity);
  }
}
