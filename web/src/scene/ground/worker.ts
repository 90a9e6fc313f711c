/** Builds the chunks of one ground. */

import type { Ground } from "../../engine/generated/engine";
import type { ChunkOrder, Order, Reply } from "./messages";
import { openGround } from "./open";

let ground: Ground | undefined;

function reply(message: Reply, transfer: Transferable[] = []): void {
  self.postMessage(message, { transfer });
}

function build({ address, texels }: ChunkOrder): void {
  const [, face, level, x, y] = address;
  const chunk = ground?.chunk(face, level, x, y, texels);
  if (!chunk) throw new Error(`there is no chunk ${address}`);
  const arrays = {
    boundsM: chunk.bounds_m(),
    positionsM: chunk.positions_m(),
    colours: chunk.colours(),
    normals: chunk.normals(),
  };
  chunk.free();
  const buffers = Object.values(arrays).map((array) => array.buffer);
  reply({ kind: "chunk", address, texels, ...arrays }, buffers);
}

self.onmessage = async ({ data: order }: MessageEvent<Order>) => {
  try {
    if (order.kind === "chunk") return build(order);
    ground = await openGround(order.engine, order.world, order.files, true);
    reply({ kind: "ready" });
  } catch (error) {
    reply({ kind: "failed", message: error instanceof Error ? error.message : String(error) });
  }
};
