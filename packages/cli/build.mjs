// Bundles the command line, with the files that it ships, into dist/. The result needs nothing but Node and git.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { shipCatalog } from "../../scripts/catalog/ship.mjs";
import { bundle, bundleModule, writeBuildId } from "./bundle.mjs";

rmSync("dist", { recursive: true, force: true });
// Whatever a run may load on demand goes directly in dist/code, which is what src/private-copy.ts copies.
await bundle("dist/code");
// The parser looks for its files beside the module that it is bundled in.
for (const name of readdirSync("../core/dist/syntax").filter((file) => !/\.(js|ts)$/.test(file)))
  cpSync(`../core/dist/syntax/${name}`, `dist/code/${name}`);
writeBuildId("dist/code");
await bundleModule("src/mount.ts", "dist/mcp");
shipCatalog("../../catalog/loops", "dist/catalog");
cpSync("../../graphs", "dist/catalog/graphs", { recursive: true });
cpSync("demo", "dist/catalog/demo", { recursive: true });
cpSync("../../schemas", "dist/schemas", { recursive: true });
cpSync("templates", "dist/templates", { recursive: true });

// A scaffolded plugin gets core's types and conformance checks from this copy, so it builds without a registry of ours.
const vendor = "dist/templates/shared/plugin/vendor";
mkdirSync(vendor);
const tarball = execFileSync("npm", ["pack", "../core", "--silent", "--pack-destination", vendor], {
  encoding: "utf8",
});
renameSync(`${vendor}/${tarball.trim()}`, `${vendor}/bounded-loops-core.tgz`);
