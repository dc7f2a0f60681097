import type { PackageSummary } from "@bounded-loops/core/internal/prepare";
import { table } from "./layout.ts";
import type { Line } from "./print.ts";

export const loopTable = (loops: PackageSummary[]): Line[] =>
  table(
    ["NAME", "ROLE", "RUNG", "GATE", "DESCRIPTION"],
    loops.map((loop) => [
      loop.name,
      loop.roles.join(","),
      loop.rung ?? "",
      loop.gate_kind ?? "",
      loop.error ? `error: ${loop.error}` : loop.description,
    ]),
  );
