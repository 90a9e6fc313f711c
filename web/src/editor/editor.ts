import "./editor.css";
import "./picture.css";
import { dialog } from "../design/dialog";
import { toast } from "../design/toast";
import type { Engine } from "../engine/client";
import init from "../engine/generated/engine";
import { Bench } from "./bench";
import { openDraft } from "./draft";
import { History, isSame } from "./history";

/** Draws worlds. All their geometry, and their files, come from the engine. */
export class WorldEditor {
  readonly root: HTMLDialogElement = dialog("World editor", "editor");
  private bench: Bench | null = null;

  constructor(
    private readonly engine: Engine,
    private readonly onFly: (scenarioToml: string) => void,
  ) {}

  /**
   * Null opens `moonlet`. Work on that same world that was left unfinished is taken up again;
   * other work is one Undo away. It rejects a scenario that has no outline.
   */
  async open(scenarioToml: string | null): Promise<void> {
    await init({ module_or_path: this.engine.module });
    const asked = openDraft(scenarioToml);
    this.bench ??= new Bench(this.root, History.recall() ?? new History(asked), (toml) => {
      this.root.close();
      this.onFly(toml);
    });
    const { draft, history } = this.bench.work;
    const wasEdited = !isSame(draft, openDraft(draft.base));
    const wasFlown = asked.base === history.flown;
    const resumes = wasFlown || asked.base === draft.base;
    if (!this.root.open) this.root.showModal();
    if (!resumes) {
      history.flown = null;
      this.bench.load(asked);
    }
    this.bench.wake();
    if (wasEdited && !resumes) toast("Undo brings back the world that you were drawing.");
    else if (wasEdited && !wasFlown)
      toast("Here is your drawing as you left it. Revert starts again.");
  }
}
