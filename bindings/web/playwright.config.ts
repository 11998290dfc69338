import { defineConfig } from "@playwright/test";
import { execSync } from "node:child_process";

// The built site is served under a path, as on a host that has other things too.
const [PORT, PATH] = [4317, "/some/folder/"];
const url = `http://localhost:${PORT}${PATH}`;

export default defineConfig({
  reporter: "list",
  fullyParallel: true,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    baseURL: url,
    viewport: { width: 390, height: 720 },
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
    },
  },
  webServer: { command: `vite preview --strictPort --port ${PORT} --base ${PATH}`, url },
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "bench", testDir: "bench", workers: 1, timeout: 900_000 },
  ],
});
