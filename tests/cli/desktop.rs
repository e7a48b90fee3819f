//! A real X server, with a real pointer and keyboard to drive the window, and its screen to look at.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use ferrule_emulators::wait_for;
use tempfile::TempDir;

/// A process that ends with the test.
pub struct Owned(pub Child);

impl Drop for Owned {
    fn drop(&mut self) {
        // Asked, not killed, so that an X server takes its lock file with it.
        if matches!(self.0.try_wait(), Ok(None)) {
            self.signal("TERM");
            self.0.wait().ok();
        }
    }
}

impl Owned {
    pub fn signal(&self, name: &str) {
        Command::new("sh").arg("-c").arg(format!("kill -{name} {}", self.0.id())).status().expect("a shell");
    }
}

pub struct Desktop {
    pub display: String,
    _server: Owned,
    frame_buffer: TempDir,
}

impl Desktop {
    /// 1280 × 720, with no window manager, so the game's window fills it.
    pub fn start() -> Self {
        let frame_buffer = TempDir::new().unwrap();
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset", "-fbdir"]);
        let server = server.arg(frame_buffer.path()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Owned(server.expect("Xvfb is installed, as `scripts/test` sees to"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().expect("Xvfb starts").unwrap();
        Self { display: format!(":{number}"), _server: server, frame_buffer }
    }

    pub fn xdotool(&self, commands: &str) {
        let status = Command::new("xdotool").args(commands.split_whitespace()).env("DISPLAY", &self.display).status();
        assert!(status.expect("xdotool is installed").success(), "xdotool {commands}");
    }

    pub fn click(&self, (x, y): (usize, usize)) {
        self.xdotool(&format!("mousemove {x} {y} sleep 0.3 mousedown 1 sleep 0.3 mouseup 1"));
    }

    /// After a pause, so that looking again and again leaves the processor to the game.
    pub fn screen(&self) -> Screen {
        std::thread::sleep(Duration::from_millis(50));
        Screen::read(&self.frame_buffer.path().join("Xvfb_screen0"))
    }

    /// Until two looks, a moment apart, both show it and find the same.
    #[track_caller]
    pub fn wait_to_see<T: PartialEq>(&self, what: &str, look: impl Fn(&Screen) -> Option<T>) -> T {
        wait_for(what, || {
            let first = look(&self.screen())?;
            std::thread::sleep(Duration::from_millis(600));
            look(&self.screen()).filter(|second| *second == first)
        })
    }
}

pub struct Screen {
    /// Blue, green, red and a spare byte for each pixel.
    pixels: Vec<u8>,
}

impl Screen {
    const WIDTH: usize = 1280;
    const HEIGHT: usize = 720;

    /// An XWD file ends with its pixels.
    fn read(path: &Path) -> Self {
        let mut bytes = std::fs::read(path).unwrap();
        Self { pixels: bytes.split_off(bytes.len() - 4 * Self::WIDTH * Self::HEIGHT) }
    }

    /// The middle of the pixels of a colour within a rectangle, if there are at least `least` of them.
    pub fn find(
        &self,
        [left, top, right, bottom]: [usize; 4],
        least: usize,
        is: fn([u8; 3]) -> bool,
    ) -> Option<(usize, usize)> {
        let colour = |x, y| [2, 1, 0].map(|channel| self.pixels[4 * (y * Self::WIDTH + x) + channel]);
        let found: Vec<_> =
            (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y))).filter(|&(x, y)| is(colour(x, y))).collect();
        let (x, y) = found.iter().fold((0, 0), |sum, (x, y)| (sum.0 + x, sum.1 + y));
        (found.len() >= least).then(|| (x / found.len(), y / found.len()))
    }
}

pub fn brass([red, green, blue]: [u8; 3]) -> bool {
    red > 215 && (165..205).contains(&green) && (70..115).contains(&blue)
}

pub fn ivory(colour: [u8; 3]) -> bool {
    colour.into_iter().all(|channel| channel > 165)
}

/// From behind the cue, the cue ball is large and just below the middle.
pub fn is_down_the_cue(screen: &Screen) -> Option<(usize, usize)> {
    screen.find([590, 410, 690, 530], 1500, ivory)
}
