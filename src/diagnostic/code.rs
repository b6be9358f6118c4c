//! Every code, and how it weighs. Codes are stable: sources and scripts name them in `allow`.

use crate::catalog::Catalog;

/// How bad a diagnostic is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The game would be wrong, so nothing is written.
    Error,
    /// Very likely a mistake.
    Warning,
    /// A matter of craft, shown only when asked for.
    Advice,
}

/// How far a hole in the source can mislead the checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Poison {
    /// Only about the statement that has it.
    Local,
    /// About who does what and when.
    Plot,
    /// About that, and about the tiles and doors of the map that it is in.
    Layout,
}

/// What must be free of holes for a finding to be trusted, beside the statements that it points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// Not even those.
    Nothing,
    Itself,
    /// The layout of its map.
    Map,
    /// The layout of every map.
    World,
    /// The layout of every map, and the plot.
    Game,
}

#[derive(Clone, Copy)]
enum Class {
    /// An error that leaves a hole in the city, and so cannot be allowed.
    Hole(Poison),
    Error(Basis),
    Warning(Basis),
    Advice(Basis),
}

macro_rules! codes {
    ($($variant:ident $name:literal $class:expr;)*) => {
        /// The stable name of a kind of diagnostic.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(clippy::enum_variant_names, reason = "each is named as its code is")]
        pub enum Code { $($variant),* }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            /// Its page in Markdown: a heading, a line that sums it up, and a wrong and a right example.
            pub fn page(self) -> &'static str {
                match self {
                    $(Self::$variant => include_str!(concat!("../../docs/codes/", $name, ".md"))),*
                }
            }

            fn class(self) -> Class {
                use Basis::{Game, Itself, Map, Nothing, World};
                use Class::{Advice, Error, Hole, Warning};
                use Poison::{Layout, Local, Plot};
                match self { $(Self::$variant => $class),* }
            }
        }
    };
}

