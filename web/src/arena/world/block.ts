const FORMAT = 1;
const HEADER_BYTES = 32;

/** A square of the ground's mesh. */
export interface Block {
  /** Of each vertex: x, y and z. */
  placesM: Float32Array;
  /** Of each vertex: its column and row in the whole map's grid. */
  cells: Uint16Array;
  indices: Uint16Array;
}

/** The bytes are those of `Block::to_bytes` in crates/terrain/src/flat. */
export function readBlock(bytes: ArrayBuffer): Block {
  const header = new DataView(bytes);
  const word = (index: number) => header.getUint32(4 * index, true);
  if (bytes.byteLength < HEADER_BYTES || word(0) !== FORMAT) throw new Error("not a mesh block");
  const [vertices, triangles] = [word(1), word(2)];
  const indicesAt = HEADER_BYTES + 4 * vertices;
  const heightsM = new Float32Array(bytes, HEADER_BYTES, vertices);
  const offsets = new Uint8Array(bytes, indicesAt + 6 * triangles, 2 * vertices);
  const cells = Uint16Array.from(offsets, (offset, at) => word(3 + (at % 2)) + offset);
  const [cellXM, cellYM] = [header.getFloat32(20, true), header.getFloat32(24, true)];
  const placesM = new Float32Array(3 * vertices);
  heightsM.forEach((heightM, at) => {
    placesM[3 * at] = (cells[2 * at] ?? 0) * cellXM;
    placesM[3 * at + 1] = (cells[2 * at + 1] ?? 0) * cellYM;
    placesM[3 * at + 2] = heightM;
  });
  return { placesM, cells, indices: new Uint16Array(bytes, indicesAt, 3 * triangles) };
}
