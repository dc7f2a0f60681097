import { checked, defineChecker, hollowness, quote } from "@bounded-loops/kit";
import { supportRepair } from "./repair.ts";
import { type Dockerfile, partsOf, type Resolved, readDockerfile, type Stage } from "./stages.ts";

/** Tags with no number that still name one release, of Debian, Ubuntu or Node. */
const RELEASE =
  /\b(?:stretch|buster|bullseye|bookworm|trixie|forky|bionic|focal|jammy|noble|resolute|gallium|hydrogen|iron|jod|krypton)\b/;
/** Distroless images have the release in their name, and their tags only choose a variant. */
const DISTROLESS = /(?:^|\/)distroless\/[\w-]+-debian\d+$/;
const FLOATING = /\b(?:latest|nightly|edge)\b|^(?:lts|current|stable|mainline|main|master|dev)(?:-[a-z].*)?$|^[v0.]+$/;
/** In `python:alpine3.19` only the system has a version. */
const ONLY_SYSTEM = /^(?:slim-)?alpine[\d.]+$/;
/** Users that well-known images come with. */
const BUILT_IN = /^(?:nobody|daemon|www-data|node|nginx|nonroot|app|bun|deno|postgres|redis|ContainerUser)$/;
const KEYWORDS =
  /^(?:ADD|ARG|CMD|COPY|ENTRYPOINT|ENV|EXPOSE|FROM|HEALTHCHECK|LABEL|MAINTAINER|ONBUILD|RUN|SHELL|STOPSIGNAL|USER|VOLUME|WORKDIR)$/;
const MAKES_USER = /^(?:(?:useradd|adduser|groupadd|addgroup|chown|mkdir)\s[^&;|`]*(?:&&\s*|;\s*|$))+$/;

export default defineChecker(async ({ input, settings }) => {
  const dockerfile = await readDockerfile(input("dockerfile"));
  const { stages, instructions } = dockerfile;
  for (const { keyword, line } of instructions.filter((each) => !KEYWORDS.test(each.keyword))) {
    line.fail("unknown", `${quote(keyword)} is not an instruction. Correct it, or continue the line above.`);
  }
  for (const { image, parent } of stages) if (!parent) checkImage(image, settings.text("pin"));
  const last = stages.at(-1);
  if (last) checkUser(last, dockerfile);
  const before = await input("dockerfile").before(readDockerfile);
  if (before?.stages.length) checkRepair(dockerfile, before);
  const after = input("dockerfile").changed ? await input("dockerfile").after(readDockerfile) : undefined;
  if (before && after) supportRepair(input("dockerfile"), before, after);
  return checked(stages.length, "build stage");
});

function report({ lines }: Resolved, code: string, message: string): void {
  lines[0].fail(code, message);
  for (const line of lines) line.mayChange();
}

function checkImage(image: Resolved, pin: string): void {
  const { repository, tag, digest } = partsOf(image.text);
  const named =
    digest === undefined
      ? DISTROLESS.test(repository) ||
        (/^\w[\w.-]*$/.test(tag) &&
          (/\d/.test(tag) || RELEASE.test(tag)) &&
          !FLOATING.test(tag) &&
          !ONLY_SYSTEM.test(tag))
      : /^sha256:(?!0+$)[\da-f]{64}$/.test(digest);
  if (pin === "none" || (named && (digest || pin !== "digest")) || image.text === "scratch") return;
  const mend = image.text.includes("$")
    ? "Give its ARG a default with a version."
    : `Give it ${pin === "digest" ? "" : "a version tag or "}a digest.`;
  report(image, "unpinned", `The base image ${quote(image.text)} is not pinned. ${mend}`);
}

function checkUser(stage: Stage, { source, instructions }: Dockerfile): void {
  const { user, image } = stage;
  const baseOf = (each: Stage): string => (each.parent ? baseOf(each.parent) : each.image.text);
  if (!user && /\b(?:nonroot|unprivileged|rootless)\b/.test(baseOf(stage))) return;
  // .NET's images set this to the id of their own user.
  if (/^\$\{?APP_UID\}?$/.test(user?.text ?? "") && baseOf(stage).includes("/dotnet/")) return;
  const [name = ""] = user?.text.split(":") ?? [];
  const givenZero = instructions.some(({ rest }) =>
    rest
      .split(/[&;]/)
      .some(
        (command) =>
          /\b(?:useradd|adduser|usermod)\b.*\s(?:-o?u|--uid)[ =]?0+\b/.test(command) &&
          command.split(/\s/).includes(name),
      ),
  );
  const isUser = /^[\w.\\-]+$/.test(name) && (BUILT_IN.test(name) || !hollowness(name));
  if (isUser && !givenZero && !/^(?:root|-?0+|ContainerAdministrator)$/.test(name)) return;
  source.mayGrow({ repeats: true });
  if (user)
    report(
      user,
      "root",
      `The image runs as ${quote(user.text)}, which is ${isUser ? "root" : "not a known user"}. End the last stage with another USER.`,
    );
  else
    source.fail(
      "root",
      `The last stage, from line ${image.lines[0].line}, sets no USER, so it runs as root. Add one after the steps that need root.`,
    );
}

/** Order is meaning in a Dockerfile, so the old instructions are matched in turn. */
function checkRepair(now: Dockerfile, before: Dockerfile): void {
  // What a FROM, ARG, ENV or USER resolves to is judged by the rule, so here only its other words have to stay.
  const outline = ({ keyword, rest }: Dockerfile["instructions"][number]) => {
    if (keyword === "FROM") return `FROM ${rest.replace(/(?<!\S)(?!--)\S+/, "")}`;
    if (keyword === "ARG" || keyword === "ENV")
      return `${keyword} ${rest.replace(/=\S*/g, "").replace(/^(\w+) \S+$/, "$1")}`;
    return keyword === "USER" ? keyword : `${keyword} ${rest}`;
  };
  const [was, is] = [before, now].map(({ instructions }) => instructions.filter(({ keyword }) => keyword !== "USER"));
  const left = (was ?? []).map((each) => outline(each).replace(/\s+/g, " ")).reverse();
  for (const each of is ?? []) {
    if (outline(each).replace(/\s+/g, " ") === left.at(-1)) left.pop();
    else if (each.keyword !== "RUN" || !MAKES_USER.test(each.rest)) {
      each.line.fail(
        "out-of-place",
        `${quote(each.line.text)} is new or out of order. Keep the steps as they were, and add only a user.`,
      );
      return;
    }
  }
  for (const [index, { image }] of now.stages.entries()) {
    const { repository } = partsOf(before.stages[index]?.image.text ?? "$");
    if (!repository.includes("$") && partsOf(image.text).repository !== repository)
      report(image, "other-image", `The base image was ${repository}. Put it back, and pin it.`);
  }
  const user = now.stages.at(-1)?.user;
  const [name = ""] = user?.text.split(":") ?? [];
  if (!user || user.text === before.stages.at(-1)?.user?.text || /^\d+$/.test(name) || BUILT_IN.test(name)) return;
  const mentions = [
    ...now.instructions.filter(({ keyword }) => keyword === "RUN"),
    ...before.instructions.filter(({ keyword }) => keyword === "USER"),
  ];
  if (!mentions.some(({ rest }) => rest.split(/[^\w.-]+/).includes(name)))
    report(user, "no-such-user", `Nothing creates the user ${quote(name)}. Create it, or give a numeric id.`);
}
