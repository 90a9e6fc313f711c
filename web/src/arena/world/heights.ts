import { clamp } from "../../canvas/viewport";
import type { Block } from "./block";

/** The ground's height at every point of the grid, as far as the meshes so far have shown it. */
export class Heights {
  private readonly heightsM: Float32Array;

  constructor(
    private readonly points: readonly [columns: number, rows: number],
    private readonly sizeM: number,
  ) {
    this.heightsM = new Float32Array(points[0] * points[1]);
  }

  take({ placesM, cells, indices }: Block): void {
    const corner = (at: number) => {
      const vertex = indices[at] ?? 0;
      const [x = 0, y = 0] = [cells[2 * vertex], cells[2 * vertex + 1]];
      return { x, y, z: placesM[3 * vertex + 2] ?? 0 };
    };
    for (let at = 0; at < indices.length; at += 3) {
      const [a, b, c] = [corner(at), corner(at + 1), corner(at + 2)];
      const area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
      for (let y = Math.min(a.y, b.y, c.y); y <= Math.max(a.y, b.y, c.y); y++) {
        for (let x = Math.min(a.x, b.x, c.x); x <= Math.max(a.x, b.x, c.x); x++) {
          const ofB = (x - a.x) * (c.y - a.y) - (c.x - a.x) * (y - a.y);
          const ofC = (b.x - a.x) * (y - a.y) - (x - a.x) * (b.y - a.y);
          if (ofB < 0 || ofC < 0 || ofB + ofC > area) continue;
          this.heightsM[y * this.points[0] + x] =
            a.z + (ofB * (b.z - a.z) + ofC * (c.z - a.z)) / area;
        }
      }
    }
  }

  /** Off the map, that of the nearest edge. */
  at(xM: number, yM: number): number {
    const [columns, rows] = this.points;
    const x = clamp(xM / this.sizeM, 0, 0.999999) * (columns - 1);
    const y = clamp(yM / this.sizeM, 0, 0.999999) * (rows - 1);
    const along = (row: number) => {
      const at = row * columns + Math.floor(x);
      return (this.heightsM[at] ?? 0) * (1 - (x % 1)) + (this.heightsM[at + 1] ?? 0) * (x % 1);
    };
    return along(Math.floor(y)) * (1 - (y % 1)) + along(Math.floor(y) + 1) * (y % 1);
  }
}
