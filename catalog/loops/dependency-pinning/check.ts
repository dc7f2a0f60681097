import {
  checked,
  defineChecker,
  groupBy,
  type Input,
  quote,
  supported,
  unverifiable,
  type Value,
} from "@bounded-loops/kit";
import { isVersion, satisfies } from "./versions.ts";

const SYNTAX = { comment: /(?:^|\s)#.*$/, continued: /\\$/ };
/** pip's own options, and code of the project itself. */
const NOT_A_DEPENDENCY =
  /^(?:-(?!e|-editable)|(?:(?:-e|--editable)[\s=]*)?(?:[./]|file:|[A-Z]:\\|[\w-]+\/|\S+ *@ *file:))/;
const URL_IN = /\b[a-z][a-z+]*:\/\/\S+|\bgit\+git@\S+/i;
const DOUBT = /#.*\b(?:not|no|never|don't|broken?|breaks?|avoid|vulnerable|CVE|yanked|bug|was|old|until|before)\b/i;
const NAMED = /^([A-Z\d](?:[\w.-]*[A-Z\d])?)\s*(?:\[([^\]]*)\])?\s*\(?([^;()]*?)\)?\s*(?:;(.*?))?(?:\s+--[a-z].*)?$/i;

export default defineChecker(async ({ input, truth, settings }) => {
  const frozen = truth("installed").exists ? (await truth("installed").lines(SYNTAX)).lines : [];
  const installed = truth("installed").exists ? await versionsIn(truth("installed"), frozen) : new Map();
  const exempt = settings.list("unpinned").map(normalized);
  const { lines } = await input("requirements").lines(SYNTAX);
  const dependencies = lines.filter(({ text }) => !NOT_A_DEPENDENCY.test(text));
  const written = input("requirements").text().split("\n");
  const records = [...written, ...frozen.map(({ text }) => text)].join("\n");
  for (const line of dependencies) {
    const url = URL_IN.exec(line.text)?.[0];
    if (url && settings.boolean("tags") && /@v?\d+(?:\.\d+)+(?:#|$)/.test(url)) continue;
    if (url) checkUrl(line, url, records, frozen);
    else if (!exempt.includes(requirementOf(line.text)?.name ?? "")) checkNamed(line, installed, written);
  }
  return checked(dependencies.length, "requirement");
});

const normalized = (name: string) => name.toLowerCase().replace(/[-_.]+/g, "-");

/** From `pip freeze`, Pipfile.lock, or the lockfile of Poetry, uv or PDM. A package that is locked twice has none. */
async function versionsIn(file: Input, lines: Value[]): Promise<Map<string, string | undefined>> {
  const text = file.text();
  const sections = text.trimStart().startsWith("{") ? (await file.data()).getAll("default", "develop") : [];
  const pins = [
    ...sections.flatMap(({ fields }) => [...fields].map(([name, entry]) => name + entry.get("version").text)),
    ...Array.from(
      text.matchAll(/^\[\[packages?\]\]\nname = "(.+)"\nversion = "(.+)"/gm),
      ([, name, version]) => `${name}==${version}`,
    ),
    ...lines.map((line) => line.text),
  ].flatMap((each) => requirementOf(each) ?? []);
  const byName = groupBy(
    pins.filter(({ pin }) => pin),
    ({ name }) => name,
  );
  return new Map(
    [...byName].map(([name, [{ pin }, ...more]]) => [name, more.every((each) => each.pin === pin) ? pin : undefined]),
  );
}

function requirementOf(text: string) {
  const [, name, extras = "", specifiers = "", marker = ""] = NAMED.exec(text) ?? [];
  const clauses = specifiers
    .split(",")
    .filter((each) => each.trim())
    .map((clause) => {
      const [, operator = "", bound = ""] = /^\s*(===|[=!~<>]=|[<>])\s*(\S+)\s*$/.exec(clause) ?? [];
      return { operator, bound };
    });
  if (!name || !clauses.every(({ operator, bound }) => operator === "===" || isVersion(bound.replace(/\.\*$/, ""))))
    return undefined;
  return {
    name: normalized(name),
    conditions: `${extras};${marker}`.replace(/["'\s]/g, ""),
    clauses,
    pin: clauses.find(({ operator, bound }) => operator.startsWith("==") && !bound.includes("*"))?.bound,
  };
}

/** The versions on a requirement's own line, in a comment just above it, and on other lines that name the package. */
function versionsShown({ line = 0, text }: Value, name: string, written: string[]): string[] {
  const near = written.filter(
    (each, index) =>
      index === line - 1 ||
      (index === line - 2 && each.trim().startsWith("#")) ||
      each
        .toLowerCase()
        .replace(/[-_.]+(?=\w)/g, "-")
        .split(/[^\w-]+/)
        .includes(name),
  );
  // The version in a marker is Python's.
  return [text, ...near]
    .flatMap((each) => each.replace(/;[^#]*/, "").match(/(?<![\w.])v?\d(?:[\w.!+]*\w)?/g) ?? [])
    .filter(isVersion);
}

function checkNamed(line: Value, installed: Map<string, string | undefined>, written: string[]): void {
  const was = requirementOf(line.text);
  if (was?.pin || (!was && /^[\w.-]+\.(?:whl|tar\.gz|zip)$/.test(line.text))) return;
  const name =
    was?.name ??
    /^[\w.-]*/
      .exec(line.text)?.[0]
      .toLowerCase()
      .replace(/[-_.]+/g, "-") ??
    "";
  const known = installed.get(name);
  const fault = was ? "allows more than one version" : "is not a requirement";
  line.fail("unpinned", `${quote(line.text)} ${fault}. Write ${name}==${known ?? "VERSION"}.`);
  line.supportedBy(({ after = "", reordered }) => {
    const pin = requirementOf(after)?.pin;
    // Options, such as another index, would come with it.
    const options = (text: string) => /\s--.*/.exec(text)?.[0];
    if (!pin || reordered || options(after) !== options(line.text)) return undefined;
    const isPin = (bound: string) =>
      isVersion(bound) && satisfies(pin, { operator: "==", bound }) && pin.split("+")[1] === bound.split("+")[1];
    const at = (line.line ?? 0) - 1;
    const isAbout = (text: string, index: number) =>
      index === at ||
      (/^\s*#/.test(text) &&
        normalized(text)
          .split(/[^\w-]+/)
          .includes(name));
    const remark = written
      .filter(isAbout)
      .map((text) => /#.*/.exec(text)?.[0] ?? "")
      .join(" ");
    const noted = DOUBT.test(remark) ? [] : (remark.match(/(?<![\w.])\d+(?:\.\w+)+/g) ?? []);
    const lowest = was?.clauses.filter(({ operator }) => /^[>~]=$/.test(operator)).map(({ bound }) => bound) ?? [];
    const isWarnedOf = written.some((each) => DOUBT.test(each) && each.replace(/^[^#]*/, "").includes(pin));
    const meant = known ? [known] : isWarnedOf ? [] : noted.length > 0 ? noted : lowest;
    return meant.length === 1 && meant.every(isPin) ? supported : unverifiable("See that this is the version in use");
  });
  line.mayChange(({ text }) => {
    const now = requirementOf(text);
    if (now?.name !== name || (was && now.conditions !== was.conditions))
      return `${quote(line.text)} has to keep its name, extras and marker. Change only its version.`;
    const { pin } = now;
    if (!pin) return undefined;
    if (!isVersion(pin) || /^[0.]+$/.test(pin))
      return `${quote(pin)} is not a release of ${name}. Give the one in use.`;
    if (known && known !== pin) return `${name} ${known} is installed. Pin that.`;
    if (was?.clauses.some((clause) => !satisfies(pin, clause)))
      return `${pin} is outside ${quote(line.text)}. Pin a version that it allowed.`;
    return known || versionsShown(line, name, written).some((bound) => satisfies(pin, { operator: "==", bound }))
      ? undefined
      : `Nothing shows that ${name} ${pin} is in use. Pin a version that the files give, or report a blocker.`;
  });
}

function checkUrl(line: Value, url: string, records: string, frozen: Value[]): void {
  const repository = /^(?:git|hg|svn|bzr)[+:]/i.test(url);
  const exact = repository
    ? /@(?:(?!0+\b)[\da-f]{40}|[\da-f]{64})\b|^(?:svn|bzr).*@\d+\b/i
    : /#sha\d+=[\da-f]{40}|--hash[= ]|[\da-f]{40}|\d\.\d[^/\s]*\.(?:whl|zip|tgz|tar\.\w+)/i;
  if (exact.test(line.text.slice(line.text.indexOf(url)))) return;
  // The address may hold a token, so the message leaves it out.
  line.fail(
    "unpinned",
    `What this address gives can change. ${repository ? "End it with @ and a full commit id" : "Add #sha256= and the file's hash"}.`,
  );
  const source =
    line.text.slice(0, line.text.indexOf(url)) + url.replace(/#.*/, "").replace(/(?<=\/\/[^/]*\/.*)@.*/, "");
  line.supportedBy(({ after = "" }) => {
    const pinned = URL_IN.exec(after)?.[0] ?? "";
    const isInstalled = frozen.some(
      ({ text }) => URL_IN.exec(text)?.[0].replace(/#egg=.*/, "") === pinned.replace(/#egg=.*/, ""),
    );
    return isInstalled && after.replace(pinned, url) === line.text ? supported : undefined;
  });
  line.mayChange(({ text }) => {
    if (!text.startsWith(source)) return "The address has changed. Put it back, and add only the commit or hash.";
    const ids = text.slice(source.length).match(/[\da-f]{40,}|(?<=@)\d+\b|\d\.\d[\w.-]*|(?<=--hash[= ])\S+/gi) ?? [];
    return ids.every((id) => records.includes(id))
      ? undefined
      : "The files do not show that commit or hash. Take it out, and report a blocker.";
  });
}
