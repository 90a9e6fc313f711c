import { expect, test } from "vitest";
import { pack } from "../src/design/packing";
import { LARGEST_LINK_BYTES, packProject, unpackProject } from "../src/workshop/work/link";
import { Passes } from "../src/workshop/work/passes";
import { encode, newProject, onScenario } from "../src/workshop/work/project";
import fixture from "./fixtures/workshop-1.json";
import { catalogue, MemoryStore, openTab } from "./workshop";

const KEY = "downrange.workshop.script.";
const sample = (name = "Mine", script = "// mine") =>
  newProject(name, script, onScenario("moonlet"));
const scriptsIn = (store: MemoryStore) =>
  openTab(store)
    .shelf.list()
    .map(({ project }) => project?.script)
    .sort();

test("what format 1 stored still opens, and is written back alike", () => {
  const store = new MemoryStore();
  for (const [key, value] of Object.entries(fixture)) store.setItem(key, JSON.stringify(value));
  const tab = openTab(store);
  expect(tab.openNewest()).toBe(true);
  expect(tab.task).toEqual({
    conditions: {
      scenario: { name: "moon-10km" },
      rough: true,
      set: ["start.altitude_m=500"],
      seed: "18446744073709551615",
    },
    pilot: { toml: 'kind = "classic"\n' },
    goal: { script: "fn cost(flight) { flight.time_s }\n" },
  });
  tab.keep();
  const written = JSON.parse(store.getItem(`${KEY}kept`) ?? "");
  expect({ ...written, saved_ms: 1700000000000 }).toEqual(
    fixture["downrange.workshop.script.kept"],
  );
  expect(new Passes(store).fuelKg("hover")).toBe(12.5);
});

test("an example is saved once its script changes, and not for being looked at", () => {
  const store = new MemoryStore();
  const tab = openTab(store);
  tab.edit({ flight: 3 });
  expect(store.length).toBe(0);
  tab.edit({ script: "// changed" });
  expect([tab.keeping, scriptsIn(store)]).toEqual(["saved", ["// changed"]]);
});

test("two tabs that write at once keep both versions, and one that has heard follows", () => {
  const store = new MemoryStore();
  const [first, second] = [openTab(store), openTab(store)];
  first.edit({ script: "// 1" });
  second.openNewest();
  first.edit({ script: "// 2" });
  second.follow();
  second.edit({ script: `${second.project.script} and 3` });
  expect([second.warnings, scriptsIn(store)]).toEqual([[], ["// 2 and 3"]]);

  first.edit({ script: "// 2 and 4" });
  expect(scriptsIn(store)).toEqual(["// 2 and 3", "// 2 and 4"]);
  expect(first.warnings.join()).toContain("Both are kept: this one is “My first pilot (2)”");
});

test("a script that another tab deletes stays on the bench, and is saved by its next change", () => {
  const store = new MemoryStore();
  const tab = openTab(store);
  tab.edit({ script: "// 1" });
  const restore = openTab(store).shelf.remove(tab.id);
  tab.follow();
  expect([tab.keeping, tab.project.script]).toEqual(["unsaved", "// 1"]);
  tab.edit({ script: "// 2" });
  restore();
  expect(scriptsIn(store)).toEqual(["// 1", "// 2"]);
});

test("full storage is reported once, spoils nothing, and the work is saved when there is room", () => {
  const store = new MemoryStore();
  const tab = openTab(store);
  tab.edit({ script: "// short" });
  const { id } = tab;
  store.room = 500;
  const long = "x".repeat(600);
  tab.edit({ script: long.slice(1) });
  tab.edit({ script: long });
  expect([tab.keeping, tab.warnings.length, scriptsIn(store)]).toEqual([
    "refused",
    1,
    ["// short"],
  ]);

  tab.begin(sample());
  tab.open(id);
  tab.follow();
  expect([tab.keeping, tab.project.script]).toEqual(["refused", long]);
  store.room = Infinity;
  tab.keep();
  expect([tab.keeping, tab.shelf.hasStranded, scriptsIn(store)]).toEqual(["saved", false, [long]]);
});

test("without any storage, scripts and passes last as long as the tab", () => {
  const [tab, passes] = [openTab(null), new Passes(null)];
  tab.edit({ script: "// 1" });
  for (const fuelKg of [5, 4, 6]) passes.record("hover", fuelKg);
  expect([tab.keeping, tab.shelf.list().length, passes.fuelKg("hover")]).toEqual(["refused", 1, 4]);
});

test.each([
  ['{"format":1,"name":"cut sh', "damaged"],
  ["null", "“format”"],
  [encode(sample(), { format: 2 }), "newer version"],
  [encode(sample(), { script: 7 }), "“script”"],
])("stored %s is listed with its reason, and never written over", (text, why) => {
  const [store, [lesson]] = [new MemoryStore(), catalogue.lessons];
  store.setItem(`${KEY}lesson-${lesson.name}`, text);
  const tab = openTab(store);
  expect(tab.openNewest()).toBe(false);
  expect(tab.shelf.list()).toMatchObject([{ text, why: expect.stringContaining(why) }]);
  tab.openLesson(lesson);
  tab.edit({ script: "// new" });
  expect([store.getItem(`${KEY}lesson-${lesson.name}`), store.length]).toEqual([text, 2]);
});

test("a link gives back its project, which is saved apart from one of the same name", async () => {
  const store = new MemoryStore();
  const tab = openTab(store);
  tab.edit({ name: "Mine", script: "// saved" });
  const shared = { ...sample("Mine", "// 🚀 <b>shared</b>"), flight: 9 };
  expect(await unpackProject(await packProject(shared))).toEqual(shared);

  const claiming = `#workshop=${await pack(encode(shared, { id: tab.id }))}`;
  tab.begin(await unpackProject(claiming));
  expect(scriptsIn(store)).toEqual(["// saved"]);
  tab.edit({ script: "// theirs" });
  expect([tab.project.name, scriptsIn(store)]).toEqual(["Mine (2)", ["// saved", "// theirs"]]);
});

test.each([
  [{ pilot: "constructor" }, "“pilot”"],
  [{ pilot: "file" }, "“pilot”"],
  [{ goal: "__proto__" }, "“goal”"],
  [{ seed: "18446744073709551616" }, "“seed”"],
  [{ flight: -1 }, "“flight”"],
  [{ flight: 0.5 }, "“flight”"],
  [{ set: [{}] }, "“set”"],
  [{ scenario: null }, "“scenario”"],
  [{ script: " ".repeat(LARGEST_LINK_BYTES) }, "more than 1 MiB"],
])("link %# is refused, with the cause", async (wrong, why) => {
  await expect(unpackProject(`#workshop=${await pack(encode(sample(), wrong))}`)).rejects.toThrow(
    why,
  );
});

test("no link is made that could not be opened", async () => {
  await expect(packProject(sample("Big", "é".repeat(LARGEST_LINK_BYTES / 2)))).rejects.toThrow(
    "1 MiB",
  );
});
