import type { Preview } from "../engine/host";
import type { StartRequest, World } from "../engine/types";

export const NEWCOMER_SCENARIO = "mars-canyon";
export const DRAWN_SCENARIO = "moonlet";
const ABOVE_ALL_PEAKS_M = 50_000;

export function builtIn(name: string): StartRequest {
  return { scenario: { name }, rough: false, set: [], seed: "1", pilot_toml: null };
}

export function hasSlopes(world: World): boolean {
  return world.has_terrain || world.outline !== null;
}

/** Something about a scenario that one switch turns on or off. */
export interface Condition {
  label: string;
  note: string;
  isOn(world: World): boolean;
  applies(world: World): boolean;
  settings(on: boolean, world: Preview): string[];
}

export const CONDITIONS: readonly Condition[] = [
  {
    label: "Wind",
    note: "A breeze with gusts",
    isOn: (world) => world.has_wind,
    applies: (world) => world.atmosphere !== null,
    settings: (on) => [`wind.speed_m_s=${on ? 6 : 0}`, `wind.gust_m_s=${on ? 4 : 0}`],
  },
  {
    label: "Dead time",
    note: "The engine hears you late",
    isOn: (world) => world.engine_delay_s > 0,
    applies: () => true,
    settings: (on) => [`vehicle.engine_delay_s=${on ? 0.2 : 0}`],
  },
  {
    label: "Engine lag",
    note: "Thrust builds up slowly",
    isOn: (world) => world.engine_lag_s > 0,
    applies: () => true,
    settings: (on) => [`vehicle.engine_lag_s=${on ? 0.3 : 0}`],
  },
  {
    label: "Terrain",
    note: "Hills and craters; slope counts",
    isOn: (world) => world.has_terrain,
    applies: (world) => !world.outline,
    settings: (on, world) => [
      `terrain.style=${on ? world.body : "none"}`,
      // The ground moves by kilometres, so a low start has to move with it.
      ...(world.start_height_m < ABOVE_ALL_PEAKS_M
        ? [`start.height_m=${world.start_height_m.toFixed(3)}`]
        : []),
    ],
  },
  {
    label: "Unlimited fuel",
    note: "For practice, or to reach orbit",
    isOn: (world) => world.unlimited_fuel,
    applies: (world) => world.fuel_kg > 0,
    settings: (on) => [`vehicle.unlimited_fuel=${on}`],
  },
];

/** `request` with `settings` in place of its own for the same keys. */
export function withSettings(request: StartRequest, settings: readonly string[]): StartRequest {
  const keyOf = (setting: string) => setting.split("=", 1)[0];
  const replaced = new Set(settings.map(keyOf));
  return { ...request, set: [...request.set.filter((s) => !replaced.has(keyOf(s))), ...settings] };
}
