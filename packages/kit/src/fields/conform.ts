// Holds a value to its form, and gives the evidence by which its repair is judged.
import { Data } from "../formats/data.ts";
import { contradicted, type Evidence, supported } from "../repair/change.ts";
import { Value } from "../value.ts";
import { isPlaceholder } from "../values/substance.ts";
import { quote } from "../values/words.ts";
import type { Form } from "./forms.ts";

/** What the file shows a value to be, and what shows it, such as "the other items". */
export interface Shown {
  text: string | Value | undefined;
  by: string;
}

/** The one text that all of these have, if there is one. */
export function agreed(texts: (string | undefined)[]): string | undefined {
  const [text, other] = new Set(texts.filter(Boolean));
  return other === undefined ? text : undefined;
}

export const isGap = (value: Value): boolean => value.blank || isPlaceholder(value.text);

/** What a value says, written in a form, if it can be. Nothing is reported. */
export function inForm(value: Value | string | undefined, form: Form): string | undefined {
  if (typeof value === "string") return inForm(Value.of(value), form);
  if (!value?.text) return undefined;
  if (form.accepts(value.text)) return value.text;
  const text = isGap(value) ? undefined : form.read?.(value);
  return text && form.accepts(text) ? text : undefined;
}

export function keyOf(value: Value | string, form: Form): string {
  const read = typeof value === "string" ? Value.of(value) : value;
  const text = form.read?.(read) ?? read.text;
  return form.key?.(text) ?? text;
}

/** Supports a change to this text, and contradicts any other. */
function settledAs(text: string, form: Form, by: string): Evidence {
  return ({ after, now, reordered }) => {
    if (!after || reordered) return undefined;
    const key = keyOf(now instanceof Value && now.text === after ? now : after, form);
    if (keyOf(text, form) === key) return supported;
    return contradicted(`By ${by} it is ${quote(text)}. Use that.`);
  };
}

export const BLOCKER = "If the file does not show it, report a blocker.";

export function faultOf(value: Value): string {
  if (value.blank) return "is missing";
  return value.text ? `is ${quote(value.text)}` : "has several values";
}

/**
 * Reports a value that is not in its form. A repair has to keep what it says or, if it says nothing certain, be what
 * is `shown`. With neither, the repair waits for a person. Gives the text that the value has or should have.
 */
export function conform(value: Value, form: Form, shown?: Shown): string | undefined {
  if (form.verbatim) value.verbatim = true;
  const isTyped = !(value instanceof Data) || !form.kind || value.kind === form.kind;
  const isAccepted = value.text !== "" && form.accepts(value.text);
  if (isAccepted && isTyped) return value.text;
  const own = inForm(value, form);
  const right = own ?? inForm(shown?.text, form);
  if (isAccepted) {
    const how = form.kind === "string" ? "in quotes" : "without quotes";
    value.fail("type", `${value.label} has to be a ${form.kind}. Write ${value.text} ${how}.`);
  } else {
    const fix = right === undefined ? BLOCKER : `Write ${right.length > 200 ? quote(right) : JSON.stringify(right)}.`;
    value.fail(
      value.blank ? "missing" : "form",
      `${value.label} ${faultOf(value)}. It has to be ${form.wanted}. ${fix}`,
    );
  }
  if (value instanceof Data && !value.single) value.mayGo();
  if (right !== undefined) value.supportedBy(settledAs(right, form, own ? "the original" : (shown?.by ?? "")));
  return right;
}
