import { button, Segments } from "../design/buttons";
import { el, setAttribute } from "../design/dom";
import { clearToast, complain, toast } from "../design/toast";
import { DropZone } from "../flight/files/drop";
import { Share } from "../flight/screens/share";
import type { Brought } from "../navigation/address";
import { masthead } from "../navigation/switcher";
import { Agent, type Kit } from "./engine/agent";
import { ComparePanel } from "./panels/compare";
import { Desk } from "./panels/desk";
import { EvolvePanel } from "./panels/evolve";
import { FlightPanel } from "./panels/flight";
import { LessonCard } from "./panels/lesson";
import { LessonList } from "./panels/lessonList";
import { referenceSheet } from "./panels/reference";
import { ScriptList } from "./panels/scriptList";
import { Setup } from "./panels/setup";
import { TrialPanel } from "./panels/trial";
import { Verdict } from "./panels/verdict";
import { Preview } from "./preview";
import { Theatre } from "./theatre";
import { DROPPED, openFiles, readFile } from "./work/files";
import { packProject } from "./work/link";
import type { Passes } from "./work/passes";
import type { Session } from "./work/session";
import { idOfKey } from "./work/shelf";

/** Only a small screen has the first. A large one shows the script all the time. */
const TABS = {
  script: "Script",
  flight: "Flight",
  evolve: "Evolve",
  trial: "Trial",
  compare: "Compare",
};
type Tab = keyof typeof TABS;

const SHARING = {
  title: "Share this script",
  lead: "The script, its scenario and its goal are all in the link; nothing is uploaded. Whoever opens it sees the same flight, and gets a copy of their own to change.",
  instead: "The downloaded script",
};

/** The workshop: puts the parts together. */
export class WorkshopView {
  readonly root: HTMLElement;
  private readonly preview: Preview;
  private readonly desk: Desk;
  private readonly panels: {
    flight: FlightPanel;
    evolve: EvolvePanel;
    trial: TrialPanel;
    compare: ComparePanel;
  };
  private readonly tabs = new Segments("Tab", TABS, (tab) => this.show(tab));
  private readonly page = el("div", "page");
  private readonly verdict = new Verdict(button("Plots", "plots", () => this.show("flight")));
  private readonly theatre = new Theatre();
  private readonly share = new Share(SHARING);
  private readonly isSmall = matchMedia("(max-width: 899px)");
  private tab: Tab = "script";

  constructor(
    private readonly session: Session,
    passes: Passes,
    private readonly kit: Kit,
    private readonly clerk: Agent,
  ) {
    const dropZone = new DropZone((files) => void this.open(files.map(readFile)), DROPPED);
    const [pickFile, showFlight] = [() => dropZone.pick(), () => this.show("flight")];
    this.preview = new Preview(session, kit);
    this.desk = new Desk(session, this.preview);
    this.panels = {
      flight: new FlightPanel(session, this.preview, {
        watch: (fromS) => void this.watch(fromS).catch(complain),
        showFault: () => this.showFault(),
      }),
      evolve: new EvolvePanel(session, kit, clerk, showFlight),
      trial: new TrialPanel(session, kit, showFlight),
      compare: new ComparePanel(session, kit),
    };
    const setup = new Setup(session, pickFile, () => {
      this.desk.showRole("goal");
      if (this.isSmall.matches) this.show("script");
    });
    const lesson = new LessonCard(
      session,
      passes,
      this.panels.trial,
      () => this.isSmall.matches || this.show("trial"),
    );
    // A phone's keyboard leaves no room for both.
    this.desk.root.addEventListener("click", () => this.isSmall.matches && lesson.fold());
    const [scripts, lessons] = [new ScriptList(session, pickFile), new LessonList(session, passes)];
    const reference = referenceSheet(session.catalogue.vocabulary);
    const header = el(
      "header",
      "top-bar",
      masthead("workshop"),
      button("Scripts", "list", () => scripts.open(), "quiet"),
      button("Lessons", "book", () => lessons.open(), "quiet"),
      button("Reference", "help", () => reference.showModal(), "quiet"),
      button("Share", "link", () => void this.openShare().catch(complain), "quiet"),
    );
    this.page.append(...Object.values(this.panels).map(({ root }) => root));
    const main = el(
      "main",
      {},
      el("nav", {}, this.tabs.root),
      el("div", "writing", lesson.root, this.desk.root, this.verdict.root),
      setup.root,
      this.page,
      this.desk.sliders.root,
    );
    const overlays = [scripts, lessons, this.share, this.theatre, dropZone].map(({ root }) => root);
    this.root = el("div", "workshop", header, main, reference, ...overlays);
    this.connect(scripts);
    this.show("script");
  }

  async open(files: readonly (Brought | Promise<Brought>)[]): Promise<void> {
    clearToast();
    try {
      await openFiles(this.session, this.kit, this.clerk, await Promise.all(files));
    } catch (error) {
      complain(error);
    }
  }

  private connect(scripts: ScriptList): void {
    const { session, preview, panels } = this;
    preview.onChange = () => {
      panels.flight.show();
      this.verdict.show(preview, session);
      this.desk.showFaults();
    };
    for (const name of ["evolve", "trial", "compare"] as const) {
      const tab = this.tabs.root.children[Object.keys(TABS).indexOf(name)];
      panels[name].job.onChange = () => {
        tab?.classList.toggle("working", panels[name].job.isRunning);
        panels[name].show();
      };
    }
    session.listen(({ cause }) => cause === "opened" && this.show("script"));
    this.isSmall.addEventListener("change", () => this.show(this.tab));
    addEventListener("storage", ({ key }) => {
      if (key === null || idOfKey(key) === session.id) session.follow();
      if (scripts.root.open) scripts.show();
    });
    addEventListener(
      "beforeunload",
      (event) => session.shelf.hasStranded && event.preventDefault(),
    );
    addEventListener("keydown", (event) => {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      session.keep();
      if (session.keeping === "saved")
        toast("Saved in this browser, as it is whenever you type.", 2000);
    });
  }

  private show(wanted: Tab): void {
    this.tab = wanted;
    const tab = wanted === "script" && !this.isSmall.matches ? "flight" : wanted;
    this.tabs.show(tab);
    setAttribute(this.root, "data-tab", tab);
    for (const [name, panel] of Object.entries(this.panels)) {
      panel.root.hidden = name !== tab;
      if (name === tab) panel.show();
    }
    this.page.scrollTop = 0;
  }

  private showFault(): void {
    const { trouble } = this.preview;
    if (!trouble?.role) return;
    this.show("script");
    this.desk.goTo(trouble.role, trouble.fault);
  }

  private async watch(fromS: number): Promise<void> {
    const { run } = this.preview;
    if (!run || this.root.ariaBusy === "true") return;
    // The clerk must not wait for a slow script.
    const agent = new Agent(this.kit);
    this.root.ariaBusy = "true";
    try {
      const recording = await agent.call("recording", run.task, run.flight);
      const caption = `${this.session.taskTitle} · flight ${run.flight}`;
      this.theatre.open(caption, { recording, files: this.kit.files, fromS });
    } finally {
      this.root.ariaBusy = "false";
      agent.retire();
    }
  }

  private async openShare(): Promise<void> {
    const { project } = this.session;
    const used = JSON.stringify(project.conditions).toLowerCase();
    const names = this.kit.files.map(({ name }) => name.replace(/.*[/\\]/, ""));
    this.share.open(
      await packProject(project),
      names.filter((name) => used.includes(name.toLowerCase())),
    );
  }
}
