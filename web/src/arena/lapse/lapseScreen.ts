import { Chart } from "../../canvas/chart";
import { multiples, roundStep } from "../../canvas/pen";
import { clamp } from "../../canvas/viewport";
import { Segments } from "../../design/buttons";
import { el, setFlag, setText } from "../../design/dom";
import { RunButton, Slider } from "../../design/fields";
import { messageOf } from "../../design/toast";
import { HeldKeys } from "../../input/keys";
import { ask, pause, retryMs } from "../link/requests";
import type { Live } from "../live";
import { MapPane } from "../map/pane";
import { nearestCraft, paintCraft, paintTrails } from "../map/traffic";
import { type PastFrame, TICKS_PER_S } from "../protocol";
import { Leaders } from "../scores/leaders";
import type { Screen } from "../screen";
import { teamColour, teamOf } from "../teams";
import { gameTime } from "../wording";
import type { World } from "../world/world";
import { Reel } from "./reel";

const SPEEDS = { 10: "10×", 60: "60×", 300: "300×", 1500: "1500×" };
const TICKS_PER_MINUTE = 60 * TICKS_PER_S;
const CHART_POINTS = 200;
/** Frames further apart than this are too few to follow a flight by, so closer ones are fetched. */
const COARSE_TICKS = 10 * TICKS_PER_S;
/** A closer reel holds this many seconds of playing. */
const DETAIL_S = 30;

const fetchReel = async (query = {}) =>
  new Reel((await ask<{ frames: PastFrame[] }>("history", query)).frames);

/** The whole contest so far, sped up. */
export class LapseScreen implements Screen {
  readonly root: HTMLElement;
  private readonly pane: MapPane;
  private readonly leaders = new Leaders((team) => this.choose(team));
  private readonly unit = el("span");
  private readonly chart = new Chart("Scores", [this.unit], (time) =>
    this.seek(time * this.unitTicks),
  );
  private readonly run = new RunButton(() => this.toggle());
  private readonly slider = new Slider("Time", [0, 1], (tick) => this.seek(tick), gameTime);
  private readonly speeds = new Segments("Speed", SPEEDS as Record<string, string>, (speed) => {
    [this.speed, this.detail] = [Number(speed), new Reel([])];
  });
  private readonly status = el("p", "empty", "Loading…");
  private retry = 0;
  private whole = new Reel([]);
  private detail = new Reel([]);
  private isFetching = false;
  private lines: number[][] = [];
  private tick = 0;
  private speed = 60;
  private chosen: number | null = null;
  private charted = "";

  constructor(
    private readonly live: Live,
    private readonly world: World,
  ) {
    this.pane = new MapPane(world.sizeM, {
      tap: (place, reachM) => {
        const craft = nearestCraft(this.reel.at(this.tick).poses, place, reachM);
        this.choose(craft === null ? null : teamOf(craft));
      },
    });
    this.pane.root.append(this.status);
    const transport = el("div", "transport", this.run.root, this.slider.root, this.speeds.root);
    const side = el("aside", {}, this.chart.root, this.leaders.root);
    this.root = el("div", "split lapse", this.pane.root, transport, side);
    new HeldKeys(({ code }) => {
      if (code !== "Space" || !this.root.isConnected) return null;
      this.toggle();
      return "used";
    });
  }

  enter(): void {
    clearTimeout(this.retry);
    fetchReel().then(
      (reel) => {
        if (reel.frames.length < 2) this.waitAndSay("Nothing has happened yet.");
        else this.take(reel.upTo(this.live.snapshot));
      },
      (error) => this.waitAndSay(messageOf(error)),
    );
  }

  leave(): void {
    clearTimeout(this.retry);
  }

