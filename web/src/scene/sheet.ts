import { BufferGeometry, Float32BufferAttribute } from "three";

/** One triangle that covers the screen. */
export function screenTriangle(): BufferGeometry {
  const corners = new Float32BufferAttribute([-1, -1, 0, 3, -1, 0, -1, 3, 0], 3);
  return new BufferGeometry().setAttribute("position", corners);
}

/** Grids with x and y from 0 to 1, one for each z, that a vertex shader bends into shape. */
export function sheets(columns: number, rows: number, zs: readonly number[]): BufferGeometry {
  const positions: number[] = [];
  const indices: number[] = [];
  for (const z of zs) {
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        const here = positions.length / 3;
        const above = here + columns + 1;
        positions.push(column / columns, row / rows, z);
        if (row < rows && column < columns) {
          indices.push(here, here + 1, above, above, here + 1, above + 1);
        }
      }
    }
  }
  const geometry = new BufferGeometry().setIndex(indices);
  return geometry.setAttribute("position", new Float32BufferAttribute(positions, 3));
}
