import { el } from "../design/dom";
import { type Contest, CRAFT_PER_TEAM, type Rgb } from "./protocol";

export const teamOf = (craft: number) => Math.floor(craft / CRAFT_PER_TEAM);

/** The video's hues, a golden angle apart, in three tones so that 30 teams can be told apart. */
export function teamRgb(team: number): Rgb {
  const hue = (137.508 * team) % 360;
  const [low, high] = [
    [54, 226],
    [140, 255],
    [70, 200],
  ][Math.floor(team / 10) % 3] as [number, number];
  const channel = (peakDeg: number) => {
    const awayDeg = Math.abs(((hue - peakDeg + 540) % 360) - 180);
    return Math.round(low + (high - low) * Math.min(Math.max(2 - awayDeg / 60, 0), 1));
  };
  return [channel(0), channel(120), channel(240)];
}

export const cssColour = (rgb: Rgb) => `rgb(${rgb.join(" ")})`;
export const teamColour = (team: number) => cssColour(teamRgb(team));

export const teamName = ({ teams }: Contest, team: number) => teams[team] ?? `Team ${team}`;

/** A letter tells a team's craft apart, since names often end in a number. */
export const seatLetter = (craft: number) => "ABC".charAt(craft % CRAFT_PER_TEAM);
export const craftName = (contest: Contest, craft: number) =>
  `${teamName(contest, teamOf(craft))} ${seatLetter(craft)}`;

/** `bdi` keeps a name in a right-to-left script from turning the text around it. */
export function teamBadge(team: number, name: string): HTMLElement {
  const node = el("bdi", "badge", name);
  node.style.setProperty("--colour", teamColour(team));
  return node;
}
