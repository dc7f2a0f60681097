// Files that run later with the person's own rights, without anyone starting them.

import type { Rule } from "../model/protection.ts";
import { exactly } from "./paths/globs.ts";

const GIT_HOOKS = [
  "{.husky,.githooks,.git-hooks,.git_hooks,.huskyrc*,husky.config.*,.simple-git-hooks.*,simple-git-hooks.*}",
  "{.pre-commit-config.yaml,.pre-commit-config.yml,prek.toml,.overcommit.yml,captainhook.json,.cargo-husky}",
  "{lefthook,.lefthook,lefthook-local,.lefthook-local}.{yml,yaml,toml,json,jsonc}",
  "{.lefthook,.lefthook-local,.lintstagedrc*,lint-staged.config.*}",
  "**/.config/lefthook*",
];

const CI_WORKFLOWS = [
  "**/{.github,.gitea,.forgejo}/{workflows,actions}",
  "{.gitlab-ci.yml,*.gitlab-ci.yml,.circleci,.buildkite,.woodpecker,.semaphore,.teamcity,.tekton,Jenkinsfile*}",
  "**/.gitlab/ci",
  "{.travis,.drone,.woodpecker,.cirrus,.appveyor,appveyor,bitbucket-pipelines,cloudbuild,buildspec}.{yml,yaml}",
  "{azure-pipelines*.yml,azure-pipelines*.yaml,.azure-pipelines}",
];

const EDITOR_TASKS = [
  "**/.vscode/{tasks,launch,settings,mcp}.json",
  "**/.zed/{tasks,settings,debug}.json",
  "**/.idea/{workspace.xml,watcherTasks.xml,startup.xml,runConfigurations,tools}",
  "{*.code-workspace,.devcontainer,.devcontainer.json,.gitpod.yml,.envrc,.dir-locals.el,.nvim.lua,.nvimrc,.exrc}",
];

/** What a package manager runs on the next install, and the hooks that tools keep in the manifest. */
const PACKAGE_FIELDS = [
  ...["preinstall", "install", "postinstall", "preprepare", "prepare", "postprepare"].map((name) => `scripts.${name}`),
  ...["husky", "simple-git-hooks", "gitHooks", "pre-commit", "lint-staged"],
];

/** Tests keep sample projects, which no tool takes for the real one. */
const SAMPLES = ["{fixtures,__fixtures__,testdata}"];

/** `own` are further files and folders of that kind in this repository, by their paths from its top. */
export const autoRunRules = (own: readonly string[]): Rule[] => [
  {
    role: "auto-run",
    globs: [...GIT_HOOKS, ...CI_WORKFLOWS, ...EDITOR_TASKS],
    except: SAMPLES,
  },
  { role: "auto-run", globs: ["package.json"], except: SAMPLES, part: "fields", names: PACKAGE_FIELDS },
  ...(own.length > 0 ? [{ role: "auto-run" as const, globs: own.map(exactly) }] : []),
];
