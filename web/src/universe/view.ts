import { Segments } from "../design/buttons";
import { openDialog } from "../design/dialog";
import { el, setAttribute, setFlag, setText } from "../design/dom";
import { complain } from "../design/toast";
import { LONGEST_FRAME_S } from "../engine/runner";
import { attachLook } from "../flight/controls/look";
import { gap, type Point } from "../side/point";

import { Marks } from "./marks/marks";
import { Forms } from "./panels/forms";
import { Ruler } from "./panels/ruler";
import { Sidebar } from "./panels/sidebar";
import { TimeBar } from "./panels/timeBar";
import { Toolbar } from "./panels/toolbar";
import { Picture, type Scenery } from "./picture";
import type { Session } from "./session";
import { SCALES, type Scale, Tour } from "./tour";

const ZOOM_NOTCH = 1.25;
const LOOK_NOTCH_RAD = 0.06;
/** A pointer that moves further than this is dragging. */
const TAP_PX = 6;
const NOTICE_MS = 9000;
const MOST_NOTICES = 3;

/** The universe view: puts the parts together, and runs them once a frame. */
export class UniverseView {
  readonly root = el("main", "universe");
  readonly tour: Tour;
  readonly picture: Picture;
  readonly marks: Marks;
  private readonly toolbar: Toolbar;
  private readonly sidebar: Sidebar;
  private readonly timeBar: TimeBar;
  private readonly forms: Forms;
  private readonly ruler = new Ruler();
  private readonly scales: Segments<Scale>;
  private readonly notices = el("ul", { class: "notices", role: "log" });

  constructor(
    readonly session: Session,
    scenery: Scenery,
    names: readonly string[],
  ) {
    const canvas = el("canvas", { role: "img", "aria-label": "The stars and the planets" });
    this.picture = new Picture(canvas, session.engine.module, session.atlas, scenery);
    this.marks = new Marks(session.atlas, this.picture);
    this.tour = new Tour(session, this.picture.lens);
    this.forms = new Forms(session);
    this.sidebar = new Sidebar(session, this.tour, this.picture.lens, this.marks, this.forms);
    this.sidebar.root.hidden = matchMedia("(max-width: 820px), (max-height: 500px)").matches;
    this.toolbar = new Toolbar(session, this.tour, names, () =>
      this.sidebar.root.toggleAttribute("hidden"),
    );
    this.timeBar = new TimeBar(session, () => this.forms.askDate());
    this.scales = new Segments("Fly to", SCALES, (scale) => this.tour.goTo(scale));
    this.scales.root.classList.add("panel");
    this.root.append(
      canvas,
      this.marks.canvas,
      this.toolbar.root,
      this.notices,
      this.sidebar.root,
      el("footer", {}, this.ruler.root, this.timeBar.status, this.timeBar.root, this.scales.root),
      this.forms.root,
    );
    session.onNotice = (notice) => {
      this.tour.hear(notice);
      this.tell(notice.text);
    };
    session.onOpen = () => this.notices.replaceChildren();
    attachLook(canvas, this.tour.camera);
    this.listenToTaps(canvas);
    addEventListener("keydown", (event) => this.onKey(event));
  }

  run(): void {
    let lastMs = performance.now();
    const onFrame = (nowMs: number) => {
      requestAnimationFrame(onFrame);
      const elapsedS = Math.min(Math.max(nowMs - lastMs, 0) / 1000, LONGEST_FRAME_S);
      lastMs = nowMs;
      this.picture.quality.observe(elapsedS);
      // The worker moves the bodies on while this thread draws where they were.
      this.session.advance(openDialog() ? 0 : elapsedS).catch(complain);
      this.arrange(elapsedS);
      this.draw();
    };
    requestAnimationFrame(onFrame);
  }

  /** Everything but the drawing. */
  arrange(elapsedS: number): void {
    const { tour, picture, session } = this;
    tour.update(elapsedS);
    picture.arrange(tour.camera);
    this.marks.arrange(session.snapshot?.lines ?? [], tour.camera.spot);
    for (const panel of [this.toolbar, this.timeBar]) panel.show();
    if (!this.sidebar.root.hidden) this.sidebar.show();
    this.ruler.show(picture.lens);
    this.showScales();
  }

  draw(): void {
    this.picture.render();
    const { toolbar, sidebar, timeBar, scales, ruler, notices } = this;
    const panels = [
      ...toolbar.panels,
      sidebar.root,
      timeBar.root,
      scales.root,
      ruler.root,
      notices,
    ];
    this.marks.draw(panels.map((panel) => panel.getBoundingClientRect()));
  }

  private showScales(): void {
    const { atlas } = this.session;
    const [, , , body, lander] = this.scales.root.children;

    if (body) setText(body, this.tour.camera.spot.body ?? SCALES.body);
    if (lander) setFlag(lander, "hidden", !atlas.homeHasLander);
    this.scales.show(this.tour.scale);
    setAttribute(this.root, "aria-busy", this.tour.camera.isFlying);
  }

  private tell(text: string): void {
    const notice = el("li", "panel", text);
    this.notices.append(notice);
    if (this.notices.children.length > MOST_NOTICES) this.notices.firstChild?.remove();
    setTimeout(() => notice.remove(), NOTICE_MS);
  }

  private listenToTaps(canvas: HTMLElement): void {
    let downAt: Point | null = null;
    canvas.addEventListener("pointerdown", ({ clientX, clientY, isPrimary }) => {
      downAt = isPrimary ? [clientX, clientY] : null;
    });
    canvas.addEventListener("pointermove", ({ clientX, clientY, buttons }) => {
      if (downAt && gap(downAt, [clientX, clientY]) > TAP_PX) downAt = null;
      canvas.style.cursor = buttons === 0 && this.marks.pick([clientX, clientY]) ? "pointer" : "";
    });
    canvas.addEventListener("pointerup", () => {
      const spot = downAt && this.marks.pick(downAt);
      if (spot) this.tour.pick(spot);
      downAt = null;
    });
  }

  private onKey(event: KeyboardEvent): void {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    const taken = key === " " ? "input, select, button" : "input, select";
    if (ctrlKey || metaKey || altKey || openDialog()) return;
    if (target instanceof Element && target.closest(taken)) return;
    const [{ camera }, { clock, atlas }] = [this.tour, this.session];
    const scale = (Object.keys(SCALES) as Scale[])[Number(key) - 1];
    const actions: Record<string, () => void> = {
      "+": () => camera.zoom(1 / ZOOM_NOTCH),
      "=": () => camera.zoom(1 / ZOOM_NOTCH),
      "-": () => camera.zoom(ZOOM_NOTCH),
      arrowleft: () => camera.orbit(LOOK_NOTCH_RAD, 0),
      arrowright: () => camera.orbit(-LOOK_NOTCH_RAD, 0),
      arrowup: () => camera.orbit(0, LOOK_NOTCH_RAD),
      arrowdown: () => camera.orbit(0, -LOOK_NOTCH_RAD),
      " ": () => this.timeBar.togglePause(),
      k: () => this.timeBar.togglePause(),
      ",": () => clock.shift(-1),
      ".": () => clock.shift(1),
      b: () => this.timeBar.toggleWay(),
      d: () => this.forms.askDate(),
    };
    const canGo = scale !== undefined && (scale !== "lander" || atlas.homeHasLander);
    const act = canGo ? () => this.tour.goTo(scale) : actions[key.toLowerCase()];
    if (act) event.preventDefault();
    act?.();
  }
}
