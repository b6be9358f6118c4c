//! Writes the VS Code extension's TextMate grammar from the tables.
//!
//! It colours by the look of a word. The language server's semantic tokens then correct it where a name is
//! a keyword too.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Context, Field, Keyword, Keywords};
use crate::catalog::{Dir, Term};

const NAME: &str = r"[\p{L}_][\p{L}\p{M}\p{N}_]*(?:-+[\p{L}\p{N}_]+)*";
/// After the start of a line, a brace, a `;`, an `else` or a key's character.
const AT_START: &str = r#"(?:^|(?<=[{;])|(?<=else )|(?<=key "." ))\s*"#;

fn any_of<'w>(words: impl IntoIterator<Item = &'w str>) -> String {
    let words: BTreeSet<_> = words.into_iter().collect();
    format!(r"(?<![\w.-])({})(?![\w.]|-\w)", Vec::from_iter(words).join("|"))
}

fn statements(test: impl Fn(Keyword) -> bool) -> String {
    any_of(
        Keyword::all()
            .iter()
            .filter(|&&keyword| keyword.has_own_word() && test(keyword))
            .map(|keyword| keyword.word()),
    )
}

fn grammar() -> Value {
    let rule = |pattern: &str, scope: &str| json!({ "match": pattern, "name": format!("{scope}.mist") });
    let start = |pattern: String, scope: &str| {
        let captures = json!({ "1": { "name": format!("{scope}.mist") } });
        json!({ "match": format!("{AT_START}{pattern}"), "captures": captures })
    };
    let is_named =
        |keyword: Keyword| keyword.row().arguments.first().is_some_and(|first| first.field == Field::Name);
    let usages = Field::ALL.iter().flat_map(|field| field.row().usage.split([' ', '|', '[', ']', ',']));
    let fixed_words =
        usages.filter(|word| !word.is_empty() && word.chars().all(|letter| letter.is_ascii_lowercase()));
    let directions = Dir::ALL.iter().flat_map(|dir| [dir.word(), dir.compass()]);
    json!({
        "name": "Mist",
        "scopeName": "source.mist",
        "comment": "Generated from the compiler's vocabulary: run `MISTC_UPDATE=1 cargo test --lib`.",
        "patterns": [
            rule(r"^\s*\|.*\|", "markup.raw.sketch"),
            rule("//.*", "comment.line.double-slash"),
            {
                "begin": "\"",
                "end": "\"|$",
                "name": "string.quoted.double.mist",
                "patterns": [rule(r#"\\(["\\ntr]|u\{\h+\})"#, "constant.character.escape"), rule(r"\\.", "invalid.illegal.escape")],
            },
            {
                "match": format!(r"{AT_START}{}\s+({NAME})", statements(is_named)),
                "captures": { "1": { "name": "storage.type.mist" }, "2": { "name": "entity.name.type.mist" } },
            },
            start(statements(Keyword::is_brush), "support.function.brush"),
            start(statements(|keyword| keyword.stands_in(Context::Script)), "keyword.control.action"),
            start(statements(|_| true), "keyword.other.statement"),
            rule(&any_of(["and", "or", "not", "has", "else", "width", "chose"]), "keyword.operator.word"),
            rule(&any_of(Field::options(Keywords::ALL).map(Field::word)), "variable.parameter.option"),
            rule(&any_of(fixed_words.chain(directions).chain(["player", "narrator", "all"])), "constant.language"),
            rule(NAME, "meta.name"),
            rule(r"-?\d+(?:x\d+|\.\d+)?%?", "constant.numeric"),
            rule(r"->|\.\.|\+|-", "keyword.operator"),
        ],
    })
}

#[test]
fn the_textmate_grammar_is_current() {
    crate::generated::assert_current(
        "editors/vscode/syntaxes/mist.tmLanguage.json",
        &format!("{:#}\n", grammar()),
    );
}
