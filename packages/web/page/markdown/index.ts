export { Diff } from "./diff.tsx";
export { Markdown } from "./markdown.tsx";
