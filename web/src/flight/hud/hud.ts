import "./hud.css";
import "./gauges.css";
import "./compact.css";
import { cueOf } from "../../aids/cue";
import type { AidPanel } from "../../aids/panel";
import { el } from "../../design/dom";
import type { Frame, PilotKind, World } from "../../engine/types";
import { facing } from "../../engine/vector";
import { Stick } from "../../input/stick";
import type { Perform } from "../commands";
import type { Cockpit } from "../controls/cockpit";
import type { Director } from "../director";
import { Ball } from "./ball";
import { Coach } from "./coach";
import { Readouts } from "./readouts";
import { Systems } from "./systems";
import { Throttle } from "./throttle";
import { Toolbar } from "./toolbar";

const QUICK_FRAME_S = 1 / 40;

/** All that is laid over the scene in flight. */
export class Hud {
  readonly root: HTMLElement;
  readonly stick = new Stick("Steering stick: drag to lean");
  readonly coach = new Coach();
  private readonly readouts = new Readouts();
  private readonly ball = new Ball();
  private readonly toolbar: Toolbar;
  private readonly throttle: Throttle;
  private readonly systems: Systems;
  private turn = 0;

  constructor(
    private readonly director: Director,
    private readonly cockpit: Cockpit,
    perform: Perform,
    choosePilot: (kind: PilotKind) => void,
    private readonly aidPanel: AidPanel,
  ) {
    this.toolbar = new Toolbar(perform);
    this.throttle = new Throttle((percent) => cockpit.setLever(percent));
    this.systems = new Systems(perform, choosePilot);
    this.stick.listenTo(this.ball.face);
    const parts = [this.toolbar, this.readouts, aidPanel, this.coach, this.ball, this.stick];
    this.root = el(
      "div",
      "hud",
      ...[...parts, this.systems, this.throttle].map(({ root }) => root),
    );
  }

  show(frame: Frame, world: World, headingRad: number, muted: boolean, elapsedS: number): void {
    const { flying, pilot } = this.director;
    const aids = this.aidPanel.feed.shown;
    const cue = cueOf(aids, frame, world);
    const onScreen = facing(frame.position_m, headingRad);
    // At a high frame rate the gauges take turns, which spreads the cost of layout and paint.
    this.turn += 1;
    const isQuick = elapsedS > 0 && elapsedS < QUICK_FRAME_S;
    const isDue = (every: number, at: number) => !isQuick || this.turn % every === at;
    if (isDue(4, 0)) this.readouts.showMotion(frame, world, cue);
    if (isDue(8, 2)) this.readouts.showRest(frame, world, onScreen);
    if (isDue(8, 6)) this.systems.show(frame, world, pilot, flying);
    if (isDue(4, 2)) this.toolbar.show(frame, this.director, muted);
    if (isDue(2, 1)) this.ball.show(frame, world, onScreen, aids);
    if (isDue(2, 0))
      this.throttle.show(frame, flying ? this.cockpit.throttle : frame.throttle * 100);
    this.coach.show(frame, world, cue, flying, elapsedS);
  }
}
