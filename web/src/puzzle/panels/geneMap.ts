import { corners, Pen } from "../../canvas/pen";
import { Surface } from "../../canvas/surface";
import { el, setText } from "../../design/dom";
import { fixed } from "../../design/format";
import { COLOURS } from "../colours";
import type { Mutation, Point, Portrait } from "../types";

const LEFT_PX = 62;
const RIGHT_PX = 8;

export interface Strand {
  name: string;
  colour: string;
  portrait: Portrait;
  mutations: readonly Mutation[];
}

export const signed = (value: number) => (value > 0 ? "+" : "") + fixed(value, 0);

/** Chromosomes as rows of genes: a bar for each change of angle, over a mark for each of power. */
export class GeneMap {
  readonly root: HTMLElement;
  /** The gene under the pointer. */
  pointed: number | null = null;
  private readonly surface = new Surface("The genes", "picks", () => this.paint());
  private readonly hint = el("span");
  private strands: readonly Strand[] = [];

  constructor(
    private readonly maxTurn: number,
    onPoint: () => void,
  ) {
    const { canvas } = this.surface;
    const caption = el("figcaption", {}, el("span", "caption", "Genes"), this.hint);
    this.root = el("figure", "chart genes", caption, el("div", {}, canvas));
    const point = (event: PointerEvent) => {
      const place = Math.floor((this.surface.placeOf(event)[0] - LEFT_PX) / this.cellPx);
      const isOn = event.type !== "pointerleave" && place >= 0 && place < this.length;
      this.pointed = isOn ? place : null;
      this.paint();
      onPoint();
    };
    for (const type of ["pointerdown", "pointermove", "pointerleave"] as const) {
      canvas.addEventListener(type, point);
    }
  }

  get length(): number {
    return Math.max(1, ...this.strands.map(({ portrait }) => portrait.genes.length));
  }

  private get cellPx(): number {
    return (this.surface.size[0] - LEFT_PX - RIGHT_PX) / this.length;
  }

  show(strands: readonly Strand[]): void {
    this.strands = strands;
    this.paint();
  }

  private describe(): string {
    const { pointed } = this;
    if (pointed === null) {
      return "Bars: change of angle. ▲▼: change of power. Boxed: mutated. Lit: repaired.";
    }
    const genes = this.strands.map(({ name, portrait }) => {
      const gene = portrait.genes[pointed];
      return `${name} ${gene ? `${signed(gene[0])}° ${signed(gene[1])}` : "has ended"}`;
    });
    return `Turn ${pointed + 1}: ${genes.join(" · ")}`;
  }

  private paint(): void {
    setText(this.hint, this.describe());
    const context = this.surface.cleared();
    if (!context) return;
    const [cellPx, rowPx] = [this.cellPx, this.surface.size[1] / this.strands.length];
    for (const [row, strand] of this.strands.entries()) {
      // Across in genes, and up from 0 to 1 within the row.
      const toPx = ([x, y]: Point): Point => [LEFT_PX + x * cellPx, (row + 1 - y) * rowPx];
      this.paintStrand(new Pen(context, toPx), strand);
    }
  }

  private paintStrand(pen: Pen, { name, colour, portrait, mutations }: Strand): void {
    const { genes, repaired } = portrait;
    const middle = 0.62;
    pen.text([0, 0.5], name, { align: "right", shift: [-8, 0], colour });
    pen.box([0, 0.05], [genes.length, 0.95], COLOURS.ink, 0.04);
    if (this.pointed !== null) pen.box([this.pointed, 0], [this.pointed + 1, 1], COLOURS.ink, 0.2);
    if (repaired) pen.box([genes.length - 1, 0.05], [genes.length, 0.95], COLOURS.ink, 0.3);
    for (const [at, [turn, throttle]] of genes.entries()) {
      const top = middle + (0.3 * turn) / this.maxTurn;
      pen.box([at + 0.12, middle - 0.012], [at + 0.88, middle + 0.012], colour, 0.4);
      pen.box([at + 0.12, middle], [at + 0.88, top], colour);
      const [base, tip] = [0.19 - 0.08 * throttle, 0.19 + 0.08 * throttle];
      const mark: Point[] = [
        [at + 0.15, base],
        [at + 0.5, tip],
        [at + 0.85, base],
      ];
      pen.fill(mark, COLOURS.ink, 0.85);
    }
    for (const { from, to, change } of mutations.filter(({ from }) => from < genes.length)) {
      // Turns that were cut out leave only a seam.
      const end = change.kind === "skip" ? from + 0.1 : Math.min(to, genes.length);
      pen.line(corners([from, 0.05], [end, 0.95]), { colour: COLOURS.ink, width: 1.5 });
    }
  }
}