  frame(elapsedS: number): void {
    const { whole, chosen } = this;
    if (this.run.isOn) this.seek(this.tick + elapsedS * this.speed * TICKS_PER_S);
    if (this.tick >= whole.lastTick) this.run.set(false);
    this.fetchDetail();
    const { poses, behind } = this.reel.at(this.tick);
    const pen = this.pane.paint(this.world);
    if (!pen) return;
    paintTrails(pen, behind, poses, chosen);
    paintCraft(pen, poses, clamp(Math.min(...this.pane.view.sizePx) / 125, 4.5, 10), chosen);
    this.slider.show(Math.round(this.tick), whole.lastTick);
    const scores = behind.at(-1)?.scores ?? [];
    const charted = `${behind.at(-1)?.tick} ${chosen} ${whole.lastTick}`;
    if (charted === this.charted) return;
    this.charted = charted;
    this.leaders.show(
      this.live.contest,
      scores.map((score) => ({ score })),
      chosen,
    );
    if (this.lines.length > 0) this.plot();
  }

  private get reel(): Reel {
    return this.detail.holds(this.tick) ? this.detail : this.whole;
  }

  private get unitTicks(): number {
    return (this.whole.lastTick > 180 * TICKS_PER_MINUTE ? 60 : 1) * TICKS_PER_MINUTE;
  }

  private say(text: string): void {
    setText(this.status, text);
    setFlag(this.status, "hidden", text === "");
  }

  private waitAndSay(text: string): void {
    this.say(text);
    clearTimeout(this.retry);
    if (this.root.isConnected) this.retry = setTimeout(() => this.enter(), retryMs());
  }

  private take(reel: Reel): void {
    this.say("");
    [this.whole, this.tick, this.lines] = [reel, reel.firstTick, reel.scoreLines(CHART_POINTS)];
    const playS = (speed: number) => (reel.lastTick - reel.firstTick) / TICKS_PER_S / speed;
    this.speed =
      Object.keys(SPEEDS)
        .map(Number)
        .find((speed) => playS(speed) <= 90) ?? 1500;
    this.speeds.show(String(this.speed));
    this.run.set(true);
  }

  private toggle(): void {
    // The contest may have gone on meanwhile.
    if (this.tick >= this.whole.lastTick) this.enter();
    else this.run.set(!this.run.isOn);
  }

  private seek(tick: number): void {
    this.tick = clamp(tick, this.whole.firstTick, this.whole.lastTick);
  }

  private choose(team: number | null): void {
    this.chosen = team === this.chosen ? null : team;
  }

  private fetchDetail(): void {
    const { whole, detail, tick } = this;
    if (this.isFetching || whole.spacingTicks <= COARSE_TICKS) return;
    const spanTicks = DETAIL_S * this.speed * TICKS_PER_S;
    const isCovered = (at: number) =>
      detail.holds(
        clamp(at, whole.firstTick + whole.spacingTicks, whole.lastTick - whole.spacingTicks),
      );
    if (
      spanTicks > whole.lastTick - whole.firstTick ||
      (isCovered(tick) && isCovered(tick + spanTicks / 5))
    )
      return;
    this.isFetching = true;
    const from = Math.round(Math.max(tick - spanTicks / 5, 0));
    fetchReel({ from, to: from + spanTicks })
      .then((reel) => {
        this.detail = reel;
      })
      // The whole reel shows meanwhile.
      .catch(() => {})
      .then(() => pause(retryMs()))
      .then(() => {
        this.isFetching = false;
      });
  }

  private plot(): void {
    const { whole, chosen, lines, unitTicks } = this;
    setText(this.unit, unitTicks === TICKS_PER_MINUTE ? "by the minute" : "by the hour");
    const [first, last] = [whole.firstTick / unitTicks, whole.lastTick / unitTicks];
    const highest = Math.max(...lines.map((line) => Math.max(...line)));
    const lowest = Math.min(...lines.map((line) => Math.min(...line)), 0);
    this.chart.show({
      across: [first, last],
      step: (last - first) / (CHART_POINTS - 1),
      series: lines.map((values, team) => ({
        values,
        colour: teamColour(team),
        width: team === chosen ? 3 : 1.3,
        alpha: chosen === null || team === chosen ? 0.9 : 0.25,
      })),
      ticks: multiples(roundStep((highest - lowest) / 5), lowest, highest),
      cursor: this.tick / unitTicks,
    });
  }
}
