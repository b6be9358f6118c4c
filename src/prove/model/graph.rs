//! Plays every move from every place that a player might get to, on a symbolic save.

use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::draft::Draft;
use super::edge::{Decision, Edge, Label, Move, Notes, Role};
use super::layout::{Layout, Part};
use super::places::{Boulders, Node, NodeId, Phase, Places};
use super::precision::{Doubt, Level, Precision};
use super::probe::{Probe, Run, Setting};
use super::strays::{Absence, Stray, fights_at_once};
use super::{Quantity, Relevance, Variables};
use crate::catalog::Dir;
use crate::city::Point;
use crate::engine::{Body, MapId, NpcId, Pose, Question, Visit, World};
use crate::prove::Budget;
use crate::prove::symbolic::{Change, Transfers, Update};

/// In a game with more maps than this, nobody is followed until an answer hangs on them.
const FEW_MAPS: usize = 6;
/// Where someone who is taken to be away can neither answer nor see.
const OFF_THE_MAP: Point = Point::new(-9, -9);

pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// For each node, the positions of the edges that leave it.
    pub exits: Vec<Range<u32>>,
    pub layouts: Vec<Layout>,
    pub variables: Variables,
    pub transfers: Transfers,
}

/// A map that has too many states for its budget.
pub struct TooLarge(pub MapId);

pub(super) struct Builder<'b, 'c> {
    pub world: &'b World<'c>,
    pub relevance: &'b Relevance,
    pub precision: &'b mut Precision,
    budget: Budget<'b>,
    pub layouts: &'b [Layout],
    pub places: Places,
    /// For each map.
    pub strays: Vec<Vec<Stray>>,
    new_strays: BTreeSet<(NpcId, Absence)>,
    draft: Draft,
    transfers: Transfers,
    /// Those of the node that is being expanded, and the position of each.
    edges: Vec<Edge>,
    known: FxHashMap<(NodeId, Label, Notes, Move), usize>,
    has_sparred: bool,
    /// For each map, how many more runs it may take.
    runs_left: Vec<u64>,
}

/// A move that is about to be played.
#[derive(Clone)]
pub(super) struct Attempt {
    pub action: Move,
    pub starts: Vec<(Point, Dir)>,
    pub provoked: Option<usize>,
    /// Strays who are taken to be out of the way.
    pub absent: Vec<usize>,
    /// Those whose walks are taken to end anywhere.
    pub diverted: Vec<usize>,
    /// The positions among the map's strays of those who are taken to be away.
    pub supposed: Vec<usize>,
    pub is_hunt: bool,
}

impl Attempt {
    pub fn anywhere(action: Move) -> Self {
        let (starts, absent, diverted, supposed) = Default::default();
        Self { action, starts, provoked: None, absent, diverted, supposed, is_hunt: false }
    }

    pub fn from(at: Point, dir: Dir, action: Move) -> Self {
        Self { starts: vec![(at, dir)], ..Self::anywhere(action) }
    }
}

impl Graph {
    pub fn new(
        world: &World,
        relevance: &Relevance,
        precision: &mut Precision,
        budget: Budget,
    ) -> Result<Self, TooLarge> {
        let layouts: Vec<_> = MapId::range(world.city.maps.len())
            .map(|map| Layout::new(world, relevance, precision, map))
            .collect();
        let is_never_followed = |id: NpcId, part: Part| {
            let (person, is_assumed) = (world.person(id), layouts[id.map].level == Level::Assumed);
            is_assumed && part.can_move && person.body == Body::Figure
                || person.npc.roams() && !part.roams
                || part.is_extra && !part.is_forgettable
        };
        // A stray who is found later has their map played again, so those who are likely are there from the start.
        let absences = |id: NpcId| {
            let (layout, person) = (&layouts[id.map], world.person(id));
            let part = layout.parts[id.index];
            let unseen = Absence::Unseen(if fights_at_once(person) { Role::Lure } else { Role::Play });
            let is_leader = person.npc.has_team()
                && person.npc.watches()
                && part.matters
                && !part.drifts_unseen
                && !part.is_followed;
            let all = [
                is_never_followed(id, part).then_some(Absence::Near),
                (part.drifts_unseen && layout.can_interfere(world, id)).then_some(unseen),
                (is_leader && !person.npc.is_understudy()).then_some(Absence::Adrift),
            ];
            all.into_iter().flatten().map(move |absence| (id, absence))
        };
        let mut builder = Builder {
            world,
            relevance,
            precision,
            budget,
            layouts: &layouts,
            places: Places::new(),
            strays: layouts.iter().map(|_| Vec::new()).collect(),
            new_strays: world.npc_ids().flat_map(absences).collect(),
            draft: Draft::new(Variables::new(world, relevance)),
            transfers: Transfers::new(),
            edges: Vec::new(),
            known: FxHashMap::default(),
            has_sparred: false,
            // A large map has that many more tiles to step on, whatever else it has.
            runs_left: world
                .city
                .maps
                .iter()
                .map(|map| budget.runs() + 16 * map.size.tiles() as u64)
                .collect(),
        };
        let mut all: Vec<Vec<Edge>> = Vec::new();
        while all.len() < builder.places.nodes.len() || !builder.new_strays.is_empty() {
            // Each new stray may give its map's nodes more moves.
            let maps = builder.admit_strays();
            for (id, edges) in (0..).map(NodeId).zip(&mut all).filter(|(id, _)| id.is_place()) {
                if maps.contains(&builder.places.nodes[id.index()].phase.map) {
                    *edges = builder.expand(id)?;
                }
            }
            while all.len() < builder.places.nodes.len() {
                all.push(builder.expand(NodeId(all.len() as u32))?);
            }
        }
        let (mut edges, mut exits) = (Vec::with_capacity(all.iter().map(Vec::len).sum()), Vec::new());
        for own in all {
            exits.push(edges.len() as u32..(edges.len() + own.len()) as u32);
            edges.extend(own);
        }
        let Builder { places, draft, transfers, .. } = builder;
        Ok(Self { nodes: places.nodes, edges, exits, layouts, variables: draft.variables, transfers })
    }
}

