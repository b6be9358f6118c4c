use serde::Serialize;

use super::fields::{self, FieldChange};
use crate::city::{FieldPath, Point, Rect};
use crate::decompile::Part;

/// One thing that was added, removed or changed.
#[derive(Serialize)]
pub struct Change {
    pub kind: Kind,
    pub subject: Subject,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map: Option<String>,
    #[serde(flatten)]
    pub tile: Option<Point>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub areas: Vec<Area>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<FieldChange>,
    /// The file and line of the statement in the old source.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mist: Option<String>,
    /// What it is in the old city, and in the new.
    #[serde(skip)]
    pub earlier: Option<FieldPath>,
    #[serde(skip)]
    pub part: Option<Part>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Added,
    Removed,
    Changed,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    Game,
    Step,
    Quest,
    Zone,
    Map,
    Tiles,
    Door,
    Person,
    Trigger,
}

#[derive(Serialize)]
pub struct Area {
    x: i32,
    y: i32,
    width: i32,
    height: i32,
}

impl From<Rect> for Area {
    fn from(Rect { origin, size }: Rect) -> Self {
        Self { x: origin.x, y: origin.y, width: size.width, height: size.height }
    }
}

impl Change {
    pub fn new(kind: Kind, subject: Subject, message: String) -> Self {
        let (areas, fields) = (Vec::new(), Vec::new());
        Self {
            kind,
            subject,
            message,
            map: None,
            tile: None,
            areas,
            fields,
            source: None,
            mist: None,
            earlier: None,
            part: None,
        }
    }

    pub fn added(subject: Subject, what: &str, part: Part) -> Self {
        Self { part: Some(part), ..Self::new(Kind::Added, subject, format!("added {what}")) }
    }

    pub fn removed(subject: Subject, what: &str) -> Self {
        Self::new(Kind::Removed, subject, format!("removed {what}"))
    }

    /// `None` if no field differs.
    pub fn changed(subject: Subject, what: &str, fields: Vec<FieldChange>, part: Part) -> Option<Self> {
        let message = format!("changed {what}: {}", fields::in_words(&fields)?);
        Some(Self { fields, part: Some(part), ..Self::new(Kind::Changed, subject, message) })
    }
}
