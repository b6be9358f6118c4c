//! People, Pokémon, signs, items and obstacles. An argument that Mist has no word for gets a stand-in.

use super::cast::Cast;
use super::declaration::Declaration;
use super::maps::unusual;
use super::names::titled;
use super::node::Node;
use super::{Draft, literals, trainers};
use crate::ast::{Field, Keyword, sets};
use crate::catalog::{Behavior, Catalog, Layer, Role, Term, kit, limits, tiles};
use crate::city::{FieldPath, Map, Npc, Patrol, Reward, Size};
use crate::lower::role_of;

const SIGN_NAME: &str = "Sign";
const STAND_IN_SPECIES: &str = "unown";

pub fn keyword_of(npc: &Npc) -> Keyword {
    match npc.role {
        Role::Talk if npc.creature.is_some() && npc.sprite.is_empty() => Keyword::Pokemon,
        Role::Talk if npc.sprite.is_empty() => Keyword::Sign,
        Role::Talk => Keyword::Person,
        Role::Trainer => Keyword::Trainer,
        Role::Healer => Keyword::Healer,
        Role::Shop => Keyword::Shop,
        Role::Daycare => Keyword::Daycare,
        Role::Wild => Keyword::Wild,
        Role::Raid => Keyword::Raid,
        Role::Item => Keyword::Item,
        Role::Obstacle => Keyword::Obstacle,
    }
}

/// The species that someone is written as, if they are a Pokémon.
pub fn species_of(npc: &Npc) -> Option<String> {
    let own = || literals::species(npc.creature.as_ref()?.species);
    sets::CREATURES.has(keyword_of(npc)).then(|| own().unwrap_or_else(|| STAND_IN_SPECIES.into()))
}

/// Whether someone is a sign whose tile is as `sign` paints it.
pub fn has_post(map: &Map, npc: &Npc) -> bool {
    keyword_of(npc) == Keyword::Sign
        && map[Layer::Decor].get(npc.at) == tiles::SIGN_POST
        && map[Layer::Solid].get(npc.at) == 1
        && matches!(map.behavior(npc.at), Behavior::Normal | Behavior::Counter)
}

impl Draft<'_> {
    pub fn npc(&mut self, cast: &Cast, position: usize) -> Node {
        let map = &self.city.maps[cast.map];
        let (npc, name) = (&map.npcs[position], cast.declared(position));
        let (keyword, object) = (keyword_of(npc), FieldPath::map(cast.map).item("npcs", position));
        let arguments = format!("{}at {}", arguments(npc, name), literals::nearest(npc.at, map.size));
        let mut written = self.declare(keyword, &arguments, &object, &npc.extra);
        written.brief("(name)", Field::As, name);
        written.flag("(post)", Field::Bare, keyword == Keyword::Sign && !has_post(map, npc));
        appearance(&mut written, npc);
        movement(&mut written, npc, map.size);
        self.presence(&mut written, npc);
        self.part(&mut written, npc);
        let script = npc.script.as_ref().and_then(|script| self.script(cast, position, script));
        written.node("script", Field::Script, script);
        self.outcome(&mut written, npc);
        written.finish(Vec::new(), name.unwrap_or(keyword.word()), 1, &mut self.attachments)
    }

    fn presence(&self, written: &mut Declaration, npc: &Npc) {
        written.brief("story", Field::After, self.names.optional_step(npc.story.after.as_ref()));
        written.brief("story", Field::Until, self.names.optional_step(npc.story.until.as_ref()));
    }

    /// What happens on talking to them.
    fn part(&self, written: &mut Declaration, npc: &Npc) {
        let locked = npc.story.locked.as_deref().unwrap_or_default();
        let requires = self.names.optional_step(npc.story.requires.as_ref());
        written.node(
            "story",
            Field::Requires,
            requires.map(|step| Node::new(format!("requires {step}")).saying(locked)),
        );
        written.text("dialogue", Field::Say, Some(&npc.dialogue));
        written.line("gift", Field::Gift, literals::gift(npc.gift.as_ref()));
        written.line("shop", Field::Sells, literals::words(Catalog::Item, &npc.shop));
        npc.trainer.iter().for_each(|trainer| trainers::options(written, trainer));
    }

    fn outcome(&self, written: &mut Declaration, npc: &Npc) {
        written.line("story", Field::Completes, self.names.optional_step(npc.story.completes.as_ref()));
        written.line("story", Field::Reward, reward(&npc.story.reward));
        written.text("story", Field::Done, npc.story.done.as_ref());
    }
}

