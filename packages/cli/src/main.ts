import manifest from "../package.json" with { type: "json" };

// Most shapes are parsed once or twice, which never repays compiling a parser. Zod reads this as it loads.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });

const args = process.argv.slice(2);
const isEditorHook = args[0] === "hook" && !/^(-|(arm|disarm|help|)$)/.test(args[1] ?? "") && !args.includes("--help");
// What needs no parser is answered without loading one.
if (args.length === 1 && args[0] === "--version")
  process.stdout.on("error", () => (process.exitCode = 4)).write(`bl ${manifest.version}\n`);
else if (isEditorHook) void import("./hooks/entry.ts").then(({ runHook }) => runHook(args.slice(1)));
else void import("./program/run.ts").then(({ run }) => run(args, manifest.version));
