import type { EngineHost } from "../src/engine/host";
import type { AidRequest, Aids } from "../src/engine/types";

export const AT_FIRST: AidRequest = {
  coast: true,
  last_burn: true,
  hardest_braking: false,
  nearest_landing: false,
  throttle: 1,
};

/** The predictions, once the engine has finished working on them. */
export function settledAids(host: EngineHost, request = AT_FIRST): Aids | null {
  for (;;) {
    const aids = host.aids(request);
    if (!aids?.pending) return aids;
  }
}
