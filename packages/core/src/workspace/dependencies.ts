import type { FileTree } from "./file-tree.ts";

const LOCKFILE = new RegExp(
  `(^|/)(${[
    ...["package-lock\\.json", "npm-shrinkwrap\\.json", "pnpm-lock\\.yaml", "yarn\\.lock", "bun\\.lockb?"],
    ...[
      "[^/]*requirements[^/]*\\.txt",
      "requirements/[^/]*\\.txt",
      "uv\\.lock",
      "poetry\\.lock",
      "Pipfile\\.lock",
      "pdm\\.lock",
    ],
    ...["Cargo\\.lock", "go\\.sum", "Gemfile\\.lock", "composer\\.lock"],
  ].join("|")})$`,
);

/** Manifests decide what is installed in projects that keep no lockfile. */
const MANIFEST =
  /(^|\/)(package\.json|pnpm-workspace\.yaml|Pipfile|pyproject\.toml|setup\.(py|cfg)|Cargo\.toml|go\.mod|pom\.xml|Gemfile|composer\.json)$/;

/** The same for two trees exactly when the setup command would install the same things in both. */
export const dependencyKey = (base: FileTree, tree: FileTree): string =>
  [...base.diff(tree)]
    .filter(({ path }) => LOCKFILE.test(path) || MANIFEST.test(path))
    .map(({ path, after }) => `${path} ${after?.oid}`)
    .sort()
    .join("\n");
