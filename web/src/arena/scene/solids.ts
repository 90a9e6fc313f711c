import { BoxGeometry, CylinderGeometry, Group } from "three";
import { placeOf, RAD_A_DEG } from "../bearings";
import { PAD_COLOURS } from "../map/features";
import { type MapFile, PAD_SIDE_M, type Place } from "../protocol";
import { sidesM } from "../world/world";
import { Instances } from "./instances";
import type { Marks } from "./marks";
import type { Materials } from "./materials";
import fragment from "./shaders/solid.frag?raw";
import vertex from "./shaders/solid.vert?raw";

const STYLES = { pad: 0, building: 1, tower: 2, light: 3 };
/** How far each reaches under its own level, to meet the ground on any slope. */
const FOOTING_M = 150;

/** Pads and landmarks. */
export class Solids {
  readonly group = new Group();
  private readonly boxes: Instances;
  private readonly cylinders: Instances;
  private map: MapFile | null = null;

  constructor(
    materials: Materials,
    private readonly marks: Marks,
  ) {
    const material = materials.make(vertex, fragment);
    const cylinder = new CylinderGeometry(0.5, 0.5, 1, 16).rotateX(Math.PI / 2);
    this.boxes = new Instances(new BoxGeometry().translate(0, 0, -0.5), material);
    this.cylinders = new Instances(cylinder.translate(0, 0, -0.5), material);
    this.group.add(this.boxes.mesh, this.cylinders.mesh);
  }

  show(map: MapFile): void {
    if (map !== this.map) this.build(map);
    for (const { kind, x_m, y_m, z_m, height_m, width_m, colour } of map.objects) {
      if (kind !== "light") continue;
      const at: Place = [x_m, y_m, z_m + height_m];
      this.marks.add({
        style: "glow",
        at,
        colour,
        radiusM: 2.5 * width_m,
        leastPx: 9,
        opacity: 0.8,
      });
    }
  }

  private build(map: MapFile): void {
    this.map = map;
    this.boxes.clear();
    this.cylinders.clear();
    for (const pad of map.pads) {
      const colour = PAD_COLOURS[pad.fuel ? "fuel" : "plain"];
      this.boxes.add(placeOf(pad), 0, [PAD_SIDE_M, PAD_SIDE_M, FOOTING_M], colour, STYLES.pad);
    }
    for (const object of map.objects) {
      const { kind, x_m, y_m, z_m, height_m, heading_deg, colour } = object;
      const shape = [...sidesM(object), height_m + FOOTING_M];
      const instances = kind === "building" ? this.boxes : this.cylinders;
      instances.add(
        [x_m, y_m, z_m + height_m],
        heading_deg * RAD_A_DEG,
        shape,
        colour,
        STYLES[kind],
      );
    }
  }
}
