/** These need not wait for the remote commands to load. */
const LOCAL = /^(-|broker$|token$|admin$)/;

/** They are bundled apart, as one file: the two dozen shared chunks would take a sixth of a command's time. */
const loadRemote = (): Promise<typeof import("./remote")> =>
  import(new URL("./remote.js", import.meta.url).href);

async function run(args: string[]) {
  if (!LOCAL.test(args[0] ?? "-") && (await (await loadRemote()).runRemote(args))) return;
  await (await import("./commands")).program.parseAsync();
}

try {
  await run(process.argv.slice(2));
} catch (error) {
  console.error(error instanceof Error && error.name === "StartError" ? `osprey: ${error.message}` : error);
  process.exitCode = 1;
}
// Next and the database drivers leave timers behind.
process.stdout.write("", () => process.exit());

export {};
