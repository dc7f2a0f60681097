/** The WebAssembly files, where their packages have them. The build copies each to NAME.wasm.gz beside `parse`. */
export const WASM_FILES = {
  runtime: "web-tree-sitter/web-tree-sitter.wasm",
  javascript: "tree-sitter-javascript/tree-sitter-javascript.wasm",
  typescript: "tree-sitter-typescript/tree-sitter-typescript.wasm",
  tsx: "tree-sitter-typescript/tree-sitter-tsx.wasm",
  python: "tree-sitter-python/tree-sitter-python.wasm",
  go: "tree-sitter-go/tree-sitter-go.wasm",
  rust: "tree-sitter-rust/tree-sitter-rust.wasm",
  java: "tree-sitter-java/tree-sitter-java.wasm",
  c: "tree-sitter-c/tree-sitter-c.wasm",
  shell: "tree-sitter-bash/tree-sitter-bash.wasm",
};
