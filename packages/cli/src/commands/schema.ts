import { readFileSync } from "node:fs";
import { EXIT, type ExitCode } from "../exit.ts";
import { installed } from "../installed.ts";
import { print } from "../terminal/print.ts";

export function schema(name: "graph" | "loop" | "bounds"): ExitCode {
  print(readFileSync(installed(`dist/schemas/${name}.schema.json`), "utf8").trimEnd());
  return EXIT.done;
}
