// Colours. They go by the shape of a line, so that no list of keywords is kept here.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const mist = StreamLanguage.define({
  name: "mist",
  startState: () => ({ startsStatement: true, depth: 0 }),
  token(stream, state) {
    state.startsStatement ||= stream.sol();
    if (stream.eatSpace()) return null;
    const isFirst = state.startsStatement;
    state.startsStatement = false;
    if (stream.match(/^\/\/.*/)) return "comment";
    if (stream.match(/^"(?:[^"\\]|\\.)*"?/) || (isFirst && stream.match(/^\|.*\|/))) return "string";
    if (stream.match(/^-?\d[\dx.,]*/)) return "number";
    if (stream.match(/^[\p{L}_][\p{L}\p{N}_]*/u)) return isFirst ? "keyword" : null;
    const sign = stream.next();
    state.startsStatement = sign === "{" || sign === "}" || sign === ";";
    state.depth = Math.max(0, state.depth + Number(sign === "{") - Number(sign === "}"));
    return null;
  },
  indent: ({ depth }, after, { unit }) => Math.max(0, depth - Number(after.startsWith("}"))) * unit,
  languageData: { commentTokens: { line: "//" }, indentOnInput: /^\s*\}$/, closeBrackets: { brackets: ["(", "{", '"'] } },
});

const kinds = ["keyword", "string", "number", "comment"] as const;
export const language = [mist, syntaxHighlighting(HighlightStyle.define(kinds.map((kind) => ({ tag: tags[kind], class: kind }))))];
