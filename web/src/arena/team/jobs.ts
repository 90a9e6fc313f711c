import { button } from "../../design/buttons";
import { el, setFlag } from "../../design/dom";
import type { Command } from "../protocol";
import { money, range } from "../wording";
import type { Prospect } from "./goal";

const LISTED = 4;

/** The jobs on offer nearby, or a way out of the one in hand. */
export class Jobs {
  private readonly list = el("div");
  private readonly abandon: HTMLElement;
  readonly root: HTMLElement;
  private listed = "";

  constructor(private readonly send: (command: Command) => void) {
    this.abandon = button(
      "Give up the job, for a fine",
      null,
      () => send({ type: "abandon" }),
      "quiet",
    );
    this.root = el(
      "section",
      { class: "jobs panel", "aria-label": "Jobs" },
      this.list,
      this.abandon,
    );
  }

  show(prospects: readonly Prospect[], hasJob: boolean): void {
    const shown = hasJob ? [] : prospects.slice(0, LISTED);
    setFlag(this.root, "hidden", !hasJob && shown.length === 0);
    setFlag(this.abandon, "hidden", !hasJob);
    // Buttons that were replaced under the pointer would lose their clicks.
    const listed = String(shown.map(({ job, fetchM }) => [job.id, Math.round(fetchM / 200)]));
    if (listed === this.listed) return;
    this.listed = listed;
    const rows = shown.map(({ job, fetchM, carryM, isBlind }) => {
      const away = fetchM < 30 ? "From here" : `${range(fetchM)} away`;
      const details = `${away} · ${job.cargo_kg} kg${isBlind ? " · blind zone" : ""}`;
      const words = el(
        "p",
        {},
        el("b", {}, money(job.pay)),
        ` for ${range(carryM)}`,
        el("small", {}, details),
      );
      return el(
        "div",
        "job",
        words,
        button("Take", null, () => this.send({ type: "take", job: job.id })),
      );
    });
    this.list.replaceChildren(...(rows.length > 0 ? [el("h3", {}, "Jobs"), ...rows] : []));
  }
}
