//! Why a stylus did not open.

use std::path::PathBuf;

use crate::DeviceKind;

/// Each displays as the cause, a semicolon, and the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeviceError {
    #[error("the search for styluses is off; turn `search` on in the device settings, or set `{setting}`")]
    SearchOff { setting: &'static str },

    #[error("{library} was not found (looked for {tried}); install it, or give its path as `{setting}`")]
    LibraryAbsent { library: &'static str, tried: String, setting: &'static str },

    #[error("{} is there but did not load ({reason}); install 64-bit builds of it and of all that it needs", path.display())]
    LibraryUnloadable { path: PathBuf, reason: String },

    #[error("{} has no function {symbol}; install a newer version of {library}", path.display())]
    SymbolAbsent { library: &'static str, path: PathBuf, symbol: &'static str },

    #[error("the Haply service does not answer at {address} ({reason}); start it, or set `haply-address`")]
    ServiceAbsent { address: String, reason: String },

    #[error("{cause}; {remedy}")]
    NotFound { cause: String, remedy: String },

    /// A device is there, and another try may open it.
    #[error("{cause}; {remedy}")]
    Refused { cause: String, remedy: String },

    #[error("no permission to open {}; add the udev rules that `ferrule doctor` shows, and replug", path.display())]
    Permission { path: PathBuf },

    #[error("the {kind} driver did not answer in {seconds} s; replug the stylus, and start Ferrule again")]
    NoAnswer { kind: DeviceKind, seconds: u64 },

    #[error("no stylus was found{}; `ferrule doctor` says where Ferrule looked", summary(.0))]
    NoStylus(Vec<DeviceError>),
}

impl DeviceError {
    /// Whether this only means that its maker's software is not installed, as it is not for most players.
    pub fn is_not_installed(&self) -> bool {
        matches!(self, Self::SearchOff { .. } | Self::LibraryAbsent { .. } | Self::ServiceAbsent { .. })
    }
}

/// Only the drivers that are installed have anything to say.
fn summary(errors: &[DeviceError]) -> String {
    errors.iter().filter(|error| !error.is_not_installed()).map(|error| format!(": {error}")).collect()
}
