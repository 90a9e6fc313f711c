import { complain } from "../../design/toast";
import { readLaunch } from "../../navigation/address";
import { type Screening, screeningHere } from "../../navigation/screening";
import type { Director } from "../director";
import type { Library } from "./library";
import { holdsFlight, unpackFlight } from "./link";

async function get(address: string): Promise<Response> {
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${address} could not be fetched (${response.status}).`);
  return response;
}

async function openLink(director: Director, library: Library): Promise<void> {
  const flight = await unpackFlight(location.hash);
  await library.attempt(() => director.open(flight));
}

async function openScreening(director: Director, library: Library, screening: Screening) {
  for (const { name, bytes } of screening.files) await library.add(name, bytes);
  await director.open(screening.recording);
  if (director.flight) director.seek(screening.fromS / director.flight.world.step_s);
}

async function follow(director: Director, library: Library): Promise<void> {
  const screening = screeningHere();
  if (screening) return openScreening(director, library, screening);
  const launch = await readLaunch();
  for (const { name, url } of launch?.files ?? []) {
    await library.add(name, new Uint8Array(await (await get(url)).arrayBuffer()));
  }
  if (holdsFlight(location.hash)) return openLink(director, library);
  if (launch?.recording) return director.open(await (await get(launch.recording)).text());
  if (!launch?.start) return director.showTitle();
  const { pilot_toml: toml } = launch.start;
  if (toml) await library.setPilot("the pilot file", toml);
  return director.start(launch.start, launch.autopilot);
}

/** Opens a shared link, or else what `downrange play` asked for, or else the first screen. */
export async function openLaunch(director: Director, library: Library): Promise<void> {
  addEventListener("hashchange", () => {
    if (holdsFlight(location.hash)) openLink(director, library).catch(complain);
  });
  try {
    await follow(director, library);
  } catch (error) {
    await director.showTitle();
    complain(error);
  }
}
