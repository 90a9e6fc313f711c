import { clamp } from "../../canvas/viewport";
import { GamepadReader } from "../../input/gamepad";
import { HeldKeys } from "../../input/keys";
import { Stick } from "../../input/stick";

/** Each from -1 to 1. As on a model's transmitter, the left hand has the first two. */
export interface Sticks {
  climb: number;
  turn: number;
  forward: number;
  right: number;
}

export const CENTRED: Sticks = { climb: 0, turn: 0, forward: 0, right: 0 };

export type Device = "keys" | "pad" | "touch";
export type Order = "take" | "next-mode";

/** Each way of pushing a stick, and how it is done on each device. */
export const PUSHES = {
  climb: { axis: "climb", sign: 1, code: "KeyW", key: "W", stick: "Left stick ↑" },
  descend: { axis: "climb", sign: -1, code: "KeyS", key: "S", stick: "Left stick ↓" },
  turnLeft: { axis: "turn", sign: -1, code: "KeyA", key: "A", stick: "Left stick ←" },
  turnRight: { axis: "turn", sign: 1, code: "KeyD", key: "D", stick: "Left stick →" },
  forward: { axis: "forward", sign: 1, code: "ArrowUp", key: "↑", stick: "Right stick ↑" },
  back: { axis: "forward", sign: -1, code: "ArrowDown", key: "↓", stick: "Right stick ↓" },
  left: { axis: "right", sign: -1, code: "ArrowLeft", key: "←", stick: "Right stick ←" },
  right: { axis: "right", sign: 1, code: "ArrowRight", key: "→", stick: "Right stick →" },
} as const;
export type Push = keyof typeof PUSHES;

const KEY_ORDERS: Record<string, Order> = { KeyT: "take", KeyM: "next-mode" };
const PAD_ORDERS: Record<number, Order> = { 0: "take", 3: "next-mode" };
/** A thumb that pushes one way always pushes a little the other way too. */
const CROSSTALK = 0.2;

function deliberate(value: number): number {
  return (Math.sign(value) * Math.max(Math.abs(value) - CROSSTALK, 0)) / (1 - CROSSTALK);
}

/** Keyboard, gamepad and two sticks on the screen, added together. */
export class Hands {
  readonly left = new Stick("Left stick: climb, descend and turn");
  readonly right = new Stick("Right stick: fly forwards, back and sideways");
  /** The last that was used. */
  device: Device = matchMedia("(pointer: coarse)").matches ? "touch" : "keys";
  private readonly keys: HeldKeys;
  private readonly pad: GamepadReader;

  constructor(isFlying: () => boolean, perform: (order: Order) => void) {
    this.keys = new HeldKeys(({ code, repeat }) => {
      if (!isFlying()) return null;
      const order = KEY_ORDERS[code];
      if (order && !repeat) perform(order);
      return order
        ? "used"
        : Object.values(PUSHES).some((push) => push.code === code)
          ? "held"
          : null;
    });
    this.pad = new GamepadReader((button) => PAD_ORDERS[button] && perform(PAD_ORDERS[button]));
  }

  read(): Sticks {
    const held = this.keys.read();
    const keys = { ...CENTRED };
    for (const { axis, sign, code } of Object.values(PUSHES))
      if (held.includes(code)) keys[axis] += sign;
    const pad = this.pad.read();
    const [left, right] = [this.left.pushed, this.right.pushed];
    const devices: Record<Device, Sticks> = {
      keys,
      pad: pad
        ? { climb: -pad.axis(1), turn: pad.axis(0), forward: -pad.axis(3), right: pad.axis(2) }
        : CENTRED,
      touch: {
        climb: deliberate(left.forward),
        turn: deliberate(left.right),
        forward: deliberate(right.forward),
        right: deliberate(right.right),
      },
    };
    const sum = { ...CENTRED };
    for (const [device, sticks] of Object.entries(devices) as [Device, Sticks][]) {
      for (const axis of Object.keys(sum) as (keyof Sticks)[]) {
        if (sticks[axis] !== 0) this.device = device;
        sum[axis] = clamp(sum[axis] + sticks[axis], -1, 1);
      }
    }
    return sum;
  }
}
