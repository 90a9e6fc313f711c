import type { Conditions } from "../engine/types";

export const GOALS = {
  fuel: "Least fuel",
  time: "Least time",
  acceleration: "Gentlest ride",
  script: "Your own",
};

export const BUILT_IN_PILOTS = {
  classic: "Classic",
  pid: "PID",
  predictive: "Predictive",
  pinpoint: "Pinpoint",
  orbit: "Orbit",
};

export type PilotChoice = "script" | "file" | keyof typeof BUILT_IN_PILOTS;

/** A script, with what it was last flown on. It is what is saved, and what a link holds. */
export interface Project {
  readonly name: string;
  readonly script: string;
  /** Who flies: the script, `pilotFile`, or a built-in pilot. */
  readonly pilot: PilotChoice;
  readonly pilotFile: { readonly name: string; readonly toml: string } | null;
  readonly goal: keyof typeof GOALS;
  /** Kept while another goal is chosen. */
  readonly goalScript: string;
  readonly conditions: Conditions;
  readonly flight: number;
}

export const FORMAT = 1;
export const LONGEST_NAME = 60;
export const LAST_FLIGHT = 2 ** 32 - 1;
const MOST_SETTINGS = 200;

export function onScenario(name: string): Conditions {
  return { scenario: { name }, rough: false, set: [], seed: "1" };
}

export function newProject(name: string, script: string, conditions: Conditions): Project {
  const rest = {
    pilot: "script",
    pilotFile: null,
    goal: "fuel",
    goalScript: "",
    flight: 0,
  } as const;
  return { name: tidyName(name), script, conditions, ...rest };
}

/** One short line, without the characters that reorder the text round it. */
export function tidyName(name: string): string {
  const line = name.slice(0, 4 * LONGEST_NAME).replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, " ");
  return [...line.trim()].slice(0, LONGEST_NAME).join("") || "Untitled";
}

export function isSeed(text: string): boolean {
  return /^\d{1,20}$/.test(text) && BigInt(text) < 2n ** 64n;
}

export function encode(project: Project, more: object = {}): string {
  const { name, script, pilot, pilotFile, goal, goalScript, conditions, flight } = project;
  const own = { name, script, pilot, pilot_file: pilotFile, goal, goal_script: goalScript };
  return JSON.stringify({ format: FORMAT, ...own, ...conditions, flight, ...more });
}

type Fields = Record<string, unknown>;

function wrong(key: string): never {
  throw new Error(`its “${key}” is missing or wrong`);
}

function fieldsOf(value: unknown, key: string): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : wrong(key);
}

function textOf(value: unknown, key: string): string {
  return typeof value === "string" ? value : wrong(key);
}

function choiceOf<T extends string>(
  value: unknown,
  key: string,
  all: Partial<Record<T, unknown>>,
): T {
  return Object.hasOwn(all, textOf(value, key)) ? (value as T) : wrong(key);
}

function conditionsOf({ scenario, rough, set, seed }: Fields): Conditions {
  const { name, toml } = fieldsOf(scenario, "scenario");
  const isShortList = Array.isArray(set) && set.length <= MOST_SETTINGS;
  return {
    scenario: typeof toml === "string" ? { toml } : { name: textOf(name, "scenario") },
    rough: typeof rough === "boolean" ? rough : wrong("rough"),
    set: isShortList ? set.map((setting) => textOf(setting, "set")) : wrong("set"),
    seed: typeof seed === "string" && isSeed(seed) ? seed : wrong("seed"),
  };
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error("it is damaged");
  }
}

/** Trusts nothing, and keeps only the keys that it knows. A refusal reads on from "because". */
export function decode(text: string): Project {
  const all = fieldsOf(parse(text), "format");
  if (typeof all.format === "number" && all.format > FORMAT) {
    throw new Error("it is from a newer version of Downrange");
  }
  if (all.format !== FORMAT) wrong("format");
  const file = all.pilot_file === null ? null : fieldsOf(all.pilot_file, "pilot_file");
  const pilots = { script: "", ...BUILT_IN_PILOTS, ...(file && { file: "" }) };
  const flight = Number.isInteger(all.flight) ? Number(all.flight) : -1;
  return {
    name: tidyName(textOf(all.name, "name")),
    // The editor knows one kind of line end, and places in a script must agree with it.
    script: withPlainLineEnds(textOf(all.script, "script")),
    pilot: choiceOf(all.pilot, "pilot", pilots),
    pilotFile: file && {
      name: tidyName(textOf(file.name, "pilot_file")),
      toml: textOf(file.toml, "pilot_file"),
    },
    goal: choiceOf(all.goal, "goal", GOALS),
    goalScript: withPlainLineEnds(textOf(all.goal_script, "goal_script")),
    conditions: conditionsOf(all),
    flight: flight >= 0 && flight <= LAST_FLIGHT ? flight : wrong("flight"),
  };
}

export function withPlainLineEnds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}
