//! Small sources that ask for too much. The benchmark uses them too.

/// For each limit: a file's name, the code that it must give, and its text.
pub fn past_each_limit() -> Vec<(&'static str, &'static str, String)> {
    let lines =
        |count: usize, line: &dyn Fn(usize) -> String| (0..count).map(line).collect::<Vec<_>>().join("\n");
    let city = |content: &str| format!("city town 128x128 {{\n{content}\n}}\n");
    let trigger = |actions: &str| city(&format!("trigger t at 1,1 3x3 {{\n{actions}\n}}"));
    let stamps = |count, uses: usize| {
        let stamp =
            |index| format!("stamp s{index} 1x1 {{ {} }}", format!("s{} 0,0; ", index + 1).repeat(uses));
        format!("{}\nstamp s{count} 1x1 {{ flowers 0,0 }}\n{}", lines(count, &stamp), city("s0 1,1"))
    };
    let doubling = "if money 1 or money 2 {\n".repeat(40) + "heal" + &"\n}".repeat(40);
    let marks = lines(1000, &|index| format!("mark m{index} at m{}", index + 1));
    let cutscenes = |count, uses: usize| {
        let cutscene =
            |index| format!("cutscene c{index} {{ {} }}", format!("play c{}; ", index + 1).repeat(uses));
        format!("{}\ncutscene c{count} {{ heal }}\n{}", lines(count, &cutscene), trigger("play c0"))
    };
    let values = |count, value: &dyn Fn(usize) -> String, last: &str| {
        format!(
            "{}\nlet v{count} {last}\n{}",
            lines(count, &|index| format!("let v{index} {}", value(index + 1))),
            city("")
        )
    };
    let long_text = format!("let v \"{}\"\n", "long ".repeat(100_000));
    vec![
        ("cutscene_depth.mist", "too_large", cutscenes(1000, 1)),
        ("cutscene_growth.mist", "too_large", cutscenes(25, 10)),
        ("value_depth.mist", "too_large", values(50_000, &|next| format!("v{next} + 1"), "1")),
        ("text_growth.mist", "too_large", values(30, &|next| format!("v{next} v{next}"), "\"Hi.\"")),
        (
            "team_growth.mist",
            "too_large",
            values(30, &|next| format!("team v{next}, v{next}"), "team zubat 1"),
        ),
        (
            "text_repeats.mist",
            "too_large",
            long_text + "stamp dot 1x1 { sign at 0,0 v }\n" + &city("dot all"),
        ),
        ("brackets.mist", "too_large", trigger(&format!("if {} money 1 {{ heal }}", "(".repeat(100_000)))),
        ("file_size.mist", "too_large", "// padding\n".repeat(400_000)),
        ("nesting.mist", "too_large", trigger(&("ask \"?\" {\n".repeat(100_000) + &"}\n".repeat(100_000)))),
        (
            "else_if.mist",
            "too_large",
            trigger(&format!("{} {{ heal }}", "if money 1 { heal } else ".repeat(50_000))),
        ),
        ("stamp_depth.mist", "too_large", stamps(1000, 1)),
        ("stamp_growth.mist", "too_large", stamps(25, 10)),
        (
            "stamp_repeats.mist",
            "too_large",
            "stamp dot 1x1 { flowers 0,0 }\n".to_owned() + &city(&"dot all\n".repeat(500)),
        ),
        ("painting.mist", "too_large", city(&"path all\n".repeat(100_000))),
        ("copied_branches.mist", "too_large", trigger(&doubling)),
        ("place_chain.mist", "too_large", city(&format!("{marks}\nmark m1000 1,1"))),
        ("maps.mist", "too_large", city("") + &lines(50_000, &|index| format!("room r{index} 128x128"))),
        ("weight.mist", "out_of_range", city("") + "zone z { zubat 3 weight 999999999999 }"),
        (
            "weights.mist",
            "too_large",
            city("") + &format!("zone z {{\n{}}}", "zubat 3 weight 100\n".repeat(100_000)),
        ),
        ("walk.mist", "out_of_range", trigger("move player up 999999999")),
        ("map_size.mist", "out_of_range", "city town 99999x99999".into()),
        ("nesting.json", "invalid_json", "[".repeat(100_000)),
    ]
}
