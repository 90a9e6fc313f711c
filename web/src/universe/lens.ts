import { Matrix3, Matrix4, Quaternion, Vector3 } from "three";
import type { Box, Point } from "../side/point";
import { decades } from "./bearings";
import type { Camera } from "./camera";

/** At full, the middle of the picture is true to scale only within this share of its edge. */
const TRUE_SHARE = 1 / 400;
/** The edge of the picture is about this share of the camera's distance from its middle. */
const EDGE = 0.4;

const turn = new Matrix4();
const inverse = new Quaternion();

/**
 * From places in the atlas to the screen. On a logarithmic scale, directions from the focus stay
 * true, and a distance r from it is drawn as k asinh(r / k): itself near by, its logarithm far off.
 */
export class Lens {
  /** From 0 for true scale to 1 for logarithmic. */
  blend = 0;
  box: Box = { left: 0, top: 0, right: 1, bottom: 1 };
  /** Pixels to a radian, in the middle. */
  focalPx = 1;
  /** From the eye to the focus, as drawn. */
  rangeM = 1;
  /** The k above. It is infinite at true scale. */
  kneeM = Number.POSITIVE_INFINITY;
  readonly focusM = new Vector3();
  readonly eyeM = new Vector3();
  readonly attitude = new Quaternion();
  /** From the galaxy's axes to the camera's, which looks along minus z. */
  readonly toView = new Matrix3();

  aim(camera: Camera, extentM: number, width: number, height: number, fovDeg: number): void {
    this.box = { left: 0, top: 0, right: width, bottom: height };
    this.focalPx = height / 2 / Math.tan((fovDeg * Math.PI) / 360);
    const { distanceM, radiusM } = camera;
    // It gives way to true scale close to a body, and far outside the system.
    const isWide = decades(distanceM / radiusM, 15, 3000);
    const blend = this.blend * isWide * (1 - decades(distanceM / extentM, 8, 200));
    const edgeM = EDGE * distanceM;
    this.kneeM = edgeM / (TRUE_SHARE ** -blend - 1);
    this.rangeM = this.drawnM(edgeM * Math.max(extentM / edgeM, 1) ** blend) / EDGE;
    this.focusM.copy(camera.focusM);
    this.turnTo(camera.attitude);
  }

  /** Moves the eye without losing sight of the focus. */
  lift(byM: Vector3): void {
    const was = this.eyeM.clone().sub(this.focusM);
    const now = was.clone().add(byM);
    this.rangeM = now.length();
    this.turnTo(
      new Quaternion().setFromUnitVectors(was.normalize(), now.normalize()).multiply(this.attitude),
    );
  }

  get isTrue(): boolean {
    return this.kneeM === Number.POSITIVE_INFINITY;
  }

  /** How long a distance from the focus is drawn. */
  drawnM(distanceM: number): number {
    return this.isTrue ? distanceM : this.kneeM * Math.asinh(distanceM / this.kneeM);
  }

  /** Takes a place to where it is drawn, in the camera's axes and from the eye. */
  see(placeM: Vector3): Vector3 {
    placeM.sub(this.focusM);
    if (!this.isTrue) placeM.setLength(this.drawnM(placeM.length()));
    placeM.applyMatrix3(this.toView).z -= this.rangeM;
    return placeM;
  }

  /** For what is in front of the eye. */
  project({ x, y, z }: Vector3): Point {
    const scale = this.focalPx / -z;
    return [this.box.right / 2 + x * scale, this.box.bottom / 2 - y * scale];
  }

  /** The radius on the screen of a ball that has been seen. */
  radiusPx(seenM: Vector3, radiusM: number): number {
    const sine = Math.min(radiusM / seenM.length(), 0.9999);
    return (this.focalPx * sine) / Math.sqrt(1 - sine * sine);
  }

  private turnTo(attitude: Quaternion): void {
    this.attitude.copy(attitude);
    this.toView.setFromMatrix4(turn.makeRotationFromQuaternion(inverse.copy(attitude).invert()));
    this.eyeM.set(0, 0, this.rangeM).applyQuaternion(attitude).add(this.focusM);
  }
}
