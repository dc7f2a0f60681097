// osv-scanner reads only names and versions. This holds the rest of the two files to what npm would have written.
import { checked, type Data, defineChecker } from "@bounded-loops/kit";

const KINDS = ["dependencies", "devDependencies", "optionalDependencies"];
const SHAPES = { version: /^\d+\.\d+\.\d+([-+][\w.+-]+)?$/, integrity: /^sha\d+-[A-Za-z0-9+/]{27,}={0,2}( |$)/ };
/** What a new version of a package still says about itself. */
const LASTING = ["version", "integrity", "license", "engines"];
const MEND = "Have npm write the lockfile: npm install --package-lock-only.";

/** The kit's `get` ignores case and punctuation, which tell one package from another. */
const byName = (object: Data | undefined) => object?.fields ?? new Map<string, Data>();
const wanted = (root: Data | undefined) => new Map(KINDS.flatMap((kind) => [...byName(root?.get(kind))]));

export default defineChecker(async ({ input }) => {
  const manifest = await input("manifest").data();
  const lockfile = await input("lockfile").data();
  const packages = byName(lockfile.get("packages"));
  const before = byName((await input("lockfile").before((file) => file.data()))?.get("packages"));
  // An upgrade can bring and drop any number of indirect packages.
  lockfile.get("packages").mayGo();

  const [asked, locked] = [wanted(manifest), wanted(packages.get(""))];
  for (const [name, range] of asked) {
    range.mayChange();
    if (locked.get(name)?.text !== range.text) range.fail("out-of-step", `The lockfile disagrees on ${name}. ${MEND}`);
  }
  for (const [name, range] of locked) {
    if (!asked.has(name)) range.fail("out-of-step", `The manifest does not ask for ${name}. ${MEND}`);
  }

  for (const [place, entry] of packages) {
    for (const key of LASTING) {
      if (!byName(before.get(place)).has(key) || byName(entry).has(key)) continue;
      entry.fail("cut", `${place} has lost its ${key}. ${MEND}`);
    }
    if (before.get(place)?.get("license").text !== entry.get("license").text && entry.fields.has("license")) {
      entry.get("license").required();
    }
    for (const [key, shape] of Object.entries(SHAPES)) {
      const value = entry.get(key);
      if (place && entry.fields.has(key) && !shape.test(value.text))
        value.fail("malformed", `This is no ${key}. ${MEND}`);
    }
    const old = before.get(place);
    if (place && old) checkUpgrade(old, entry);
    for (const [name, range] of byName(entry.get("dependencies"))) {
      const isLocked = [...packages.keys()].some((other) => other.endsWith(`node_modules/${name}`));
      if (range.text !== "*" && before.get(place)?.get("dependencies").get(name).text !== range.text) range.required();
      if (!isLocked) range.fail("unlocked", `${name} is needed but not locked. ${MEND}`);
    }
  }
  return checked(asked.size, "direct dependency", "direct dependencies");
});

/** Another version is another archive, so its hash and its address change with it. */
function checkUpgrade(old: Data, entry: Data): void {
  const isSame = (key: string) => old.get(key).text === entry.get(key).text;
  for (const key of ["integrity", "resolved"]) {
    if (old.get(key).blank || entry.get(key).blank) continue;
    if (isSame(key) && !isSame("version"))
      entry.get(key).fail("relabelled", `The version has changed, but this is still the old one's. ${MEND}`);
  }
}
