import type { Mutation } from "../types";

/** Where each mutation lies in the finished child, once later ones have put turns in or cut them out. */
export function asFinallyPlaced(mutations: readonly Mutation[]): Mutation[] {
  const moved = (place: number, { from, to, change }: Mutation) => {
    if (place < from) return place;
    if (change.kind === "delay") return place + to - from;
    return change.kind === "skip" ? Math.max(place - (to - from), from) : place;
  };
  return mutations.map((mutation, order) => {
    const later = mutations.slice(order + 1);
    const from = later.reduce(moved, mutation.from);
    // What was cut out has no end to move, and keeps its length for the telling.
    const isCut = mutation.change.kind === "skip";
    const to = isCut
      ? from + mutation.to - mutation.from
      : later.reduce(moved, mutation.to - 1) + 1;
    return { ...mutation, from, to };
  });
}
