//! The way from Mist to a city.

use std::collections::{HashMap, HashSet};

use super::allow::Allowed;
use super::files::Files;
use super::imports::Parser;
use super::outcome::Suppression;
use super::poison::Poisoned;
use super::{Analysis, Input, Settings, json_text, load};
use crate::ast::values::Extra;
use crate::ast::{Allowance, Binder, Bound, Definitions, Keyword, Observer, Statement};
use crate::check;
use crate::city::Json;
use crate::desugar::desugar;
use crate::diagnostic::{Code, Diagnostic, Poison};
use crate::lower::{self, Extras, Generators};
use crate::resolve::{self, Program};
use crate::source::{FileId, Loader, Span, Spanned};
use crate::syntax::Tree;

pub fn run(
    main: FileId,
    loader: &dyn Loader,
    settings: &Settings,
    analysis: &mut Analysis,
    done: &mut dyn FnMut(&'static str),
) {
    let Analysis { sources, diagnostics, .. } = analysis;
    let Parser { mut files, trees, lines, imported } =
        Parser::run(Files::new(main, loader, settings, sources, diagnostics), main);
    done("parse");

    let (statements, mut bound) = bind(&files, &trees, &lines, settings.for_editor);
    analysis.words = bound.observer.take().unwrap_or_default().words;
    analysis.words.sort_by_key(|&(span, _)| span);
    let extras = read_extras(&mut files, &bound.extras);
    let is_whole = files.is_whole;
    done("bind");

    let mut report = bound.diagnostics.clone();
    let is_sound = is_whole
        && diagnostics.iter().chain(&report).all(|found| found.code.poison() != Some(Poison::Layout));
    let desugared = desugar(&statements, &bound, &mut report);
    let program =
        Program { desugared: &desugared, bound: &bound, is_whole, is_sound, start: Span::new(main, 0..0) };
    let mut staffed_rooms = Vec::new();
    let (game, mut names) = resolve::resolve(&program, &mut staffed_rooms, &mut report);
    done("resolve");

    let reseed = settings.reseed.as_ref().map(|(map, seed)| (map.as_str(), *seed));
    let generators = Generators { memo: &settings.memo, reseed };
    let fork = |work: &(dyn Fn() + Sync)| match &settings.workshop {
        Some(workshop) => workshop.join(&mut || work(), work),
        None => work(),
    };
    let mut lowered = lower::lower(&game, &mut names, &extras, generators, &fork, &mut report);
    lowered.city.updated = settings.updated;
    report.extend(names.diagnostics());
    report.extend(resolve::unused(&game, &names, &bound));
    if settings.for_editor {
        analysis.links = names.links();
    }
    done("lower");

    // What a garbled line keeps from being reported is still a hole.
    let poisoned = Poisoned::of_source(
        diagnostics.iter().chain(&report),
        &bound.holes,
        &statements,
        &lowered.origins,
        lowered.city.maps.len(),
    );
    diagnostics.extend(once_each(report, &trees));
    let allowed = Allowed::new(&bound.allowances, &imported);
    diagnostics.retain(|found| {
        poisoned.trusts(found.code.basis(), None) && !allowed.silences(found.code, found.spans())
    });
    let repairs = lowered
        .repairs
        .iter()
        .map(|(span, repair)| Diagnostic { span: Some(*span), ..check::of_repair(repair).diagnostic });
    diagnostics.extend(
        once_each(repairs.collect(), &[]).filter(|found| !allowed.silences(found.code, found.spans())),
    );
    // What is left of a game that was cut short is not worth checking.
    let is_cut_short = !is_whole || diagnostics.iter().any(|found| found.code == Code::TooLarge);
    let is_whole =
        diagnostics.iter().all(|found| !found.code.leaves_hole() && found.code != Code::MapsOverlap);
    analysis.suppression = (!is_cut_short).then_some(Suppression { poisoned, allowed, is_whole });
    (analysis.labels, analysis.origins) = (lowered.labels, lowered.origins);
    (analysis.city, analysis.trees, analysis.statements) = (lowered.city, trees, statements);
}

/// Only the files of a game and their trees.
pub fn outline(input: Input, loader: &dyn Loader, settings: &Settings) -> Analysis {
    let mut analysis = Analysis::default();
    if let Some(main) = load::main_file(input, loader, settings, &mut analysis) {
        let files = Files::new(main, loader, settings, &mut analysis.sources, &mut analysis.diagnostics);
        analysis.trees = Parser::run(files, main).trees;
    }
    analysis
}

/// Definitions can be used above their declaration, so they are gathered before anything is bound.
fn bind(files: &Files, trees: &[Tree], lines: &[(usize, usize)], observes: bool) -> (Vec<Statement>, Bound) {
    let lines = || {
        lines.iter().map(|&(tree, line)| (&trees[tree].lines[line], &files.sources[trees[tree].file].text))
    };
    let definitions = Definitions::of(lines().map(|(line, text)| (line, text.as_str())));
    let mut bound = Bound::default();
    bound.observer = observes.then(Observer::default);
    let statements: Vec<_> = lines()
        .flat_map(|(line, text)| Binder::new(text, &definitions, &mut bound).top_level(line))
        .collect();
    bound.diagnostics.extend(definitions.refusal());
    // The outside map of a `game` is there for its title, and nobody is meant to reach it.
    for game in statements.iter().filter(|statement| statement.keyword == Keyword::Game) {
        let codes = [Code::UnreachableMap, Code::Unreachable, Code::NeverReached];
        bound.allowances.extend(codes.map(|code| Allowance { code, within: game.span }));
    }
    let garbled = trees.iter().flat_map(|tree| &tree.garbled).map(|&line| files.sources.text(line));
    let words = garbled
        .flat_map(|line| line.split(|character: char| !character.is_alphanumeric() && character != '_'));
    bound.lost_names.extend(words.map(String::from));
    (statements, bound)
}

fn read_extras(files: &mut Files, extras: &[Extra]) -> Extras {
    let mut by_file: HashMap<FileId, Option<lower::ExtraJson>> = HashMap::new();
    let mut read = |extra: &Extra| {
        let Spanned { value: text, span } = &extra.text;
        if !extra.from_file {
            let json = Json::parse(text).map_err(|error| {
                files.report.push(
                    json_text::to_file_error(&error)
                        .at(*span)
                        .help("a string needs quotes of its own: `\"\\\"text\\\"\"`"),
                )
            });
            return Some((json.ok()?, text.len()).into());
        }
        let file = files.data(Spanned::new(text, *span))?;
        let parse = || {
            let json = json_text::parse(file, files.sources)
                .map_err(|error| files.report.push(error.related(*span, "the file is read here")));
            Some((json.ok()?, files.sources[file].text.len()).into())
        };
        by_file.entry(file).or_insert_with(parse).clone()
    };
    extras.iter().filter_map(|extra| Some((extra.text.span, read(extra)?))).collect()
}

/// Drops what is said of a garbled line, and what a stamp or a copied branch made the stages say again.
fn once_each(report: Vec<Diagnostic>, trees: &[Tree]) -> impl Iterator<Item = Diagnostic> {
    let mut garbled: Vec<Span> = trees.iter().flat_map(|tree| &tree.garbled).copied().collect();
    garbled.sort();
    let mut seen = HashSet::new();
    report.into_iter().filter(move |diagnostic| {
        let is_garbled = diagnostic.span.is_some_and(|span| span.before().is_within(&garbled));
        // Past one limit, others follow.
        let span = diagnostic.span.filter(|_| diagnostic.code != Code::TooLarge);
        !is_garbled && seen.insert((diagnostic.code, span, diagnostic.location.path.clone()))
    })
}
