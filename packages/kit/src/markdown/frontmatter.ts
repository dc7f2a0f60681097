/** The YAML or TOML at the top of a Markdown file, with the lines around it. */
export const FRONTMATTER =
  /^---[ \t]*\n(?=(?:#.*\n|[ \t]*\n)*[\w"'-]+:)[\s\S]*?\n(?:---|\.\.\.)[ \t]*(?:\n|$)|^\+\+\+[ \t]*\n[\s\S]*?\n\+\+\+[ \t]*(?:\n|$)/;
