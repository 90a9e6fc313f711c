import { COLOURS } from "../../canvas/colours";
import type { Drag } from "../../canvas/gestures";
import type { Pen } from "../../canvas/pen";
import type { Point } from "../../canvas/point";
import { clamp } from "../../canvas/viewport";
import { button, Segments } from "../../design/buttons";
import { el, setAttribute, setFlag, setText } from "../../design/dom";
import { download } from "../../design/download";
import { keyHints } from "../../design/fields";
import { sentence } from "../../design/format";
import { clearToast, complain, messageOf, toast } from "../../design/toast";
import { UndoButtons } from "../../design/undoButtons";
import { DropZone } from "../../flight/files/drop";
import { circle } from "../map/features";
import { padKeys } from "../map/mapScreen";
import { MapPane } from "../map/pane";
import type { Place } from "../protocol";
import { Rig } from "../scene/rig";
import type { ArenaScene } from "../scene/scene";
import type { Screen } from "../screen";
import type { World } from "../world/world";
import { Draft } from "./draft";
import { added, changed, type Handle, handleAt, radiusM, spotAt, textOf, thingOf } from "./edits";
import { GroundPanel, Inspector } from "./inspector";

const TOOLS = {
  select: "Select",
  pad: "Pad",
  building: "Building",
  tower: "Tower",
  light: "Light",
  zone: "Blind zone",
};
type Tool = keyof typeof TOOLS;

const NUDGES: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
/** A press that moves less than this selects a thing, and leaves it where it is. */
const SLOP_PX = 3;

const counted = ({ length }: readonly unknown[], noun: string) =>
  `${length} ${noun}${length === 1 ? "" : "s"}`;

/** Places pads, landmarks and the blind zone. The server's engine checks each change. */
export class EditorScreen implements Screen {
  readonly root: HTMLElement;
  private readonly draft: Draft;
  private readonly pane: MapPane;
  private readonly rig = new Rig();
  private readonly preview = el("div", "preview");
  private readonly tools = new Segments("Tool", TOOLS, (tool) => this.use(tool));
  private readonly undoing = new UndoButtons((way) => this.draft.travel(way));
  private readonly save = button("Save", "pass", () => this.write(), "primary");
  private readonly verdictText = el("p", { role: "status" });
  private readonly reveal = button("Show", null, () => this.showFault());
  private readonly verdict = el("div", "verdict", this.verdictText, this.reveal);
  private readonly inspector: Inspector;
  private readonly ground: GroundPanel;
  private tool: Tool = "select";
  private framed: Handle | null = null;

  constructor(
    world: World,
    private readonly scene: ArenaScene,
  ) {
    const draft = new Draft(world, () => this.refresh());
    this.draft = draft;
    this.inspector = new Inspector(draft);
    this.ground = new GroundPanel(draft);
    this.pane = new MapPane(
      world.sizeM,
      {
        grab: (place, reachM) => this.grab(place, reachM),
        hover: (place, reachM) =>
          this.tool !== "select"
            ? "crosshair"
            : handleAt(draft.map, place, reachM)
              ? "move"
              : undefined,
        tap: ([x, y], reachM) => {
          if (this.tool !== "select" || handleAt(draft.map, [x, y], reachM)) return;
          draft.select(null);
          this.rig.lookAt([x, y, draft.world.surfaceM(x, y)]);
          this.rig.distanceM = clamp(this.rig.distanceM, 300, 2500);
        },
      },
      0.15,
    );
    const files = new DropZone(([file]) => file && this.open(file), {
      accept: ".json",
      note: "A map file",
    });
    const bar = el(
      "div",
      "transport",
      this.tools.root,
      ...this.undoing.roots,
      button("Open", "open", () => files.pick(), "quiet"),
      button(
        "Download",
        "save",
        () => download(this.fileName, textOf(draft.world.map), "application/json"),
        "quiet",
      ),
      this.save,
    );
    const keys = keyHints(
      ["1–6", "tools"],
      ["← ↑ → ↓", "nudge"],
      ["Del", "delete"],
      ["Esc", "select"],
    );
    const side = el(
      "aside",
      {},
      this.preview,
      this.verdict,
      this.inspector.root,
      this.ground.root,
      el("p", "legend", ...padKeys()),
      keys,
    );
    this.root = el("div", "split editing", bar, this.pane.root, side, files.root);
    addEventListener("keydown", (event) => this.press(event) && event.preventDefault());
    this.rig.lookAt([world.sizeM / 2, world.sizeM / 2, 0]);
    this.rig.frame(0, 35, 16_000);
    this.use("select");
    this.refresh();
  }

  enter(): void {
    this.scene.moveTo(this.preview);
    if (!this.draft.wasRestored) return;
    this.draft.review();
    toast("Your unsaved changes are back.");
  }

