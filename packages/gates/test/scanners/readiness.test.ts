import { execFileSync } from "node:child_process";
import path from "node:path";
import { describeWith, project, temporaryFolder, toolPath } from "@bounded-loops/test-support";
import { expect, test } from "vitest";

const TOOL = "great-expectations";

async function readiness(PATH: string) {
  const { bl } = project({}, { env: { PATH } });
  const { gates } = (await bl("gates", "--json")).json;
  const { tools } = (await bl("doctor", "--json")).json;
  return {
    ...gates.find(({ kind }) => kind === "great_expectations"),
    ...tools.find(({ name }) => name === "great_expectations"),
  };
}

describeWith([TOOL], "bl gates and bl doctor", () => {
  test("call great_expectations ready where python3 has it", async () => {
    expect(await readiness(toolPath(TOOL))).toMatchObject({ available: true, ready: true });
  });

  test("give the fix where python3 lacks it", async () => {
    const bare = temporaryFolder();
    execFileSync("python3", ["-m", "venv", "--without-pip", bare], { env: { PATH: toolPath(TOOL) } });
    const fix = expect.stringMatching(/^python3 is on PATH but .*pip install -U great-expectations$/);
    const PATH = [path.join(bare, "bin"), process.env.PATH].join(path.delimiter);
    expect(await readiness(PATH)).toMatchObject({ available: false, ready: false, mend: fix, detail: fix });
  });
});
