import { defineConfig } from "vitest/config";

const inBrowser = { testTimeout: 180_000, hookTimeout: 120_000, fileParallelism: false };

export default defineConfig({
  // Relative addresses let the page work from any folder of any host.
  base: "./",
  worker: { format: "es" },
  build: { target: "es2022", chunkSizeWarningLimit: 900, modulePreload: { polyfill: false } },
  test: {
    projects: [
      { test: { name: "unit", include: ["{src,test}/**/*.test.ts"], testTimeout: 60_000 } },
      { test: { name: "e2e", include: ["e2e/**/*.test.ts"], ...inBrowser } },
      { test: { name: "bench", include: ["bench/**/*.test.ts"], ...inBrowser } },
    ],
  },
});
