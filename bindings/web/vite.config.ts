import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

export default defineConfig({
  // Every address is relative, so the site works under any path.
  base: "./",
  build: { assetsInlineLimit: 0, modulePreload: { polyfill: false } },
  worker: { format: "es" },
  plugins: [
    VitePWA({
      // A new version waits until every tab of the old one is closed, whose files it would remove.
      injectRegister: "script-defer",
      workbox: {
        globPatterns: ["**/*.{html,js,css,wasm,svg,txt}"],
        maximumFileSizeToCacheInBytes: 8 << 20,
        clientsClaim: true,
        // The host may have other pages under this one's path.
        navigateFallback: null,
      },
      manifest: {
        name: "jottle",
        short_name: "jottle",
        description: "Proven advice for Wordle and Jotto",
        theme_color: "#3d7a3a",
        background_color: "#faf9f6",
        icons: [{ src: "icon.svg", sizes: "any", type: "image/svg+xml" }],
      },
    }),
  ],
});
