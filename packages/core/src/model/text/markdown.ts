// Markdown that text from a worker or a gate cannot add structure to.

export const sections = (bodies: Record<string, string>, level = "##"): string =>
  Object.entries(bodies)
    .flatMap(([title, body]) => (body ? `${level} ${title}\n\n${body}\n` : []))
    .join("\n");

/** A code block that nothing inside it can close. */
export function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text.trimEnd()}\n${fence}`;
}

/** Text from a worker or a gate, made so that no renderer takes it for a link, a tag or the end of a cell. */
export const plain = (text: string) => text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>|&]/g, "\\$&");

export const bullets = (lines: (string | false | null | undefined)[]): string =>
  lines.flatMap((line) => (line ? `- ${line.trim().replace(/\s*\n\s*/g, " ")}` : [])).join("\n");

export const markdownTable = (head: string[], rows: string[][]): string =>
  [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
