//! Logins and tokens. Whoever visits the login page is Ann, and allows it.

use serde_json::json;

use super::http::Reply;
use super::{Request, TOKEN_START, World};

const CODE: &str = "liu_code";

impl World {
    pub(super) fn answer_visitor(&mut self, request: &Request, path: &[&str]) -> Option<Reply> {
        Some(match (&*request.method, path) {
            ("GET", ["oauth"])
                if request.field("response_type")? == "code" && request.field("code_challenge_method")? == "S256" =>
            {
                self.code_challenge = Some(request.field("code_challenge")?.into());
                Reply::redirect(&format!(
                    "{}?code={CODE}&state={}",
                    request.field("redirect_uri")?,
                    request.field("state")?
                ))
            }
            ("POST", ["api", "token"]) => {
                let hash = ring::digest::digest(&ring::digest::SHA256, request.field("code_verifier")?.as_bytes());
                let is_proved =
                    self.code_challenge.take() == Some(data_encoding::BASE64URL_NOPAD.encode(hash.as_ref()));
                if !is_proved
                    || request.field("code") != Some(CODE)
                    || request.field("grant_type") != Some("authorization_code")
                {
                    return Some(Reply::json(
                        400,
                        json!({"error": "invalid_grant", "error_description": "Not proved"}),
                    ));
                }
                Reply::json(
                    200,
                    json!({"token_type": "Bearer", "access_token": format!("{TOKEN_START}ann"), "expires_in": 30_000_000}),
                )
            }
            _ => return None,
        })
    }

    pub(super) fn answer_account(&mut self, request: &Request, path: &[&str], user: &str) -> Option<Reply> {
        Some(match (&*request.method, path) {
            ("DELETE", ["api", "token"]) => {
                self.revoked.push(user.into());
                Reply::of(204, "text/plain", "")
            }
            ("GET", ["api", "account"]) => Reply::json(
                200,
                json!({"id": user, "username": display_name(user), "url": format!("https://lichess.org/@/{user}")}),
            ),
            _ => return None,
        })
    }
}

pub fn display_name(user: &str) -> String {
    user[..1].to_uppercase() + &user[1..]
}
