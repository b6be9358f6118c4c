//! Species, teams, items and looks.

use std::collections::HashSet;

use super::context::{Context, Who, zone_site};
use super::{Finding, Site};
use crate::catalog::{Catalog, Item, Move, Role, Species, fold, limits};
use crate::city::{Action, Check, Member, Trainer};
use crate::diagnostic::{Code, Suggester, one_of, quoted};
use crate::engine::MapId;

pub fn check(context: &Context, found: &mut Vec<Finding>) {
    let mut checker = Checker { context, found, suggester: Suggester::default() };
    context.everyone().for_each(|who| checker.npc(who));
    for (zone, content) in context.city.zones.iter().enumerate() {
        for (index, wild) in content.creatures.iter().enumerate() {
            let site = || zone_site(zone).item("creatures", index);
            checker.species(wild.species, || site().key("species"));
            if wild.min > wild.max {
                checker.invalid(
                    site().key("min"),
                    format!("`min` is {}, above the `max` of {}", wild.min, wild.max),
                    "swap them",
                );
            }
        }
    }
    for scene in &context.scenes {
        scene.each_action(|action, site| match action {
            Action::Pokemon { species, .. } => {
                checker.species(*species, || site().key("species"));
            }
            Action::If { check: Check::Pokemon { species }, .. } => {
                checker.species(*species, || site().key("check").key("species"));
            }
            Action::Starter { species, .. } => {
                for (index, &number) in species.iter().enumerate() {
                    checker.species(number, || site().item("species", index));
                }
            }
            Action::If { .. }
            | Action::Say { .. }
            | Action::Ask { .. }
            | Action::Come { .. }
            | Action::Move { .. }
            | Action::Face { .. }
            | Action::Back { .. }
            | Action::Wait { .. }
            | Action::Battle { .. }
            | Action::Give { .. }
            | Action::Take { .. }
            | Action::Money { .. }
            | Action::Heal
            | Action::Step { .. }
            | Action::Warp { .. } => {}
        });
    }
    missing_hms(context, found);
}

struct Checker<'s, 'c> {
    context: &'s Context<'c>,
    found: &'s mut Vec<Finding>,
    suggester: Suggester,
}

impl Checker<'_, '_> {
    fn invalid(&mut self, site: Site, message: String, help: &str) {
        self.found.push(Finding::new(Code::InvalidField, site, message).help(help));
    }

    fn species(&mut self, number: i32, site: impl FnOnce() -> Site) -> Option<Species> {
        let species = Species::numbered(number);
        if species.is_none() {
            let message = format!("there is no species number {number}, so DreamMist leaves it out");
            self.found.push(
                Finding::new(Code::UnknownSpecies, site(), message)
                    .help(format!("Pokédex numbers run from 1 to {}", Species::COUNT)),
            );
        }
        species
    }

    fn level(&mut self, level: i32, site: impl FnOnce() -> Site) {
        if !limits::LEVEL.contains(&level) {
            self.invalid(
                site().key("level"),
                format!("a level is from 1 to 100, not {level}"),
                "DreamMist does not check it here",
            );
        }
    }

    /// Whether a catalog has a key, which is reported if not.
    fn word(&mut self, catalog: Catalog, key: &str, site: impl FnOnce() -> Site) -> bool {
        let is_known = catalog.has(key);
        if !is_known {
            let guess = catalog
                .find(key)
                .map(String::from)
                .or_else(|| Some(self.suggester.nearest(key, catalog.keys())?.best().into()));
            let help = guess.map_or("it must be spelt exactly as DreamMist has it".into(), |guess| {
                format!("did you mean {}?", quoted(&guess))
            });
            let message = format!("DreamMist has no {} called {}", catalog.noun(), quoted(key));
            self.found.push(Finding::new(Code::unknown(catalog), site(), message).help(help));
        }
        is_known
    }

    fn npc(&mut self, who: Who) {
        let npc = who.npc;
        let portrait = npc.portrait.as_deref().and_then(|portrait| portrait.strip_prefix("sprite:"));
        for (key, look) in [("sprite", Some(npc.sprite.as_str())), ("portrait", portrait)] {
            if let Some(look) = look.filter(|look| !look.is_empty() && !look.starts_with("custom:")) {
                self.word(Catalog::Look, look, || who.site().key(key));
            }
        }
        match &npc.creature {
            Some(creature) => {
                self.species(creature.species, || who.site().key("creature").key("species"));
                self.level(creature.level, || who.site().key("creature"));
            }
            None if matches!(npc.role, Role::Wild | Role::Raid) => self.invalid(
                who.site(),
                "this Pokémon has no `creature`".into(),
                "give it a species and a level",
            ),
            None => {}
        }
        let reward = &npc.story.reward;
        if let Some(species) = reward.species {
            self.species(species, || who.story_site("reward").key("species"));
        }
        if let Some(level) = reward.level {
            self.level(level, || who.story_site("reward"));
        }
        self.items(who);
        match &npc.trainer {
            Some(trainer) if npc.has_team() => self.trainer(who, trainer),
            _ if npc.role == Role::Trainer => {
                let message = format!("{} has no team, so there is no battle", self.context.name(who));
                self.found.push(
                    Finding::new(Code::NoTeam, who.site(), message)
                        .help("add `team SPECIES LEVEL, …`, or make them a `person`"),
                );
            }
            _ => {}
        }
    }

