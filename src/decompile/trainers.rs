//! What makes someone a trainer.

use super::declaration::Declaration;
use super::literals;
use super::node::{self, Node};
use crate::ast::Field;
use crate::catalog::{Catalog, Term, Weather};
use crate::city::{Member, Trainer};

const SETS: &str = "trainer";
/// A member stands in a team, in a trainer, in a map.
const MEMBER_DEPTH: usize = 3;

pub fn options(written: &mut Declaration, trainer: &Trainer) {
    let rules = &trainer.rules;
    written.node(SETS, Field::Team, team(&trainer.team));
    written.flag(SETS, Field::Double, rules.double);
    written.flag(SETS, Field::NoItems, rules.no_items);
    written.line(SETS, Field::Difficulty, rules.difficulty.map(Term::word));
    let weather = rules.weather.filter(|&weather| weather != Weather::Fog);
    written.line(SETS, Field::BattleWeather, weather.map(Term::word));
    written.line(
        SETS,
        Field::Scene,
        rules.scene.as_ref().and_then(|scene| literals::word(Catalog::Scene, scene)),
    );
    written.text(SETS, Field::Last, trainer.lines.last.as_ref());
    written.text(SETS, Field::Low, trainer.lines.low.as_ref());
    written.text(SETS, Field::Defeat, Some(&trainer.defeat));
    written.line(SETS, Field::Badge, trainer.gym.then(|| literals::string(&trainer.badge)));
}

/// A list, or a block if any member has options.
fn team(members: &[Member]) -> Option<Node> {
    let head = |member: &Member| {
        Some(format!("{} {}", literals::species(member.species)?, literals::level(member.level)?))
    };
    if members.iter().all(|member| member_options(member).is_empty()) {
        return literals::list(members.iter().map(head)).map(|list| Node::new(format!("team {list}")));
    }
    let line = |member| {
        let (head, options) = (head(member)?, member_options(member));
        let line = options.iter().fold(head.clone(), |line, option| line + " " + option);
        Some(match node::fits(&line, MEMBER_DEPTH) {
            true => Node::new(line),
            false => Node::new(head).holding(options.into_iter().map(Node::new).collect()),
        })
    };
    Some(Node::new("team").holding(members.iter().map(line).collect::<Option<_>>()?))
}

fn member_options(member: &Member) -> Vec<String> {
    let word = |catalog, key: &Option<String>| literals::word(catalog, key.as_ref()?);
    let values = [
        (Field::Nickname, member.nickname.as_deref().map(literals::string)),
        (Field::Moves, literals::words(Catalog::Move, &member.moves)),
        (Field::Ability, word(Catalog::Ability, &member.ability)),
        (Field::Nature, word(Catalog::Nature, &member.nature)),
        (Field::Held, word(Catalog::Item, &member.held)),
    ];
    let options =
        values.into_iter().filter_map(|(option, value)| Some(format!("{} {}", option.word(), value?)));
    options.chain(member.shiny.then(|| Field::Shiny.word().into())).collect()
}
