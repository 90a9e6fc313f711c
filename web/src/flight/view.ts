import "./screens/title.css";
import "./screens/sheets.css";
import "./screens/debrief.css";
import "./screens/replay.css";
import { AidFeed } from "../aids/feed";
import { AidPanel } from "../aids/panel";
import { closeDialogs, openDialog } from "../design/dialog";
import { el, setAttribute } from "../design/dom";
import { clearToast, complain } from "../design/toast";
import { WorldEditor } from "../editor/editor";
import type { Engine } from "../engine/client";
import type { Loaded } from "../engine/host";
import { interpolate } from "../engine/interpolate";
import { LONGEST_FRAME_S } from "../engine/runner";
import type { Frame, PilotKind, ScenarioEntry, World } from "../engine/types";
import { SideCoach } from "../side/coach";
import { actionsOf, ON_TITLE } from "./actions";
import type { Command } from "./commands";
import { builtIn, DRAWN_SCENARIO } from "./conditions";
import { Cockpit, IDLE } from "./controls/cockpit";
import { Gamepads } from "./controls/gamepad";
import { Keyboard } from "./controls/keyboard";
import { keymapOf } from "./controls/keymap";
import { attachLook } from "./controls/look";
import { SideControls } from "./controls/side";
import { Director, type Mode } from "./director";
import { DropZone } from "./files/drop";
import { Library } from "./files/library";
import { Hud } from "./hud/hud";
import { Pictures } from "./pictures";
import { cameraChoice, daylightChoice, pilotChoice } from "./screens/choices";
import { Debrief } from "./screens/debrief";
import { Guide } from "./screens/guide";
import { Menu } from "./screens/menu";
import { Picker } from "./screens/picker";
import { ReplayPanel } from "./screens/replay";
import { Share } from "./screens/share";
import { sideChoices } from "./screens/sideChoices";
import { Title } from "./screens/title";
import { Sound } from "./sound";
import { Targeting } from "./targeting";

/** The touchdown or the explosion has the screen to itself for this long. */
const DEBRIEF_AFTER_S = 1.4;
const TITLE_AGAIN_AFTER_S = 8;
const STILL_TITLE_AFTER_S = 3;

/** The flight view: puts the parts together, and runs them once a frame. */
export class FlightView {
  readonly root = el("main", { class: "flight", "data-mode": "title" });
  readonly pictures: Pictures;
  readonly director: Director;
  readonly library: Library;
  readonly cockpit = new Cockpit((input) => this.director.send(input));
  readonly sound = new Sound();
  readonly feed: AidFeed;
  readonly sideControls: SideControls;
  readonly targeting: Targeting;
  readonly editor: WorldEditor;
  readonly guide = new Guide();
  readonly share = new Share();
  readonly menu: Menu;
  readonly picker: Picker;
  readonly dropZone = new DropZone((files) => this.library.open(files).catch(complain));
  private readonly hud: Hud;
  private readonly aidPanel: AidPanel;
  private readonly sideCoach = new SideCoach();
  private readonly title: Title;
  private readonly debrief: Debrief;
  private readonly replay: ReplayPanel;
  private readonly keyboard: Keyboard;
  private readonly gamepads: Gamepads;
  private readonly actions: Record<Command, () => unknown>;
  private readonly lost = el(
    "div",
    { class: "veil", role: "alert", hidden: "" },
    el("h2", {}, "The graphics were interrupted"),
    el("p", {}, "Your flight is paused until they come back. If they do not, reload the page."),
  );
  private readonly prefersStill = matchMedia("(prefers-reduced-motion: reduce)");
  private endedS = 0;

