import {
  checked,
  contradicted,
  type Data,
  defineChecker,
  hollowness,
  type Input,
  quote,
  supported,
  unverifiable,
  type Value,
} from "@bounded-loops/kit";
import { canonical, isAllowed, spelling } from "./spdx.ts";

const NAME = ["dataset", "dataset name", "id", "title"];
const LICENSE = ["licence", "licenses", "licences", "spdx", "spdx id", "license id"];
const URL = ["licence url", "license link"];

interface Dataset {
  name: string;
  /** All of them apply. There is at least one, which may be blank. */
  licences: Value[];
  url: string;
}

export default defineChecker(async ({ input, truth }) => {
  const policy = await truth("policy").data();
  const list =
    policy.kind === "list"
      ? policy
      : policy.get("allowed", "allow", "allowed licenses", "allowed licences", "allowlist");
  if (list.blank) list.fail("no-list", "The policy allows no licence. List their SPDX ids under allowed.");
  const allowed = list.items.map((id) => id.required() ?? "");
  const datasets = await datasetsIn(input("manifest"));

  for (const { name, licences, url } of datasets) {
    const granted = policy.get("granted").fields.get(name)?.text;
    const ids = granted ? [...allowed, granted] : allowed;
    for (const licence of licences) {
      const { text } = licence;
      const verdict = isMissing(text) ? undefined : isAllowed(text, new Set(ids.map(canonical)));
      if (verdict) continue;
      const meant = ids.find((id) => spelling(id) === spelling(stated(text, url))) ?? granted;
      const fault = isMissing(text)
        ? "no licence"
        : `the licence ${quote(text)}, which is not ${verdict === false ? "allowed" : "an SPDX expression"}`;
      licence.fail(
        "not-allowed",
        `${name} has ${fault}. ${meant ? `Write ${meant}.` : "A person has to establish an allowed licence, or drop the dataset."}`,
      );
      licence.supportedBy(({ after }) => {
        if (!after) return undefined;
        if (after === granted) return supported;
        if (spelling(after) === spelling(stated(text, url)))
          return disagree(after, url) ? unverifiable("Its licence URL names another licence.") : supported;
        const isKnown = meant || verdict === false || /^https:\/\/creativecommons/.test(stated(text, url));
        return isKnown
          ? contradicted(`Nothing shows that ${name} is under it. Put its licence back, and report a blocker.`)
          : undefined;
      });
    }
  }
  return checked(datasets.length, "dataset");
});

const isMissing = (text: string) => hollowness(text) !== undefined || /^noassertion$/i.test(text);
const stated = (text: string, url: string) => (isMissing(text) ? url : text);
const disagree = (licence: string, url: string) =>
  /^(?:cc|apache|odbl)/.test(spelling(url)) && spelling(url) !== spelling(licence);

async function datasetsIn(file: Input): Promise<Dataset[]> {
  if (/\.(?:[ct]sv|xls[xm])$/i.test(file.name)) {
    const { rows } = await file.table({ name: NAME, license: LICENSE, "license url?": URL });
    return rows.map((row) => ({
      name: row.name.required() ?? row.row.label,
      licences: [row.license],
      url: row["license url"].text,
    }));
  }
  const top = await file.data();
  const [list = top] = top.getAll("datasets", "resources", "data", "sources");
  const isMap = list.kind === "object" && [...list.fields.values()].every(({ kind }) => kind === "object");
  return (isMap ? [...list.fields] : list.items.map((item): [string, Data] => ["", item])).map(([key, dataset]) => {
    const given = dataset.getAll("license", ...LICENSE).flatMap(({ items }) => items);
    const licences = given.map((each) => (each.kind === "object" ? each.get("id", "spdx", "name") : each));
    return {
      name: key || (dataset.get("name", ...NAME).required() ?? dataset.label),
      licences: licences.length > 0 ? licences : [dataset.get("license", ...LICENSE)],
      url: dataset.get("license url", ...URL).text,
    };
  });
}