codes! {
    // Files
    UnreadableFile "unreadable_file" Hole(Layout);
    UnwritableFile "unwritable_file" Hole(Local);
    OutsideFolder "outside_folder" Hole(Layout);
    BadEncoding "bad_encoding" Hole(Layout);
    NotMist "not_mist" Hole(Layout);
    InvalidJson "invalid_json" Hole(Layout);
    BadShareCode "bad_share_code" Hole(Layout);
    TooLarge "too_large" Hole(Layout);
    BadLock "bad_lock" Hole(Local);
    SaveOrder "save_order" Error(Itself);
    BadTranslation "bad_translation" Hole(Local);
    MissingTranslation "missing_translation" Warning(Itself);
    OutdatedTranslation "outdated_translation" Warning(Itself);

    // Syntax
    StrayCharacter "stray_character" Hole(Layout);
    WrongQuotes "wrong_quotes" Hole(Local);
    WrongComment "wrong_comment" Hole(Local);
    UnclosedText "unclosed_text" Hole(Layout);
    BadEscape "bad_escape" Hole(Local);
    BadNumber "bad_number" Hole(Layout);
    MissingBrace "missing_brace" Hole(Layout);
    ExtraBrace "extra_brace" Hole(Layout);
    Expected "expected" Hole(Layout);
    Unexpected "unexpected" Hole(Layout);
    UnknownKeyword "unknown_keyword" Hole(Layout);
    MisplacedStatement "misplaced_statement" Hole(Layout);
    MisplacedOption "misplaced_option" Hole(Layout);
    MissingOption "missing_option" Hole(Layout);
    DuplicateOption "duplicate_option" Hole(Layout);
    Contradiction "contradiction" Hole(Layout);
    UnknownValue "unknown_value" Hole(Layout);
    OutOfRange "out_of_range" Hole(Plot);
    UnknownCode "unknown_code" Hole(Local);
    NoEffect "no_effect" Warning(Itself);

    // Names
    MissingCity "missing_city" Hole(Layout);
    DuplicateName "duplicate_name" Hole(Layout);
    ReservedName "reserved_name" Hole(Layout);
    WrongKind "wrong_kind" Hole(Layout);
    AmbiguousName "ambiguous_name" Hole(Layout);
    UnknownStep "unknown_step" Hole(Plot);
    UnknownMap "unknown_map" Hole(Layout);
    UnknownQuest "unknown_quest" Hole(Plot);
    UnknownZone "unknown_zone" Hole(Plot);
    UnknownStamp "unknown_stamp" Hole(Layout);
    UnknownDefinition "unknown_definition" Hole(Layout);
    CircularDefinition "circular_definition" Hole(Layout);
    UnknownPerson "unknown_person" Hole(Plot);
    UnknownPlace "unknown_place" Hole(Layout);
    UnknownSpecies "unknown_species" Hole(Local);
    UnknownMove "unknown_move" Hole(Local);
    UnknownAbility "unknown_ability" Hole(Local);
    UnknownNature "unknown_nature" Hole(Local);
    UnknownItem "unknown_item" Hole(Plot);
    UnknownLook "unknown_look" Hole(Local);
    UnknownScene "unknown_scene" Hole(Local);
    PokedexNumber "pokedex_number" Hole(Local);

    // Layout
    OffMap "off_map" Hole(Layout);
    BadShape "bad_shape" Hole(Layout);
    CircularPlace "circular_place" Hole(Layout);
    RecursiveStamp "recursive_stamp" Hole(Layout);
    UnknownKey "unknown_key" Hole(Layout);
    MisalignedExit "misaligned_exit" Hole(Layout);
    NoDoorBack "no_door_back" Hole(Layout);
    NoRoute "no_route" Hole(Local);
    CannotGenerate "cannot_generate" Hole(Layout);
    PuzzleWalkedRound "puzzle_walked_round" Error(Map);
    MapsOverlap "maps_overlap" Error(Itself);
    NoRoomToScatter "no_room_to_scatter" Warning(Map);

    // Import
    ImportFails "import_fails" Hole(Layout);
    ImportAlters "import_alters" Error(Itself);
    InvalidField "invalid_field" Error(Itself);
    MissingField "missing_field" Warning(Itself);
    UnknownField "unknown_field" Warning(Itself);
    TooLong "too_long" Error(Nothing);
    TooMany "too_many" Error(Nothing);
    EditorLimit "editor_limit" Warning(Nothing);
    DuplicateId "duplicate_id" Error(Itself);
    UnknownNumber "unknown_number" Warning(Itself);

    // Space
    StandsInWall "stands_in_wall" Error(Map);
    BlockedStart "blocked_start" Error(Map);
    SharedDoor "shared_door" Error(Map);
    SharedTile "shared_tile" Warning(Map);
    BlockedSpawn "blocked_spawn" Warning(World);
    SpawnOnGate "spawn_on_gate" Warning(Game);
    BlockedArrival "blocked_arrival" Warning(World);
    BlockedDoor "blocked_door" Warning(Map);
    BlockedPatrol "blocked_patrol" Warning(Map);
    BlockedLedge "blocked_ledge" Warning(Map);
    PushLoop "push_loop" Warning(Map);
    PaintedOver "painted_over" Warning(Map);
    CamouflagedObstacle "camouflaged_obstacle" Warning(Map);
    InvisibleWall "invisible_wall" Warning(Map);
    UnmarkedTiles "unmarked_tiles" Warning(Map);
    WalkableScenery "walkable_scenery" Warning(Map);
    Unreachable "unreachable" Warning(World);
    WalkedRound "walked_round" Warning(Game);
    CrossingBesideGate "crossing_beside_gate" Warning(World);
    BlockedExit "blocked_exit" Warning(World);

    // Region
    UnreachableMap "unreachable_map" Warning(World);
    NoWayOut "no_way_out" Warning(World);
    OneWayDoor "one_way_door" Warning(World);
    WrongWayBack "wrong_way_back" Warning(World);
    UnfinishedDoor "unfinished_door" Warning(Itself);

    // Story
    ImpossibleStep "impossible_step" Error(Game);
    StoryCycle "story_cycle" Error(Game);
    CannotBattle "cannot_battle" Error(Nothing);
    MissingCue "missing_cue" Hole(Plot);
    ImpossibleSideStep "impossible_side_step" Warning(Game);
    EmptyQuest "empty_quest" Warning(Game);
    EmptyScript "empty_script" Warning(Itself);
    NothingToSay "nothing_to_say" Warning(Game);
    NeverThere "never_there" Warning(Game);
    HiddenPart "hidden_part" Warning(Itself);
    NeverGiven "never_given" Warning(Itself);
    LostInPhase "lost_in_phase" Warning(Itself);
    LosableScript "losable_script" Warning(Itself);
    EarlyTrainer "early_trainer" Warning(Game);
    BeforeStarter "before_starter" Warning(Game);
    AfterWarp "after_warp" Warning(Itself);
    DeadBranch "dead_branch" Warning(Game);
    AbsentActor "absent_actor" Warning(Game);
    BlockedStep "blocked_step" Warning(Game);
    FallsShort "falls_short" Warning(Game);
    EndlessGift "endless_gift" Warning(Game);
    Placeholder "placeholder" Warning(Nothing);
    LongWord "long_word" Warning(Nothing);
    UncheckedTake "unchecked_take" Warning(Itself);
    UnusedStamp "unused_stamp" Warning(Game);
    UnusedDefinition "unused_definition" Warning(Game);
    UnusedMark "unused_mark" Warning(Game);

    // Pokémon and items
    NoTeam "no_team" Error(Itself);
    ForeignMove "foreign_move" Warning(Nothing);
    ForeignAbility "foreign_ability" Warning(Nothing);
    CannotHold "cannot_hold" Warning(Nothing);
    NotForSale "not_for_sale" Warning(Nothing);
    LonelyDouble "lonely_double" Warning(Itself);
    MissingHm "missing_hm" Warning(Game);
    GrassWithoutZone "grass_without_zone" Warning(Map);
    EmptyZone "empty_zone" Warning(Itself);
    ZoneMismatch "zone_mismatch" Warning(Map);
    WrongTime "wrong_time" Warning(Game);
    FoeAboveCap "foe_above_cap" Warning(Game);
    UnusedZone "unused_zone" Warning(Game);

    // Playing
    Unfinishable "unfinishable" Error(Game);
    Softlock "softlock" Warning(Game);
    Undecided "undecided" Warning(Game);
    LosableQuest "losable_quest" Warning(Game);
    NeverReached "never_reached" Warning(Game);
    GatePassedEarly "gate_passed_early" Warning(Game);
    Trap "trap" Warning(Game);
    CanBeSquandered "can_be_squandered" Warning(Game);
    TwoAtOnce "two_at_once" Warning(Game);
    SightOverIce "sight_over_ice" Warning(Map);

    // Balance, which only `playtest` looks at
    DifficultyWall "difficulty_wall" Warning(Game);
    ForcedGrinding "forced_grinding" Warning(Game);
    Pushover "pushover" Warning(Game);
    UnfairStarter "unfair_starter" Warning(Game);
    UnaffordableFare "unaffordable_fare" Warning(Game);
    NoHealing "no_healing" Warning(Game);
    ZoneOutOfBand "zone_out_of_band" Warning(Game);
    // Craft
    OutOfOrder "out_of_order" Advice(Game);
    LevelJump "level_jump" Advice(Game);
    GymWithoutHealer "gym_without_healer" Advice(Game);
    LongPage "long_page" Advice(Nothing);
    EmptyStretch "empty_stretch" Advice(World);
    DoorWithoutPath "door_without_path" Advice(Map);
}

