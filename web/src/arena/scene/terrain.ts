import {
  BufferAttribute,
  BufferGeometry,
  Group,
  type Material,
  Mesh,
  PlaneGeometry,
  Texture,
  type Vector3,
} from "three";
import type { Block } from "../world/block";
import type { Land } from "../world/land";
import type { World } from "../world/world";
import type { Materials } from "./materials";
import groundFragment from "./shaders/ground.frag?raw";
import vertex from "./shaders/ground.vert?raw";
import waterFragment from "./shaders/water.frag?raw";

/** The error that a block's mesh may show. */
const TOLERANCE_PX = 2;
/** Nearer than this the finest is used on any screen, since craft land on it. */
const FINEST_WITHIN_M = 400;

function levelFor(errorsM: readonly number[], distanceM: number, pixelRad: number): number {
  if (distanceM < FINEST_WITHIN_M) return 0;
  return Math.max(
    errorsM.findLastIndex((errorM) => errorM <= TOLERANCE_PX * pixelRad * distanceM),
    0,
  );
}

/** For a block whose heights are not known yet. */
function levelDistanceM(
  { contest: { blocks, size_m } }: Land,
  block: number,
  eye: Vector3,
): number {
  const outside = (index: number, count: number, atM: number) =>
    Math.max(Math.abs(atM - ((index + 0.5) * size_m) / count) - size_m / count / 2, 0);
  return Math.hypot(
    outside(block % blocks[0], blocks[0], eye.x),
    outside(Math.floor(block / blocks[0]), blocks[1], eye.y),
  );
}

/** The ground and the water. The edge's blocks are mirrored outwards, to fade into the haze. */
export class Terrain {
  readonly group = new Group();
  private readonly ground = new Group();
  private readonly water: Mesh;
  private readonly material: Material;
  private readonly geometries = new Map<Block, BufferGeometry>();
  private readonly nothing = new BufferGeometry();
  /** By block: its own mesh, and then its mirror images. */
  private meshes: Mesh[][] = [];
  private land: Land | null = null;

  constructor(private readonly materials: Materials) {
    this.material = materials.make(vertex, groundFragment);
    const water = materials.make(vertex, waterFragment, { transparent: true, depthWrite: false });
    this.water = new Mesh(new PlaneGeometry(1.24, 1.24, 16, 16).translate(0.5, 0.5, 0), water);
    this.group.add(this.ground, this.water);
  }

  show({ land, map, sizeM }: World, eye: Vector3, pixelRad: number): void {
    if (land !== this.land) this.lay(land);
    const zone = map.blind_zone;
    this.materials.uniforms.uZone.value.set(zone?.x_m ?? 0, zone?.y_m ?? 0, zone?.radius_m ?? 0);
    this.water.scale.set(sizeM, sizeM, 1);
    this.water.position.z = map.water_m;
    this.materials.uniforms.uWaterM.value = map.water_m;

    const errorsM = land.contest.level_errors_m;
    const coarsest = errorsM.length - 1;
    const wanted = land.blocks.map((levels, block) => {
      const [own, ...images] = this.meshes[block] ?? [];
      const box = own?.geometry.boundingBox;
      const distanceM = box?.distanceToPoint(eye) ?? levelDistanceM(land, block, eye);
      if (own) own.visible = levels.length > 0;
      // A hole is worse than a rough patch, unless the rough patch would bury the craft in view.
      const level =
        box || distanceM < FINEST_WITHIN_M ? levelFor(errorsM, distanceM, pixelRad) : coarsest;
      const best = levels[level] ?? levels.find(Boolean);
      if (own && best) own.geometry = this.geometryOf(best);
      const rough = levels.findLast(Boolean);
      for (const image of images) {
        image.visible = rough !== undefined;
        if (rough) image.geometry = this.geometryOf(rough);
      }
      return { block, level, distanceM };
    });
    wanted.sort((a, b) => a.distanceM - b.distanceM);
    land.want(wanted.map(({ block, level }) => [block, level]));
  }

  private lay(land: Land): void {
    this.land?.want([]);
    this.land = land;
    for (const geometry of this.geometries.values()) geometry.dispose();
    this.geometries.clear();
    const { uPicture, uPoints, uSizeM } = this.materials.uniforms;
    const { blocks, points, size_m } = land.contest;
    uPicture.value?.dispose();
    uPicture.value = Object.assign(new Texture(land.picture), {
      anisotropy: 4,
      flipY: false,
      needsUpdate: true,
    });
    uPoints.value.set(...points);
    uSizeM.value = size_m;

    const placings = (index: number, count: number) => [
      { scale: 1, shiftM: 0 },
      ...(index === 0 ? [{ scale: -1, shiftM: 0 }] : []),
      ...(index === count - 1 ? [{ scale: -1, shiftM: 2 * size_m }] : []),
    ];
    this.meshes = land.blocks.map((_, block) =>
      placings(block % blocks[0], blocks[0]).flatMap((east) =>
        placings(Math.floor(block / blocks[0]), blocks[1]).map((north) => {
          const mesh = new Mesh(this.nothing, this.material);
          mesh.scale.set(east.scale, north.scale, 1);
          mesh.position.set(east.shiftM, north.shiftM, 0);
          return mesh;
        }),
      ),
    );
    this.ground.clear().add(...this.meshes.flat());
  }

  private geometryOf(block: Block): BufferGeometry {
    let geometry = this.geometries.get(block);
    if (!geometry) {
      geometry = new BufferGeometry().setIndex(new BufferAttribute(block.indices, 1));
      geometry.setAttribute("position", new BufferAttribute(block.placesM, 3)).computeBoundingBox();
      this.geometries.set(block, geometry);
    }
    return geometry;
  }
}
