//! What an operator sets for the whole gateway.

use serde::{Deserialize, Serialize};
use url::{Host, Url};

use crate::{
    Error, Gateway, Result,
    manifest::{template, web_url},
    store::{Condition, Key, Record},
};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Settings {
    pub redirect_origins: Option<Vec<String>>,
    pub confirm_url: Option<String>,
}

/// Beside the catalog, which every function may read and only `admin` may write.
fn key() -> Key {
    Key::new("CATALOG", "SETTINGS")
}

impl Record for Settings {
    fn key(&self) -> Key {
        key()
    }
}

impl Settings {
    /// Checks an address that a link would return to.
    pub(crate) fn accept_redirect(&self, text: &str) -> Result<Url> {
        let url = browser_url("redirectUrl", text)?;
        match &self.redirect_origins {
            Some(origins) if origins.contains(&url.origin().ascii_serialization()) => Ok(url),
            Some(_) => Err(Error::invalid(
                "redirectUrl must have one of the origins in the setting `redirectOrigins`.",
            )),
            None => require_private_channel("redirectUrl", url),
        }
    }

    fn normalize(&mut self) -> Result<()> {
        for origin in self.redirect_origins.iter_mut().flatten() {
            let url = web_url(origin).ok().filter(|_| {
                template::origin(origin) == origin.trim_end_matches('/') && !origin.contains('*')
            });
            let url = url.ok_or_else(|| Error::invalid("redirectOrigins takes exact origins with no path, such as https://app.example.com."))?;
            *origin = url.origin().ascii_serialization();
        }
        if let Some(text) = &self.confirm_url {
            require_private_channel("confirmUrl", browser_url("confirmUrl", text)?)?;
        }
        Ok(())
    }
}

fn browser_url(field: &str, text: &str) -> Result<Url> {
    let url = Url::parse(text).ok().filter(|url| {
        matches!(url.scheme(), "http" | "https") && url.authority().find('@').is_none()
    });
    url.filter(|_| text.len() <= 2048).ok_or_else(|| {
        Error::invalid(format!(
            "{field} must be a web address with no user name, of 2,048 bytes at most."
        ))
    })
}

fn require_private_channel(field: &str, url: Url) -> Result<Url> {
    match url.scheme() == "https" || is_loopback(&url) {
        true => Ok(url),
        false => Err(Error::invalid(format!("{field} must use https, or be a loopback address."))),
    }
}

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

impl Gateway {
    pub async fn settings(&self) -> Result<Settings> {
        Ok(self.store.get(&key()).await?.map(|stored| stored.record).unwrap_or_default())
    }

    pub async fn change_settings(&self, change: impl Fn(&mut Settings)) -> Result<Settings> {
        let plan = || async {
            let stored = self.store.get::<Settings>(&key()).await?;
            let condition = stored.as_ref().map_or(Condition::Absent, |stored| stored.unchanged());
            let mut settings = stored.map(|stored| stored.record).unwrap_or_default();
            change(&mut settings);
            settings.normalize()?;
            Ok((vec![settings.put(condition)?], settings))
        };
        self.store.retry(plan).await
    }
}
