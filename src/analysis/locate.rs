//! Turns findings, which know only the city, into diagnostics that say where they are in the input.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use super::allow::Allowed;
use super::poison::Poisoned;
use super::written;
use crate::catalog::Layer;
use crate::check::{self, Finding, Site};
use crate::city::read::Repair;
use crate::city::{City, FieldPath, Labels};
use crate::diagnostic::render::SHOWN_OF_A_CODE;
use crate::diagnostic::{Basis, Code, Diagnostic, Location, Related};
use crate::lower::{Located, Origins};
use crate::saves::Keys;
use crate::source::Span;

/// Finding who painted a tile means searching its map's strokes, which is not worth it in a flood.
const MOST_PAINTERS: usize = 2000;

pub struct Locator<'a> {
    city: &'a City,
    labels: &'a Labels,
    /// How many diagnostics of each code there are. No map is drawn for those that a report leaves out.
    drawn: RefCell<HashMap<Code, usize>>,
}

impl<'a> Locator<'a> {
    pub fn new(city: &'a City, labels: &'a Labels) -> Self {
        Self { city, labels, drawn: RefCell::default() }
    }

    pub fn in_source(
        &self,
        findings: Vec<Finding>,
        origins: &Origins,
        poisoned: &Poisoned,
        allowed: &Allowed,
        keys: &Keys,
    ) -> Vec<Diagnostic> {
        let mut painters_left = MOST_PAINTERS;
        let mut painter = |site: &Site| {
            let (map, tile, layer) = site.painted_tile()?;
            painters_left = painters_left.checked_sub(1)?;
            // A picture that was painted raw is the cause of the collision that it lacks.
            origins.painter(map, tile, layer).or_else(|| origins.painter(map, tile, Layer::Decor)).cloned()
        };
        let mut seen = HashSet::new();
        let mut diagnostics = Vec::new();
        let findings = written::of_written_conditions(findings, origins);
        for mut finding in findings
            .into_iter()
            .filter(|finding| poisoned.trusts(finding.code().basis(), finding.site.map.map(|map| map.0)))
        {
            // A tile that no statement painted has nothing in the source to point at.
            let mut others = Vec::new();
            finding.others.retain(|(site, _)| {
                let place = if site.painted_tile().is_some() {
                    painter(site)
                } else {
                    Some(origins.locate(&site.path))
                };
                let is_placed = place.is_some();
                others.extend(place);
                is_placed
            });
            let stands_in = others.first().filter(|_| finding.site.painted_tile().is_some()).cloned();
            let own =
                painter(&finding.site).or(stands_in).unwrap_or_else(|| origins.locate(&finding.site.path));
            let places: Vec<Located> = [own].into_iter().chain(others).collect();
            let is_in_doubt = finding.code().basis() != Basis::Nothing
                && places.iter().any(|place| poisoned.touches_statement(place.statement));
            let appearance = places[0].appearance(finding.code(), places[0].span);
            let spans = places.iter().flat_map(Located::chain).map(|place| place.span);
            let is_allowed = allowed.silences(finding.code(), spans.chain(appearance));
            // Copies of one statement, such as the branches of an `and`, are one mistake.
            let tile = finding.site.tile.filter(|_| {
                !matches!(finding.code().basis(), Basis::Itself | Basis::Nothing)
                    && (finding.site.painted_tile().is_none() || finding.code() == Code::Unfinishable)
            });
            // One ledge can cost several quests. The last place is the quest's.
            let quest =
                places.last().filter(|_| finding.code() == Code::LosableQuest).map(|place| place.span);
            let mistake = (finding.code(), places[0].span, appearance, tile, quest);
            if is_in_doubt || is_allowed || !seen.insert(mistake) {
                continue;
            }
            let mut diagnostic = self.place(finding, |path| keys.written_path(path));
            diagnostic.span = Some(places[0].span);
            for (related, place) in diagnostic.related.iter_mut().zip(&places[1..]) {
                related.span = Some(place.span);
            }
            diagnostic.related.retain(|related| related.span != Some(places[0].span));
            written::add(&mut diagnostics, places[0].traced(diagnostic), &places);
        }
        diagnostics
    }

    /// `in_file` says where a value of the city stands in its JSON.
    pub fn in_json(
        &self,
        findings: Vec<Finding>,
        in_file: &dyn Fn(&FieldPath) -> FieldPath,
        poisoned: &Poisoned,
    ) -> Vec<Diagnostic> {
        let is_trusted = |finding: &Finding| {
            let is_in_doubt = |site: &Site| {
                finding.code().basis() != Basis::Nothing && poisoned.touches_object(&in_file(&site.path))
            };
            poisoned.trusts(finding.code().basis(), finding.site.map.map(|map| map.0))
                && !finding.sites().any(is_in_doubt)
                && !written::may_be_generated(finding)
        };
        findings.into_iter().filter(is_trusted).map(|finding| self.place(finding, in_file)).collect()
    }

    pub fn repair(&self, repair: &Repair) -> Diagnostic {
        self.place(check::of_repair(repair), FieldPath::clone)
    }

    fn place(
        &self,
        Finding { mut diagnostic, site, others, view }: Finding,
        in_file: impl Fn(&FieldPath) -> FieldPath,
    ) -> Diagnostic {
        let location = |site: &Site| Location {
            path: Some(in_file(&site.path).to_string())
                .filter(|path| !path.is_empty() && !path.contains(FieldPath::EXITS)),
            map: site.map.and_then(|map| map.of(&self.labels.maps).cloned()),
            map_index: site.map.map(|map| map.0),
            tile: site.tile.map(|tile| (tile.x, tile.y)),
        };
        diagnostic.location = location(&site);
        let related = others.iter().map(|(site, message)| Related {
            message: message.clone(),
            location: location(site),
            ..Related::default()
        });
        diagnostic.related.extend(related);
        let mut drawn = self.drawn.borrow_mut();
        let count = drawn.entry(diagnostic.code).or_default();
        *count += 1;
        if let Some((spot, marks)) = view.filter(|_| *count <= SHOWN_OF_A_CODE) {
            diagnostic.excerpt = check::excerpt(&self.city.maps[spot.map], spot.at, &marks);
        }
        diagnostic
    }
}

pub fn span_of(site: &Site, origins: &Origins) -> Span {
    let painter = site.painted_tile().and_then(|(map, tile, layer)| origins.painter(map, tile, layer));
    painter.map_or_else(|| origins.locate(&site.path).span, |painter| painter.span)
}
