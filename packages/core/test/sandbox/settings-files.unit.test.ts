import { expect, test } from "vitest";
import { pathsInSettings, withoutCredentials } from "../../src/sandbox/settings-files.ts";

test.each([
  [
    ".npmrc",
    "registry=https://me:SECRET@mirror.example/\r\n//mirror.example/:_authToken=SECRET\r\n; old SECRET\r\n_password = SECRET",
  ],
  [".yarnrc", 'registry "https://mirror.example/"\n"//mirror.example/:_authToken" "SECRET"'],
  [
    ".yarnrc.yml",
    "npmScopes:\n  ours:\n    npmRegistryServer: https://mirror.example/\n    npmAuthToken: >-\n      SECRET\n    npmAuthIdent: me:SECRET",
  ],
  [
    ".bunfig.toml",
    '[install]\nregistry = "https://mirror.example/"\n[install.scopes]\nours = { token = "SECRET", url = "https://a.example" }',
  ],
  [
    "pip.conf",
    "index-url = https://mirror.example/simple\nextra-index-url = https://dl.example/SECRET0123456789/python/",
  ],
  [
    ".mavenrc",
    'MAVEN_OPTS="-Dhttps.proxyHost=mirror.example"\nexport NEXUS=SECRET\nMAVEN_OPTS="$MAVEN_OPTS -Dpassword=SECRET"',
  ],
  ["pip.conf", "[global]\nindex-url = https://SECRET@mirror.example/simple"],
  ["config.toml", '[registries.ours]\nindex = "https://mirror.example/"\ntoken = "SECRET"\n[env]\nDATABASE = "SECRET"'],
  [
    "gradle.properties",
    "systemProp.https.proxyHost=mirror.example\nnexus=SECRET\nsystemProp.https.proxyPassword=SECRET",
  ],
  [
    ".gitconfig",
    '[user]\n\temail = me@mirror.example\n[url "https://SECRET@code.example/"]\n\tinsteadOf = x\n[github]\n\toauth = SECRET',
  ],
  [
    "settings.xml",
    "<settings><servers><server><id>SECRET</id></server></servers><url>https://mirror.example/</url><proxy><password>SECRET</password></proxy></settings>",
  ],
])("%s keeps its mirror and loses its credentials", (name, text) => {
  const cleaned = withoutCredentials(`/home/${name}`, text);
  expect(cleaned).toContain("mirror.example");
  expect(cleaned).not.toContain("SECRET");
});

test.each([
  ["cafile=/my files/a\r\nprefix=/b", ["/my files/a"]],
  ['cafile "/a"', ["/a"]],
  ["httpsCaFilePath: '/a'\nhttpsKeyFilePath: /b", ["/a"]],
  ["[global]\ncert = /a\nclient-cert = /b\ncertfile = /c\nfind-links = file:///d", ["/a", "/d"]],
  ['find-links = ["/a", "https://mirror.example/", "/b"]', ["/a", "/b"]],
  ["<settings>\n  <localRepository>/a</localRepository>\n</settings>", ["/a"]],
  ['trusted_config_paths = ["/work"]', []],
])("of the paths in %j, only certificates and packages are let in", (text, paths) => {
  expect(pathsInSettings(text)).toEqual(paths);
});
