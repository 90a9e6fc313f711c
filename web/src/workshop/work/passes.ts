import type { Store } from "./shelf";

const PREFIX = "downrange.workshop.lesson.";
const FORMAT = 1;

/** The lessons that have been passed, each with the least mean fuel that did it. */
export class Passes {
  /** For when the browser will not store them. */
  private readonly inThisTab = new Map<string, number>();

  constructor(private readonly store: Store | null) {}

  fuelKg(lesson: string): number | null {
    const known = [this.stored(lesson), this.inThisTab.get(lesson) ?? null];
    const figures = known.filter((fuelKg) => fuelKg !== null);
    return figures.length > 0 ? Math.min(...figures) : null;
  }

  record(lesson: string, fuelKg: number): void {
    const least = Math.min(fuelKg, this.fuelKg(lesson) ?? fuelKg);
    this.inThisTab.set(lesson, least);
    try {
      this.store?.setItem(PREFIX + lesson, JSON.stringify({ format: FORMAT, fuel_kg: least }));
    } catch {
      // The script's own saving has already said that storage is full.
    }
  }

  private stored(lesson: string): number | null {
    try {
      const { format, fuel_kg } = JSON.parse(this.store?.getItem(PREFIX + lesson) ?? "");
      return format === FORMAT && Number.isFinite(fuel_kg) ? fuel_kg : null;
    } catch {
      return null;
    }
  }
}
