//! Writes `docs/reference.md` and `docs/catalog.md` from the tables, and sees to it that every row has a test.

use std::collections::HashSet;
use std::fmt::Write;
use std::fs;

use super::{Context, Field, Keyword, Keywords, sets};
use crate::ast::{Binder, Bound, Definitions, Statement};
use crate::catalog::{BrushKind as B, Sheet, Term};
use crate::diagnostic::all_of;
use crate::source::FileId;
use crate::syntax;

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

const GROUPS: [(&str, Keywords); 6] = [
    ("every statement", Keywords::ALL),
    ("brushes", sets::BRUSHES),
    ("maps", sets::MAPS),
    ("people", sets::HUMANS),
    ("buildings", sets::BUILDINGS),
    ("trees", sets::TREES),
];

fn cell(text: &str) -> String {
    text.trim().replace('|', "\\|")
}

fn describe(statements: Keywords) -> String {
    let (mut names, mut named) = (Vec::new(), Keywords::NONE);
    for (name, group) in GROUPS {
        if group.iter().all(|keyword| statements.has(keyword) && !named.has(keyword)) {
            names.push(name.into());
            named = named.union(group);
        }
    }
    all_of(
        names
            .into_iter()
            .chain(statements.iter().filter(|&keyword| !named.has(keyword)).map(Keyword::describe)),
    )
}

fn page() -> Result<String, std::fmt::Error> {
    let mut page = String::from(
        "# Reference\n\nEvery statement and option, generated from the compiler's tables. [The language](language.md) \
         explains how they fit\ntogether. `[…]` may be left out. The brushes that have a picture are in [the catalog](catalog.md).\n",
    );
    let sections = [
        ("At the top level", Context::Game),
        ("In a map or a stamp", Context::Map),
        ("In a sketch", Context::Sketch),
        ("In a `generate`", Context::Generator),
        ("Only after a sketch's key", Context::Key),
        ("In a trigger or a script", Context::Script),
        ("In a `choose`", Context::Answers),
        ("In a ferry", Context::Ferry),
    ];
    for (heading, context) in sections {
        writeln!(page, "\n## {heading}\n\n| Statement | Meaning |\n| --- | --- |")?;
        for keyword in
            Keyword::IN_TABLE.iter().filter(|keyword| keyword.row().stands_in.first() == Some(&context))
        {
            writeln!(page, "| `{}` | {} |", cell(&keyword.usage()), cell(keyword.row().doc))?;
        }
    }
    writeln!(
        page,
        "\n## Options\n\nMaps are {}. People are {}.\n",
        describe_each(sets::MAPS),
        describe_each(sets::HUMANS)
    )?;
    writeln!(page, "| Option | Of | Meaning |\n| --- | --- | --- |")?;
    for field in Field::options(Keywords::ALL) {
        writeln!(
            page,
            "| `{}` | {} | {} |",
            cell(&field.usage()),
            describe(field.row().on),
            cell(field.row().doc)
        )?;
    }
    Ok(page)
}

fn describe_each(statements: Keywords) -> String {
    all_of(statements.iter().map(Keyword::describe))
}

#[test]
fn the_reference_page_is_current() {
    crate::generated::assert_current("docs/reference.md", &page().unwrap());
}

fn catalog() -> Result<String, std::fmt::Error> {
    let mut page = String::from(
        "# Catalog\n\nThe brushes that have a picture, generated from the compiler's table. Buildings and things go by \
         their top left\ncorner, and the rest take an area. [The language](language.md#painting) has the rules.\n",
    );
    for (heading, kinds) in [
        ("Ground", &[B::Ground, B::Water][..]),
        ("Plants and patches", &[B::Grass, B::Plant, B::Patch]),
        ("Objects of one tile", &[B::Object]),
        ("Trees", &[B::Tree]),
        ("Buildings", &[B::Building, B::Center, B::Mart]),
        ("Things", &[B::Thing]),
    ] {
        writeln!(page, "\n## {heading}\n\n| Brush | Is |\n| --- | --- |")?;
        for brush in Keywords::brushes(kinds).iter() {
            writeln!(page, "| `{}` | {} |", brush.word(), cell(brush.row().doc))?;
        }
    }
    writeln!(page, "\n## Sheets\n\nThese are for `paint … sheet`. Frames count from 0, eight to a row.\n")?;
    writeln!(page, "| Sheet | Frames |\n| --- | --- |")?;
    for sheet in Sheet::ALL {
        writeln!(page, "| `{}` | {} |", sheet.word(), sheet.frames())?;
    }
    Ok(page)
}

#[test]
fn the_catalog_page_is_current() {
    crate::generated::assert_current("docs/catalog.md", &catalog().unwrap());
}

fn note(statement: &Statement, keywords: &mut HashSet<Keyword>, fields: &mut HashSet<Field>) {
    statement.walk(&mut |statement| {
        keywords.insert(statement.keyword);
        fields
            .extend(statement.entries.iter().filter(|entry| entry.value.is_some()).map(|entry| entry.field));
    });
}

#[test]
fn every_statement_and_option_is_in_a_language_case() {
    let (mut keywords, mut fields) = (HashSet::new(), HashSet::new());
    for topic in fs::read_dir(format!("{PROJECT}/tests/language")).unwrap() {
        let cases = fs::read_to_string(topic.unwrap().path()).unwrap();
        for source in
            cases.split("=== ").filter_map(|case| Some(case.split_once('\n')?.1.split_once("\n---\n")?.0))
        {
            let tree = syntax::parse(FileId::default(), source, Keyword::is_declaration, &mut Vec::new());
            let definitions = Definitions::of(tree.lines.iter().map(|line| (line, source)));
            for line in &tree.lines {
                let statements = Binder::new(source, &definitions, &mut Bound::default()).top_level(line);
                statements.iter().for_each(|statement| note(statement, &mut keywords, &mut fields));
            }
        }
    }
    assert_eq!(
        Vec::from_iter(Keyword::IN_TABLE.iter().filter(|keyword| !keywords.contains(keyword))),
        [&Keyword::City; 0]
    );
    assert_eq!(Vec::from_iter(Field::ALL.iter().filter(|field| !fields.contains(field))), [&Field::At; 0]);
}
