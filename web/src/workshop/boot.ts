import "../canvas/chart.css";
import "../design/fields.css";
import "../flight/screens/sheets.css";
import "./layout.css";
import "./code/code.css";
import "./panels/controls.css";
import "./panels/desk.css";
import "./panels/panels.css";
import "./plots/plots.css";
import { complain } from "../design/toast";
import { compile } from "../engine/compile";
import engineUrl from "../engine/generated/workshop_bg.wasm?url";
import type { GroundFile } from "../engine/types";
import { type Brought, readLaunch } from "../navigation/address";
import { Agent, type Kit } from "./engine/agent";
import { WorkshopView } from "./view";
import { Address } from "./work/address";
import { Passes } from "./work/passes";
import { Session } from "./work/session";
import { browserStore, Shelf } from "./work/shelf";

const startWorker = () =>
  new Worker(new URL("./engine/worker.ts", import.meta.url), { type: "module" });

async function fetchFile({ name, url }: { name: string; url: string }): Promise<GroundFile> {
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${url} could not be fetched (${response.status}).`);
  return { name, bytes: new Uint8Array(await response.arrayBuffer()) };
}

export async function bootWorkshop(): Promise<void> {
  const dropped: Brought[] = history.state?.files ?? [];
  const [module, launch] = await Promise.all([compile(engineUrl), readLaunch()]);
  const kit: Kit = { module, startWorker, files: [] };
  const clerk = new Agent({ ...kit });
  const store = browserStore();
  const session = new Session(await clerk.call("catalogue"), new Shelf(store), complain);
  try {
    kit.files = await Promise.all(launch?.files?.map(fetchFile) ?? []);
  } catch (error) {
    complain(error);
  }
  const view = new WorkshopView(session, new Passes(store), kit, clerk);
  document.body.append(view.root);
  await new Address(session).arrive(launch);
  if (dropped.length > 0) await view.open(dropped);
}
