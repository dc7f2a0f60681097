// Files that hold secrets, going by their names or their content. They stay out of both trees.
import { existsSync } from "node:fs";
import path from "node:path";
import { look, textOrNothing } from "../disk.ts";
import { holdsCredential } from "../ledger/redact.ts";
import { entriesUnder, holdsPackages } from "./loans.ts";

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

export function bearsSecrets(path: string): boolean {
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
/** A setting with a secret's name and a literal value, as in an env, JSON, YAML, TOML or properties file. */
const SECRET_SETTING =
  /(?:^|[{,])[ \t]*(?:export[ \t]+)?["']?[\w.:/-]{0,60}(?:secret|token|passw(?:or)?d|(?:api|access|private|secret|license)[-_]?key)["']?[ \t]*[:=][ \t]*["']?(?![$<{%]|true\b|false\b|null\b)[^\s"',;]{6}/im;

function hasSecretContent(file: string): boolean {
  const stats = look(file);
  if (!stats?.isFile() || stats.size > LARGEST_READ || COMPILED.test(file)) return false;
  const text = textOrNothing(file);
  return holdsCredential(text) || (!CODE.test(file) && SECRET_SETTING.test(text));
}

const settingsIn = (file: string) =>
  textOrNothing(file)
    .split("\n")
    .flatMap((line) => line.trim() || [])
    .join("\n");

/** Whether a file that git does not track is a secret. `tracked` are the committed files beside it: a copy of one is none. */
export function isSecretFile(file: string, isIgnored: boolean, tracked: () => string[]): boolean {
  // New source may well hold a made-up key for its tests.
  const isSuspect =
    bearsSecrets(path.basename(file)) || ((isIgnored || !CODE.test(file)) && isSecretText(file, isIgnored));
  if (!isSuspect) return false;
  const isSmall = (each: string) => (look(each)?.isFile() && (look(each)?.size ?? 0) <= LARGEST_READ) ?? false;
  const own = isSmall(file) ? settingsIn(file) : undefined;
  return own === undefined || !tracked().some((other) => isSmall(other) && settingsIn(other) === own);
}

const isSecretText = (file: string, isIgnored: boolean) =>
  isIgnored ? hasSecretContent(file) : (look(file)?.size ?? 0) <= LARGEST_READ && holdsCredential(textOrNothing(file));

const isInstalled = (folder: string) =>
  holdsPackages(folder) || /\/(vendor|bower_components|Pods|\.yarn)$/.test(folder);

/** What must not be lent from inside an ignored folder or a nested repository: secrets, and any .git. */
export function secretsIn(folder: string): string[] {
  if (!look(folder)?.isDirectory() || isInstalled(folder)) return [];
  // In a repository, a .pem or .npmrc is as likely a committed fixture as it is in the user's own.
  const isRepository = existsSync(path.join(folder, ".git"));
  const isNamed = (name: string) => (isRepository ? /^\.(git|env)$/.test(name) : bearsSecrets(name));
  const secrets: string[] = [];
  let read = 0;
  for (const { file, stats } of entriesUnder(
    folder,
    (inner) => !isInstalled(inner) && !isNamed(path.basename(inner)),
  )) {
    const isRead = !isRepository && stats.isFile() && ++read <= MOST_READ;
    if (file !== folder && (isNamed(path.basename(file)) || (isRead && hasSecretContent(file))))
      secrets.push(path.relative(folder, file));
  }
  return secrets.sort();
}
