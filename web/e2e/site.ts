import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";

export interface Site {
  address: string;
  close(): void;
}

const FOLDER = "/courses/control/lander/";
/** WebAssembly is left out, as it is on many plain hosts. */
const MEDIA: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** PAGE_DIR, such as `dist`, stands in for the page inside the binary. */
const PAGE = process.env.PAGE_DIR ? ["--page", process.env.PAGE_DIR] : [];

function binary(): string {
  const path = process.env.DOWNRANGE_BIN;
  if (!path) throw new Error("Set DOWNRANGE_BIN to a downrange binary that has the page.");
  return path;
}

export function downrange(...args: string[]): string {
  return execFileSync(binary(), args, { encoding: "utf8" });
}

/** `downrange play`, on a free port. */
export function play(...args: string[]): Promise<Site> {
  const child = spawn(binary(), ["play", ...args, "--no-open", "--port", "0", ...PAGE]);
  return new Promise((resolve, reject) => {
    let said = "";
    const hear = (text: Buffer) => {
      said += text;
      const address = /(http:\/\/\S+)\s/.exec(said)?.[1];
      if (address) resolve({ address, close: () => child.kill() });
    };
    child.stdout.on("data", hear);
    child.stderr.on("data", hear);
    child.on("error", reject);
    child.on("exit", () => reject(new Error(`downrange play ended: ${said}`)));
  });
}

export interface ArenaSite {
  url: string;
  port: number;
  http_port: number;
  organiser_token: string;
  teams: { name: string; token: string }[];
  /** Without warning, as a power cut would. */
  kill(): Promise<unknown>;
}

/** One of the `downrange arena` commands that serve the page. */
export function arena(...args: string[]): Promise<ArenaSite> {
  const child = spawn(binary(), ["arena", ...args, "--json", ...PAGE]);
  const ended = once(child, "exit");
  const kill = () => {
    child.kill("SIGKILL");
    return ended;
  };
  return new Promise((resolve, reject) => {
    let said = "";
    child.stderr.on("data", (text) => {
      said += text;
    });
    createInterface(child.stdout).once("line", (line) => resolve({ ...JSON.parse(line), kill }));
    ended.then(() => reject(new Error(`downrange arena ended: ${said}`)), reject);
  });
}

/** The exported page, in a sub-folder of a host that knows nothing about it. */
export async function exported(): Promise<Site & { folder: string; served: Set<string> }> {
  const scratch = mkdtempSync(join(tmpdir(), "downrange-"));
  const folder = join(scratch, "page");
  downrange("play", "--export", folder, ...PAGE);
  const served = new Set<string>();
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
    const name = pathname.startsWith(FOLDER) && (pathname.slice(FOLDER.length) || "index.html");
    const body = name && (await readFile(join(folder, name)).catch(() => null));
    if (!body) return response.writeHead(404).end();
    served.add(name);
    const media = MEDIA[extname(name)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": media }).end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    folder,
    served,
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`,
    close() {
      server.close();
      rmSync(scratch, { recursive: true });
    },
  };
}
