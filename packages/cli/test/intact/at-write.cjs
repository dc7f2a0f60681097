// Loaded before bl. It numbers the calls that change the disk, and just before the one that AT_WRITE names, by number or by path, it kills the
// process, fails the call, sends Ctrl-C or saves the files in EDITS, as THEN says. It prints "reached" if it got there.
const fs = require("node:fs");

const { AT_WRITE, THEN, EDITS } = process.env;
const WRITES = ["write", "append", "copy"].map((verb) => `${verb}File`);
const CHANGES = ["rename", "link", "symlink", "unlink", "mkdir", "mkdtemp", "rmdir", "rm", "chmod", "ftruncate"];
let count = 0;

const ACTS = {
  kill: () => process.kill(process.pid, "SIGKILL"),
  interrupt: () => process.kill(process.pid, "SIGINT"),
  fail() {
    throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
  },
  edit() {
    for (const [file, text] of Object.entries(JSON.parse(EDITS))) fs.writeFileSync(file, text);
  },
};

for (const name of AT_WRITE ? [...WRITES, ...CHANGES] : []) {
  const original = fs[`${name}Sync`];
  fs[`${name}Sync`] = (...args) => {
    if (++count === Number(AT_WRITE) || (AT_WRITE.includes("/") && args.some((arg) => `${arg}`.endsWith(AT_WRITE)))) {
      fs.writeSync(2, "reached\n");
      ACTS[THEN]();
    }
    return original(...args);
  };
}
