import { button } from "../../design/buttons";
import { el, setText } from "../../design/dom";
import { distance, sentence, spaced } from "../../design/format";
import { icon } from "../../design/icons";
import type { Frame, World } from "../../engine/types";
import { viewButton } from "../../navigation/switcher";
import { openView } from "../../navigation/views";
import type { Perform } from "../commands";

/** The first screen, over a landing that the autopilot is really flying. */
export class Title {
  readonly root: HTMLElement;
  private readonly status = el("span");

  constructor(perform: Perform) {
    const invitation = button("Play Moonlet", null, () => perform("moonlet"), "card invitation");
    invitation.prepend(el("i", "globe drawn"));
    invitation.append(el("small", {}, "From orbit to the ground in a minute, in 2D"));
    const workshop = button(
      "Write an autopilot",
      "code",
      () => openView("workshop"),
      "card invitation",
    );
    workshop.append(el("small", {}, "Ten lines of script, and lessons to help"));
    this.root = el(
      "section",
      "title",
      el("p", "brand", icon("logo"), "Downrange"),
      el(
        "div",
        "pitch",
        el("h1", {}, "Land on Mars."),
        el(
          "p",
          {},
          "One engine, one parachute and a planet at true scale. Touch down in one piece, then try it on less fuel than the autopilot.",
        ),
        el(
          "div",
          "actions",
          button("Fly now", "play", () => perform("fly"), "primary large"),
          button("Scenarios", "planet", () => perform("scenarios"), "large"),
        ),
        el("div", "invitations", invitation, workshop),
        el(
          "div",
          "actions",
          button("Controls", "help", () => perform("guide"), "quiet"),
          button("Open a file", "open", () => perform("open"), "quiet"),
          viewButton("universe", "quiet"),
          viewButton("puzzle", "quiet"),
          viewButton("arena", "quiet"),
        ),
      ),
      el("p", "live", el("b", {}, "Live autopilot"), this.status),
    );
  }

  show(frame: Frame, world: World): void {
    const height = spaced(distance(Math.max(frame.height_m - world.touchdown.height_m, 0)));
    const state = frame.outcome ? frame.outcome.outcome : `${frame.phase} · ${height}`;
    setText(this.status, sentence(state));
  }
}
