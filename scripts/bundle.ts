import { mkdir, readdir, rename, rm, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { type BuildOptions, build, type Plugin } from "esbuild";

const NATIVE_MODULES = /^(better-sqlite3|@duckdb\/.*|@node-rs\/.*|snappy|lz4-napi|zstd-napi)$/;

/** They stay in node_modules. Node parses a CommonJS module twice to import it, so they are required. */
const requireNativeModules: Plugin = {
  name: "require-native-modules",
  setup(bundler) {
    bundler.onResolve({ filter: NATIVE_MODULES }, ({ path, namespace }) =>
      namespace === "native" ? { path, external: true } : { path, namespace: "native" },
    );
    bundler.onLoad({ filter: /./, namespace: "native" }, ({ path }) => ({
      contents: `module.exports = require("${path}");`,
    }));
  },
};

/** A `.baked.ts` module runs now, and only the JSON of its default export is bundled. */
const bake: Plugin = {
  name: "bake",
  setup(bundler) {
    bundler.onLoad({ filter: /\.baked\.ts$/ }, async ({ path }) => {
      const json = JSON.stringify((await import(pathToFileURL(path).href)).default);
      return { contents: `export default JSON.parse(${JSON.stringify(json)});` };
    });
  },
};

/** Libraries are bundled, since Node spends longer finding their many files than running them. */
export const BUNDLE_OPTIONS = {
  entryPoints: {
    cli: "lib/runtime/cli.ts",
    remote: "lib/runtime/remote/index.ts",
    index: "broker/index.ts",
    "broker-worker": "broker/worker.ts",
    "message-worker": "lib/messages/worker.ts",
    "sql-process": "lib/messages/sql/process.ts",
  },
  // Flat, so that every chunk finds the workers beside it.
  outdir: "dist",
  bundle: true,
  splitting: true,
  // Less to parse at every start. Names stay, for the stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  // Megabytes of WebAssembly, as text.
  external: ["@prisma/client/runtime/query_*"],
  plugins: [requireNativeModules, bake],
  // Bundled CommonJS libraries call require for Node's own modules.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
} satisfies BuildOptions;

/** Replaces each file whole, and entry points last, since a process may start from them meanwhile. */
export async function bundle({ removeOld }: { removeOld: boolean }) {
  const { remote, ...sharing } = BUNDLE_OPTIONS.entryPoints;
  const results = await Promise.all([
    build({ ...BUNDLE_OPTIONS, entryPoints: sharing, write: false }),
    build({ ...BUNDLE_OPTIONS, entryPoints: { remote }, splitting: false, write: false }),
  ]);
  const outputFiles = results.flatMap((result) => result.outputFiles);
  const isEntry = (path: string) => Number(basename(path, ".js") in BUNDLE_OPTIONS.entryPoints);
  await mkdir("dist", { recursive: true });
  for (const { path, contents } of outputFiles.toSorted((a, b) => isEntry(a.path) - isEntry(b.path))) {
    await writeFile(`${path}.${process.pid}`, contents);
    await rename(`${path}.${process.pid}`, path);
  }
  if (!removeOld) return;
  const current = outputFiles.map(({ path }) => basename(path));
  for (const name of await readdir("dist")) {
    if (name.endsWith(".js") && !current.includes(name)) await rm(`dist/${name}`);
  }
}
