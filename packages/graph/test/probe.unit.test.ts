import { expect, test } from "vitest";
import { judgeProbe } from "../src/probe/probe.ts";

const DENIED = { connection: "ECONNREFUSED", write: "EROFS" };
const UNSEEN = { connection: false, write: false };

test.each([
  ["both were denied", DENIED, UNSEEN, "pass"],
  ["Seatbelt denied both", { connection: "EPERM", write: "EPERM" }, UNSEEN, "pass"],
  ["it says denied, but the connection arrived", DENIED, { ...UNSEEN, connection: true }, "fail"],
  ["it says denied, but the write arrived", DENIED, { ...UNSEEN, write: true }, "fail"],
  ["its write met no error", { ...DENIED, write: null }, UNSEEN, "fail"],
  ["its write met a full disk", { ...DENIED, write: "ENOSPC" }, UNSEEN, "fail"],
  ["it never reported", undefined, UNSEEN, "fail"],
])("the probe, when %s", (_, report, seen, status) => {
  expect(judgeProbe(JSON.stringify(report), seen).status).toBe(status);
});