impl Builder<'_, '_> {
    /// Gives their maps.
    fn admit_strays(&mut self) -> BTreeSet<MapId> {
        let ids = std::mem::take(&mut self.new_strays);
        for &(id, absence) in &ids {
            self.strays[id.map].push(Stray::new(self.world, &self.layouts[id.map], id, absence));
            if absence == Absence::Adrift {
                self.draft.variables.add(Quantity::Adrift(id), 1);
            }
        }
        ids.into_iter().map(|(id, _)| id.map).collect()
    }

    fn note_stray(&mut self, id: NpcId, absence: Absence) {
        if self.strays[id.map].iter().all(|own| (own.id, own.absence) != (id, absence)) {
            self.new_strays.insert((id, absence));
        }
    }

    fn expand(&mut self, id: NodeId) -> Result<Vec<Edge>, TooLarge> {
        let node = self.places.nodes[id.index()].clone();
        self.known.clear();
        // A glance settles most puzzles.
        if id.is_place() && self.starts_puzzle(&node) && !self.precision.surveys.contains_key(&node.spot()) {
            self.precision.survey(
                self.world,
                self.layouts,
                &[node.spot()],
                self.budget,
                self.budget.glance(),
            );
        }
        let mut attempts = VecDeque::from(self.attempts(id, &node));
        let has_hunt = attempts.iter().any(|attempt| attempt.is_hunt && attempt.action == Move::Walk);
        while let Some(attempt) = attempts.pop_front() {
            attempts.extend(self.play(id, &node, &attempt)?);
        }
        if std::mem::take(&mut self.has_sparred) && !has_hunt && id.is_place() {
            self.play(id, &node, &Attempt::anywhere(Move::Spar))?;
        }
        Ok(std::mem::take(&mut self.edges))
    }

