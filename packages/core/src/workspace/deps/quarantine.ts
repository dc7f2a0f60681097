// Files that hold secrets, going by their names or their content. They stay out of both trees.
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { textOrNothing, tryLstat } from "../../system/disk.ts";
import { holdsCredential } from "../../system/redact.ts";
import { entriesUnder, holdsPackages, isReadable } from "./dependencies.ts";

const ENDINGS =
  /\.(pem|key|p12|pfx|jks|keystore|ppk|asc|kdbx|env|ovpn|tfvars|tfvars\.json|tfstate|tfstate\.(\d+\.)?backup|secrets?)$/;
const NAMES = new Set([
  ...[".git", ".ssh", ".aws", ".gnupg", ".docker", ".dockercfg", ".kube", ".azure", ".gcloud", ".terraform.d"],
  ...[".netrc", ".netrc.gpg", ".npmrc", ".pypirc", ".pgpass", ".bash_history", ".zsh_history", ".git-credentials"],
  ...["credentials", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", "keyfile.json", "gcloud_credentials.json"],
  ...["application_default_credentials.json", "local.settings.json", "kubeconfig", ".htpasswd", ".vault-token"],
]);
const PATTERNS =
  /^\.env|^\.dev\.vars|^(service[-_]?account|client[-_]secret).*\.json$|^\.?(secrets?|credentials)\.(ya?ml|json|toml|ini)$/;

export function hasSecretName(path: string): boolean {
  return path
    .toLowerCase()
    .split("/")
    .some((name) => PATTERNS.test(name) || ENDINGS.test(name) || NAMES.has(name));
}

const LARGEST_READ = 256 * 1024;
/** Reading stops after this many files of one folder. Names are checked in all of it. */
const MOST_READ = 5000;

/** Code and what is built from it. A name such as `token` is ordinary there, so only a credential's own shape counts. */
const CODE = /\.([cm]?[jt]sx?|map|py|rb|go|rs|java|kt|c|cc|cpp|h|php|html?|css|svg|md|d|cmake|make|log|lock)$/i;
const COMPILED = /\.(o|a|so|class|jar|rlib|rmeta|wasm|node|png|jpe?g|gif|woff2?)$/i;
const SECRET_NAME = "[\\w.:/-]{0,60}(?:secret|token|passw(?:or)?d|(?:api|access|private|secret|license)[-_]?key)";
const LITERAL = `(?![$<{%]|true\\b|false\\b|null\\b)[^\\s"',;<]{6}`;
/** A setting with a secret's name and a literal value, as in an env, JSON, YAML, TOML, XML or properties file. */
const SECRET_SETTING = new RegExp(
  `(?:^|[{,])[ \\t-]*(?:export[ \\t]+)?["']?${SECRET_NAME}["']?[ \\t]*[:=][ \\t]*["']?${LITERAL}|<${SECRET_NAME}>${LITERAL}`,
  "im",
);
/** The same in settings that are written as code, such as local_settings.py or wp-config.php. */
const SECRET_CONSTANT = new RegExp(`\\b${SECRET_NAME}["']?[ \\t]*(?:=>|[:=,])[ \\t]*["']${LITERAL}`, "i");

/** `isAlone` is for a file that is ignored by itself, and not with a folder of built code. */
export function hasSecretContent(file: string, isAlone: boolean): boolean {
  if (!isSmall(file) || COMPILED.test(file)) return false;
  const text = textOrNothing(file);
  return holdsCredential(text) || (CODE.test(file) ? isAlone && SECRET_CONSTANT.test(text) : SECRET_SETTING.test(text));
}

const settingsIn = (file: string) =>
  textOrNothing(file)
    .split("\n")
    .flatMap((line) => line.trim() || [])
    .join("\n");

/** What a repository has committed. A copy of any of it is no secret. */
export interface Committed {
  has(content: Buffer): boolean;
  /** The committed files in the same folder as this one. */
  beside(file: string): string[];
}

const isSmall = (file: string) => Boolean(tryLstat(file)?.isFile()) && (tryLstat(file)?.size ?? 0) <= LARGEST_READ;

/** A file that was made from an example may have gained or lost blank lines and line endings. */
function isCopy(file: string, committed: Committed): boolean {
  if (!isSmall(file) || !isReadable(file)) return false;
  const own = settingsIn(file);
  return (
    committed.has(readFileSync(file)) ||
    committed.beside(file).some((other) => isSmall(other) && settingsIn(other) === own)
  );
}

/** Whether a file that git does not track is a secret. */
export function isSecretFile(file: string, isIgnored: boolean, committed: Committed): boolean {
  // New source may well hold a made-up key for its tests.
  const isSuspect =
    hasSecretName(path.basename(file)) || ((isIgnored || !CODE.test(file)) && isSecretText(file, isIgnored));
  return isSuspect && !isCopy(file, committed);
}

const isSecretText = (file: string, isIgnored: boolean) =>
  isIgnored
    ? hasSecretContent(file, true)
    : (tryLstat(file)?.size ?? 0) <= LARGEST_READ && holdsCredential(textOrNothing(file));

const isPackagesOrVendored = (folder: string) =>
  holdsPackages(folder) || /\/(vendor|bower_components|Pods|\.yarn)$/.test(folder);

/** What must not be shared from inside an ignored folder or a nested repository: secrets, and any .git. */
export function secretsIn(folder: string, committed: Committed): string[] {
  if (!tryLstat(folder)?.isDirectory() || isPackagesOrVendored(folder)) return [];
  // In a repository, a .pem or .npmrc is as likely a committed fixture as it is in the user's own.
  const isRepository = existsSync(path.join(folder, ".git"));
  const isNamed = (name: string) => (isRepository ? /^\.(git|env)$/.test(name) : hasSecretName(name));
  const secrets: string[] = [];
  let read = 0;
  for (const { file, stats } of entriesUnder(
    folder,
    (inner) => !isPackagesOrVendored(inner) && !isNamed(path.basename(inner)),
  )) {
    const isRead = !isRepository && stats.isFile() && ++read <= MOST_READ;
    if (
      file !== folder &&
      (isNamed(path.basename(file)) || (isRead && hasSecretContent(file, false))) &&
      !isCopy(file, committed)
    )
      secrets.push(path.relative(folder, file));
  }
  return secrets.sort();
}
