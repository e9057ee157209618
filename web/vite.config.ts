import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import files from "./engine/files.json" with { type: "json" };

const integrity: Record<string, string> = files.integrity;

export default defineConfig({
  base: "./",
  logLevel: "warn",
  worker: { format: "es" },
  build: {
    outDir: "../dist",
    // build.py has already put Python's files there, for the service worker to list.
    emptyOutDir: false,
    target: ["safari16.4", "chrome112", "firefox114"],
    // The Content-Security-Policy allows no data: addresses.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
  },
  plugins: [
    VitePWA({
      injectRegister: false,
      manifest: false,
      strategies: "injectManifest",
      srcDir: "engine",
      filename: "sw.ts",
      injectManifest: {
        rollupFormat: "iife",
        // The service worker is built with a configuration of its own.
        buildPlugins: { vite: [{ name: "quiet", config: () => ({ logLevel: "warn" }) }] },
        globPatterns: ["**/*"],
        // Every browser that runs Pyodide reads woff2.
        globIgnores: ["**/*.woff"],
        maximumFileSizeToCacheInBytes: 20_000_000,
        // These paths hold a hash of their content, so what the browser has just downloaded is good.
        dontCacheBustURLsMatching: /^(assets|python)\//,
        manifestTransforms: [
          (entries) => ({
            manifest: entries.flatMap((entry) =>
              entry.url === "index.html"
                ? [entry, { ...entry, url: "./" }]
                : [{ ...entry, integrity: integrity[entry.url] }],
            ),
          }),
        ],
      },
    }),
  ],
});
