import { button } from "../../design/buttons";
import { el, setText } from "../../design/dom";
import { note } from "../../design/fields";
import { fixed } from "../../design/format";
import { recall, remember } from "../../design/memory";
import { clearToast, messageOf } from "../../design/toast";
import { ask, Refusal } from "../link/requests";
import type { Live } from "../live";
import { CRAFT_PER_TEAM, type Membership, type Snapshot } from "../protocol";
import type { ArenaScene } from "../scene/scene";
import { ranking } from "../scores/ranking";
import type { Screen } from "../screen";
import { seatLetter, teamBadge } from "../teams";
import { doing, money } from "../wording";
import type { World } from "../world/world";
import { Flight } from "./flight";
import { TokenForm, teamChoice } from "./joining";
import { Video } from "./video";

const KEY = "arena.token";
/** A reissued token ends its videos without a word, so the token is tried this often. */
const RECHECK_MS = 5000;

const isWrongToken = (error: unknown) => error instanceof Refusal && error.status === 401;

/** A team's own view: its cameras, and a seat in any of its helicopters. */
export class TeamScreen implements Screen {
  readonly root = el("div", "team");
  private readonly flight: Flight;
  private readonly form: TokenForm;
  private readonly standing = el("p", "note");
  private readonly seats = Array.from({ length: CRAFT_PER_TEAM }, () => ({
    video: new Video(),
    activity: el("p"),
    pilot: el("small"),
  }));
  private token = recall(KEY) ?? "";
  private member: Membership | null = null;
  private flown: number | null = null;
  /** The feed's connection that the videos were started under. */
  private playedUnder: unknown = null;

  constructor(
    private readonly live: Live,
    world: World,
    scene: ArenaScene,
  ) {
    this.flight = new Flight(live, world, scene, () => this.show());
    this.form = new TokenForm(live.contest, (token) => this.join(token));
    document.addEventListener("visibilitychange", () => this.playVideos());
    if (!this.isReplay) setInterval(() => this.recheck(), RECHECK_MS);
  }

  /** From a link. */
  bring(token: string): void {
    [this.token, this.member] = [token, null];
  }

  enter(): void {
    this.show();
    if (!this.member && this.token && !this.isReplay) this.join(this.token);
  }

  leave(): void {
    this.flight.stop();
    this.stopVideos();
  }

  frame(elapsedS: number): void {
    const { snapshot, contest } = this.live;
    if (!this.member || !snapshot) return;
    if (this.playedUnder !== contest) this.playVideos();
    if (this.flown === null) this.describe(this.member, snapshot);
    else this.flight.frame(elapsedS);
  }

  private get isReplay(): boolean {
    return this.live.contest.role === "replay";
  }

  private describe({ team, craft }: Membership, snapshot: Snapshot): void {
    const own = ranking(snapshot.teams.map(({ score }) => score)).find(
      (placing) => placing.team === team,
    );
    setText(
      this.standing,
      `Score ${money(own?.score ?? 0)} · place ${own?.rank} of ${snapshot.teams.length}`,
    );
    this.seats.forEach(({ activity, pilot }, seat) => {
      const view = snapshot.craft[craft[seat] ?? -1];
      if (!view) return;
      setText(activity, doing(view));
      const flier = view.connected ? "a client is connected" : "nobody is connected";
      setText(pilot, `${fixed(view.fuel_kg, 0)} kg of fuel · ${flier}`);
    });
  }

  private async join(token: string): Promise<void> {
    try {
      this.member = await ask<Membership>("team", { token });
      this.keep(token);
      this.form.reset();
    } catch (error) {
      if (isWrongToken(error)) this.keep("");
      this.form.reset(messageOf(error));
    }
    if (this.root.isConnected) this.show();
  }

  private recheck(): void {
    const { token } = this;
    if (!this.member || !this.root.isConnected || document.hidden) return;
    ask("team", { token }).catch((error) => {
      if (isWrongToken(error) && token === this.token)
        this.signOut("Your token has been replaced. Ask the organiser for the new one.");
    });
  }

  private signOut(why = ""): void {
    this.member = null;
    if (!this.isReplay) this.keep("");
    this.form.reset(why);
    if (this.root.isConnected) this.show();
  }

  private keep(token: string): void {
    this.token = token;
    remember(KEY, token);
  }

  /** The seat that is flown, or else the cameras, or the form. */
  private show(seat: number | null = null): void {
    this.flight.stop();
    clearToast();
    this.flown = seat;
    if (!this.member) this.root.replaceChildren(this.entrance());
    else if (seat === null) this.root.replaceChildren(this.hangar(this.member));
    else {
      this.root.replaceChildren(this.flight.root);
      this.flight.start(this.token, seat);
    }
    this.playVideos();
  }

  private entrance(): HTMLElement {
    if (!this.isReplay) return this.form.root;
    return teamChoice(this.live.contest, (member) => {
      this.member = member;
      this.show();
    });
  }

  private hangar({ team, name }: Membership): HTMLElement {
    const canFly = this.live.contest.role === "server";
    const cards = this.seats.map(({ video, activity, pilot }, seat) => {
      const fly = button(`Fly ${seatLetter(seat)}`, "play", () => this.show(seat), "primary");
      const words = el(
        "div",
        {},
        el("h3", {}, `Helicopter ${seatLetter(seat)} · seat ${seat}`),
        activity,
        pilot,
      );
      return el("article", "seat", video.root, el("footer", {}, words, ...(canFly ? [fly] : [])));
    });
    const remark = canFly
      ? "Flying a helicopter by hand takes it over from any bot."
      : "To fly by hand, open the page of the contest’s own server.";
    return el(
      "div",
      "hangar",
      el(
        "header",
        {},
        el("h2", {}, teamBadge(team, name)),
        this.standing,
        button(this.isReplay ? "Another team" : "Sign out", null, () => this.signOut(), "quiet"),
      ),
      el("div", "seats", ...cards),
      ...(this.isReplay ? [] : [note(remark)]),
    );
  }

  private stopVideos(): void {
    for (const { video } of [...this.seats, this.flight]) video.stop();
  }

  private playVideos(): void {
    this.stopVideos();
    this.playedUnder = this.live.contest;
    if (document.hidden || !this.root.isConnected) return;
    this.member?.craft.forEach((craft, seat) => {
      const holder =
        this.flown === null ? this.seats[seat] : seat === this.flown ? this.flight : null;
      holder?.video.play(craft, this.token, `Camera of helicopter ${seatLetter(seat)}`);
    });
  }
}
