//! The one word that a host passes on: an address and a secret, with a check against mistyping.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use data_encoding::BASE32_NOPAD;

use super::error::NetError;

const FORMAT: u8 = 1;

pub(super) type Secret = [u8; 16];

pub(super) fn random_secret() -> Result<Secret, NetError> {
    let mut secret = Secret::default();
    getrandom::fill(&mut secret).map_err(NetError::NoRandomness)?;
    Ok(secret)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Invitation {
    pub address: SocketAddr,
    pub(super) secret: Secret,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ParseInvitationError {
    #[error("The invitation is missing: it is the word after `tabiya join` on the host's screen")]
    Missing,
    #[error("The invitation is wrong: it is mistyped or cut short. Copy the whole word after `tabiya join`")]
    Mistyped,
    #[error("The invitation comes from another version of Tabiya. Both players need the same one")]
    OtherVersion,
}

pub(super) fn crc(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}

/// Keeps a slip of the finger from sending the guest to some other computer.
fn check(bytes: &[u8]) -> [u8; 2] {
    (crc(bytes) as u16).to_be_bytes()
}

impl Invitation {
    /// What the guest is to run.
    pub fn command_line(&self) -> String {
        format!("tabiya join {self}")
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ip = match self.address.ip() {
            IpAddr::V4(ip) => ip.octets().to_vec(),
            IpAddr::V6(ip) => ip.octets().to_vec(),
        };
        let mut bytes = [&[FORMAT][..], &ip, &self.address.port().to_be_bytes(), &self.secret].concat();
        bytes.extend(check(&bytes));
        f.write_str(&BASE32_NOPAD.encode(&bytes).to_ascii_lowercase())
    }
}

impl FromStr for Invitation {
    type Err = ParseInvitationError;

    /// Takes the word or the whole line, in any case, and as a message may have quoted, wrapped or spaced it.
    fn from_str(text: &str) -> Result<Invitation, ParseInvitationError> {
        use ParseInvitationError::{Missing, Mistyped, OtherVersion};
        // Base 32 has no 0 or 1, so those can only be misread letters.
        let letters: String = text.chars().filter(|symbol| symbol.is_alphanumeric()).collect();
        let letters = letters.to_ascii_uppercase().replace('0', "O").replace('1', "L");
        let word = letters.split_once("TABIYAJOIN").map_or(letters.as_str(), |(_, word)| word);
        if word.is_empty() {
            return Err(Missing);
        }
        let bytes = BASE32_NOPAD.decode(word.as_bytes()).map_err(|_| Mistyped)?;
        let (body, _) = bytes.split_last_chunk().filter(|(body, sum)| check(body) == **sum).ok_or(Mistyped)?;
        let [FORMAT, rest @ ..] = body else { return Err(OtherVersion) };
        let (rest, &secret) = rest.split_last_chunk().ok_or(Mistyped)?;
        let (ip, &port) = rest.split_last_chunk().ok_or(Mistyped)?;
        let ip = <[u8; 4]>::try_from(ip).map(IpAddr::from).or(<[u8; 16]>::try_from(ip).map(IpAddr::from));
        Ok(Invitation { address: SocketAddr::new(ip.map_err(|_| Mistyped)?, u16::from_be_bytes(port)), secret })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Invitation {
        pub fn sample(address: &str) -> Invitation {
            Invitation { address: address.parse().unwrap(), secret: *b"0123456789abcdef" }
        }
    }

    #[test]
    fn the_line_fits_80_columns_needs_no_quoting_and_survives_being_passed_on() {
        for invitation in ["192.0.2.1:7777", "[2001:db8:aaaa:bbbb:cccc:dddd:eeee:ffff]:65535"].map(Invitation::sample) {
            let (word, line) = (invitation.to_string(), invitation.command_line());
            assert!(line.len() < 80 && word.bytes().all(|byte| byte.is_ascii_alphanumeric()), "{line}");
            let wrapped = format!("{}\r\n {}", &word[..9], &word[9..]);
            for text in [word.to_uppercase(), format!("Run `{line}`."), word.replace('o', "0"), wrapped, line, word] {
                assert_eq!(text.parse(), Ok(invitation), "{text}");
            }
        }
    }

    #[test]
    fn any_one_wrong_or_missing_letter_is_noticed() {
        let word = Invitation::sample("192.0.2.1:7777").to_string();
        for at in 0..word.len() {
            for slip in ["", "a", "7", "é"].into_iter().filter(|&slip| slip != &word[at..=at]) {
                let text = format!("{}{slip}{}", &word[..at], &word[at + 1..]);
                assert_eq!(text.parse::<Invitation>(), Err(ParseInvitationError::Mistyped), "{text}");
            }
        }
        assert_eq!("tabiya join ".parse::<Invitation>(), Err(ParseInvitationError::Missing));
    }

    #[test]
    fn another_format_is_named_as_such() {
        let mut bytes = vec![FORMAT + 1, 9, 9, 9];
        bytes.extend(check(&bytes));
        assert_eq!(BASE32_NOPAD.encode(&bytes).parse::<Invitation>(), Err(ParseInvitationError::OtherVersion));
    }
}
