// Checkov is content with a setting that is gone or says nothing. This asks that a fix leaves real values behind.
import { checked, defineChecker, hollowness } from "@bounded-loops/kit";
import { evidenceFor } from "./evidence.ts";

const settingsIn = (text: string) =>
  Array.from(text.matchAll(/^[ \t]*(\w+)[ \t]*=[ \t]*(.*\S)/gm), ([, name = "", value = ""]) => ({ name, value }));

export default defineChecker(async ({ input }) => {
  const file = input("terraform");
  const now = settingsIn(file.text());
  const before = settingsIn((await file.before(async (base) => base.text())) ?? "");
  // Only Checkov knows which lines are at fault.
  file.mayChange().supportedBy(evidenceFor(file.text(), (await file.after(async (edited) => edited.text())) ?? ""));

  for (const name of new Set(before.map((setting) => setting.name))) {
    const count = (settings: typeof now) => settings.filter((setting) => setting.name === name).length;
    if (count(now) < count(before)) file.fail("setting-gone", `A ${name} setting is gone. Restore it, and correct it.`);
  }
  const unmatched = before.map(({ name, value }) => `${name}=${value}`);
  for (const { name, value } of now) {
    const at = unmatched.indexOf(`${name}=${value}`);
    if (at >= 0) unmatched.splice(at, 1);
    else if (isHollow(name, value)) file.fail("hollow", `${name} is set to ${value}. Give it a real value.`);
  }
  return checked(now.length, "setting");
});

function isHollow(name: string, value: string) {
  if (name.endsWith("_port") && value === "0") return true;
  // A bare word is no expression, unless it is a literal or a type.
  if (/^[a-z/ ]+$/i.test(value)) return !/^(true|false|string|number|bool)$/.test(value);
  return Array.from(value.matchAll(/"([^"]*)"/g)).some(([, text = ""]) => hollowness(text) !== undefined);
}
