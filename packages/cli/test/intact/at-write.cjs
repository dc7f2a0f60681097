// Acts just before the calls that change the disk.
//
// Loaded before bl, it sends the process SIGNAL at the call that AT_WRITE names, by number or by path. With COPIES set,
// it instead copies the current folder there at every call, as a kill at that call would leave it.
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");

const WRITES = ["write", "append", "copy"].map((verb) => `${verb}File`);
const CHANGES = ["rename", "link", "symlink", "unlink", "mkdir", "mkdtemp", "rmdir", "rm", "chmod", "ftruncate"];

/** Calls `act` with the number and the arguments of each such call, until the function that it returns is called. */
function beforeEachWrite(act) {
  const originals = Object.fromEntries([...WRITES, ...CHANGES].map((name) => [`${name}Sync`, fs[`${name}Sync`]]));
  let count = 0;
  let isOn = true;
  for (const [name, original] of Object.entries(originals)) {
    fs[name] = (...args) => {
      // Node keeps its own references to some of these, past the end.
      if (isOn) act(++count, args);
      return original(...args);
    };
  }
  syncBuiltinESMExports();
  return () => {
    isOn = false;
    Object.assign(fs, originals);
    syncBuiltinESMExports();
  };
}
module.exports = { beforeEachWrite };

const { AT_WRITE, SIGNAL, COPIES } = process.env;
if (COPIES) beforeEachWrite((count) => execFileSync("cp", ["-a", ".", `${COPIES}/${count}`]));
if (AT_WRITE) {
  beforeEachWrite((count, args) => {
    const isNamed = AT_WRITE.includes("/") && args.some((arg) => `${arg}`.endsWith(AT_WRITE));
    if (isNamed || count === Number(AT_WRITE)) process.kill(process.pid, SIGNAL);
  });
}
