export type Quantity = readonly [value: string, unit: string];

/** With a true minus sign, and never "−0.0". */
export function fixed(value: number, digits: number): string {
  const text = Math.abs(value).toFixed(digits);
  const grouped = text.replace(/^\d{4,}/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
  return value < 0 && Number(text) !== 0 ? `−${grouped}` : grouped;
}

export function distance(metres: number): Quantity {
  const size = Math.abs(metres);
  if (size < 10_000) return [fixed(metres, size < 100 ? 1 : 0), "m"];
  return [fixed(metres / 1000, size < 1e6 ? 1 : 0), "km"];
}

export function speed(metresASecond: number): Quantity {
  return [fixed(metresASecond, Math.abs(metresASecond) < 100 ? 1 : 0), "m/s"];
}

export function spaced(quantity: Quantity): string {
  return quantity.join("\u00a0");
}

/** Such as 3:07.4, or 1:02:03 past an hour. */
export function clock(seconds: number): string {
  const tenths = Math.floor(seconds * 10 + 1e-6);
  const two = (value: number) => String(Math.floor(value) % 60).padStart(2, "0");
  if (tenths < 36_000) return `${Math.floor(tenths / 600)}:${two(tenths / 10)}.${tenths % 10}`;
  return `${Math.floor(tenths / 36_000)}:${two(tenths / 600)}:${two(tenths / 10)}`;
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
