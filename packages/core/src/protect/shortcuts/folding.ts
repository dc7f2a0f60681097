// Works out operators and calls whose operands are all written out, as `3 << 9` or `["a", "b"].join("-")`.

const ARITHMETIC: Record<string, (left: number, right: number) => number> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
  "**": (left, right) => left ** right,
  "<<": (left, right) => left * 2 ** right,
  "^": (left, right) => left ^ right,
};

export function calculated(operator: string, left: string, right: string): string | undefined {
  const result = ARITHMETIC[operator]?.(Number(left), Number(right));
  return result !== undefined && Number.isFinite(result) ? String(Number(result.toPrecision(15))) : undefined;
}

const fromBytes = (bytes: number[]) => new TextDecoder().decode(Uint8Array.from(bytes));
const fromHex = (text: string) => fromBytes((text.match(/../g) ?? []).map((pair) => Number.parseInt(pair, 16)));
const fromBase64 = (text: string) => fromBytes(Array.from(atob(text), (char) => char.charCodeAt(0)));

/** The text that a call decodes from its first argument. `call` is its whole source. */
export function decoded(name: string, call: string, encoded: string): string | undefined {
  if (!/^(atob|from|b64decode|fromhex|unhexlify|decode|DecodeString)$/.test(name)) return undefined;
  if (/hex/i.test(call)) return /^([\da-f]{2})+$/i.test(encoded) ? fromHex(encoded) : undefined;
  const isBase64 = /atob|b(ase)?64/i.test(call) && /^([A-Za-z\d+/]{4})*([A-Za-z\d+/]{2}(==|.=))?$/.test(encoded);
  return isBase64 && /^[A-Za-z\d+/]+=*$/.test(encoded) ? fromBase64(encoded) : undefined;
}
