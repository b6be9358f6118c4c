//! Gathers all that the page shows, and puts it into the page.

mod data;
mod puzzle;

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

pub use data::{Page, Source};

use super::art::{Figure, Sprite};
use super::layout::{Layout, Placement};
use super::picture::{Atlas, sky_over};
use super::things::{self, Thing};
use super::{Moment, Selection};
use crate::catalog::{Dir, Layer, Term};
use crate::check::Site;
use crate::check::context::Context;
use crate::city::{Rect, TileSet};
use crate::diagnostic::render::RELATED_SHOWN;
use crate::diagnostic::{Diagnostic, Location, Trail, Verdict};
use crate::engine::{MapId, State, StepId};
use crate::play_mode::{Bundle, Scene};
use crate::prove::{Solved, Walkthrough};
use crate::source::Span;
use data::{
    Area, MapView, MomentView, Opening, Overlay, Pin, Play, RelatedPlace, Stop, ThingView, Turns, ZoneView,
};
use puzzle::Puzzle;

const PLACEHOLDER: &str = "\"THE GAME\"";

/// The part of a page that has to be searched for.
#[derive(Default)]
pub struct Routes {
    pub walkthrough: Option<Walkthrough>,
    pub puzzles: BTreeMap<MapId, Solved>,
}

/// What the page has to know beside the city.
pub struct Background<'b> {
    pub verdict: Verdict,
    pub diagnostics: Vec<&'b Diagnostic>,
    pub routes: &'b Routes,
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
    context: &'b Context<'c>,
    background: &'b Background<'b>,
    atlas: Atlas<'b>,
    sources: Vec<Source>,
    quoted: BTreeMap<Span, usize>,
    /// For each map, its things and their views.
    things: Vec<Vec<(Thing, ThingView)>>,
    moments: Vec<MomentView>,
    reach: Vec<Vec<Area>>,
    checkpoints: Vec<State>,
}

impl Page {
    pub fn of(selection: &Selection, background: &Background) -> Self {
        let context = selection.context;
        let mut builder = Builder {
            context,
            background,
            atlas: Atlas::new(selection.sheets),
            sources: Vec::new(),
            quoted: BTreeMap::new(),
            things: Vec::new(),
            moments: Vec::new(),
            checkpoints: Vec::new(),
            reach: vec![Vec::new(); context.city.maps.len()],
        };
        let mut maps: Vec<_> = Layout::new(&context.world, MapId::range(context.city.maps.len()))
            .maps
            .iter()
            .map(|placed| builder.map(placed))
            .collect();
        let mut walkthrough = builder.story();
        let moment = selection.moment.as_ref().map(|moment| builder.moment(moment, selection.after));
        for (map, things) in maps.iter_mut().zip(builder.things.drain(..)) {
            map.things = things.into_iter().map(|(_, view)| view).collect();
        }
        let diagnostics = background.diagnostics.iter().map(|found| builder.pin(found)).collect();
        let actions = context.world.action_ids().map(|id| builder.source_of(Some(&context.action_site(id))));
        let play = Play {
            actions: actions.collect(),
            player: builder.turns(Figure::player()),
            bundle: Bundle::pack(context.city, context.labels, &builder.checkpoints),
        };
        let bytes = |sprite: &Sprite| sprite.pixels.iter().flat_map(|pixel| pixel.0).collect::<Vec<_>>();
        Self {
            title: context.city.maps[0].name.clone(),
            verdict: background.verdict.name(),
            meaning: background.verdict.meaning(),
            sprites: builder.atlas.sprites.iter().map(|sprite| STANDARD.encode(bytes(sprite))).collect(),
            maps,
            steps: context.labels.steps.clone(),
            moments: builder.moments,
            ending: walkthrough.pop(),
            walkthrough,
            diagnostics,
            sources: builder.sources,
            opening: Opening { map: selection.map, moment, start: context.world.start().map },
            play,
        }
    }

    /// The page with no game in it, which asks its server for one.
    pub fn for_server(template: &str) -> String {
        template.replacen(PLACEHOLDER, "\"served\"", 1).replacen(
            "connect-src 'none'",
            "connect-src 'self'",
            1,
        )
    }

