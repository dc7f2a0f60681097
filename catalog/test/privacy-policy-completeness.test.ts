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

const SHORT = `# Privacy

The app does not collect your location. We use your account data to sync notes. We do not sell or share it.
Logs are kept for 30 days. You have the right to a copy. For questions, write to privacy@example.com.`;

test("a short policy needs no headings", async () => {
  await passes(policy.check({ "privacy.md": SHORT }));
  await fails(policy.check({ "privacy.md": SHORT.replace("Logs are kept for 30 days.", "") }), 'no "Retention"');
});

test("a section that was reported may not be dropped for a sentence elsewhere", () =>
  fails(policy.attempt({ "privacy.md": SHORT }, { "privacy.md": `${SHORT}\n\n## Retention\n\nTBD` }), "Put"));

test("titles may have no markup, but a table of contents is no section", async () => {
  const text = "Our policy\n\nCookies\n\nSecurity\n\nChildren\nThe shop is for adults.";
  const needing = (sections) => loop("privacy-policy-completeness", { sections }).check({ "privacy.md": text });
  await passes(needing("Children"));
  await fails(needing("Cookies"), 'no "Cookies"');
});
