import "./hud.css";
import "./gauges.css";
import "./compact.css";
import { el } from "../../design/dom";
import type { Frame, PilotKind, World } from "../../engine/types";
import { facing } from "../../engine/vector";
import type { Perform } from "../commands";
import type { Cockpit } from "../controls/cockpit";
import { Stick } from "../controls/stick";
import type { Director } from "../director";
import { Ball } from "./ball";
import { Coach } from "./coach";
import { Readouts } from "./readouts";
import { Systems } from "./systems";
import { Throttle } from "./throttle";
import { Toolbar } from "./toolbar";

/** All that is laid over the scene in flight. */
export class Hud {
  readonly root: HTMLElement;
  readonly stick = new Stick();
  readonly coach = new Coach();
  private readonly readouts = new Readouts();
  private readonly ball = new Ball();
  private readonly toolbar: Toolbar;
  private readonly throttle: Throttle;
  private readonly systems: Systems;

  constructor(
    private readonly director: Director,
    private readonly cockpit: Cockpit,
    perform: Perform,
    choosePilot: (kind: PilotKind) => void,
  ) {
    this.toolbar = new Toolbar(perform);
    this.throttle = new Throttle((percent) => cockpit.setLever(percent));
    this.systems = new Systems(perform, choosePilot);
    this.stick.listenTo(this.ball.face);
    const parts = [this.toolbar, this.readouts, this.coach, this.ball, this.stick];
    this.root = el(
      "div",
      "hud",
      ...[...parts, this.systems, this.throttle].map(({ root }) => root),
    );
  }

  show(frame: Frame, world: World, headingRad: number, muted: boolean, elapsedS: number): void {
    const { flying, pilot } = this.director;
    const onScreen = facing(frame.position_m, headingRad);
    this.toolbar.show(frame, this.director, muted);
    this.readouts.show(frame, world, onScreen);
    this.ball.show(frame, world, onScreen);
    this.throttle.show(frame, flying ? this.cockpit.throttle : frame.throttle * 100);
    this.systems.show(frame, world, pilot, flying);
    this.coach.show(frame, world, flying, elapsedS);
  }
}
