//! What ten times the input costs.

use std::fs;
use std::path::Path;

use crate::MISTC;
use crate::process::side_by_side;

/// Forty maps, with `count` lines spread over them.
fn maps_with(count: usize, line: impl Fn(usize, String) -> String) -> String {
    let map = |map: usize| {
        let lines: String =
            (0..count / 40).map(|n| line(n, format!("{},{}", 2 + n % 60 * 2, 2 + n / 60 * 2))).collect();
        let keyword = if map == 0 { "city" } else { "map" };
        let exit = if map == 39 { String::new() } else { format!("exit east to m{}", map + 1) };
        format!("{keyword} m{map} 128x128 spawn 1,1 {{\n{exit}\n{lines}}}\n")
    };
    (0..40).map(map).collect()
}

fn statements(count: usize) -> Vec<(String, String)> {
    let line = |n, at| match n % 2 {
        0 => format!("flowers {at} 2x1\n"),
        _ => format!("person p{n} lass at {at} say \"Hello.\"\n"),
    };
    vec![("main.mist".into(), maps_with(count, line))]
}

fn errors(count: usize) -> Vec<(String, String)> {
    vec![("main.mist".into(), maps_with(count, |n, at| format!("gate missing_{n} {at}\n")))]
}

fn files(count: usize) -> Vec<(String, String)> {
    let stamp =
        |n| (format!("parts/{n}.mist"), format!("stamp s{n} 2x2 allow unused_stamp {{ flowers all }}\n"));
    (0..count).map(stamp).chain([("main.mist".into(), "import \"parts\"\ncity town 8x8\n".into())]).collect()
}

pub fn print(scratch: &Path) {
    println!(
        "\n| Ten times the | From | Time | Memory | Ten times as many | Memory | Times the time |\n| --- |{}",
        " --: |".repeat(6)
    );
    let kinds = [
        ("statements", 4_000, 0, statements as fn(_) -> _),
        ("files", 1_000, 0, files),
        ("errors", 4_000, 1, errors),
    ];
    for (name, count, exit_code, make) in kinds {
        let mains = [count, count * 10].map(|count| {
            let folder = scratch.join(format!("{name}-{count}"));
            fs::create_dir_all(folder.join("parts")).unwrap();
            make(count).iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
            folder.join("main.mist").display().to_string()
        });
        let runs = side_by_side(&mains.each_ref().map(|main| vec![MISTC, "check", main]), None, exit_code);
        println!(
            "| {name} | {count} | {} | {} | {:.1} |",
            runs[0],
            runs[1],
            runs[1].milliseconds / runs[0].milliseconds
        );
    }
}
