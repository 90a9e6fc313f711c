import { clock, fixed } from "../design/format";
import {
  type Contest,
  type CraftView,
  type Happening,
  type MissionKind,
  TICKS_PER_S,
} from "./protocol";

export const MISSIONS: Record<MissionKind, string> = {
  lift_off: "Lift off",
  hover: "Hover",
  turn: "Turn",
  fly_to: "Fly to a point",
  land: "Land",
  deliver: "Deliver",
};

const CRASHES: Record<string, string> = {
  hit_ground: "hit the ground",
  hit_object: "hit a landmark",
  hit_craft: "collided",
  rotor_strike: "struck the rotor",
  water: "ditched",
  out_of_fuel: "ran out of fuel",
  left_map: "left the map",
};

/** Whole seconds, such as 3:07 or 1:02:03. */
export const gameTime = (ticks: number) =>
  clock(Math.max(ticks, 0) / TICKS_PER_S).replace(/\.\d$/, "");

export const money = (amount: number) => fixed(amount, 0);
export const gain = (amount: number) => (amount > 0 ? "+" : "") + money(amount);

export const range = (metres: number) =>
  metres < 1000 ? `${fixed(metres, 0)}\u00a0m` : `${fixed(metres / 1000, 1)}\u00a0km`;

export const contestClock = ({ end_tick }: Contest, tick: number) =>
  end_tick === null || tick >= end_tick ? gameTime(tick) : `${gameTime(end_tick - tick)} left`;

/** What a craft did, and what it won or lost by it. Null for what is not news. */
export function tell(what: Happening): { text: string; amount: number } | null {
  switch (what.event) {
    case "delivered":
      return { text: "delivered", amount: what.pay };
    case "mission_passed":
      return { text: `passed “${MISSIONS[what.mission]}”`, amount: what.pay };
    case "failed":
      return { text: "failed a job", amount: -what.fine };
    case "crashed":
      return { text: CRASHES[what.cause] ?? "crashed", amount: -what.fine };
    default:
      return null;
  }
}

export function doing({ status, job, position_m, mode }: CraftView): string {
  if (status === "crashed") return "Crashed";
  if (!position_m) return "In the blind zone";
  if (mode === "failsafe") return status === "landed" ? "Parked" : "Flown by the failsafe";
  if (!job) return status === "landed" ? "On the ground" : "Flying, with no job";
  if (!job.loaded) return `Fetching cargo from pad ${job.from}`;
  return `Carrying ${job.cargo_kg} kg to pad ${job.to}, for ${money(job.pay)}`;
}
