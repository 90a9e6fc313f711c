import type { Vector3 } from "three";
import { el } from "../../design/dom";
import { Labels } from "../../side/paint/labels";
import { circle, fill, glow, INK, type Pen, type Rgb, rgba, stroke } from "../../side/paint/pen";
import { type Box, gap, holds, type Point, ramp } from "../../side/point";
import { type Atlas, HOME, LANDER, type Spot } from "../atlas";
import { decades } from "../bearings";
import type { Line } from "../engine/types";
import type { Picture } from "../picture";
import { inkOf, lookOf, starColour } from "../picture/looks";
import { hides, openness, type Sighting } from "../picture/sightings";
import { type DrawnLine, layOut, paintLine } from "./lines";

const MOST_LABELS = 14;
/** A mark this near to a more important one goes without a label. */
const CROWDED_PX = 9;
/** Other systems are named only this far apart, or their names would hide the galaxy. */
const SPARSE_PX = 120;
const REACH_PX = 22;

/** Something that can be picked. The most important come first. */
export interface Mark {
  spot: Spot;
  name: string;
  at: Point;
  radiusPx: number;
  isFollowed: boolean;
  /** The dot or glow that stands for it, and how much of that shows. */
  ink: Rgb;
  dot: number;
  glow: number;
  wantsLabel: boolean;
}

/** What is drawn flat over the picture: orbit lines, dots and labels. */
export class Marks {
  readonly canvas = el("canvas", "marks");
  marks: Mark[] = [];
  lines: DrawnLine[] = [];
  hasLabels = true;
  private balls: Sighting[] = [];

  constructor(
    private readonly atlas: Atlas,
    private readonly picture: Picture,
  ) {}

  arrange(lines: readonly Line[], followed: Spot): void {
    const { atlas, picture } = this;
    const open = openness(atlas, picture.lens);
    const isClear = open > 0 && picture.globes.starlight > 0.5;
    this.balls = picture.sightings.filter(({ radiusPx }) => radiusPx > 3);
    this.lines = isClear ? lines.map((line) => layOut(line, atlas, picture.lens)) : [];
    const bodies = isClear ? this.bodyMarks(followed, open) : [];
    const systems = picture.globes.starlight > 0.5 ? this.systemMarks(followed, open) : [];
    const ranked = open > 0.5 ? [bodies, systems] : [systems, bodies];
    this.marks = [...this.landerMarks(followed), ...ranked.flat()];
  }

  /** What a tap at this point means. */
  pick(point: Point): Spot | null {
    const off = ({ at, radiusPx }: Mark) => Math.max(gap(at, point) - radiusPx, 0);
    const near = this.marks.filter((mark) => off(mark) < REACH_PX);
    // A ball yields to the dots in front of it, and a lesser dot to one that it is all but on.
    const cost = (mark: Mark) =>
      (mark.radiusPx > REACH_PX ? REACH_PX : off(mark)) + (near.indexOf(mark) > 0 ? 3 : 0);
    return near.toSorted((a, b) => cost(a) - cost(b))[0]?.spot ?? null;
  }

  draw(panels: readonly Box[]): void {
    const { canvas, atlas } = this;
    const { lens } = this.picture;
    const { right: width, bottom: height } = lens.box;
    const ratio = Math.min(devicePixelRatio, 2);
    const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
    if (canvas.width !== across || canvas.height !== down)
      [canvas.width, canvas.height] = [across, down];
    const pen = canvas.getContext("2d");
    if (!pen) return;
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    pen.clearRect(0, 0, width, height);
    pen.lineJoin = "round";
    const followed = this.marks.find((mark) => mark.isFollowed && !mark.spot.isLander);
    const body = followed && atlas.bodyOf(followed.spot);
    for (const line of this.lines) paintLine(pen, line, atlas, lens, line.body === body);
    this.clearBalls(pen);
    const first = this.marks.slice(0, MOST_LABELS);
    this.marks.forEach((mark, rank) => {
      // Dots that are all but on a greater one give way to it.
      const gaps = first.slice(0, rank).map(({ at }) => gap(at, mark.at));
      const isWhole = mark.spot.body === null && mark.spot.system === atlas.system;
      paintMark(pen, mark, isWhole ? 1 : ramp(Math.min(...gaps, CROWDED_PX), 3, CROWDED_PX));
    });
    if (this.hasLabels) this.label(new Labels(pen, lens.box, panels));
  }

  private clearBalls(pen: Pen): void {
    pen.globalCompositeOperation = "destination-out";
    pen.beginPath();
    for (const { seenM, radiusPx } of this.balls) {
      if (-seenM.z > 0.5 * seenM.length())
        circle(pen, this.picture.lens.project(seenM), radiusPx + 1);
    }
    fill(pen, "#000");
    pen.globalCompositeOperation = "source-over";
  }

  private label(labels: Labels): void {
    const named: Mark[] = [];
    for (const mark of this.marks) {
      if (named.length === MOST_LABELS) break;
      const roomPx = mark.glow > 0 ? SPARSE_PX : CROWDED_PX;
      const isCrowded = ({ at, radiusPx }: Mark) =>
        radiusPx < REACH_PX && gap(at, mark.at) < roomPx;
      if (mark.wantsLabel && !named.some(isCrowded)) named.push(mark);
    }
    for (const { at, radiusPx } of named) labels.keepClear(at, Math.min(radiusPx, 12) + 3);
    for (const { name, at, radiusPx, isFollowed } of named) {
      labels.put(name, isFollowed ? INK.accent : INK.plain, at, [1, -0.25], radiusPx + 9);
    }
  }

