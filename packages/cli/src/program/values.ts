// How the values of flags are read. The engine checks their ranges.
import { homedir } from "node:os";
import { type Amount, CAP, COUNT, SECONDS, SIZE } from "@bounded-loops/core/internal/system";
import { InvalidArgumentError } from "@commander-js/extra-typings";

export const repeated = (value: string, earlier: string[] | undefined): string[] => [...(earlier ?? []), value];

function refuse(expected: string): never {
  throw new InvalidArgumentError(`Expected ${expected}.`);
}

const parserOf =
  <Value>({ read, expected }: Amount<Value>) =>
  (text: string): Value =>
    read(text) ?? refuse(expected);

export const [seconds, count] = [parserOf(SECONDS), parserOf(COUNT)];
export const [costCap, size] = [parserOf(CAP), parserOf(SIZE)];

export function keyAndValue(text: string, earlier: Record<string, string> | undefined): Record<string, string> {
  const [, key, value = ""] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!key) refuse("KEY=VALUE");
  if (earlier && Object.hasOwn(earlier, key)) refuse(`one value for ${key}; a list is written ${key}=[a, b]`);
  return { ...earlier, [key]: value };
}

export function portAndFile(text: string, earlier: Record<string, string> | undefined): Record<string, string> {
  const [, port, file] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!port || !file) refuse("PORT=FILE; bl show LOOP lists a loop's ports");
  if (earlier && Object.hasOwn(earlier, port)) refuse(`one file for ${port}`);
  // zsh and sh leave a ~ alone when it follows an equals sign.
  return { ...earlier, [port]: file.replace(/^~(?=\/)/, homedir) };
}
