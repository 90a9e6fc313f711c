import "../canvas/chart.css";
import "../design/fields.css";
import "./layout.css";
import "./panels/docks.css";
import "./panels/panels.css";
import { complain } from "../design/toast";
import type { PuzzleLaunch } from "../engine/types";
import { loadEngine } from "./engine/load";
import { readLevel } from "./engine/referee";
import { openFiles } from "./files";
import type { Arrival } from "./route";
import { Session } from "./session";
import { DebuggerView } from "./view";

async function follow(session: Session, { name, level, recording }: PuzzleLaunch): Promise<void> {
  if (level !== null) session.setLevel(name, readLevel(level));
  if (recording === null) return;
  const response = await fetch(recording, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${recording} could not be fetched (${response.status}).`);
  openFiles(session, [{ name, bytes: new Uint8Array(await response.arrayBuffer()) }]);
}

export async function bootDebugger({ launch, files }: Arrival): Promise<void> {
  document.title = "Puzzle debugger · Downrange";
  const session = new Session(await loadEngine());
  const view = new DebuggerView(session);
  try {
    if (files.length > 0) openFiles(session, files);
    else if (launch) await follow(session, launch);
  } catch (error) {
    complain(error);
  }
  document.body.append(view.root);
  view.run();
  // An empty replay would be a poor welcome.
  if (!session.watched) session.watchBest().catch(complain);
}
