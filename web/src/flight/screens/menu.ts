import { button } from "../../design/buttons";
import { dialog } from "../../design/dialog";
import { el } from "../../design/dom";
import type { IconName } from "../../design/icons";
import { switchRow } from "../../design/switch";
import { viewButton } from "../../navigation/switcher";
import type { Command, Perform } from "../commands";
import type { Director } from "../director";
import type { Coach } from "../hud/coach";
import type { Sound } from "../sound";
import type { Choice } from "./choices";

const ITEMS: [string, IconName, Command][] = [
  ["Restart", "restart", "restart"],
  ["Scenarios", "planet", "scenarios"],
  ["Replay", "plots", "replay"],
  ["Share link", "link", "share"],
  ["Save recording", "save", "save"],
  ["Open a file", "open", "open"],
  ["Controls", "help", "guide"],
  ["First screen", "logo", "title"],
  ["Edit this world", "pencil", "edit-world"],
];

const OTHER_VIEWS = ["workshop", "universe", "puzzle", "arena"] as const;

/** What there is no room for in flight. Time stands still while it is open. */
export class Menu {
  readonly root: HTMLDialogElement;
  private readonly refresh: () => void;

  constructor(
    perform: Perform,
    choices: Record<"both" | "scene" | "side", readonly Choice[]>,
    director: Director,
    sound: Sound,
    coach: Coach,
  ) {
    const audible = switchRow("Sound", "Engine, wind and touchdown", () => sound.toggleMute());
    const coached = switchRow("Coaching", "A line of advice as you fly", (on) => {
      coach.enabled = on;
    });
    const paced = switchRow(
      "Warp follows height",
      "Large orbits take no longer than small ones",
      (on) => {
        if (director.flight) director.heightWarp.choose(director.flight.world, on);
      },
    );
    this.refresh = () => {
      for (const { refresh } of Object.values(choices).flat()) refresh();
      paced.input.checked = !!director.flight && director.heightWarp.isOn(director.flight.world);
      audible.input.checked = !sound.muted;
      coached.input.checked = coach.enabled;
    };
    const items = ITEMS.map(([label, name, command]) =>
      button(
        label,
        name,
        () => {
          this.root.close();
          perform(command);
        },
        command === "edit-world" ? command : "",
      ),
    );
    this.root = dialog(
      "Paused",
      "menu",
      el(
        "div",
        "body",
        el(
          "div",
          {},
          button("Resume", "play", () => this.root.close(), "primary"),
          el("div", "items", ...items),
          paced.root,
          audible.root,
          coached.root,
        ),
        el(
          "div",
          "settings",
          ...Object.entries(choices).map(([view, some]) =>
            el("div", `in-${view}`, ...some.flatMap(({ nodes }) => nodes)),
          ),
          el("h3", {}, "Other views"),
          el("div", "other-views", ...OTHER_VIEWS.map((name) => viewButton(name))),
        ),
      ),
    );
  }

  open(): void {
    this.refresh();
    this.root.showModal();
  }
}
