import { el, setText, setVariable } from "../../design/dom";
import type { Lens } from "../lens";
import { length, roundLength } from "../units";

const LONGEST_PX = 130;

/** A round length at the distance of what the camera looks at. */
export class Ruler {
  private readonly words = el("span");
  readonly root = el("p", { class: "ruler", "aria-label": "Scale bar" }, this.words);

  show(lens: Lens): void {
    const pixelM = lens.rangeM / lens.focalPx;
    const { kneeM, isTrue } = lens;
    const drawnM = LONGEST_PX * pixelM;
    const lengthM = roundLength(isTrue ? drawnM : kneeM * Math.sinh(drawnM / kneeM));
    setVariable(this.root, "--pixels", lens.drawnM(lengthM) / pixelM);
    setText(this.words, `${length(lengthM)}${isTrue ? "" : " from the middle"}`);
  }
}
