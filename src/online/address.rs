//! Where the sites are, and which addresses may be given a token. Nothing here connects.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;
use std::time::Duration;

use ureq::http::Uri;

use super::{OnlineError, Token};
use crate::text::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Site {
    Lichess,
    ChessCom,
}

impl Site {
    /// As it is typed, and as it stands in a file's name.
    pub fn word(self) -> &'static str {
        match self {
            Site::Lichess => "lichess",
            Site::ChessCom => "chess.com",
        }
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Site::Lichess { "Lichess" } else { "Chess.com" })
    }
}

/// Each has a host and a limit on requests of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Service {
    Lichess,
    Explorer,
    Tablebase,
    Database,
    ChessCom,
}

impl Service {
    pub fn site(self) -> Site {
        if self == Service::ChessCom { Site::ChessCom } else { Site::Lichess }
    }
}

/// The addresses as the settings give them. They are read only when they are used, so that a mistaken one stops the
/// request, and does not send it to the real site.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sites {
    pub lichess: String,
    pub chess_com: String,
    /// How long a site may be silent.
    pub patience: Duration,
}

impl Sites {
    pub const LICHESS: &str = "https://lichess.org";
    pub const CHESS_COM: &str = "https://api.chess.com";

    pub(super) fn base(&self, service: Service) -> Result<BaseAddress, OnlineError> {
        let (key, text) = match service.site() {
            Site::Lichess => ("lichess", &self.lichess),
            Site::ChessCom => ("chess_com", &self.chess_com),
        };
        let read = |text: &str| BaseAddress::read(text).ok_or_else(|| OnlineError::Setting(key, excerpt(text)));
        let given = read(text)?;
        match service {
            _ if given.is_loopback() => Ok(given),
            Service::Lichess | Service::ChessCom => Ok(given),
            Service::Explorer => read("https://explorer.lichess.org"),
            Service::Tablebase => read("https://tablebase.lichess.org"),
            Service::Database => read("https://database.lichess.org"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct BaseAddress {
    pub is_tls: bool,
    /// In lower case.
    pub host: String,
    port: Option<u16>,
    /// Empty, or a path with no slash at its end.
    prefix: String,
}

impl BaseAddress {
    /// With no scheme it is HTTPS, unless the host is this computer.
    pub fn read(text: &str) -> Option<BaseAddress> {
        let text = text.trim();
        let (scheme, rest) = text.split_once("://").map_or((None, text), |(scheme, rest)| (Some(scheme), rest));
        let uri: Uri = format!("http://{rest}").parse().ok().filter(|_| !rest.contains(['@', '?', '#']))?;
        let (host, port) = (uri.host().filter(|host| !host.is_empty())?, uri.port_u16());
        if port.is_none() && uri.authority()?.as_str() != host {
            return None;
        }
        let prefix = uri.path().trim_end_matches('/').to_owned();
        let address = BaseAddress { is_tls: true, host: host.to_ascii_lowercase(), port, prefix };
        let is_tls = match scheme.map(str::to_ascii_lowercase).as_deref() {
            None => !address.is_loopback(),
            Some("https") => true,
            Some("http") => false,
            Some(_) => return None,
        };
        Some(BaseAddress { is_tls, ..address })
    }

    pub fn is_loopback(&self) -> bool {
        let as_number = self.host.trim_matches(['[', ']']).parse::<IpAddr>();
        self.host == "localhost" || as_number.is_ok_and(|address| address.is_loopback())
    }

    pub fn is_lichess(&self) -> bool {
        self.host == "lichess.org" || self.host.ends_with(".lichess.org")
    }

    pub fn may_get_token(&self) -> bool {
        self.is_loopback() || self.is_tls && self.is_lichess() && self.port.is_none_or(|port| port == 443)
    }

    pub fn is_same_server(&self, other: &BaseAddress) -> bool {
        (&self.host, self.port) == (&other.host, other.port)
    }

    pub fn segments(&self) -> impl Iterator<Item = &str> {
        self.prefix.split('/').filter(|segment| !segment.is_empty())
    }
}

impl fmt::Display for BaseAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let port = self.port.map(|port| format!(":{port}")).unwrap_or_default();
        write!(f, "{}://{}{port}{}", if self.is_tls { "https" } else { "http" }, self.host, self.prefix)
    }
}

/// A name on either site. It is safe in an address and in a file's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct UserName(String);

impl UserName {
    /// The sites take no notice of case.
    pub fn id(&self) -> String {
        self.0.to_ascii_lowercase()
    }

    /// "lichess-ann.pgn".
    pub fn file_name(&self, site: Site) -> String {
        format!("{}-{}.pgn", site.word(), self.id())
    }
}

impl FromStr for UserName {
    type Err = String;

    fn from_str(text: &str) -> Result<UserName, String> {
        let name = text.trim().trim_start_matches('@');
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
        match name.len() {
            0 => Err("Give a user name".into()),
            _ if Token::is_likely_in(name) => Err("That looks like a Lichess token, and not a user name".into()),
            1..=50 if name.bytes().all(is_allowed) => Ok(UserName(name.into())),
            _ => Err(format!("\"{}\" is not a user name, which has only letters, digits, _ and -", excerpt(name))),
        }
    }
}

impl fmt::Display for UserName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