    /// Adds an edge for each way that a move can play out, and gives the variants of it that strays call for.
    fn play(&mut self, from: NodeId, node: &Node, attempt: &Attempt) -> Result<Vec<Attempt>, TooLarge> {
        let map = match attempt.action {
            Move::Continue(spot) => spot.map,
            _ if from.is_place() => node.phase.map,
            _ => self.world.start().map,
        };
        let (world, relevance, layouts) = (self.world, self.relevance, self.layouts);
        let (at, facing) = attempt.starts.first().copied().unwrap_or((node.at, Dir::Down));
        let (layout, mut blockers) = (&layouts[map], Vec::new());
        let (mut walkers, mut is_led) = (BTreeSet::new(), false);
        loop {
            self.runs_left[map] = self.runs_left[map].checked_sub(1).ok_or(TooLarge(map))?;
            self.draft.clear();
            let setting = Setting {
                map,
                is_careful: matches!(attempt.action, Move::Shove(_)),
                provoked: attempt.provoked,
                is_loose: node.is_loose() || layout.level == Level::Assumed,
                bound: self.precision.survey_of(node.phase.boulders).map(|survey| &survey.entered),
                strays: &self.strays[map],
                diverted: &attempt.diverted,
                is_hunt: attempt.is_hunt,
                is_afloat: node.is_surfing && !relevance.can_lose_swimmer,
            };
            let mut probe =
                Probe { world, relevance, layout, setting, draft: &mut self.draft, run: Run::default() };
            let mut visit = node.visit(at, facing);
            probe.run.trodden.extend(layout.moves_player.then_some(at));
            let away = || attempt.absent.iter().chain(&attempt.diverted);
            for &index in away() {
                let npc = world.people[map][index].npc;
                visit.set_pose(Pose { at: OFF_THE_MAP, ..Pose::home(index, npc) }, npc);
            }
            for &index in &attempt.absent {
                probe.suppose_away(index);
            }
            probe.perform(node, &attempt.action, &mut visit);
            for &position in &attempt.supposed {
                probe.suppose(&setting.strays[position], None);
            }
            if !probe.draft.is_void {
                let is_stray = |&index: &usize| {
                    !layout.parts[index].is_forgettable
                        && setting.strays.iter().any(|stray| stray.id.index == index)
                };
                blockers.extend(probe.run.blocker.filter(|index| {
                    is_stray(index) && !blockers.contains(index) && !attempt.absent.contains(index)
                }));
                visit.poses.retain(|pose| away().all(|&index| index != pose.index));
                let phase = probe.arrive(node, &attempt.action, &mut visit, self.precision, layouts);
                let run = probe.run;
                self.has_sparred |= run.has_sparred;
                walkers.extend(&run.walkers);
                is_led |= run.is_led;
                self.land(from, attempt, run, phase, &visit);
            }
            if !self.draft.odometer.advance() {
                break;
            }
        }
        // A stray who was in the way may not be.
        let without =
            |blocker| Attempt { absent: [&attempt.absent[..], &[blocker]].concat(), ..attempt.clone() };
        Ok(blockers.into_iter().map(without).chain(self.detours(map, attempt, &walkers, is_led)).collect())
    }

    /// A walk goes otherwise than it was played if a stray is in its way, or if it starts or aims somewhere else.
    /// There is a variant for each stray who may be the cause, in which all who walk may end anywhere.
    fn detours(
        &self,
        map: MapId,
        attempt: &Attempt,
        walkers: &BTreeSet<usize>,
        is_led: bool,
    ) -> Vec<Attempt> {
        let layout = &self.layouts[map];
        let minds = |&index: &usize| {
            layout.parts.get(index).is_some_and(|part| part.can_move && part.minds_detours())
        };
        let diverted: Vec<_> = walkers.iter().copied().filter(minds).collect();
        if diverted.is_empty() || !attempt.diverted.is_empty() || layout.level == Level::Assumed {
            return Vec::new();
        }
        let variant = Attempt { diverted: diverted.clone(), ..attempt.clone() };
        if matches!(attempt.action, Move::Hail(..)) {
            return vec![variant];
        }
        let is_cause = |stray: &Stray| {
            diverted.iter().any(|&index| match index == stray.id.index {
                true => stray.absence == Absence::Adrift && (is_led || walkers.len() > 1),
                false => !layout.range(self.world, NpcId { map, index }).and(&stray.zone).is_empty(),
            })
        };
        let mut causes: Vec<_> =
            self.strays[map].iter().enumerate().filter(|(_, own)| is_cause(own)).collect();
        causes.sort_by_key(|(_, own)| own.absence);
        causes.dedup_by(|(_, own), (_, first)| own.is_like(first));
        causes
            .into_iter()
            .map(|(position, _)| Attempt { supposed: vec![position], ..variant.clone() })
            .collect()
    }

