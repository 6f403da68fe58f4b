import { defineConfig } from "vitest/config";

// No test measures speed, so the timeout only has to catch a hang.
export default defineConfig({ test: { include: ["test/**/*.test.js"], testTimeout: 300_000, hookTimeout: 120_000 } });
