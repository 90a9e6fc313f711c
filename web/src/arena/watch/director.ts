import { levelDistance } from "../bearings";
import type { CraftView, Place, Snapshot } from "../protocol";
import { teamOf } from "../teams";

/** A shot: of a craft, or of the whole map. The camera circles slowly from where it starts. */
export interface Cut {
  craft: number | null;
  turnDeg: number;
  downDeg: number;
  distanceM: number;
  driftDegS: number;
}

const SHOT_S = 12;
/** A crash may cut a shot short, but not one that has only just begun. */
const LEAST_SHOT_S = 4;
const OVERVIEW_EVERY = 6;
const REMEMBERED_TEAMS = 4;
const OVERVIEW: Cut = { craft: null, turnDeg: 10, downDeg: 30, distanceM: 12_500, driftDegS: 1.5 };
const ANGLES = [
  { turnDeg: -50, downDeg: 9, distanceM: 30, driftDegS: 3 },
  { turnDeg: 150, downDeg: 10, distanceM: 26, driftDegS: -4 },
  { turnDeg: 20, downDeg: 16, distanceM: 80, driftDegS: 2 },
  { turnDeg: -130, downDeg: 11, distanceM: 34, driftDegS: 4 },
] as const;

/** How much is likely to happen to a craft in the next few seconds. */
export function interest(craft: CraftView, padPlace: (pad: number) => Place): number {
  const { position_m, velocity_m_s = [0, 0, 0], status, job } = craft;
  if (!position_m) return -Infinity;
  if (status === "crashed") return 10;
  if (status === "landed") return job ? 1 : -5;
  const toGoM = job
    ? levelDistance(position_m, padPlace(job.loaded ? job.to : job.from))
    : Infinity;
  const arriving = toGoM < 350 ? (job?.loaded ? 3 : 1.5) : 0;
  return 2 + arriving + Math.min(Math.hypot(...velocity_m_s) / 50, 1);
}

/** Chooses what a projector shows: crashes, deliveries about to be made, and each team in turn. */
export class Director {
  private cut = OVERVIEW;
  private ageS = Infinity;
  private count = 0;
  private readonly lastTeams: number[] = [];
  private readonly shownWrecks = new Set<number>();

  constructor(private readonly padPlace: (pad: number) => Place) {}

  /** The same object until it cuts. */
  direct({ craft }: Snapshot, elapsedS: number): Cut {
    this.ageS += elapsedS;
    for (const wreck of this.shownWrecks) {
      if (craft[wreck]?.status !== "crashed") this.shownWrecks.delete(wreck);
    }
    const subject = this.cut.craft === null ? undefined : craft[this.cut.craft];
    if (this.cut.craft !== null && subject?.status === "crashed")
      this.shownWrecks.add(this.cut.craft);
    const isNews = ({ status, position_m }: CraftView, number: number) =>
      status === "crashed" && position_m !== undefined && !this.shownWrecks.has(number);
    const mayBreakIn =
      this.ageS > LEAST_SHOT_S && subject?.status !== "crashed" && craft.some(isNews);
    const isHidden = subject !== undefined && !subject.position_m;
    if (this.ageS < SHOT_S && !mayBreakIn && !isHidden) return this.cut;

    let best = { number: -1, worth: -Infinity };
    craft.forEach((view, number) => {
      if (this.shownWrecks.has(number)) return;
      const staleness = this.lastTeams.lastIndexOf(teamOf(number)) + 1;
      const worth = interest(view, this.padPlace) - 1.5 * staleness;
      if (worth > best.worth) best = { number, worth };
    });
    const isWide = best.number < 0 || (++this.count % OVERVIEW_EVERY === 0 && !mayBreakIn);
    const angle = ANGLES[this.count % ANGLES.length] ?? ANGLES[0];
    this.cut = isWide ? { ...OVERVIEW } : { ...angle, craft: best.number };
    this.ageS = 0;
    if (!isWide && this.lastTeams.push(teamOf(best.number)) > REMEMBERED_TEAMS)
      this.lastTeams.shift();
    return this.cut;
  }
}
