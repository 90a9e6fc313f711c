import { button } from "../../design/buttons";
import { dialog } from "../../design/dialog";
import { el } from "../../design/dom";

/** Chat programs cut longer links, or refuse them. */
const SAFE_LETTERS = 4000;

const OF_A_FLIGHT = {
  title: "Share this flight",
  lead: "The whole flight is in the link; nothing is uploaded. Whoever opens it can watch, take over at any moment, or try to beat it.",
  instead: "A saved recording",
};

/** Shows a link, with whatever might keep it from working for someone else. */
export class Share {
  private readonly field = el("input", { type: "text", readonly: "", "aria-label": "Link" });
  private readonly status = el("p", { class: "summary", role: "status" });
  private readonly cautions = el("ul", "cautions");
  private readonly send = button("Send…", null, () => {
    // It is rejected whenever the user thinks better of it.
    navigator.share({ title: "Downrange", url: this.field.value }).catch(() => {});
  });
  readonly root: HTMLDialogElement;

  constructor(private readonly words = OF_A_FLIGHT) {
    const copy = button("Copy link", "link", () => void this.copy(), "primary");
    this.root = dialog(
      words.title,
      "share",
      el("div", "body", el("p", "lead", words.lead), this.field, this.cautions),
      el("footer", {}, this.status, this.send, copy),
    );
    this.field.addEventListener("focus", () => this.field.select());
    this.send.hidden = !("share" in navigator);
  }

  open(hash: string, neededFiles: readonly string[]): void {
    this.field.value = location.origin + location.pathname + hash;
    const cautions = [
      /^(localhost|127\.|\[::1\])/.test(location.hostname) &&
        "This page is served from your own computer, so the link works only here. “downrange play --export DIR” makes a copy for any web host.",
      neededFiles.length > 0 && `They will also need ${neededFiles.join(" and ")}.`,
      hash.length > SAFE_LETTERS &&
        `This link is long, and some chat programs may cut it. ${this.words.instead} always works.`,
    ];
    this.cautions.replaceChildren(...cautions.flatMap((text) => (text ? el("li", {}, text) : [])));
    this.status.textContent = "";
    this.root.showModal();
  }

  private async copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.field.value);
      this.status.textContent = "Copied.";
    } catch {
      this.field.focus();
      this.status.textContent = "Copy it from the box above.";
    }
  }
}