/// What stands between the keyword and `at`, with the space after it.
fn arguments(npc: &Npc, name: Option<&str>) -> String {
    let keyword = keyword_of(npc);
    let arguments = match (keyword, species_of(npc)) {
        (Keyword::Sign, _) => return String::new(),
        (Keyword::Item, _) => literals::gift(npc.gift.as_ref()).unwrap_or_else(|| kit::POTION.key().into()),
        (Keyword::Obstacle, _) => npc.field.unwrap_or_default().word().into(),
        (_, Some(species)) => {
            let level = npc.creature.as_ref().and_then(|creature| literals::level(creature.level));
            format!("{species} {}", level.as_deref().unwrap_or("1"))
        }
        (_, None) => {
            let (usual, person) = (role_of(keyword).1, titled(name.unwrap_or_default(), &npc.name));
            let look = literals::look(&npc.sprite).unwrap_or_else(|| usual.into());
            let needs_look = look != usual || matches!(keyword, Keyword::Person | Keyword::Trainer);
            if needs_look { format!("{person} {look}") } else { person }
        }
    };
    arguments + " "
}

fn appearance(written: &mut Declaration, npc: &Npc) {
    let usual_name = if keyword_of(npc) == Keyword::Sign { SIGN_NAME } else { "" };
    written.brief("name", Field::ShownAs, (npc.name != usual_name).then(|| literals::string(&npc.name)));
    let custom = npc.creature.as_ref().and_then(|creature| creature.look.as_deref());
    written.brief("creature", Field::Custom, custom.map(literals::string));
    written.brief("dir", Field::Facing, unusual(npc.dir));
    written.flag("hidden", Field::Hidden, npc.hidden);
    written.brief(
        "grow",
        Field::Grow,
        npc.grow.map(|hours| hours.0).filter(|&hours| hours > 0.0 && !npc.hidden),
    );
    written.flag("hidePortrait", Field::NoPortrait, npc.hide_portrait);
    let portrait = npc.portrait.as_deref().filter(|_| !npc.hide_portrait).map(|portrait| {
        portrait
            .strip_prefix("sprite:")
            .and_then(literals::look)
            .unwrap_or_else(|| literals::string(portrait))
    });
    written.line("portrait", Field::Portrait, portrait);
}

fn movement(written: &mut Declaration, npc: &Npc, map: Size) {
    let patrol = npc.patrol.as_ref().and_then(|own| patrol(own, map));
    written.flag("wander", Field::Wander, npc.wander && patrol.is_none());
    written.flag("approach", Field::Approach, npc.approach);
    written.line("path", Field::Patrol, patrol);
}

fn patrol(patrol: &Patrol, map: Size) -> Option<String> {
    let stops: Vec<_> =
        patrol.points.iter().map(|&stop| literals::place(stop, map)).collect::<Option<_>>()?;
    let mut words = (!stops.is_empty()).then(|| stops.join(" -> "))?;
    words.extend(patrol.looped.then_some(" loop").into_iter().chain(patrol.run.then_some(" run")));
    words.extend((patrol.pause.0 > 0.0).then(|| format!(" pause {}", patrol.pause.0)));
    Some(words)
}

fn reward(reward: &Reward) -> Option<String> {
    let counted = [
        ("money", reward.money, limits::MONEY),
        ("balls", reward.balls, limits::BAG_ITEMS),
        ("potions", reward.potions, limits::BAG_ITEMS),
    ];
    let counted = counted.into_iter().filter(|&(_, amount, _)| amount != 0);
    let counted =
        counted.map(|(word, amount, range)| Some(format!("{word} {}", literals::within(amount, range)?)));
    let pokemon = reward.species.map(|species| {
        Some(format!("{} level {}", literals::species(species)?, literals::level(reward.level?)?))
    });
    literals::list(counted.chain(pokemon))
}
