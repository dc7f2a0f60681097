import type { Tools } from "../javascript/hook.ts";

interface Task {
  type: string;
  name: string;
  mode: string;
  fails?: boolean;
  tasks?: Task[];
  result?: { state: string; errors?: unknown[] };
}

interface Reporter {
  onInit?(vitest: Vitest): unknown;
}

type Configured = Reporter | string | [name: string, options?: unknown];

type ReporterClass = new (options: unknown) => Reporter;

/** What is used of the object that reporters are given, in versions 1 to 4. */
interface Vitest {
  config: { bail?: number; passWithNoTests?: boolean };
  projects: { filterFiles(...args: unknown[]): string[] }[];
  reporters: Reporter[];
  state: { getFiles(): (Task & { filepath: string; projectName?: string })[]; getUnhandledErrors(): unknown[] };
  vite?: { config: { test?: { reporters?: Configured | Configured[] } } };
  server: NonNullable<Vitest["vite"]>;
  import?(id: string): Promise<{ default: ReporterClass }>;
  runner: { executeId(id: string): Promise<{ default: ReporterClass }> };
}

export function vitestHook({ wanted, temporary, node, load, hide, write, explain }: Tools): void {
  hide();
  const dashes = process.argv.indexOf("--");
  const args = process.argv.slice(2, dashes === -1 ? undefined : dashes);
  if (args.some((word) => /^(?:bench|list|init|--merge-?[rR]eports.*|--clearCache)$/.test(word))) return;
  const hasReporter = args.some((word) => /^--reporters?(?:=|$)/.test(word));
  let vitest: Vitest;
  let isOver = false;

  async function reporterNamed(name: string) {
    const { ReportersMap } = await load<{ ReportersMap: Record<string, ReporterClass> }>("vitest/reporters");
    return ReportersMap[name] ?? (await (vitest.import?.(name) ?? vitest.runner.executeId(name))).default;
  }

  /** A reporter on the command line replaces those of the configuration, whose files a later command may need. */
  async function restoreReporters() {
    for (const each of [(vitest.vite ?? vitest.server).config.test?.reporters ?? []].flat() as Configured[]) {
      const [name, options = {}] = Array.isArray(each) ? each : [each];
      if (/^(?:default|basic|verbose|dot|tree|agent|minimal|html|hanging-process|tap.*)$/.test(String(name))) continue;
      const reporter = typeof name === "string" ? new (await reporterNamed(name))(options) : name;
      vitest.reporters.push(reporter);
      await reporter.onInit?.(vitest);
    }
  }

  function finish() {
    if (isOver) return;
    isOver = true;
    let partial = false;
    for (const { filepath: file, projectName, ...top } of vitest.state.getFiles()) {
      const visit = ({ tasks, mode, result, fails }: Task, titles: string[], isCancelled: boolean) => {
        const error = result?.errors?.map(explain).join("\n");
        if (tasks) {
          if (error) write({ type: "error", file, unloaded: tasks.length === 0 && titles.length === 0, error });
          for (const task of tasks) visit(task, [...titles, task.name], isCancelled || Boolean(error));
          return;
        }
        const state = result?.state ?? mode;
        const isSkipped = state === "skip" || state === "todo" || (state === "pass" && fails);
        const outcome = isSkipped ? "skipped" : state === "pass" ? "passed" : state === "fail" ? "failed" : undefined;
        // The tests that a failed hook keeps from running are marked as skipped, and those that never ran have no result.
        if (outcome && !(isSkipped && isCancelled))
          write({ type: "test", file, titles, project: projectName || undefined, outcome, error });
        partial ||= !outcome || (outcome === "failed" && Boolean(vitest.config.bail));
      };
      visit(top, [], false);
    }
    for (const error of vitest.state.getUnhandledErrors()) write({ type: "error", error: explain(error) });
    write({ type: "end", partial });
  }

  Reflect.set(process, Symbol.for("bounded-loops.reporter"), {
    async onInit(given: Vitest) {
      vitest = given;
      if (!hasReporter) await restoreReporters();
      if (!wanted) return;
      vitest.config.passWithNoTests = true;
      for (const project of vitest.projects) {
        const filterFiles = project.filterFiles.bind(project);
        project.filterFiles = (...all) => filterFiles(...all).filter((file) => wanted.includes(file));
      }
    },
    onPathsCollected: () => write({ type: "begin" }),
    onTestRunStart: () => write({ type: "begin" }),
    onFinished: finish,
    onTestRunEnd: finish,
  });
  const reporter = `${temporary}.mjs`;
  node.fs.writeFileSync(
    reporter,
    'export default function () { return process[Symbol.for("bounded-loops.reporter")]; }',
  );

  // A few files cannot meet a threshold of coverage, and measuring it takes time.
  const kept = wanted
    ? [...args.filter((word) => !/^--coverage(?:\.enabled)?(?:=true)?$/.test(word)), "--coverage.enabled=false"]
    : args;
  process.argv.splice(
    2,
    args.length,
    ...kept,
    ...(hasReporter ? [] : ["--reporter=default"]),
    `--reporter=${reporter}`,
  );
}
