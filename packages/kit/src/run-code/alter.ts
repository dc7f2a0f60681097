// Versions of a test file in which calls give other results. A test that still passes does not check them.
import type { Node } from "@babel/types";
import type { Script } from "../script/script.ts";

/** Keeps a value's type, shape and length, so that a check of those alone does not notice. */
const helpers = (step: number) => `
function blOther(value, depth = 0) {
  if (typeof value === "number") return value + ${step};
  if (typeof value === "bigint") return value + BigInt(${step});
  if (typeof value === "boolean") return !value;
  if (typeof value === "string") return value.replace(/[^]/g, (it) => String.fromCharCode(it.charCodeAt(0) ^ ${step > 0 ? 1 : 2})) || "q";
  if (value === undefined || value === null) return depth > 0 ? value : ${step};
  if (typeof value !== "object" || depth > 4) return value;
  if (typeof value.then === "function") return value.then((it) => blOther(it), () => undefined);
  if (value instanceof Date) return new Date(value.getTime() + ${step} * 86400000);
  const inner = (it) => blOther(it, depth + 1);
  if (Array.isArray(value)) return value.length > 0 ? value.map(inner) : [${step}];
  if (value instanceof Set) return new Set(inner([...value]));
  if (value instanceof Map) return new Map([...value].map(([key, it]) => [key, inner(it)]));
  return new Proxy(value, {
    get: (_, key) => typeof value[key] === "function" && key !== "constructor" ? (...args) => inner(value[key](...args)) : inner(value[key]),
  });
}
function blCall(call) {
  try { return blOther(call()); } catch { return undefined; }
}
`;

export function mutantsOf(script: Script, text: string, calls: Node[]): string[] {
  const outermost = calls.filter((call) => !script.ancestors(call).some((each) => calls.includes(each)));
  if (outermost.length === 0) return [];
  let altered = text;
  for (const call of [...new Set(outermost)].sort((a, b) => (b.start ?? 0) - (a.start ?? 0))) {
    const user = script.ancestors(call).find(({ type }) => type !== "AwaitExpression");
    const written = script.at(call).text;
    const waits = script.find(["AwaitExpression", "YieldExpression"], call).length > 0;
    // A call that is made for its effect is left out.
    const other =
      user?.type === "ExpressionStatement" ? "void 0" : waits ? `blOther(${written})` : `blCall(() => ${written})`;
    altered = altered.slice(0, call.start ?? 0) + other + altered.slice(call.end ?? 0);
  }
  // After the comments at the top, where a runner looks for its own.
  const start = script.program.body[0]?.start ?? 0;
  return [1, -1].map((step) => `${altered.slice(0, start)}// @ts-nocheck\n${altered.slice(start)}${helpers(step)}`);
}
