import { test } from "vitest";
import { basics, fails, loop, passes, waits } from "./loop.ts";

const policy = loop("privacy-policy-completeness");
const fixThen = (from, to) => policy.fix({ "privacy.md": (text) => text.replace(from, to) });

basics(policy, {
  seed: /no "Retention"[\s\S]*no "Contact"[\s\S]*:19 .*placeholder/,
  wreck: "no text",
});

test.each([
  [
    [
      "1. Information Collection",
      "2. Use of Personal Data",
      "3. Disclosure",
      "4. Retention",
      "5. Your Choices",
      "6. Questions",
    ],
  ],
  [
    [
      "What do we gather?",
      "Why do we need it?",
      "Who can see it?",
      "How long is it stored?",
      "What are my rights?",
      "How to reach us",
    ],
  ],
])("the headings may be %j", ([...titles]) =>
  passes(
    policy.check({ "privacy.md": policy.read("fix/privacy.md").replace(/^## .*/gm, () => `**${titles.shift()}**`) }),
  ),
);

test.each([
  ["hide a section's text", /For any question.*/, "<!-- $& -->", "has no text"],
  ["drop a sound sentence", / You can also complain[^.]*\./, "", "is gone"],
])("a repair may not %s", (_, from, to, saying) => fails(fixThen(from, to), saying));

test("new text waits for a person", () => waits(fixThen("order for 6 years", "order for 9 years"), "9 years"));
