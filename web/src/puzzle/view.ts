import { button, Segments } from "../design/buttons";
import { openDialog } from "../design/dialog";
import { el, setText } from "../design/dom";
import { switchRow } from "../design/switch";
import { clearToast, complain } from "../design/toast";
import { DropZone } from "../flight/files/drop";
import { bring } from "../navigation/address";
import { masthead } from "../navigation/switcher";
import { openFiles } from "./files";
import { controlsButton } from "./guide";
import { FamilyMode } from "./modes/family";
import { FieldMode } from "./modes/field";
import { HandMode } from "./modes/hand";
import { LevelMode } from "./modes/level";
import { MODE_LABELS, type Mode, type ModeName } from "./modes/mode";
import { ReplayMode } from "./modes/replay";
import { SearchMode } from "./modes/search";
import type { Session } from "./session";
import { Stage } from "./stage/stage";

/** A stalled frame or a hidden tab moves a game on by no more than this. */
const LONGEST_FRAME_S = 0.25;
const DROPPED = { accept: ".txt,.json", note: "A level, a recording or a list of commands" };

/** Whether the focused control has its own use for this key. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches("[type=range]")) return /^(Arrow|Home|End|Page)/.test(key);
  if (target.matches("button, [type=checkbox]")) return key === " " || key === "Enter";
  return target.matches("input, textarea, select");
}

export class DebuggerView {
  readonly root: HTMLElement;
  private readonly stage: Stage;
  private readonly modes: Record<ModeName, Mode>;
  private mode: Mode;
  private readonly tabs = new Segments("Mode", MODE_LABELS, (name) => this.show(name));
  private readonly levelName = el("small", "level-name");
  private readonly strict = switchRow("Strict", "", (on) => this.session.setStrict(on));
  private readonly dock = el("div", "dock");
  private readonly side = el("aside");
  private isStale = true;

  constructor(private readonly session: Session) {
    session.redraw = () => {
      this.isStale = true;
    };
    const { width, height } = session.rules;
    this.stage = new Stage([width, height], () => this.mode, session.redraw);
    this.modes = {
      replay: new ReplayMode(session, this.stage.view),
      play: new HandMode(session, this.stage.view),
      level: new LevelMode(session),
      field: new FieldMode(session),
      search: new SearchMode(session),
      family: new FamilyMode(session),
    };
    this.mode = this.modes.replay;
    const dropZone = new DropZone((files) => this.open(files).catch(complain), DROPPED);
    this.strict.root.title = "Judge exact values, as most public simulators do, not those shown";
    const header = el(
      "header",
      "top-bar",
      masthead("puzzle", this.levelName),
      this.tabs.root,
      this.strict.root,
      button("Open a file", "open", () => dropZone.pick(), "quiet"),
      controlsButton(),
    );
    const main = el("main", {}, this.stage.root, el("div", "below", this.dock, this.side));
    this.root = el("div", "debugger", header, main, dropZone.root);
    session.onChange = (name) => (name ? this.show(name) : this.refresh());
    addEventListener("keydown", (event) => {
      if (!openDialog() && !isTaken(event) && this.press(event)) event.preventDefault();
    });
    this.show("replay");
  }

  run(): void {
    let lastMs = performance.now();
    const frame = (nowMs: number) => {
      requestAnimationFrame(frame);
      this.mode.tick?.(Math.min(Math.max(nowMs - lastMs, 0) / 1000, LONGEST_FRAME_S));
      lastMs = nowMs;
      if (!this.isStale) return;
      this.isStale = false;
      this.stage.paint(this.mode, this.session.level);
    };
    requestAnimationFrame(frame);
  }

  private async open(files: readonly File[]): Promise<void> {
    clearToast();
    openFiles(this.session, await Promise.all(files.map(bring)));
  }

  private press(event: KeyboardEvent): boolean {
    if (event.altKey) return false;
    const hasModifier = event.ctrlKey || event.metaKey;
    // Undo is the only such key that is not the browser's.
    if (hasModifier && event.key.toLowerCase() !== "z") return false;
    if (this.mode.press?.(event)) return true;
    if (hasModifier) return false;
    const name = (Object.keys(MODE_LABELS) as ModeName[])[Number(event.key) - 1];
    if (name) this.show(name);
    return name !== undefined || this.stage.press(event.key, event.code);
  }

  private show(name: ModeName): void {
    if (this.mode !== this.modes[name]) this.mode.leave?.();
    this.mode = this.modes[name];
    this.tabs.show(name);
    if (this.side.firstChild !== this.mode.panel) {
      this.dock.replaceChildren(this.mode.dock);
      this.side.replaceChildren(this.mode.panel);
    }
    this.refresh();
  }

  private refresh(): void {
    setText(this.levelName, this.session.levelName);
    this.strict.input.checked = this.session.strict;
    this.mode.refresh();
    this.session.redraw();
  }
}
