//! People, Pokémon, signs, items and obstacles.

use super::cutscenes::CutsceneBuilder;
use super::error::OptionError;
use super::origins::Origin;
use super::parts::Part;
use super::teams::Lineup;
use super::{Context, extra};
use crate::ast::values::{Look, Portrait, Prize};
use crate::ast::{Field, Keyword, Statement, key};
use crate::catalog::Role;
use crate::city::{
    BattleLines, BattleRules, Creature, Decimal, Gift, Npc, NpcStory, Patrol, Reward, Script, Trainer,
};
use crate::source::Spanned;

impl CutsceneBuilder<'_, '_, '_> {
    pub fn npc(&mut self, who: usize) -> (Npc, Origin) {
        let part = &self.parts[who];
        let statement = &*part.statement;
        let (bytes, head) = (statement.size(), statement.head);
        if self.cx.build(3, head).is_none() || self.cx.copy_text(bytes, head).is_none() {
            return Default::default();
        }
        let mut origin = self.origin(statement, part.frame());
        let outer = self.cx.enter(statement, &self.via(part.frame()));
        let outline = outline(part);
        let (dialogue, mut story) =
            (statement.dialogue().map(|text| text.value).unwrap_or_default(), story(self.cx, statement));
        self.wait_for_cue(who, &dialogue, &mut story);
        let for_prize = self.prize_script(who, &dialogue, &mut story, &origin).map(|list| (list, false));
        let written =
            statement.value(key::Script).map(|script| (self.script(who, script), !script.has(Field::Always)));
        let script = written.or(for_prize).map(|(list, once)| {
            origin.add_list("actions", list.origins);
            Script { actions: list.actions, once }
        });
        let gift = statement.value(key::Contents).or(statement.value(key::Gift));
        let mut npc = Npc {
            name: name(statement),
            dialogue,
            patrol: self.patrol(part, &mut origin),
            gift: gift.map(|items| Gift { item: items.item.into(), count: items.count }),
            script,
            shop: keys(statement.value(key::Sells), "shop", &mut origin),
            trainer: (outline.role == Role::Trainer).then(|| Box::new(self.trainer(part, &mut origin))),
            portrait: statement.value(key::Portrait).map(portrait),
            hide_portrait: statement.has(Field::NoPortrait),
            story,
            ..outline
        };
        extra::apply(self.cx, statement, &mut npc);
        self.cx.within = outer;
        (npc, origin)
    }

    fn patrol(&mut self, part: &Part, origin: &mut Origin) -> Option<Patrol> {
        let patrol = part.statement.value(key::Patrol)?;
        let points: Vec<_> = patrol
            .stops
            .iter()
            .map(|stop| self.layouts[self.map].place(self.cx, part.frame(), stop))
            .collect();
        self.cx.build(points.len(), part.statement.head)?;
        origin.add_spans("points", patrol.stops.iter().map(|stop| stop.span));
        Some(Patrol {
            points: points.into_iter().collect::<Option<_>>()?,
            looped: patrol.looped,
            run: patrol.run,
            pause: Decimal(patrol.pause),
        })
    }

    fn trainer(&mut self, part: &Part, origin: &mut Origin) -> Trainer {
        let statement = &*part.statement;
        let map = self.cx.game.maps[self.map].body.statement;
        let lineup = Lineup { trainer: statement, map, starter: part.starter, via: self.via(part.frame()) };
        let (team, origins) = lineup.members(self.cx);
        origin.add_list("team", origins);
        Trainer {
            team,
            gym: statement.has(Field::Badge),
            badge: statement.value(key::Badge).cloned().unwrap_or_default(),
            defeat: statement.value(key::Defeat).cloned().unwrap_or_default(),
            lines: BattleLines {
                last: statement.value(key::Last).cloned(),
                low: statement.value(key::Low).cloned(),
            },
            rules: BattleRules {
                difficulty: statement.value(key::Difficulty).copied(),
                weather: statement.value(key::BattleWeather).copied(),
                scene: statement.value(key::Scene).map(|&scene| scene.into()),
                no_items: statement.has(Field::NoItems),
                double: statement.has(Field::Double),
            },
        }
    }
}

