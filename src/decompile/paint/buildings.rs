//! Recognises buildings, and gives each its door.

use super::{Canvas, Coat};
use crate::catalog::{Brush, Layer, Picture, Piece};
use crate::city::{Point, Rect};
use crate::lower::Paint;

/// A building where it stands.
#[derive(Clone, Copy)]
pub struct Site {
    pub word: &'static str,
    pub corner: Point,
    building: &'static Picture,
}

impl Site {
    pub fn footprint(&self) -> Rect {
        self.building.size().at(self.corner)
    }

    fn door(&self) -> Point {
        self.corner + self.building.door().map(Piece::offset).unwrap_or_default()
    }

    /// Whether it is there, with at most a quarter of it painted over.
    fn stands(&self, canvas: &Canvas) -> bool {
        let (footprint, decor) = (self.footprint(), &canvas.target[Layer::Decor]);
        canvas.target.bounds().encloses(footprint)
            && self.building.at(self.corner).filter(|&(at, piece)| decor.get(at) != piece.tile).count() * 4
                <= footprint.size.tiles()
    }
}

/// In reading order. A building is looked for by two opposite corners, in case one is hidden.
pub fn find(canvas: &Canvas) -> Vec<Site> {
    let mut sites = Vec::new();
    for (word, building) in Brush::buildings() {
        for piece in building.pieces.first().into_iter().chain(building.pieces.last()) {
            let (anchors, offset) = (canvas.wanted(Layer::Decor, piece.tile), piece.offset());
            let found = anchors.points().map(|anchor| Site { word, corner: anchor - offset, building });
            sites.extend(found.filter(|site| site.stands(canvas)));
        }
    }
    sites.sort_by_key(|site| (site.corner.y, site.corner.x));
    sites.dedup_by_key(|site| site.corner);
    sites
}

/// Doors keep their order, since the engine lands a player at the first door back.
pub fn paint(canvas: &mut Canvas, mut sites: Vec<Site>) {
    let mut coats = Vec::new();
    for (door, &at) in canvas.given.doors.iter().enumerate() {
        let site = sites.iter().position(|site| site.door() == at).map(|position| sites.remove(position));
        coats.push(Coat::Door(door, site));
    }
    coats.extend(sites.into_iter().map(Coat::Building));
    for coat in coats {
        if let Coat::Door(_, Some(site)) | Coat::Building(site) = coat {
            canvas.apply(Paint::Building(site.building), &[site.footprint()]);
        }
        canvas.coats.push(coat);
    }
}
