import { expect, test } from "vitest";
import { protect } from "./protected.ts";

const FILES = {
  "package.json": JSON.stringify({ scripts: { speed: "node warm.js && node speed.js" } }),
  "warm.js": "",
  "speed.js": 'const { parse } = require("./parser");\nconsole.log(parse(fs.readFileSync("data/big.json")).steps);\n',
  "parser.js": 'exports.parse = require("./src/parse");\n',
  "src/parse.js": "module.exports = JSON.parse;\n",
  "src/main.js": 'require("./parse");\n',
  "data/big.json": "[]",
  "bench/cases.js": "",
};

test.each([
  ["npm run speed", ["speed.js", "data/big.json", "bench/cases.js", "bench/new.js"], ["parser.js", "src/parse.js"]],
  ["node speed.js", ["speed.js", "data/big.json"], ["parser.js", "src/parse.js"]],
  ["wc -c data/big.json", [], ["data/big.json"]],
])("measuring %s protects its scripts and workload, and not the code", async (command, drops, keeps) => {
  const { objection } = await protect(command, FILES, { measured: command.split(" ") });
  const dropped = [];
  for (const path of [...drops, ...keeps]) if (await objection(path)) dropped.push(path);
  expect(dropped).toEqual(drops);
});
