import fc from "fast-check";
import { expect, test } from "vitest";
import { fewestNeeded } from "../../src/engine/control/search.ts";

const items = Array.from({ length: 200 }, (_, index) => index);

test("the needed items are found exactly, in few tries, whichever were thought likely", () =>
  fc.assert(
    fc.asyncProperty(
      fc.subarray(items, { minLength: 1, maxLength: 3 }),
      fc.subarray(items, { maxLength: 5 }),
      async (needed, likely) => {
        let tries = 0;
        async function isEnough(some) {
          tries += 1;
          return needed.every((item) => some.includes(item));
        }
        expect(await fewestNeeded(items, isEnough, likely)).toEqual(needed);
        expect(tries).toBeLessThanOrEqual(1 + 16 * needed.length);
      },
    ),
    { seed: 5, numRuns: 200 },
  ));
