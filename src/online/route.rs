//! The way to a host: which proxy, and what the connection is made with.

use std::sync::Arc;
use std::time::Duration;

use ureq::tls::TlsConfig;
use ureq::{Agent, Proxy};

use super::OnlineError;
use super::address::BaseAddress;

/// Chess.com refuses a program that does not name itself.
const USER_AGENT: &str = concat!("Tabiya/", env!("CARGO_PKG_VERSION"), " (terminal chess workbench)");

/// The variable that names the proxy for `base`, and its value. A secret that TLS does not hide goes through none.
pub(super) fn proxy_variable(
    base: &BaseAddress,
    carries_secret: bool,
    variable: impl Fn(&str) -> Option<String>,
) -> Option<(&'static str, String)> {
    if carries_secret && !base.is_tls {
        return None;
    }
    let own = if base.is_tls { ["https_proxy", "HTTPS_PROXY"] } else { ["http_proxy", "HTTP_PROXY"] };
    let set = |name| Some((name, variable(name).filter(|value| !value.trim().is_empty())?));
    own.into_iter().chain(["all_proxy", "ALL_PROXY"]).find_map(set)
}

pub(super) fn proxy(base: &BaseAddress, carries_secret: bool) -> Result<Option<Proxy>, OnlineError> {
    // The library's tests share the environment of whoever runs them.
    let variable = |name: &str| std::env::var(name).ok().filter(|_| !cfg!(test));
    let Some((name, value)) = proxy_variable(base, carries_secret, variable) else { return Ok(None) };
    // Only a proxy that ureq has found by itself knows the exceptions in NO_PROXY.
    let exceptions = Proxy::try_from_env().zip(base.to_string().parse().ok());
    if exceptions.is_some_and(|(found, uri)| found.is_no_proxy(&uri)) {
        return Ok(None);
    }
    // The value may hold a password, so it is not quoted.
    let refusal = |_| OnlineError::Other(format!("{name} should be an address such as http://proxy.example:3128"));
    Proxy::new(value.trim()).map(Some).map_err(refusal)
}

#[allow(deprecated, reason = "ring has no post-quantum key exchange, but the other provider is far slower to build")]
pub(super) fn agent(base: &BaseAddress, proxy: Option<Proxy>, patience: Duration) -> Agent {
    let tls =
        TlsConfig::builder().unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config = Agent::config_builder().tls_config(tls.build()).https_only(base.is_tls).proxy(proxy);
    let config = config.user_agent(USER_AGENT).http_status_as_error(false).max_redirects_will_error(false);
    let patience = Some(patience);
    config.timeout_resolve(patience).timeout_connect(patience).timeout_per_write(patience).build().into()
}
