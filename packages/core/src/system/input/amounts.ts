// Times, counts and sums of money as people type them, in a flag or in config.toml. The engine checks their ranges.

export interface Amount<Value = number> {
  /** Undefined if the text is not one. */
  read(text: string): Value | undefined;
  expected: string;
}

const UNIT_SECONDS: Record<string, number> = { "": 1, s: 1, m: 60, h: 3600, d: 86_400 };

export const SECONDS: Amount = {
  expected: "seconds, or a time such as 90s, 20m or 1h30m",
  read(text) {
    const compact = text
      .toLowerCase()
      .replace(/\s/g, "")
      .replace(/(?<=[smhd])(econds?|ecs?|inutes?|ins?|ours?|rs?|ays?)/g, "");
    if (!/^(\d+(\.\d+)?|(\d+(\.\d+)?[smhd])+)$/.test(compact)) return undefined;
    return [...compact.matchAll(/([\d.]+)(\w?)/g)].reduce(
      (sum, [, amount, unit = ""]) => sum + Number(amount) * (UNIT_SECONDS[unit] ?? 0),
      0,
    );
  },
};

export const COUNT: Amount = {
  expected: "a whole number, such as 10, 500k or 2M",
  read(text) {
    const [, digits, fraction = "", unit = ""] =
      /^(\d+|\d{1,3}(?:[,_]\d{3})+)(?:(\.\d+)?([km]))?$/i.exec(text.trim()) ?? [];
    if (!digits) return undefined;
    return Math.round(Number(digits.replace(/\D/g, "") + fraction) * (unit === "" ? 1 : /k/i.test(unit) ? 1e3 : 1e6));
  },
};

const DOLLARS: Amount = {
  expected: "US dollars with a decimal point, such as 2.50",
  read(text) {
    const amount = text.trim().replace(/^\$/, "");
    return /^(\d+\.?\d*|\.\d+)$/.test(amount) ? Number(amount) : undefined;
  },
};

/** A cap on cost, or the word that lifts it. */
export const CAP: Amount<number | "none"> = {
  expected: `${DOLLARS.expected}, or none`,
  read: (text) => (text.trim().toLowerCase() === "none" ? "none" : DOLLARS.read(text)),
};

/** A bare number is not a size, since some mean bytes by it and others megabytes. */
export const SIZE: Amount = {
  expected: "a size with its unit, such as 400M or 8G",
  read(text) {
    const [, amount, unit = ""] = /^(\d+\.?\d*|\.\d+)\s*([kmgt])i?b?$/i.exec(text.trim()) ?? [];
    return amount ? Math.round(Number(amount) * 1024 ** " kmgt".indexOf(unit.toLowerCase())) : undefined;
  },
};
