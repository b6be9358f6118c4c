//! Lines of sight, wanderers and patrols.

use mistc::engine::{Dir, Event, Health, Input};

use super::session::{Session, npc, town};

/// A trainer at `x`,2 who looks west, at the tile below the player.
fn watched(x: i32, things: &str) -> Session {
    town(&format!("trainer p lass at {x},2 facing left team zubat 5 {things}"))
}

fn is_seen(game: &mut Session, buttons: &str) -> bool {
    game.press(buttons).saw(Event::Spotted(npc(0)))
}

#[test]
fn sight_reaches_four_tiles_straight_ahead() {
    assert!(is_seen(&mut watched(5, ""), "D") && !is_seen(&mut watched(6, ""), "D"));
    assert!(!is_seen(&mut watched(5, ""), "RRRRRD"));
}

#[test]
fn only_solid_tiles_stop_sight_and_the_watcher_walks_through_the_rest() {
    for thing in ["person q lass at 3,2", "gate a at 3,2", "paint behavior 1 3,2", "obstacle cut at 3,2"] {
        let mut game = watched(5, &format!("\n{thing}"));
        assert_eq!((is_seen(&mut game, "D"), game.tile_of(0)), (true, (2, 2)), "{thing}");
    }
    assert!(!is_seen(&mut watched(5, "\nfence 3,2"), "D"));
}

#[test]
fn a_surfer_is_seen_only_on_the_first_tile_of_solid_water() {
    assert!(is_seen(watched(4, "\nwater 1,2 surf").with_party(&[("lotad", 5)]), "D"));
    assert!(!is_seen(watched(4, "\nwater 1,2 2x1 surf").with_party(&[("lotad", 5)]), "D"));
}

#[test]
fn a_trainer_watches_while_present_unlocked_unbeaten_and_the_player_can_fight() {
    assert!(!is_seen(&mut watched(3, "after a"), "D"));
    assert!(!is_seen(&mut watched(3, r#"requires a "No.""#), "D"));
    assert!(is_seen(watched(3, r#"requires a "No.""#).finish("a"), "D"));
    assert!(!is_seen(watched(3, "approach").with_health(Health::Fainted), "D"));
    assert!(!is_seen(watched(3, "approach").press("D"), "UD"));
}

#[test]
fn approach_is_spent_only_by_walking_up() {
    let mut game = town("person p lass at 2,1 facing right approach");
    assert!(game.press(">a").saw(Event::Met(npc(0))));
    assert!(is_seen(game.reload().with_party(&[]), "DRRU"));
    assert!(!is_seen(game.reload(), "DU"));
}

#[test]
fn a_watcher_stays_beside_the_player_until_the_map_is_loaded_again() {
    let mut game = watched(5, "");
    assert_eq!((game.press("D").place().2, game.battles()), (Dir::Right, 1));
    assert_eq!([game.press("R").at(), game.reload().press("R").at()], [(1, 2), (2, 2)]);
}

fn wandered(things: &str, dir: Dir, turns: usize) -> Session {
    let mut game = town(things);
    game.cues.wander = Some(dir);
    for _ in 0..turns {
        game.input(Input::Roam(0));
    }
    game
}

#[test]
fn a_wanderer_keeps_within_two_tiles_of_home() {
    assert_eq!(wandered("person p lass at 5,5 wander", Dir::Left, 4).pose(0), ((3, 5), Dir::Left));
    assert_eq!(wandered("person p lass at 5,5 wander", Dir::Up, 4).tile_of(0), (5, 3));
    assert_eq!(wandered("person p lass at 5,5", Dir::Up, 4).tile_of(0), (5, 5));
}

#[test]
fn a_wanderer_avoids_ledges_and_surf_water_but_not_doors() {
    for (thing, end) in
        [("paint behavior 1 4,5", 5), ("paint behavior 5 4,5", 5), ("door at 4,5 to town arrive 1,1", 4)]
    {
        let game = wandered(&format!("person p lass at 5,5 wander\n{thing}"), Dir::Left, 1);
        assert_eq!(game.tile_of(0), (end, 5), "{thing}");
    }
}

#[test]
fn a_watcher_looks_after_each_step_of_their_own() {
    assert_eq!(wandered("trainer p lass at 6,1 wander team zubat 5", Dir::Left, 1).battles(), 1);
}

/// The tiles that the first person stands on in so many turns.
fn round(things: &str, turns: usize) -> Vec<(i32, i32)> {
    let mut game = town(things);
    let mut tiles: Vec<_> = (0..turns).map(|_| game.input(Input::Roam(0)).tile_of(0)).collect();
    tiles.dedup();
    tiles
}

#[test]
fn a_patrol_overrides_wandering_goes_across_first_and_comes_home() {
    let walker = r#"person p lass at 5,5 patrol 6,6 extra "wander" "true""#;
    assert_eq!(round(walker, 5), [(6, 5), (6, 6), (5, 6), (5, 5)]);
}

#[test]
fn a_patrol_turns_back_at_its_last_stop_unless_it_loops() {
    assert_eq!(round("person p lass at 5,5 patrol 6,5 -> 6,6", 7), [(6, 5), (6, 6), (6, 5), (5, 5)]);
    assert_eq!(round("person p lass at 5,5 patrol 6,5 -> 6,6 loop", 6), [(6, 5), (6, 6), (5, 6), (5, 5)]);
}

#[test]
fn a_patrol_waits_while_it_is_blocked() {
    let mut game = town("person p lass at 2,1 patrol 0,1");
    assert_eq!(game.input(Input::Roam(0)).input(Input::Roam(0)).tile_of(0), (2, 1));
    assert_eq!(game.press("D").input(Input::Roam(0)).tile_of(0), (1, 1));
}
