// The examples that end each command's help, and stand in docs/commands.md. A test parses every one.
import type { CommandUnknownOpts } from "@commander-js/extra-typings";

export const EXAMPLES: Record<string, string[]> = {
  bl: ['bl until "npm test" --task "Fix the date parser"', 'bl do "Add percentage discounts to the cart"', "bl review"],
  "bl until": [
    'bl until "npm test" --task "Fix the date parser" --max-cost-usd 2',
    'bl until "npm test" "npm run lint" --scope "src/**" --runner codex',
    "bl until \"sh -c 'make && make check'\" --max-wallclock 20m",
  ],
  "bl do": [
    'bl do "Add percentage discounts to the cart"',
    'bl do "Split the parser by format" --refactor --check "npm test"',
    "bl do --list TODO.md --max-cost-usd 20",
  ],
  "bl improve": [
    'bl improve "node bench.js" --lower --check "npm test"',
    'bl improve "node bench.js" --metric time --goal 200ms --race 3',
  ],
  "bl review": ["bl review", "bl review nightly"],
  "bl diff": ["bl diff", "bl diff --dropped --stat"],
  "bl apply": ["bl apply", "bl apply --branch fix-date-parser", "bl apply --pr"],
  "bl status": ["bl status", "bl status nightly --json"],
  "bl run": [
    "bl run bug-fix-red-green --yes",
    "bl run journal-entries-balance --input journal=march.csv --runner claude-code",
  ],

  "bl runs": ["bl runs"],
  "bl logs": ["bl logs -f", "bl logs nightly --lap 2"],
  "bl stop": ["bl stop nightly"],
  "bl steer": ['bl steer "Leave the public API as it is"'],
  "bl resume": ["bl resume --max-iterations 20", 'bl resume nightly --answer "Dates are in UTC"'],
  "bl approve": [
    "bl approve",
    "bl approve --drop 2",
    'bl approve --node release --decision rejected --reason "Not this week"',
  ],
  "bl verify": ["bl verify --rerun", "bl verify fix.receipt.json --key signing-key.pub"],
  "bl receipt": ["bl receipt", "bl receipt --export fix.receipt.json"],
  "bl prune": ["bl prune --older-than 30 --keep 10 --yes"],
  "bl monitor": ["bl monitor", "bl monitor --port 7420 --no-browser"],
  "bl report": ["bl report --out fix.html"],

  "bl check": ["bl check journal-entries-balance --input journal=march.csv"],
  "bl loops": ["bl loops search debits and credits", "bl loops install journal-entries-balance"],
  "bl loops list": ["bl loops list --role finance"],
  "bl loops search": ["bl loops search debits and credits"],
  "bl loops install": ["bl loops install bug-fix-red-green"],
  "bl list": ["bl list"],
  "bl show": ["bl show bug-fix-red-green"],
  "bl spec": ["bl spec bug-fix-red-green"],
  "bl audit": ["bl audit journal-entries-balance", 'bl audit --until "npm test" --scope "src/**"'],
  "bl lint": ["bl lint loops/*", "bl lint --contrib catalog/loops/my-loop"],
  "bl audit-loops": ["bl audit-loops loops"],
  "bl calibrate": ["bl calibrate runbook-completeness cases/ --max-false-accepts 20%"],
  "bl wreck": ["bl wreck bug-fix-red-green"],
  "bl new": ["bl new pytest-basic my-loop", "bl new --interactive my-loop", "bl new gate-plugin no-todos"],
  "bl loop": ["bl loop new tidy-feed"],
  "bl loop new": ["bl loop new tidy-feed --gate jsonschema"],
  "bl schema": ["bl schema graph > graph.schema.json"],

  "bl graph": ["bl graph run solo-builder-ship --execute", "bl diff && bl graph approve"],
  "bl graph list": ["bl graph list"],
  "bl graph lint": ["bl graph lint graph.yaml"],
  "bl graph plan": ["bl graph plan solo-builder-ship --mermaid"],
  "bl graph run": ["bl graph run solo-builder-ship", "bl graph run graph.yaml --execute --max-cost-usd 5"],
  "bl graph demo": ["bl graph demo --out demo-run"],
  "bl graph approve": ["bl graph approve --node release"],
  "bl graph resume": ["bl graph resume --max-cost-usd 10", "bl graph resume --retry total"],
  "bl graph status": ["bl graph status --json"],
  "bl graph artifacts": ["bl graph artifacts", "bl graph artifacts --show total.output"],
  "bl graph providers": ["bl graph providers --providers providers.toml"],
  "bl graph digest": ["bl graph digest loops/my-loop"],
  "bl graph advise": ["bl graph advise sheets/ --independent"],
  "bl graph init": ["bl graph init --allow-host npm.example.com"],
  "bl graph label": ['bl graph label bad --node summary --note "omits the breaking change"'],
  "bl graph metrics": ["bl graph metrics --node summary --max-false-accepts 10%"],
  "bl graph console": ["bl graph console --run release"],
  "bl graph watch": ["bl graph watch --run release"],
  "bl graph arena": ["bl graph arena --run release"],

  "bl fleet": ['bl fleet repos.txt --max-cost-usd 50 -- until "npm test" --setup "npm ci"', "bl fleet --status"],
  "bl worker": ["TEMPORAL_ADDRESS=temporal:7233 bl worker --remote git@example.com:ops/runs.git"],

  "bl mcp": ["claude mcp add bounded-loops -- bl mcp"],
  "bl capabilities": ["bl capabilities --json"],
  "bl hook": ['bl hook arm "npm test"'],
  "bl hook arm": ['bl hook arm "npm test" --scope "src/**"'],
  "bl hook disarm": ['bl hook disarm "Which time zone are these dates in?"'],
  "bl trust": ["bl trust"],
  "bl trust revoke": ["bl trust revoke ~/my-project"],
  "bl trust list": ["bl trust list"],

  "bl doctor": ["bl doctor"],
  "bl preflight": ["bl preflight --runner claude-code"],
  "bl init": ["bl init"],
  "bl where": ["bl where"],
  "bl gates": ["bl gates"],
};

/** A command's name as it is typed, such as `bl graph run`. */
export const typedName = (command: CommandUnknownOpts): string =>
  command.parent ? `${typedName(command.parent)} ${command.name()}` : command.name();

export function showExamples(command: CommandUnknownOpts): string {
  const lines = EXAMPLES[typedName(command)] ?? [];
  return lines.length > 0 ? `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}` : "";
}
