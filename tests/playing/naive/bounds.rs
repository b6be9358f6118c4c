//! What keeps the states of a game few: counts stop above what the game can ask, and Pokémon that it cannot
//! tell apart are the same.
//!
//! The bounds on counts are estimates, since a fare can be asked any number of times. `slack` raises them,
//! so that a verdict that hangs on one shows itself by changing.

use std::collections::{BTreeMap, BTreeSet};

use super::city::{Action, City, Role};
use super::facts::{self, BALLS, FREE_PARTNERS, Item, Kind, RODS};
use super::state::{Health, Mark, Pokemon, Profile};

/// Stand-ins that never evolve, for any Pokémon that can only fight and for any that can also surf.
const TAUROS: u16 = 128;
const LAPRAS: u16 = 131;

pub struct Bounds {
    /// An item that is not listed makes no difference.
    pub items: BTreeMap<Item, i64>,
    pub money: i64,
    /// Every price, prize and sum asked is a multiple of this.
    coin: i64,
    badges: usize,
    /// The species that are not replaced by a stand-in.
    distinct: BTreeSet<u16>,
    has_surf: bool,
    copies: usize,
    /// The levels that must be told from the one below.
    levels: Vec<u8>,
}

/// A species and all that it can become.
fn line(species: u16) -> Vec<u16> {
    let later = facts::species(species).ways.iter().flat_map(|way| line(way.into));
    later.chain([species]).collect()
}

fn obtainable_species(city: &City, actions: &[&Action]) -> BTreeSet<u16> {
    let standing = city
        .npcs()
        .flat_map(|npc| [npc.story.reward.species, npc.creature.as_ref().map_or(0, |own| own.species)]);
    let roaming = city.zones.iter().flat_map(|zone| &zone.creatures).map(|dweller| dweller.species);
    let given = actions.iter().flat_map(|action| action.offered());
    let all = standing.chain(roaming).chain(given).chain(FREE_PARTNERS);
    all.filter(|&species| facts::is_species(species)).flat_map(line).collect()
}

fn greatest_divisor(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { greatest_divisor(b, a % b) }
}

