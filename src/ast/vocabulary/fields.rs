//! The arguments and options of Mist.

use super::macros::fields;
use super::statements::sets::{
    BRUSHES, CREATURES, DOORWAYS, HUMANS, MAPS, PLACED, ROOMS, SELF_DRAWING, TALKERS, THINGS, TREES, UNNAMED,
    WALKERS,
};
use super::{FieldRow, Key, Keyword as K, Keywords};
use crate::ast::phrases::{
    actions, areas, brushes, catalog, flag, names, next, numbers, people, term, texts,
};
use crate::ast::values::{
    Area, Backdrop, Blocker, Condition, Extra, Goods, Items, Look, Name, Pair, Patrol, Place, Portrait,
    Prize, Requirement, Walk,
};
use crate::ast::{Binder, Statement};
use crate::catalog::{
    BrushKind as B, Difficulty, Dir, FieldMove, Floor, Layer, MapKind, Sheet, Species, Theme, TimeOfDay,
    Weather,
};
use crate::diagnostic::Code;
use crate::source::Spanned;

const fn only(keywords: &[K]) -> Keywords {
    Keywords::of(keywords)
}

fields! {
    /// The author's word for the thing.
    Name "" "NAME": Name = names::declared;
    /// What players see. Left out, it is the name with `_` as spaces and each word capitalised.
    Title "" "\"Title\"": String = texts::title, if next::text;
    /// A map's width and height, each from 6 to 128.
    Size "" "SIZE": Pair = numbers::map_size, if next::size;
    /// A stamp's width and height.
    StampSize "" "SIZE": Pair = numbers::size;
    /// A file or a folder, relative to this file.
    Path "" "\"PATH\"": String = texts::single;
    /// Neighbouring strings are pages.
    Text "" "TEXT": String = texts::pages, if next::text, repeats true;
    /// A species by its English name.
    Species "" "SPECIES": Species = catalog::species;
    /// From 1 to 100. The word `level` may be left out.
    Level "" "LEVEL": i32 = numbers::level;
    /// The lowest and the highest level.
    Levels "" "RANGE": Pair = numbers::levels;
    /// `up`, `down`, `left` or `right`, or the same by the compass.
    Direction "" "DIR": Dir = term::direction;
    /// The tiles of an edge.
    Stretch "" "RANGE": Pair = numbers::stretch, if next::range;
    /// A zone.
    OfZone "" "ZONE": Name = names::zone;
    /// A step.
    OfStep "" "STEP": Name = names::step;
    /// A map.
    OfMap "" "MAP": Name = names::map;
    /// A stamp.
    OfStamp "" "STAMP": Name = names::stamp;
    /// `ground`, `decor`, `above`, `solid`, `behavior`, `zone` or `gate`.
    Grid "" "GRID": Layer = term::any;
    /// A number as the city file stores it.
    Raw "" "VALUE": u32 = numbers::cell, if next::number;
    /// Numbers as the city file stores them.
    Cells "" "VALUE …": Vec<u32> = numbers::cells;
    /// A brush with its arguments and options, but no place.
    Brush "" "BRUSH": Box<Statement> = brushes::lent;
    /// How many tiles to paint.
    Times "" "COUNT": i32 = numbers::tile_count;
    /// One character.
    Character "" "\"C\"": char = brushes::character;
    /// A map statement without its place.
    Meaning "" "STATEMENT": Box<Statement> = brushes::meaning;
    /// A character a tile.
    Characters "" "|…|": Vec<Spanned<char>> = brushes::characters;
    /// A built-in look, or `custom "id"` for a sprite uploaded in the editor.
    Look "" "LOOK": Look = people::look, if next::plain_word;
    /// What an item ball holds: one, by default.
    Contents "" "ITEM [COUNT]": Items = people::items;
    /// What clears it.
    Hindrance "" "cut|smash|strength": FieldMove = term::any;
    /// Someone of the same map.
    Who "" "WHO": Vec<Name> = names::who, if next::word;
    /// One or more checks.
    Condition "" "[not] CHECK": Condition = actions::condition;
    /// Directions, each with a number of tiles, or a place to find the way to.
    Walk "" "DIR [COUNT], … | to PLACE": Walk = actions::walk;
    /// Where they walk to.
    Destination "" "to PLACE": Place = actions::destination, if next::plain_word;
    /// From 0 to 10.
    Seconds "" "SECONDS": f64 = numbers::wait;
    /// What is given.
    Given "" "ITEM [COUNT] | SPECIES LEVEL | money N": Goods = actions::given;
    /// What is taken.
    Taken "" "ITEM [COUNT] | money N": Goods = actions::taken;
    /// Up to six species.
    Choices "" "SPECIES, …": Vec<Species> = actions::choices;

    /// Where it is. Brushes may leave out the word, unless a lone name follows.
    At "at" "PLACE|AREA": Area = areas::area, on PLACED.and(&[K::Sketch, K::Warp]);
    /// Names it, and the place where it is.
    As "as" "NAME": Name = names::declared,
        on BRUSHES.union(UNNAMED).and(&[K::Door, K::Exit, K::Border, K::Scatter, K::Sketch, K::Trigger]);

    /// Its floor, walls, doors and furniture: `house` in a room and `cave` in a cave, by default.
    Theme "theme" "house|lab|shop|center|gym|ship|base|cave|ice_cave|volcano|grotto": Theme = term::any, on ROOMS;
    /// The ground: by default grass outdoors, and otherwise that of the theme.
    Floor "floor" "grass|sand|dirt|meadow|stone|tiles|brick": Floor = term::any, on MAPS;
    /// Rain, snow and sandstorm also change battles.
    Weather "weather" "clear|rain|snow|fog|sandstorm": Weather = term::any, on MAPS;
    /// Day by default. `clock` follows the player's own time.
    Time "time" "day|morning|evening|night|clock": TimeOfDay = term::any, on MAPS;
    /// Dark until the player has `hm_flash`.
    Dark "dark" "": () = flag, on MAPS;
    /// The kind of place, which picks the battle scene.
    Kind "kind" "outdoor|indoor|cave": MapKind = term::any, on MAPS;
    /// Music of its own.
    Song "song" "\"url\"": String = texts::single, on MAPS;
    /// A built-in battle scene. The city's holds for every map without its own.
    Scene "scene" "SCENE": &'static str = catalog::scene, on MAPS.and(&[K::Trainer]);
    /// A picture behind battles.
    Backdrop "backdrop" "\"url\" [platforms]": Backdrop = texts::backdrop, on MAPS;
    /// Where a new game begins, and where a lost battle on this map sends the player.
    Spawn "spawn" "PLACE": Place = areas::place, on MAPS;
    /// Fixes its top left corner, in tiles from the city's.
    Region "region" "X,Y": Pair = numbers::pair, on only(&[K::Map]);
    /// Leaves out a room's walls and automatic door, or a sign's post. On anything else it makes its tiles `plain`.
    Bare "bare" "": () = flag, on ROOMS.union(SELF_DRAWING).and(&[K::Sign, K::Obstacle, K::Door, K::Trigger]);
    /// The author.
    By "by" "\"Author\"": String = texts::single, on only(&[K::City]);
    /// The map where a new game begins.
    Start "start" "MAP": Name = names::map, on only(&[K::City]);
    /// What the Professor says before the game starts.
    Intro "intro" "TEXT": String = texts::pages, on only(&[K::City]);
    /// How well trainers pick their moves.
    Difficulty "difficulty" "easy|normal|hard": Difficulty = term::any, on only(&[K::City, K::Trainer]);
    /// The highest level with no badge, with one, and so on.
    Caps "caps" "LEVEL, …": Vec<i32> = numbers::caps, on only(&[K::City]);
    /// No Pokémon walks behind the player.
    NoFollowers "no_followers" "": () = flag, on only(&[K::City]);
    /// The Professor offers no free partner. A game with a `starter` has none anyway.
    NoPartner "no_partner" "": () = flag, on only(&[K::City]);

    /// What the Journal says while it is the next step.
    Goal "goal" "TEXT": String = texts::pages, on only(&[K::Step]);
    /// What the player reads on bumping into one of its gates.
    Blocked "blocked" "TEXT": String = texts::pages, on only(&[K::Step]);
    /// What stands on its gates: nothing visible (`wall`, the default), someone, an object or a tile number.
    Blocker "blocker" "wall|person|OBJECT|TILE": Blocker = brushes::blocker, on only(&[K::Step]);

    /// The chance of an encounter at each step: 12% by default.
    Rate "rate" "PERCENT": f64 = numbers::rate, on only(&[K::Zone]);
    /// Its colour in the editor.
    Color "color" "\"#rrggbb\"": i32 = texts::color, on only(&[K::Zone]);
    /// Met while surfing; on water, crossed with any Water type.
    Surf "surf" "": () = flag, on Keywords::brushes(&[B::Water]).and(&[K::Wildlife]);
    /// Hooked with any rod.
    Fish "fish" "": () = flag, on only(&[K::Wildlife]);
    /// Hooked with the Good Rod or the Super Rod.
    GoodRod "good_rod" "": () = flag, on only(&[K::Wildlife]);
    /// Hooked with the Super Rod.
    SuperRod "super_rod" "": () = flag, on only(&[K::Wildlife]);
    /// Only in the morning.
    Morning "morning" "": () = flag, on only(&[K::Wildlife]);
    /// Only by day.
    Day "day" "": () = flag, on only(&[K::Wildlife]);
    /// Only at night.
    Night "night" "": () = flag, on only(&[K::Wildlife]);
    /// Lists it N times, so that it is met more often.
    Weight "weight" "N": i32 = numbers::weight, on only(&[K::Wildlife]);

    /// The wild Pokémon that live there.
    Zone "zone" "ZONE": Name = names::zone, on Keywords::brushes(&[B::Water, B::Grass]);
    /// Leaves the tree tops walkable.
    WalkBehind "walk_behind" "": () = flag, on TREES;
    /// Picks another pattern.
    Seed "seed" "N": u32 = numbers::cell, on only(&[K::Scatter, K::Furnish]);
    /// Its numbers are frames of one of DreamMist's Emerald sheets, where 0 is no tile.
    Sheet "sheet" "SHEET": Sheet = term::any, on only(&[K::Paint]);
    /// Makes it a building that takes `to`.
    Entrance "entrance" "PLACE": Place = areas::place, on only(&[K::Stamp]);
    /// The map that it leads to.
    To "to" "MAP": Name = names::map, on DOORWAYS.and(&[K::Exit]);
    /// Lands on a place of the other map, and needs no door back.
    Arrive "arrive" "PLACE": Place = areas::place, on DOORWAYS;
    /// Closes all of it until the step is done.
    Gate "gate" "STEP": Name = names::step, on DOORWAYS.and(&[K::Exit]);
    /// Comes with its own furnished room, and a nurse or a clerk.
    Staffed "staffed" "": () = flag, on Keywords::brushes(&[B::Center, B::Mart]);
    /// What is for sale. Left out, it is an early game's usual stock.
    Sells "sells" "ITEM, …": Vec<Spanned<&'static str>> = people::stock, on Keywords::brushes(&[B::Mart]).and(&[K::Shop]);

    /// Their dialogue. Saying more adds pages.
    Say "say" "TEXT": String = texts::pages, on THINGS, repeats true;
    /// Shown with their dialogue.
    ShownAs "name" "\"Title\"": String = texts::single, on UNNAMED;
    /// A sprite uploaded in the editor.
    Custom "custom" "\"id\"": String = texts::single, on CREATURES;
    /// The way they look, or the side that a door is entered from: down by default.
    Facing "facing" "DIR": Dir = term::direction, on HUMANS.union(CREATURES).and(&[K::Door]);
    /// They stroll up to two tiles from their place.
    Wander "wander" "": () = flag, on WALKERS;
    /// They walk up and talk when they first see the player.
    Approach "approach" "": () = flag, on WALKERS;
    /// The stops of their round, after their own tile.
    Patrol "patrol" "PLACE -> … [loop] [run] [pause SECONDS]": Box<Patrol> = people::patrol, on WALKERS;
    /// Handed over on the first talk, but never by someone who battles.
    Gift "gift" "ITEM [COUNT]": Items = people::items, on TALKERS;
    /// The picture beside their dialogue.
    Portrait "portrait" "LOOK|\"url\"": Portrait = people::portrait, on TALKERS;
    /// No picture beside their dialogue.
    NoPortrait "no_portrait" "": () = flag, on TALKERS;
    /// Not before this step is done.
    After "after" "STEP": Name = names::step, on THINGS.and(&[K::Trigger, K::Quest]);
    /// No more once this step is done.
    Until "until" "STEP": Name = names::step, on THINGS.and(&[K::Trigger]);
    /// They only say this, and see nobody, until the step is done.
    Requires "requires" "STEP TEXT": Box<Requirement> = people::requirement, on TALKERS;
    /// The step that talking to them, beating or catching them, or picking it up completes.
    Completes "completes" "STEP": Name = names::step, on TALKERS.and(&[K::Item]);
    /// All that they say and do once their step is done.
    Done "done" "TEXT": String = texts::pages, on TALKERS;
    /// Given on completing their step. Rewards add up. Only a trainer's can have any ITEM.
    Reward "reward" "money N, balls N, potions N, SPECIES LEVEL, ITEM [COUNT]": Vec<Spanned<Prize>> = people::prizes,
        on TALKERS.and(&[K::Item]), repeats true;
    /// A cutscene instead of their usual part: the first time, even if a battle in it is lost, or `always`.
    Script "script" "[always] { … }": Box<Statement> = actions::script, on TALKERS;
    /// Once the step is done, they have these options instead. They keep their looks, and their place and
    /// last words unless given new ones.
    From "from" "STEP OPTIONS": Box<Statement> = people::phase, on HUMANS.and(&[K::Pokemon, K::Sign]), repeats true;
    /// Nothing shows, and the player finds it by facing the tile.
    Hidden "hidden" "": () = flag, on only(&[K::Item]);
    /// A berry tree, which grows back after so many real hours.
    Grow "grow" "HOURS": f64 = numbers::hours, on only(&[K::Item]);

    /// Their Pokémon. A block takes one a line, with options.
    Team "team" "SPECIES LEVEL, …": Box<Statement> = people::team, on only(&[K::Trainer]);
    /// They battle only when a cutscene says so, and otherwise just talk.
    OnCue "on_cue" "": () = flag, on only(&[K::Trainer]);
    /// What they say on losing.
    Defeat "defeat" "TEXT": String = texts::pages, on only(&[K::Trainer]);
    /// Makes a Gym Leader.
    Badge "badge" "\"Name\"": String = texts::single, on only(&[K::Trainer]);
    /// What they say on sending out their last Pokémon.
    Last "last" "TEXT": String = texts::pages, on only(&[K::Trainer]);
    /// What they say when their last Pokémon is nearly beaten.
    Low "low" "TEXT": String = texts::pages, on only(&[K::Trainer]);
    /// Two Pokémon on each side.
    Double "double" "": () = flag, on only(&[K::Trainer]);
    /// No items in their battle.
    NoItems "no_items" "": () = flag, on only(&[K::Trainer]);
    /// The weather in their battle.
    BattleWeather "weather" "clear|rain|sandstorm|snow": Weather = term::battle_weather, on only(&[K::Trainer]);
    /// Up to four, whether or not the species learns them. Left out, they go by its level.
    Moves "moves" "MOVE, …": Vec<Spanned<&'static str>> = people::moves, on only(&[K::Member]);
    /// Up to 12 characters.
    Nickname "nickname" "\"Name\"": String = texts::single, on only(&[K::Member]);
    /// One of the species' regular abilities.
    Ability "ability" "ABILITY": &'static str = catalog::ability, on only(&[K::Member]);
    /// One of the 25 natures.
    Nature "nature" "NATURE": &'static str = catalog::nature, on only(&[K::Member]);
    /// An item that it holds.
    Held "held" "ITEM": &'static str = catalog::item, on only(&[K::Member]);
    /// Its rare colouring.
    Shiny "shiny" "": () = flag, on only(&[K::Member]);

    /// Plays every time.
    Always "always" "": () = flag, on only(&[K::Trigger, K::Script]);
    /// Plays only once, even a trigger that completes its own `until` step.
    Once "once" "": () = flag, on only(&[K::Trigger, K::Script]);
    /// What is played otherwise. An `if` may follow instead of the block.
    Else "else" "{ … }": Box<Statement> = actions::otherwise, on only(&[K::Ask, K::If]);

    /// Fixes the id that players' saves use, which otherwise comes from the name.
    Id "id" "\"id\"": String = texts::id, on MAPS.and(&[K::Step, K::Quest, K::Trigger]);
    /// Sets a field of the city file, and wins over the compiler's own value.
    Extra "extra" "\"field\" \"JSON\" | \"field\" from \"FILE\"": Box<Extra> = texts::extra,
        on MAPS.union(DOORWAYS).union(THINGS).and(&[K::Step, K::Trigger]), repeats true;
    /// Silences these checks for the statement and all that it holds.
    Allow "allow" "CODE, …": Vec<Code> = names::codes, on Keywords::ALL, repeats true;
}
