// Which tags and users a Dockerfile itself supports.
import { contradicted, type Input, type Place, quote, supported, unverifiable } from "@bounded-loops/kit";
import { type Dockerfile, type Instruction, partsOf, type Stage } from "./stages.ts";

/** The users that images come with, by the last part of their name. */
const SHIPPED: Record<string, RegExp> = {
  node: /^node$/,
  nginx: /^nginx$/,
  "www-data": /^(?:php|httpd|debian|ubuntu)$/,
  bun: /^bun$/,
  deno: /^deno$/,
  postgres: /^postgres$/,
  redis: /^redis$/,
  app: /^(?:aspnet|runtime|runtime-deps)$/,
  nonroot: /-debian\d+$|^static$/,
  nobody: /^(?!scratch$)/,
};
/** Each flag that an ordinary user or group is made with, and its value. */
const PLAIN_FLAG =
  /\s(?:-[rmMSDHUNl]+|--(?:system|create-home|no-create-home|disabled-password|user-group|no-log-init|group)|(?:-u|--uid)[ =][1-9]\d{1,4}|(?:-s|--shell)[ =][\w/]+|(?:-[dh]|--home(?:-dir)?)[ =]\/(?:home\/\w+|app|nonexistent)|--gecos[ =](?:""|''))(?=\s)/g;
