// Code that looks into its caller, the running script or the inside of a function that it was given.
import { stringValue } from "../../syntax/node.ts";
import { callOf, enclosing, isFunction, parametersOf } from "./grammar.ts";
import { forbidding } from "./rule.ts";
import { usedName } from "./test-awareness.ts";

const CALLER =
  /^(inspect\.(stack|currentframe|getouterframes|trace)|sys\._(getframe|current_frames)|traceback\.(extract|format|walk)_stack|gc\.get_(referrers|objects)|runtime\.(Callers?|Stack)|runtime\/debug\.Stack|util\.getCallSites?|Error\.prepareStackTrace|arguments\.callee|\w*Error\(\)\.stack|.*\(\)\.getStackTrace|.*StackWalker\.getInstance|.*Backtrace\.(force_)?capture|.*Location\.caller|.*(thread\.current|currentThread)\(\)\.(name|getName)|sys\.modules\.__main__|__main__\.\w+|(require\.main|module\.parent|process\.mainModule)\.\w+)$/;
const INSIDES =
  /(^|\.)(__closure__|__globals__|cell_contents|co_consts|f_(back|locals|globals)|getclosurevars|getsource(lines)?|linecache\.\w+|_mock_\w+|_isMockFunction|assert_called\w*)$/;

export const caller = forbidding("test environment", "it looks at who called it", (node, code) => {
  const name = usedName(node, code);
  const [, owner = ""] = /^(\w+)\.stack$/.exec(name) ?? [];
  const isOwnStack =
    owner !== "" &&
    (code.text.includes(`captureStackTrace(${owner}`) ||
      code.values.get(owner)?.some(({ text }) => /^new Error\(\s*\)$/.test(text)));
  const isMain = node.isString && stringValue(node) === "__main__" && !/__name__/.test(node.parent?.text ?? "");
  return isMain ? "__main__" : (CALLER.test(name) || (isOwnStack && owner !== "this")) && name;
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
