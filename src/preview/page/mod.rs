//! Gathers all that the page shows, and puts it into the page.

mod data;

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

pub use data::{Page, Source};

use super::art::Sprite;
use super::layout::{Layout, Placement};
use super::picture::{Atlas, sky_over};
use super::things::{self, Thing};
use super::{Moment, Selection};
use crate::catalog::Layer;
use crate::check::Site;
use crate::check::subject::Subject;
use crate::city::{Rect, TileSet};
use crate::diagnostic::{Diagnostic, Verdict};
use crate::engine::StepId;
use crate::prove::Walkthrough;
use crate::source::Span;
use data::{Area, MapView, MomentView, Opening, Overlay, Pin, Stop, ThingView, ZoneView};

/// Built from `web/`, and checked in so that installing needs no Node.
const TEMPLATE: &str = include_str!("../../../web/dist/page.html");
const PLACEHOLDER: &str = "\"THE GAME\"";

/// What the page has to know beside the city.
pub struct Background<'b> {
    pub verdict: Verdict,
    pub diagnostics: Vec<&'b Diagnostic>,
    pub walkthrough: Option<&'b Walkthrough>,
    /// The statement that made something, if the city has a source.
    pub statement_of: &'b dyn Fn(&Site) -> Option<Span>,
    /// What was painted on a map, in order.
    pub strokes_of: &'b dyn Fn(usize) -> Vec<(Span, Vec<Rect>)>,
    pub quote: &'b dyn Fn(Span) -> Source,
}

fn area(Rect { origin, size }: Rect) -> Area {
    [origin.x, origin.y, size.width, size.height]
}

fn areas(tiles: &TileSet) -> Vec<Area> {
    tiles.rects().into_iter().map(area).collect()
}

struct Builder<'b, 'c> {
    subject: &'b Subject<'c>,
    background: &'b Background<'b>,
    atlas: Atlas<'b>,
    sources: Vec<Source>,
    quoted: BTreeMap<Span, usize>,
    /// For each map, its things and their views.
    things: Vec<Vec<(Thing, ThingView)>>,
    moments: Vec<MomentView>,
    reach: Vec<Vec<Area>>,
}

impl Page {
    pub fn of(selection: &Selection, background: &Background) -> Self {
        let subject = selection.subject;
        let mut builder = Builder {
            subject,
            background,
            atlas: Atlas::new(selection.sheets),
            sources: Vec::new(),
            quoted: BTreeMap::new(),
            things: Vec::new(),
            moments: Vec::new(),
            reach: vec![Vec::new(); subject.city.maps.len()],
        };
        let mut maps: Vec<_> = Layout::new(&subject.world, 0..subject.city.maps.len())
            .maps
            .iter()
            .map(|placed| builder.map(placed))
            .collect();
        let walkthrough = builder.story();
        let moment = selection.moment.as_ref().map(|moment| builder.moment(moment, selection.after));
        for (map, things) in maps.iter_mut().zip(builder.things.drain(..)) {
            map.things = things.into_iter().map(|(_, view)| view).collect();
        }
        let diagnostics = background.diagnostics.iter().map(|found| builder.pin(found)).collect();
        let bytes = |sprite: &Sprite| sprite.pixels.iter().flat_map(|pixel| pixel.0).collect::<Vec<_>>();
        Self {
            title: subject.city.maps[0].name.clone(),
            verdict: background.verdict.name(),
            meaning: background.verdict.meaning(),
            sprites: builder.atlas.sprites.iter().map(|sprite| STANDARD.encode(bytes(sprite))).collect(),
            maps,
            steps: subject.labels.steps.clone(),
            moments: builder.moments,
            walkthrough,
            diagnostics,
            sources: builder.sources,
            opening: Opening { map: selection.map, moment },
        }
    }

    pub fn to_html(&self) -> String {
        // With no `<` in it, no text of the author's can end the element that it stands in.
        let json = serde_json::to_string(self).unwrap_or_default().replace('<', "\\u003c");
        TEMPLATE.replacen(PLACEHOLDER, &json, 1)
    }
}

impl Builder<'_, '_> {
    fn source(&mut self, span: Span) -> usize {
        *self.quoted.entry(span).or_insert_with(|| {
            self.sources.push((self.background.quote)(span));
            self.sources.len() - 1
        })
    }

    fn source_of(&mut self, site: Option<&Site>) -> Option<usize> {
        (self.background.statement_of)(site?).map(|span| self.source(span))
    }

