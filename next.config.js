// JavaScript, since a TypeScript config would have every start load a compiler.

/** @type {import("next").NextConfig} */
const config = {
  agentRules: false,
  // The address that `npm run dev` prints. Next itself allows only localhost.
  allowedDevOrigins: ["127.0.0.1"],
  devIndicators: false,
  poweredByHeader: false,
  typescript: {
    // `npm test` checks the types; doing it here too would only slow down the first `npm start`.
    ignoreBuildErrors: true,
    // Next rewrites the file that it is given, unless that extends another.
    tsconfigPath: "app/tsconfig.json",
  },
  experimental: {
    optimizePackageImports: ["radix-ui"],
    preloadEntriesOnStart: false,
    // Once installed, the build lies under node_modules, where nothing should be written.
    isrFlushToDisk: false,
  },
};

export default config;
