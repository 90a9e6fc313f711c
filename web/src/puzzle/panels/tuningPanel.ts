import { button, Segments } from "../../design/buttons";
import { el, setFlag } from "../../design/dom";
import { numberField, Slider, section } from "../../design/fields";
import type { Session } from "../session";
import type { Settings } from "../types";

interface Knob {
  label: string;
  range: readonly [min: number, max: number, step?: number];
  help: string;
  worded?: (value: number) => string;
}

const KNOBS: Record<keyof Settings, Knob> = {
  population: { label: "Population", range: [4, 300], help: "Flights in a generation" },
  elite: { label: "Elite", range: [0, 50], help: "So many of the best go on unchanged" },
  tournament: {
    label: "Tournament",
    range: [1, 10],
    help: "A parent is the best of so many, drawn at random",
  },
  mutation: {
    label: "Mutation",
    range: [0, 0.95, 0.05],
    help: "The chance that a child mutates, and then that it does so again",
    worded: (chance) => `${Math.round(100 * chance)}%`,
  },
  patience: {
    label: "Patience",
    range: [0, 300, 10],
    help: "Generations without progress before the population is founded afresh",
    worded: (generations) => (generations ? String(generations) : "∞"),
  },
};

/** The session's choice of search, and its settings. */
export class TuningPanel {
  readonly root: HTMLElement;
  private readonly sliders = new Map<keyof Settings, Slider>();
  private readonly kinds = new Segments(
    "Search",
    { genetic: "Genetic", random: "Random" },
    (kind) => this.tune({ kind }),
  );
  private readonly seed = numberField("Seed", (seed) => seed >= 0 && this.tune({ seed }));

  constructor(
    private readonly session: Session,
    private readonly onTune: () => void,
  ) {
    for (const name of Object.keys(KNOBS) as (keyof Settings)[]) {
      const { label, range, help, worded } = KNOBS[name];
      const set = (value: number) =>
        this.tune({ settings: { ...session.tuning.settings, [name]: value } });
      const slider = new Slider(label, range, set, worded);
      slider.root.title = help;
      this.sliders.set(name, slider);
    }
    const reset = button("Defaults", null, () => this.tune({ settings: session.rules.settings }));
    const sliders = [...this.sliders.values()].map(({ root }) => root);
    const seeding = el("div", "fields", this.seed.root, reset);
    this.root = section("Tuning", this.kinds.root, ...sliders, seeding);
  }

  show(): void {
    const { kind, seed, settings } = this.session.tuning;
    this.kinds.show(kind);
    this.seed.show(seed);
    for (const [name, slider] of this.sliders) {
      slider.show(settings[name]);
      setFlag(slider.input, "disabled", kind === "random");
    }
  }

  private tune(change: Partial<Session["tuning"]>): void {
    const { settings, ...rest } = { ...this.session.tuning, ...change };
    const elite = Math.min(settings.elite, settings.population - 1);
    this.session.tuning = { ...rest, settings: { ...settings, elite } };
    this.show();
    this.onTune();
  }
}
