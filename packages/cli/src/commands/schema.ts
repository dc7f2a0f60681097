import { readFileSync } from "node:fs";
import { installed } from "../installed.ts";
import { print } from "../terminal/print.ts";

export function schema(name: "graph" | "loop" | "bounds"): void {
  print(readFileSync(installed(`dist/schemas/${name}.schema.json`), "utf8").trimEnd());
}
