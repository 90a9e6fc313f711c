import { Mesh, PerspectiveCamera, PlaneGeometry, Scene, Vector3, WebGLRenderer } from "three";
import { COLOURS } from "../../canvas/colours";
import { Pen } from "../../canvas/pen";
import type { Point } from "../../canvas/point";
import { Surface } from "../../canvas/surface";
import { clamp } from "../../canvas/viewport";
import { el } from "../../design/dom";
import { attachLook } from "../../flight/controls/look";
import { Quality } from "../../scene/quality";
import { RAD_A_DEG } from "../bearings";
import { Labels, type Patch } from "../map/labels";
import type { Place } from "../protocol";
import { IS_TEST } from "../testing";
import type { Pose } from "../world/playout";
import type { World } from "../world/world";
import { Fleet, type Sighting } from "./fleet";
import { type Mark, Marks } from "./marks";
import { Materials } from "./materials";
import { Rig } from "./rig";
import skyFragment from "./shaders/sky.frag?raw";
import skyVertex from "./shaders/sky.vert?raw";
import { Solids } from "./solids";
import { Terrain } from "./terrain";

const MOST_NAMES = 14;
const CRAFT_REACH_M = 3;
const PICK_PX = 28;
const FAR_M = 80_000;
const MEASURE_MS = 500;

/** What a screen wants drawn. */
export interface Shot {
  world: World;
  rig: Rig;
  poses?: readonly (Pose | null)[];
  /** Null leaves a craft without a label. */
  nameOf?: (craft: number) => string | null;
  marks?: readonly Mark[];
  captions?: readonly { at: Place; text: string }[];
}

/** What a screen does when the viewer drags, zooms or clicks a craft. */
export interface Handling {
  look?(): void;
  pick?(craft: number): void;
}

/** The 3D view. There is one, which the screens pass between them. */
export class ArenaScene {
  readonly root = el("div", "scene");
  private readonly quality = new Quality();
  private readonly renderer: WebGLRenderer | null = null;
  private readonly overlay = new Surface("The arena in 3D", "overlay", () => {});
  private readonly scene = new Scene();
  private readonly camera = new PerspectiveCamera();
  private readonly materials = new Materials();
  private readonly marks = new Marks(this.materials);
  private readonly terrain = new Terrain(this.materials);
  private readonly solids = new Solids(this.materials, this.marks);
  private readonly fleet = new Fleet(this.materials, this.marks);
  private rig = new Rig();
  private handling: Handling = {};
  private sightings: Sighting[] = [];
  private measured = { panels: [] as readonly Patch[], untilMs: 0 };

  constructor() {
    const canvas = el("canvas");
    const context = canvas.getContext("webgl2", {
      alpha: false,
      antialias: !IS_TEST,
      powerPreference: "high-performance",
    });
    if (!context) {
      this.root.append(el("p", "empty", "This browser has no WebGL 2, which the 3D view needs."));
      return;
    }
    this.renderer = new WebGLRenderer({ canvas, context });
    this.root.append(canvas, this.overlay.canvas);
    const sky = new Mesh(new PlaneGeometry(2, 2), this.materials.make(skyVertex, skyFragment));
    [sky.frustumCulled, sky.renderOrder] = [false, 1];
    this.scene.add(sky, this.terrain.group, this.solids.group, this.fleet.group);
    this.scene.add(this.marks.instances.mesh);
    if (IS_TEST) this.quality.fix(0);
    this.camera.up.set(0, 0, 1);
    this.listen();
  }

  moveTo(holder: HTMLElement, handling: Handling = {}): void {
    holder.prepend(this.root);
    this.handling = handling;
  }

