//! The statements of Mist, but for the brushes that the catalog has.

use super::macros::statements;
use super::{Argument, Context, Field, StatementRow};
use crate::catalog::BrushId;

statements! {
    /// Once per game: its name and its outside map.
    City "city" in [Game] (Name, [Title], Size) holds Map;
    /// In place of a `city`, for a game whose title is no town's. It needs `start`, and counts as one of the 41 maps.
    Game "game" in [Game] (Name, [Title]);
    /// A route or another town. Its exits place it; with none it is put clear of the rest.
    Map "map" in [Game] (Name, [Title], Size) holds Map;
    /// An interior, 14x10 by default. Its walls are the top two rows, the bottom row and the side columns.
    Room "room" in [Game] (Name, [Title], [Size], [Template]) holds Map;
    /// A room of kind `cave` and theme `cave`.
    Cave "cave" in [Game] (Name, [Title], [Size], [Template]) holds Map;
    /// A step of the story. The Journal lists steps as written; only gates, `after` and `requires` force an order.
    Step "step" in [Game, Quest] (Name, [Title]);
    /// A side quest, which holds its steps.
    Quest "quest" in [Game] (Name, [Title]) holds Quest;
    /// A step that is no part of the story. Only a person's `completes` can set one unseen: DreamMist shows a flag
    /// that a cutscene completes, or that opens a gate, as a finished side quest.
    Flag "flag" in [Game] (Name, [Title]);
    /// Wild Pokémon, one a line.
    Zone "zone" in [Game] (Name, [Title]) holds Zone;
    /// A brush of your own: map statements in their own coordinates.
    Stamp "stamp" in [Game] (Name, StampSize, [Parameters]) holds Map;
    /// Names a number, a text, a species, an item or a team. The name then stands wherever such a value can.
    Let "let" in [Game] (Name, Constant);
    /// Actions that any script or trigger can `play`.
    Cutscene "cutscene" in [Game] (Name, [Parameters]) holds Script;
    /// One parameter of a stamp or a cutscene.
    Parameter "a parameter" in [] (Type, Name);
    /// Someone for any map, with a trainer's options. Whoever has this name, or `like NAME` for a look, takes their
    /// title, look and options, and may overrule each.
    Character "character" in [Game] (Name, [Title], Look);
    /// Someone who stands at each `port`, and offers the way to all the others.
    Ferry "ferry" in [Game] (Name, [Title], Look) holds Ferry;
    /// Where a ferry's pilot stands, with a person's options. Passengers land on the tile that the pilot faces.
    Port "port" in [Ferry] (OfMap);
    /// The statements of another file, or of a folder's `.mist` files by name order, in this spot.
    Import "import" in [Game] (Path);
    /// A species and its levels.
    Wildlife "a zone's Pokémon" in [] (Species, Levels);

    /// Tiles that are jumped over in one direction.
    Ledge "ledge" in [Map, Key] (Direction);
    /// Tiles that move the player on.
    Push "push" in [Map, Key] (Direction);
    /// Tiles that the player slides over until something stops them.
    Ice "ice" in [Map, Key] ();
    /// Solid tiles that are talked across.
    Counter "counter" in [Map, Key] ();
    /// Solid tiles, drawn as the walls of their room or cave, and outdoors as a `cliff`.
    Wall "wall" in [Map, Key] ();
    /// Makes tiles empty and walkable, with only the ground left.
    Clear "clear" in [Map, Key] ();
    /// Leaves tiles just as the brushes paint them, with nothing redrawn to fit its surroundings.
    Plain "plain" in [Map, Key] ();
    /// A zone with nothing drawn.
    Encounters "encounters" in [Map, Key] (OfZone);
    /// Tiles that are blocked until a step is done.
    Gate "gate" in [Map, Key] (OfStep);
    /// Puts one raw number in one grid. Without the number it takes a block of rows of them.
    Paint "paint" in [Map, Key] (Grid, [Raw]) holds Numbers;
    /// Puts down a stamp: like a building if it has an entrance, and otherwise repeated over the area.
    UseStamp "a stamp" in [] (OfStamp);
    /// One row of a `paint` block.
    Numbers "a row of numbers" in [] (Cells);
    /// Walls the map in with trees, pines or a one-tile brush, and leaves exactly its exits open.
    Border "border" in [Map] (Brush);
    /// Dots a one-tile brush over bare floor, never in anyone's way, and the same way every time.
    Scatter "scatter" in [Map, Key] (Brush, Times);
    /// Fills a room to suit its theme, never in anyone's way, and the same way every time.
    Furnish "furnish" in [Map] ();
    /// Makes terrain or a puzzle from a seed, round whatever else is in the area. Its `as` names its places, like
    /// `den.far`.
    Generate "generate" in [Map] (Generator) holds Generator;
    /// Puts someone or something on the places that suit it: trainers by the path, items at dead ends, buildings on streets.
    Place "place" in [Generator] ([Copies], Meaning);
    /// Names a place or an area.
    Mark "mark" in [Map, Key] (Name);
    /// Draws with characters, from 0,0 unless it has an `at`.
    Sketch "sketch" in [Map] () holds Sketch;
    /// Says what a character stands for: any map statement without its place. A character may have several.
    Key "key" in [Sketch] (Character, Meaning);
    /// One row of a sketch, between two `|`. A `.` or a space leaves a tile alone.
    Row "a sketch row" in [] (Characters);
    /// Makes the key's tile the map's spawn.
    Spawn "spawn" in [Key] ();
    /// Makes the key's tile the stamp's entrance.
    Entrance "entrance" in [Key] ();

    /// A door that is not a building's: a mat, a doorway, stairs or a cave's mouth. Its tile is walkable whatever is painted there.
    Door "door" in [Map, Key] ();
    /// An opening in an edge: columns for north and south, rows for west and east.
    Exit "exit" in [Map] (Direction, [Stretch]);
    /// Two tiles, `at` and `arrive`, that warp to each other. As a key it is drawn twice. The brush marks both.
    Pad "pad" in [Map, Key] ([Marking]);
    /// Tiles that warp one way: to `arrive`, or to the spawn. The brush marks them.
    Hole "hole" in [Map, Key] ([Marking]);

    /// Someone who talks.
    Person "person" in [Map, Key] (Name, [Title], Look);
    /// Someone who battles when talked to, or on seeing the player within four tiles.
    Trainer "trainer" in [Map, Key] (Name, [Title], Look);
    /// Someone who heals the party.
    Healer "healer" in [Map, Key] (Name, [Title], [Look]);
    /// Someone who sells items.
    Shop "shop" in [Map, Key] (Name, [Title], [Look]);
    /// Someone who raises a Pokémon.
    Daycare "daycare" in [Map, Key] (Name, [Title], [Look]);
    /// A Pokémon that only cries.
    Pokemon "pokemon" in [Map, Key] (Species, Level);
    /// A Pokémon that battles, and is gone once beaten or caught.
    Wild "wild" in [Map, Key] (Species, Level);
    /// A boss that is back each day.
    Raid "raid" in [Map, Key] (Species, Level);
    /// A text to read, on a sign post. The text may stand anywhere among the options.
    Sign "sign" in [Map, Key] ([Text]);
    /// An item ball.
    Item "item" in [Map, Key] (Contents);
    /// Something to cut, smash or push with its HM. It is back in place on each visit.
    Obstacle "obstacle" in [Map, Key] (Hindrance);
    /// Stands in the way and says `say`, until the player talks to them with what they want.
    Guard "guard" in [Map, Key] (Name, [Title], Look);
    /// Asks `say`, and on a yes swaps what they want for what they give: every time, or with `completes` once.
    Trader "trader" in [Map, Key] (Name, [Title], Look);
    /// Says `say`, and asks for what they want once the player has it all. It happens once.
    Collector "collector" in [Map, Key] (Name, [Title], Look);
    /// A sign that opens some tiles for good, or completes a step.
    Switch "switch" in [Map] (Name, [Title]);
    /// A sign, or with a look a person, that asks `say` until the `answer` is right.
    Quiz "quiz" in [Map] (Name, [Title], [Look]);
    /// How someone is from one step of the story on.
    Phase "from" in [] (OfStep);
    /// The Pokémon of a trainer.
    Team "team" in [] () holds Team;
    /// One Pokémon of a team.
    Member "a team member" in [] (Species, [MemberLevel]);

    /// A cutscene that plays when the player steps into a rectangle.
    Trigger "trigger" in [Map, Key] (Name, [Title]) holds Script;
    /// A cutscene that someone plays instead of their usual part.
    Script "script" in [] () holds Script;
    /// The second branch of an `ask` or an `if`.
    Else "else" in [] () holds Script;
    /// With no WHO a script's owner speaks, and in a trigger the `narrator`.
    Say "say" in [Script] ([Who], Text);
    /// Plays its block on a yes.
    Ask "ask" in [Script] ([Who], Text) holds Script;
    /// A CHECK is `has ITEM [COUNT]`, `has SPECIES`, `money N`, `badges N`, `done STEP, …` or `chose SPECIES`.
    /// `not` binds tighter than `and`, and `and` than `or`; brackets group.
    If "if" in [Script] (Condition) holds Script;
    /// Says its text, and then offers each `answer` in turn until one gets a yes.
    Choose "choose" in [Script] ([Who], [Text]) holds Answers;
    /// A question, and what is played on a yes.
    Answer "answer" in [Answers] (Text) holds Script;
    /// Plays a named cutscene. Its parameters are the options.
    Play "play" in [Script] (OfCutscene);
    /// Walks up to the player.
    Come "come" in [Script] (Who);
    /// Walks home.
    Back "back" in [Script] (Who);
    /// Walks some tiles, or finds the way to a place. WHO may be `player`.
    Move "move" in [Script] (Who, Walk);
    /// Walks to a place, or towards the nearest way out, and is gone: it completes the step of their `until`.
    Leave "leave" in [Script] (Who, [Destination]);
    /// Turns. WHO may be `player`.
    Face "face" in [Script] (Who, Direction);
    /// Battles a trainer or a `wild` Pokémon. Losing ends the script.
    Battle "battle" in [Script] (Who);
    /// Waits for up to 10 seconds.
    Wait "wait" in [Script] (Seconds);
    /// Heals the party.
    Heal "heal" in [Script] ();
    /// Hands over items, a Pokémon or money.
    Give "give" in [Script] (Given);
    /// Takes as much of it as the player has.
    Take "take" in [Script] (Taken);
    /// Lets the player pick a partner. A game that has one starts with no Pokémon.
    Starter "starter" in [Script] (Choices, Level);
    /// Completes a step.
    Complete "complete" in [Script] (OfStep);
    /// Moves the player to a map, or within this one, and ends the script. The place is the spawn by default.
    Warp "warp" in [Script] ([OfMap]);
}

