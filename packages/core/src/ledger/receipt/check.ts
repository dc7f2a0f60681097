/** One thing that `bl verify` looks at. `status` is for programs, `detail` for people. */
export interface Check {
  check: "chain" | "completeness" | "signature" | "anchor" | "contents" | "rerun";
  passed: boolean;
  status: string;
  detail: string;
}

export interface Verification {
  verified: boolean;
  /** How the run ended, by its record. A record can be valid and still say HALT. */
  status: string | null;
  ledger_path: string | null;
  head: string | null;
  lines: number;
  checks: Check[];
}

const result =
  (passed: boolean) =>
  (check: Check["check"], status: string, detail: string): Check => ({ check, passed, status, detail });
export const [passing, failed] = [result(true), result(false)];

export const verification = (facts: Omit<Verification, "verified">): Verification => ({
  ...facts,
  verified: facts.checks.every((check) => check.passed),
});

export function checkAnchor(head: string, expected: string): Check {
  const wanted = expected.trim().toLowerCase();
  return [head, `sha256:${head}`].includes(wanted)
    ? passing("anchor", "MATCH_EXTERNAL", "the head is the one expected")
    : failed("anchor", "MISMATCH", `the head is ${head}, not the one expected`);
}
