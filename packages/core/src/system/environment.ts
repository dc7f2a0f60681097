// Commands get an allow-list of the engine's environment. Anything else has to be asked for by name.

import { constants, statSync } from "node:fs";
import path from "node:path";
import { canAccess } from "./disk.ts";
import { orUndefined } from "./errors.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

const ALWAYS_FORWARDED = [
  ...["PATH", "HOME", "USER", "LOGNAME", "SHELL", "LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE", "TZ"],
  // How tests print, and whether they think that they are on a build server.
  ...["CI", "TERM", "COLORTERM", "NO_COLOR", "FORCE_COLOR"],
  ...["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "GOCACHE", "UV_PYTHON_INSTALL_DIR"],
  // Where toolchains are, and which version is chosen.
  ...["JAVA_HOME", "M2_HOME", "MAVEN_HOME", "GRADLE_USER_HOME", "GOROOT", "GOPATH", "GOMODCACHE", "GOTOOLCHAIN"],
  ...["CARGO_HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "VIRTUAL_ENV", "CONDA_PREFIX", "PYENV_ROOT", "PYENV_VERSION"],
  ...["NVM_DIR", "VOLTA_HOME", "PNPM_HOME", "COREPACK_HOME", "ASDF_DIR", "ASDF_DATA_DIR", "MISE_DATA_DIR"],
  ...["GEM_HOME", "GEM_PATH", "RBENV_ROOT", "RBENV_VERSION", "DOTNET_ROOT", "DEVELOPER_DIR", "SDKROOT"],
  ...["FNM_DIR", "POETRY_VIRTUALENVS_PATH", "WORKON_HOME", "PLAYWRIGHT_BROWSERS_PATH"],
];

/** How this machine reaches the network. */
const NETWORK_SETTINGS = [
  ...["HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy"],
  ...["SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "PIP_CERT"],
];

const PROVIDERS =
  /^(ANTHROPIC|CLAUDE|OPENAI|AZURE_OPENAI|CODEX|GEMINI|GOOGLE|XAI|GROK|META|CURSOR|OPENROUTER|MISTRAL|GROQ|DEEPSEEK|NOUS)_/;

/** A key that pays for a model. The gate runs the worker's code, so it never gets one, even when asked to. */
export const isModelKey = (name: string): boolean => PROVIDERS.test(name) && /KEY|TOKEN/.test(name);

export function allowedEnvironment(
  env: Environment,
  names: readonly string[],
  online: boolean,
): Record<string, string> {
  const allowed = Object.fromEntries(
    [...ALWAYS_FORWARDED, ...(online ? NETWORK_SETTINGS : []), ...names].flatMap((name) =>
      env[name] === undefined ? [] : [[name, env[name]]],
    ),
  );
  // A relative entry would let a file in the tree stand in for a program.
  return { ...allowed, PATH: searchPath(env).join(path.delimiter) };
}

export const searchPath = (env: Environment): string[] =>
  (env.PATH ?? "").split(path.delimiter).filter(path.isAbsolute);

export function findProgram(name: string, env: Environment): string | undefined {
  return searchPath(env)
    .map((folder) => path.resolve(folder, name))
    .find((file) => canAccess(file, constants.X_OK) && orUndefined(() => statSync(file).isFile()));
}
