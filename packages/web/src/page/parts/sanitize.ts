/** Control characters, and the ones that reorder text, are shown by name instead of being obeyed. */
const escapeControls = (text: string): string =>
  text.replaceAll("\r\n", "\n").replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, (character) => {
    const code = character.charCodeAt(0);
    return code < 32 ? String.fromCharCode(0x2400 + code) : `⟨U+${code.toString(16).toUpperCase().padStart(4, "0")}⟩`;
  });

/** In place, which is several times quicker than a reviver on a long ledger. */
function sanitize(holder: object): void {
  for (const [key, value] of Object.entries(holder)) {
    if (typeof value === "string") Reflect.set(holder, key, escapeControls(value));
    else if (value && typeof value === "object") sanitize(value);
  }
}

/** All that the page is given comes in through here. Our own server or report wrote it, so its shape is known. */
export function parseSanitized<Value>(json: string): Value {
  const holder = { value: JSON.parse(json) };
  sanitize(holder);
  return holder.value;
}
