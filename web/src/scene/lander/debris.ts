import { type Box3, MathUtils, Quaternion, Vector3 } from "three";
import { scatter } from "../scatter";

/** How far pieces fly, in metres. */
export const SCATTER_M = 13;

const axis = new Vector3();
const turn = new Quaternion();
const tumble = new Quaternion();
const at = new Vector3();

interface Piece {
  centre: Vector3;
  /** Where that centre comes to rest, and how the piece then lies. */
  rest: Vector3;
  lying: Quaternion;
  halfThickness: number;
}

/** Where each piece of the lander is after a crash, as a function of time. In the model's axes. */
export class Debris {
  /** The uniforms of hull.vert. */
  readonly turns: Float32Array;
  readonly shifts: Float32Array;
  readonly pieces: Piece[];

  constructor(boxes: readonly Box3[]) {
    this.turns = new Float32Array(4 * boxes.length);
    this.shifts = new Float32Array(3 * boxes.length);
    this.pieces = boxes.map((box, i) => {
      const centre = box.getCenter(new Vector3());
      const size = box.getSize(new Vector3());
      // Tall pieces, such as legs, fall on their sides.
      const tall = size.y > 1.1 * Math.min(size.x, size.z);
      const outwards = new Vector3(centre.x, 0, centre.z + 1e-6).normalize();
      const lying = new Quaternion().setFromAxisAngle(outwards, tall ? Math.PI / 2 : 0.35);
      lying.premultiply(turn.setFromAxisAngle(axis.set(0, 1, 0), 6.3 * scatter(i, 1)));
      const halfThickness = 0.3 * Math.min(size.x, size.y, size.z, tall ? 0.5 : 2);
      return { centre, rest: new Vector3(), lying, halfThickness };
    });
    this.mend();
  }

  mend(): void {
    this.shifts.fill(0);
    for (let i = 0; i < this.turns.length; i++) this.turns[i] = i % 4 === 3 ? 1 : 0;
  }

  /** `drift` carries everything along, and `groundY` is the ground's height at a place. */
  burst(drift: Vector3, groundY: (place: Vector3) => number): void {
    this.pieces.forEach(({ centre, rest, halfThickness }, i) => {
      const bearing = Math.atan2(centre.z, centre.x) + (i < 4 ? 2 * i : scatter(i, 2) - 0.5);
      const reachM = i === 0 ? 0.4 : SCATTER_M * (0.2 + 0.8 * scatter(i, 3) ** 1.5);
      rest.set(Math.cos(bearing), 0, Math.sin(bearing)).add(drift).multiplyScalar(reachM);
      rest.y = 0;
      rest.y = groundY(rest) + halfThickness;
    });
  }

  fly(afterS: number, gravity: number): void {
    const pull = MathUtils.clamp(gravity, 1, 15);
    for (let i = 0; i < this.pieces.length; i++) {
      const piece = this.pieces[i];
      if (!piece) continue;
      const peakM = i === 0 ? 0.4 : 1.5 + 9 * scatter(i, 4) ** 2;
      const share = Math.min(afterS / Math.sqrt((8 * peakM) / pull), 1);
      axis.set(scatter(i, 5) - 0.5, scatter(i, 6) - 0.5, scatter(i, 7) - 0.5).normalize();
      const somersaults = i === 0 ? 0 : 1 + (i % 2);
      turn.identity().slerp(piece.lying, share);
      turn.premultiply(tumble.setFromAxisAngle(axis, 2 * Math.PI * somersaults * share));
      turn.toArray(this.turns, 4 * i);
      at.lerpVectors(piece.centre, piece.rest, share);
      at.y += 4 * peakM * share * (1 - share);
      at.sub(axis.copy(piece.centre).applyQuaternion(turn)).toArray(this.shifts, 3 * i);
    }
  }
}