  constructor(engine: Engine, catalogue: readonly ScenarioEntry[]) {
    const perform = (command: Command) => void this.perform(command).catch(complain);
    this.pictures = new Pictures(engine.module, (lost) => {
      this.lost.hidden = !lost;
    });
    const { scene, canvases } = this.pictures;
    this.root.append(...canvases);
    this.director = new Director(engine, (...flight) => this.prepare(...flight), catalogue);
    this.library = new Library(this.director);
    this.feed = new AidFeed(this.director);
    this.aidPanel = new AidPanel(this.feed);
    this.targeting = new Targeting(this.root, this.director, this.pictures, () => {
      this.director.pilot = "pinpoint";
      this.cockpit.engage("pinpoint");
    });
    this.sideControls = new SideControls(this.director, this.cockpit, this.pictures);
    this.hud = new Hud(
      this.director,
      this.cockpit,
      perform,
      (kind) => this.choosePilot(kind),
      this.aidPanel,
    );
    this.hud.root.append(this.sideCoach.root, this.sideControls.pad.root);
    this.editor = new WorldEditor(engine, (toml) => {
      this.director.start({ ...builtIn(DRAWN_SCENARIO), scenario: { toml } }, null).catch(complain);
    });
    this.title = new Title(perform);
    this.debrief = new Debrief(perform);
    this.replay = new ReplayPanel(this.director, perform);
    const pilot = () =>
      pilotChoice(
        () => this.director.pilot,
        (kind) => this.choosePilot(kind),
      );
    const choices = {
      both: [pilot()],
      scene: [cameraChoice(scene), daylightChoice(scene)],
      side: sideChoices(this.pictures.side, this.sideControls),
    };
    this.menu = new Menu(perform, choices, this.director, this.sound, this.hud.coach);
    this.picker = new Picker(catalogue, this.director, this.library, perform, [
      pilot(),
      daylightChoice(scene),
    ]);
    this.actions = actionsOf(this);
    this.keyboard = new Keyboard(
      () => keymapOf(this.sideControls.activeScheme),
      perform,
      (code) => {
        if (code === "Space" && this.director.mode === "replay") perform("pause");
        if (code === "Space" && this.director.mode === "title") perform("fly");
      },
    );
    this.gamepads = new Gamepads(
      (command) => {
        if (this.director.mode !== "title" && this.isHeld()) return;
        const wantsToFly = this.director.mode === "title" || !this.debrief.root.hidden;
        perform(wantsToFly && command === "hover" ? "fly" : command);
      },
      (yawRad, pitchRad) => this.pictures.look(yawRad, pitchRad),
    );
    attachLook(canvases[0], scene);
    this.followPointerKind();
    const parts = [this.title, this.hud, this.debrief, this.replay, this.menu, this.picker];
    this.root.append(
      ...[...parts, this.share, this.guide, this.editor, this.dropZone].map(({ root }) => root),
    );
    this.root.append(this.lost);
  }

  run(): void {
    let lastMs = performance.now();
    const onFrame = (nowMs: number) => {
      requestAnimationFrame(onFrame);
      const elapsedS = Math.min(Math.max(nowMs - lastMs, 0) / 1000, LONGEST_FRAME_S);
      lastMs = nowMs;
      // The worker flies the next steps while this thread draws the last.
      void this.advance(elapsedS);
      this.present(elapsedS, true);
    };
    requestAnimationFrame(onFrame);
  }

  /** Reads the controls, and lets time pass. */
  async advance(elapsedS: number): Promise<void> {
    const { director, cockpit } = this;
    const [keys, pad] = [this.keyboard.read(), this.gamepads.read(elapsedS)];
    const frame = director.flight?.tick.current;
    const isHeld = this.isHeld();
    if (frame && director.flying && !isHeld) {
      const demands = this.pictures.isSide
        ? this.sideControls.steer(keys, pad, frame, elapsedS)
        : [keys, pad, { ...IDLE, ...this.hud.stick.pushed }];
      cockpit.update(demands, frame, this.pictures.headingRad, elapsedS);
    }
    // The engine answers in order, so the predictions are for the state that it flies to.
    const flown = director.advance(isHeld ? 0 : elapsedS);
    await Promise.all([flown, this.feed.refresh(frame ? cockpit.cueThrottle(frame) : 1)]);
  }

