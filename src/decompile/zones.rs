//! Zones and their wild Pokémon.

use super::names::titled;
use super::node::{self, Node};
use super::{Draft, literals};
use crate::catalog::Term;
use crate::city::{Encounter, FieldPath, Zone};
use crate::lower::{COLORS, USUAL_RATE};

const HEAVIEST: usize = 100;

impl Draft<'_> {
    pub fn zones(&self) -> Vec<Node> {
        // Brushes still need the names of zones that an `extra` replaces.
        let is_replaced =
            self.corrections.extras(&FieldPath::default()).is_some_and(|extras| extras.contains_key("zones"));
        let zones = self.city.zones.iter().zip(&self.names.zones).zip(COLORS.into_iter().cycle());
        let write = |((own, name), usual_color): ((&Zone, &String), i32)| match is_replaced {
            true => Node::new(format!("zone {name} // The city's `extra \"zones\"` says what lives here.")),
            false => zone(own, name, usual_color),
        };
        zones.map(write).collect()
    }
}

fn zone(zone: &Zone, name: &str, usual_color: i32) -> Node {
    let mut head = format!("zone {}", titled(name, &zone.name));
    let rate = literals::percent(zone.rate.0).filter(|_| zone.rate.0 != USUAL_RATE);
    head.extend(rate.map(|rate| format!(" rate {rate}")));
    if zone.color != usual_color && (1..=0xff_ffff).contains(&zone.color) {
        head += &format!(" color \"#{:06x}\"", zone.color);
    }
    let listed: Vec<_> = zone.creatures.iter().filter_map(encounter).collect();
    let weighted =
        listed.chunk_by(|a, b| a == b).flat_map(|same| same.chunks(HEAVIEST)).map(|same| match same {
            [only] => only.clone(),
            _ => format!("{} weight {}", same[0], same.len()),
        });
    let lines: Vec<_> = weighted.collect();
    let on_one_line = format!("{head} {{ {} }}", lines.join("; "));
    if (1..=4).contains(&lines.len()) && node::fits(&on_one_line, 0) {
        return Node::new(on_one_line);
    }
    Node::new(head).holding(lines.into_iter().map(Node::new).collect())
}

fn encounter(&Encounter { species, min, max, method, time, rod }: &Encounter) -> Option<String> {
    let levels = if min == max { min.to_string() } else { (min < max).then(|| format!("{min}..{max}"))? };
    let way = rod.map(|rod| format!("{}_rod", rod.word())).or(method.map(|method| method.word().into()));
    let words = [Some(literals::species(species)?), Some(levels), way, time.map(|time| time.word().into())];
    Some(words.into_iter().flatten().collect::<Vec<_>>().join(" "))
}
