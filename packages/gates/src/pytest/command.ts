import path from "node:path";

/** Whether the command is pytest itself, as in `python -m pytest` or `uv run pytest`. */
export function startsPytest(argv: string[]): boolean {
  const names = argv.map((word) => path.basename(word));
  const at = names.findIndex((name) => /^py\.?test(?:-3)?$/.test(name));
  if (at <= 0) return at === 0;
  const [program = ""] = names;
  if (/^(?:python[\d.]*|coverage)$/.test(program)) return argv[at - 1] === "-m";
  return /^(?:uv|poetry|pipenv|pdm)$/.test(program) && ["run", "-m"].includes(argv[at - 1] ?? "");
}
