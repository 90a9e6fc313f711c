import "./aids.css";
import { button } from "../design/buttons";
import { el, setAttribute, setFlag, setText } from "../design/dom";
import { distance, spaced } from "../design/format";
import type { Aids, Frame, World } from "../engine/types";
import { BurnBanner } from "./banner";
import type { AidFeed } from "./feed";
import { swatch } from "./legend";
import { deltaVLeft, groundRangeM, isOrbital, NOTES, ORBIT_FACTS } from "./notes";
import { AID_LABELS, AID_NAMES, type AidName } from "./palette";

/** Nobody reads figures faster than this, and each change costs a layout. */
const BANNER_S = 0.05;
const FIGURES_S = 0.2;
const LETTERS_A_LINE = 27;

const PURPOSES: Record<AidName, string> = {
  coast: "Where you go with the engine off",
  last_burn: "The last moment to start braking, holding retrograde",
  hardest_braking: "Where full thrust against the motion stops you",
  nearest_landing: "The nearest place where you can still land",
};

function fact(label: string) {
  const value = el("dd");
  return { value, root: el("div", {}, el("dt", {}, label), value) };
}

/** The aids' switches, which are also their legend, their figures, and the burn countdown. */
export class AidPanel {
  /** It goes in the `Hud`, whose grid places its parts. */
  readonly root: HTMLElement;
  private readonly banner = new BurnBanner();
  private readonly rows = AID_NAMES.map((name) => this.switchFor(name));
  private readonly deltaV = fact("Δv left");
  private readonly target = fact("To target");
  private readonly orbit = Object.entries(ORBIT_FACTS).map(([label, read]) => ({
    ...fact(label),
    read,
  }));
  private readonly orbitFacts = el("dl", "facts", ...this.orbit.map(({ root }) => root));
  private readonly orbitOpener = button("Orbit", null, () => this.flipOrbit(), "opener quiet");
  /** Only small screens fold the panel away behind this. */
  private readonly opener = button("Aids", "plots", () => this.flipOpen(), "fold");
  /** Until the user chooses, the orbit's figures show only when there is an orbit to speak of. */
  private wantsOrbit: boolean | null = null;
  private sinceBannerS = 0;
  private sinceFiguresS = 0;

  constructor(readonly feed: AidFeed) {
    const body = el(
      "div",
      "aid-body",
      ...this.rows.map(({ root }) => root),
      el("dl", "facts", this.deltaV.root, this.target.root),
      this.orbitOpener,
      this.orbitFacts,
    );
    setAttribute(this.opener, "aria-expanded", false);
    const list = { class: "aid-list panel", "aria-label": "Trajectory aids" };
    this.root = el("div", "aids", this.banner.root, el("section", list, this.opener, body));
  }

  /** With `elapsedS` of 0 it shows everything at once. */
  show(frame: Frame, world: World, elapsedS: number): void {
    const aids = this.feed.shown;
    this.sinceBannerS += elapsedS || BANNER_S;
    this.sinceFiguresS += elapsedS || FIGURES_S;
    if (this.sinceBannerS >= BANNER_S) {
      this.sinceBannerS = 0;
      this.banner.show(aids, frame, world);
    }
    if (this.sinceFiguresS >= FIGURES_S) {
      this.sinceFiguresS = 0;
      this.showFigures(aids, frame, world);
    }
  }

  private showFigures(aids: Aids | null, frame: Frame, world: World): void {
    for (const { name, root, note } of this.rows) {
      const isOn = this.feed.switches[name];
      setAttribute(root, "aria-checked", isOn);
      const text = !isOn ? "Off" : aids ? NOTES[name](aids, frame, world) : "On";
      setText(note, text);
      setAttribute(note, "data-short", text.length <= LETTERS_A_LINE);
    }
    setText(this.deltaV.value, aids ? deltaVLeft(aids) : "–");
    const { position_m, target_m } = frame;
    setFlag(this.target.root, "hidden", !target_m);
    if (target_m) setText(this.target.value, spaced(distance(groundRangeM(position_m, target_m))));

    const isOpen = this.wantsOrbit ?? (aids !== null && isOrbital(aids.conic, world));
    setAttribute(this.orbitOpener, "aria-expanded", isOpen);
    setFlag(this.orbitFacts, "hidden", !isOpen);
    if (!isOpen) return;
    for (const { value, read } of this.orbit) setText(value, aids ? read(aids.conic) : "–");
  }

  private switchFor(name: AidName) {
    const flip = () => {
      this.feed.toggle(name);
      this.sinceFiguresS = FIGURES_S;
    };
    const root = button(AID_LABELS[name], null, flip, "aid");
    const note = el("small", { id: `aid-${name}` });
    root.append(el("span", "finding", note), swatch(name));
    root.title = PURPOSES[name];
    setAttribute(root, "role", "switch");
    setAttribute(root, "aria-label", AID_LABELS[name]);
    setAttribute(root, "aria-describedby", note.id);
    return { name, root, note };
  }

  private flipOrbit(): void {
    this.wantsOrbit = this.orbitFacts.hasAttribute("hidden");
    this.sinceFiguresS = FIGURES_S;
  }

  private flipOpen(): void {
    setAttribute(this.opener, "aria-expanded", this.opener.ariaExpanded !== "true");
  }
}