/// What stands on the tile, with nothing that it says or does.
pub fn outline(part: &Part) -> Npc {
    let statement = &*part.statement;
    let (role, usual_look) = role_of(statement.keyword);
    Npc {
        at: part.at,
        sprite: statement.value(key::Look).map_or(usual_look.into(), sprite),
        creature: creature(statement),
        dir: statement.value(key::Facing).copied().unwrap_or_default(),
        role,
        wander: statement.has(Field::Wander),
        approach: statement.has(Field::Approach),
        hidden: statement.has(Field::Hidden),
        grow: statement.value(key::Grow).copied().map(Decimal),
        field: statement.value(key::Hindrance).copied(),
        ..Npc::default()
    }
}

/// The role of a statement, and its look when none is given.
pub fn role_of(keyword: Keyword) -> (Role, &'static str) {
    match keyword {
        Keyword::Person => (Role::Talk, "generic_m1"),
        Keyword::Trainer => (Role::Trainer, "generic_m1"),
        Keyword::Healer => (Role::Healer, "shopkeeper_f"),
        Keyword::Shop => (Role::Shop, "shopkeeper_m"),
        Keyword::Daycare => (Role::Daycare, "elder_m"),
        Keyword::Wild => (Role::Wild, ""),
        Keyword::Raid => (Role::Raid, ""),
        Keyword::Item => (Role::Item, ""),
        Keyword::Obstacle => (Role::Obstacle, ""),
        _ => (Role::Talk, ""),
    }
}

fn name(statement: &Statement) -> String {
    match statement.value(key::ShownAs) {
        Some(name) => name.clone(),
        None if statement.keyword == Keyword::Sign => "Sign".into(),
        None => statement.title().value,
    }
}

fn sprite(look: &Look) -> String {
    match look {
        Look::BuiltIn(key) => (*key).into(),
        Look::Custom(id) => format!("custom:{id}"),
    }
}

fn portrait(portrait: &Portrait) -> String {
    match portrait {
        Portrait::Look(look) => format!("sprite:{}", sprite(look)),
        Portrait::Url(url) => url.clone(),
    }
}

fn creature(statement: &Statement) -> Option<Creature> {
    // One whose species or level is a hole is still a Pokémon, and not a sign.
    statement.has(Field::Species).then(|| Creature {
        species: statement.value(key::Species).map_or(1, |species| species.number()),
        level: statement.value(key::Level).copied().unwrap_or(1),
        look: statement.value(key::Custom).cloned(),
    })
}

pub fn keys(written: Option<&Vec<Spanned<&str>>>, field: &str, origin: &mut Origin) -> Vec<String> {
    let Some(written) = written else { return Vec::new() };
    origin.add_spans(field, written.iter().map(|key| key.span));
    written.iter().map(|key| key.value.into()).collect()
}

fn story(cx: &mut Context, statement: &Statement) -> NpcStory {
    let requirement = statement.value(key::Requires);
    NpcStory {
        after: cx.step_id(statement.value(key::After)),
        until: cx.step_id(statement.value(key::Until)),
        requires: cx.step_id(requirement.map(|requirement| &requirement.step)),
        locked: requirement.map(|requirement| requirement.text.clone()),
        completes: cx.step_id(statement.value(key::Completes)),
        done: statement.value(key::Done).cloned(),
        reward: reward(cx, statement),
    }
}

fn reward(cx: &mut Context, statement: &Statement) -> Reward {
    let mut reward = Reward::default();
    let mut first_species = None;
    for prize in statement.all(key::Reward).flat_map(|prizes| prizes.value) {
        match prize.value {
            Prize::Money(amount) => reward.money = reward.money.saturating_add(amount),
            Prize::Balls(count) => reward.balls = reward.balls.saturating_add(count),
            Prize::Potions(count) => reward.potions = reward.potions.saturating_add(count),
            Prize::Pokemon(species, level) => match first_species.replace(prize.span) {
                Some(first) => cx.report(prize.span, OptionError::SecondRewardSpecies { first }),
                None => (reward.species, reward.level) = (Some(species.number()), Some(level)),
            },
            // A script hands these over.
            Prize::Items(_) => {}
        }
    }
    reward
}
