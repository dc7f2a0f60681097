export { decodeText, MAX_TEXT_MB } from "../../formats/text.ts";
