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

export const passing = (check: Check["check"], status: string, detail: string): Check => ({
  check,
  passed: true,
  status,
  detail,
});
export const failed = (check: Check["check"], status: string, detail: string): Check => ({
  check,
  passed: false,
  status,
  detail,
});

export const verification = (facts: Omit<Verification, "verified">): Verification => ({
  ...facts,
  verified: facts.checks.every((check) => check.passed),
});

export function checkAnchor(head: string, expected: string): Check {
  return head ===
    expected
      .trim()
      .toLowerCase()
      .replace(/^sha256:/, "")
    ? passing("anchor", "MATCH_EXTERNAL", "the head is the one expected")
    : failed("anchor", "MISMATCH", `the head is ${head}, not the one expected`);
}
