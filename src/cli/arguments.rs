use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};
use clap_complete::Shell;

const USAGE: &str = "mistc [OPTIONS] <FILE> [-o <OUT>]\n       mistc [OPTIONS] <COMMAND>";
const EXIT_CODES: &str = "New to Mist? Run `mistc guide`.\n\nExit codes: 0 if all is well, 1 if the input has errors, 2 for wrong usage or a file that cannot be read or written.";

/// Compiles Mist to the .city.json that DreamMist imports
#[derive(Parser)]
#[command(name = "mistc", version, override_usage = USAGE, after_help = EXIT_CODES)]
#[command(arg_required_else_help = true, disable_help_subcommand = true)]
pub struct Arguments {
    /// The .mist file that holds the `city`, or `-` for standard input
    pub file: Option<PathBuf>,

    /// Where to write the city, or `-` for standard output [default: NAME.city.json beside FILE]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,

    #[command(flatten)]
    pub flags: Flags,

    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Check a game without writing anything
    Check {
        /// A .mist file, a city's .json or share code, or `-` for standard input
        file: PathBuf,
    },
    /// Apply the fixes that are beyond doubt, to all files of a game
    Fix(super::fix::Request),
    /// Lay out sources in the one style
    Fmt {
        /// .mist files, folders of them, or `-` to format standard input to standard output
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Change nothing, and fail if anything would change
        #[arg(long)]
        check: bool,
    },
    /// Print how to finish a game; with `--format json`, every button press
    Walkthrough(super::walkthrough::Request),
    /// Solve the boulder, ice and arrow puzzles, and show how they jam
    Solve(super::solve::Request),
    /// Play a game in the browser, and reload it whenever it is saved
    Play(super::play::Request),
    /// Have bots play the whole game with real battles, and report how hard and how long it is
    Playtest(super::playtest::Request),
    /// Fight one trainer many times; with `--runs 1`, turn by turn
    Battle(super::battle::Request),
    /// Show the maps: as text, as a picture, or as a page to explore
    Preview(Preview),
    /// Download DreamMist's tile sheets, so that previews show what a player sees
    Art(super::art::Request),
    /// Print the story or the maps as a Mermaid graph
    Graph {
        /// A .mist file, a city's .json or share code, or `-` for standard input
        file: PathBuf,
        /// The steps, with what they need and open [default]
        #[arg(long, conflicts_with = "maps")]
        story: bool,
        /// The maps, with their doors, exits and gates
        #[arg(long)]
        maps: bool,
        /// Where to write it [default: standard output]
        #[arg(short, long, value_name = "OUT")]
        output: Option<PathBuf>,
    },
    /// Print the link that plays a game on DreamMist
    Share(super::share::Request),
    /// Turn a city's .json into Mist
    Decompile(super::decompile::Request),
    /// Say what changed between two versions of a game, and what that does to saves
    Diff(super::diff::Request),
    /// Print all that players read as a gettext PO file, to translate or proof-read
    Text {
        /// A .mist file, a city's .json or share code, or `-` for standard input
        file: PathBuf,
        /// Where to write it [default: standard output]
        #[arg(short, long, value_name = "OUT")]
        output: Option<PathBuf>,
    },
    /// Print the page of a diagnostic's code, or list all codes
    Explain {
        /// As in a report's `error[unknown_step]`
        code: Option<String>,
    },
    /// Print all that it takes to write a game, for people and agents
    Guide,
    /// Tell about a species, move, item, look, brush or keyword
    Lookup {
        /// Such as `pikachu`, `rock smash`, `ledge`, or `items` for all of them
        #[arg(required = true, value_name = "WORD")]
        words: Vec<String>,
    },
    /// Start a small game in a folder, or a whole region
    New(super::new::Request),
    /// Print the script that completes mistc's arguments in a shell
    Completions {
        /// Which shell
        shell: Shell,
    },
    /// Serve an editor over standard input and output
    Lsp {
        /// What some editors pass. There is no other way
        #[arg(long, hide = true)]
        stdio: bool,
    },
}

#[derive(Args)]
pub struct Preview {
    /// A .mist file, a city's .json or share code, or `-` for standard input
    pub file: PathBuf,
    /// Only this map
    #[arg(long, value_name = "NAME")]
    pub map: Option<String>,
    /// The world once this step is done, or at the `start`: who is there, and what is in reach
    #[arg(long, value_name = "STEP")]
    pub after: Option<String>,
    /// The map as each of these seeds would generate it, side by side
    #[arg(long, value_name = "FIRST..LAST", requires = "map", conflicts_with = "after", value_parser = super::seeds::parse)]
    pub seeds: Option<RangeInclusive<u32>>,
    /// A .png, .svg, .html or .txt file [default: text on standard output]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// Draw with the sheets in this folder [default: those from `mistc art`, if any]
    #[arg(long, value_name = "DIR")]
    pub art: Option<PathBuf>,
    /// Draw with mistc's own stand-ins
    #[arg(long, conflicts_with = "art")]
    pub no_art: bool,
    /// What a PNG or an SVG has beside what a player sees; several take commas
    #[arg(long, value_name = "LAYER", value_delimiter = ',')]
    pub show: Vec<Overlay>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Overlay {
    /// The solid tiles
    Collision,
    /// Triggers, hidden items, the spawn, and gates and signs that have no picture
    Hidden,
    /// A title and rulers round one map in DreamMist's art
    Rulers,
    /// No weather, time of day or darkness
    Daylight,
}

/// What every command takes.
#[derive(Args)]
pub struct Flags {
    /// The form of the report
    #[arg(long, global = true, value_enum, default_value_t)]
    pub format: ReportForm,

    /// Fail on warnings too
    #[arg(long, global = true)]
    pub strict: bool,

    /// Also report matters of craft
    #[arg(long, global = true)]
    pub advice: bool,

    /// Search N times as long before giving up
    #[arg(long, global = true, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=100))]
    pub effort: u32,

    /// Silence a check everywhere; may be repeated, or list several with commas
    #[arg(long, global = true, value_name = "CODE", value_delimiter = ',')]
    pub allow: Vec<String>,

    /// Let `import` and `extra … from` read files outside FILE's folder
    #[arg(long, global = true)]
    pub allow_outside: bool,

    /// Take the game's texts from a translation of what `mistc text` writes
    #[arg(long, global = true, value_name = "PO")]
    pub text: Option<PathBuf>,

    /// Do it again whenever a file of the game changes
    #[arg(long, global = true)]
    pub watch: bool,

    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value_t)]
    pub color: ColorChoice,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum ReportForm {
    /// With the source, on standard error
    #[default]
    Human,
    /// One line a diagnostic, on standard error
    Short,
    /// One document, on standard output
    Json,
}
