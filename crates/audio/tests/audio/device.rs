//! Through the real ALSA library, set up by a file so that no test reaches a loudspeaker.

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use std::time::Instant;

use super::*;

const RECORDING: &str = "FERRULE_TEST_RECORDING";

/// ALSA reads its set-up once, so the test that calls this runs again in a process of its own. There, this gives the
/// file that the output is recorded in; here, it checks that the process passed and printed nothing.
fn with_alsa(test: &str, setup: fn(&Path) -> String) -> Option<std::path::PathBuf> {
    if let Some(recording) = std::env::var_os(RECORDING) {
        return Some(recording.into());
    }
    let folder = tempfile::tempdir().unwrap();
    let (file, recording) = (folder.path().join("alsa.conf"), folder.path().join("recording"));
    std::fs::write(&file, setup(&recording)).unwrap();
    let mut command = Command::new(std::env::current_exe().unwrap());
    let output =
        command.args([test, "--nocapture"]).env("ALSA_CONFIG_PATH", file).env(RECORDING, recording).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"));
    None
}

fn clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

#[test]
fn no_device_is_no_error_and_prints_nothing() {
    if with_alsa("no_device_is_no_error", |_| String::new()).is_some() {
        let (_speakers, mut sounds) = ferrule_audio::open(clock);
        (0..5000).for_each(|_| sounds.play(&event(CLICK, 1.0), clock()));
        assert!(ferrule_audio::probe().unwrap_err().to_string().contains("the game will be silent"));
    }
}

#[test]
fn a_click_reaches_the_device() {
    let setup = |recording: &Path| format!("pcm.default {{ type file slave.pcm {{ type null }} file {recording:?} }}");
    if let Some(recording) = with_alsa("a_click_reaches", setup) {
        assert!(ferrule_audio::probe().unwrap().contains("Hz"));
        let (_speakers, mut sounds) = ferrule_audio::open(clock);
        while !std::fs::read(&recording).is_ok_and(|bytes| bytes.iter().any(|&byte| byte & 0x7F != 0)) {
            assert!(clock() < Duration::from_secs(30), "only silence was recorded");
            sounds.play(&event(CLICK, 1.0), clock());
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}
