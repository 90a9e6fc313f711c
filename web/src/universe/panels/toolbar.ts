import { iconButton } from "../../design/buttons";
import { el } from "../../design/dom";
import { download } from "../../design/download";
import { sentence } from "../../design/format";
import { complain, toast } from "../../design/toast";
import { decode_text } from "../../engine/generated/engine";
import { DropZone } from "../../flight/files/drop";
import { bring } from "../../navigation/address";
import { masthead } from "../../navigation/switcher";
import type { Session } from "../session";
import type { Tour } from "../tour";
import { options } from "./forms";
import { controlsButton } from "./guide";

const SYSTEM_FILES = {
  accept: ".toml,.csv,.txt",
  note: "A system as TOML or CSV, or vector tables from JPL Horizons",
};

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
    this.panels = [
      el("div", "panel", masthead("universe"), this.chosen),
      el(
        "div",
        "panel",
        iconButton("Open a file", "open", () => drop.pick()),
        iconButton("Save the system", "save", () => this.save().catch(complain)),
        iconButton("Copy a link", "link", () => this.copyLink()),
        controlsButton(),
        iconButton("Bodies", "list", toggleSidebar),
      ),
    ];
    this.root = el("header", "toolbar", ...this.panels, drop.root);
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
