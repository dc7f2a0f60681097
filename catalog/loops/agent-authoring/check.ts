import { checked, checkUnique, defineChecker, type Field, type Form, forms, misspelt } from "@bounded-loops/kit";

const BUILT_IN = `Agent AskUserQuestion Bash Edit Glob Grep LS MultiEdit NotebookEdit Read Skill Task TodoWrite WebFetch
  WebSearch Write`.split(/\s+/);
const TOOL = /(?:[A-Z]\w*(?:\([^()]+\))?|mcp__[\w*-]+|\*)/.source;
const TOOLS = new RegExp(`^${TOOL}(?:,\\s*${TOOL})*$`);

const respelt = (tools: string) =>
  tools.replace(/\([^()]*\)|[\w-]+/g, (name) => (name.startsWith("(") ? name : (misspelt(name, BUILT_IN) ?? name)));

const tools: Field = {
  wanted: "tool names separated by commas, such as Read, Grep, Bash(git diff:*)",
  accepts: (text) => TOOLS.test(text) && forms.text().accepts(text) && respelt(text) === text,
  split: (text) => text.match(/[^\s,;|()]+(?:\([^()]*\))?/g)?.filter((word) => word !== "and") ?? [],
  read: ({ text }) => respelt(text),
};

export default defineChecker(async ({ input, settings }) => {
  const agents = await input("agent").records({
    names: { name: [], description: [] },
    required: settings.list("required"),
    exact: true,
  });
  const named = forms.oneOf(settings.list("models"));
  const model: Form = {
    ...named,
    wanted: `${named.wanted}, or a full model id`,
    accepts: (text) => named.accepts(text) || /^\S*claude-\S+$/.test(text),
  };
  for (const agent of agents) {
    agent.check({
      name: { ...forms.slug(), misnamed: ["agent name", "agent", "title"] },
      description: { ...forms.text(), misnamed: ["desc", "summary", "when to use"] },
      tools: { ...tools, misnamed: ["allowed-tools", "tool"] },
      disallowedTools: tools,
      model: { ...model, misnamed: ["model name"] },
      permissionMode: forms.oneOf(["default", "acceptEdits", "auto", "dontAsk", "bypassPermissions", "plan"]),
      maxTurns: forms.integer(1),
      memory: forms.oneOf(["user", "project", "local"]),
      background: forms.boolean,
    });
  }
  checkUnique(agents, "name");
  return checked(agents.length, "agent");
});
