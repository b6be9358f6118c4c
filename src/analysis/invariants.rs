//! What holds for any bytes, beside that nothing panics. The fuzz targets and the tests of their findings
//! share it.

use std::io;
use std::path::Path;

use super::{Analysis, Failure, Input, Settings, analyze, decompile, format_text};
use crate::ast::Keyword;
use crate::city::share;
use crate::decompile::Arrangement;
use crate::diagnostic::render::Format;
use crate::preview::{Selection, Sheets, graph, text};
use crate::source::{FileId, MemoryLoader};
use crate::syntax;

/// Gives what was found not to hold.
pub type Invariant = fn(&[u8]) -> Result<(), String>;

/// Each by the name of its fuzz target.
pub const INVARIANTS: [(&str, Invariant); 6] = [
    ("parser", only_spaces_are_lost),
    ("compile", a_compiled_city_reads_back),
    ("formatter", formatting_settles_and_keeps_the_city),
    ("json", |bytes| is_reported_as_text(&analyzed("town.json", bytes))),
    ("share_code", a_share_code_holds_its_bytes),
    ("decompiler", a_city_comes_back_or_is_refused),
];

fn ensure(holds: bool, otherwise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

fn analyzed(name: &str, bytes: &[u8]) -> Analysis {
    let (mut loader, mut settings) = (MemoryLoader::default(), Settings::default());
    loader.insert(name, bytes);
    settings.advice = true;
    analyze(Input::File(Path::new(name)), &loader, &settings)
}

fn city_of(analysis: &Analysis) -> Option<Vec<u8>> {
    let mut json = Vec::new();
    analysis.write_city(&mut json).ok().map(|()| json)
}

fn only_spaces_are_lost(bytes: &[u8]) -> Result<(), String> {
    let text = String::from_utf8_lossy(bytes);
    let is_space = |between: &str| {
        between
            .chars()
            .all(|letter| letter != '\n' && letter.is_whitespace() || "\u{200b}\u{feff}".contains(letter))
    };
    let (mut errors, mut end) = (Vec::new(), 0);
    for token in syntax::parse(FileId::default(), &text, Keyword::is_declaration, &mut errors).tokens {
        let between = text.get(end..token.span.bytes().start).ok_or("tokens overlap")?;
        ensure(is_space(between) || !errors.is_empty(), "text is lost between tokens")?;
        end = token.span.bytes().end;
    }
    ensure(is_space(&text[end..]) || !errors.is_empty(), "text is lost at the end")
}

fn is_reported_as_text(analysis: &Analysis) -> Result<(), String> {
    let mut shown = analysis.report(Format::Human) + &analysis.report(Format::Short);
    let context = analysis.context();
    if context.world.is_playable() {
        shown += &text::render(
            &Selection { sheets: Sheets::NONE, context: &context, map: None, moment: None, after: None },
            false,
        );
        shown.extend([graph::of_story(&context), graph::of_maps(&context)]);
    }
    ensure(
        !shown.contains(|letter: char| letter.is_control() && letter != '\n'),
        "a control character is shown",
    )?;
    serde_json::from_str::<serde::de::IgnoredAny>(&analysis.report(Format::Json))
        .map(drop)
        .map_err(|cause| cause.to_string())
}

fn a_compiled_city_reads_back(bytes: &[u8]) -> Result<(), String> {
    let analysis = analyzed("town.mist", bytes);
    is_reported_as_text(&analysis)?;
    let Some(json) = city_of(&analysis).filter(|_| !may_allow_errors(bytes)) else { return Ok(()) };
    let read = analyzed("town.json", &json);
    ensure(read.is_ok() && read.verdict == analysis.verdict, &read.report(Format::Short))
}

/// An author may allow an error, and that is not carried into the city. UTF-16 would hide the word.
fn may_allow_errors(source: &[u8]) -> bool {
    source.windows(5).any(|word| word == b"allow") || source.contains(&0)
}

fn formatting_settles_and_keeps_the_city(bytes: &[u8]) -> Result<(), String> {
    let text = String::from_utf8_lossy(bytes);
    let Some(formatted) = format_text(&text) else { return Ok(()) };
    ensure(format_text(&formatted).as_ref() == Some(&formatted), "formatting again changes it")?;
    let [before, after] = [&*text, &formatted].map(|text| city_of(&analyzed("town.mist", text.as_bytes())));
    ensure(before == after, "formatting changes the city")
}

fn a_share_code_holds_its_bytes(bytes: &[u8]) -> Result<(), String> {
    let code = share::encode(bytes).map_err(|cause: io::Error| cause.to_string())?;
    let decoded = share::find(&code).and_then(|code| share::decode(code, bytes.len()));
    ensure(decoded.as_deref() == Some(bytes), "a code does not hold what was put in")?;
    is_reported_as_text(&analyzed("code.txt", bytes))
}

fn a_city_comes_back_or_is_refused(bytes: &[u8]) -> Result<(), String> {
    let city = analyzed("town.json", bytes).city;
    if city.maps.is_empty() {
        return Ok(());
    }
    match decompile(city, &Arrangement::Stream) {
        Ok(files) => ensure(
            format_text(&files[0].text).as_ref() == Some(&files[0].text),
            "the source is not formatted",
        ),
        Err(Failure::Refused(_)) => Ok(()),
        Err(Failure::Rejected(source)) => Err(source.report(Format::Human)),
        Err(Failure::Differs(_)) => Err("the source gives another game".into()),
    }
}
