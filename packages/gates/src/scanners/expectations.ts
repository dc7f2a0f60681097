import { writeFile } from "node:fs/promises";
import path from "node:path";
import type { GateContext, Host } from "@bounded-loops/core";
import * as z from "zod";
import type { ScanCopy } from "./copy.ts";
import { DRIVER } from "./expectations-driver.ts";
import { type Measured, measure, Validation } from "./expectations-report.ts";
import { scannerGate } from "./gate.ts";
import type { ExpectationsOptions } from "./options.ts";
import { inTree, locate } from "./paths.ts";
import { readReport, toolFailure } from "./report.ts";
import { CannotJudge, type ScanResult, UNREADABLE } from "./scanner.ts";

const NAME = "great_expectations";
const PROJECT_FILE = "great_expectations.yml";
const UNMET = 10;

export function expectations(options: ExpectationsOptions, host: Host) {
  const suite = options.suite && locate("suite", options.suite, host);
  const data = options.data.map((file) => inTree("data", file));
  async function request(copy: ScanCopy) {
    if (suite) return { suite, data };
    const root = projectOf(copy.context);
    // A project often names its data by absolute path, and the data to judge is the copy's.
    const file = path.join(copy.dir, root, PROJECT_FILE);
    await writeFile(
      file,
      (await copy.text(file)).replaceAll(copy.context.cwd, () => copy.dir),
    );
    return { root, checkpoint: options.checkpoint };
  }
  return scannerGate(
    {
      name: NAME,
      unit: "expectation",
      settings: suite ? [] : ["./gx", PROJECT_FILE],
      given: suite ? [suite] : [],
      references: async (context) => (suite ? [] : [projectOf(context)]),
      scan: async (copy) => scan(copy, await request(copy)),
    },
    options,
  );
}

function projectOf({ files }: GateContext) {
  const roots = files.filter((file) => file.endsWith(`/${PROJECT_FILE}`)).map((file) => path.dirname(file));
  if (roots[0] && roots.length === 1) return roots[0];
  const found = roots.length === 0 ? `no gx/${PROJECT_FILE}` : `several projects (${roots.join(", ")})`;
  throw new CannotJudge(`${NAME} found ${found}. Commit exactly one project, or give suite=FILE and data=FILE`);
}

async function scan(copy: ScanCopy, request: object): Promise<ScanResult<Measured>> {
  // Python imports from its script's folder, so the script is kept away from the worker's files.
  const driver = path.join(copy.scratch, "driver.py");
  const out = path.join(copy.scratch, "report.json");
  await writeFile(driver, DRIVER);
  const env = { GX_ANALYTICS_ENABLED: "false", TQDM_DISABLE: "1" };
  const exit = await copy.run(["python3", driver, JSON.stringify(request), out], { env });
  if (exit.code !== 0 && exit.code !== UNMET) throw toolFailure(NAME, exit, "Fix that, and run again");
  const validations = await readReport(NAME, exit, out, z.array(Validation));

  const hits: Measured[] = [];
  const measured = new Map<string, Measured>();
  for (const validation of validations) {
    const file = validation.file ? copy.relative(validation.file) : undefined;
    if (validation.rows === 0) {
      const reason = validation.unreadable?.replaceAll(`${copy.dir}/`, "") ?? "it has no rows";
      const message = `Restore the data for ${validation.name}: ${reason}`;
      hits.push({ rule: UNREADABLE, file, subject: validation.name, message, rewritable: true });
    }
    const lines = file ? (await copy.text(file)).trimEnd().split("\n").length : 0;
    for (const result of validation.rows > 0 ? validation.results : []) {
      const one = measure(result, validation, file, lines === validation.rows + 1);
      measured.set(`${one.rule}:${one.file}:${one.subject}`, one);
      if (!result.success) hits.push(one);
    }
  }
  return {
    exitReportsFindings: exit.code === UNMET,
    checked: measured.size,
    hits,
    lost({ rule, file, subject, fewestRows = 0, blanks = Infinity }) {
      if (rule === UNREADABLE) return undefined;
      const now = measured.get(`${rule}:${file}:${subject}`);
      if (!now) return "Restore this data where it was: it is no longer validated.";
      if ((now.rows ?? 0) < fewestRows) return "Restore the rows that you deleted, and correct them instead.";
      // Most expectations pass over an empty value.
      const blanked = (now.blanks ?? 0) > blanks;
      return blanked ? `Restore the values that you blanked for ${rule}, and correct them instead.` : undefined;
    },
  };
}
