import { button } from "../design/buttons";
import { dialog } from "../design/dialog";
import { el, setAttribute } from "../design/dom";
import { icon } from "../design/icons";
import { readLaunch } from "./address";
import { openView, VIEWS, type ViewName } from "./views";

/** A button that leads to a view. That of the arena shows only on its server. */
export function viewButton(name: ViewName, style = "", act = () => openView(name)): HTMLElement {
  const node = button(VIEWS[name].label, VIEWS[name].icon, act, style);
  if (name === "arena") {
    node.hidden = true;
    void readLaunch().then((launch) => node.toggleAttribute("hidden", !launch?.arena));
  }
  return node;
}

function sheetOfViews(here: ViewName): HTMLDialogElement {
  const cards = (Object.keys(VIEWS) as ViewName[]).map((name) => {
    const card = viewButton(name, "card", () => (name === here ? sheet.close() : openView(name)));
    card.append(el("small", {}, VIEWS[name].about));
    setAttribute(card, "aria-label", VIEWS[name].label);
    setAttribute(card, "aria-pressed", name === here);
    return card;
  });
  const sheet = dialog("Downrange", "views", el("div", "body", ...cards));
  return sheet;
}

/** The logo and the view's name, at the top left, which open the list of views. */
export function masthead(
  here: ViewName,
  detail?: HTMLElement,
  title: string = VIEWS[here].label,
): HTMLElement {
  const sheet = sheetOfViews(here);
  document.body.append(sheet);
  const opener = button(title, "logo", () => sheet.showModal(), "quiet");
  opener.title = "Go to another view";
  opener.append(icon("more"));
  setAttribute(opener, "aria-haspopup", "dialog");
  return el("div", "masthead", el("h1", {}, opener), ...(detail ? [detail] : []));
}
