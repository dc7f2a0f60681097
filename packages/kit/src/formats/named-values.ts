import type { Data } from "./data.ts";

/** A setting of a configuration file. */
export interface NamedValue {
  /** In lower case, without its punctuation. */
  name: string;
  value: Data;
  /** Each with the defaults of its variables filled in. A variable with no default is a lone `$`. */
  items: { at: Data; text: string }[];
}

/** As shells, Spring, Compose, Kubernetes, Symfony and templates write one. */
const VARIABLE =
  /\$?\{\{[^{}]*\}\}|\$\{(?:env|self|opt|ssm|param):[^{}]*\}|\$\{[\w.-]+(?::\?[^{}]*|:[-=]?([^{}]*))?\}|\$\(\w+\)|\$[A-Z_]\w*|%[\w.():]+%|<%[^%]*%>|#\{[^{}]*\}#?/g;
const ASSIGNMENT = /^([\w.-]+)=/;

export function namedValuesIn(holder: Data): NamedValue[] {
  if (holder.kind !== "list") return [...holder.fields].map(([name, value]) => named(name, value));
  return holder.items.flatMap((item) => {
    const [prefix, name] = ASSIGNMENT.exec(item.text) ?? [];
    if (name) return named(name, item, prefix);
    const pair = item.get("header").kind === "object" ? item.get("header") : item;
    return pair.getAll("value").map((value) => named(pair.get("key", "name", "header").text, value));
  });
}

function named(name: string, value: Data, prefix = ""): NamedValue {
  const items = value.items.map((at) => ({
    at,
    text: at.text
      .slice(prefix.length)
      .replace(VARIABLE, (_, fallback) => fallback || "$")
      // API Gateway has a header's value in quotes of its own.
      .replace(/^(["'])([^"']*)\1$/, "$2"),
  }));
  return { name: name.toLowerCase().replace(/[^a-z\d]/g, ""), value, items };
}
