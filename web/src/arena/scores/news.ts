import { el } from "../../design/dom";
import type { Contest, Happening } from "../protocol";
import { teamBadge, teamName, teamOf } from "../teams";
import { gain, tell } from "../wording";

/** The latest deliveries, crashes and missions, newest first. */
export class News {
  readonly root = el("ol", { class: "news", "aria-label": "Latest" });
  private items = new Map<string, HTMLElement>();

  constructor(private readonly most: number) {}

  show(contest: Contest, news: readonly Happening[]): void {
    const items = new Map<string, HTMLElement>();
    for (const what of news.slice(-this.most).reverse()) {
      const [key, told] = [`${what.tick} ${what.craft} ${what.event}`, tell(what)];
      if (!told) continue;
      const team = teamOf(what.craft);
      const item = () =>
        el(
          "li",
          { "data-level": told.amount < 0 ? "bad" : "good" },
          teamBadge(team, teamName(contest, team)),
          el("span", {}, told.text),
          el("b", {}, gain(told.amount)),
        );
      items.set(key, this.items.get(key) ?? item());
    }
    // Items that stay are not moved, which would fade them in again.
    for (const [key, item] of this.items) if (!items.has(key)) item.remove();
    this.root.prepend(...[...items.values()].filter((item) => !item.parentNode));
    this.items = items;
  }
}
