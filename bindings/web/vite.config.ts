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
        // Chats and feeds add their own queries to a link.
        ignoreURLParametersMatching: [/./],
        // The host may have other pages under this one's path.
        navigateFallback: null,
      },
      manifest: {
        name: "jottle",
        short_name: "jottle",
        description: "The best guess in Wordle and its kin, proven",
        theme_color: "#1f7a4d",
        background_color: "#f5f2ea",
        icons: [{ src: "icon.svg", sizes: "any", type: "image/svg+xml" }],
      },
    }),
  ],
});
