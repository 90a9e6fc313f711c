import type { Drag } from "../../canvas/gestures";
import type { Pen } from "../../canvas/pen";
import { clamp, type Viewport } from "../../canvas/viewport";
import { button, iconButton, Segments } from "../../design/buttons";
import { el, setFlag, setText } from "../../design/dom";
import { actions, fact, keyHints, note, RunButton, Slider, section } from "../../design/fields";
import { fixed } from "../../design/format";
import { complain } from "../../design/toast";
import { commandsOf, play, tapeOf } from "../engine/referee";
import { saveCommands, saveRecording } from "../files";
import { FlightCharts } from "../panels/flightCharts";
import { StateTable, VerdictCard } from "../panels/statePanel";
import type { Session } from "../session";
import { paintFlight, paintStart, pathOf } from "../stage/craft";
import type { Game, Point, Tape } from "../types";
import { BY_HAND } from "./hand";
import type { Mode } from "./mode";

const NO_GAME = tapeOf("", []);
/** Turns a second. The keys are no plain numbers, which would lose their order. */
const PACES = { "1.": "1×", "5.": "5×", "20.": "20×" };

/** A game, turn by turn: what the bot read, and what it made of it. */
export class ReplayMode implements Mode {
  readonly dock: HTMLElement;
  readonly panel: HTMLElement;
  private tape: Tape = NO_GAME;
  private game: Game;
  /** Turns flown. It has a fraction while the replay runs. */
  private turn = 0;
  private pace = 5;

  private readonly run = new RunButton(() => this.toggle());
  private readonly scrubber = new Slider(
    "Turn",
    [0, 0],
    (turn) => this.seek(turn),
    (turn) => `${turn} / ${this.last}`,
  );
  private readonly charts: FlightCharts;
  private readonly verdict = new VerdictCard();
  private readonly state = new StateTable();
  private readonly bot = fact("Player");
  private readonly command = fact("Command");
  private readonly time = fact("Time taken");
  private readonly messages = el("pre", { class: "messages", tabindex: "0" });
  private readonly invitation: HTMLElement;
  private readonly details: HTMLElement;
  private readonly bestButton = button(
    "Watch “best”",
    "autopilot",
    () => this.watchBest(),
    "primary",
  );

  constructor(
    private readonly session: Session,
    private readonly view: Viewport,
  ) {
    this.game = play(session, NO_GAME);
    this.charts = new FlightCharts(session.rules, (turn) => this.seek(turn));
    const paces = new Segments("Speed", PACES, (pace) => {
      this.pace = Number(pace);
    });
    paces.show("5.");
    const transport = el(
      "div",
      "transport",
      iconButton("Previous turn", "previous", () => this.step(-1), "←"),
      this.run.root,
      iconButton("Next turn", "step", () => this.step(1), "→"),
      this.scrubber.root,
      paces.root,
    );
    this.dock = el("div", {}, transport, this.charts.root);
    this.invitation = section(
      "No game yet",
      note("Record your own bot, and drop the file here:"),
      el("pre", {}, "downrange puzzle referee LEVEL \\\n  --record game.json -- ./your-bot"),
      actions(
        this.bestButton,
        button("Play by hand", null, () => this.takeOver()),
      ),
    );
    this.details = el(
      "div",
      "stack",
      this.verdict.root,
      this.state.root,
      section(
        "The answer to that input",
        this.bot.root,
        this.command.root,
        this.time.root,
        this.messages,
      ),
      actions(
        button("Play from this turn", "flame", () => this.takeOver(), "wide"),
        button("Save recording", null, () => saveRecording(session, this.tape)),
        button("Save commands", null, () => saveCommands(session, this.tape)),
      ),
      keyHints(["← →", "step"], ["Space", "run"], ["Home End", "jump"], ["W A S D", "pan"]),
    );
    this.panel = el("div", {}, this.invitation, this.details);
  }

  private get last(): number {
    return this.game.states.length - 1;
  }