  frame(elapsedS: number): void {
    const { world, selected, fault } = this.draft;
    const pen = this.pane.paint(world);
    if (pen && selected) this.ring(pen, selected, COLOURS.ink, 8);
    if (pen) for (const handle of fault?.handles ?? []) this.ring(pen, handle, COLOURS.bad, 13);
    const thing = selected && thingOf(world.map, selected);
    if (thing) {
      const tallM = "height_m" in thing ? thing.height_m : 0;
      const at: Place = [
        thing.x_m,
        thing.y_m,
        ("z_m" in thing ? thing.z_m : world.surfaceM(thing.x_m, thing.y_m)) + tallM / 2,
      ];
      this.rig.lookAt(at);
      if (selected !== this.framed)
        this.rig.frame(this.rig.turnDeg, 26, 110 + 3.5 * radiusM(thing) + 1.5 * tallM);
    }
    this.framed = selected;
    this.scene.draw({ world, rig: this.rig }, elapsedS);
  }

  private get fileName(): string {
    return this.draft.world.land.contest.file?.replace(/.*[/\\]/, "") ?? "map.json";
  }

  private ring(pen: Pen, handle: Handle, colour: string, marginPx: number): void {
    const thing = thingOf(this.draft.map, handle);
    if (!thing) return;
    const outline = circle(
      [thing.x_m, thing.y_m],
      radiusM(thing) + marginPx / this.pane.view.pixelsAMetre,
    );
    pen.line(outline, { colour: COLOURS.night, width: 5, alpha: 0.6 });
    pen.line(outline, { colour, width: 2.5 });
  }

  private use(tool: Tool): void {
    this.tool = tool;
    this.tools.show(tool);
  }

  private grab(start: Point, reachM: number): Drag | null {
    const { draft, tool } = this;
    const { sizeM } = draft.world;
    const gesture = Symbol();
    if (tool === "select") {
      const handle = handleAt(draft.map, start, reachM);
      if (!handle) return null;
      draft.select(handle);
    } else {
      if (start.some((atM) => atM < 0 || atM > sizeM)) return null;
      const [map, handle] = added(draft.map, tool, start);
      draft.selected = handle;
      draft.change(map, gesture);
    }
    const handle = draft.selected;
    const thing = handle && thingOf(draft.map, handle);
    if (!thing) return null;
    const outM = ([x, y]: Point) => Math.hypot(x - thing.x_m, y - thing.y_m);
    const resizes = "radius_m" in thing && outM(start) > thing.radius_m - reachM;
    let hasMoved = false;
    return {
      move: ([x, y]) => {
        hasMoved ||= Math.hypot(x - start[0], y - start[1]) * this.pane.view.pixelsAMetre > SLOP_PX;
        if (!hasMoved) return;
        const place: Point = [
          clamp(thing.x_m + x - start[0], 0, sizeM),
          clamp(thing.y_m + y - start[1], 0, sizeM),
        ];
        draft.change(
          changed(
            draft.map,
            handle,
            resizes ? { radius_m: Math.round(outM([x, y])) } : spotAt(place),
          ),
          gesture,
        );
      },
      end: () => draft.history.endGesture(),
    };
  }

  /** Whether the key was one of the editor's. */
  private press({ key, target, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): boolean {
    const { draft } = this;
    if (altKey) return false;
    if (ctrlKey || metaKey) {
      const letter = key.toLowerCase();
      if (letter === "s") this.write();
      else if (letter === "z" || letter === "y")
        draft.travel(letter === "y" || shiftKey ? "redo" : "undo");
      else return false;
      return true;
    }
    if (target instanceof Element && target.matches("[type=number]")) return false;
    const [tool, nudge] = [(Object.keys(TOOLS) as Tool[])[Number(key) - 1], NUDGES[key]];
    const thing = draft.selected && thingOf(draft.map, draft.selected);
    if (tool) this.use(tool);
    else if (key === "Escape") this.tool === "select" ? draft.select(null) : this.use("select");
    else if (key === "Delete" || key === "Backspace") this.inspector.remove();
    else if (nudge && thing && draft.selected) {
      const strideM = shiftKey ? 50 : 5;
      const spot = spotAt([thing.x_m + nudge[0] * strideM, thing.y_m + nudge[1] * strideM]);
      draft.change(changed(draft.map, draft.selected, spot), "nudge");
    } else return false;
    return true;
  }

  private open(file: File): void {
    clearToast();
    this.draft.adopt(file).catch((error) => complain(`${file.name}: ${messageOf(error)}`));
  }

  private write(): void {
    this.draft.save().then(() => toast(`Saved to ${this.fileName}`), complain);
  }

  private showFault(): void {
    const handle = this.draft.fault?.handles.at(-1);
    const thing = handle && thingOf(this.draft.map, handle);
    if (!thing) return;
    this.draft.select(handle);
    this.pane.show([thing.x_m, thing.y_m], 600 + 3 * radiusM(thing));
  }

  private refresh(): void {
    const { history, fault, map, isSaved, isChecked } = this.draft;
    this.undoing.show(history);
    setFlag(this.save, "disabled", fault !== null);
    const summary = `${counted(map.pads, "pad")} and ${counted(map.objects, "landmark")}${isSaved ? "" : " · not saved"}`;
    setText(this.verdictText, fault ? sentence(fault.text) : summary);
    setAttribute(this.verdict, "data-level", fault ? "bad" : "good");
    setAttribute(this.verdict, "aria-busy", !isChecked);
    setFlag(this.reveal, "hidden", !fault?.handles.length);
    this.inspector.refresh();
    this.ground.refresh();
  }
}
