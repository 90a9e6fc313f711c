import { groundRangeM } from "../../aids/notes";
import {
  AID_COLOURS,
  AID_STROKES,
  DANGER_COLOUR,
  GLYPHS,
  type Glyph,
  type PathName,
} from "../../aids/palette";
import { distance, sentence, spaced, speed } from "../../design/format";
import type { Aids, Frame, Path, Vector, Waypoint, World } from "../../engine/types";
import { length, scale } from "../../engine/vector";
import type { Lens } from "../lens";
import type { Plane } from "../plane";
import {
  along,
  angleOf,
  between,
  gap,
  holds,
  minus,
  type Point,
  plus,
  polar,
  size,
  times,
  turned,
} from "../point";
import type { Labels } from "./labels";
import { fill, INK, type Pen, polygon, strokeEdged, trace } from "./pen";

/** A mark nearer the craft than this would only hide it. */
const CROWDED_PX = 16;
const CROWDED_M = 2.2;

/** Where a mark's words go, as a turn from the vertical there. Paths are mostly steep. */
const [ABOVE, RIGHT, BELOW, LEFT] = [0, Math.PI / 2, Math.PI, -Math.PI / 2];

/** A path ends where the craft's middle does, which is a leg's length up. */
function groundUnder({ site_m, height_m }: Waypoint, world: World): Vector {
  return scale(site_m, 1 - Math.min(height_m, world.touchdown.height_m) / length(site_m));
}

/** Draws the predictions, with a mark and a few words where each ends. */
export class AidPainter {
  private readonly craftM: Point;

  constructor(
    private readonly pen: Pen,
    private readonly lens: Lens,
    private readonly plane: Plane,
    private readonly labels: Labels,
    private readonly frame: Frame,
  ) {
    this.craftM = plane.place(frame.position_m);
  }

  paths(aids: Aids): void {
    for (const name of ["coast", "nearest_landing", "hardest_braking"] as const) {
      const path = aids[name]?.path_m;
      if (path) this.path(path, name);
    }
  }

  /** In order of importance, since the first labels get the best places. */
  marks(aids: Aids, world: World): void {
    const { coast, hardest_braking: braking, nearest_landing: landing, last_burn: burn } = aids;
    if (burn) this.mark(burn.site_m, "last_burn", AID_COLOURS.last_burn, "Last burn", RIGHT);
    if (coast?.impact) {
      const words = `Impact ${spaced(speed(coast.impact.speed_m_s))}`;
      this.mark(groundUnder(coast.impact, world), "impact", AID_COLOURS.coast, words, BELOW);
    }
    if (landing)
      this.mark(
        groundUnder(landing.end, world),
        "landing",
        AID_COLOURS.nearest_landing,
        "Nearest landing",
        BELOW,
      );
    if (braking?.ending === "stops") {
      const words = `Stops ${spaced(distance(braking.end.height_m))} up`;
      this.mark(braking.end.site_m, "stop", AID_COLOURS.hardest_braking, words, LEFT);
    } else if (braking && braking.ending !== "time_limit") {
      const words = braking.ending === "runs_dry" ? "Runs dry" : "Cannot stop";
      this.mark(braking.end.site_m, "crash", DANGER_COLOUR, words, LEFT);
    }
    if (coast) this.apsides(aids, world);
  }

  target(targetM: Vector): void {
    const { pen, lens } = this;
    const placeM = this.plane.place(targetM);
    const [foot, up] = [lens.show(placeM), lens.carry(polar(1, angleOf(placeM)))];
    const top = plus(foot, times(up, 26));
    polygon(pen, [foot, top]);
    strokeEdged(pen, AID_COLOURS.target, 1.6);
    polygon(pen, [
      top,
      plus(between(top, foot, 0.2), polar(13, angleOf(up) + Math.PI / 2)),
      between(top, foot, 0.4),
    ]);
    fill(pen, AID_COLOURS.target);
    const away = spaced(distance(groundRangeM(this.frame.position_m, targetM)));
    this.labels.put(
      this.frame.outcome ? "Target" : `Target ${away}`,
      AID_COLOURS.target,
      top,
      up,
      6,
    );
  }

  /** Only those that the craft will reach. */
  private apsides({ conic, coast }: Aids, world: World): void {
    const rises = this.frame.descent_rate_m_s < 0;
    const isBound = conic.apoapsis_m !== null;
    const apsides = [
      ["apoapsis", conic.apoapsis_site_m, conic.apoapsis_altitude_m, rises || !coast?.impact],
      [
        "periapsis",
        conic.periapsis_site_m,
        conic.periapsis_altitude_m,
        !coast?.impact && (isBound || !rises),
      ],
    ] as const;
    for (const [name, siteM, altitudeM, isAhead] of apsides) {
      // Air bends the path away from the conic.
      if (!siteM || altitudeM === null || !isAhead) continue;
      if (coast?.impact && altitudeM < (world.atmosphere?.top_m ?? 0)) continue;
      this.mark(siteM, name, INK.soft, `${sentence(name)} ${spaced(distance(altitudeM))}`, ABOVE);
    }
  }

  private path(path: Path, name: PathName): void {
    const placesM = this.plane.trace(path);
    // A prediction is a step or more old, so it is joined to the craft where that is now.
    const ahead = placesM.findIndex((placeM, at) => {
      const run = minus(placesM[at + 1] ?? placeM, placeM);
      return at > 0 && along(minus(placeM, this.craftM), run) >= 0;
    });
    trace(this.pen, this.lens, [this.craftM, ...placesM.slice(Math.max(ahead, 1))]);
    const { width, dash, gap: space } = AID_STROKES[name];
    // Round caps lengthen each dash by the line's width.
    const dashes = space > 0 ? [Math.max(dash - width, 0.01), space + width] : [];
    strokeEdged(this.pen, AID_COLOURS[name], 0.85 * width, dashes);
  }

  private mark(siteM: Vector, glyph: Glyph, colour: string, words: string, sideRad: number): void {
    const { pen, lens } = this;
    const placeM = this.plane.place(siteM);
    const apart = gap(placeM, this.craftM) * lens.pixelsAMetre;
    const [at, up] = [lens.show(placeM), lens.carry(times(placeM, 1 / size(placeM)))];
    const crowded = Math.max(CROWDED_PX, CROWDED_M * lens.pixelsAMetre);
    if (apart < crowded || !holds(lens.box, at)) return;
    const shape = new Path2D(GLYPHS[glyph]);
    pen.save();
    pen.translate(...at);
    pen.rotate(angleOf(up) + Math.PI / 2);
    for (const [style, width] of [
      [INK.night, 4],
      [colour, 2],
    ] as const) {
      Object.assign(pen, { strokeStyle: style, lineWidth: width });
      pen.stroke(shape);
    }
    pen.restore();
    if (apart > 2.5 * CROWDED_PX) this.labels.put(words, colour, at, turned(up, sideRad));
    this.labels.keepClear(at, 8);
  }
}
