// Source text that makes a test be skipped, by language. It matters only where lap 0 did not reach every test.

export const SKIPS = {
  javascript:
    /\b(?:it|test|describe|suite|context|t|ctx|this)(?:\.\w+)?\.(?:skip|skipIf|runIf|todo|only|fails)\b|\b(?:skip|todo) ?: ?(?:true|["'`])|\b[xf](?:it|test|describe)\(/,
  python:
    /\b(?:pytest|mark|unittest)\.skip|import[^\n]{0,100}\bskip\b|importorskip|xfail|[sS]kipTest|expectedFailure|allow_module_level|\bSkipped\b/,
  go: /\.Skip(?:f|Now)?\(|\b(?:os|syscall)\.Exit\(0\)/,
  rust: /#\[(?:cfg_attr\([^\n]{0,200})?\bignore\b|```(?:\w+,\s?)?ignore/,
  java: /@(?:Disabled|Enabled|Ignore)|\bassum(?:e[A-Z]|ptions)|Assumption|TestAbortedException|SkipException/,
  ruby: /^\s*(?:skip|pending|xit|xdescribe|xcontext|xspecify)\b|\b(?:skip|pending): /m,
  php: /markTest(?:Skipped|Incomplete)|@requires|#\[Requires|Skipped\w*(?:Error|Exception)/,
  c: /GTEST_SKIP|\bDISABLED|SKIP_(?:RETURN_CODE|REGULAR_EXPRESSION)|\bSKIP\(/,
};

export const ANY_SKIP = new RegExp(
  Object.values(SKIPS)
    .map(({ source }) => source)
    .join("|"),
  "m",
);
