//! The arguments and options of Mist.

use super::macros::fields;
use super::statements::sets::{
    BRUSHES, CREATURES, DEALERS, DOORWAYS, GAMES, HUMANS, MAPS, PLACED, PUZZLES, ROOMS, SELF_DRAWING,
    SETTINGS, TALKERS, THINGS, TREES, UNNAMED, WALKERS, WARPS,
};
use super::{FieldRow, Key, Keyword as K, Keywords};
use crate::ast::phrases::{
    actions, areas, brushes, catalog, conditions, definitions, flag, levels, names, next, numbers, patterns,
    people, term, texts,
};
use crate::ast::values::{
    Area, Argument, Backdrop, Blocker, Condition, Constant, Extra, Goods, Items, Level, Look, Name, Pair,
    Patrol, Place, Portrait, Prize, Requirement, Solution, Type, Walk,
};
use crate::ast::{Binder, Statement};
use crate::catalog::{
    BrushKind as B, Difficulty, Dir, FieldMove, Floor, Generator, Layer, MapKind, Material, Sheet, Species,
    Theme, TimeOfDay, Weather,
};
use crate::diagnostic::Code;
use crate::source::Spanned;

const fn only(keywords: &[K]) -> Keywords {
    Keywords::of(keywords)
}

/// What gates can wait for.
const GATED: Keywords = only(&[K::Step, K::Flag, K::Switch, K::Quiz]);
const FACES: Keywords = TALKERS.union(DEALERS).and(&[K::Quiz, K::Ferry]);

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
    Level "" "LEVEL": i32 = levels::level;
    /// With a sign, or left out, it counts from the `level` of the trainer or the map.
    MemberLevel "" "LEVEL": Level<i32> = levels::of_member, if levels::of_member_is_next;
    /// A named team, whose members stand here.
    Members "" "TEAM": Box<Statement> = people::named_team;
    /// The lowest and the highest level. With a sign they count from the zone's `level`.
    Levels "" "RANGE": Level<Pair> = levels::of_wildlife;
    /// `up`, `down`, `left` or `right`, or the same by the compass.
    Direction "" "DIR": Dir = term::direction;
    /// The tiles of an edge.
    Stretch "" "RANGE": Pair = numbers::stretch, if next::range;
    /// A zone.
    OfZone "" "ZONE": Name = names::zone;
    /// A step.
    OfStep "" "STEP": Name = names::step;
    /// A map.
    OfMap "" "MAP": Name = names::map, if next::map;
    /// A stamp.
    OfStamp "" "STAMP": Name = names::stamp;
    /// A stamp that gives the room its size, its options and its first statements.
    Template "" "like STAMP": Name = definitions::template, if next::like;
    /// A cutscene.
    OfCutscene "" "CUTSCENE": Name = names::cutscene;
    /// A character.
    OfCharacter "" "like CHARACTER": Name = names::character;
    /// A number or a sum, a text, a species, an item, or `team` and its members.
    Constant "" "VALUE": Constant = definitions::named;
    /// What each use gives it, as options. A TYPE is `number`, `text`, `species`, `item`, `team`, `person`, `place`,
    /// `step`, `map`, `zone`, `look` or `direction`.
    Parameters "" "takes TYPE NAME [DEFAULT], …": Vec<Statement> = definitions::parameters, if next::takes;
    /// What it takes.
    Type "" "TYPE": Type = definitions::type_of;
    /// What it is where a use leaves it out.
    Default "" "DEFAULT": Constant = definitions::default;
    /// A parameter and its value.
    Argument "" "PARAMETER VALUE": Box<Argument> = definitions::argument, repeats true;
    /// A brush with no place. Left out, nothing shows.
    Marking "" "BRUSH": Box<Statement> = brushes::lent, if next::plain_word;
    /// `ground`, `decor`, `above`, `solid`, `behavior`, `zone` or `gate`.
    Grid "" "GRID": Layer = term::any;
    /// A number as the city file stores it.
    Raw "" "VALUE": u32 = numbers::cell, if next::number;
    /// Numbers as the city file stores them.
    Cells "" "VALUE …": Vec<u32> = numbers::cells;
    /// A brush with its arguments and options, but no place.
    Brush "" "BRUSH": Box<Statement> = brushes::lent;
    /// `caverns`, `rooms`, `maze`, `route`, `forest`, `coast` or `town`; or a puzzle of `ice`, `arrows` or `boulders`.
    Generator "" "KIND": Generator = term::any;
    /// How many to put down: one, by default.
    Copies "" "COUNT": i32 = numbers::copies, if next::count;
    /// How many tiles to paint.
    Times "" "COUNT": i32 = numbers::tile_count;
    /// One character, or for a `pad` one for each pair.
    Character "" "\"C\"": Vec<char> = brushes::key_characters;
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
    Who "" "WHO": Vec<Name> = names::who, if next::who;
    /// One or more checks.
    Condition "" "[not] CHECK": Condition = conditions::condition;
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
        on BRUSHES.union(UNNAMED).and(&[K::Door, K::Exit, K::Border, K::Scatter, K::Generate, K::Sketch, K::Trigger]);

    /// Its floor, walls, doors and furniture: `house` in a room and `cave` in a cave, by default.
    Theme "theme" "house|lab|shop|center|gym|ship|base|cottage|flat|workshop|museum|tower|wreck|cave|ice_cave|volcano|grotto|quarry": Theme = term::any, on ROOMS.and(&[K::Stamp]);
    /// The ground: by default grass outdoors, and otherwise that of the theme.
    Floor "floor" "grass|sand|dirt|meadow|stone|tiles|brick|snow": Floor = term::any, on SETTINGS;
    /// Rain, snow and sandstorm also change battles.
    Weather "weather" "clear|rain|snow|fog|sandstorm": Weather = term::any, on SETTINGS;
    /// Day by default. `clock` follows the player's own time.
    Time "time" "day|morning|evening|night|clock": TimeOfDay = term::any, on SETTINGS;
    /// Dark until the player has `hm_flash`.
    Dark "dark" "": () = flag, on SETTINGS;
    /// The kind of place, which picks the battle scene.
    Kind "kind" "outdoor|indoor|cave": MapKind = term::any, on SETTINGS;
    /// Music of its own.
    Song "song" "\"url\"": String = texts::single, on SETTINGS;
    /// A built-in battle scene. The city's holds for every map without its own.
    Scene "scene" "SCENE": &'static str = catalog::scene, on SETTINGS.and(&[K::Game, K::Trainer]);
    /// A picture behind battles.
    Backdrop "backdrop" "\"url\" [platforms]": Backdrop = texts::backdrop, on SETTINGS.and(&[K::Game]);
    /// Where a new game begins, and where a lost battle on this map sends the player.
    Spawn "spawn" "PLACE": Place = areas::place, on SETTINGS;
    /// What the levels within count from, if they have a sign, as `zubat -2` has, or are left out.
    BaseLevel "level" "LEVEL": i32 = levels::base, on MAPS.and(&[K::Trainer, K::Zone]);
    /// Fixes its top left corner, in tiles from the city's.
    Region "region" "X,Y": Pair = numbers::pair, on only(&[K::Map]);
    /// Leaves out a room's walls and automatic door, or a sign's post. On anything else it makes its tiles `plain`.
    Bare "bare" "": () = flag, on ROOMS.union(SELF_DRAWING).union(WARPS).and(&[K::Sign, K::Obstacle, K::Door, K::Trigger]);
    /// The author.
    By "by" "\"Author\"": String = texts::single, on GAMES;
    /// The map where a new game begins.
    Start "start" "MAP": Name = names::map, on GAMES;
    /// What the Professor says before the game starts.
    Intro "intro" "TEXT": String = texts::pages, on GAMES;
    /// How well trainers pick their moves.
    Difficulty "difficulty" "easy|normal|hard": Difficulty = term::any, on GAMES.and(&[K::Trainer]);
    /// The highest level with no badge, with one, and so on.
    Caps "caps" "LEVEL, …": Vec<i32> = levels::caps, on GAMES;
    /// No Pokémon walks behind the player.
    NoFollowers "no_followers" "": () = flag, on GAMES;
    /// The Professor offers no free partner. A game with a `starter` has none anyway.
    NoPartner "no_partner" "": () = flag, on GAMES;

    /// What the Journal says while it is the next step.
    Goal "goal" "TEXT": String = texts::pages, on only(&[K::Step]);
    /// What the player reads on bumping into one of its gates.
    Blocked "blocked" "TEXT": String = texts::pages, on GATED;
    /// What stands on its gates: an object or a tile number. DreamMist draws nothing for `wall`, the default, or `person`.
    Blocker "blocker" "wall|person|OBJECT|TILE": Blocker = brushes::blocker, on GATED;

    /// The chance of an encounter at each step: 12% by default.
    Rate "rate" "PERCENT": f64 = numbers::rate, on only(&[K::Zone]);
    /// Its colour in the editor.
    Color "color" "\"#rrggbb\"": i32 = texts::color, on only(&[K::Zone]);
    /// Met while surfing; on water, crossed with any Water type.
    Surf "surf" "": () = flag, on Keywords::brushes(&[B::Water]).and(&[K::Wildlife, K::Generate]);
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
    Zone "zone" "ZONE": Name = names::zone, on Keywords::brushes(&[B::Water, B::Grass]).and(&[K::Generate]);
    /// Leaves the tree tops walkable.
    WalkBehind "walk_behind" "": () = flag, on TREES;
    /// Picks another pattern.
    Seed "seed" "N": u32 = numbers::cell, on only(&[K::Scatter, K::Furnish, K::Generate]);
    /// Where a puzzle starts, or the way into terrain that counts as home: in the area or right beside it.
    WayIn "from" "PLACE": Place = areas::place, on only(&[K::Generate]);
    /// Where a puzzle ends, or another way into terrain.
    WayOut "to" "PLACE": Place = areas::place, on only(&[K::Generate]);
    /// How many moves a puzzle's shortest solution has, or for boulders how many pushes.
    Length "moves" "RANGE": Pair = numbers::moves, on only(&[K::Generate]);
    /// What its walls are made of. `rock` is the theme's own walls, and outdoors a cliff.
    Walls "walls" "rock|hedge|fence|tree|pine|jungle_tree": Material = term::any, on only(&[K::Generate]);
    /// That of a maze's corridors: 2 by default.
    Width "width" "N": i32 = numbers::corridor, on only(&[K::Generate]);
    /// The share of a maze's dead ends, of neighbouring rooms or of clearings that get one more way.
    Loops "loops" "PERCENT": i32 = numbers::share, on only(&[K::Generate]);
    /// How many pools or ponds there are, as far as they fit. In a volcano they are lava.
    Pools "pools" "[COUNT]": i32 = numbers::pools, on only(&[K::Generate]);
    /// The wild Pokémon of its water.
    Fishing "fishing" "ZONE": Name = names::zone, on only(&[K::Generate]);
    /// Its numbers are frames of one of DreamMist's Emerald sheets, where 0 is no tile.
    Sheet "sheet" "SHEET": Sheet = term::any, on only(&[K::Paint]);
    /// Makes it a building that takes `to`.
    Entrance "entrance" "PLACE": Place = areas::place, on only(&[K::Stamp]);
    /// The map that it leads to.
    To "to" "MAP": Name = names::map, on DOORWAYS.union(WARPS).and(&[K::Exit]);
    /// Where the player lands. A door then needs no door back, and a quiz sends them there for a wrong answer.
    Arrive "arrive" "PLACE": Place = areas::place, on DOORWAYS.union(WARPS).and(&[K::Port, K::Quiz]);
    /// Closes all of it until the step is done.
    Gate "gate" "STEP": Name = names::step, on DOORWAYS.and(&[K::Exit]);
    /// Comes with its own furnished room, and a nurse or a clerk.
    Staffed "staffed" "": () = flag, on Keywords::brushes(&[B::Center, B::Mart]);
    /// What is for sale. Left out, it is an early game's usual stock.
    Sells "sells" "ITEM, …": Vec<Spanned<&'static str>> = people::stock, on Keywords::brushes(&[B::Mart]).and(&[K::Shop]);

    /// Their dialogue. Saying more adds pages.
    Say "say" "TEXT": String = texts::pages, on THINGS.union(PUZZLES).union(WARPS).and(&[K::Ferry]), repeats true;
    /// Shown with their dialogue.
    ShownAs "name" "\"Title\"": String = texts::single, on UNNAMED;
    /// A sprite uploaded in the editor.
    Custom "custom" "\"id\"": String = texts::single, on CREATURES;
    /// The way they look, or the side that a door is entered from: down by default.
    Facing "facing" "DIR": Dir = term::direction, on HUMANS.union(CREATURES).union(DEALERS).and(&[K::Door, K::Quiz]);
    /// They stroll up to two tiles from their place.
    Wander "wander" "": () = flag, on WALKERS;
    /// They walk up and talk when they first see the player.
    Approach "approach" "": () = flag, on WALKERS;
    /// The stops of their round, after their own tile.
    Patrol "patrol" "PLACE -> … [loop] [run] [pause SECONDS]": Box<Patrol> = people::patrol, on WALKERS;
    /// Handed over on the first talk, but never by someone who battles.
    Gift "gift" "ITEM [COUNT]": Items = people::items, on TALKERS;
    /// The picture beside their dialogue.
    Portrait "portrait" "LOOK|\"url\"": Portrait = people::portrait, on FACES;
    /// No picture beside their dialogue.
    NoPortrait "no_portrait" "": () = flag, on FACES;
    /// Not before this step is done.
    After "after" "STEP": Name = names::step, on THINGS.union(PUZZLES).union(WARPS).and(&[K::Trigger, K::Quest]);
    /// No more once this step is done.
    Until "until" "STEP": Name = names::step, on THINGS.union(WARPS).and(&[K::Trigger, K::Trader, K::Collector, K::Switch, K::Quiz]);
    /// They only say this, and see nobody, until the step is done.
    Requires "requires" "STEP TEXT": Box<Requirement> = people::requirement, on TALKERS.union(PUZZLES);
    /// The step that talking to them, beating or catching them, or picking it up completes.
    Completes "completes" "STEP": Name = names::step, on TALKERS.union(PUZZLES).and(&[K::Item]);
    /// All that they say and do once their step is done.
    Done "done" "TEXT": String = texts::pages, on TALKERS.union(PUZZLES);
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
    /// Each member is as far evolved as its level allows. An evolution with no level comes at 36, or at 20 if
    /// another follows. One that could go several ways does not come.
    Evolves "evolves" "": () = flag, on only(&[K::Trainer]);
    /// They battle only when a cutscene says so, and otherwise just talk.
    OnCue "on_cue" "": () = flag, on only(&[K::Trainer]);
    /// What they say on losing.
    Defeat "defeat" "TEXT": String = texts::pages, on only(&[K::Trainer]);
    /// Makes a Gym Leader. DreamMist gives five Poké Balls with each badge.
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
    /// In the team only if the player chose this species in a `starter`.
    Against "against" "SPECIES": Species = catalog::starter, on only(&[K::Member]);
    /// In the team only where its `level` is at least this.
    Since "since" "LEVEL": i32 = levels::base, on only(&[K::Member]);

    /// What lets the player pass. Nothing is taken.
    Demand "wants" "[not] CHECK": Condition = conditions::condition, on only(&[K::Guard]);
    /// What they take, if the player has all of it.
    Price "wants" "ITEM [COUNT], money N": Vec<Spanned<Goods>> = patterns::price, on only(&[K::Trader, K::Collector]);
    /// What they hand over.
    Gives "gives" "ITEM [COUNT], SPECIES LEVEL, money N": Vec<Spanned<Goods>> = patterns::goods, on only(&[K::Trader, K::Collector]);
    /// Where they step to, instead of leaving.
    Aside "aside" "PLACE": Place = areas::place, on only(&[K::Guard]);
    /// What they say on getting what they want.
    Thanks "thanks" "TEXT": String = texts::pages, on DEALERS;
    /// What they say to a player who cannot pay.
    Lacking "lacking" "TEXT": String = texts::pages, on only(&[K::Trader, K::Ferry]);
    /// What they say to a No.
    Declined "declined" "TEXT": String = texts::pages, on only(&[K::Trader, K::Collector, K::Ferry, K::Port]);
    /// The question: whether to go to this port, or to hand over what is wanted.
    Offer "offer" "TEXT": String = texts::pages, on only(&[K::Port, K::Collector]);
    /// The price of each trip. Whoever cannot pay travels free, so that nobody is stranded.
    Fare "fare" "N": i32 = numbers::money, on only(&[K::Ferry]);
    /// The ferry goes there only while this holds.
    When "when" "[not] CHECK": Condition = conditions::condition, on only(&[K::Port]);
    /// Tiles that are blocked until then.
    Opens "opens" "AREA": Area = areas::area, on only(&[K::Switch, K::Quiz]);
    /// The right answer: to the question itself, or by its number among the `choices`.
    Solution "answer" "yes|no|N": Solution = patterns::solution, on only(&[K::Quiz]);
    /// Answers that are offered in turn.
    Alternatives "choices" "TEXT, …": Vec<Spanned<String>> = patterns::alternatives, on only(&[K::Quiz]);
    /// What it says to the right answer.
    Right "right" "TEXT": String = texts::pages, on only(&[K::Quiz]);
    /// What it says to a wrong answer. The player can always try again.
    Wrong "wrong" "TEXT": String = texts::pages, on only(&[K::Quiz]);

    /// Plays every time.
    Always "always" "": () = flag, on only(&[K::Trigger, K::Script]);
    /// Plays only once, even a trigger that completes its own `until` step.
    Once "once" "": () = flag, on only(&[K::Trigger, K::Script]);
    /// What is played otherwise. An `if` may follow instead of the block.
    Else "else" "{ … }": Box<Statement> = actions::otherwise, on only(&[K::Ask, K::If, K::Choose]);

    /// Fixes the id that players' saves use, which otherwise comes from the name.
    Id "id" "\"id\"": String = texts::id, on MAPS.and(&[K::Game, K::Step, K::Quest, K::Trigger]);
    /// Sets a field of the city file, and wins over the compiler's own value.
    Extra "extra" "\"field\" \"JSON\" | \"field\" from \"FILE\"": Box<Extra> = texts::extra,
        on MAPS.union(DOORWAYS).union(THINGS).and(&[K::Game, K::Step, K::Trigger]), repeats true;
    /// Silences these checks for the statement and all that it holds.
    Allow "allow" "CODE, …": Vec<Code> = names::codes, on Keywords::ALL, repeats true;
}
