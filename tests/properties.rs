//! What holds for any input. Each test is seeded, so a failure repeats.

use mistc::{Format, Input, MemoryLoader, Settings, analyze};
use proptest::prelude::{ProptestConfig, any, proptest};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::cases;
use crate::support::{Game, Random, rounds};

fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Runs all of the compiler on some bytes, and says whether they gave a city.
fn survives(bytes: &[u8]) -> bool {
    let mut settings = Settings::default();
    settings.advice = true;
    let analysis = analyze(Input::Text { name: "any", bytes }, &MemoryLoader::default(), &settings);
    let report: Value = serde_json::from_str(&analysis.report(Format::Json)).unwrap();
    assert_eq!(report["ok"], analysis.is_ok());
    for format in [Format::Human, Format::Short] {
        assert_eq!(analysis.report(format).is_empty(), report["diagnostics"] == json!([]));
    }
    let mut json = Vec::new();
    let is_written = analysis.write_city(&mut json).is_ok();
    if is_written {
        assert_whole_grids(&serde_json::from_slice(&json).unwrap());
    }
    is_written
}

fn assert_whole_grids(city: &Value) {
    for map in [city].into_iter().chain(city["interiors"].as_array().unwrap()) {
        let tiles = map["width"].as_u64().unwrap() * map["height"].as_u64().unwrap();
        for grid in
            ["/layers/ground", "/layers/decor", "/layers/above", "/solid", "/behavior", "/zone", "/gate"]
        {
            let cells = map.pointer(grid).unwrap().as_array().unwrap();
            assert!(
                cells.len() as u64 == tiles && cells.iter().all(Value::is_u64),
                "{grid} of {}",
                map["id"]
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_bytes_panic(bytes in any::<Vec<u8>>()) {
        survives(&bytes);
    }

    #[test]
    fn no_text_panics(text in r#"(city a 8x8 \{|[a-c0-9 \n\r\t{};,."|/#'x>+%(\\)“é-]|\PC){0,60}"#) {
        survives(text.as_bytes());
    }
}

fn sources() -> Vec<String> {
    cases::all()
        .into_iter()
        .flat_map(|(_, cases)| cases)
        .map(|mut case| case.game.files.remove(0).1)
        .collect()
}

#[test]
fn no_shuffle_of_real_sources_panics_and_every_grid_is_whole() {
    let sources = sources();
    let words = |source: &String| source.split_inclusive([' ', '\n']).map(String::from).collect::<Vec<_>>();
    let extremes =
        ["0 ", "-1 ", "0,0 ", "127,127 ", "-1,-1 ", "128x128 ", "1x1 ", "6x6 ", "all ", "999999,999999 "];
    let mut written = 0;
    for seed in 0..rounds(3000) {
        let mut random = Random::new(seed);
        let (mut text, other) = (words(&random.pick(&sources)), words(&random.pick(&sources)));
        for _ in 0..random.within(1..=3) {
            let (at, from) = (random.below(text.len()), random.below(other.len()));
            match random.below(5) {
                0 => text[at].clear(),
                1 => text[at] = random.pick(&extremes).into(),
                2 => text[at] = text[at].replace(char::is_numeric, &random.below(10).to_string()),
                3 => text[at] = random.pick(&text),
                _ => drop(text.splice(at..at, other[from..].iter().take(random.within(1..=8)).cloned())),
            }
        }
        let text = text.concat();
        let outcome = std::panic::catch_unwind(|| survives(text.as_bytes()));
        written += u64::from(outcome.unwrap_or_else(|_| panic!("seed {seed}:\n{text}")));
    }
    assert!(written > rounds(100), "only {written} gave a city");
}

#[test]
fn no_damage_to_a_city_panics() {
    let compiled = sources().into_iter().filter_map(|source| Game::new(&source).compile().ok());
    let cities: Vec<Value> = compiled.map(|json| serde_json::from_slice(&json).unwrap()).collect();
    let oddities = json!([
        null,
        true,
        -1,
        0,
        1,
        3,
        0.5,
        127,
        129,
        2147483647,
        -2147483648,
        1e300,
        "",
        "?",
        "player",
        [],
        [1],
        {}
    ]);
    for seed in 0..rounds(1500) {
        let mut random = Random::new(seed);
        let mut city = random.pick(&cities);
        for _ in 0..random.within(1..=3) {
            let mut paths = Vec::new();
            add_paths(&city, "", &mut paths);
            *city.pointer_mut(&random.pick(&paths)).unwrap() = random.pick(oddities.as_array().unwrap());
        }
        let text = city.to_string();
        assert!(std::panic::catch_unwind(|| survives(text.as_bytes())).is_ok(), "seed {seed}:\n{text}");
    }
}

/// Of a long list only the first entries count, or nearly every path would be a tile's.
fn add_paths(value: &Value, path: &str, paths: &mut Vec<String>) {
    let fields = value.as_object().into_iter().flatten().map(|(key, inner)| (key.clone(), inner));
    let items = value
        .as_array()
        .into_iter()
        .flatten()
        .take(4)
        .enumerate()
        .map(|(index, inner)| (index.to_string(), inner));
    for (key, inner) in fields.chain(items) {
        let path = format!("{path}/{key}");
        add_paths(inner, &path, paths);
        paths.push(path);
    }
}
