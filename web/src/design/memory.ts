// Private windows and embedded pages may refuse storage. The page then forgets, and works on.

export function recall(key: string): string | null {
  try {
    return localStorage.getItem(`downrange.${key}`);
  } catch {
    return null;
  }
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(`downrange.${key}`, value);
  } catch {
    // See above.
  }
}
