const token = (name: string) =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

/** The page's tokens, for canvases. */
export const COLOURS = {
  ink: token("ink"),
  soft: token("ink-soft"),
  night: token("night"),
  line: token("line"),
  accent: token("accent"),
  good: token("good"),
  warn: token("warn"),
  bad: token("bad"),
  cool: token("cool"),
};

export const FONT = token("font");
