//! Whatever goes wrong with an output, the earlier file stays whole.
#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::{Output, Stdio};

use crate::support::{Folder, Game};

/// Its city is larger than a pipe's buffer.
const TOWN: &str = "city town 128x128 {  border tree }\n";
const MISTC: &str = env!("CARGO_BIN_EXE_mistc");
/// Each with the file that it would replace.
const WRITERS: [(&str, &str); 4] = [
    ("town.mist -o out.json", "out.json"),
    ("preview town.mist -o out.svg", "out.svg"),
    ("decompile town.json -o out.mist --force", "out.mist"),
    ("fmt town.mist", "town.mist"),
];

fn town() -> Folder {
    let folder = Folder::new().with("town.mist", TOWN).with("town.json", Game::new(TOWN).compile().unwrap());
    folder.with("out.json", "earlier").with("out.svg", "earlier").with("out.mist", "earlier")
}

fn shell(folder: &Folder, script: &str) -> Output {
    folder.command("sh").args(["-c", script, MISTC]).output().unwrap()
}

#[track_caller]
fn assert_trouble(output: &Output, message: &str) {
    let said = String::from_utf8_lossy(&output.stderr).to_lowercase();
    assert!(output.status.code() == Some(2) && said.contains(message), "{:?}\n{said}", output.status);
}

/// A limit on the size of files fails a write just as a full disk does.
#[test]
fn a_write_that_fails_is_reported_and_leaves_nothing_behind() {
    for (command, file) in WRITERS {
        let folder = town();
        let before = (folder.names(), folder.bytes(file));
        assert_trouble(
            &shell(&folder, &format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {command}")),
            "too large",
        );
        assert_eq!((folder.names(), folder.bytes(file)), before, "{command}");
    }
}

/// Left to itself, the same limit kills the process in the middle of its write.
#[test]
fn a_kill_in_the_middle_of_a_write_leaves_the_earlier_file() {
    for (command, file) in WRITERS {
        let folder = town();
        let before = folder.bytes(file);
        let blocks = u8::from(!file.ends_with(".mist"));
        let killed = shell(&folder, &format!("ulimit -c 0; ulimit -f {blocks}; exec \"$0\" {command}"));
        assert_eq!((killed.status.code(), folder.bytes(file)), (None, before), "{command}");
    }
}

/// A large city is written while the game is played, so it has to be taken back.
#[test]
fn an_error_that_only_playing_finds_leaves_no_city_anywhere() {
    let walled_in = r#"
        step meet_ada
        city town 128x128 spawn 3,6 {
          fence 0,3 3x1 and 4,3 124x1
          obstacle cut at 3,3
          item hm_cut at 6,1
          person ada lass at 3,0 completes meet_ada say "You got through."
        }"#;
    let folder = town().with("town.mist", walled_in);
    let before = (folder.names(), folder.bytes("out.json"));
    for out in ["out.json", "new.json", "-", "/dev/stdout"] {
        let output = folder.mistc(&["town.mist", "-o", out]).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(said.contains("unfinishable") && said.contains("1 error"), "{said}");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0), "{out}");
        assert_eq!((folder.names(), folder.bytes("out.json")), before, "{out}");
    }
}

#[test]
fn a_read_only_folder_is_reported() {
    let folder = town();
    assert!(shell(&folder, "cp \"$0\" mistc && chmod a+rw * && chmod 555 .").status.success());
    for (command, file) in WRITERS {
        let (before, mut mistc) =
            (folder.bytes(file), folder.command(folder.path("mistc").to_str().unwrap()));
        // Permissions do not hold for the superuser.
        if fs::metadata(folder.path("")).unwrap().uid() == 0 {
            mistc.uid(65534);
        }
        assert_trouble(&mistc.args(command.split(' ')).output().unwrap(), "permission");
        assert_eq!(folder.bytes(file), before, "{command}");
    }
    fs::set_permissions(folder.path(""), Permissions::from_mode(0o700)).unwrap();
}

const PRINTERS: [&str; 11] = [
    "town.mist -o -",
    "check town.mist --format json",
    "preview town.mist",
    "graph town.mist",
    "share town.mist",
    "walkthrough town.mist",
    "decompile town.json -o -",
    "guide",
    "explain",
    "lookup eevee",
    "completions bash",
];

#[test]
fn a_closed_pipe_ends_each_command_without_a_word() {
    let folder = town();
    for command in PRINTERS {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let arguments: Vec<_> = command.split(' ').collect();
        let output = folder.mistc(&arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        // A process that another test is starting may hold the other end for a moment, and then all is well.
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            matches!(output.status.code(), Some(0 | 2)) && !said.contains("error"),
            "{command}: {output:?}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_device_is_reported_by_each_command() {
    let folder = town();
    for command in PRINTERS {
        assert_trouble(&shell(&folder, &format!("exec \"$0\" {command} >/dev/full")), "no space left");
    }
    assert_trouble(&shell(&folder, "exec \"$0\" town.mist -o /dev/full"), "no space left");
}

#[test]
fn a_link_stays_a_link_and_a_pipe_a_pipe() {
    let (folder, city) = (town(), Game::new(TOWN).compile().unwrap());
    symlink("out.json", folder.path("link.json")).unwrap();
    folder.run(&["town.mist", "-o", "link.json"]).assert(0, "wrote");
    assert!(folder.path("link.json").is_symlink() && folder.bytes("out.json") == city);

    let piped = shell(&folder, "mkfifo pipe && { \"$0\" town.mist -o pipe & cat pipe; test -p pipe; }");
    assert!(piped.status.success() && piped.stdout == city);

    symlink("circle.json", folder.path("circle.json")).unwrap();
    folder.run(&["town.mist", "-o", "circle.json"]).assert(2, "circle.json");
}
