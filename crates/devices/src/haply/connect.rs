//! Reaches Haply's service, and learns which dialect it speaks.

use std::error::Error;
use std::io;
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, WebSocket};

use super::messages::{Dialect, State};
use crate::{DeviceError, DeviceSettings};

const USUAL_ADDRESS: &str = "localhost:10001";

/// Where a service older than 3.5 answers HTTP.
const OLDER_HTTP_ADDRESS: &str = "localhost:10000";

/// A local service accepts at once. Windows would otherwise take seconds to report a closed port.
const CONNECTING: Duration = Duration::from_millis(200);

/// For the handshake, and for the first snapshot.
const ANSWERING: Duration = Duration::from_secs(2);

const ANSWERING_HTTP: Duration = Duration::from_millis(500);

/// A state is a few kilobytes. The socket clears this much before every read.
const READ_BUFFER: usize = 8 << 10;

const LONGEST_MESSAGE: usize = 1 << 20;

pub(super) struct Service {
    pub address: String,
    http_addresses: Vec<String>,
}

impl Service {
    pub fn find(settings: &DeviceSettings) -> Result<Self, DeviceError> {
        let mut http_addresses: Vec<_> = match &settings.haply_address {
            Some(address) => vec![bare(address)],
            None if settings.search => vec![USUAL_ADDRESS.into(), OLDER_HTTP_ADDRESS.into()],
            None => return Err(DeviceError::SearchOff { setting: "haply-address" }),
        };
        let address = http_addresses[0].clone();
        if let Some(chosen) = &settings.haply_http_address {
            http_addresses = vec![bare(chosen)];
        }
        Ok(Self { address, http_addresses })
    }

    /// A socket that does not block, and the snapshot with which the service greets it.
    pub fn connect(&self) -> Result<(WebSocket<TcpStream>, State), DeviceError> {
        let absent =
            |error: io::Error| DeviceError::ServiceAbsent { address: self.address.clone(), reason: error.to_string() };
        self.greet(self.reach().map_err(absent)?).map_err(|error| DeviceError::NotFound {
            cause: format!("what answers at {} does not speak as Haply's service does ({error})", self.address),
            remedy: "restart the service, or set `haply-address`".into(),
        })
    }

    fn reach(&self) -> io::Result<TcpStream> {
        let mut refusal = None;
        let mut addresses: Vec<_> = self.address.to_socket_addrs()?.collect();
        // The service listens on IPv4, so that is the quick one to try and the refusal to report.
        addresses.sort_by_key(|address| address.is_ipv6());
        for address in addresses {
            match TcpStream::connect_timeout(&address, CONNECTING) {
                Ok(stream) => return Ok(stream),
                Err(error) => _ = refusal.get_or_insert(error),
            }
        }
        Err(refusal.unwrap_or_else(|| io::ErrorKind::AddrNotAvailable.into()))
    }

    fn greet(&self, stream: TcpStream) -> Result<(WebSocket<TcpStream>, State), Box<dyn Error>> {
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(ANSWERING))?;
        stream.set_write_timeout(Some(ANSWERING))?;
        let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER).max_message_size(Some(LONGEST_MESSAGE));
        let url = format!("ws://{}/", self.address);
        let (mut socket, _) = tungstenite::client::client_with_config(url, stream, Some(config))?;
        let snapshot = loop {
            if let Message::Text(text) = socket.read()? {
                break serde_json::from_str(&text)?;
            }
        };
        socket.get_ref().set_nonblocking(true)?;
        Ok((socket, snapshot))
    }

    /// A service that does not tell its version is taken for a current one.
    pub fn dialect(&self) -> Dialect {
        let config = ureq::Agent::config_builder().proxy(None).max_redirects(0).timeout_global(Some(ANSWERING_HTTP));
        let agent = config.build().new_agent();
        let ask = |address| {
            let mut answer = agent.get(format!("http://{address}/version")).call().ok()?;
            Dialect::of(&answer.body_mut().read_to_string().ok()?)
        };
        self.http_addresses.iter().find_map(ask).unwrap_or(Dialect::Vector)
    }
}

/// `host:port`, from an address as the maker's manual writes it.
fn bare(address: &str) -> String {
    let address = address.trim();
    address.split_once("://").map_or(address, |(_, rest)| rest).trim_end_matches('/').into()
}
