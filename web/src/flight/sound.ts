import { recall, remember } from "../design/memory";
import type { Frame } from "../engine/types";

/** Filtered noise, whose loudness and pitch glide to where they are set. */
interface Voice {
  gain: GainNode;
  filter: BiquadFilterNode;
}

const GLIDE_S = 0.06;
const NOISE_S = 3;

/** The instruments of one audio context. */
class Synthesiser {
  readonly context = new AudioContext();
  private readonly out = new DynamicsCompressorNode(this.context);
  private readonly noise = new AudioBuffer({
    length: this.context.sampleRate * NOISE_S,
    sampleRate: this.context.sampleRate,
  });
  private readonly rumble: Voice;
  private readonly hiss: Voice;
  private readonly wind: Voice;

  constructor() {
    this.out.connect(this.context.destination);
    this.noise.copyToChannel(
      Float32Array.from({ length: this.noise.length }, () => Math.random() * 2 - 1),
      0,
    );
    this.rumble = this.voice("lowpass");
    this.hiss = this.voice("bandpass");
    this.wind = this.voice("bandpass");
  }

  hold(thrust: number, rush: number): void {
    this.glide(this.rumble, Math.sqrt(thrust) * 1.6, 90 + 170 * thrust);
    this.glide(this.hiss, thrust * 0.09, 700 + 900 * thrust);
    this.glide(this.wind, rush * 0.35, 220 + 700 * rush);
  }

  burst(loudness: number, fromHz: number, seconds: number): void {
    const { gain, filter } = this.voice("lowpass", seconds);
    const now = this.context.currentTime;
    gain.gain.setValueAtTime(loudness, now).exponentialRampToValueAtTime(0.001, now + seconds);
    filter.frequency.setValueAtTime(fromHz, now).exponentialRampToValueAtTime(50, now + seconds);
  }

  chime(): void {
    [523, 659, 784].forEach((frequency, index) => {
      const at = this.context.currentTime + 0.35 + index * 0.13;
      const tone = new OscillatorNode(this.context, { frequency });
      const gain = new GainNode(this.context, { gain: 0 });
      gain.gain.setTargetAtTime(0.09, at, 0.01).setTargetAtTime(0, at + 0.06, 0.22);
      tone.connect(gain).connect(this.out);
      tone.start(at);
      tone.stop(at + 1.5);
    });
  }

  private voice(type: BiquadFilterType, seconds?: number): Voice {
    const source = new AudioBufferSourceNode(this.context, { buffer: this.noise, loop: true });
    const filter = new BiquadFilterNode(this.context, { type });
    const gain = new GainNode(this.context, { gain: 0 });
    source.connect(filter).connect(gain).connect(this.out);
    source.start(0, Math.random() * NOISE_S, seconds);
    return { gain, filter };
  }

  private glide({ gain, filter }: Voice, loudness: number, hertz: number): void {
    gain.gain.setTargetAtTime(loudness, this.context.currentTime, GLIDE_S);
    filter.frequency.setTargetAtTime(hertz, this.context.currentTime, GLIDE_S);
  }
}

/** What the flight sounds like. Nothing is loaded: it is all made from noise and sine waves. */
export class Sound {
  muted = recall("muted") === "true";
  private synthesiser: Synthesiser | null = null;
  private last: Frame | null = null;
  private levels = "";

  constructor() {
    // Browsers allow sound only after a gesture.
    for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, () => this.wake());
    document.addEventListener("visibilitychange", () => this.wake());
  }

  toggleMute(): void {
    this.muted = !this.muted;
    remember("muted", String(this.muted));
    this.wake();
  }

  /** `audible` is false while time stands still. */
  play(frame: Frame, audible: boolean): void {
    const { last, synthesiser } = this;
    this.last = frame;
    if (!synthesiser || this.muted) return;
    const going = audible && !frame.outcome;
    const thrust = going ? Math.max(frame.thrust_share, 0) : 0;
    const rush = going
      ? Math.min((Math.sqrt(frame.density_kg_m3) * frame.airspeed_m_s) / 25, 1)
      : 0;
    const levels = `${thrust.toFixed(2)} ${rush.toFixed(2)}`;
    if (levels !== this.levels) synthesiser.hold(thrust, rush);
    this.levels = levels;

    if (!audible || !last || frame.step <= last.step) return;
    if (frame.parachute !== last.parachute) {
      synthesiser.burst(1, frame.parachute === "lost" ? 5000 : 900, 0.6);
    }
    if (frame.outcome?.outcome === "crashed") synthesiser.burst(3, 2400, 2.8);
    if (frame.outcome?.outcome === "landed") {
      synthesiser.burst(1.5, 260, 0.4);
      synthesiser.chime();
    }
  }

  private wake(): void {
    if (this.muted || document.hidden) {
      void this.synthesiser?.context.suspend();
    } else if (
      typeof AudioContext === "function" &&
      navigator.userActivation?.hasBeenActive !== false
    ) {
      this.synthesiser ??= new Synthesiser();
      void this.synthesiser.context.resume();
    }
  }
}