const DOUBT =
  /\b(?:not|no|never|don't|old|was|broken?|breaks|avoid|vulnerable|eol|deprecated|until|previous(?:ly)?)\b/i;

const baseOf = (stage: Stage): string => (stage.parent ? baseOf(stage.parent) : stage.image.text);
const isId = (text: string) => /^[1-9]\d{1,4}$/.test(text) && Number(text) < 65535 && Number(text) >= 100;

/** The users and groups that a RUN makes, if it does nothing else and gives them no rights. */
function namesMadeBy({ rest }: Instruction): string[] | undefined {
  const made: string[] = [];
  for (const command of rest.split(/&&|;/)) {
    const bare = `${command.trim()} `
      .replace(PLAIN_FLAG, "")
      .replace(/\s(?:-[gG]|--gid|--ingroup)[ =](\S+)/g, (all, group) =>
        made.includes(group) || isId(group) ? "" : all,
      );
    const [, name] = /^(?:useradd|adduser|groupadd|addgroup)\s+([a-z_][\w-]*)\s*$/.exec(bare) ?? [];
    const [, owner] =
      /^chown\s+(?:-R\s+)?([\w-]+)(?::\1)?\s+(?:\/app|\/usr\/src\/app|\/home\/\w+)\/?\s*$/.exec(command.trim()) ?? [];
    if ((!name && !owner) || /^(?:root|sudo|wheel|docker|adm|disk|shadow)$/.test(name ?? "")) return undefined;
    if (name) made.push(name);
  }
  return made;
}

/** The pinned forms of an image that the file has: in another stage, or in a comment that does not warn against it. */
function pinsShown({ stages, text }: Dockerfile, image: string): string[] {
  const { repository, tag } = partsOf(image);
  const comments = text
    .split("\n")
    .filter((line) => /^\s*#/.test(line) && !DOUBT.test(line) && !/^\s*#\s*FROM\b/.test(line));
  const words = comments.flatMap((line) => line.split(/[\s,()`"']+/)).map((word) => word.replace(/\.$/, ""));
  const name = repository.split("/").at(-1)?.toLowerCase();
  // A comment may also say "Python 3.12".
  const stated = words.flatMap((word, at) =>
    words[at - 1]?.toLowerCase() === name && /^\d+(?:\.\d+)*$/.test(word)
      ? `${repository}:${word}${/^(?:alpine|slim)/.test(tag) ? `-${tag}` : ""}`
      : [],
  );
  const variant = /alpine|slim/.exec(tag)?.[0] ?? "";
  const others = [...stages.map((each) => each.image.text), ...words].filter((each) => {
    const other = partsOf(each);
    return (
      other.repository === repository &&
      each !== image &&
      (other.digest || /\d/.test(other.tag)) &&
      other.tag.includes(variant)
    );
  });
  return [...new Set(others.length > 0 ? others : stated)];
}

function judgeUser(before: Dockerfile, after: Dockerfile) {
  const stage = after.stages.at(-1);
  const [name = "", group = name, ...more] = stage?.user?.text.split(":") ?? [];
  if (!stage?.user || more.length > 0) return undefined;
  const at = after.instructions.findIndex(({ line }) => line === stage.user?.lines[0]);
  const from = after.instructions.findLastIndex(({ keyword }) => keyword === "FROM");
  const makes = ({ keyword, rest }: Instruction) =>
    keyword === "RUN" &&
    rest
      .split(/&&|;/)
      .some((command) => /\b(?:useradd|adduser)\b/.test(command) && command.trim().split(/\s+/).includes(name));
  const image = partsOf(baseOf(stage)).repository.split("/").at(-1) ?? "";
  const exists =
    isId(name) ||
    after.instructions.slice(Math.max(from, 0), at).some(makes) ||
    (Object.hasOwn(SHIPPED, name) && SHIPPED[name]?.test(image));
  if (at < from || !exists) return unverifiable(`See that the image has the user ${quote(name)}`);
  if (group !== name && !isId(group) && group !== "nogroup")
    return unverifiable(`See what the group ${quote(group)} may do`);
  const old = before.instructions.slice(before.instructions.findLastIndex(({ keyword }) => keyword === "FROM"));
  const isRoot = (each: Instruction) =>
    each.keyword === "RUN" &&
    /\b(?:sudoers|NOPASSWD|usermod)\b|\b(?:useradd|adduser)\b[^&;]*\b(?:root|sudo|wheel|docker)\b/.test(each.rest);
  if (old.some(isRoot))
    return unverifiable("The image gives a user further rights. See that this one cannot become root");
  const commands = old.flatMap(({ keyword, rest }) => (keyword === "RUN" ? rest.split(/&&|;/) : []));
  const made = commands.filter((command) => /\b(?:useradd|adduser)\b/.test(command));
  if (made.length > 0 && !made.some((command) => command.split(/[\s=]+/).includes(name)))
    return unverifiable("The stage creates another user. See which one is meant to run it");
  const runs = after.instructions.slice(at).some(({ keyword }) => keyword === "RUN");
  return runs ? unverifiable("The steps after it ran as root. See that they do not need to") : supported;
}

export function supportRepair(file: Input, before: Dockerfile, after: Dockerfile): void {
  const images = after.stages.flatMap(({ image }, at) => {
    const old = before.stages[at]?.image.text ?? "";
    if (image.text === old) return [];
    const shown = pinsShown(before, old);
    const support =
      shown.length === 1 && shown[0] === image.text
        ? supported
        : shown.length === 1 && majorOf(shown[0]) !== majorOf(image.text)
          ? contradicted(`The file has ${shown[0]}. Use that.`)
          : unverifiable("The file does not show that this version is meant");
    return { lines: [...image.lines, ...(before.stages[at]?.image.lines ?? [])], support };
  });
  const user = judgeUser(before, after);

  /** One side of a change: a line that the base had, or one that the repair has. */
  function judge(version: Dockerfile, place: Place | undefined, text: string | undefined) {
    if (text === undefined) return supported;
    const { instructions, stages } = version;
    const at = instructions.findIndex(({ line }) => line.line === place?.line && line.text === text);
    const instruction = instructions[at];
    if (!instruction) return undefined;
    const { keyword, line, rest } = instruction;
    if (keyword === "USER") return line === stages.at(-1)?.user?.lines[0] ? user : undefined;
    const isInLast = at > instructions.findLastIndex((each) => each.keyword === "FROM");
    if (keyword === "RUN") return version === after && isInLast && namesMadeBy(instruction) ? user : undefined;
    const touched = images.filter(({ lines }) => lines.includes(line)).map(({ support }) => support);
    const isSingle = keyword === "FROM" || /^\w+=\S+$/.test(rest);
    return touched.find((each) => each !== supported) ?? (isSingle ? touched[0] : undefined);
  }
  file.supportedBy((change) => {
    if (change.reordered) return undefined;
    const edited = judge(after, change.now, change.after);
    return edited === supported ? judge(before, change.was, change.before) : edited;
  });
}

const majorOf = (image = "") => /\d+/.exec(partsOf(image).tag)?.[0];
