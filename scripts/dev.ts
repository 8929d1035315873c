// Next reloads the pages itself. An edit to the server's code bundles it again and restarts it.
import { context } from "esbuild";
import { execa, type ResultPromise } from "execa";
import { BUNDLE_OPTIONS } from "./bundle";

let server: ResultPromise | undefined;

async function stopServer() {
  server?.kill();
  await server;
}

async function restart() {
  await stopServer();
  server = execa(process.execPath, ["--enable-source-maps", "dist/dev/cli.js", ...process.argv.slice(2)], {
    env: { OSPREY_DEV: "1" },
    stdio: "inherit",
    reject: false,
  });
}

const bundler = await context({
  ...BUNDLE_OPTIONS,
  outdir: "dist/dev",
  sourcemap: true,
  plugins: [
    ...BUNDLE_OPTIONS.plugins,
    {
      name: "restart",
      setup: (build) => build.onEnd(({ errors }) => (errors.length ? undefined : restart())),
    },
  ],
});
await bundler.watch();

for (const signal of ["SIGINT", "SIGTERM"]) {
  process.on(signal, async () => {
    await stopServer();
    process.exit();
  });
}
