export { languageOf, type SyntaxNode, stringValue } from "../../syntax/node.ts";
export { parse } from "../../syntax/parse.ts";
