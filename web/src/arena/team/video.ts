import { el, setFlag, setText } from "../../design/dom";
import { messageOf } from "../../design/toast";
import { addressOf, request, retryMs } from "../link/requests";

/** A stream that ends raises no event, so whoever hears that the server is back calls `play` again. */
export class Video {
  private readonly picture = el("img", { alt: "" });
  private readonly status = el("p", "empty");
  readonly root = el("div", "video", this.picture, this.status);
  private retry = 0;
  /** Counts the plays and stops, so that an answer to an earlier one is dropped. */
  private turn = 0;
  private replay = () => {};

  constructor() {
    this.picture.addEventListener(
      "error",
      () => this.picture.src && this.fail("The video has stopped."),
    );
  }

  play(craft: number, token: string, label: string): void {
    this.stop();
    const { turn } = this;
    this.picture.alt = label;
    this.replay = () => this.play(craft, token, label);
    // An image cannot say why it was refused, and a single frame can.
    request(addressOf(`frame/${craft}`, { token }), { cache: "no-store" }).then(
      () => {
        if (turn !== this.turn) return;
        // A browser would show an address that it has seen before from its memory.
        this.picture.src = addressOf(`video/${craft}`, { token, at: Date.now() });
        setFlag(this.picture, "hidden", false);
        setText(this.status, "");
      },
      (error) => turn === this.turn && this.fail(messageOf(error)),
    );
  }

  /** Frees the connection, of which a browser has six a host. */
  stop(): void {
    this.turn++;
    clearTimeout(this.retry);
    this.picture.removeAttribute("src");
    setFlag(this.picture, "hidden", true);
  }

  private fail(why: string): void {
    this.stop();
    setText(this.status, why);
    this.retry = setTimeout(this.replay, 2 * retryMs());
  }
}
