/** Builds the chunks of one ground. */

import type { Ground } from "../../engine/generated/engine";
import { buildChunk } from "./build";
import type { Order, Reply } from "./messages";
import { openGround } from "./open";

let ground: Ground | undefined;

function reply(message: Reply, transfer: Transferable[] = []): void {
  self.postMessage(message, { transfer });
}

self.onmessage = async ({ data: order }: MessageEvent<Order>) => {
  try {
    if (order.kind === "ground") {
      ground = await openGround(order.engine, order.world, order.files, true);
      reply({ kind: "ready" });
    } else if (ground) {
      const chunk = buildChunk(ground, order);
      reply(chunk, [chunk.positionsM.buffer, chunk.colours.buffer, chunk.normals.buffer]);
    }
  } catch (error) {
    reply({ kind: "failed", message: error instanceof Error ? error.message : String(error) });
  }
};
