import { button } from "../../design/buttons";
import { el, setText } from "../../design/dom";
import { note } from "../../design/fields";
import { type Contest, CRAFT_PER_TEAM, type Membership } from "../protocol";
import { teamBadge } from "../teams";

/** Asks for a team's token. */
export class TokenForm {
  readonly root: HTMLElement;
  private readonly input = el("input", {
    type: "password",
    autocomplete: "off",
    required: "",
    "aria-label": "Team token",
    placeholder: "Team token",
  });
  private readonly refusal = el("p", { class: "note", role: "alert", "data-level": "bad" });

  constructor({ practice_token: practice, role }: Contest, join: (token: string) => void) {
    const flying = role === "server" ? ", and fly its helicopters by hand" : "";
    this.root = el(
      "form",
      "joining",
      el("h2", {}, "Your team"),
      note(`With your team’s token you can see through its cameras${flying}.`),
      ...(practice
        ? [button("Join the practice team", "play", () => join(practice), "large primary")]
        : []),
      el("div", "row", this.input, el("button", practice ? "button" : "button primary", "Join")),
      this.refusal,
    );
    this.root.addEventListener("submit", (event) => {
      event.preventDefault();
      join(this.input.value.trim());
    });
  }

  /** Empties the field, and says why the last token was refused, if it was. */
  reset(refusal = ""): void {
    this.input.value = "";
    setText(this.refusal, refusal);
  }
}

/** A replay has no secrets, so any team's cameras may be chosen. */
export function teamChoice({ teams }: Contest, choose: (member: Membership) => void): HTMLElement {
  const choices = teams.map((name, team) => {
    const craft = Array.from({ length: CRAFT_PER_TEAM }, (_, seat) => CRAFT_PER_TEAM * team + seat);
    const node = el("button", { class: "button", type: "button" }, teamBadge(team, name));
    node.addEventListener("click", () => choose({ team, name, craft }));
    return node;
  });
  return el("div", "hangar", el("h2", {}, "Whose cameras?"), el("div", "team-choice", ...choices));
}
