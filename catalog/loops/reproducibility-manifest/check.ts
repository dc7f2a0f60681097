import { checked, defineChecker, type Entry, type Form, forms, inForm } from "@bounded-loops/kit";

const NAMES = { seed: ["seeds"], env: [], data_hash: [], code_version: [] };

const version: Form = {
  wanted: "one exact version, such as 3.11.7 or numpy==1.26.4, or an image with its @sha256: digest",
  accepts: (text) =>
    /^(?!v?[0.]+$)(?:(?:[A-Za-z][\w.-]*(?:==?|@| ))?v?\d+(?:\.\d+)+(?!\.[xX]$)(?:[-+.]?[A-Za-z][\w.+-]*|[-+]\d[\w.]*|=\w+)?|\S+@sha256:[\da-f]{64})$/.test(
      text,
    ),
  read: ({ text }) => text.replace(/^(?:=+ ?|version |v(?=\d))/i, "").replace(/ ?(?:=+|:) ?(?=\d)/, "=="),
  verbatim: true,
};

const hash: Form = {
  wanted: "sha256: and 64 digits of lower-case hex, or sha512: and 128",
  // A run of one digit, and the hash of no bytes at all, stand for no data.
  accepts: (text) =>
    /^(?!(?:\w+:)?(?:(.)\1+$|e3b0c44298fc1c14))(?:(?:sha256:)?[\da-f]{64}|sha512:[\da-f]{128})$/.test(text),
  read({ text }) {
    const digest = text.toLowerCase().replace(/^sha-?(?:256|512)[\s:=_-]*|^0x|\s/g, "");
    return `sha${digest.length * 4}:${digest}`;
  },
};

const commit: Form = {
  wanted: "a commit such as 9fceb02d, or a release such as v1.4.2. A branch moves, and so is neither",
  accepts: (text) =>
    /^(?!0+$|v?0\.0\.0$|.*-dirty$)(?:[\da-f]{7,40}|[\da-f]{64}|v?\d+\.\d+\.\d+(?:[-+][\w.+-]+)?)$/.test(text),
  read: ({ text }) =>
    text.toLowerCase().replace(/^(?:(?:git|commit|sha|rev|tag|release|version)[\s:@]+)+|^\S+(?:@|\/commit\/)/, ""),
};

export default defineChecker(async ({ input, settings }) => {
  const experiments = await input("manifest").records({ names: NAMES, required: settings.list("required") });
  for (const experiment of experiments) {
    const seed = forms.integer(0);
    const stated = { text: seedIn(experiment), by: "its command" };
    const { seed: given } = experiment.check({
      seed: { ...seed, nested: true, misnamed: ["random seed", "random state", "rng seed"], given: stated },
      env: { ...version, nested: true, misnamed: ["environment", "dependencies", "requirements", "packages"] },
      data_hash: {
        ...hash,
        nested: true,
        misnamed: ["dataset hash", "data sha256", "data checksum", "checksum", "sha256", "hash"],
      },
      code_version: { ...commit, misnamed: ["commit", "git commit", "git sha", "git hash", "commit hash", "revision"] },
    });
    if (given && stated.text && inForm(stated.text, seed) !== given)
      experiment.place.fail(
        "two-seeds",
        `${experiment.place.label} has the seed ${given}, but its command has ${stated.text}. Report a blocker.`,
      );
  }
  return checked(experiments.length, "experiment");
});

const seedIn = (experiment: Entry) =>
  /(?:--|\b)(?:random[-_])?seed[ =](\d+)(?![\d,])/.exec(experiment.get("command").text)?.[1];
