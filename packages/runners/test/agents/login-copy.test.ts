import { execFileSync } from "node:child_process";
import { lstatSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { temporaryFolder } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import * as z from "zod";
import { Token } from "../../src/agent/login.ts";
import { LoginCopy } from "../../src/agent/login-copy.ts";

const HOUR = 3_600_000;
const grant = (name: string, hours: number, owner = "me") => {
  return { token: `made-up-token-${name}`, expires: Date.now() + hours * HOUR, owner };
};
const Grant = z
  .object({ token: Token, expires: z.number(), owner: z.string() })
  .transform((fields) => ({ fields, expiresAt: fields.expires, owner: fields.owner }));
const read = (file: string) => JSON.parse(readFileSync(file, "utf8"));
const write = (file: string, value: unknown) => writeFileSync(file, JSON.stringify(value));

function copyLogin(hoursLeft: number) {
  const [file, state] = [path.join(temporaryFolder(), "auth.json"), temporaryFolder()];
  const original = { login: { ...grant("first", hoursLeft), plan: "max" }, other: "not for the lap" };
  write(file, original);
  const loginCopy = new LoginCopy({ file, copyPath: "auth.json", section: "login", Grant }, state);
  return { loginCopy, original, file, copy: path.join(state, "auth.json"), sync: () => loginCopy.sync(() => true) };
}

test("only the login is copied, and only its tokens come back", async () => {
  const { loginCopy, original, file, copy, sync } = copyLogin(0.05);
  expect(read(copy)).toEqual({ login: original.login });

  const fresh = grant("second", 8);
  write(copy, { login: { ...fresh, plan: "other", command: "planted" }, hooks: "planted" });
  await sync();
  expect(read(file)).toEqual({ ...original, login: { ...fresh, plan: "max" } });
  expect([statSync(file).mode & 0o777, statSync(copy).mode & 0o777]).toEqual([0o600, 0o600]);
  expect(loginCopy.secrets()).toEqual(["made-up-token-first", "made-up-token-second"]);
  expect(loginCopy.warning).toBeUndefined();
});

test("a refresh that was not due is believed only before the model has answered", async () => {
  const { loginCopy, original, file, copy, sync } = copyLogin(4);
  write(copy, { login: grant("second", 8) });
  await sync();
  expect(read(file)).toEqual(original);
  expect(loginCopy.warning).toContain("not by a refresh");

  await loginCopy.sync(() => false);
  expect(read(file).login.token).toBe("made-up-token-second");
});

test.each([
  ["another account's", { login: grant("second", 8, "someone else") }],
  ["an expired", { login: grant("second", -1) }],
  ["an everlasting", { login: grant("second", 1e6) }],
  ["a malformed", { login: { ...grant("second", 8), token: "two words, which no token has" } }],
  ["an empty", {}],
])("%s login does not come back, even when a refresh is due", async (_, planted) => {
  const { original, file, copy, sync } = copyLogin(0.05);
  write(copy, planted);
  await sync();
  expect(read(file)).toEqual(original);
});

test("a newer login of the user's is kept, and is passed on to the lap", async () => {
  const { file, copy, sync } = copyLogin(0.05);
  const newer = { login: grant("theirs", 8) };
  write(file, newer);
  await sync();
  expect([read(file), read(copy)]).toEqual([newer, newer]);
});

test("when both have been refreshed, the user's own wins", async () => {
  const { file, copy, sync } = copyLogin(0.05);
  const newer = { login: grant("theirs", 7) };
  write(file, newer);
  write(copy, { login: grant("second", 8) });
  await sync();
  await sync();
  expect(read(file)).toEqual(newer);
});

test("a user who logged out stays logged out", async () => {
  const { file, copy, sync } = copyLogin(0.05);
  rmSync(file);
  write(copy, { login: grant("second", 8) });
  await sync();
  expect(() => read(file)).toThrow("ENOENT");
});

test("a link or a pipe in place of the copy is neither read nor written", async () => {
  const { original, file, copy, sync } = copyLogin(0.05);
  const elsewhere = path.join(temporaryFolder(), "auth.json");
  rmSync(copy);
  execFileSync("mkfifo", [copy]);
  await sync();
  rmSync(copy);
  symlinkSync(elsewhere, copy);
  write(elsewhere, { login: grant("second", 8) });
  await sync();
  expect(read(file)).toEqual(original);

  write(elsewhere, original);
  write(file, { login: grant("theirs", 8) });
  await sync();
  expect(read(elsewhere)).toEqual(original);
});

test("a login file that is a link stays one", async () => {
  const { original, file, copy, sync } = copyLogin(0.05);
  const target = path.join(temporaryFolder(), "dotfiles.json");
  write(target, original);
  rmSync(file);
  symlinkSync(target, file);
  write(copy, { login: grant("second", 8) });
  await sync();
  expect([lstatSync(file).isSymbolicLink(), read(target).login.token]).toEqual([true, "made-up-token-second"]);
});
