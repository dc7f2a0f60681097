import path from "node:path";
import { readLoopPackage } from "@bounded-loops/core/internal/prepare";
import { readTextFile, TASK_BYTES } from "@bounded-loops/core/internal/system";
import {
  type McpServer,
  ResourceNotFoundError,
  ResourceTemplate,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { type Bl, read } from "./bl.ts";
import { failureOf } from "./failure.ts";
import { blFor, type ServerConfig } from "./tool.ts";
import { listCatalog, showLoop } from "./tools/loops.ts";

const NAME = /^\w[\w.-]*$/;

const LOOP_PARTS = {
  manifest: {
    description: "The loop.yaml of an installed or catalog loop",
    mimeType: "application/yaml",
    textOf: (dir: string) => readTextFile(path.join(dir, "loop.yaml"), TASK_BYTES),
  },
  prompt: {
    description: "The task that an installed or catalog loop gives its worker",
    mimeType: "text/markdown",
    textOf: (dir: string) => readLoopPackage(dir).prompt,
  },
};

export function registerResources(server: McpServer, config: ServerConfig): void {
  function fixed(name: string, uri: string, description: string, mimeType: string, text: (bl: Bl) => Promise<string>) {
    server.registerResource(name, `bounded-loops://${uri}`, { description, mimeType }, async ({ href }, context) => ({
      contents: [{ uri: href, mimeType, text: await text(blFor(config, context)) }],
    }));
  }

  const catalog = async (bl: Bl) => JSON.stringify(await listCatalog(bl));
  fixed("catalog", "catalog", "The loops that ship with bl", "application/json", catalog);
  for (const name of ["graph", "loop", "bounds"]) {
    const schema = (bl: Bl) => read(bl, { words: ["schema", name] });
    fixed(`${name}-schema`, `schema/${name}`, `The JSON Schema of ${name}.yaml`, "application/schema+json", schema);
  }

  async function folderOf(uri: string, name: unknown, context: ServerContext): Promise<string> {
    if (typeof name !== "string" || !NAME.test(name)) throw new ResourceNotFoundError(uri);
    const shown = await showLoop(blFor(config, context), name).catch((error) => {
      const { type, message } = failureOf(error);
      throw type === "Refused" ? new ResourceNotFoundError(uri, message) : error;
    });
    return shown.path;
  }

  for (const [part, { description, mimeType, textOf }] of Object.entries(LOOP_PARTS)) {
    server.registerResource(
      `loop-${part}`,
      new ResourceTemplate(`bounded-loops://loop/{name}/${part}`, { list: undefined }),
      { description, mimeType },
      async ({ href }, { name }, context) => ({
        contents: [{ uri: href, mimeType, text: textOf(await folderOf(href, name, context)) }],
      }),
    );
  }
}
