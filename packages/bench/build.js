// The `user-file` workload loads the built-ins' own sources as a user's files, so those ship beside the bundle.
import { cpSync } from "node:fs";

cpSync(new URL("../algorithms/src", import.meta.url), new URL("dist/algorithms", import.meta.url), { recursive: true });
cpSync(
  new URL("../../examples/blocking/peterson.ts", import.meta.url),
  new URL("dist/algorithms/blocking-peterson.ts", import.meta.url),
);
