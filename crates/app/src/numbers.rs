//! Numbers on the command line that more than one command takes.

use std::time::Duration;

/// Over a year.
const MOST_SECONDS: f64 = 1e8;

pub fn effort(text: &str) -> Result<f64, &'static str> {
    let effort = text.parse().ok().filter(|&effort| effort > 0.0 && effort <= 100.0);
    effort.ok_or("give a number above 0 and up to 100, such as 0.05")
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    seconds_up_to(MOST_SECONDS, text)
}

pub fn seconds_up_to(most: f64, text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= most);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| format!("give a number of seconds above 0 and up to {most}, such as 0.5"))
}