impl Bounds {
    pub fn of(city: &City, slack: i64) -> Self {
        let actions = city.actions();
        let has_role = |role| city.npcs().any(|npc| npc.role == role);
        let clerks = city.npcs().filter(|npc| npc.role == Role::Shop);
        let sold: BTreeSet<_> = clerks.flat_map(|clerk| facts::stock(&clerk.shop)).collect();
        let gifts = city.npcs().map(|npc| &npc.gift.item).chain(actions.iter().map(|action| &action.item));
        let on_offer: BTreeSet<_> =
            gifts.filter_map(|id| facts::item(id)).chain(sold.iter().copied()).collect();

        let has_surf = city.maps.iter().any(|map| map.behavior.contains(&5));
        let asked: BTreeSet<_> =
            actions.iter().map(|action| action.check.species).filter(|&own| own != 0).collect();
        let swims = |species| has_surf && facts::species(species).is_water;
        let species = obtainable_species(city, &actions);
        let ways = |species| line(species).into_iter().flat_map(|form| &facts::species(form).ways);
        let partners: Vec<_> =
            species.iter().flat_map(|&own| ways(own)).filter_map(|way| way.need("partner")).collect();
        let is_distinct = |&own: &u16| {
            line(own).into_iter().any(|form| asked.contains(&form) || swims(form) != swims(own))
                || ways(own).any(|way| way.stone().is_some_and(|stone| on_offer.contains(stone)))
                || ways(own).any(|way| way.need("held").is_some_and(|item| on_offer.contains(item)))
                || ways(own).any(|way| way.need("shed").is_some())
                || partners.contains(&facts::species(own).key)
        };
        let distinct: BTreeSet<_> = species.iter().copied().filter(is_distinct).collect();

        let mut items = BTreeMap::new();
        let mut need = |item: Item, count: i64| *items.entry(item).or_insert(0) += count;
        for hm in
            BTreeSet::from_iter(city.npcs().filter(|npc| npc.role == Role::Obstacle).map(|npc| npc.hm()))
        {
            need(hm, 1);
        }
        let has_zone = city.maps.iter().any(|map| map.zone.iter().any(|&zone| zone != 0));
        let sheds = distinct.iter().flat_map(|&own| ways(own)).any(|way| way.need("shed").is_some());
        if has_zone || sheds || has_role(Role::Wild) || has_role(Role::Raid) {
            for ball in BALLS.into_iter().filter(|&ball| ball == "poke-ball" || on_offer.contains(ball)) {
                need(ball, 1 + asked.len() as i64 + i64::from(has_surf));
            }
        }
        for &item in &on_offer {
            let evolves = || {
                distinct
                    .iter()
                    .flat_map(|&own| ways(own))
                    .any(|way| way.stone() == Some(item) || way.need("held") == Some(item))
            };
            match facts::kind(item) {
                Kind::Repel(_) => need(item, 2),
                Kind::Candy if !distinct.is_empty() => need(item, 3),
                Kind::Stone | Kind::Held if evolves() => need(item, 2),
                Kind::Other if item == "escape-rope" => need(item, 2),
                Kind::Other if item == "vs-seeker" || RODS.contains(&item) => need(item, 1),
                _ => {}
            }
        }
        for item in BTreeSet::from_iter(actions.iter().filter_map(|action| facts::item(&action.check.item))) {
            let counts =
                actions.iter().filter(|action| action.check.item == item).map(|action| action.check.count);
            need(item, counts.max().unwrap());
        }
        for (&item, most) in &mut items {
            let takes = actions.iter().filter(|action| action.r#do == "take" && action.item == item);
            let taken: i64 = takes.map(|action| action.count).sum();
            let at_start = [("potion", 5), ("poke-ball", 10)].iter().find(|kit| kit.0 == item && taken > 0);
            *most = (*most + 2 * taken).max(at_start.map_or(0, |kit| kit.1)) + slack;
        }

        let fee = if has_role(Role::Daycare) { 100 } else { 0 };
        let shopping: i64 = sold.iter().map(|item| facts::price(item) * items.get(item).unwrap_or(&0)).sum();
        let wanted = actions.iter().map(|action| action.check.amount).max().unwrap_or(0) + shopping;
        let fares: i64 = actions.iter().map(|action| (-action.amount).max(0)).sum();
        let money = match (wanted, fee) {
            (0, 0) => 0,
            (0, _) => 2 * (fee + fares) + 1000 * slack,
            _ => (wanted + 2 * (fee + fares)).max(3000) + 1000 * slack,
        };
        let mut sums = vec![fee];
        sums.extend(actions.iter().flat_map(|action| [action.amount.abs(), action.check.amount]));
        sums.extend(sold.iter().map(|item| facts::price(item)));
        for npc in city.npcs() {
            let prize = 40 * i64::from(npc.trainer.team.iter().map(|member| member.level).max().unwrap_or(0));
            sums.extend([
                npc.story.reward.money,
                prize,
                if on_offer.contains("vs-seeker") { 160 } else { 0 },
            ]);
        }

        let counts_levels = items.contains_key("rare-candy");
        Self {
            money,
            coin: sums.into_iter().fold(0, greatest_divisor).max(1),
            badges: actions
                .iter()
                .filter(|action| action.check.has == "badges")
                .fold(city.rules.caps.len(), |most, action| most.max(action.check.count as usize)),
            distinct,
            has_surf,
            copies: 2 + slack as usize / 2,
            levels: if counts_levels { (1..=100).collect() } else { [&city.rules.caps[..], &[100]].concat() },
            items,
        }
    }

    /// Whether its evolving could make a difference.
    pub fn is_distinct(&self, species: u16) -> bool {
        self.distinct.contains(&species)
    }

    /// Leaves every Pokémon in the party, healed and in order, with all that is idealised put back.
    pub fn apply(&self, profile: &mut Profile) {
        let mut owned = std::mem::take(&mut profile.party);
        owned.append(&mut profile.boxed);
        for item in owned.iter().filter_map(|pokemon| pokemon.held) {
            profile.add(item, 1);
        }
        let mut owned: Vec<_> = owned.into_iter().map(|pokemon| self.plain(pokemon)).collect();
        owned.sort();
        profile.party =
            owned.chunk_by(|a, b| a == b).flat_map(|same| same.iter().take(self.copies)).copied().collect();
        profile.boarder = profile.boarder.map(|(pokemon, _)| (self.plain(pokemon), 0));

        profile
            .bag
            .retain(|item, count| self.items.get(item).map(|&most| *count = most.min(*count)).is_some());
        profile.money = (profile.money / self.coin).min((self.money + self.coin - 1) / self.coin) * self.coin;
        profile.badges = profile.badges.min(self.badges);
        profile.rematches.clear();
        profile.marks.retain(|&(mark, ..)| mark != Mark::Resting);
    }

    fn plain(&self, Pokemon { species, first_level, .. }: Pokemon) -> Pokemon {
        let (species, level) = if self.is_distinct(species) {
            (species, self.levels.iter().copied().filter(|&level| level <= first_level).max().unwrap_or(1))
        } else if self.has_surf && facts::species(species).is_water {
            (LAPRAS, 1)
        } else {
            (TAUROS, 1)
        };
        Pokemon { species, level, first_level: level, health: Health::Full, held: None, is_female: None }
    }
}
