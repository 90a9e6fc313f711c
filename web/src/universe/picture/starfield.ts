import {
  BufferGeometry,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  MathUtils,
  Points,
  Vector3,
} from "three";
import { Chart } from "../../engine/generated/engine";
import starsFragment from "../../scene/shaders/stars.frag?raw";
import { BRIGHT_STARS } from "../../scene/sky/catalogue";
import { celestial, TO_GALAXY } from "../../scene/sky/stars";
import type { Stage } from "../../scene/stage";
import { type Atlas, HOME } from "../atlas";
import { decades } from "../bearings";
import type { Lens } from "../lens";
import fieldVertex from "../shaders/field.vert?raw";
import { LIGHT_YEAR_M } from "../units";
import { ORDER, type Paints } from "./paints";

export const BEACONS = 24_000;
/** Each star is x, y, z, heat and rank. */
const STRIDE = 5;

/** Points of light that share an origin and a unit of length. */
class Layer {
  private readonly own;
  private readonly points: Points;

  constructor(stage: Stage, paints: Paints, lens: Lens, reach: number) {
    this.own = {
      uToView: { value: lens.toView },
      uOrigin: { value: new Vector3() },
      uReach: { value: reach },
      uShown: { value: 0 },
    };
    const material = paints.material(fieldVertex, starsFragment, this.own);
    this.points = stage.add(stage.far, new Points(new BufferGeometry(), material));
    this.points.renderOrder = ORDER.stars;
  }

  fill(stars: Float32Array): this {
    const buffer = new InterleavedBuffer(stars, STRIDE);
    this.points.geometry.dispose();
    this.points.geometry = new BufferGeometry()
      .setAttribute("position", new InterleavedBufferAttribute(buffer, 3, 0))
      .setAttribute("kind", new InterleavedBufferAttribute(buffer, 2, 3));
    return this;
  }

  show(shown: number, origin?: Vector3): void {
    this.points.visible = shown > 0;
    this.own.uShown.value = shown;
    if (origin) this.own.uOrigin.value.copy(origin);
  }
}

/** The real constellations, each star as near as makes it as bright as it is. */
function constellations(): Float32Array {
  const star = ({ ascensionDeg, declinationDeg, magnitude, colour }: (typeof BRIGHT_STARS)[0]) => [
    ...celestial(ascensionDeg, declinationDeg)
      .applyMatrix4(TO_GALAXY)
      .multiplyScalar(0.09 * 1.35 ** magnitude),
    MathUtils.clamp(0.85 - 0.55 * colour, 0, 1),
    0.35,
  ];
  return Float32Array.from(BRIGHT_STARS.flatMap(star));
}

/** The stars that are only scenery: a few of the whole galaxy, and more in cells about the eye. */
export class Starfield {
  private readonly beacons: Layer;
  private readonly real: Layer;
  private readonly grids: { sideM: number; layer: Layer }[];

  constructor(stage: Stage, paints: Paints, lens: Lens, beacons: Float32Array) {
    const layer = (reach: number) => new Layer(stage, paints, lens, reach);
    this.beacons = layer(100).fill(beacons);
    this.real = layer(100).fill(constellations());
    this.grids = Array.from(Chart.cell_sides_m(), (sideM) => ({ sideM, layer: layer(1) }));
  }

  arrange(atlas: Atlas, { eyeM, rangeM, focalPx }: Lens, shown: number): void {
    const { chart } = atlas;
    const centre = atlas.galaxyM().sub(eyeM).divideScalar(Chart.galaxy_radius_m());
    // On a small screen they crowd together, and would drown the glow.
    const room = Math.min((focalPx / 1200) ** 1.5, 0.7);
    this.beacons.show(
      room * shown * decades(rangeM, 2e3 * LIGHT_YEAR_M, 6e4 * LIGHT_YEAR_M),
      centre,
    );
    const fromHomeM = atlas.spotM({ system: HOME, body: null }).distanceTo(eyeM);
    this.real.show(shown * (1 - decades(fromHomeM, LIGHT_YEAR_M, 20 * LIGHT_YEAR_M)));
    for (const [grid, { sideM, layer }] of this.grids.entries()) {
      // Cells far smaller than the picture would only flash past.
      const share = shown * decades(sideM / rangeM, 0.15, 0.8);
      layer.show(share);
      if (share === 0) continue;
      const stars = chart.gather(grid, eyeM.x, eyeM.y, eyeM.z);
      if (stars) layer.fill(stars);
      layer.show(share, new Vector3().fromArray(chart.eye_in_cell(grid)).negate());
    }
  }
}
