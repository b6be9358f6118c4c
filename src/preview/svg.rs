//! A picture as an SVG: a pattern for each sprite, and the shapes that it fills.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::art::{Color, Sprite, TILE, WHITE};
use super::picture::{BACKGROUND, Caption, LETTER, Patch, Picture};
use crate::city::Rect;

pub fn render(picture: &Picture) -> String {
    let mut svg = String::new();
    // Writing to a `String` cannot fail.
    let _ = write(picture, &mut svg);
    svg
}

fn write(picture: &Picture, out: &mut String) -> fmt::Result {
    let (width, height) = (picture.size.width * TILE, picture.size.height * TILE);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" shape-rendering="crispEdges">"#
    )?;
    writeln!(out, "<defs>")?;
    picture.atlas.sprites.iter().enumerate().try_for_each(|(id, sprite)| pattern(id, sprite, out))?;
    writeln!(out, r#"</defs><rect width="{width}" height="{height}" {}/>"#, fill(BACKGROUND))?;
    let mut shapes = vec![String::new(); picture.atlas.sprites.len()];
    picture.terrain.iter().try_for_each(|patch| outline(patch.area, TILE, &mut shapes[patch.sprite]))?;
    for (id, shape) in shapes.iter().enumerate().filter(|(_, shape)| !shape.is_empty()) {
        writeln!(out, r#"<path fill="url(#s{id})" d="{shape}"/>"#)?;
    }
    for Patch { area, sprite, text } in &picture.figures {
        write!(out, r#"<path fill="url(#s{sprite})" d=""#)?;
        outline(*area, TILE, out)?;
        writeln!(
            out,
            r#"">{}</path>"#,
            text.as_ref().map(|text| format!("<title>{}</title>", escaped(text))).unwrap_or_default()
        )?;
    }
    writeln!(
        out,
        r#"<g font-family="ui-monospace, Menlo, Consolas, monospace" stroke="{}" stroke-width="3" stroke-linejoin="round" paint-order="stroke">"#,
        hex(BACKGROUND)
    )?;
    for Caption { at, text, is_title } in &picture.captions {
        let (size, color) = if *is_title { (13, WHITE) } else { (11, WHITE.faded(150)) };
        writeln!(
            out,
            r#"<text x="{}" y="{}" font-size="{size}" {}>{}</text>"#,
            at.x,
            at.y + LETTER,
            fill(color),
            escaped(text)
        )?;
    }
    writeln!(out, "</g></svg>")
}

fn pattern(id: usize, sprite: &Sprite, out: &mut String) -> fmt::Result {
    let mut shapes: BTreeMap<Color, String> = BTreeMap::new();
    for (y, row) in (0..).zip(sprite.pixels.chunks(TILE as usize)) {
        let mut x = 0;
        for run in row.chunk_by(PartialEq::eq) {
            outline(Rect::new(x, y, run.len() as i32, 1), 1, shapes.entry(run[0]).or_default())?;
            x += run.len() as i32;
        }
    }
    write!(out, r#"<pattern id="s{id}" width="{TILE}" height="{TILE}" patternUnits="userSpaceOnUse">"#)?;
    shapes
        .iter()
        .filter(|(color, _)| color.opacity() > 0)
        .try_for_each(|(&color, shape)| write!(out, r#"<path {} d="{shape}"/>"#, fill(color)))?;
    writeln!(out, "</pattern>")
}

fn outline(Rect { origin, size }: Rect, unit: i32, out: &mut String) -> fmt::Result {
    write!(
        out,
        "M{} {}h{width}v{}h-{width}z",
        origin.x * unit,
        origin.y * unit,
        size.height * unit,
        width = size.width * unit
    )
}

fn hex(Color([red, green, blue, _]): Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn fill(color: Color) -> String {
    match color.opacity() {
        255 => format!(r#"fill="{}""#, hex(color)),
        opacity => format!(r#"fill="{}" fill-opacity="{:.2}""#, hex(color), f64::from(opacity) / 255.0),
    }
}

/// XML cannot hold most control characters at all.
pub fn escaped(text: &str) -> String {
    let plain =
        text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ");
    plain.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
