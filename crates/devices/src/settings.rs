//! Where to look for a stylus.

use std::env;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// The defaults find a stylus that was installed as its maker says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct DeviceSettings {
    /// Whether to look in the usual places for whatever is not named below.
    pub search: bool,
    /// The library itself, or the folder that holds it.
    pub openhaptics_library: Option<PathBuf>,
    /// As the maker's set-up tool named the device.
    pub openhaptics_name: Option<String>,
    /// The library itself, or the folder that holds it.
    pub dhd_library: Option<PathBuf>,
    /// A Touch's HID node, such as `/dev/hidraw3`.
    pub touch_hid_path: Option<String>,
    /// The service's WebSocket, as `host:port`.
    pub haply_address: Option<String>,
    /// Where the service answers HTTP, as `host:port`, if that is elsewhere.
    pub haply_http_address: Option<String>,
}

impl Default for DeviceSettings {
    fn default() -> Self {
        Self { search: true, ..Self::isolated() }
    }
}

impl DeviceSettings {
    /// Settings that reach no library, service or device until one is named.
    pub fn isolated() -> Self {
        Self {
            search: false,
            openhaptics_library: None,
            openhaptics_name: None,
            dhd_library: None,
            touch_hid_path: None,
            haply_address: None,
            haply_http_address: None,
        }
    }

    /// Each setting gives way to a variable of its name, such as `FERRULE_HAPLY_ADDRESS`, and
    /// `FERRULE_DEVICE_SEARCH=off` turns the search off. Settings with the search already off heed no variable.
    pub(crate) fn with_environment(self) -> Self {
        if !self.search {
            return self;
        }
        let path = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let text = |name| env::var(name).ok().filter(|value| !value.is_empty());
        Self {
            search: text("FERRULE_DEVICE_SEARCH").as_deref() != Some("off"),
            openhaptics_library: path("FERRULE_OPENHAPTICS_LIBRARY").or(self.openhaptics_library),
            openhaptics_name: text("FERRULE_OPENHAPTICS_NAME").or(self.openhaptics_name),
            dhd_library: path("FERRULE_DHD_LIBRARY").or(self.dhd_library),
            touch_hid_path: text("FERRULE_TOUCH_HID_PATH").or(self.touch_hid_path),
            haply_address: text("FERRULE_HAPLY_ADDRESS").or(self.haply_address),
            haply_http_address: text("FERRULE_HAPLY_HTTP_ADDRESS").or(self.haply_http_address),
        }
    }
}
