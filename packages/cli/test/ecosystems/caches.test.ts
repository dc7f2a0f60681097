import { readFileSync } from "node:fs";
import path from "node:path";
import { describeWith, project, toolFolder } from "@bounded-loops/test-support";
import { expect, test } from "vitest";

describeWith(["bubblewrap"], "Go's build cache, where no overlay covers the user's", () => {
  test("starts each lap from what the base left, and from nothing that a worker's code left", async () => {
    const check = `cache=~/.cache/go-build; mkdir -p $cache; found=$(ls $cache); lap=$(cat lap); touch $cache/from-gate-$lap
[ "$lap" = 2 ] && [ "$found" = from-gate-0 ]`;
    const worker = "mkdir -p ~/.cache/go-build && touch ~/.cache/go-build/from-worker && echo $BL_LAP > lap";
    const repository = project({ "check.sh": check, lap: "0" }, { env: { BOUNDED_LOOPS_OVERLAYS: "off" } });
    const run = await repository.until("sh check.sh", worker, "--isolation=required", "--max-iterations=2");
    expect(run.json, run.said).toMatchObject({ status: "DONE", laps: 2 });
  });
});

describeWith(["bubblewrap", "go"], "a setup command that downloads into a store that the user does not have", () => {
  test("supplies the worker and the gate, and leaves the user's home alone", async () => {
    const tools = toolFolder("go");
    const repository = project({
      "go.mod": readFileSync(path.join(tools, "module/go.mod")),
      "go.sum": readFileSync(path.join(tools, "module/go.sum")),
      "main.go": 'package main\n\nimport _ "github.com/google/uuid/v0"\n',
    });
    const setup = `env GOPROXY=file://${tools}/mod/cache/download go mod download`;
    const gate = "env GOPROXY=off go list -deps ./...";
    const worker = "GOPROXY=off go list github.com/google/uuid && sed -i s,/v0,, main.go";
    const flags = ["--isolation=required", "--max-iterations=1", "--setup", setup, "--share", `${tools}/mod`];
    const run = await repository.until(gate, worker, ...flags);
    expect(run.json, run.said).toMatchObject({ status: "DONE", laps: 1 });
    expect(repository.has(path.join(repository.home, "go"))).toBe(false);
  });
});
