import type { Command, Observation, Welcome } from "../protocol";
import { addressOf, retryMs } from "./requests";

type Message =
  | { type: "hello" | "ping" | "phase" }
  | ({ type: "welcome" } & Welcome)
  | ({ type: "observation" } & Observation)
  | { type: "error"; code: string; message: string; fatal: boolean };

export interface Crew {
  welcome(welcome: Welcome): void;
  observe(observation: Observation): void;
  /** If it is `final`, trying again would not help, or would take the craft from somebody. */
  trouble(message: string, final: boolean): void;
}

/** One helicopter's connection, which is made again when it breaks. */
export class Radio {
  private socket: WebSocket | null = null;
  private retry = 0;

  constructor(
    private readonly token: string,
    private readonly seat: number,
    private readonly crew: Crew,
  ) {
    this.open();
  }

  send(message: Command | { type: "pong" } | { type: "login"; token: string; seat: number }): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  close(): void {
    clearTimeout(this.retry);
    const { socket } = this;
    this.socket = null;
    socket?.close();
  }

  private open(): void {
    const address = new URL(addressOf("fly"), location.href).href.replace(/^http/, "ws");
    const socket = new WebSocket(address);
    this.socket = socket;
    socket.addEventListener("message", ({ data }) => {
      if (this.socket === socket) this.hear(JSON.parse(data));
    });
    socket.addEventListener("close", () => {
      if (this.socket === socket) this.retry = setTimeout(() => this.open(), retryMs());
    });
  }

  private hear(message: Message): void {
    if (message.type === "hello") this.send({ type: "login", token: this.token, seat: this.seat });
    else if (message.type === "ping") this.send({ type: "pong" });
    else if (message.type === "welcome") this.crew.welcome(message);
    else if (message.type === "observation") this.crew.observe(message);
    else if (message.type === "error") {
      if (message.code === "timed_out") return;
      if (message.fatal) this.close();
      this.crew.trouble(message.message, message.fatal);
    }
  }
}
