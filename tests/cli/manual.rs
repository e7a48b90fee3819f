//! The commands and links in the README and under `docs`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use ferrule_emulators::{Rig, Vendor};

use crate::desktop::Desktop;
use crate::{Ferrule, ferrule};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.is_file()).chain([root().join("README.md")]);
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// `play` and `doctor --live` go on until they are interrupted.
const AS_A_READER_WOULD: &str = r#"
set -e -o pipefail
ferrule() {
    case "$*" in
    play* | *--live*) timeout --preserve-status --signal INT 4 "$FERRULE" "$@" ;;
    *) "$FERRULE" "$@" ;;
    esac
}
"#;

#[test]
fn every_ferrule_command_runs() {
    let desktop = Desktop::start();
    let mut count = 0;
    for (path, text) in pages() {
        let blocks = text.split("```sh\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
        for block in blocks.filter(|block| !["cargo ", "scripts/", "sudo "].iter().any(|other| block.contains(other))) {
            let Ferrule { command, home } = ferrule(&[]);
            let stylus = block.contains("doctor").then(|| Rig::new(Vendor::Dhd));
            let mut shell = Command::new("bash");
            for (name, value) in command.get_envs() {
                match value {
                    Some(value) => shell.env(name, value),
                    None => shell.env_remove(name),
                };
            }
            shell.envs(stylus.iter().flat_map(Rig::environment)).env("DISPLAY", &desktop.display);
            shell.env("FERRULE", command.get_program()).current_dir(home.path());
            shell.args(["-c", &format!("{AS_A_READER_WOULD}{block}")]);
            let outcome = Ferrule { command: shell, home }.run(if stylus.is_some() { "y\n" } else { "" });
            assert_eq!(outcome.status, Some(0), "{}:\n{block}{}{}", path.display(), outcome.stdout, outcome.stderr);
            count += 1;
        }
    }
    assert!(count >= 5, "only {count} blocks were found");
}

/// The rest are builds, benchmarks and the tests themselves, which are too slow to run from here.
#[test]
fn every_script_example_and_link_exists() {
    for (path, text) in pages() {
        let words: Vec<_> =
            text.split([' ', '\n', '`']).map(|word| word.trim_end_matches([',', '.', ';', ':'])).collect();
        for word in words
            .iter()
            .filter(|word| ["scripts/", "crates/", "assets/", "shaders/"].iter().any(|top| word.starts_with(top)))
        {
            assert!(word.contains('*') || root().join(word).exists(), "{word} in {}", path.display());
        }
        for call in words.windows(3).filter(|call| call[1] == "--example" && call[0].starts_with("ferrule-")) {
            let example = root().join("crates").join(&call[0]["ferrule-".len()..]).join("examples").join(call[2]);
            assert!(example.exists() || example.with_extension("rs").exists(), "{call:?} in {}", path.display());
        }
        let links = text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for link in links.filter(|link| !link.starts_with("http")) {
            assert!(path.with_file_name(link).exists(), "{link} in {}", path.display());
        }
    }
}

#[test]
fn the_manual_pages_and_completions_name_every_command() {
    let mut manual = ferrule(&["manual", "man"]);
    manual.command.current_dir(manual.home.path());
    assert_eq!(manual.run("").status, Some(0));
    let completions = ferrule(&["completions", "bash"]).run("").stdout;
    for command in ["play", "simulate", "suggest", "render", "selfplay", "doctor"] {
        assert!(manual.home.path().join(format!("man/ferrule-{command}.1")).exists() && completions.contains(command));
    }
}