    /// `template` is the page that `web/` builds.
    pub fn to_html(&self, template: &str) -> String {
        // With no `<` in it, no text of the author's can end the element that it stands in.
        let json = serde_json::to_string(self).unwrap_or_default().replace('<', "\\u003c");
        template.replacen(PLACEHOLDER, &json, 1)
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
        let (context, content) = (self.context, &self.context.city.maps[map]);
        let zone = |(number, tiles): (u32, TileSet)| {
            let zone = number as usize - 1;
            Some(ZoneView {
                name: context.labels.zones.get(zone)?.clone(),
                color: context.city.zones[zone].color,
                areas: areas(&tiles),
            })
        };
        let strokes = (self.background.strokes_of)(map.0).into_iter();
        let things = things::of_map(context, map).into_iter().map(|thing| self.thing(thing)).collect();
        self.things.push(things);
        MapView {
            name: context.labels.maps[map].clone(),
            title: content.name.clone(),
            area: area(place),
            source: self.source_of(Some(&Site::map(map))),
            terrain: self
                .atlas
                .terrain(context, map)
                .chunk_by(PartialEq::eq)
                .map(|run| [run[0], run.len()])
                .collect(),
            sky: sky_over(content)
                .into_iter()
                .map(|(tiles, figure)| Overlay {
                    area: area(tiles),
                    sprite: self.atlas.figure(figure),
                    dark: matches!(figure, Figure::Darkness(_)),
                })
                .collect(),
            solid: areas(&context.world.boards[map].solid),
            zones: content[Layer::Zone].tiles_by_number().into_iter().filter_map(zone).collect(),
            things: Vec::new(),
            puzzle: self.background.routes.puzzles.get(&map).map(Puzzle::of),
            strokes: strokes
                .map(|(span, rects)| (self.source(span), rects.into_iter().map(area).collect()))
                .collect(),
        }
    }

    fn turns(&mut self, figure: Figure) -> Turns {
        Dir::ALL.iter().filter_map(|&dir| Some((dir, self.atlas.figure(figure.turned(dir)?)))).collect()
    }

    fn checkpoint(&mut self, state: State) -> usize {
        self.checkpoints.push(state);
        self.checkpoints.len() - 1
    }

    fn thing(&mut self, thing: Thing) -> (Thing, ThingView) {
        let view = ThingView {
            kind: thing.kind,
            area: area(thing.area),
            text: thing.text.clone(),
            sprite: thing.figure.map(|figure| self.atlas.figure(figure)),
            hidden: thing.figure.is_some_and(|figure| figure.is_hidden()),
            turns: thing.figure.map(|figure| self.turns(figure)).unwrap_or_default(),
            title: thing.title.clone(),
            npc: thing.npc,
            trigger: thing.trigger,
            gate: thing.gate,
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
        let (world, position) = (&self.context.world, self.moments.len());
        for (map, things) in (0..).map(MapId).zip(&mut self.things) {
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
        let checkpoint = self.checkpoint(moment.state.clone());
        self.moments.push(MomentView {
            after,
            checkpoint,
            done: StepId::range(moment.done.len()).filter(|&step| moment.done[step]).collect(),
            reach: moment.reach.as_ref().map(|_| reach),
        });
        self.moments.len() - 1
    }

    /// A moment for a new game and for each step, in the order of the walkthrough or else as written. The last
    /// stop follows the last instruction.
    fn story(&mut self) -> Vec<Stop> {
        let (context, world) = (self.context, &self.context.world);
        let mut done = vec![false; context.city.story.len()];
        self.moment(&Moment::new(context, done.clone(), None), None);
        let Some(instructions) = self.background.routes.walkthrough.as_ref().map(Walkthrough::instructions)
        else {
            for step in StepId::range(done.len()).filter(|&step| world.quest_of(step).is_none()) {
                done[step] = true;
                self.moment(&Moment::new(context, done.clone(), Some(step)), Some(step));
            }
            return Vec::new();
        };
        let mut stops = Vec::new();
        for own in instructions {
            stops.push(self.stop(&own.text, &own.trails, &own.before));
            for &step in &own.steps {
                done[step] = true;
            }
            if let Some(&last) = own.steps.last() {
                let state = State::clone(&own.after);
                self.moment(&Moment { state, ..Moment::new(context, done.clone(), Some(last)) }, Some(last));
            }
        }
        stops.extend(instructions.last().map(|last| self.stop("The story is finished.", &[], &last.after)));
        stops
    }

    fn stop(&mut self, text: &str, trails: &[Trail], state: &State) -> Stop {
        Stop {
            text: text.into(),
            trails: trails.to_vec(),
            moment: self.moments.len() - 1,
            checkpoint: self.checkpoint(state.clone()),
            scene: Scene::of(&self.context.world, state),
        }
    }

    fn pin(&mut self, found: &Diagnostic) -> Pin {
        let spot =
            |location: &Location| location.map_index.zip(location.tile).map(|(map, (x, y))| (map, x, y));
        let related = found.related.iter().take(RELATED_SHOWN).map(|related| RelatedPlace {
            message: related.message.clone(),
            at: spot(&related.location),
            source: related.span.map(|span| self.source(span)),
        });
        Pin {
            related: related.collect(),
            checkpoint: found
                .checkpoint
                .as_deref()
                .and_then(State::from_bytes)
                .map(|state| self.checkpoint(state)),
            code: found.code.name(),
            severity: found.severity().name(),
            message: found.message.clone(),
            help: found.help.clone(),
            at: spot(&found.location),
            source: found.span.map(|span| self.source(span)),
            trace: found.trace.clone(),
            trails: found.trails.clone(),
        }
    }
}