/// The groups of statements that share options.
pub mod sets {
    use super::super::Keywords;
    use super::Keyword as K;
    use crate::catalog::BrushKind as B;

    pub const ROOMS: Keywords = Keywords::of(&[K::Room, K::Cave]);
    pub const MAPS: Keywords = ROOMS.and(&[K::City, K::Map]);

    pub const BUILDINGS: Keywords = Keywords::brushes(&[B::Building, B::Center, B::Mart]);
    pub const TREES: Keywords = Keywords::brushes(&[B::Tree]);
    pub const FURNITURE: Keywords = Keywords::brushes(&[B::Thing]);
    /// Brushes that say what a tile does, and leave its picture to autotiling.
    pub const SELF_DRAWING: Keywords = Keywords::of(&[K::Ledge, K::Push, K::Ice, K::Counter, K::Wall]);
    pub const ONE_TILE_BRUSHES: Keywords =
        Keywords::brushes(&[B::Ground, B::Water, B::Grass, B::Plant, B::Patch, B::Object])
            .union(SELF_DRAWING)
            .and(&[K::Clear, K::Plain, K::Encounters, K::Gate, K::Paint]);
    pub const BRUSHES: Keywords =
        ONE_TILE_BRUSHES.union(TREES).union(BUILDINGS).union(FURNITURE).and(&[K::UseStamp]);
    pub const DOORWAYS: Keywords = BUILDINGS.and(&[K::Door, K::UseStamp]);

