import { defineConfig } from "vitest/config";

export default defineConfig({
  // Tests get the built package, as users do: worker threads cannot run vitest's transformed sources.
  resolve: { tsconfigPaths: false },
  test: {
    include: ["packages/*/test/**/*.test.ts", "test/**/*.test.ts"],
    server: { deps: { external: [/\/packages\/\w+\/dist\//] } },
    // By default two cores get one worker, and most tests wait on one process at a time.
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
