import { el } from "../../design/dom";
import { icon } from "../../design/icons";
import { EXTENSIONS } from "./kind";

const FLIGHT_FILES = {
  accept: EXTENSIONS,
  note: "A scenario, a pilot, a recording, elevations or a colour map",
};

/** Takes files that are dropped anywhere on the page, or picked. */
export class DropZone {
  private readonly input = el("input", { type: "file", multiple: "", hidden: "" });
  private readonly veil = el(
    "div",
    { class: "veil drop", hidden: "" },
    icon("open"),
    el("h2", {}, "Drop to open"),
  );
  readonly root = el("div", {}, this.input, this.veil);

  constructor(open: (files: File[]) => void, { accept, note } = FLIGHT_FILES) {
    this.input.accept = accept;
    this.veil.append(el("p", {}, note));
    const take = (list: FileList | null | undefined) => {
      if (list?.length) open([...list]);
    };
    this.input.addEventListener("change", () => {
      take(this.input.files);
      // Or picking the same file again, once it is mended, would be no change.
      this.input.value = "";
    });
    addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      this.veil.hidden = false;
    });
    addEventListener("dragleave", (event) => {
      if (!event.relatedTarget) this.veil.hidden = true;
    });
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.veil.hidden = true;
      take(event.dataTransfer?.files);
    });
  }

  pick(): void {
    this.input.click();
  }
}
