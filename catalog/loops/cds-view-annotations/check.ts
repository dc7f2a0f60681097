import { checked, defineChecker, hollowness, type Input } from "@bounded-loops/kit";
import { annotationEvidence } from "./evidence.ts";
import { type Annotation, readSource } from "./source.ts";

const VIEW = /^(?:define )?(?:root )?(?:transient )?view (?:entity )?/;
/** Access control does not apply to these, and they need no annotation. Those that they have are checked. */
const ENTITY = /^(?:define )?(?:root )?(?:abstract|custom) entity /;
const OTHER = /^(?:(?:define )?(?:root )?(?:table|hierarchy|external|role|service|type)|extend|annotate)\b/;
const CHECKS = ["#CHECK", "#MANDATORY", "#NOT_REQUIRED", "#NOT_ALLOWED", "#PRIVILEGED_ONLY"];

/** Each gives what is wrong with a value, if anything is. */
const FAULTS: Record<string, (value: string, view: string) => string | undefined> = {
  "AccessControl.authorizationCheck": (value) =>
    CHECKS.includes(value.toUpperCase()) ? undefined : `is not one of ${CHECKS.join(", ")}`,
  "EndUserText.label": (value, view) => {
    const label = /^'(.*)'$/.exec(value)?.[1]?.replace(/''|\\'/g, "'");
    if (label === undefined) return "is not text in single quotes";
    if (/^[ -~]{1,2}$/.test(label)) return "says too little";
    return label.length > 60 ? "is over 60 characters" : hollowness(label, { unlike: view });
  },
  "Metadata.allowExtensions": (value) => (/^(?:true|false)$/i.test(value) ? undefined : "is neither true nor false"),
};

export default defineChecker(async ({ input, settings }) => {
  const required = settings.list("required").map((name) => name.replace(/^@/, ""));
  let views = 0;
  for (const file of input("views").files(/\.(?:asddls|ddls|cds|acds)$/i))
    views += Number(await checkFile(file, required));
  return checked(views, "CDS entity", "CDS entities");
});

/** The annotations that are missing, repeated or wrong. */
function faultsIn(annotations: Annotation[], required: string[], view: string) {
  const names = [...new Map([...required, ...Object.keys(FAULTS)].map((name) => [name.toLowerCase(), name])).values()];
  return names.flatMap((name) => {
    const [given, again] = named(annotations, name);
    if (!given && !required.some((each) => each.toLowerCase() === name.toLowerCase())) return [];
    const fault = !given ? "is missing" : again ? "is given twice" : FAULTS[name]?.(given.value, view);
    return fault ? { name, fault, line: (again ?? given)?.line } : [];
  });
}

const keywordsOf = (definition: string) => (VIEW.exec(definition) ?? ENTITY.exec(definition))?.[0];

/** Returns whether the file defines a view or another entity. */
async function checkFile(file: Input, ofViews: string[]): Promise<boolean> {
  const { annotations, definition, start, written } = await readSource(file);
  const keywords = keywordsOf(definition);
  const required = VIEW.test(definition) ? ofViews : [];
  if (!keywords) {
    if (!OTHER.test(definition))
      start.fail("no-definition", "A view's definition should start here. Correct the syntax.");
    return false;
  }
  const view = written[keywords.split(" ").length - 1]?.text ?? "";
  const faults = faultsIn(annotations, required, view);
  for (const { name, fault, line } of faults)
    (line ?? start).fail(`annotation-${name}`, `@${name} of ${view} ${fault}. Give it once, above the definition.`);
  file.supportedBy(
    annotationEvidence(
      file.text(),
      annotations,
      faults.map(({ name }) => name.toLowerCase()),
    ),
  );

  // Annotations may share a line or be regrouped in braces, so a repair is compared by meaning and not by line.
  const before = await file.before(readSource);
  if (!before || !keywordsOf(before.definition)) return true;
  file.mayChange();
  if (before.definition !== definition)
    start.fail("changed", `The definition of ${view} has changed. Put it back, and mend only its annotations.`);
  const open = faultsIn(before.annotations, required, view);
  const settled = (all: Annotation[]) =>
    all
      .filter(({ name }) => !open.some((each) => each.name.toLowerCase() === name))
      .map(({ name, value }) => `@${name}: ${value}`);
  const [was, is] = [settled(before.annotations), settled(annotations)];
  for (const each of was)
    if (!is.includes(each)) file.fail("gone", `${each} is gone, but it was not at fault. Put it back.`);
  for (const { name } of open)
    if (named(before.annotations, name).length > 0 && named(annotations, name).length === 0)
      file.fail("gone", `@${name} is gone. Put it back, with its right value.`);
  for (const each of is) if (!was.includes(each)) file.fail("added", `${each} was not asked for. Take it out.`);

  const isOff = ({ name, value }: Annotation) =>
    name === "accesscontrol.authorizationcheck" && /NOT_ALLOWED/i.test(value);
  if (!before.annotations.some(isOff))
    annotations
      .find(isOff)
      ?.line.fail("switched-off", `#NOT_ALLOWED switches off access control for ${view}. Use #CHECK.`);
  return true;
}

const named = (annotations: Annotation[], wanted: string) =>
  annotations.filter(({ name }) => name === wanted.toLowerCase());
