//! Bots and searches take millions of steps, so a step must not allocate.

use mistc::engine::{self, Dir, Input, Plain};

use super::session::town_and;

#[test]
fn steps_slides_jumps_bumps_and_quiet_grass_allocate_nothing() {
    let things = "ice 2,1 2x1; ledge down 4,2; tall_grass 1,3 3x1 zone wilds; gate a at 0,2
        trainer p lass at 8,8 team zubat 5; trigger t at 1,2 after a { heal }";
    let mut game = town_and(things, "zone wilds { zubat 3 }");
    let round = [Dir::Right, Dir::Down, Dir::Left, Dir::Left, Dir::Left, Dir::Up, Dir::Left, Dir::Up];
    let allocations = allocation_counter::measure(|| {
        for dir in round {
            engine::step(game.world, &mut game.state, Input::Walk(dir), &mut Plain, &mut ());
        }
    });
    assert_eq!((allocations.count_total, game.at(), game.state.save.steps), (0, (1, 1), 9));
}
