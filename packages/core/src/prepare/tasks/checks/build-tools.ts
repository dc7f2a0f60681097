// Ecosystems in which one file says how the tests are run.
import * as z from "zod";
import { orUndefined } from "../../../system/errors.ts";
import type { Candidate, Findings, Folder } from "./folder.ts";
import { isFitToCheck, stepsOf } from "./steps.ts";

const NOTHING: Findings = { tests: [], others: [] };

/** A candidate if there is a file to show for it, and none otherwise. */
const given = (source: string | false | undefined, ...argv: string[]): Candidate[] =>
  source ? [{ argv, source }] : [];

export function goChecks(folder: Folder): Findings {
  if (!folder.find("go.mod")) return NOTHING;
  const settings = folder.names().find((name) => /^\.golangci\.(ya?ml|toml|json)$/.test(name));
  const fixes = settings && /\bfix"?\s*[:=]\s*true/.test(folder.text(settings));
  return {
    tests: given("go.mod", "go", "test", "./..."),
    others: given(!fixes && folder.files.isOnPath("golangci-lint") && settings, "golangci-lint", "run"),
  };
}

export function cargoChecks(folder: Folder): Findings {
  if (!folder.find("Cargo.toml")) return NOTHING;
  const manifest = folder.text("Cargo.toml");
  // In a workspace whose top is a package too, cargo would test that package alone.
  const all = /^\[workspace\]/m.test(manifest) && /^\[package\]/m.test(manifest) ? ["--workspace"] : [];
  const settings =
    folder.find("clippy.toml", ".clippy.toml") ?? (/^\[(workspace\.)?lints\.clippy\]/m.test(manifest) && "Cargo.toml");
  return {
    tests: [{ argv: ["cargo", "test", ...all], source: "Cargo.toml", searchesUpwards: true }],
    others: given(folder.files.isOnPath("cargo-clippy") && settings, "cargo", "clippy", ...all),
  };
}

/** A project's wrapper pins the version of its build tool, so it comes before the one on PATH. */
function wrapperOr(folder: Folder, wrapper: string, needs: string, tool: string): string[] {
  const found = folder.findUpwards(wrapper);
  if (!found || !folder.find(found.replace(wrapper, needs))) return [tool];
  return folder.isExecutable(found) ? [found === wrapper ? `./${found}` : found] : ["sh", found];
}

export function jvmChecks(folder: Folder): Findings {
  const gradleFile = folder.find("build.gradle.kts", "build.gradle", "settings.gradle.kts", "settings.gradle");
  const maven = wrapperOr(folder, "mvnw", ".mvn/wrapper/maven-wrapper.properties", "mvn");
  const gradle = wrapperOr(folder, "gradlew", "gradle/wrapper/gradle-wrapper.jar", "gradle");
  const tests = [...given(folder.find("pom.xml"), ...maven, "test"), ...given(gradleFile, ...gradle, "test")];
  return { tests, others: [] };
}

export function cmakeChecks(folder: Folder): Findings {
  const lists = folder.text("CMakeLists.txt");
  if (!/^\s*(enable_testing\s*\(|include\s*\(\s*CTest\b)/im.test(lists)) return NOTHING;
  const configured = ["build", ...folder.names(), ...folder.names("build").map((name) => `build/${name}`)].find(
    (name) => /^[\w./-]+$/.test(name) && folder.find(`${name}/CMakeCache.txt`),
  );
  const build = configured ?? "build";
  // ctest runs what was last built, and builds nothing itself.
  const steps = [
    ...(configured ? [] : ["cmake -S . -B build"]),
    `cmake --build ${build}`,
    `ctest --test-dir ${build} --output-on-failure`,
  ];
  return { tests: [{ argv: ["sh", "-c", steps.join(" && ")], source: "CMakeLists.txt", steps }], others: [] };
}

export function rubyChecks(folder: Folder): Findings {
  const locked = folder.text("Gemfile.lock");
  const gem = (name: string) => [...(locked.includes(` ${name} (`) ? ["bundle", "exec"] : []), name];
  const rakefile = folder.find("Rakefile", "rakefile", "Rakefile.rb");
  const hasTestTask = /TestTask\b|\btask\W+test\b/.test(folder.text(rakefile ?? "Rakefile"));
  const isRails = folder.find("bin/rails") && folder.find("test/test_helper.rb");
  return {
    tests: [
      ...(isRails ? given("bin/rails", "bin/rails", "test") : given(hasTestTask && rakefile, ...gem("rake"), "test")),
      ...given(folder.find(".rspec", "spec/spec_helper.rb"), ...gem("rspec")),
    ],
    others: given(folder.files.isOnPath("rubocop") && folder.find(".rubocop.yml"), ...gem("rubocop")),
  };
}

const ComposerJson = z.object({ scripts: z.record(z.string(), z.union([z.string(), z.array(z.string())])) });

export function phpChecks(folder: Folder): Findings {
  const { scripts = {} } = orUndefined(() => ComposerJson.parse(JSON.parse(folder.text("composer.json")))) ?? {};
  const stepsIn = (name: string, callers: string[]): string[] =>
    (callers.includes(name) || !Object.hasOwn(scripts, name) ? [] : [scripts[name] ?? []].flat())
      .flatMap(stepsOf)
      .flatMap((step) => [step, ...stepsIn(/^@(\S+)/.exec(step)?.[1] ?? "", [...callers, name])]);
  const steps = stepsIn("test", []);
  const vendored = (tool: string, ...settings: string[]) =>
    folder.find(`vendor/bin/${tool}`) && folder.find(...settings);
  const phpunit = folder.find("vendor/bin/pest", "vendor/bin/phpunit") ?? "phpunit";
  const settings = folder.find("phpunit.xml", "phpunit.xml.dist", "phpunit.dist.xml");
  // A PHPUnit that Composer did not install does not load the project's classes.
  const loadsClasses = phpunit !== "phpunit" || /\bbootstrap\s*=/.test(folder.text(settings ?? "phpunit.xml"));
  const bootstrap = !loadsClasses && folder.find("vendor/autoload.php") ? ["--bootstrap", "vendor/autoload.php"] : [];
  return {
    tests:
      steps.length > 0 && isFitToCheck(steps) && (folder.files.isOnPath("composer") || !settings)
        ? [{ argv: ["composer", "test"], source: "composer.json scripts.test", steps }]
        : given(settings, phpunit, ...bootstrap),
    others: [
      ...given(vendored("phpstan", "phpstan.neon", "phpstan.neon.dist"), "vendor/bin/phpstan", "analyse"),
      ...given(vendored("phpcs", "phpcs.xml", "phpcs.xml.dist"), "vendor/bin/phpcs"),
    ],
  };
}
