import { button } from "../../design/buttons";
import { el, setText, setVariable } from "../../design/dom";
import { setIcon } from "../../design/icons";
import { messageOf } from "../../design/toast";
import { Abandoned, type Kit } from "../engine/agent";
import { Crew, crewSize } from "../engine/crew";
import { prose } from "../wording";

type Work = (crew: Crew) => Promise<void>;

/** Long work on a crew of its own, with the button that starts and stops it. */
export class Job {
  readonly button: HTMLButtonElement;
  readonly bar = el("i", "bar");
  readonly trouble = el("p", { class: "trouble", role: "alert", hidden: "" });
  onChange: () => void = () => {};
  private crew: Crew | null = null;

  constructor(
    private readonly label: string,
    private readonly kit: Kit,
    private readonly work: Work,
  ) {
    const toggle = () => (this.isRunning ? this.stop() : void this.start());
    this.button = button(label, "play", toggle, "primary run-job");
    this.showShare(0);
  }

  get isRunning(): boolean {
    return this.crew !== null;
  }

  async start(work = this.work): Promise<void> {
    const crew = new Crew(this.kit, crewSize(this.kit));
    this.trouble.hidden = true;
    this.showShare(0);
    this.use(crew);
    try {
      await work(crew);
    } catch (error) {
      if (error instanceof Abandoned) return;
      this.trouble.replaceChildren(...prose(messageOf(error)));
      this.trouble.hidden = false;
    } finally {
      if (this.crew === crew) this.stop();
    }
  }

  stop(): void {
    this.use(null);
  }

  /** A tab for this job: its button and `settings`, how it is getting on, and `content`. */
  pane(settings: readonly HTMLElement[], ...content: HTMLElement[]): HTMLElement {
    const controls = el("div", "job-bar", this.button, ...settings);
    return el("div", "pane", controls, this.bar, this.trouble, ...content);
  }

  showShare(share: number): void {
    setVariable(this.bar, "--share", share);
  }

  private use(crew: Crew | null): void {
    this.crew?.dismiss();
    this.crew = crew;
    setIcon(this.button, crew ? "stop" : "play");
    setText(this.button.lastChild ?? this.button, crew ? "Stop" : this.label);
    this.bar.classList.toggle("running", crew !== null);
    this.onChange();
  }
}
