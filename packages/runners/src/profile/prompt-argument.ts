/** Linux refuses to start a program with one argument over 128 KiB. */
const MAX_ARGUMENT = 100_000;

/** The prompt for a CLI that takes it only as an argument. If it cannot be one, this points to the `file` that holds it. */
export function promptArgument(prompt: string, file: string): string {
  if (Buffer.byteLength(prompt) > MAX_ARGUMENT || prompt.includes("\0")) {
    return `Your task is in the file ${file}. Read all of it, then do what it says.`;
  }
  // A first character such as - / or @ would make it a flag, a slash command or a file of arguments.
  return /^[\p{L}\p{N}#]/u.test(prompt) ? prompt : `Task:\n${prompt}`;
}
