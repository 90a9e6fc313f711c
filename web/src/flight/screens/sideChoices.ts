import type { SideView } from "../../side";
import { SIDE_CAMERAS } from "../../side/camera";
import { ASPECTS } from "../../side/clearing";
import { SCHEMES } from "../controls/schemes";
import type { SideControls } from "../controls/side";
import { type Choice, choice } from "./choices";

/** The settings that only the side view has. */
export function sideChoices(side: SideView, controls: SideControls): Choice[] {
  const { camera } = side;
  return [
    choice(
      "Throttle scheme",
      SCHEMES,
      () => controls.scheme,
      (scheme) => controls.choose(scheme),
    ),
    choice(
      "Side camera",
      SIDE_CAMERAS,
      () => camera.mode,
      (mode) => camera.choose(mode),
    ),
    choice(
      "Picture shape",
      ASPECTS,
      () => side.aspect,
      (aspect) => Object.assign(side, { aspect }),
    ),
  ];
}
