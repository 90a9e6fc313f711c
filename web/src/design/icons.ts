import { setAttribute, svg } from "./dom";

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";
const MARK = "M12 7a5 5 0 1 0 0 10 5 5 0 0 0 0-10z";
const SPEAKER = "M11 5 6.5 9H3v6h3.5L11 19z";

/** Strokes on a grid of 24. */
const PATHS = {
  logo: "M2 4c9 0 15 4.5 15 13M12 21h10",
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6 6 18",
  play: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  step: "M6 5v14l10-7zM19 5v14",
  slower: "M11 7l-5 5 5 5M18 7l-5 5 5 5",
  faster: "M6 7l5 5-5 5M13 7l5 5-5 5",
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  back: "M11 6v12l-8-6zM21 6v12l-8-6z",
  code: "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14",
  book: "M12 6.5C10 5 7 4.5 3 5v13c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5V5c-4-.5-7 0-9 1.5v13",
  stop: "M6.5 6.5h11v11h-11z",
  bin: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  pin: "M9 4h6l-.5 6 3.5 4H6l3.5-4zM12 14v7",
  camera: "M3 7h12v10H3zM15 11l6-3v8l-6-3",
  sound: `${SPEAKER}M15 9a4 4 0 0 1 0 6M18 6a8.5 8.5 0 0 1 0 12`,
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  help: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.7.4-1 .9-1 1.7M12 17v.01`,
  link: "M10 14a4 4 0 0 0 5.7 0l3.6-3.6a4 4 0 0 0-5.7-5.7L12.5 5.8M14 10a4 4 0 0 0-5.7 0l-3.6 3.6a4 4 0 0 0 5.7 5.7l1.1-1.1",
  save: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  open: "M3 6h6l2 2.5h10V19H3z",
  plots: "M4 4v16h16M8 15l4-6 3 3 5-6",
  planet: `${RING}M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18`,
  parachute: "M3 11a9 8 0 0 1 18 0zM3 11l9 10 9-10M9 11l3 10 3-10",
  autopilot: "M7 7h10v10H7zM10 3v4M14 3v4M10 17v4M14 17v4M3 10h4M3 14h4M17 10h4M17 14h4",
  up: "M12 17V4M7 9l5-5 5 5M5 20.5h14",
  retrograde: `${MARK}M8.5 8.5l7 7M15.5 8.5l-7 7M12 7V3M7.7 14.5 4 17M16.3 14.5 20 17`,
  prograde: `${MARK}M12 7V3M7 12H3M17 12h4M12 12v.01`,
  free: "M12 3v18M3 12h18M9.5 5.5 12 3l2.5 2.5M9.5 18.5 12 21l2.5-2.5M5.5 9.5 3 12l2.5 2.5M18.5 9.5 21 12l-2.5 2.5",
  flat: "M3.2 9.2a3.3 3.3 0 1 1 5.7 2.3L3 18h7M14 6v12h1.5a5.5 6 0 0 0 0-12z",
  flag: "M6 21V4l12 4.5L6 13",
  pencil: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  flame: "M12 3c1 4 6 6 6 11a6 6 0 0 1-12 0c0-2 1-3.5 2.5-5 .5 1.5 1 2 2 2.5C10 8 10.5 5.5 12 3z",
  arrow: "M12 20V4M6 10l6-6 6 6",
  galaxy:
    "M12 12v.01M20.5 9C18 3 8 4.5 8 11.5c0 3 2.5 4.5 4.5 4M3.5 15c2.5 6 12.5 4.5 12.5-2.5 0-3-2.5-4.5-4.5-4",
  list: "M9 6h11M9 12h11M9 18h11M4.5 6v.01M4.5 12v.01M4.5 18v.01",
  add: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  frame: "M4 9V5h5M20 9V5h-5M4 15v4h5M20 15v4h-5",
  previous: "M18 5v14L8 12zM5 5v14",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  more: "M6 9l6 6 6-6",
  pass: "M5 12.5l4.5 4.5L19 7.5",
} as const;

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGSVGElement {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}

/** For a button that begins with an icon. */
export function setIcon(holder: Element, name: IconName): void {
  const path = holder.firstElementChild?.firstElementChild;
  if (path) setAttribute(path, "d", PATHS[name]);
}
