/** Builds the chunks of one ground, or plans them. */

import { ChunkPlanner, type Ground } from "../../engine/generated/engine";
import { buildChunk } from "./build";
import type { Order, Reply } from "./messages";
import { openGround } from "./open";
import { planChunks } from "./plan";

let ground: Ground | undefined;
let planner: ChunkPlanner | undefined;

function reply(message: Reply, transfer: Transferable[] = []): void {
  self.postMessage(message, { transfer });
}

self.onmessage = async ({ data: order }: MessageEvent<Order>) => {
  try {
    if (order.kind === "ground") {
      ground = await openGround(order.engine, order.world, order.files, order.job === "build");
      if (order.job === "plan") planner = new ChunkPlanner(ground);
      reply({ kind: "ready" });
    } else if (order.kind === "plan") {
      if (planner) reply(planChunks(planner, order));
    } else if (ground) {
      const chunk = buildChunk(ground, order);
      reply(chunk, [chunk.positionsM.buffer, chunk.colours.buffer, chunk.normals.buffer]);
    }
  } catch (error) {
    reply({ kind: "failed", message: error instanceof Error ? error.message : String(error) });
  }
};
