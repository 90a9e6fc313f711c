/** The server answered, and said no. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

export function addressOf(path: string, query: Record<string, string | number> = {}): string {
  const pairs = Object.entries(query).map(([key, value]) => [key, String(value)]);
  return `arena/${path}${pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : ""}`;
}

export async function request(address: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(address, options).catch(() => {
    throw new Error("The server does not answer.");
  });
  if (response.ok) return response;
  const said: { message?: string } | null = await response.json().catch(() => null);
  throw new Refusal(said?.message ?? `The server answered ${response.status}.`, response.status);
}

export async function ask<T>(path: string, query?: Record<string, string | number>): Promise<T> {
  return (await request(addressOf(path, query), { cache: "no-store" })).json();
}

export async function post<T>(path: string, body: string | Blob): Promise<T> {
  const headers = { "content-type": "application/json" };
  return (await request(addressOf(path), { method: "POST", headers, body })).json();
}

export const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Spread out, so that a hall of pages does not come back at one instant. */
export const retryMs = () => 700 + 800 * Math.random();
