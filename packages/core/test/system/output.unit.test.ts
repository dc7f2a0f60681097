import { expect, test } from "vitest";
import { Transcript } from "../../src/system/process/output.ts";

test.each([1, 1000, 65_536, 500_000])("a long output keeps its start and end, in pieces of %i", (size) => {
  const text = Array.from({ length: 200_000 }, (_, index) => index).join("\n");
  const transcript = new Transcript();
  for (let at = 0; at < text.length; at += size) transcript.add(text.slice(at, at + size));
  const [head, tail] = [64 * 1024, 192 * 1024];
  const gap = `\n[… ${text.length - head - tail} characters left out …]\n`;
  expect(String(transcript) === text.slice(0, head) + gap + text.slice(-tail)).toBe(true);
});
