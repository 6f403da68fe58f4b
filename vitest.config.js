import { defineConfig } from "vitest/config";

// No test measures speed, so the timeout only has to catch a hang, and every core may be busy.
export default defineConfig({
  test: { include: ["test/**/*.test.js"], testTimeout: 300_000, hookTimeout: 120_000, maxWorkers: "100%" },
});
