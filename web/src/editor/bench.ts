import { button, iconButton } from "../design/buttons";
import { el, setAttribute, setFlag, setText } from "../design/dom";
import { sentence } from "../design/format";
import { clearToast, toast } from "../design/toast";
import { UndoButtons } from "../design/undoButtons";
import { type Draft, openDraft, tomlOf } from "./draft";
import { saveDraft, takeFiles } from "./files";
import type { History } from "./history";
import { actionOf, keyList, ZOOM_STEP } from "./keys";
import { Picture } from "./picture";
import { Pointing } from "./pointing";
import { SelectionPanel } from "./selectionPanel";
import { Viewport } from "./viewport";
import { Workpiece } from "./workpiece";
import { WorldPanel } from "./worldPanel";

/** Storing at every step of a drag would make it stutter. */
const KEEP_AFTER_MS = 400;

/** Fills the editor's dialog, and keeps all of it showing the workpiece. */
export class Bench {
  readonly work: Workpiece;
  private readonly view = new Viewport(() => this.picture.show(this.work));
  private readonly picture: Picture = new Picture(this.view);
  private readonly stage = el("div", {
    class: "stage",
    role: "application",
    tabindex: "0",
    "aria-label": "The world. Comma and full stop select a point, and the arrow keys move it.",
  });
  private readonly undoing = new UndoButtons((way) => this.work.travel(way));
  private readonly save = button("Save as a scenario", "save", () =>
    toast(`Saved ${saveDraft(this.work.draft)}. Drop it on the page to fly it.`),
  );
  private readonly fly = button("Fly", "play", () => this.launch(), "primary");
  private readonly raise = button("Raise the orbit", null, () => {
    this.work.raiseOrbit();
    this.fit();
  });
  private readonly trouble = el("p", { role: "status" });
  private readonly notice = el("div", "trouble", this.trouble, this.raise);
  private readonly panels: readonly (SelectionPanel | WorldPanel)[];
  private keeping = 0;

  constructor(
    root: HTMLDialogElement,
    history: History,
    private readonly onFly: (scenarioToml: string) => void,
  ) {
    const work = new Workpiece(history, () => this.refresh());
    this.work = work;
    const fit = () => this.fit();
    const pickFile = takeFiles(root, (draft) => this.load(draft));
    this.panels = [new SelectionPanel(work), new WorldPanel(work, fit, pickFile)];

    root.querySelector("h2")?.after(...this.undoing.roots);
    this.stage.append(this.picture.root);
    root.append(
      el("div", "table", this.stage, this.zoomButtons(), this.notice),
      el("div", "body", ...this.panels.map((panel) => panel.root), keyList()),
      el("footer", {}, this.save, this.fly),
    );

    new Pointing(this.stage, this.view, work, (atM) => this.picture.showGhost(atM));
    new ResizeObserver(() => this.measure()).observe(this.stage);
    // On the window, since a button that was clicked or has gone leaves the focus nowhere.
    addEventListener("keydown", (event) => {
      const action = root.open && actionOf(event, work, this.view, fit);
      if (!action) return;
      event.preventDefault();
      action();
    });
    addEventListener("pagehide", () => this.keeping && history.keep());
  }

  load(draft: Draft): void {
    clearToast();
    this.work.replace(draft);
    this.fit();
  }

  /** For when the dialog has just opened. */
  wake(): void {
    this.measure();
    this.work.select(null);
    this.fit();
  }

  private zoomButtons(): HTMLElement {
    const zoom = (factor: number) => () => {
      const { selected } = this.work;
      const aboutM = selected === null ? null : this.work.placeM(selected);
      this.view.zoom(factor, aboutM ? this.view.toPx(aboutM) : undefined);
    };
    return el(
      "div",
      "zooms panel",
      iconButton("Zoom out", "minus", zoom(1 / ZOOM_STEP), "−"),
      iconButton("Zoom in", "add", zoom(ZOOM_STEP), "+"),
      iconButton("Show the whole world", "frame", () => this.fit(), "F"),
    );
  }

  private measure(): void {
    const { clientWidth, clientHeight } = this.stage;
    if (clientWidth > 0) this.view.resize(clientWidth, clientHeight);
  }

  private fit(): void {
    const { draft, survey } = this.work;
    const groundM = Math.max(...draft.points.map(({ x_m, y_m }) => Math.hypot(x_m, y_m)));
    // A distant start would leave the world a speck.
    this.view.fit(Math.max(groundM, Math.min(Math.hypot(...survey.start_m), 2 * groundM)));
  }

  private refresh(): void {
    const { history, survey } = this.work;
    const { problem, coast_hits } = survey;
    this.picture.show(this.work);
    for (const panel of this.panels) panel.refresh();
    this.undoing.show(history);
    for (const node of [this.save, this.fly]) setFlag(node, "disabled", problem !== null);

    const warning = coast_hits ? "Without a burn, the path from the start meets the ground." : "";
    setText(this.trouble, problem ? `${sentence(problem.text)}.` : warning);
    setAttribute(this.notice, "data-level", problem ? "bad" : coast_hits ? "warn" : "plain");
    setFlag(this.raise, "hidden", !(problem ? problem.is_start : coast_hits));

    clearTimeout(this.keeping);
    this.keeping = window.setTimeout(() => {
      this.keeping = 0;
      history.keep();
    }, KEEP_AFTER_MS);
  }

  private launch(): void {
    const { draft, history } = this.work;
    const toml = tomlOf(draft);
    history.flown = openDraft(toml).base;
    history.keep();
    this.onFly(toml);
  }
}
