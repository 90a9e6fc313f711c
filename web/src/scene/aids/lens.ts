import { Matrix4, type PerspectiveCamera, Vector3 } from "three";

/** The camera as a map from planet-fixed points to CSS pixels, in double precision. */
export class Lens {
  readonly eyeM = new Vector3();
  width = 1;
  height = 1;
  /** The pixels that a metre spans at a depth of a metre. */
  focal = 1;
  private readonly turn = new Matrix4();

  follow(camera: PerspectiveCamera, eyeM: Vector3, width: number, height: number): void {
    this.eyeM.copy(eyeM);
    this.turn.copy(camera.matrixWorldInverse);
    this.width = width;
    this.height = height;
    this.focal = height / (2 * Math.tan((camera.fov * Math.PI) / 360));
  }

  /** In place, to pixels right of and below the middle, each times the depth, and the depth. */
  toView(pointM: Vector3): Vector3 {
    const { x, y, z } = pointM.sub(this.eyeM).applyMatrix4(this.turn);
    return pointM.set(x * this.focal, -y * this.focal, -z);
  }

  /** The planet-fixed direction of a pixel, which is counted from the top left. */
  rayThrough(x: number, y: number): Vector3 {
    const inView = new Vector3(x - this.width / 2, this.height / 2 - y, -this.focal);
    return inView.transformDirection(this.turn.clone().transpose());
  }
}
