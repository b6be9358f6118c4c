//! The last step of painting: it redraws the plain tiles of the brushes to fit what is round them.
//!
//! It changes only the three picture layers, and only tiles that it knows, so what an author paints by number
//! stays. [`undo`] gives the plain tiles back, which is how the decompiler finds the brushes.

mod canvas;
mod obstacles;
mod seams;
mod trees;

use canvas::Canvas;
use seams::Seams;

use crate::city::{City, TileSet};

/// What the source says about the looks of one map.
#[derive(Clone, Default)]
pub struct Style {
    /// The tiles to leave as they are.
    pub plain: TileSet,
}

pub fn apply(city: &mut City, styles: &[Style]) {
    let seams = Seams::of_all(city);
    for ((map, style), seams) in city.maps.iter_mut().zip(styles).zip(&seams) {
        let mut canvas = Canvas { map, plain: &style.plain };
        obstacles::draw(&mut canvas);
        trees::draw(&mut canvas, seams);
    }
}

/// The best guess at the city that [`apply`] was given.
pub fn undo(city: &mut City) {
    for map in &mut city.maps {
        obstacles::undo(map);
        trees::remove_crowns(map);
    }
    let seams = Seams::of_all(city);
    for (map, seams) in city.maps.iter_mut().zip(&seams) {
        trees::restore_round_trees(map, seams);
    }
}
