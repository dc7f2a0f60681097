import { BaseSequencer } from "vitest/node";

/** Short files that run for minutes. Vitest starts the largest files first, and would leave these to run alone at the end. */
const LONG = /(catalog\/test\/contrib|temporal\/test\/\w+|cli\/test\/install)\.test\.ts$/;

export default class LongestFirst extends BaseSequencer {
  async sort(files) {
    const isLong = ({ moduleId }) => Number(LONG.test(moduleId));
    return (await super.sort(files)).toSorted((a, b) => isLong(b) - isLong(a));
  }
}
