import { clamp } from "../canvas/viewport";
import { iconButton, Segments } from "../design/buttons";
import { el, setAttribute, setFlag, setText } from "../design/dom";
import { sentence } from "../design/format";
import { masthead } from "../navigation/switcher";
import { EditorScreen } from "./editor/editorScreen";
import { controlsButton } from "./guide";
import { LapseScreen } from "./lapse/lapseScreen";
import type { Live } from "./live";
import { MapScreen } from "./map/mapScreen";
import { ArenaScene } from "./scene/scene";
import { Scoreboard } from "./scores/scoreboard";
import type { Screen } from "./screen";
import { TeamScreen } from "./team/teamScreen";
import { afterRest, IS_TEST } from "./testing";
import { WatchScreen } from "./watch/watchScreen";
import { contestClock } from "./wording";
import type { World } from "./world/world";

const TABS = { watch: "3D", map: "Map", scores: "Scores", lapse: "Time-lapse", team: "My team" };
type Tab = keyof typeof TABS;

/** A stalled frame or a hidden tab moves the cameras on by no more than this. */
const LONGEST_FRAME_S = 0.25;

/** The header, and the screen that the address names: `#arena/map`, `#arena/team?token=…`. */
export class ArenaView {
  readonly root: HTMLElement;
  private readonly main = el("main");
  private readonly tabs: Segments<Tab>;
  private readonly clock = el("b", "clock");
  private readonly banner = el("p", { class: "banner", role: "status", hidden: "" });
  private readonly scene = new ArenaScene();
  private screen: Screen | null = null;

  constructor(
    private readonly live: Live,
    private readonly world: World,
  ) {
    const { role, name, file = "" } = live.contest;
    const isEditor = role === "editor";
    const labels = role === "replay" ? { ...TABS, team: "Cameras" } : TABS;
    this.tabs = new Segments("Screen", labels, (tab) => {
      location.hash = tab === "watch" ? "arena" : `arena/${tab}`;
    });
    const title = isEditor ? "Map editor" : role === "replay" ? "Arena replay" : "Arena";
    const present = iconButton("Present", "frame", () =>
      document.documentElement.requestFullscreen(),
    );
    present.title = "Fill the screen, for a projector";
    present.hidden = !document.fullscreenEnabled;
    const header = el(
      "header",
      "top-bar",
      masthead("arena", el("small", {}, isEditor ? file : name), title),
    );
    if (!isEditor)
      header.append(this.tabs.root, el("div", "status", this.clock, present, controlsButton()));
    this.root = el("div", "arena", header, this.main, this.banner);
    document.title = `${isEditor ? file : name} · ${title} · Downrange`;
    document.addEventListener("fullscreenchange", () => {
      setAttribute(this.root, "data-presenting", document.fullscreenElement !== null);
    });
  }

  run(): void {
    if (this.live.contest.role === "editor") this.show(new EditorScreen(this.world, this.scene));
    else this.route();
    let lastMs = performance.now();
    const frame = (nowMs: number) => {
      if (IS_TEST) afterRest(frame);
      else requestAnimationFrame(frame);
      this.report();
      this.screen?.frame(clamp((nowMs - lastMs) / 1000, 0, LONGEST_FRAME_S));
      lastMs = nowMs;
    };
    requestAnimationFrame(frame);
  }

  private route(): void {
    const { live, world, scene } = this;
    const team = new TeamScreen(live, world, scene);
    const screens: Record<Tab, Screen> = {
      watch: new WatchScreen(live, world, scene),
      map: new MapScreen(live, world),
      scores: new Scoreboard(live),
      lapse: new LapseScreen(live, world),
      team,
    };
    const follow = () => {
      const [path = "", query] = location.hash.split("?");
      const token = new URLSearchParams(query).get("token");
      const named = token ? "team" : path.slice("#arena/".length);
      const tab = Object.hasOwn(TABS, named) ? (named as Tab) : "watch";
      if (token) {
        team.bring(token);
        // The address bar may be on a projector.
        history.replaceState(null, "", "#arena/team");
      }
      this.tabs.show(tab);
      setAttribute(this.root, "data-screen", tab);
      this.show(screens[tab]);
    };
    addEventListener("hashchange", follow);
    live.follow();
    follow();
  }

  private show(screen: Screen): void {
    this.screen?.leave?.();
    this.screen = screen;
    this.main.replaceChildren(screen.root);
    screen.enter?.();
  }

  private report(): void {
    const { snapshot, contest, isLost } = this.live;
    if (snapshot) setText(this.clock, contestClock(contest, snapshot.tick));
    const phase = { running: "", paused: "Paused", finished: "The contest is over" }[
      snapshot?.phase ?? "running"
    ];
    const trouble = isLost ? "The connection is lost. Trying again…" : snapshot?.notice;
    setText(this.banner, sentence(trouble || phase));
    setAttribute(this.banner, "data-level", trouble ? "bad" : "warn");
    setFlag(this.banner, "hidden", !trouble && !phase);
  }
}