  /** Where a point is on the screen, unless it is off it, or behind a ball other than its own. */
  private place(seenM: Vector3, own?: number): Point | null {
    const { lens } = this.picture;
    if (seenM.z >= 0 || this.balls.some((ball) => ball.body !== own && hides(ball, seenM)))
      return null;
    const at = lens.project(seenM);
    return holds(lens.box, at, 20) ? at : null;
  }

  private bodyMarks(followed: Spot, open: number): Mark[] {
    const { atlas } = this;
    const chosen = atlas.bodyOf(followed);
    const weight = ({ body, member }: Sighting) =>
      body === chosen && !this.isUnder(body) ? 1e99 : member.mu_m3_s2;
    return this.picture.sightings
      .toSorted((a, b) => weight(b) - weight(a))
      .flatMap(({ body, member, seenM, radiusPx }) => {
        const at = this.place(seenM, body);
        if (!at) return [];
        // What is far beyond the picture's scale is one more star.
        const near = 1 - decades(seenM.length() / this.picture.lens.rangeM, 10, 100);
        const dot = member.is_star
          ? 0
          : open * (0.25 + 0.75 * near) * (1 - decades(radiusPx, 1.2, 3));
        const [spot, ink] = [
          { system: atlas.system, body: member.name },
          inkOf(lookOf(member).pale),
        ];
        const wantsLabel =
          open > 0.5 && radiusPx < 70 && (near > 0.5 || radiusPx > 0.5 || member.is_star);
        return {
          spot,
          name: member.name,
          at,
          radiusPx,
          isFollowed: body === chosen,
          ink,
          dot,
          glow: 0,
          wantsLabel,
        };
      });
  }

  /** Whether a body is lost in the dot of the one that it orbits. */
  private isUnder(body: number): boolean {
    const { sightings, lens } = this.picture;
    const [own, primary] = [sightings[body], sightings[this.atlas.roster[body]?.primary ?? -1]];
    if (!own || !primary || primary.seenM.z >= 0 || own.radiusPx > CROWDED_PX) return false;
    return gap(lens.project(own.seenM), lens.project(primary.seenM)) < CROWDED_PX;
  }

  private systemMarks(followed: Spot, open: number): Mark[] {
    const { atlas } = this;
    const { lens } = this.picture;
    const marks = atlas.systems.flatMap(({ name, mu_m3_s2 }, system) => {
      const spot = { system, body: null };
      const placeM = atlas.spotM(spot);
      const away = placeM.distanceTo(lens.focusM) / lens.rangeM;
      const at = this.place(lens.see(placeM));
      const isPresent = system === atlas.system;
      // Those that are far beyond the picture's scale would only be in the way.
      const glow = isPresent ? 1 - open : 1 - decades(away, 6, 40);
      if (!at || glow === 0) return [];
      const title = system === HOME && name === "solar-system" ? "Solar system" : name;
      const isFollowed = system === followed.system;
      const ink = inkOf(starColour(mu_m3_s2));
      const wantsLabel = open <= 0.5 && (isFollowed || away < 8);
      const mark = {
        spot,
        name: title,
        at,
        radiusPx: 0,
        isFollowed,
        ink,
        dot: 0,
        glow,
        wantsLabel,
      };
      return { mark, rank: isFollowed ? 0 : away };
    });
    return marks.sort((a, b) => a.rank - b.rank).map(({ mark }) => mark);
  }

  private landerMarks(followed: Spot): Mark[] {
    const { atlas, picture } = this;
    const mars = picture.sightings[(atlas.hasLander ? atlas.bodyOf(LANDER) : undefined) ?? -1];
    if (!mars || mars.radiusPx < 40) return [];
    const seenM = picture.lens.see(atlas.spotM(LANDER));
    const isFacing = seenM.clone().sub(mars.seenM).dot(seenM) < 0;
    const at = isFacing && seenM.length() > 300 ? this.place(seenM, mars.body) : null;
    if (!at) return [];
    const isFollowed = followed.isLander === true;
    return [
      {
        spot: LANDER,
        name: "Lander",
        at,
        radiusPx: 0,
        isFollowed,
        ink: [255, 255, 255],
        dot: 1,
        glow: 0,
        wantsLabel: true,
      },
    ];
  }
}

function paintMark(pen: Pen, mark: Mark, shown: number): void {
  const { at, ink, radiusPx } = mark;
  glow(pen, at, 7, ink, 0.55 * shown * mark.glow);
  pen.beginPath();
  circle(pen, at, mark.glow > 0 ? 1.5 : 2.2);
  fill(pen, rgba(mark.glow > 0 ? [255, 250, 240] : ink, shown * Math.max(mark.dot, mark.glow)));
  if (!mark.isFollowed || radiusPx > 12) return;
  pen.beginPath();
  circle(pen, at, radiusPx + 6.5);
  stroke(pen, INK.accent, 1.2);
}