    fn map(&mut self, &Placement { map, area: place, .. }: &Placement) -> MapView {
        let (subject, content) = (self.subject, &self.subject.city.maps[map]);
        let zone = |(number, tiles): (u32, TileSet)| {
            let zone = number as usize - 1;
            Some(ZoneView {
                name: subject.labels.zones.get(zone)?.clone(),
                color: subject.city.zones[zone].color,
                areas: areas(&tiles),
            })
        };
        let strokes = (self.background.strokes_of)(map).into_iter();
        let things = things::of_map(subject, map).into_iter().map(|thing| self.thing(thing)).collect();
        self.things.push(things);
        MapView {
            name: subject.labels.maps[map].clone(),
            title: content.name.clone(),
            area: area(place),
            source: self.source_of(Some(&Site::map(map))),
            terrain: self
                .atlas
                .terrain(subject, map)
                .chunk_by(PartialEq::eq)
                .map(|run| [run[0], run.len()])
                .collect(),
            sky: sky_over(content)
                .into_iter()
                .map(|(tiles, figure)| Overlay { area: area(tiles), sprite: self.atlas.figure(figure) })
                .collect(),
            solid: areas(&subject.world.boards[map].solid),
            zones: content[Layer::Zone].tiles_by_number().into_iter().filter_map(zone).collect(),
            things: Vec::new(),
            strokes: strokes
                .map(|(span, rects)| (self.source(span), rects.into_iter().map(area).collect()))
                .collect(),
        }
    }

    fn thing(&mut self, thing: Thing) -> (Thing, ThingView) {
        let view = ThingView {
            kind: thing.kind,
            area: area(thing.area),
            text: thing.text.clone(),
            sprite: thing.figure.map(|figure| self.atlas.figure(figure)),
            hidden: thing.figure.is_some_and(|figure| figure.is_hidden()),
            presence: Vec::new(),
            watch: Vec::new(),
            to: thing.leads_to.map(|to| (to.map, to.at.x, to.at.y)),
            sight: thing.sight.clone(),
            source: self.source_of(thing.site.as_ref()),
        };
        (thing, view)
    }

    fn moment(&mut self, moment: &Moment, after: Option<StepId>) -> usize {
        let changed = moment
            .reach
            .iter()
            .flatten()
            .map(areas)
            .enumerate()
            .filter(|(map, now)| self.reach[*map] != *now);
        let reach: BTreeMap<_, _> = changed.collect();
        for (&map, now) in &reach {
            self.reach[map].clone_from(now);
        }
        let (world, position) = (&self.subject.world, self.moments.len());
        for (map, things) in self.things.iter_mut().enumerate() {
            for (thing, view) in things {
                let has_flipped = |flips: &[usize]| flips.len() % 2 == 1;
                if thing.is_there(world, map, moment) == has_flipped(&view.presence) {
                    view.presence.push(position);
                }
                if thing.is_watching(world, map, moment) != has_flipped(&view.watch) {
                    view.watch.push(position);
                }
            }
        }
        self.moments.push(MomentView {
            after,
            done: (0..moment.done.len()).filter(|&step| moment.done[step]).collect(),
            reach: moment.reach.as_ref().map(|_| reach),
        });
        self.moments.len() - 1
    }

    /// A moment for a new game and for each step, in the order of the walkthrough or else as written.
    fn story(&mut self) -> Vec<Stop> {
        let (subject, walkthrough) = (self.subject, self.background.walkthrough);
        let mut done = vec![false; subject.city.story.len()];
        self.moment(&Moment::new(subject, done.clone(), None), None);
        let mut complete = |steps: &[StepId]| {
            for &step in steps {
                done[step] = true;
            }
            steps.last().map_or(self.moments.len() - 1, |&last| {
                self.moment(&Moment::new(subject, done.clone(), Some(last)), Some(last))
            })
        };
        let Some(walkthrough) = walkthrough else {
            for step in (0..subject.city.story.len()).filter(|&step| subject.world.quest_of(step).is_none()) {
                complete(&[step]);
            }
            return Vec::new();
        };
        walkthrough
            .instructions()
            .iter()
            .map(|own| Stop {
                text: own.text.clone(),
                trails: own.trails.clone(),
                moment: complete(&own.steps),
            })
            .collect()
    }

    fn pin(&mut self, found: &Diagnostic) -> Pin {
        Pin {
            code: found.code.name(),
            severity: found.severity().name(),
            message: found.message.clone(),
            help: found.help.clone(),
            at: found.location.map_index.zip(found.location.tile).map(|(map, (x, y))| (map, x, y)),
            source: found.span.map(|span| self.source(span)),
            trace: found.trace.clone(),
            trails: found.trails.clone(),
        }
    }
}
