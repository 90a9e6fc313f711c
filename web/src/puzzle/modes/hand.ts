import type { Pen } from "../../canvas/pen";
import { clamp, type Viewport } from "../../canvas/viewport";
import { button, iconButton, Segments } from "../../design/buttons";
import { el, setAttribute, setFlag, setText } from "../../design/dom";
import { actions, keyHints, note, RunButton, Slider, section } from "../../design/fields";
import { fixed } from "../../design/format";
import { COLOURS } from "../colours";
import { commandsOf, play, tapeOf } from "../engine/referee";
import { saveCommands, saveRecording } from "../files";
import { FlightCharts } from "../panels/flightCharts";
import { StateTable, VERDICT_WORDS, VerdictCard } from "../panels/statePanel";
import type { Session } from "../session";
import { paintEnd, paintFlight, pathOf } from "../stage/craft";
import type { Command, Game, Tape } from "../types";
import type { Mode } from "./mode";

export const BY_HAND = "by hand";
const NEW_GAME = tapeOf(BY_HAND, []);
/** Turns a second. The keys are no plain numbers, which would lose their order. */
const PACES = { "1.": "1×", "3.": "3×", "6.": "6×" };
const FORECAST_TURNS = 200;

/** Play by hand, with a forecast of where the present command leads. */
export class HandMode implements Mode {
  readonly dock: HTMLElement;
  readonly panel: HTMLElement;
  private tape: Tape | null = null;
  private start = "";
  private game: Game;
  private forecast: Game;
  /** The game in the replay, to fly against. */
  private ghost: Game | null = null;
  private wish: Command = [0, 0];
  private pace = 3;
  /** The share of a turn that has passed while running. */
  private waited = 0;

  private readonly run = new RunButton(() => this.toggle(), "Enter");
  private readonly next = iconButton("Play one turn", "step", () => this.advance(), "Space");
  private readonly undo = iconButton("Undo a turn", "undo", () => this.takeBack(), "Z");
  private readonly rotate: Slider;
  private readonly power: Slider;
  private readonly charts: FlightCharts;
  private readonly verdict = new VerdictCard();
  private readonly state = new StateTable();
  private readonly outlook = note();

  constructor(
    private readonly session: Session,
    private readonly view: Viewport,
  ) {
    const { max_angle, max_power } = session.rules;
    this.game = this.forecast = play(session, NEW_GAME);
    this.charts = new FlightCharts(session.rules);
    // A positive angle leans left, so this slider runs from right to left.
    this.rotate = new Slider(
      "Rotate",
      [-max_angle, max_angle],
      (angle) => this.steer(angle, this.wish[1]),
      (angle) => `${fixed(angle, 0)}°`,
    );
    this.rotate.input.dir = "rtl";
    this.rotate.root.classList.add("centred");
    this.power = new Slider("Power", [0, max_power], (power) => this.steer(this.wish[0], power));
    const paces = new Segments("Speed", PACES, (pace) => {
      this.pace = Number(pace);
    });
    paces.show("3.");
    const buttons = [this.undo, this.run.root, this.next];
    const transport = el(
      "div",
      "transport helm",
      ...buttons,
      this.rotate.root,
      this.power.root,
      paces.root,
    );
    this.dock = el("div", {}, transport, this.charts.root);
    this.panel = el(
      "div",
      "stack",
      this.verdict.root,
      this.state.root,
      section("If you hold this command", this.outlook),
      actions(
        button("Start again", "restart", () => this.restart()),
        button("Replay it", "play", () => session.watch(this.flown)),
        button("Save recording", null, () => saveRecording(session, this.flown)),
        button("Save commands", null, () => saveCommands(session, this.flown)),
      ),
      keyHints(
        ["← →", "lean"],
        ["Shift", "by 1°"],
        ["↑ ↓", "power"],
        ["Space", "one turn"],
        ["Enter", "run"],
        ["Z", "undo"],
      ),
    );
  }

  /** Without any commands that a change of the reading has left after the end. */
  private get flown(): Tape {
    const { turns } = this.tape ?? NEW_GAME;
    return { ...NEW_GAME, turns: turns.slice(0, this.game.states.length - 1) };
  }

