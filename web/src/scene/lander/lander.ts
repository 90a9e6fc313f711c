import { MathUtils, Vector3, type Vector4 } from "three";
import type { Ground } from "../../engine/generated/engine";
import type { Frame, World } from "../../engine/types";
import type { Subject } from "../camera";
import { Dust } from "../effects/dust";
import { explode } from "../effects/explosion";
import { Flames } from "../effects/flame";
import { Puffs } from "../effects/puffs";
import type { GroundPainter } from "../ground/painter";
import type { Lighting } from "../lighting";
import type { Stage } from "../stage";
import { Hull } from "./hull";
import { Parachute } from "./parachute";
import { MIDDLE_M, Pose } from "./pose";
import { CORDS_M, Rigging } from "./rigging";

const { smoothstep } = MathUtils;

/** The lander with all that comes of it: parachute, flames, dust, wreck and marks on the ground. */
export class Lander {
  readonly pose = new Pose();
  readonly subject: Subject = {
    middleM: new Vector3(),
    velocity: new Vector3(),
    heightM: 0,
    canopyM: new Vector3(),
    canopy: 0,
    crashed: false,
  };
  private readonly rigging = new Rigging();
  private readonly dust = new Dust();
  private readonly hull: Hull;
  private readonly parachute: Parachute;
  private readonly flames: Flames;
  private readonly puffs: Puffs;

  constructor(
    stage: Stage,
    private readonly lighting: Lighting,
    private readonly marks: GroundPainter["marks"],
  ) {
    this.hull = new Hull(stage, lighting);
    this.parachute = new Parachute(stage, lighting);
    this.flames = new Flames(stage, lighting);
    this.puffs = new Puffs(stage, lighting);
  }

  /** Before the camera moves. */
  follow(world: World, frame: Frame, elapsedS: number): void {
    const { pose, rigging, subject } = this;
    pose.follow(world, frame, elapsedS);
    rigging.follow(frame, pose);
    if (pose.crashed) subject.middleM.copy(pose.groundM).addScaledVector(pose.up, MIDDLE_M);
    else pose.along(MIDDLE_M, subject.middleM);
    subject.velocity.fromArray(frame.velocity_m_s).multiplyScalar(frame.outcome ? 0 : 1);
    subject.heightM = pose.heightM;
    subject.canopy = pose.crashed ? 0 : rigging.presence;
    subject.canopyM.copy(rigging.direction).multiplyScalar(CORDS_M + 3);
    subject.crashed = pose.crashed;
  }

  /** After it has. `particles` is the share of dust and smoke to draw. */
  arrange(world: World, frame: Frame, ground: Ground, particles: number): void {
    const { pose, puffs, lighting, marks } = this;
    // Wrapped, for the shaders' single precision.
    lighting.uniforms.uClock.value = pose.clockS % (200 * Math.PI);
    this.hull.update(world, frame, pose, ground);
    this.parachute.update(this.rigging, pose, frame.airspeed_m_s, marks.uCanopy.value);
    this.flames.update(frame, pose);
    puffs.begin(pose);
    this.dust.update(frame, pose, lighting.uniforms.uSoil.value, particles, puffs);
    if (pose.crashed) explode(frame, pose, world.surface_gravity_m_s2, particles, lighting, puffs);

    this.mark(marks.uBelow.value, pose.heightM);
    this.mark(marks.uScorch.value, pose.crashed ? 7.5 * smoothstep(pose.afterS, 0, 0.3) : 0);
    const flying = 1 - Math.min(3 * pose.afterS, 1);
    marks.uCue.value = flying * (1 - smoothstep(pose.heightM, 150, 400));
  }

  private mark(out: Vector4, w: number): void {
    const { x, y, z } = this.pose.groundM;
    const eyeM = this.lighting.uniforms.uEye.value;
    out.set(x - eyeM.x, y - eyeM.y, z - eyeM.z, w);
  }
}
