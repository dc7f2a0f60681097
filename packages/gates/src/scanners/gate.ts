import path from "node:path";
import type { Gate, GateContext } from "@bounded-loops/core";
import { copyOf } from "./copy.ts";
import { type Baseline, judge, type ScanTree, scanBaseline } from "./judge.ts";
import type { ScannerOptions } from "./options.ts";
import { inTree, within } from "./paths.ts";
import { CannotJudge, type Hit, type Scanner } from "./scanner.ts";
import { identify } from "./suppressions.ts";
import { errorOf, failure, tampered } from "./verdict.ts";

export function scannerGate<Found extends Hit>(scanner: Scanner<Found>, options: ScannerOptions): Gate {
  const { name, unit, settings, given, suppression } = scanner;
  const roots = options.paths.map((root) => inTree("paths", root));
  const isSetting = (file: string) => settings.includes(`./${file}`) || settings.includes(path.basename(file));
  // The base never changes, so it is scanned at lap 0 and again only after a resume.
  let baseline: Baseline<Found> | undefined;

  async function check(context: GateContext) {
    // An absolute path may lead back into the tree, which commands can see at the project's own path.
    const named = [...given, ...((await scanner.references?.(context)) ?? [])];
    const pinned = named.map((file) => path.relative(context.cwd, path.resolve(context.cwd, file)));
    const edited = context.changed.filter((file) => pinned.some((root) => within(file, root)));
    if (edited.length > 0) return failure(name, edited.map(tampered));

    const copied = [...roots, ...pinned];
    const wanted = (file: string) => isSetting(file) || copied.some((root) => within(file, root));
    const scanTree: ScanTree<Found> = async (from, { useSuppressions = false, fixed = [] } = {}) => {
      const copy = await copyOf(context, { from, useSuppressions, fixed, wanted, suppression });
      const scan = await scanner.scan(copy);
      if (scan.exitReportsFindings && scan.hits.length === 0) {
        throw new CannotJudge(`${name}'s exit code says that it found something, but its report lists nothing`);
      }
      return { ...scan, hits: await identify(scan.hits, copy.text), suppresses: copy.marked.length > 0 };
    };
    if (!baseline || context.changed.length === 0) baseline = await scanBaseline(scanTree);
    return judge(context, scanTree, baseline, { name, unit, allowRemoval: options.allow_removal });
  }

  return {
    label: name,
    protects: [...settings, ...given.filter((file) => !path.isAbsolute(file)).map((file) => `./${file}`)],
    needs: {
      env: [...(scanner.needs?.env ?? []), ...options.env],
      hosts: [...(scanner.needs?.hosts ?? []), ...options.hosts],
      reads: given.filter((file) => path.isAbsolute(file)),
    },
    check: (context) => check(context).catch(errorOf),
  };
}