    pub const HUMANS: Keywords = Keywords::of(&[K::Person, K::Trainer, K::Healer, K::Shop, K::Daycare]);
    pub const CREATURES: Keywords = Keywords::of(&[K::Pokemon, K::Wild, K::Raid]);
    /// Things with no name of their own.
    pub const UNNAMED: Keywords = CREATURES.and(&[K::Sign, K::Item, K::Obstacle]);
    pub const THINGS: Keywords = HUMANS.union(UNNAMED);
    pub const WALKERS: Keywords = HUMANS.and(&[K::Pokemon, K::Wild]);
    pub const TALKERS: Keywords = HUMANS.union(CREATURES).and(&[K::Sign]);

    /// Short forms of someone with a script.
    pub const DEALERS: Keywords = Keywords::of(&[K::Guard, K::Trader, K::Collector]);
    /// Short forms of someone or a sign that completes a step.
    pub const PUZZLES: Keywords = DEALERS.and(&[K::Switch, K::Quiz]);
    pub const WARPS: Keywords = Keywords::of(&[K::Pad, K::Hole]);
    /// Those who can be a character.
    pub const ROLES: Keywords = HUMANS.union(DEALERS).and(&[K::Quiz, K::Ferry]);
    /// Those that have the options of the whole game.
    pub const GAMES: Keywords = Keywords::of(&[K::City, K::Game]);
    /// Maps, and the stamps that rooms are made from.
    pub const SETTINGS: Keywords = MAPS.and(&[K::Stamp]);

    /// Statements that stand on one tile.
    pub const ON_A_TILE: Keywords =
        THINGS.union(DOORWAYS).union(FURNITURE).union(PUZZLES).and(&[K::Pad, K::Port]);
    /// Statements that cannot do without a place or an area.
    pub const PLACED: Keywords =
        ON_A_TILE.union(BRUSHES).and(&[K::Scatter, K::Generate, K::Mark, K::Trigger, K::Hole]);
    /// Statements that may leave out the word `at`.
    pub const BARE_PLACE: Keywords = BRUSHES.and(&[K::Scatter, K::Generate, K::Mark, K::Sketch]);
}
