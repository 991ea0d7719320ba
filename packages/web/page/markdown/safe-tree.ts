import type { Element, ElementContent, Nodes, Properties } from "hast";
import type { Nodes as Source } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { defaultHandlers, type Handlers, toHast } from "mdast-util-to-hast";
import { gfm } from "micromark-extension-gfm";
import { escapeControls } from "../format.ts";
import { fenceBareDiffs, startsAsDiff } from "./diff-lines.ts";

/**
 * Markdown as a tree of elements that can neither run nor load anything. Raw HTML, and a link that
 * is not to the web or to mail, stay as they were written. An image becomes a link. A code block
 * is a `pre` whose only child is its text.
 */
export function safeTree(markdown: string): Nodes {
  const source = fenceBareDiffs(escapeControls(markdown));
  const tree = fromMarkdown(source, {
    extensions: [gfm({ singleTilde: false }), { disable: { null: LEFT_AS_TEXT } }],
    mdastExtensions: [gfmFromMarkdown()],
  });
  const asWritten = ({ position }: Source) =>
    lines(source.slice(position?.start.offset, position?.end.offset));

  const handlers: Handlers = {
    text: (_, node) => lines(node.value),
    link: (state, node) => (isSafe(node.url) ? link(node.url, state.all(node)) : asWritten(node)),
    image: (_, node) =>
      isSafe(node.url) ? link(node.url, lines(`Image: ${node.alt || node.url}`)) : asWritten(node),
    // A message's headings are no part of the page's outline.
    heading: (state, node) => element("p", { className: [`h${node.depth}`] }, state.all(node)),
    code: (_, { lang, value }) => {
      const diff = lang ? /^(diff|patch)$/i.test(lang) : startsAsDiff(value);
      return element("pre", { className: diff ? ["diff"] : [] }, [{ type: "text", value }]);
    },
    table: (state, node) =>
      element("div", { className: ["table"], tabIndex: 0 }, [defaultHandlers.table(state, node)]),
    listItem: (state, node, parent) => {
      const item = defaultHandlers.listItem(state, { ...node, checked: null }, parent);
      if (typeof node.checked !== "boolean") return item;
      const first = item.children.find(
        (child) => child.type === "element" && child.tagName === "p",
      );
      const holder = first?.type === "element" ? first : item;
      holder.children.unshift(...lines(node.checked ? "☑ " : "☐ "));
      return item;
    },
  };
  return toHast(tree, { handlers });
}

/** A link definition would hide its text, and a footnote's link would change the page's URL. */
const LEFT_AS_TEXT = [
  "htmlFlow",
  "htmlText",
  "definition",
  "gfmFootnoteDefinition",
  "gfmFootnoteCall",
  "gfmPotentialFootnoteCall",
];

function isSafe(url: string): boolean {
  return /^(https?:\/\/|mailto:)/i.test(url);
}

function link(href: string, children: ElementContent[]): Element {
  const rel = ["noopener", "noreferrer"];
  return element("a", { href, title: href, target: "_blank", rel }, children);
}

function element(tagName: string, properties: Properties, children: ElementContent[]): Element {
  return { type: "element", tagName, properties, children };
}

/**
 * Keeps line breaks, as a chat does. Escapes again, since entities such as `&#x202e;` are now
 * decoded.
 */
function lines(text: string): ElementContent[] {
  return escapeControls(text)
    .split("\n")
    .flatMap((value, index): ElementContent[] =>
      index === 0 ? [{ type: "text", value }] : [element("br", {}, []), { type: "text", value }],
    );
}