  refresh(): void {
    const tape = this.session.watched ?? NO_GAME;
    if (tape !== this.tape) {
      [this.tape, this.turn] = [tape, 0];
      this.run.set(tape !== NO_GAME && !matchMedia("(prefers-reduced-motion)").matches);
    }
    this.game = play(this.session, tape);
    this.turn = Math.min(this.turn, this.last);
    setFlag(this.invitation, "hidden", tape !== NO_GAME);
    setFlag(this.details, "hidden", tape === NO_GAME);
    setFlag(this.bestButton, "disabled", false);
    this.verdict.show(this.game);
    this.bot.show(tape.bot);
    this.show();
  }

  leave(): void {
    this.seek(Math.floor(this.turn));
  }

  tick(seconds: number): void {
    if (!this.run.isOn) return;
    const before = Math.floor(this.turn);
    this.turn = Math.min(this.turn + seconds * this.pace, this.last);
    this.run.set(this.turn < this.last);
    if (Math.floor(this.turn) !== before) this.move();
    this.session.redraw();
  }

  press({ key, shiftKey }: KeyboardEvent): boolean {
    const stride = shiftKey ? 10 : 1;
    if (key === " ") this.toggle();
    else if (key === "ArrowLeft") this.step(-stride);
    else if (key === "ArrowRight") this.step(stride);
    else if (key === "Home") this.seek(0);
    else if (key === "End") this.seek(this.last);
    else return false;
    return true;
  }

  hover(place: Point, reach: number): string | undefined {
    return this.nearest(place).gap < reach ? "pointer" : undefined;
  }

  /** The path is a scrubber too. */
  grab(place: Point, reach: number): Drag | null {
    if (this.nearest(place).gap >= reach) return null;
    const move = (to: Point) => {
      this.run.set(false);
      this.turn = this.nearest(to).turn;
      this.show();
    };
    move(place);
    return { move, end() {} };
  }

  paint(pen: Pen): void {
    if (this.tape === NO_GAME) paintStart(pen, this.session.level.start);
    else paintFlight(pen, this.game, this.turn);
  }

  private nearest([x, y]: Point): { turn: number; gap: number } {
    const gaps = pathOf(this.game).map((at, turn) => ({
      turn,
      gap: Math.hypot(at[0] - x, at[1] - y),
    }));
    return gaps.reduce((nearest, other) => (other.gap < nearest.gap ? other : nearest));
  }

  private watchBest(): void {
    setFlag(this.bestButton, "disabled", true);
    this.session.watchBest().catch(complain);
  }

  private takeOver(): void {
    this.session.playOn(tapeOf(BY_HAND, commandsOf(this.tape).slice(0, Math.floor(this.turn))));
  }

  private toggle(): void {
    const isOn = !this.run.isOn;
    this.seek(isOn && this.turn >= this.last ? 0 : Math.floor(this.turn));
    this.run.set(isOn);
  }

  private step(turns: number): void {
    this.seek(Math.floor(this.turn) + turns);
  }

  private seek(turn: number): void {
    this.run.set(false);
    this.turn = clamp(turn, 0, this.last);
    this.move();
  }

  private move(): void {
    const place = pathOf(this.game)[Math.floor(this.turn)];
    if (place) this.view.follow(place);
    this.show();
  }

  private show(): void {
    const turn = Math.floor(this.turn);
    const { command, ms, messages } = this.tape.turns[turn] ?? {};
    this.scrubber.show(turn, this.last);
    this.charts.show(this.game, this.tape, turn);
    this.state.show(this.game.states[turn] ?? this.game.states[0]);
    this.command.show(turn < this.last && command ? command.join(" ") : "none");
    this.time.show(ms === undefined ? "–" : `${fixed(ms, 1)} ms`);
    setText(this.messages, messages ?? "");
    setFlag(this.time.root, "hidden", !this.tape.turns.some((other) => other.ms !== undefined));
    setFlag(this.messages, "hidden", !this.tape.turns.some((other) => other.messages));
    this.session.redraw();
  }
}
