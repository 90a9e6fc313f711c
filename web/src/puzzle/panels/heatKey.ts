import { el, setText } from "../../design/dom";
import { HEAT_GRADIENT } from "../colours";

export class HeatKey {
  private readonly ends = [el("span"), el("span")] as const;
  private readonly bar = el("i");
  readonly root = el("span", "heat-key", this.ends[0], this.bar, this.ends[1]);

  constructor() {
    this.bar.style.background = HEAT_GRADIENT;
  }

  show(dark: string, bright: string): void {
    setText(this.ends[0], dark);
    setText(this.ends[1], bright);
  }
}
