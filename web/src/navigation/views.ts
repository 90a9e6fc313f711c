import type { IconName } from "../design/icons";
import { go } from "./address";
import { screeningHere } from "./screening";

interface View {
  label: string;
  icon: IconName;
  about: string;
  hash: string;
}

/** The page's views, as every menu names them. */
export const VIEWS = {
  flight: {
    label: "Simulator",
    icon: "flame",
    about: "Land on Mars or the Moon, by hand or by autopilot",
    hash: "#flight",
  },
  workshop: {
    label: "Workshop",
    icon: "code",
    about: "Write an autopilot, with lessons to help",
    hash: "#workshop",
  },
  universe: {
    label: "Universe",
    icon: "galaxy",
    about: "Zoom from a galaxy to the lander",
    hash: "#sky",
  },
  puzzle: {
    label: "Puzzle debugger",
    icon: "plots",
    about: "Replay, play and search the Mars Lander puzzle",
    hash: "#puzzle",
  },
  arena: {
    label: "Arena",
    icon: "flag",
    about: "The helicopters of this server",
    hash: "#arena",
  },
} as const satisfies Record<string, View>;

export type ViewName = keyof typeof VIEWS;

export function openView(name: ViewName): void {
  const screening = screeningHere();
  if (screening) screening.leave(name);
  else go(VIEWS[name].hash);
}
