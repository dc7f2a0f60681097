import { checked, checkUnique, defineChecker, type Entry, type Form, forms } from "@bounded-loops/kit";

const NAMES = {
  title: ["name", "feature", "initiative"],
  id: ["key"],
  owner: [],
  quarter: [],
  status: [],
  depends_on: [],
};
const STATUSES = {
  proposed: ["idea", "suggested"],
  planned: ["scheduled", "not started"],
  "in-progress": ["ongoing", "started", "underway", "doing", "in development", "active"],
  done: ["complete", "completed", "finished", "shipped", "released", "launched", "delivered"],
  dropped: ["cancelled", "canceled", "abandoned", "won't do"],
};
const ORDINALS = ["first", "second", "third", "fourth"];

const quarter: Form = {
  wanted: "a quarter such as 2026-Q3",
  accepts: (text) => /^20\d\d-Q[1-4]$/.test(text),
  read(value) {
    const [, year, month] = /^(\d{4})-(\d\d)/.exec(forms.date.read?.(value) ?? "") ?? [];
    if (year) return `${year}-Q${Math.ceil(Number(month) / 3)}`;
    const text = value.text.toLowerCase().replace(/^(\w+) quarter(?: of)?/, (all, word) => {
      const number = ORDINALS.indexOf(word) + 1 || Number.parseInt(word, 10);
      return number ? `q${number}` : all;
    });
    const found =
      /^(?:q(?:uarter)? ?(?<n>[1-4])|(?<m>[1-4])q)[\s,/'’_-]*(?:20)?(?<y>\d\d)$/.exec(text) ??
      /^(?:20)?(?<y>\d\d)[\s,/._-]*q(?:uarter)? ?(?<n>[1-4])$/.exec(text);
    return found?.groups && `20${found.groups.y}-Q${found.groups.n ?? found.groups.m}`;
  },
};

export default defineChecker(async ({ input, settings }) => {
  const entries = await input("roadmap").records({ names: NAMES, required: settings.list("required") });
  const fields = {
    id: forms.text(),
    title: forms.text(),
    owner: { ...forms.text(), misnamed: ["team", "lead", "assignee", "responsible", "owned by", "dri"] },
    quarter: { ...quarter, misnamed: ["target quarter", "target", "qtr", "due", "eta"] },
    status: { ...forms.oneOf(settings.list("statuses"), STATUSES), misnamed: ["state", "stage"] },
  };
  const items = entries.map((entry) => ({ entry, ...entry.check(fields) }));
  checkUnique(entries, "id");

  const byId = new Map(items.map((item) => [item.id, item]));
  for (const { entry, id, quarter, status } of items) {
    for (const reference of status === "dropped" ? [] : dependenciesOf(entry)) {
      const needed = byId.get(reference);
      // The finding is on the item, so that it permits no change.
      const conflict = (how: string) =>
        entry.place.fail(
          `dependency-${reference}`,
          `${id ?? entry.place.label} depends on ${reference}, which ${how}. The roadmap's owner has to settle this: report a blocker.`,
        );
      if (!needed) conflict("is not on the roadmap");
      else if (needed.status === "dropped") conflict("is dropped");
      else if (quarter && needed.quarter && needed.quarter > quarter) conflict(`is not due until ${needed.quarter}`);
    }
  }
  return checked(items.length, "roadmap item");
});

const dependenciesOf = (entry: Entry) =>
  (entry.data("depends_on")?.items ?? [entry.get("depends_on")]).flatMap(
    ({ text }) => text.match(/[^\s,;][^,;]*/g) ?? [],
  );
