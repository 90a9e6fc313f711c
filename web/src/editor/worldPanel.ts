import { button } from "../design/buttons";
import { el, setText } from "../design/dom";
import { fixed } from "../design/format";
import { complain } from "../design/toast";
import type { Workpiece } from "./workpiece";

const LARGEST_SEED = 999_999_999;
/** A drawn seed is short enough to tell a friend. */
const DRAWN_SEEDS = 10_000;

/** The name, new worlds, and the key to the picture. `fit` brings a whole new world into view. */
export class WorldPanel {
  readonly root: HTMLElement;
  readonly refresh: () => void;

  constructor(work: Workpiece, fit: () => void, pickFile: () => void) {
    const name = el("input", { type: "text", maxlength: "200", autocomplete: "off" });
    name.addEventListener("input", () => work.rename(name.value));
    name.addEventListener("change", () => work.history.endGesture());

    const seed = el("input", { type: "text", inputmode: "numeric", autocomplete: "off" });
    const grow = () => {
      const digits = seed.value.trim();
      if (!/^\d+$/.test(digits) || Number(digits) > LARGEST_SEED) {
        complain(`A seed must be a whole number from 0 to ${fixed(LARGEST_SEED, 0)}.`);
        return;
      }
      work.grow(Number(digits));
      fit();
    };
    seed.addEventListener("change", () => seed.value && grow());
    seed.addEventListener("keydown", ({ key }) => key === "Enter" && grow());
    const random = button("New world", "planet", () => {
      seed.value = String(Math.floor(Math.random() * DRAWN_SEEDS));
      grow();
    });
    const revert = () => {
      work.revert();
      seed.value = "";
      fit();
    };

    const [gentle, coast] = [el("li", "gentle"), el("li", "coast")];
    this.root = el(
      "section",
      {},
      el("h3", {}, "World"),
      el("div", "row", el("label", "field", el("span", {}, "Seed"), seed), random),
      el("label", "field", el("span", {}, "Name"), name),
      el("div", "row", button("Open a file", "open", pickFile), button("Revert", "back", revert)),
      el("ul", "meanings", gentle, el("li", "pads", "Landing pad"), coast),
    );

    this.refresh = () => {
      const { gentle_share, max_slope_deg, period_s } = work.survey;
      if (name.value !== work.draft.name) name.value = work.draft.name;
      const share = `${fixed(100 * gentle_share, 0)}%`;
      setText(gentle, `Gentle enough to land on: ${share} is within ${max_slope_deg}°`);
      setText(
        coast,
        period_s ? `Start orbit: ${fixed(period_s, 0)} s a turn` : "Path from the start",
      );
    };
  }
}
