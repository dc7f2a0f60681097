// Hermes prints nothing until it ends, so each lap's fresh home gets a plugin that reports as the turn goes.

/** The plugin's name, and that of the only toolset the agent is given. */
export const METER = "bounded-loops";
/** The file in its home that takes the place of the tree's instructions. */
export const INSTRUCTIONS = "instructions.md";

const PLUGIN = String.raw`
import json, os, sys

from agent import aux_accounting, prompt_builder, subdirectory_hints
from agent.agent_runtime_helpers import extract_api_error_context
from agent.usage_pricing import normalize_usage
from toolsets import create_custom_toolset

# After 90 calls Hermes asks for a summary by a route that no plugin sees, so the turn ends before that.
MAX_CALLS = 89
refusal = {}


def emit(kind, **fields):
    sys.meter_output.write(json.dumps({"type": kind, **fields}, default=str) + "\n")


def report(response, model, api_mode, side):
    raw = getattr(response, "usage", None)
    if raw:
        used = normalize_usage(raw, api_mode=None if hasattr(raw, "prompt_tokens") else api_mode)
        emit("usage", side=side, model=model, tokens={
            "input": used.input_tokens, "output": used.output_tokens,
            "cacheRead": used.cache_read_tokens, "cacheWrite": used.cache_write_tokens})


# The post_api_request hook would miss replies that Hermes discards, such as those cut off at the length limit.
def on_call(request, next_call, model="", api_mode=None, api_call_count=0, **_):
    if api_call_count > MAX_CALLS:
        emit("answered", text="")
        os._exit(0)
    refusal.clear()
    try:
        response = next_call(request)
    except Exception as error:
        refusal.update(extract_api_error_context(getattr(error, "original", error)))
        raise
    report(response, model, api_mode, side=False)
    return response


def on_side_call(response, *_, **__):
    report(response, str(getattr(response, "model", "")), "anthropic_messages", side=True)


def on_error(error, reason=None, status_code=None, **_):
    try:
        resets_at = float(refusal["reset_at"])
    except (KeyError, ValueError):
        resets_at = None
    emit("error", reason=reason or "unknown", status=status_code if isinstance(status_code, int) else None,
         message=str(refusal.get("message") or error["message"])[:500], resets_at=resets_at)


def instructions(*_):
    file = os.path.join(os.environ["HERMES_HOME"], "${INSTRUCTIONS}")
    return open(file, encoding="utf-8").read() if os.path.exists(file) else ""


def register(ctx):
    # Standard output is kept for these events, so that nothing the model writes can pass for one.
    if not hasattr(sys, "meter_output"):
        sys.meter_output = os.fdopen(os.dup(1), "w", buffering=1)
        os.dup2(2, 1)
    ctx.register_middleware("llm_execution", on_call)
    ctx.register_hook("api_request_error", on_error)
    ctx.register_hook("pre_tool_call", lambda tool_name, args, **_: emit("tool", name=tool_name, input=args))
    ctx.register_hook("post_llm_call", lambda assistant_response, **_: emit("answered", text=assistant_response))
    # Side calls, such as the one that shortens a long conversation, have no hook but all pass through here.
    aux_accounting.record_aux_usage = on_side_call
    # These would read the tree, as the last lap left it.
    for loader in ["_load_hermes_md", "_load_agents_md", "_load_claude_md", "_load_cursorrules"]:
        setattr(prompt_builder, loader, instructions)
    subdirectory_hints.SubdirectoryHintTracker.check_tool_call = lambda *_: None
    # Hermes will not start without a toolset that it knows, so it cannot run unmetered if anything above fails.
    create_custom_toolset("${METER}", "Files and a shell", includes=["terminal", "file", "todo"])
`;

/** The plugin's files, by their paths in a Hermes home. */
export const METER_FILES = {
  [`plugins/${METER}/plugin.yaml`]: `name: ${METER}\nversion: "1"\n`,
  [`plugins/${METER}/__init__.py`]: PLUGIN,
};
