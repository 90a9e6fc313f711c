import { clamp } from "../../canvas/viewport";

const MOST_ROWS = 16;
const FEWEST_ROWS = 8;

export interface Placing {
  team: number;
  /** From 1. Teams with the same score share one. */
  rank: number;
  score: number;
}

/** Best first. */
export function ranking(scores: readonly number[]): Placing[] {
  const order = scores.map((score, team) => ({ team, score }));
  order.sort((a, b) => b.score - a.score || a.team - b.team);
  let rank = 0;
  return order.map((entry, place) => {
    if (entry.score !== order[place - 1]?.score) rank = place + 1;
    return { ...entry, rank };
  });
}

/** By team: the places that it has gained. Teams that were level held all their places in common. */
export function placesGained(before: readonly number[], now: readonly number[]): number[] {
  const gained = now.map(() => 0);
  for (const { team, rank } of ranking(now)) {
    const had = before[team] ?? 0;
    const best = 1 + before.filter((score) => score > had).length;
    const worst = before.filter((score) => score >= had).length;
    gained[team] = clamp(rank, best, worst) - rank;
  }
  return gained;
}

/** On a wide screen: how many columns and rows a page has, and how many pages take turns. */
export function layoutFor(teams: number): { columns: number; rows: number; pages: number } {
  const columns = teams > 12 ? 2 : 1;
  const pages = Math.max(Math.ceil(teams / (columns * MOST_ROWS)), 1);
  return { columns, rows: Math.max(Math.ceil(teams / (columns * pages)), FEWEST_ROWS), pages };
}
