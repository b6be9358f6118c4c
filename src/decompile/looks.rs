//! Takes autotiling off a city, and finds the tiles that must be `plain` for it to come back the same.

use std::collections::BTreeSet;

use super::paint::rectangles;
use super::survey;
use crate::ast::sets;
use crate::autotile::{self, Style};
use crate::catalog::{Layer, Term, Theme};
use crate::city::{City, Map, Rect, TileSet};
use crate::lower;

/// Making a tile plain can change its neighbours, so it takes several rounds. The last gives up on a map.
const ROUNDS: usize = 4;

/// A city as its brushes paint it.
pub struct Unstyled {
    pub city: City,
    pub styles: Vec<Style>,
    /// For each map, the area of its `plain`.
    pub plain: Vec<Vec<Rect>>,
}

impl Unstyled {
    /// `wanted` has its sheets resolved.
    pub fn of(wanted: &City) -> Self {
        let style = |(index, map): (usize, &Map)| {
            let keyword = survey::keyword(wanted, index);
            let theme =
                sets::ROOMS.has(keyword).then(|| theme_of(map, lower::usual_theme(keyword, map.kind)));
            Style { theme: theme.flatten(), ..Style::default() }
        };
        let styles = wanted.maps.iter().enumerate().map(style).collect();
        let count = wanted.maps.len();
        let mut own = Self { city: wanted.clone(), styles, plain: vec![Vec::new(); count] };
        autotile::undo(&mut own.city);
        for round in 1..=ROUNDS {
            let mut styled = own.city.clone();
            autotile::apply(&mut styled, &own.styles, &|work| work());
            let mut is_done = true;
            for (index, (styled, wanted)) in styled.maps.iter().zip(&wanted.maps).enumerate() {
                let wrong = differences(styled, wanted);
                if !wrong.is_empty() {
                    is_done = false;
                    own.keep_plain(index, wanted, &wrong, round == ROUNDS);
                }
            }
            if is_done {
                break;
            }
        }
        own
    }

    fn keep_plain(&mut self, index: usize, wanted: &Map, wrong: &TileSet, all_of_it: bool) {
        let (map, style) = (&mut self.city.maps[index], &mut self.styles[index]);
        let (all, styled) = (TileSet::from(map.bounds()), differences(map, wanted).without(wrong));
        self.plain[index] = match all_of_it || styled.is_empty() {
            true => vec![map.bounds()],
            false => rectangles(&wrong.or(&style.plain), &all.without(&styled)),
        };
        style.plain = self.plain[index].iter().copied().collect();
        for layer in Layer::PICTURE {
            for at in map[layer].differences(&wanted[layer]).and(&style.plain).points() {
                map[layer].set(at, wanted[layer].get(at));
            }
        }
    }
}

/// The theme whose floor and walls a room has most of.
fn theme_of(map: &Map, usual: Option<Theme>) -> Option<Theme> {
    let ground = map[Layer::Ground].tiles_by_number();
    let count = |theme: Theme| {
        let own: BTreeSet<_> =
            theme.interior().wall_tiles().into_iter().chain([theme.interior().floor]).collect();
        own.iter().filter_map(|tile| ground.get(tile)).map(TileSet::count).sum::<usize>()
    };
    let best = Theme::ALL.iter().copied().max_by_key(|&theme| (count(theme), Some(theme) == usual));
    best.filter(|&theme| count(theme) > 0).or(usual)
}

fn differences(one: &Map, other: &Map) -> TileSet {
    Layer::PICTURE
        .iter()
        .fold(TileSet::default(), |all, &layer| all.or(&one[layer].differences(&other[layer])))
}
