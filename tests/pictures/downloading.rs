//! `mistc art`, against a made-up site on this machine.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::LazyLock;
use std::{fs, thread};

use serde_json::{Map, json};

use super::{Pixels, color, png, sheet};
use crate::support::{Folder, Game, files_in};

const LAB: &str = "/game/tilesets/emerald/lab.png";
const INDEX: &str = "/game/tilesets/emerald/index.json";
const ATLAS: &str = "/game/textures/rse/tileset.json";
const PACKED: &str = "/game/textures/rse/packed.webp";

/// The whole response for each path.
type Site = BTreeMap<&'static str, Vec<u8>>;

fn found(body: impl AsRef<[u8]>) -> Vec<u8> {
    let head =
        format!("HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.as_ref().len());
    [head.as_bytes(), body.as_ref()].concat()
}

/// Its atlas has seven frames, with gaps between them, and uses them over and over.
static SITE: LazyLock<Site> = LazyLock::new(|| {
    let entry = |frame: u32| (frame.to_string(), json!({ "frame": { "x": frame % 7 * 18 + 1, "y": 1 } }));
    let atlas =
        json!({ "frames": (0..6328).map(entry).collect::<Map<_, _>>(), "meta": { "image": "packed.webp" } });
    let pixel = |x: u32| if (1..17).contains(&(x % 18)) { color(x / 18, 1) } else { [255; 3] };
    let (samples, mut packed): (Vec<_>, _) =
        ((0..126 * 18).flat_map(|at| pixel(at % 126)).collect(), Vec::new());
    image_webp::WebPEncoder::new(&mut packed).encode(&samples, 126, 18, image_webp::ColorType::Rgb8).unwrap();
    let index = json!([{ "file": "lab.png" }, { "file": "unused_1.png" }]);
    Site::from([
        (INDEX, found(index.to_string())),
        (LAB, found(sheet(8, 20, 2))),
        (ATLAS, found(atlas.to_string())),
        (PACKED, found(packed)),
    ])
});

/// Runs `mistc art` against a site, and gives its exit code and what it said.
fn download(folder: &Folder, site: Site) -> (Option<i32>, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let missing = b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n".to_vec();
            // The client may leave early.
            let _ = stream.write_all(site.get(head[0].split(' ').nth(1).unwrap()).unwrap_or(&missing));
        }
    });
    let mut command = folder.mistc(&["art", "--site", &address]);
    for proxy in ["all_proxy", "http_proxy", "https_proxy"] {
        command.env_remove(proxy).env_remove(proxy.to_uppercase());
    }
    let output = command.output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap().replace(&address, "SITE"))
}

fn town() -> Folder {
    Game::new("city town 6x6 { paint decor 5 sheet lab at 1,0; paint decor 7 at 2,0 }").saved()
}

#[test]
fn previews_use_the_sheets_once_they_are_downloaded_and_not_before() {
    let (folder, arguments) = (town(), ["town.mist", "--map", "town"]);
    let own = Pixels::previewed(&folder, &arguments);
    assert!(!folder.path("cache").exists());

    let (code, said) = download(&folder, SITE.clone());
    assert!(code == Some(0) && said.contains("from SITE/") && said.contains("wrote 2 sheets"), "{said}");
    let real = Pixels::previewed(&folder, &arguments);
    assert_eq!(
        [0, 1, 2].map(|x| real.tile(x, 0)),
        [color(113 % 7, 1), color(5, 2), color(6, 1)].map(|own| [own; 256])
    );
    assert!(Pixels::previewed(&folder, &["town.mist", "--map", "town", "--no-art"]) == own);
}

#[test]
fn a_failed_download_leaves_the_cache_as_it_was() {
    let cut = |path| SITE[path][..SITE[path].len() - 20].to_vec();
    let broken = [
        (ATLAS, b"HTTP/1.1 503 Busy\r\nContent-Length: 0\r\n\r\n".to_vec(), "503"),
        (ATLAS, found(r#"{"frames":{},"meta":{"image":"packed.webp"}}"#), "it has no frame 0"),
        (INDEX, found("<html>Sign in</html>"), "not the JSON"),
        (INDEX, found("[]"), "lists none"),
        (LAB, cut(LAB), "lab.png"),
        (LAB, found(&sheet(8, 20, 3)[..200]), "not a whole PNG"),
        (LAB, found(vec![0; 17 << 20]), "more than 16 MiB"),
        (PACKED, cut(PACKED), "packed.webp"),
        (PACKED, found(png(20, 20, |_, _| [0; 3])), "smaller than its atlas"),
    ];
    let folder = town().with("cache/art/emerald/lab.png", "earlier").with("cache/art/hoenn.png", "earlier");
    for (path, response, cause) in broken {
        let mut site = SITE.clone();
        site.insert(path, response);
        let (code, said) = download(&folder, site);
        assert!(code == Some(2) && said.contains(cause) && said.contains("the cache is as it was"), "{said}");
        let kept = files_in(&folder.path("cache"), "png").into_iter().map(|file| fs::read(file).unwrap());
        assert_eq!(kept.collect::<Vec<_>>(), [b"earlier"; 2], "{cause}");
    }
    folder.run(&["preview", "town.mist", "-o", "a.png"]).assert(2, "run `mistc art` again");

    let fresh = town();
    assert_eq!(download(&fresh, Site::new()).0, Some(2));
    assert!(!fresh.path("cache").exists());
}
