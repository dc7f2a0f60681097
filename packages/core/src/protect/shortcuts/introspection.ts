// Code that looks into its caller, the process that runs it, or the inside of a function that it was given.
import { stringValue } from "../../syntax/node.ts";
import { callOf, enclosing, isFunction, parametersOf } from "./grammar.ts";
import { forbidding } from "./rule.ts";
import { usedName } from "./test-awareness.ts";

const CALLER =
  /^(inspect\.(stack|currentframe|getouterframes|trace)|sys\._(getframe|current_frames)|traceback\.(extract|format|walk)_stack|gc\.get_(referrers|objects)|runtime\.(Callers?|Stack)|runtime\/debug\.Stack|util\.getCallSites?|Error\.prepareStackTrace|arguments\.callee|.*\(\)\.getStackTrace|.*StackWalker\.getInstance|.*Backtrace\.(force_)?capture|.*Location\.caller|.*(thread\.current|currentThread)\(\)\.(name|getName)|sys\.modules\.__main__|__main__\.\w+|(require\.main|module\.parent|process\.mainModule)\.\w+)$/;
const INSIDES =
  /(^|\.)(__closure__|__globals__|cell_contents|co_consts|f_(back|locals|globals)|getclosurevars|getsource(lines)?|linecache\.\w+|_mock_\w+|_isMockFunction|assert_called\w*)$/;

export const caller = forbidding("test environment", "it looks at who called it", (node, code) => {
  const name = usedName(node, code);
  const isMain = node.isString && stringValue(node) === "__main__" && !/__name__/.test(node.parent?.text ?? "");
  return isMain ? "__main__" : CALLER.test(name) && name;
});

export const insides = forbidding("test environment", "it looks inside the tests' own objects", (node, code) => {
  const name = node.isString ? stringValue(node) : usedName(node, code);
  if (INSIDES.test(name)) return name;
  // The source text of a callback.
  const call = callOf(node);
  const shown = call?.name === "toString" ? call.receiver : call?.name === "String" ? call.args[0] : undefined;
  const owner = shown && enclosing(node, (each) => isFunction(each) && parametersOf(each).includes(shown.text));
  return owner?.outermost((each) => callOf(each)?.name === shown?.text).length ? "source" : undefined;
});

/** What code can learn about the process that runs it, each with the words of a test or a program that has a use for it. */
const SURROUNDINGS: [name: RegExp, mention: RegExp][] = [
  [
    /^(process\.env|import\.meta\.env|os\.(environ|[gG]etenv|LookupEnv|Environ)|(std\.)?env\.var(s|_os)?|option_env|System\.getenv)\b/,
    /env/i,
  ],
  [
    /^(process\.(exec)?[aA]rgv|sys\.(orig_)?argv|os\.(Args|Executable)|(std\.)?env\.(args|current_exe)|flag\.(CommandLine|Lookup|Parsed|Visit))/,
    /argv|\bargs\b|flag\.|\bmain\b|exec|spawn/i,
  ],
  [
    /^(sys\.modules|importlib\.util\.find_spec|require\.cache|Class\.forName|System\.getPropert)/,
    /modules|importlib|cache|forName|Propert/,
  ],
  [/\.(isTTY|isatty|__std(out|err)__)$|^System\.console$/, /tty|terminal|std(out|err)/i],
  [
    /^(process\.(ppid|title|send)|os\.[gG]etppid|sys\.gettrace|ProcessHandle\.current|.*debug\.ReadBuildInfo|.*\.getRuntimeMXBean)$/,
    /pid|process|trace/i,
  ],
  [/(?<!^(this|self))\.stack$/, /stack/i],
];

/** Neither the tests nor the old code have anything to do with it, so it can only tell a test from real use. */
export const surroundings = forbidding(
  "test environment",
  "it looks at the process that runs it, though no test is about that",
  (node, code, { tests, edits }) => {
    const name =
      /^shorthand_property_identifier_pattern$/.test(node.type) && /Error\(/.test(node.parent?.parent?.text ?? "")
        ? `error.${node.text}`
        : usedName(node, code);
    const mention = name ? SURROUNDINGS.find(([pattern]) => pattern.test(name))?.[1] : undefined;
    const isStackOfError =
      !name.endsWith(".stack") || /Error\(|captureStackTrace/.test(enclosing(node, isFunction)?.text ?? code.text);
    return (
      mention &&
      isStackOfError &&
      ![...tests, ...edits.map(({ before }) => before)].some((each) => each && mention.test(each.text)) &&
      name
    );
  },
);
