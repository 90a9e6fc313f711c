const DEAD_ZONE = 0.15;

function live(value = 0): number {
  return (Math.sign(value) * Math.max(Math.abs(value) - DEAD_ZONE, 0)) / (1 - DEAD_ZONE);
}

/** Other layouts include pedals and throttles that rest at full deflection. */
function find(): Gamepad | null | undefined {
  try {
    return navigator.getGamepads().find((pad) => pad?.mapping === "standard");
  } catch {
    // Plain http and embedded pages may be denied gamepads.
    return null;
  }
}

/** By index in the standard layout, less the dead zone. */
export interface PadReading {
  axis(index: number): number;
  button(index: number): number;
}

export class GamepadReader {
  private pressed: boolean[] = [];

  constructor(private readonly onPress: (button: number) => void) {}

  /** Null without a gamepad. */
  read(): PadReading | null {
    const pad = find();
    if (!pad) return null;
    const before = this.pressed;
    this.pressed = pad.buttons.map((button) => button.pressed);
    this.pressed.forEach((down, index) => {
      if (down && !before[index]) this.onPress(index);
    });
    return {
      axis: (index) => live(pad.axes[index]),
      button: (index) => live(pad.buttons[index]?.value),
    };
  }
}
