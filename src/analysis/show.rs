//! An analysed game as the previews take it.

use std::path::Path;

use super::{Analysis, Settings};
use crate::check::Site;
use crate::check::context::Context;
use crate::diagnostic::Verdict;
use crate::diagnostic::render::Report;
use crate::engine::MapId;
use crate::preview::Selection;
use crate::preview::page::{Background, Page, Routes, Source};
use crate::prove::{Budget, Itinerary, Solved, Walkthrough};
use crate::source::Span;

/// How much of a statement's first line the page quotes.
const LONGEST_QUOTE: usize = 200;

impl Analysis {
    pub(crate) fn context(&self) -> Context<'_> {
        Context::new(&self.played().city, &self.played().labels)
    }

    /// A few words on how long a map's puzzle is.
    pub(crate) fn puzzle_headline(&self, map: MapId) -> Option<String> {
        let context = self.context();
        (map.0 < context.world.boards.len())
            .then(|| Solved::at_a_glance(&context, map, Budget::new(1, None)).headline())?
    }

    /// This plays the game again, which can take seconds.
    pub(crate) fn walkthrough(
        &self,
        verdict: Verdict,
        itinerary: Itinerary,
        settings: &Settings,
    ) -> Option<Walkthrough> {
        matches!(verdict, Verdict::Safe | Verdict::Softlock | Verdict::Undecided)
            .then(|| Walkthrough::of(&self.context(), itinerary, settings.budget()))?
    }

    /// For a page. One that follows edits is `in_a_hurry`, and leaves a hard puzzle open.
    pub(crate) fn routes(&self, verdict: Verdict, settings: &Settings, in_a_hurry: bool) -> Routes {
        let (context, solve) = (self.context(), if in_a_hurry { Solved::in_a_hurry } else { Solved::of });
        let maps = MapId::enumerate(&context.city.maps);
        let puzzles = maps.filter(|(_, content)| verdict != Verdict::NotRun && Solved::is_puzzle(content));
        Routes {
            walkthrough: self.walkthrough(verdict, Itinerary::default(), settings),
            puzzles: puzzles.map(|(map, _)| (map, solve(&context, map, settings.budget()))).collect(),
        }
    }

    pub(crate) fn page(&self, selection: &Selection, report: &Report, routes: &Routes) -> Page {
        let statement_of = |site: &Site| {
            let painter =
                site.painted_tile().and_then(|(map, tile, layer)| self.origins.painter(map, tile, layer));
            (!self.is_json).then(|| {
                painter.map_or_else(|| self.origins.locate(&site.path).statement, |painter| painter.statement)
            })
        };
        let background = Background {
            verdict: report.verdict,
            diagnostics: report.shown().0,
            routes,
            statement_of: &statement_of,
            strokes_of: &|map| self.origins.strokes_of(map),
            quote: &|span| self.quote(span),
        };
        Page::of(selection, &background)
    }

    /// A file's name from the game's own folder on, so that a page which is passed on says nothing of the
    /// author's disk.
    pub(crate) fn name_in_game(&self, name: &str) -> String {
        let folder = Path::new(&self.main_file).parent().unwrap_or(Path::new(""));
        Path::new(name).strip_prefix(folder).map_or(name.into(), |rest| rest.display().to_string())
    }

    fn quote(&self, span: Span) -> Source {
        let source = &self.sources[span.file];
        let position = |offset: usize| {
            let line = source.line_index(offset);
            [
                line + 1,
                source
                    .text
                    .get(source.line_bytes(line).start..offset)
                    .unwrap_or_default()
                    .encode_utf16()
                    .count(),
            ]
        };
        let line = &source.text[source.line_bytes(source.line_index(span.bytes().start))];
        let text = if line.len() > LONGEST_QUOTE {
            self.sources.text(span).lines().next().unwrap_or_default()
        } else {
            line.trim()
        };
        Source {
            file: self.name_in_game(&source.name),
            start: position(span.bytes().start),
            end: position(span.bytes().end),
            text: text.chars().take(LONGEST_QUOTE).collect(),
        }
    }
}