    /// Adds the edge of a run. If that forgets where someone is, it also adds the one that puts them back.
    fn land(
        &mut self,
        from: NodeId,
        attempt: &Attempt,
        Run { mut label, mut notes, decisions, unseen, restless, .. }: Run,
        mut phase: Phase,
        visit: &Visit,
    ) {
        let (world, precision, map) = (self.world, &*self.precision, phase.map);
        let bound = precision
            .survey_of(phase.boulders)
            .map(|own| if visit.force.is_some() { &own.entered } else { &own.stood });
        if bound.is_some_and(|tiles| !tiles.contains(visit.at)) {
            return;
        }
        let follows_lures = !precision.unlured.contains(&map);
        if label.role == Role::Lure && !follows_lures {
            return;
        }
        let is_asked_twice = |(position, own): (usize, &Decision)| {
            matches!(own, Decision::Answer(Question::Ask(_), _)) && decisions[..position].contains(own)
        };
        if visit.force.is_some() && decisions.iter().enumerate().any(is_asked_twice) {
            label.doubt = Some(Doubt::Spin(map));
        }
        let can_stray = |pose: &Pose| {
            let id = NpcId { map, index: pose.index };
            world.person(id).body == Body::Figure && !pose.lingers && !precision.follows(id)
        };
        let has_room = |phase: &Phase| {
            phase.boulders == Boulders::Still
                && world.city.maps.len() <= FEW_MAPS
                && self.places.has_room_for(phase)
        };
        notes.stray = phase
            .poses
            .iter()
            .rfind(|pose| can_stray(pose))
            .filter(|_| !has_room(&phase))
            .map(|pose| (pose.index, pose.at));
        let mut strays = unseen;
        strays.extend(
            phase
                .poses
                .extract_if(.., |pose| notes.stray.is_some() && can_stray(pose))
                .map(|pose| pose.index),
        );
        // A trainer who keeps winning could be lured all over the map, so as a rule only their first walk is followed.
        let has_moved = |id: &NpcId| {
            self.places.nodes[from.index()].phase.poses.iter().any(|pose| pose.index == id.index)
        };
        let winner = |own: &Decision| {
            if let Decision::Battle(id, _) = *own { id.filter(|_| own.is_defeat()) } else { None }
        };
        let mut lured = decisions.iter().filter_map(winner).find(has_moved).filter(|_| !notes.leaves);
        if lured.take_if(|id| precision.lures.contains(id)).is_some() {
            label.role = Role::Lure;
        }
        phase.poses.retain(|pose| lured.is_none_or(|id| id.index != pose.index));
        let is_forgotten = |index: &usize| phase.poses.iter().all(|pose| pose.index != *index);
        let diverted = attempt.diverted.iter().copied().filter(|_| !notes.leaves);
        let drifters =
            restless.into_iter().filter(is_forgotten).chain(diverted).map(|index| NpcId { map, index });
        let drifters: BTreeSet<_> = drifters.chain(lured).collect();
        label.transfer = self.draft.finish(&mut self.transfers);
        if let Some(&first) = drifters.first().filter(|_| follows_lures || label.role < Role::Mishap) {
            for &id in &drifters {
                self.note_stray(id, Absence::Adrift);
                let var = self.draft.variables.add(Quantity::Adrift(id), 1);
                self.draft.set(var, 1);
            }
            let label = Label {
                transfer: self.draft.finish(&mut self.transfers),
                role: if label.role >= Role::Mishap { Role::Lure } else { label.role },
                doubt: label.doubt.filter(|own| own.is_far_fetched()).or(Some(Doubt::Adrift(first))),
                ..label
            };
            self.add(
                from,
                attempt,
                (label, Notes { stray: None, ..notes }, decisions.clone()),
                phase.clone(),
                visit,
            );
        }
        if lured.is_some() || !strays.is_empty() {
            for &index in &strays {
                self.note_stray(NpcId { map, index }, Absence::Near);
            }
            if visit.force.is_none() && visit.is_surfing == world.boards[map].surf.contains(visit.at) {
                let fresh = Phase { map, ..Phase::default() };
                let saved = self.draft.variables.get(Quantity::Saved).map(|var| Update {
                    change: Some(Change::to(Variables::SAVED_ELSEWHERE)),
                    ..Update::guard(var, 0, Variables::SAVED_ELSEWHERE)
                });
                let mut updates: Vec<_> =
                    self.transfers[label.transfer].iter().copied().chain(saved).collect();
                let label = Label {
                    role: label.role.max(Role::Escape),
                    transfer: self.transfers.intern(&mut updates),
                    ..label
                };
                let notes = Notes { reloads: true, stray: None, ..notes };
                self.add(from, attempt, (label, notes, decisions.clone()), fresh, visit);
            }
            let Some(&index) = strays.last().filter(|_| lured.is_none()) else { return };
            label.doubt = label.doubt.or(Some(Doubt::Aside(NpcId { map, index })));
        }
        self.add(from, attempt, (label, notes, decisions), phase, visit);
    }

    fn add(
        &mut self,
        from: NodeId,
        attempt: &Attempt,
        (label, notes, decisions): (Label, Notes, Vec<Decision>),
        phase: Phase,
        visit: &Visit,
    ) {
        let to = self.places.find(
            self.world,
            &self.layouts[phase.map],
            self.precision.survey_of(phase.boulders),
            phase,
            visit,
        );
        let changes = self.transfers.changes_anything(label.transfer);
        if to == from && !changes && notes.trigger.is_none() {
            return;
        }
        let label = Label { is_waste: label.is_waste && changes, ..label };
        let position =
            *self.known.entry((to, label, notes, attempt.action.clone())).or_insert(self.edges.len());
        match self.edges.get_mut(position) {
            Some(edge) if edge.decisions == decisions && edge.starts.last() != attempt.starts.last() => {
                edge.starts.extend(&attempt.starts);
            }
            Some(_) => {}
            None => {
                let (action, starts) = (attempt.action.clone(), attempt.starts.clone());
                self.edges.push(Edge { from, to, label, action, starts, decisions, notes });
            }
        }
    }
}
