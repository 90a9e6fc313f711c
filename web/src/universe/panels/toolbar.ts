import { iconButton } from "../../design/buttons";
import { dialog } from "../../design/dialog";
import { el } from "../../design/dom";
import { download } from "../../design/download";
import { sentence } from "../../design/format";
import { complain, toast } from "../../design/toast";
import { decode_text } from "../../engine/generated/engine";
import { DropZone } from "../../flight/files/drop";
import { bring, openSimulator } from "../../puzzle/route";
import type { Session } from "../session";
import type { Tour } from "../tour";
import { options } from "./forms";

const SYSTEM_FILES = {
  accept: ".toml,.csv,.txt",
  note: "A system as TOML or CSV, or vector tables from JPL Horizons",
};
const GUIDE: [keys: string, what: string][] = [
  ["+ −", "Zoom. So do the wheel and a pinch"],
  ["← → ↑ ↓", "Look round. So does a drag"],
  ["1 2 3 4 5", "Fly to the galaxy, the stars, the system, the body, the lander"],
  ["Space", "Pause"],
  [", .", "Slower, faster"],
  ["B", "Run backwards"],
  ["D", "Go to a date"],
];

/** Which system is open, and its way in and out. */
export class Toolbar {
  readonly root: HTMLElement;
  readonly panels: HTMLElement[];
  private readonly chosen = el("select", { "aria-label": "System" });

  constructor(
    private readonly session: Session,
    private readonly tour: Tour,
    names: readonly string[],
    toggleSidebar: () => void,
  ) {
    const drop = new DropZone((files) => this.read(files).catch(complain), SYSTEM_FILES);
    options(this.chosen, [
      ["", "From files"],
      ...names.map((name) => [name, sentence(name.replaceAll("-", " "))] as const),
    ]);
    this.chosen.options[0]?.toggleAttribute("hidden", true);
    this.chosen.addEventListener("change", () => {
      tour.open([{ name: this.chosen.value, text: null }]).catch(complain);
      this.chosen.blur();
    });
    const hint = ([keys, what]: [string, string]) => [
      el("dt", {}, ...keys.split(" ").map((key) => el("kbd", {}, key))),
      el("dd", {}, what),
    ];
    const picking = el(
      "p",
      "lead",
      "Tap a body to follow it, and again to fly there. Tap another star to travel to its system.",
    );
    const guide = dialog(
      "Controls",
      "form",
      el("div", "body", picking, el("dl", {}, ...GUIDE.flatMap(hint))),
    );
    this.panels = [
      el("div", "panel", iconButton("Back to flying", "logo", openSimulator), this.chosen),
      el(
        "div",
        "panel",
        iconButton("Open a file", "open", () => drop.pick()),
        iconButton("Save the system", "save", () => this.save().catch(complain)),
        iconButton("Copy a link", "link", () => this.copyLink()),
        iconButton("Controls", "help", () => guide.showModal()),
        iconButton("Bodies", "list", toggleSidebar),
      ),
    ];
    this.root = el("header", "toolbar", ...this.panels, drop.root, guide);
  }

  show(): void {
    const [first, ...others] = this.session.sources;
    const name = first?.text === null && others.length === 0 ? first.name : "";
    if (this.chosen.value !== name && document.activeElement !== this.chosen)
      this.chosen.value = name;
  }

  /** Files that are dropped together make one system. */
  private async read(files: File[]): Promise<void> {
    const brought = await Promise.all(files.map(bring));
    await this.tour.open(brought.map(({ name, bytes }) => ({ name, text: decode_text(bytes) })));
  }

  private async save(): Promise<void> {
    const { engine, atlas } = this.session;
    const name = atlas.entry.name.replace(/\.(toml|csv|txt)$/i, "").slice(0, 60);
    download(`${name}.toml`, await engine.call("toml"), "application/toml");
  }

  private copyLink(): void {
    const link = this.tour.link();
    if (link === null) {
      toast(
        "A link can name only a built-in system, unchanged. Save this one, and share the file.",
      );
      return;
    }
    history.replaceState(null, "", link);
    // Without a secure connection there is no clipboard.
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(link))
      .then(
        () => toast("The link to this view is copied."),
        () => toast("The link to this view is in the address bar."),
      );
  }
}
