//! The Lichess token, and the private file that holds it.

use std::fmt;
use std::io;
use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ureq::http::Method;

use super::client::{Call, Credentials};
use super::{Client, OnlineError, UserName};
use crate::storage::{Access, FileError, Unreadable, if_present, read_versioned, replace_file};

const VERSION: u64 = 1;

/// It has no `Display`, and its `Debug` shows nothing, so that it cannot slip into a message.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Token(String);

impl Token {
    pub(super) fn as_bearer(&self) -> String {
        format!("Bearer {}", self.0)
    }

    pub(super) fn hidden_in(&self, text: &str) -> String {
        text.replace(&self.0, "(your token)")
    }

    /// Whether text that was meant for somewhere else holds a word with the start that Lichess gives its tokens by
    /// convention, and too long for a name that only starts so.
    pub fn is_likely_in(text: &str) -> bool {
        let mut words = text.split(|symbol: char| !symbol.is_ascii_alphanumeric() && symbol != '_');
        words.any(|word| word.len() > 20 && ["lip_", "lio_"].iter().any(|start| word.starts_with(start)))
    }

    /// Whether the text is that word alone.
    pub fn is_likely(text: &str) -> bool {
        Token::is_likely_in(text) && text.parse::<Token>().is_ok()
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token")
    }
}

impl FromStr for Token {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Token, &'static str> {
        let text = text.trim_matches(|symbol: char| symbol.is_whitespace() || "\"'\u{feff}".contains(symbol));
        let text = text.strip_prefix("Bearer ").unwrap_or(text);
        if (1..=4096).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            Ok(Token(text.into()))
        } else {
            Err("That is not a token, which is one word of letters, digits and _")
        }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredAccount {
    version: u64,
    user: String,
    token: String,
    /// A server on this computer issued it, so Lichess itself is never given it.
    #[serde(default)]
    is_local: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Account {
    pub name: UserName,
    pub(super) token: Token,
}

fn file(client: &Client) -> PathBuf {
    client.folders.state.join("lichess.json")
}

impl Account {
    pub fn load(client: &Client) -> Result<Account, OnlineError> {
        let path = file(client);
        let bytes = if_present(client.disk.read(&path)).map_err(|error| FileError::io(&path, &error))?;
        let stored: StoredAccount = match read_versioned(&bytes.ok_or(OnlineError::LoggedOut)?, VERSION) {
            Ok(stored) => stored,
            Err(newer @ Unreadable::Newer(_)) => return Err(FileError::new(&path, newer.to_string()).into()),
            // The cause would quote the file.
            Err(Unreadable::Damaged(_)) => return Err(OnlineError::LoggedOut),
        };
        let is_local = client.trusted_base()?.is_loopback();
        match (stored.user.parse(), stored.token.parse()) {
            (Ok(name), Ok(token)) if is_local == stored.is_local => Ok(Account { name, token }),
            _ => Err(OnlineError::LoggedOut),
        }
    }

    pub(super) fn store(&self, client: &Client) -> Result<(), OnlineError> {
        let (path, is_local) = (file(client), client.trusted_base()?.is_loopback());
        let stored =
            StoredAccount { version: VERSION, user: self.name.to_string(), token: self.token.0.clone(), is_local };
        let write = || -> io::Result<()> {
            client.disk.make_folder(&client.folders.state)?;
            replace_file(&*client.disk, &path, Access::Private, |out| Ok(serde_json::to_writer_pretty(out, &stored)?))
        };
        Ok(write().map_err(|error| FileError::io(&path, &error))?)
    }
}

/// Revokes the token and forgets it, and returns a sentence that says so. If Lichess cannot be told, the token is
/// kept: nothing else could revoke it.
pub(crate) fn log_out(client: &Client) -> Result<String, OnlineError> {
    let account = match Account::load(client) {
        Err(OnlineError::LoggedOut) => return Ok(OnlineError::LoggedOut.to_string()),
        loaded => loaded?,
    };
    let call = Call { method: Method::DELETE, ..Call::post("/api/token", Vec::new()) };
    let fate = match client.request(&call.signed(Credentials::Given(account.token)), |_| Ok(())) {
        Ok(()) => "is revoked",
        Err(OnlineError::Expired) => "had expired or been revoked",
        Err(error) => {
            return Err(OnlineError::Other(format!("The token was not revoked, so you are still logged in. {error}")));
        }
    };
    let path = file(client);
    if_present(client.disk.remove(&path)).map_err(|error| FileError::io(&path, &error))?;
    Ok(format!("{} is logged out, and the token {fate}", account.name))
}
