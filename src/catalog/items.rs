/// An item that DreamMist knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item {
    pub key: &'static str,
    /// Whether it has a price. A shop hands out any other item for nothing.
    pub priced: bool,
    /// Whether a Pokémon can hold it.
    pub held: bool,
}

const SOLD: &str = "poke-ball great-ball ultra-ball potion super-potion hyper-potion max-potion full-restore \
    revive antidote paralyze-heal awakening burn-heal full-heal repel super-repel max-repel escape-rope \
    fire-stone water-stone thunder-stone leaf-stone moon-stone sun-stone shiny-stone dusk-stone dawn-stone \
    ice-stone linking-cord";

const SOLD_AND_HELD: &str = "oran-berry sitrus-berry lum-berry leftovers quick-claw charcoal mystic-water \
    miracle-seed magnet silk-scarf everstone soothe-bell kings-rock metal-coat dragon-scale up-grade \
    deep-sea-tooth deep-sea-scale prism-scale electirizer magmarizer protector reaper-cloth dubious-disc \
    sachet whipped-dream razor-claw razor-fang oval-stone";

const NEVER_SOLD: &str = "master-ball max-revive rare-candy old-rod good-rod super-rod hm-flash hm-cut \
    hm-rock-smash hm-strength vs-seeker exp-share black-augurite peat-block tart-apple sweet-apple \
    syrupy-apple cracked-pot unremarkable-teacup scroll-of-darkness auspicious-armor malicious-armor metal-alloy";

/// Beside the HMs and the rods, what is not used up.
const KEPT: &str = "vs-seeker exp-share leftovers quick-claw charcoal mystic-water miracle-seed magnet silk-scarf \
    everstone soothe-bell";

impl Item {
    /// Whether using it takes it out of the bag for good. What is only held can be taken back.
    pub fn is_used_up(key: &str) -> bool {
        let is_kept =
            key.starts_with("hm-") || key.ends_with("-rod") || KEPT.split(' ').any(|kept| kept == key);
        !is_kept
    }

    pub fn all() -> impl Iterator<Item = Self> {
        let group =
            |keys: &'static str, priced, held| keys.split(' ').map(move |key| Self { key, priced, held });
        group(SOLD, true, false)
            .chain(group(SOLD_AND_HELD, true, true))
            .chain(group(NEVER_SOLD, false, false))
    }
}

#[cfg(test)]
mod tests {
    use super::Item;

    #[test]
    fn there_are_81_items_and_29_can_be_held() {
        assert_eq!(Item::all().count(), 81);
        assert_eq!(Item::all().filter(|item| item.held).count(), 29);
    }
}
