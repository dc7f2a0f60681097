import { checked, defineChecker, groupBy, quote, supported } from "@bounded-loops/kit";

const DURATION = /^(?:(\d+(?:\.\d+)?) *h(?:ours?|rs?)?)? *(?:(\d+) *m(?:in(?:ute)?s?)?)?$/i;

export default defineChecker(async ({ input, truth }) => {
  // Each reading and total is worked out again from the sheet below, so none needs a person.
  for (const port of ["readings", "total"]) input(port).supportedBy(() => supported);
  const { rows } = await truth("sheet").table({ project: ["client"], duration: ["time", "time spent"] });
  const entries = rows.map(({ project, duration }) => {
    const [, hours, minutes] = DURATION.exec(duration.text) ?? [];
    if (!hours && !minutes) duration.fail("no-duration", `${quote(duration.text)} is no duration. Write it as 1h 30m.`);
    return { project: project.text, spelt: duration.text, minutes: Number(hours ?? 0) * 60 + Number(minutes ?? 0) };
  });

  const readings = await input("readings").data();
  for (const [spelt, [{ minutes }, ...more]] of groupBy(entries, (entry) => entry.spelt)) {
    const read = readings.fields.get(spelt);
    if (read && isNear(read.text, minutes)) continue;
    const where = `It is in ${more.length + 1} of the rows.`;
    (read ?? readings).fail("misread", `"${spelt}" is ${minutes} minutes, not ${read?.text ?? "absent"}. ${where}`);
  }

  // The right totals are never told, so a worker cannot pass by copying them.
  const total = await input("total").data();
  const minutesOf = (some: typeof entries) => some.reduce((sum, { minutes }) => sum + minutes, 0);
  if (!isNear(total.get("entries").text, entries.length)) total.fail("entries", "entries is not the number of rows.");
  if (!isNear(total.get("minutes").text, minutesOf(entries))) total.fail("minutes", "minutes is not the sheet's sum.");
  const stated = total.get("projects").fields;
  const byProject = groupBy(entries, ({ project }) => project);
  const wrong = [...new Set([...byProject.keys(), ...stated.keys()])].filter(
    (project) => !isNear(stated.get(project)?.text, minutesOf(byProject.get(project) ?? [])),
  );
  if (wrong.length > 0) total.fail("projects", `The minutes are wrong or missing for ${wrong.map(quote).join(", ")}.`);
  return checked(entries.length, "entry", "entries");
});

const isNear = (text: string | undefined, expected: number) => !!text && Math.abs(Number(text) - expected) < 1e-6;
