// What `bl` of the same version loads. None of it is promised to stay.
import type { TemporalModule } from "@bounded-loops/fleet";
import { readTemporalSettings, secretFiles } from "./settings.ts";

// A submitter never loads the worker's native code.
export const temporal: TemporalModule = {
  connect: async () => (await import("./cluster.ts")).connect(),
  serve: async (options) => (await import("./worker.ts")).serve(options),
  target() {
    const { namespace, connection } = readTemporalSettings();
    return { namespace, address: connection.address };
  },
  secretFiles,
};