  draw(shot: Shot, elapsedS: number): void {
    const { renderer, camera, materials } = this;
    const { world, rig, poses = [] } = shot;
    const [width, height] = this.overlay.size;
    if (!renderer || width === 0 || height === 0) return;
    this.rig = rig;
    this.quality.observe(elapsedS);
    const ratio = Math.min(
      devicePixelRatio,
      2,
      Math.sqrt(this.quality.mostPixels / (width * height)),
    );
    const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
    const { domElement } = renderer;
    if (domElement.width !== across || domElement.height !== down)
      renderer.setSize(across, down, false);

    const eye = rig.eye((x, y) => world.surfaceM(x, y));
    const overGroundM = eye[2] - world.surfaceM(eye[0], eye[1]);
    camera.position.set(...eye);
    camera.lookAt(...rig.focus);
    camera.rotateX(rig.liftDeg * RAD_A_DEG);
    camera.aspect = width / height;
    camera.fov = clamp(58 / Math.sqrt(camera.aspect), 44, 72);
    camera.near = Math.max(0.12 * Math.min(rig.distanceM, 3 * overGroundM), 1);
    camera.far = FAR_M;
    camera.updateProjectionMatrix();
    const pixelRad = (2 * Math.tan((camera.fov * RAD_A_DEG) / 2)) / height;
    materials.uniforms.uPixelRad.value = pixelRad;
    materials.uniforms.uSightM.value = 17_000 + 9 * overGroundM;
    materials.uniforms.uTimeS.value += elapsedS;

    const distanceM = ([x, y, z]: Place) => Math.hypot(x - eye[0], y - eye[1], z - eye[2]);
    this.sightings = poses.flatMap((pose) => (pose ? { pose, distanceM: distanceM(pose.at) } : []));
    this.sightings.sort((a, b) => a.distanceM - b.distanceM);
    this.marks.instances.clear();
    this.terrain.show(world, camera.position, pixelRad / ratio);
    this.solids.show(world.map);
    this.fleet.show(this.sightings, world);
    for (const mark of shot.marks ?? []) this.marks.add(mark);
    renderer.render(this.scene, camera);
    this.label(shot, eye, pixelRad);
  }

  /** Null if it is off the screen. */
  private project(place: Place): Point | null {
    const { x, y, z } = new Vector3(...place).project(this.camera);
    const [width, height] = this.overlay.size;
    if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 1) return null;
    return [(width * (1 + x)) / 2, (height * (1 - y)) / 2];
  }

  private label({ world, nameOf, captions = [] }: Shot, eye: Place, pixelRad: number): void {
    const context = this.overlay.cleared();
    if (!context) return;
    const sizePx = clamp(this.overlay.size[0] / 105, 12, 22);
    const labels = new Labels(new Pen(context), sizePx);
    labels.avoid(...this.panels());
    for (const { at, text } of captions) {
      const place = this.project(at);
      if (place) labels.write(place, text, COLOURS.ink, 1.4 * sizePx);
    }
    let left = MOST_NAMES;
    for (const { pose, distanceM } of this.sightings) {
      const place = this.project(pose.at);
      if (!place || !world.isInSight(eye, pose.at)) continue;
      const [name, reachPx] = [nameOf?.(pose.craft), CRAFT_REACH_M / (distanceM * pixelRad)];
      if (!name) labels.avoid({ at: place, halfWidth: reachPx, halfHeight: 0.7 * reachPx });
      else if (labels.write(place, name, COLOURS.ink, sizePx + reachPx) && --left === 0) break;
    }
  }

  /** What lies over the view. It is measured seldom, since that may cost a layout. */
  private panels(): readonly Patch[] {
    if (performance.now() < this.measured.untilMs) return this.measured.panels;
    const view = this.root.getBoundingClientRect();
    const nodes = this.root.parentElement?.querySelectorAll(".over > :not([hidden])") ?? [];
    const panels = Array.from(nodes, (node): Patch => {
      const { x, y, width, height } = node.getBoundingClientRect();
      const at: Point = [x - view.x + width / 2, y - view.y + height / 2];
      return { at, halfWidth: width / 2, halfHeight: height / 2 };
    });
    this.measured = { panels, untilMs: performance.now() + MEASURE_MS };
    return panels;
  }

  private listen(): void {
    const { canvas } = this.overlay;
    attachLook(canvas, {
      orbit: (yawRad, pitchRad) => {
        this.handling.look?.();
        this.rig.orbit(yawRad, pitchRad);
      },
      zoom: (factor) => {
        this.handling.look?.();
        this.rig.zoom(factor);
      },
    });
    this.overlay.onTap(([x, y]) => {
      const hit = this.sightings.find(({ pose }) => {
        const at = this.project(pose.at);
        return at && Math.hypot(at[0] - x, at[1] - y) < PICK_PX;
      });
      if (hit) this.handling.pick?.(hit.pose.craft);
    });
  }
}
