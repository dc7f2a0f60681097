// What the commands of a script do, judged by their words. A wrong guess costs a question to the user, never a verdict.

/** The commands of a script, in order. */
export const stepsOf = (script: string): string[] =>
  script
    .split(/&&|\|\|?|[;\n]/)
    .map((step) => step.trim())
    .filter(Boolean);

const REWRITES = [
  /\s--(fix|fix-only|write|apply|apply-unsafe|in-place|update-?snapshots?|snapshot-update|autocorrect(-all)?)(=true)?(?![\w=-])/i,
  /\b(jest|vitest|ava|playwright)\b.*\s(-u|--update)(?![\w-])/,
  /\b(prettier|gofmt|goimports|gofumpt)\b.*\s-\w?w\b/,
  /\b(clang-format|yapf|autopep8)\b.*\s-i\b/,
  /\brubocop\b.*\s-[aA]\b/,
  /(^|\s)(black|isort|ruff format|cargo fmt|deno fmt|go fmt|dprint fmt|gts fix|go mod tidy)(?=\s|$)(?!.*\s(--check|--diff|-c|-diff)\b)/,
  /\b(lint-staged|pre-commit run)\b/,
];

const rewritesFiles = (step: string): boolean => REWRITES.some((pattern) => pattern.test(step));

const WATCHES = [
  /\s--watch(All)?(=true)?(?![\w=-]| false)/,
  /\b(vitest|mocha|ava|tsc|tap)\b.*\s-w\b/,
  /\bvitest (watch|dev)\b|\bcypress open\b|\bcargo watch\b/,
  /(^|\s)(nodemon|ptw|pytest-watch|watchexec|entr)(\s|$)/,
];

const watches = (step: string): boolean => WATCHES.some((pattern) => pattern.test(step));

/** Whether a command ends by itself, and leaves the source as it was. */
export const isFitToCheck = (steps: readonly string[]): boolean =>
  !steps.some((step) => rewritesFiles(step) || watches(step));

const DOWNLOADS =
  /\b(docker|podman|curl|wget|go (get|install)|(pip3?|npm|pnpm|yarn|poetry|cargo) install|npm ci|uv sync)\b/;

/** A gate has no network, and so no container daemon either. */
export const needsNetwork = (steps: readonly string[]): boolean => steps.some((step) => DOWNLOADS.test(step));

const CHECKERS =
  /(?<![\w.-])(vue-tsc|tsc|tsgo|svelte-check|flow|eslint|biome|oxlint|xo|standard|gts|mypy|pyright|ruff|flake8|pylint|golangci-lint|clippy|rubocop|phpstan|psalm|phpcs)(?![\w./-])/g;

/** The type checkers and linters that some commands start. */
export const checkersIn = (steps: readonly string[]): string[] => steps.flatMap((step) => step.match(CHECKERS) ?? []);

/** The program that a command starts, after the variables that it sets. */
export const programOf = (step: string): string =>
  step.split(/\s+/).find((word) => !/^(\w+=.*|env|cross-env)$/.test(word)) ?? "";
