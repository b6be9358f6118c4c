//! `mistc lsp`.

mod changing;
mod client;
mod completion;
mod definitions;
mod diagnostics;
mod editor;
mod previewing;
mod protocol;
mod reading;
mod renaming;

use crate::support::Game;

const MAIN: &str = r#"// A small game
// in two files.
import "maps"
step meet_prof goal "Find the lab"
step win
zone meadow { ralts 3..4 }
stamp stall 3x2 { fence 0,0 3x1; person clerk lass at 1,1 say "Hi." }
city town 24x16 spawn 12,12 {
  border tree
  lab at 2,2 to lab
  pokemon_center at 12,2 staffed
  exit east to road gate meet_prof
  path lab.front -> road.exit
  path town_center.front 1x2
  stall at 3,11 as west
  mark plaza 14,11 3x3
  flowers at plaza
  person ann lass at 10,12 after meet_prof say "🌸 Hello." script { come ann; say west.clerk "Welcome." }
}
"#;

const LAB: &str = r#"room lab {
  person prof scientist at 5,4 completes meet_prof say "Ah."
}
map road 12x10 {
  border pine
  tall_grass 4,2 3x2 zone meadow
  trainer kit youngster at 8,7 completes win defeat "Oh." { team { marill 5 moves tackle } }
}
"#;

fn sample() -> Game {
    Game { files: vec![("town.mist".into(), MAIN.into()), ("maps/lab é.mist".into(), LAB.into())] }
}

const LAB_FILE: &str = "maps/lab é.mist";
