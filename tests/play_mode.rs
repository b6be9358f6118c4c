//! Play mode, driven as the page drives it. `web/test` plays it in browsers.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use mistc::play_mode::Session;
use serde_json::{Value, from_value, json, to_value};

use crate::support::{Game, Random, rounds};

const TOWN: &str = r#"step meet
step win
city town 12x10 spawn 2,8 {
  person ida "Ida" lass at 2,6 script always {
    move ida right 2
    ask "One." "Two?" { give potion 2; complete meet } else { say "A pity." }
    back ida
  }
  trainer kit youngster at 8,8 facing left completes win { say "Halt!"; team bidoof 2; defeat "Oh." }
  item rare_candy at 1,8
  shop clerk gentleman at 2,9 say "Welcome."
}
"#;

fn page_of(game: &Game) -> Value {
    let folder = game.saved();
    folder.run(&["preview", game.main(), "-o", "page.html"]);
    let html = folder.text("page.html");
    serde_json::from_str(html.split_once("id=\"game\">").unwrap().1.split_once("</script>").unwrap().0)
        .unwrap()
}

fn bundle_of(source: &str) -> String {
    page_of(&Game::new(source))["play"]["bundle"].as_str().unwrap().into()
}

struct Player {
    session: Session,
    last: Value,
}

impl Player {
    /// With the first of the free partners.
    fn new(source: &str) -> Self {
        let mut player = Self { session: Session::open(&bundle_of(source), 1).unwrap(), last: Value::Null };
        player.send(json!({ "do": "start" }));
        player.choose("Treecko");
        player
    }

    fn send(&mut self, command: Value) -> &Value {
        self.last = to_value(self.session.take(from_value(command).unwrap())).unwrap();
        &self.last
    }

    fn press(&mut self, keys: &str) {
        for key in keys.split(' ') {
            self.send(match key {
                "talk" | "undo" | "menu" | "tick" => json!({ "do": key }),
                _ => match key.strip_prefix("face_") {
                    Some(dir) => json!({ "do": "face", "dir": dir }),
                    None => json!({ "do": "walk", "dir": key }),
                },
            });
        }
    }

    fn choose(&mut self, label: &str) {
        let options = self.last["prompt"]["options"].as_array().unwrap_or_else(|| panic!("{}", self.last));
        let option = options.iter().position(|own| own[0] == label).unwrap_or_else(|| panic!("{options:?}"));
        self.send(json!({ "do": "choose", "option": option }));
    }

    fn beats(&self, kind: &str, field: &str) -> Vec<Value> {
        let beats = self.last["beats"].as_array().unwrap().iter();
        beats.filter(|beat| beat["type"] == kind).map(|beat| beat[field].clone()).collect()
    }

    fn scene(&self) -> Value {
        self.beats("scene", "scene").pop().unwrap()
    }
}

#[test]
fn a_cutscene_stops_at_its_question_and_goes_on_from_there() {
    let mut player = Player::new(TOWN);
    player.press("up talk");
    assert_eq!(player.beats("say", "text"), ["One."]);
    assert_eq!(player.last["prompt"]["text"], "Two?");
    assert_eq!(player.scene()["npcs"][0], json!([0, 4, 6, "right"]));
    assert_eq!(player.last["status"]["done"], json!([]));
    let asked = player.last.clone();
    assert_eq!(*player.send(json!({ "do": "walk", "dir": "down" })), Value::Null);
    assert_eq!(*player.send(json!({ "do": "choose", "option": 2 })), Value::Null);
    player.last = asked;
    player.choose("Yes");
    assert_eq!(player.beats("say", "text"), [(); 0].map(|()| ""));
    assert_eq!(player.beats("note", "text"), ["You get 2 potion.", "That completes meet."]);
    assert_eq!(player.scene()["npcs"][0], json!([0, 2, 6, "down"]));
    player.press("undo");
    assert_eq!(player.last["status"]["done"], json!([]));
    player.press("talk");
    player.choose("No");
    assert_eq!(player.beats("say", "text"), ["A pity."]);
}

#[test]
fn a_battle_ends_as_the_player_says() {
    let mut player = Player::new(TOWN);
    player.press("right right");
    assert_eq!(player.last["prompt"]["text"], "A battle with Kit: Bidoof 2.");
    player.choose("Lose");
    assert_eq!((&player.scene()["player"][0], &player.last["status"]["money"]), (&json!(2), &json!(1500)));
    player.press("undo right");
    player.choose("Win, and gain a level");
    assert_eq!(player.last["status"]["party"], json!(["Treecko 6"]));
    assert_eq!((&player.last["status"]["done"], &player.scene()["sight"]), (&json!([1]), &json!([])));
}

#[test]
fn a_bot_wins_an_easy_battle_and_loses_a_hopeless_one() {
    for (team, end, done) in
        [("magikarp 2", "You win after", json!([1])), ("mewtwo 70", "You lose after", json!([]))]
    {
        let mut player = Player::new(&TOWN.replace("bidoof 2", team));
        player.press("right right");
        player.choose("Let a bot fight it");
        assert!(player.beats("say", "text")[0].as_str().unwrap().starts_with(end), "{}", player.last);
        assert!(player.beats("note", "text")[1].as_str().unwrap().starts_with("Turn 1\n"), "{}", player.last);
        assert_eq!(player.last["status"]["done"], done);
        let first = player.last.clone();
        player.press("undo right");
        player.choose("Let a bot fight it");
        assert_eq!(player.last, first);
    }
}

