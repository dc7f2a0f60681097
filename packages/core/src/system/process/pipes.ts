// Node connects a child by sockets, and Linux cannot open /dev/stdout, /dev/stdin or /dev/stderr when they are sockets.
// So a command's output goes through named pipes, and its input comes from a file.

import { constants, mkdirSync, openSync, unlinkSync, writeFileSync } from "node:fs";
import { Socket } from "node:net";
import path from "node:path";
import { removeAll } from "../disk.ts";
import { execSync } from "../exec.ts";

export interface Streams {
  /** The child's ends, to close here once it has them. Without text for its input, that is left to the caller. */
  descriptors: [stdin: number | undefined, stdout: number, stderr: number];
  stdout: Socket;
  stderr: Socket;
  /** Lets a later command use the pipes. Only for when every writer has closed them. */
  recycle(): void;
}

export class Pipes {
  readonly #dir: string;
  readonly #free: string[] = [];
  #count = 0;

  /** `dir` is a folder of its own, which no command can see. */
  constructor(dir: string) {
    this.#dir = dir;
  }

  open(input: string | undefined): Streams {
    const name = this.#free.pop() ?? this.#make();
    const pipe = (file: string) => {
      const fd = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
      return {
        writer: openSync(file, constants.O_WRONLY),
        reader: new Socket({ fd, readable: true, writable: false }),
      };
    };
    const stdin = input === undefined ? undefined : inputFile(input, `${name}.in`);
    const [out, err] = [pipe(`${name}.out`), pipe(`${name}.err`)];
    return {
      descriptors: [stdin, out.writer, err.writer],
      stdout: out.reader,
      stderr: err.reader,
      recycle: () => this.#free.push(name),
    };
  }

  #make(): string {
    if (this.#count === 0) removeAll(this.#dir);
    mkdirSync(this.#dir, { recursive: true });
    const name = path.join(this.#dir, String(this.#count++));
    execSync("/bin/sh", ["-c", 'command -p mkfifo "$0.out" "$0.err" || mkfifo "$0.out" "$0.err"', name], {
      reject: true,
    });
    return name;
  }
}

/** A descriptor from which this text can be read. */
function inputFile(text: string, temporary: string): number {
  if (text === "") return openSync("/dev/null", "r");
  writeFileSync(temporary, text, { mode: 0o600 });
  const descriptor = openSync(temporary, "r");
  unlinkSync(temporary);
  return descriptor;
}