  refresh(): void {
    const { session } = this;
    const tape = session.hand ?? NEW_GAME;
    const isAnother = tape !== this.tape || session.level.text !== this.start;
    [this.tape, this.start] = [tape, session.level.text];
    this.game = play(session, tape);
    this.ghost = session.watched && play(session, session.watched);
    const now = this.game.states.at(-1) ?? this.game.states[0];
    const isOver = this.game.verdict !== "flying";
    if (isAnother || isOver) this.run.set(false);
    if (isAnother) this.wish = [now.shown[5], now.shown[6]];
    setFlag(this.next, "disabled", isOver);
    setFlag(this.run.root, "disabled", isOver);
    setFlag(this.undo, "disabled", tape.turns.length === 0);
    this.verdict.show(this.game);
    this.state.show(now);
    this.steer(...this.wish);
  }

  leave(): void {
    this.run.set(false);
  }

  tick(seconds: number): void {
    if (!this.run.isOn) return;
    this.waited += seconds * this.pace;
    if (this.waited < 1) return;
    this.waited %= 1;
    this.advance();
  }

  press({ key, shiftKey }: KeyboardEvent): boolean {
    const [[angle, power], swing] = [this.wish, shiftKey ? 1 : this.session.rules.max_turn];
    // From an odd angle, a whole step must still be able to find upright.
    const leant = (side: number) => side * (Math.floor((side * angle) / swing) + 1) * swing;
    if (key === "ArrowLeft") this.steer(leant(1), power);
    else if (key === "ArrowRight") this.steer(leant(-1), power);
    else if (key === "ArrowUp") this.steer(angle, power + 1);
    else if (key === "ArrowDown") this.steer(angle, power - 1);
    else if (key === " ") this.advance();
    else if (key === "Enter") this.toggle();
    else if (key.toLowerCase() === "z" || key === "Backspace") this.takeBack();
    else return false;
    return true;
  }

  paint(pen: Pen): void {
    const turn = this.game.states.length - 1;
    if (this.ghost) pen.line(pathOf(this.ghost), { colour: COLOURS.soft, alpha: 0.3 });
    const colour = this.forecast.verdict === "landed" ? COLOURS.good : COLOURS.ink;
    pen.line(pathOf(this.forecast).slice(turn), { colour, alpha: 0.7, width: 1.5, dash: [2, 6] });
    paintEnd(pen, this.forecast);
    paintFlight(pen, this.game, turn);
  }

  private steer(angle: number, power: number): void {
    const { max_angle, max_power } = this.session.rules;
    this.wish = [clamp(angle, -max_angle, max_angle) + 0, clamp(power, 0, max_power)];
    this.rotate.show(this.wish[0]);
    this.power.show(this.wish[1]);
    const held = Array<Command>(FORECAST_TURNS).fill(this.wish);
    this.forecast = play(this.session, tapeOf(BY_HAND, [...commandsOf(this.flown), ...held]));
    const { verdict, reason, states } = this.forecast;
    const ahead = states.length - this.game.states.length;
    const outlook = `${VERDICT_WORDS[verdict]} in ${ahead} turn${ahead === 1 ? "" : "s"}: ${reason}`;
    setText(this.outlook, ahead > 0 ? outlook : "The game is over. Undo a turn to try another.");
    setAttribute(this.outlook, "data-level", verdict === "landed" ? "good" : "plain");
    this.charts.show(this.forecast, NEW_GAME, this.game.states.length - 1);
    this.session.redraw();
  }

  private toggle(): void {
    this.waited = 0;
    this.run.set(!this.run.isOn && this.game.verdict === "flying");
  }

  private advance(): void {
    if (this.game.verdict === "flying") this.record([...commandsOf(this.flown), this.wish]);
  }

  private takeBack(): void {
    const commands = commandsOf(this.flown);
    this.wish = commands.pop() ?? this.wish;
    this.run.set(false);
    this.record(commands);
  }

  private restart(): void {
    this.session.playOn(tapeOf(BY_HAND, []));
  }

  private record(commands: readonly Command[]): void {
    this.tape = tapeOf(BY_HAND, commands);
    this.session.playOn(this.tape);
    const place = pathOf(this.game).at(-1);
    if (place) this.view.follow(place);
  }
}