    fn items(&mut self, who: Who) {
        match &who.npc.gift {
            Some(gift) if gift.count < 1 => self.invalid(
                who.site().key("gift").key("count"),
                "this gives no item at all".into(),
                "make the count 1 or more",
            ),
            Some(gift) => {
                self.word(Catalog::Item, &gift.item, || who.site().key("gift").key("item"));
            }
            None if who.npc.role == Role::Item => {
                self.invalid(who.site(), "this item holds nothing".into(), "give it a `gift`")
            }
            None => {}
        }
        for (index, key) in who.npc.shop.iter().enumerate() {
            let site = || who.site().item("shop", index);
            if self.word(Catalog::Item, key, site)
                && Item::with_key(key).is_some_and(|item| item.price().is_none())
            {
                let message =
                    format!("`{}` has no price, so the shop hands out any number for nothing", fold(key));
                self.found.push(
                    Finding::new(Code::NotForSale, site(), message)
                        .help("make it a `gift` or an `item` instead"),
                );
            }
        }
    }

    fn trainer(&mut self, who: Who, trainer: &Trainer) {
        let site = who.site().key("trainer");
        if trainer.rules.double && trainer.team.len() == 1 {
            let message =
                format!("{} has one Pokémon, so the battle is not a double one", self.context.name(who));
            self.found.push(
                Finding::new(Code::LonelyDouble, site.key("rules").key("double"), message)
                    .help("add a second to the team"),
            );
        }
        if let Some(scene) = &trainer.rules.scene {
            self.word(Catalog::Scene, scene, || site.key("rules").key("scene"));
        }
        trainer
            .team
            .iter()
            .enumerate()
            .for_each(|(index, member)| self.member(member, &|| site.item("team", index)));
    }

    fn member(&mut self, member: &Member, site: &dyn Fn() -> Site) {
        self.level(member.level, site);
        if let Some(nature) = &member.nature {
            self.word(Catalog::Nature, nature, || site().key("nature"));
        }
        let held = member.held.as_deref().filter(|key| self.word(Catalog::Item, key, || site().key("held")));
        if let Some(key) = held.filter(|&key| Item::with_key(key).is_some_and(|item| !item.can_be_held())) {
            let finding = Finding::new(
                Code::CannotHold,
                site().key("held"),
                format!("a Pokémon cannot hold `{}`, so DreamMist ignores it", fold(key)),
            );
            self.found.push(
                finding
                    .help("give it a berry, `leftovers`, `quick_claw` or a type booster such as `charcoal`"),
            );
        }
        let Some(species) = self.species(member.species, || site().key("species")) else { return };
        let spelt = |key: &str| quoted(&fold(key));
        for (index, key) in member.moves.iter().enumerate() {
            let site = || site().item("moves", index);
            if Move::with_key(key).is_none() && self.word(Catalog::Move, key, site) {
                let message =
                    format!("DreamMist lacks the move {}, so {} goes without it", spelt(key), species.name());
                let unused = species
                    .learnset()
                    .map(|(own, _)| own)
                    .filter(|&own| member.moves.iter().all(|key| key != own));
                let help = match &unused.map(spelt).collect::<Vec<_>>()[..] {
                    [] => "remove it, or write another: any move that DreamMist has will do".into(),
                    own => format!("write another, such as one of its own: {}", one_of(own.iter().cloned())),
                };
                self.found.push(Finding::new(Code::ForeignMove, site(), message).help(help));
            }
        }
        if let Some(key) = member.ability.as_deref().filter(|&key| !species.abilities().any(|own| own == key))
            && self.word(Catalog::Ability, key, || site().key("ability"))
        {
            let message =
                format!("{} cannot have {}, so DreamMist picks another", species.name(), spelt(key));
            self.found.push(
                Finding::new(Code::ForeignAbility, site().key("ability"), message)
                    .help(format!("write {}", one_of(species.abilities().map(spelt)))),
            );
        }
    }
}

/// Every item that someone gives, sells or leaves lying about.
fn items_in_game<'c>(context: &Context<'c>) -> HashSet<&'c str> {
    let mut items = HashSet::new();
    for Who { npc, .. } in context.everyone() {
        items.extend(
            npc.gift.iter().map(|gift| gift.item.as_str()).chain(npc.shop.iter().map(String::as_str)),
        );
    }
    for scene in &context.scenes {
        scene.each_action(|action, _| {
            if let Action::Give { item, .. } = action {
                items.insert(item);
            }
        });
    }
    items
}

fn missing_hms(context: &Context, found: &mut Vec<Finding>) {
    let mut settled = items_in_game(context);
    let obstacles = context.everyone().filter(|who| who.npc.story.until.is_none());
    let obstacles = obstacles.filter_map(|who| {
        Some((who.npc.hm()?, who.site(), format!("{} can never be cleared", context.name(who))))
    });
    let dark = MapId::enumerate(&context.city.maps).filter(|(_, map)| map.dark);
    let dark = dark.map(|(index, _)| {
        ("hm-flash", Site::map(index).key("dark"), format!("{} stays dark", context.map_name(index)))
    });
    // One item mends all that need it.
    for (hm, site, outcome) in obstacles.chain(dark).filter(|&(hm, ..)| settled.insert(hm)) {
        let hm = fold(hm);
        found.push(
            Finding::new(Code::MissingHm, site, format!("nothing in the game gives `{hm}`, so {outcome}"))
                .help(format!("hand it out earlier, with `gift {hm}` or `item {hm}`")),
        );
    }
}
