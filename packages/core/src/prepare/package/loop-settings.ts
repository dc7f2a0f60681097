import { describeSetting, type LoopSetting, type SettingValues } from "../../model/loop-settings.ts";
import { suggest } from "../../system/input/validate.ts";
import { Refusal } from "../../system/refusal.ts";

type Value = SettingValues[string];

/** The value of every setting that has one: what the user gave, as text or typed, or else its default. */
export function resolveSettings(declared: Readonly<Record<string, LoopSetting>>, given: SettingValues): SettingValues {
  const names = Object.keys(declared);
  const chosen = new Map<string, Value>();
  for (const [typed, value] of Object.entries(given)) {
    const name = names.find((each) => loosely(each) === loosely(typed));
    if (name === undefined) {
      const fix = names.length > 0 ? suggest(typed, names) : "It has none.";
      throw new Refusal(`this loop has no setting named ${typed}. ${fix}`);
    }
    if (chosen.has(name)) throw new Refusal(`the setting ${name} is given twice. Give it once.`);
    chosen.set(name, value);
  }
  const values = Object.entries(declared).flatMap(([name, setting]): [string, Value][] => {
    const value = chosen.get(name) ?? setting.default;
    if (value === undefined) return [];
    const read = readValue(setting, value);
    if (read !== undefined) return [[name, read]];
    throw new Refusal(`the setting ${name} must be ${describeSetting(setting)}, got ${JSON.stringify(value)}`);
  });
  return Object.fromEntries(values);
}

const loosely = (name: string) => name.trim().toLowerCase().replaceAll("-", "_");

function readValue(setting: LoopSetting, value: Value): Value | undefined {
  const text = String(value).trim();
  if (setting.type === "boolean") {
    if (/^(?:true|yes|on|1)$/i.test(text)) return true;
    return /^(?:false|no|off|0)$/i.test(text) ? false : undefined;
  }
  if (setting.type === "number") {
    const number = text === "" ? Number.NaN : Number(text);
    const { min = number, max = number } = setting;
    return Number.isFinite(number) && number >= min && number <= max ? number : undefined;
  }
  const choose = (item: string) =>
    setting.choices ? setting.choices.find((choice) => choice.toLowerCase() === item.toLowerCase()) : item;
  if (setting.type === "text") return Array.isArray(value) ? undefined : choose(text);
  // An item that has a comma is put in quotes.
  const typed = text.replace(/^\[(.*)\]$/s, "$1").match(/(?:"[^"]*"|[^,])+/g) ?? [];
  const items = Array.isArray(value) ? value : typed.map((item) => item.replace(/"([^"]*)"/g, "$1").trim());
  const list = items.filter(Boolean).map(choose);
  return list.every((item) => item !== undefined) ? list : undefined;
}
