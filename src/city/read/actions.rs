//! Scripts, which import cleans an action at a time.

use std::ops::RangeInclusive;

use super::RepairKind;
use super::reader::{Fields, Read, Reader};
use crate::catalog::{Catalog, Dir, limits};
use crate::city::{Action, Actor, Check, Decimal, Json, Script};

impl Read for Script {
    fn read(json: &Json, reader: &mut Reader) -> Option<Self> {
        reader.object(json, Self { once: true, ..Self::default() })
    }
}

impl Fields for Script {
    fn set(&mut self, key: &str, json: &Json, reader: &mut Reader) -> bool {
        match key {
            "actions" => reader.put(&mut self.actions, json),
            "once" => reader.put(&mut self.once, json),
            _ => return false,
        }
        true
    }
}

impl Read for Action {
    fn read(json: &Json, reader: &mut Reader) -> Option<Self> {
        let Json::Object(fields) = json else { return reader.mistyped("an action") };
        let mut parts = Parts { json, reader, known: vec!["do"] };
        let action = parts.action()?;
        let known = parts.known;
        for (key, _) in fields.iter().filter(|(key, _)| !known.contains(&key.as_str())) {
            reader.within(key, |reader| reader.report(RepairKind::UnknownField));
        }
        Some(action)
    }
}

impl Read for Check {
    fn read(json: &Json, reader: &mut Reader) -> Option<Self> {
        let mut parts = Parts { json, reader, known: Vec::new() };
        Some(match json.get("has").and_then(Json::as_str) {
            Some("item") => {
                Self::Item { item: parts.item()?, count: parts.number("count", limits::BAG_ITEMS) }
            }
            Some("step") => Self::Step { step: parts.get("step").unwrap_or_default() },
            Some("money") => Self::Money { amount: parts.number("amount", limits::MONEY) },
            Some("pokemon") => Self::Pokemon { species: parts.get("species")? },
            Some("badges") => Self::Badges { count: parts.number("count", limits::BADGES) },
            _ => return parts.dropped("has", "is not `item`, `step`, `money`, `pokemon` or `badges`"),
        })
    }
}

/// The fields of one action or check, and which of them were asked for.
struct Parts<'a> {
    json: &'a Json,
    reader: &'a mut Reader,
    known: Vec<&'static str>,
}

impl Parts<'_> {
    fn action(&mut self) -> Option<Action> {
        let money = -limits::MONEY.end()..=*limits::MONEY.end();
        Some(match self.json.get("do").and_then(Json::as_str).unwrap_or_default() {
            "say" => Action::Say { text: self.get("text").unwrap_or_default(), who: self.speaker() },
            "ask" => Action::Ask {
                text: self.get("text").unwrap_or_default(),
                who: self.speaker(),
                yes: self.branch("yes"),
                no: self.branch("no"),
            },
            "if" => Action::If {
                check: self.get("check")?,
                then: self.branch("then"),
                otherwise: self.branch("else"),
            },
            "come" => Action::Come { who: self.npc()? },
            "move" => Action::Move { who: self.actor()?, steps: self.get("steps").unwrap_or_default() },
            "face" => Action::Face { who: self.actor()?, dir: self.get("dir").unwrap_or(Dir::Down) },
            "back" => Action::Back { who: self.npc()? },
            "wait" => Action::Wait { seconds: self.seconds() },
            "battle" => Action::Battle { who: self.npc()? },
            "give" => Action::Give { item: self.item()?, count: self.number("count", limits::SCRIPT_ITEMS) },
            "take" => Action::Take { item: self.item()?, count: self.number("count", limits::SCRIPT_ITEMS) },
            "pokemon" => {
                Action::Pokemon { species: self.get("species")?, level: self.number("level", limits::LEVEL) }
            }
            "starter" => match self.get::<Vec<i32>>("species")? {
                species if species.is_empty() => return self.dropped("species", "is empty"),
                species => Action::Starter { species, level: self.number("level", limits::LEVEL) },
            },
            "money" => Action::Money { amount: self.number("amount", money) },
            "heal" => Action::Heal,
            "step" => Action::Step { step: self.get("step").unwrap_or_default() },
            "warp" => Action::Warp {
                to: self.get("to").unwrap_or_default(),
                x: self.number("x", limits::WARP_COORDINATE),
                y: self.number("y", limits::WARP_COORDINATE),
            },
            _ => return self.dropped("do", "is not an action that DreamMist knows"),
        })
    }

    fn get<T: Read>(&mut self, key: &'static str) -> Option<T> {
        self.known.push(key);
        self.reader.required(self.json, key)
    }

    fn dropped<T>(&mut self, key: &str, problem: &str) -> Option<T> {
        self.reader.within(key, |reader| reader.replaced(problem, "drops the whole action"));
        None
    }

    fn branch(&mut self, key: &'static str) -> Vec<Action> {
        self.json.get(key).and_then(|_| self.get(key)).unwrap_or_default()
    }

    fn number(&mut self, key: &'static str, range: RangeInclusive<i32>) -> i32 {
        let value = self.get(key).unwrap_or(0.max(*range.start()));
        self.reader.within(key, |reader| reader.clamp(value, range))
    }

    fn seconds(&mut self) -> Decimal {
        let Decimal(found) = self.get("seconds").unwrap_or_default();
        let seconds = found.clamp(*limits::WAIT_SECONDS.start(), *limits::WAIT_SECONDS.end());
        self.reader.within("seconds", |reader| reader.changed(found, seconds));
        Decimal(seconds)
    }

    fn item(&mut self) -> Option<String> {
        let item: String = self.get("item")?;
        if Catalog::Item.has(&item) {
            Some(item)
        } else {
            self.dropped("item", "is not an item that DreamMist knows")
        }
    }

    fn index(&mut self) -> Option<usize> {
        self.known.push("who");
        let who = self.json.get("who")?.as_f64()?;
        (who >= 0.0 && who.fract() == 0.0).then_some(who as usize)
    }

    fn npc(&mut self) -> Option<usize> {
        self.index().or_else(|| self.dropped("who", "is not a position in `npcs`"))
    }

    fn actor(&mut self) -> Option<Actor> {
        self.known.push("who");
        let is_player = self.json.get("who").and_then(Json::as_str) == Some("player");
        if is_player { Some(Actor::Player) } else { self.npc().map(Actor::Npc) }
    }

    fn speaker(&mut self) -> Option<usize> {
        let who = self.index();
        if who.is_none() && self.json.get("who").is_some_and(|json| *json != Json::Null) {
            let problem = "is not a position in `npcs`";
            self.reader.within("who", |reader| reader.replaced(problem, "makes the text narration"));
        }
        who
    }
}
