// Takes the credentials out of a tool's settings, so that its mirror and its choice of version can go into the sandbox.
import { posix } from "node:path";

const SECRET_KEY =
  /auth|token|passw|passphrase|secret|credential|header|cookie|(^|[^a-z])(key|ident|otp)s?([^a-z]|$)|[a-z]Key|api.?key/i;
/** Some registries take their token as a folder of the address. */
const TOKEN_IN_URL = /:\/\/\S*\/(?=[A-Za-z]*\d|[a-z\d]*[A-Z][a-z\d]*[A-Z])[A-Za-z\d]{16,}\//;
const LOGIN_IN_URL = /(?<=:\/\/)[^\s/@"']+@/g;

/** Where any name at all may hold a secret, only these settings are kept. */
const KEPT: Record<string, RegExp> = {
  ".mavenrc": /^\s*(export\s+)?(JAVA_HOME|MAVEN_OPTS)=.*(?<!\\)$/,
  "gradle.properties": /^\s*(org\.gradle\.(?!project\.)|systemProp\.https?\.(proxyHost|proxyPort|nonProxyHosts)\b)/,
};
const GIT_SETTING = /^\s*(\[(user|init|core)\]\s*$|\[|(name|email|defaultBranch|autocrlf|eol)\s*=)/i;

/** `file` is the settings file's path. */
export function withoutCredentials(file: string, text: string): string {
  const name = posix.basename(file);
  if (name === "ignore") return text;
  if (name.endsWith(".xml"))
    return text
      .replace(/<!--.*?-->|<(servers|properties)>.*?<\/\1>/gs, "")
      .replace(/<([\w.-]+)>[^<]*(?:<!\[CDATA\[.*?\]\]>[^<]*)?<\/\1>/gs, (element, tag: string) =>
        SECRET_KEY.test(tag) ? "" : element,
      )
      .replace(LOGIN_IN_URL, "");
  const kept = /(\.gitconfig|git\/config)$/.test(file) ? GIT_SETTING : KEPT[name];
  const lines: string[] = [];
  /** Set within a table of variables, and within a secret's value that goes on over further lines. */
  let [isInVariables, depth] = [false, Number.POSITIVE_INFINITY];
  for (const line of text.split(/\r?\n/)) {
    const indent = line.search(/\S/);
    if (indent === -1 || indent > depth || /^\s*[#;]/.test(line)) continue;
    const [, table] = /^\s*\[+(.*?)\]+\s*$/.exec(line) ?? [];
    if (table !== undefined) isInVariables = /^env\b/.test(table) || SECRET_KEY.test(table);
    const isSecret = isInVariables || TOKEN_IN_URL.test(line) || keysIn(line).some((key) => SECRET_KEY.test(key));
    depth = isSecret && table === undefined ? indent : Number.POSITIVE_INFINITY;
    if (!isSecret && (kept?.test(line) ?? true)) lines.push(line.replace(LOGIN_IN_URL, ""));
  }
  return `${lines.join("\n")}\n`;
}

/** Settings that name certificates to trust, a folder of packages or a JDK. */
const PATH_SETTING =
  /^\s*<?(?:cafile|cainfo|cert|(?:httpsCa|ca)FilePath|find-links|localRepository|jdkHome|(?:export )?JAVA_HOME|org\.gradle\.java\.home)\b[\s=:>]+(.*)/gim;

/** The absolute paths that a tool will open because of these settings. */
export const pathsInSettings = (text: string): string[] =>
  Array.from(text.matchAll(PATH_SETTING)).flatMap(([, value = ""]) => {
    const quoted = Array.from(value.matchAll(/"([^"]*)"|'([^']*)'/g), ([, double, single]) => double ?? single ?? "");
    const values = quoted.length > 0 ? quoted : [value.replace(/<.*/, "").trim()];
    return values.map((each) => each.replace(/^file:\/\//, "")).filter(posix.isAbsolute);
  });

/** The words before each `=` or `: `, and the first word of the line, as Yarn 1 writes its keys. */
const keysIn = (line: string): string[] =>
  Array.from(
    line.replace(LOGIN_IN_URL, "").matchAll(/([\w.-]+)["']?(?:\s*=|:(?:\s|$))|^\s*\S*?([\w.-]+)["']?\s/g),
    ([, key, first]) => key ?? first ?? "",
  );
