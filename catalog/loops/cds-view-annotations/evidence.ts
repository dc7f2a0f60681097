import { agreed, contradicted, type Evidence, misspelt, supported, wordsOf } from "@bounded-loops/kit";
import { type Annotation, annotationsOn } from "./source.ts";

const ACCESS = "accesscontrol.authorizationcheck";
const CHECKS = ["check", "mandatory", "not required", "not allowed", "privileged only"];
const plain = (text: string) => wordsOf(text).join(" ");

/** Judges each changed line of a view by its annotations. `open` names those that were at fault. */
export function annotationEvidence(source: string, annotations: Annotation[], open: string[]): Evidence {
  const head = source.slice(0, source.search(/^\s*(?:define|root|view)\b/im));
  const comments = (head.match(/(?<=^\s*(?:\/\/|--)).*|(?<=\/\*)[\s\S]*?(?=\*\/)/gm) ?? []).join("\n");
  const [opening = ""] = comments.replace(/^\W+/, "").split(/\.(?:\s|$)|\n/);
  const written = (name: string) => annotations.filter((each) => each.name === name).map(({ value }) => plain(value));

  /** What an annotation at fault should be: its old value in the right form, or what the view shows. */
  function meant(name: string): string | undefined {
    const old = written(name);
    if (old.length > 1) return agreed(old);
    const [own = ""] = old;
    if (name === ACCESS) return own ? misspelt(own, CHECKS) : "check";
    if (name === "endusertext.label") return plain(opening);
    if (name !== "metadata.allowextensions") return undefined;
    if (own) return /^(?:true|yes|x)$/.test(own) ? "true" : /^(?:false|no)$/.test(own) ? "false" : undefined;
    return /extension/i.test(comments)
      ? /\b(?:no|not|never)\b[^.]*extension/i.test(comments)
        ? "false"
        : "true"
      : "false";
  }

  return ({ before, after, reordered }) => {
    const [was, is] = [before, after].map((line) => (line === undefined ? [] : annotationsOn(line)));
    if (reordered) return is && supported;
    if (!was || !is) return undefined;
    // Of two that disagree, a person has to say which one stays.
    if (was.some(({ name }) => written(name).length > 1 && !meant(name))) return undefined;
    const fresh = is.filter(({ name }) => open.includes(name));
    const wrong = fresh.find(({ name, value }) => plain(value) !== meant(name));
    if (!wrong) return supported;
    const isRestricted = /\b(?:is|are) (?:restricted|protected)\b/i.test(comments);
    return wrong.name === ACCESS && isRestricted && /NOT_REQUIRED/i.test(wrong.value)
      ? contradicted("The view's comment says that access is restricted. Use #CHECK.")
      : undefined;
  };
}
