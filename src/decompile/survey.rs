//! What is worked out about each map once, for all drafts.

use super::doors::{self, Doorway};
use super::exits::{self, Exit};
use super::looks::Unstyled;
use super::names::Names;
use super::paint::{self, Coat, Given, Plan, Site};
use super::people;
use crate::ast::Keyword;
use crate::catalog::{Layer, MapKind, Theme};
use crate::city::{City, Map, OUTSIDE, Point, Rect};
use crate::lower;

/// Half of the bytes that all the Mist of a game may take.
const MOST_PAINTING: usize = 2 << 20;

pub struct Survey {
    pub keyword: Keyword,
    pub theme: Option<Theme>,
    pub region: Option<Point>,
    pub exits: Vec<Exit>,
    pub doors: Vec<Doorway>,
    pub given: Given,
    pub plan: Plan,
}

impl Survey {
    /// The city has its sheets resolved.
    pub fn of_all(city: &City, names: &Names) -> Vec<Self> {
        Self::of_some(city, names, &|_| true)
    }

    /// Only some maps get a plan to paint them.
    pub fn of_some(city: &City, names: &Names, is_planned: &dyn Fn(usize) -> bool) -> Vec<Self> {
        let Unstyled { city, styles, mut plain } = Unstyled::of(city);
        let city = &city;
        let exits = exits::find(city);
        let regions = exits::regions(city, &exits);
        let mut surveys = Vec::new();
        for (index, (exits, doors)) in exits.into_iter().zip(doors::find(city, names)).enumerate() {
            let (map, keyword) = (&city.maps[index], keyword(city, index));
            let theme = styles[index].theme;
            let given = given(city, map, (keyword, theme), &exits, &doors);
            let mut plan =
                if is_planned(index) { paint::plan(map, &given) } else { Plan::of(None, Vec::new()) };
            plan.add_plain(std::mem::take(&mut plain[index]));
            surveys.push(Self { keyword, theme, region: regions[index], exits, doors, given, plan });
        }
        keep_within_limit(&mut surveys);
        surveys
    }

    /// The building that a door belongs to.
    pub fn site_of(&self, door: usize) -> Option<Site> {
        self.plan.coats.iter().find_map(|coat| match *coat {
            Coat::Door(position, site) if position == door => site,
            _ => None,
        })
    }
}

/// Abandons the longest plans until the rest fit. The files of `extra`s may be larger than the source.
fn keep_within_limit(surveys: &mut [Survey]) {
    let mut plans: Vec<_> = surveys.iter_mut().map(|survey| &mut survey.plan).collect();
    plans.sort_by_cached_key(|plan| plan.bytes());
    let mut bytes = 0;
    for plan in plans {
        bytes += plan.bytes();
        if bytes > MOST_PAINTING {
            plan.abandon();
        }
    }
}

pub(super) fn keyword(city: &City, index: usize) -> Keyword {
    match &city.maps[index] {
        _ if index == OUTSIDE => Keyword::City,
        map if map.outdoor => Keyword::Map,
        map if map.kind == Some(MapKind::Cave) => Keyword::Cave,
        _ => Keyword::Room,
    }
}

fn given(
    city: &City,
    map: &Map,
    (keyword, theme): (Keyword, Option<Theme>),
    exits: &[Exit],
    doors: &[Doorway],
) -> Given {
    // `gate STEP` paints the step's position, which is not its number if an `extra` sets that.
    let in_place = city.story.iter().zip(1..).filter(|&(step, n)| step.n == n);
    let gates: Vec<_> = in_place.map(|(step, _)| step.n.unsigned_abs()).collect();
    let ways =
        exits.iter().map(|exit| exit.opening.tiles).chain(doors.iter().map(|door| Rect::tile(door.at)));
    let signs = map.npcs.iter().filter(|npc| people::has_post(map, npc));
    Given {
        usual_floor: lower::usual_floor(theme),
        is_room: matches!(keyword, Keyword::Room | Keyword::Cave),
        doors: doors.iter().map(|door| door.at).collect(),
        exits: exits.iter().map(|exit| exit.opening).collect(),
        gated: ways.filter(|&tiles| gate_on(map, tiles, &gates).is_some()).collect(),
        sign_posts: signs.map(|sign| Rect::tile(sign.at)).collect(),
        zones: u32::try_from(city.zones.len()).unwrap_or(u32::MAX),
        gates,
    }
}

/// The position of the step that closes all of some tiles, if it is among the `gates` that have a name.
pub fn gate_on(map: &Map, tiles: Rect, gates: &[u32]) -> Option<usize> {
    let gate = map[Layer::Gate].get(tiles.origin);
    let closes_all = gates.contains(&gate) && tiles.points().all(|at| map[Layer::Gate].get(at) == gate);
    closes_all.then(|| gate as usize - 1)
}
