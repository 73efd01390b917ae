//! Addresses as users type them, and the choice of this computer's own.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::str::FromStr;

use super::error::NetError;
use crate::text::excerpt;

/// `HOST:PORT`, `HOST` or `PORT`. What is left out takes a default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Address {
    host: Option<String>,
    port: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not an address: give a host, a port up to 65535, or both, as in 127.0.0.1:7777")]
pub(crate) struct ParseAddressError(String);

impl FromStr for Address {
    type Err = ParseAddressError;

    fn from_str(text: &str) -> Result<Address, ParseAddressError> {
        let (text, error) = (text.trim(), || ParseAddressError(excerpt(text)));
        let (host, port) = match text.rsplit_once(':') {
            _ if text.parse::<IpAddr>().is_ok() || text.ends_with(']') => (text, None),
            Some((host, port)) => (host, Some(port)),
            None if text.bytes().all(|byte| byte.is_ascii_digit()) => ("", Some(text).filter(|port| !port.is_empty())),
            None => (text, None),
        };
        let host = host.strip_prefix('[').and_then(|host| host.strip_suffix(']')).unwrap_or(host);
        let is_name = host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte))
            && (host.is_empty() || host.bytes().any(|byte| byte.is_ascii_alphabetic()));
        if !is_name && host.parse::<IpAddr>().is_err() {
            return Err(error());
        }
        Ok(Address {
            host: Some(host.to_owned()).filter(|host| !host.is_empty()),
            port: port.map(str::parse).transpose().map_err(|_| error())?,
        })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.host, self.port) {
            (Some(host), Some(port)) if host.contains(':') => write!(f, "[{host}]:{port}"),
            (Some(host), Some(port)) => write!(f, "{host}:{port}"),
            (Some(host), None) => f.write_str(host),
            (None, port) => port.map_or(Ok(()), |port| port.fmt(f)),
        }
    }
}

impl Address {
    /// Where a guest connects. A port alone is the near end of a tunnel; with nothing given, it is `invited`.
    pub(super) fn to_reach(&self, invited: SocketAddr) -> Result<SocketAddr, NetError> {
        self.resolve(|| if self.port.is_some() { Ipv4Addr::LOCALHOST.into() } else { invited.ip() }, invited.port())
    }

    /// Where a host listens.
    pub(super) fn to_listen_on(&self) -> Result<SocketAddr, NetError> {
        self.resolve(|| best_address(interfaces()), 0)
    }

    /// Where a host listens again: what is left out stays as it was.
    pub(super) fn in_place_of(&self, earlier: SocketAddr) -> Result<SocketAddr, NetError> {
        self.resolve(|| earlier.ip(), earlier.port())
    }

    fn resolve(&self, default_ip: impl FnOnce() -> IpAddr, default_port: u16) -> Result<SocketAddr, NetError> {
        let port = self.port.unwrap_or(default_port);
        let Some(host) = &self.host else { return Ok(SocketAddr::new(default_ip(), port)) };
        let found = (host.as_str(), port).to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
        found.ok_or_else(|| NetError::UnknownName(host.clone()))
    }
}

/// What the invitation says. "Every address" is nothing that a guest can connect to.
pub(super) fn advertised(bound: SocketAddr) -> SocketAddr {
    if !bound.ip().is_unspecified() {
        return bound;
    }
    let reachable = interfaces().into_iter().filter(|interface| interface.ip.is_ipv4() == bound.is_ipv4());
    SocketAddr::new(
        Some(best_address(reachable)).filter(|ip| !ip.is_loopback()).unwrap_or(loopback(bound)),
        bound.port(),
    )
}

pub(super) fn loopback(like: SocketAddr) -> IpAddr {
    if like.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { std::net::Ipv6Addr::LOCALHOST.into() }
}

struct Interface {
    name: String,
    ip: IpAddr,
    is_up: bool,
}

fn interfaces() -> Vec<Interface> {
    // Whatever keys a unit test presses, it listens on nothing but loopback.
    let found = if cfg!(test) { Vec::new() } else { if_addrs::get_if_addrs().unwrap_or_default() };
    found.into_iter().map(|each| Interface { ip: each.ip(), is_up: each.is_oper_up(), name: each.name }).collect()
}

/// The address that another computer nearby is likeliest to reach, or loopback if there is none.
fn best_address(interfaces: impl IntoIterator<Item = Interface>) -> IpAddr {
    const FOR_GUEST_SYSTEMS: [&str; 9] =
        ["docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "lxc", "podman", "bridge"];
    const TUNNELS: [&str; 6] = ["tun", "tap", "utun", "wg", "tailscale", "zt"];
    let usable = interfaces.into_iter().filter(|Interface { ip, .. }| {
        !ip.is_loopback() && !matches!(ip, IpAddr::V6(ip) if ip.is_unicast_link_local())
    });
    let best = usable.min_by_key(|Interface { name, ip, is_up }| {
        let is_among = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.to_lowercase().starts_with(prefix));
        let is_self_assigned = matches!(ip, IpAddr::V4(ip) if ip.is_link_local());
        (is_among(&FOR_GUEST_SYSTEMS), !is_up, is_self_assigned, is_among(&TUNNELS), ip.is_ipv6())
    });
    best.map_or(Ipv4Addr::LOCALHOST.into(), |interface| interface.ip)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_address_is_the_one_that_neighbours_reach() {
        let best_first = [
            ("wlan0", "192.168.1.20", true),
            ("wlan0", "2001:db8::20", true),
            ("tun0", "10.8.0.2", true),
            ("eth1", "169.254.7.7", true),
            ("eth0", "192.168.5.5", false),
            ("docker0", "172.17.0.1", true),
            ("lo", "127.0.0.1", true),
            ("wlan0", "fe80::1", true),
        ];
        for (index, (_, best, _)) in best_first[..7].iter().enumerate() {
            let interfaces = best_first[index..].iter().rev().map(|&(name, ip, is_up)| Interface {
                name: name.into(),
                ip: ip.parse().unwrap(),
                is_up,
            });
            assert_eq!(best_address(interfaces).to_string(), *best);
        }
    }

    #[test]
    fn what_an_address_leaves_out_comes_from_the_invitation() {
        let invited = "192.0.2.1:7000".parse().unwrap();
        for (typed, reached) in [
            ("", "192.0.2.1:7000"),
            ("9000", "127.0.0.1:9000"),
            (":9000", "127.0.0.1:9000"),
            (" 192.0.2.9 ", "192.0.2.9:7000"),
            ("192.0.2.9:1", "192.0.2.9:1"),
            ("::1", "[::1]:7000"),
            ("[::1]", "[::1]:7000"),
            ("[::1]:9000", "[::1]:9000"),
        ] {
            let address: Address = typed.parse().unwrap();
            assert_eq!(address.to_reach(invited).unwrap().to_string(), reached);
            assert_eq!(address.to_string().parse(), Ok(address));
        }
        for typed in ["70000", "host:", "host:port", "a b", "1.2.3", "1.2.3.400:1", "http://host:1", "[::1", "\x1b"] {
            assert!(typed.parse::<Address>().is_err(), "{typed}");
        }
    }
}
