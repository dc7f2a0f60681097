// What a rule asks to have run. The checker's process only lists it, so no code of the worker's runs beside the verdict.
import type { Node } from "@babel/types";

/** A test that a repair wrote or changed. */
export interface RepairedTest {
  title: string;
  line: number | undefined;
  /** Calls whose results it has to check: with other results, it has to fail. */
  checks?: Node[];
  /** True if the file itself shows that the repair is right, so that nobody is needed where the test cannot be run. */
  isEvident?: boolean;
}

export interface TestRequest {
  kind: "tests";
  file: string;
  tests: (Omit<RepairedTest, "checks"> & { isAltered: boolean })[];
  /** Versions of the file in which the checked calls give other results. */
  mutants: string[];
}

export interface CompilerRequest {
  kind: "compiler";
  file: string;
  /** The changes that only the compiler can support. */
  needs: { message: string; line: number | undefined }[];
}

export type RunRequest = TestRequest | CompilerRequest;