  /** Shows the latest state. Without `draw`, it does all but the rendering. */
  present(elapsedS: number, draw: boolean): void {
    const { director, pictures, sideControls } = this;
    const { flight, mode } = director;
    setAttribute(this.root, "aria-busy", director.loading);
    // While a flight loads, the scene may already hold its world.
    if (!flight || director.loading) return;
    const frame = interpolate(flight.tick);
    setAttribute(this.root, "data-mode", mode);
    setAttribute(this.root, "data-view", pictures.isSide ? "side" : "scene");
    setAttribute(this.root, "data-drawn", flight.world.outline !== null);
    pictures.show(frame, this.feed, sideControls.settings(frame), elapsedS, draw);
    this.targeting.show();
    this.sound.play(frame, mode !== "title" && !director.paused && !this.isHeld());
    if (mode === "title") this.title.show(frame, flight.world);
    else this.showInstruments(frame, flight.world, elapsedS);
    if (mode === "replay") this.replay.show(frame, flight.world);
    this.conclude(frame, flight.world, elapsedS);
    setAttribute(this.root, "data-debrief", !this.debrief.root.hidden);
  }

  private showInstruments(frame: Frame, world: World, elapsedS: number): void {
    const { hud, sideControls } = this;
    hud.show(frame, world, this.pictures.headingRad, this.sound.muted, elapsedS);
    this.aidPanel.show(frame, world, elapsedS);
    sideControls.show();
    const scheme = hud.coach.enabled && this.director.flying ? sideControls.activeScheme : null;
    this.sideCoach.show(frame, world, this.feed.latest, scheme, elapsedS);
  }

  private conclude({ outcome }: Frame, world: World, elapsedS: number): void {
    const { director } = this;
    this.endedS = outcome ? this.endedS + elapsedS : 0;
    if (!outcome || openDialog()) return;
    if (director.mode === "title" && this.endedS > TITLE_AGAIN_AFTER_S) {
      director.showTitle().catch(complain);
    }
    if (director.mode === "live" && this.endedS > DEBRIEF_AFTER_S && this.debrief.root.hidden) {
      this.debrief.show(outcome, world, this.cockpit.assisted);
      this.showOptimum().catch(complain);
    }
  }

  private async showOptimum(): Promise<void> {
    const { flight, engine } = this.director;
    const fuelKg = await engine.call("optimumFuelKg");
    if (flight === this.director.flight && !this.director.loading) this.debrief.showOptimum(fuelKg);
  }

  /** Nobody can fly what they cannot see. The first screen stops only for reduced motion. */
  private isHeld(): boolean {
    if (!this.lost.hidden) return true;
    if (this.director.mode !== "title") return openDialog() !== undefined;
    const timeS = this.director.flight?.tick.current.time_s ?? 0;
    return this.prefersStill.matches && timeS > STILL_TITLE_AFTER_S;
  }

  private async perform(command: Command): Promise<void> {
    if (!this.lost.hidden) return;
    if (this.director.mode !== "title" || ON_TITLE.has(command)) await this.actions[command]();
  }

  private choosePilot(kind: PilotKind): void {
    this.director.pilot = kind;
    if (this.director.flying && this.cockpit.engaged) this.cockpit.engage(kind);
  }

  private async prepare({ world, tick, replay }: Loaded, mode: Mode, fresh: boolean) {
    closeDialogs();
    if (mode !== "title") clearToast();
    this.debrief.root.hidden = true;
    this.endedS = 0;
    this.feed.reset();
    if (mode === "live") this.cockpit.reset(tick.current, !fresh);
    this.sideControls.reset(tick.current, world, fresh);
    // Taking over a recording makes no landing of one's own.
    if (fresh && replay) this.cockpit.assisted = true;
    if (replay) this.replay.load(replay, world);
    // An address that names a flight should not outlive it.
    if (fresh && mode !== "replay" && location.hash) {
      history.replaceState(null, "", location.pathname + location.search);
    }
    document.title = mode === "title" ? "Downrange" : `${world.title} · Downrange`;
    await this.pictures.load(world, this.library.filesOf(world), mode === "title", fresh);
  }

  /** Shows the controls for whichever of finger and keyboard was used last. */
  private followPointerKind(): void {
    const use = (touch: boolean) => setAttribute(this.root, "data-touch", touch);
    use(matchMedia("(pointer: coarse)").matches);
    addEventListener("pointerup", (event) => event.pointerType === "touch" && use(true));
    addEventListener("keydown", () => use(false));
  }
}
