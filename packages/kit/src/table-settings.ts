// Kept out of run/, because the checker's process sees only the kit and its libraries, and so cannot load core.
import type { LoopSetting } from "@bounded-loops/core";
import { sheetSettings } from "@bounded-loops/core/internal/model";

/** The settings of every loop that has a table among its inputs. */
export function tableSettings(ports: Readonly<Record<string, { path: string }>>): Record<string, LoopSetting> {
  const tables = Object.entries(ports).filter(([, { path }]) => /\.(?:csv|tsv|xlsx)$/i.test(path));
  if (tables.length === 0) return {};
  return {
    columns: { type: "list", description: "Your own headers, each as COLUMN=HEADER" },
    date_order: { type: "text", choices: ["day", "month"], description: "What comes first in 01/02/2026" },
    ...sheetSettings(tables.map(([port]) => port)),
  };
}
