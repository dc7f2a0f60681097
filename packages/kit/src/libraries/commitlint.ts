/** Rules as a commitlint config has them: by name, a level, `always` or `never`, and a value. */
export type CommitRules = Record<string, unknown[]>;

/** The messages of commitlint's errors for a commit. `conventional` starts from @commitlint/config-conventional. */
export async function lintCommit(message: string, rules: CommitRules, conventional: boolean): Promise<string[]> {
  const { default: lint } = await import("@commitlint/lint");
  const shared = conventional ? (await import("@commitlint/config-conventional")).default.rules : {};
  // The header of the specification. commitlint's default one has no `!`.
  const parserOpts = {
    headerPattern: /^(\p{L}[\p{L}\d-]*)(?:\((.*?)\))?!?: (.*)$/u,
    headerCorrespondence: ["type", "scope", "subject"],
  };
  const { errors } = await lint(message, { ...shared, ...rules } as Parameters<typeof lint>[1], { parserOpts });
  return errors.map((error) => error.message);
}
