// A large new file is seldom intended, and stays in a repository's history for good. So wherever a result is shown, it is named.

import { showSize, someOf } from "../../system/format.ts";
import type { NetChange } from "../events.ts";

export type LargeFiles = NonNullable<NetChange["large"]>;

/** Empty if there are none. */
export const showLargeFiles = (files: LargeFiles): string =>
  someOf(files.map(({ path, bytes }) => `${path} (${showSize(bytes)})`));