#[test]
fn a_shop_sells_what_the_player_can_pay_for_and_the_menu_offers_what_would_work() {
    let mut player = Player::new(TOWN);
    player.press("face_left talk menu");
    let labels: Vec<_> =
        player.last["prompt"]["options"].as_array().unwrap().iter().map(|own| own[0].clone()).collect();
    assert_eq!(labels, ["Use rare_candy on Treecko 5", "Save", "Close the game and continue", "Back"]);
    player.choose("Back");
    player.press("face_down talk");
    while player.last["prompt"]["options"].as_array().unwrap().len() > 1 {
        player.send(json!({ "do": "choose", "option": 0 }));
    }
    player.choose("Leave");
    assert!(player.last["status"]["money"].as_u64().unwrap() < 200, "{}", player.last);
}

#[test]
fn an_edit_keeps_the_progress_of_parts_that_have_moved_in_their_lists() {
    let mut player = Player::new(TOWN);
    player.press("face_left talk right right");
    player.choose("Win");
    let edited = TOWN
        .replace("step meet", "step first\nstep meet")
        .replace("  person ida", "  sign at 5,1 \"New.\"\n  person ida");
    player.last = to_value(player.session.reload(&bundle_of(&edited))).unwrap();
    assert_eq!(player.last["status"]["done"], json!([2]));
    let scene = player.scene();
    assert_eq!((&scene["player"], &scene["sight"]), (&json!([4, 8, "right"]), &json!([])));
    assert_eq!(scene["npcs"].as_array().unwrap().len(), 4, "the item stays taken: {scene}");
    assert_eq!(scene["npcs"][2], json!([2, 5, 8, "left"]));
    player.press("undo");
    assert_eq!(player.last["status"]["done"], json!([]));
}

#[test]
fn any_commands_can_follow_each_other_in_any_game() {
    let pages: Vec<_> = Game::examples().iter().map(page_of).collect();
    let bundles: Vec<_> = pages.iter().map(|page| page["play"]["bundle"].as_str().unwrap()).collect();
    for seed in 0..rounds(6) {
        let mut random = Random::new(seed);
        let mut session = Session::open(random.pick(&bundles), seed).unwrap();
        let mut replies = 0;
        for _ in 0..1500 {
            let command = match random.below(100) {
                0 => json!({ "do": "start", "checkpoint": random.below(12) }),
                1 => json!({ "do": "start", "at": [random.below(8), random.below(30), random.below(30)] }),
                2 => json!({ "do": "set", "wild": true, "period": "night" }),
                3..45 => json!({ "do": "walk", "dir": random.pick(&["up", "down", "left", "right"]) }),
                45..70 => json!({ "do": "choose", "option": random.below(5) }),
                _ => json!({ "do": random.pick(&["talk", "talk", "tick", "undo", "menu"]) }),
            };
            replies += usize::from(session.take(from_value(command).unwrap()).is_some());
            if random.below(500) == 0 {
                session.reload(random.pick(&bundles)).unwrap();
            }
        }
        assert!(replies > 300, "{replies}");
    }
}

#[test]
fn play_serves_its_game_at_its_address_only_and_follows_saves() {
    let folder = Game::new(TOWN).saved();
    let mut command = folder.mistc(&["play", "town.mist", "--no-open"]);
    let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let outcome = thread::scope(|scope| {
        let stdout = server.stdout.take().unwrap();
        let folder = &folder;
        let visit = scope.spawn(move || {
            let address = BufReader::new(stdout).lines().next().unwrap().unwrap();
            let (port, secret) = address.strip_prefix("http://127.0.0.1:").unwrap().split_once('/').unwrap();
            let get = |path: &str| {
                let (mut stream, mut answer) =
                    (TcpStream::connect(format!("127.0.0.1:{port}")).unwrap(), String::new());
                write!(stream, "GET /{path} HTTP/1.0\r\n\r\n").unwrap();
                stream.read_to_string(&mut answer).unwrap();
                answer
            };
            let comes_to_say = |text: &str| {
                (0..1200).any(|_| {
                    thread::sleep(Duration::from_millis(50));
                    get(&format!("{secret}game.json")).contains(text)
                })
            };
            assert!(get(secret).contains("connect-src 'self'"));
            assert!(comes_to_say("trainer kit"));
            for path in ["", "game.json", "town.mist", &format!("{secret}town.mist")] {
                assert!(get(path).contains(" 404 "), "{path}");
            }
            fs::write(folder.path("town.mist"), TOWN.replace("kit", "kim")).unwrap();
            assert!(comes_to_say("trainer kim"));
        });
        visit.join()
    });
    server.kill().unwrap();
    server.wait().unwrap();
    outcome.unwrap();
    folder.run(&["play", "missing.mist", "--no-open"]).assert(2, "cannot read");
}
