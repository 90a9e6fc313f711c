import { setAttribute, svg } from "../design/dom";
import type { Pair } from "./draft";
import type { Viewport } from "./viewport";
import type { Workpiece } from "./workpiece";

const LANDER = "M0-9 7 7 0 3.5-7 7z";
const LABEL_GAP_PX = 24;

/** The drawing of the world, with its handles. */
export class Picture {
  private readonly shade = svg(
    "radialGradient",
    { id: "editor-rock", gradientUnits: "userSpaceOnUse" },
    svg("stop", { offset: "0.3", class: "core" }),
    svg("stop", { offset: "1", class: "soil" }),
  );
  private readonly coast = svg("path", { class: "coast" });
  private readonly ground = svg("path", { class: "ground" });
  private readonly gentle = svg("path", { class: "gentle" });
  private readonly pads = svg("path", { class: "pads" });
  private readonly cage = svg("path", { class: "cage" });
  private readonly centre = svg("path", { class: "centre", d: "M-6 0H6M0-6V6" });
  private readonly points = svg("g", {});
  private readonly start = svg("path", { class: "start", d: LANDER });
  private readonly startLabel = svg("text", {}, "Start");
  private readonly targetLabel = svg("text", { class: "target" }, "Target");
  private readonly ghost = svg("path", { class: "ghost", display: "none", d: "M-5 0H5M0-5V5" });
  private readonly halo = svg("circle", { class: "halo", r: "13" });
  private readonly fault = svg("circle", { class: "fault", r: "20" });
  readonly root = svg(
    "svg",
    { "aria-hidden": "true" },
    this.shade,
    this.coast,
    this.ground,
    this.gentle,
    this.pads,
    this.cage,
    this.centre,
    this.fault,
    this.halo,
    this.points,
    this.start,
    this.startLabel,
    this.targetLabel,
    this.ghost,
  );

  constructor(private readonly view: Viewport) {}

  show(work: Workpiece): void {
    const { survey, draft, selected } = work;
    const { problem, target_point } = survey;
    const [x, y] = this.view.toPx([0, 0]);
    const radiusPx = survey.radius_m * this.view.pixelsAMetre;
    for (const [name, value] of Object.entries({ cx: x, cy: y, r: 1.15 * radiusPx })) {
      setAttribute(this.shade, name, value.toFixed(1));
    }
    this.trace(this.ground, [survey.shape.ground_m], "z");
    this.trace(this.gentle, survey.gentle_m);
    this.trace(this.pads, survey.shape.pads_m);
    this.trace(this.cage, [draft.points.flatMap((point) => [point.x_m, point.y_m])], "z");
    this.trace(this.coast, [survey.coast_m]);
    this.coast.classList.toggle("hits", survey.coast_hits);
    this.showPoints(work, radiusPx);

    const [fromX = 0, fromY = 0, toX = 0, toY = 0] = survey.coast_m;
    const headingDeg = (Math.atan2(toX - fromX, toY - fromY) * 180) / Math.PI;
    this.put(this.start, survey.start_m, `rotate(${headingDeg.toFixed(1)})`);
    this.put(this.centre, [0, 0]);
    this.put(this.halo, selected === null ? null : work.placeM(selected));
    this.put(this.fault, problem?.is_start ? survey.start_m : (problem?.at_m ?? null));
    this.label(this.startLabel, survey.start_m);
    this.label(this.targetLabel, target_point === null ? null : work.placeM(target_point));
  }

  /** Where a click would add a point. */
  showGhost(atM: Pair | null): void {
    this.put(this.ghost, atM);
  }

  /** A soft point is round, and grows squarer as it hardens. */
  private showPoints(work: Workpiece, radiusPx: number): void {
    const { points } = work.draft;
    const { max_hardness, problem } = work.survey;
    while (this.points.childElementCount > points.length) this.points.lastChild?.remove();
    while (this.points.childElementCount < points.length) this.points.append(svg("rect", {}));
    const half = Math.min(Math.max(radiusPx / 55, 2.5), 5.5);
    points.forEach((point, index) => {
      const node = this.points.children[index];
      if (!node) return;
      const [x, y] = this.view.toPx([point.x_m, point.y_m]);
      const rx = half * (1 - Math.sqrt(point.hardness / max_hardness));
      const box = { x: x - half, y: y - half, width: 2 * half, height: 2 * half, rx };
      for (const [name, value] of Object.entries(box)) setAttribute(node, name, value.toFixed(1));
      const classes = [
        "point",
        point.hardness > 0 && "hard",
        index === work.selected && "selected",
        problem?.points.includes(index) && "at-fault",
      ];
      setAttribute(node, "class", classes.filter(Boolean).join(" "));
    });
  }

  private trace(path: SVGPathElement, linesM: readonly (readonly number[])[], end = ""): void {
    let text = "";
    for (const line of linesM) {
      for (let at = 0; at < line.length; at += 2) {
        const [x, y] = this.view.toPx([line[at] ?? 0, line[at + 1] ?? 0]);
        text += `${at ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`;
      }
    }
    setAttribute(path, "d", text && text + end);
  }

  private put(node: SVGElement, atM: Pair | null, more = ""): void {
    setAttribute(node, "display", atM ? "inline" : "none");
    if (atM) setAttribute(node, "transform", `translate(${this.view.toPx(atM).join(" ")}) ${more}`);
  }

  /** On the side towards the centre, where there is always room. */
  private label(node: SVGElement, atM: Pair | null): void {
    const [x, y] = atM ?? [0, 1];
    const inwards = LABEL_GAP_PX / (Math.hypot(x, y) || 1);
    this.put(node, atM, `translate(${-1.5 * x * inwards} ${y * inwards})`);
  }
}