impl Code {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|code| code.name() == name)
    }

    /// The code for a word that a catalog does not have.
    pub fn unknown(catalog: Catalog) -> Self {
        match catalog {
            Catalog::Species => Self::UnknownSpecies,
            Catalog::Move => Self::UnknownMove,
            Catalog::Ability => Self::UnknownAbility,
            Catalog::Nature => Self::UnknownNature,
            Catalog::Item => Self::UnknownItem,
            Catalog::Look => Self::UnknownLook,
            Catalog::Scene => Self::UnknownScene,
        }
    }

    pub fn severity(self) -> Severity {
        match self.class() {
            Class::Hole(_) | Class::Error(_) => Severity::Error,
            Class::Warning(_) => Severity::Warning,
            Class::Advice(_) => Severity::Advice,
        }
    }

    /// What an error that leaves a hole in the city poisons.
    pub fn poison(self) -> Option<Poison> {
        if let Class::Hole(poison) = self.class() { Some(poison) } else { None }
    }

    /// Only the codes that leave no hole can be allowed.
    pub fn leaves_hole(self) -> bool {
        self.poison().is_some()
    }

    /// The line of its page that sums it up.
    pub fn summary(self) -> &'static str {
        self.page().lines().nth(2).unwrap_or_default()
    }

    /// Whether seeing the map helps to understand it.
    pub fn is_about_tiles(self) -> bool {
        matches!(self.basis(), Basis::Map | Basis::World)
            || matches!(
                self,
                Self::WalkedRound
                    | Self::SpawnOnGate
                    | Self::BlockedStep
                    | Self::FallsShort
                    | Self::EarlyTrainer
                    | Self::BeforeStarter
                    | Self::UnknownNumber
                    | Self::Unfinishable
                    | Self::Softlock
                    | Self::LosableQuest
                    | Self::NeverReached
                    | Self::GatePassedEarly
                    | Self::Trap
                    | Self::ImpossibleSideStep
            )
    }

    pub fn basis(self) -> Basis {
        match self.class() {
            // The `battle` may be in a statement that another error has kept off its map.
            Class::Hole(_) if self == Self::MissingCue => Basis::World,
            Class::Hole(_) => Basis::Itself,
            Class::Error(basis) | Class::Warning(basis) | Class::Advice(basis) => basis,
        }
    }
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Advice => "advice",
        }
    }
}
