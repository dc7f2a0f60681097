import type { TestRunner } from "../test-runner.ts";
import { ava } from "./ava.ts";
import { bun } from "./bun.ts";
import { cargo } from "./cargo.ts";
import { ctest } from "./ctest.ts";
import { go } from "./go.ts";
import { gradle } from "./gradle.ts";
import { jest } from "./jest.ts";
import { minitest } from "./minitest.ts";
import { mocha } from "./mocha.ts";
import { nextest } from "./nextest.ts";
import { nodeTest } from "./node-test.ts";
import { phpunit } from "./phpunit.ts";
import { pytest } from "./pytest.ts";
import { rspec } from "./rspec.ts";
import { surefire } from "./surefire.ts";
import { tap } from "./tap.ts";
import { unittest } from "./unittest.ts";
import { uvu } from "./uvu.ts";
import { vitest } from "./vitest.ts";

export const TEST_RUNNERS: readonly TestRunner[] = [
  nodeTest,
  vitest,
  jest,
  mocha,
  bun,
  ava,
  uvu,
  pytest,
  unittest,
  go,
  cargo,
  nextest,
  ctest,
  surefire,
  gradle,
  minitest,
  rspec,
  phpunit,
  tap,
];
