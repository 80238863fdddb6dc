//! Sending a request with a connection's credentials, which are renewed as needed.

use super::Prepared;
use crate::{
    Gateway, Result,
    connections::Credentials,
    egress::{Auth, Redactor, Response},
    oauth,
    time::Deadline,
};

impl Gateway {
    /// Returns the response, and a redactor for every secret that went out.
    pub(super) async fn send(
        &self,
        prepared: &mut Prepared,
        deadline: Deadline,
    ) -> Result<(Response, Redactor)> {
        let Prepared { plugin, connection, request } = prepared;
        let mut redactor = Redactor::default();
        let mut may_renew = true;
        loop {
            let method =
                connection.as_ref().and_then(|connection| plugin.auth_method(connection.auth_type));
            let credentials = match connection {
                Some(connection) if may_renew => {
                    self.fresh_credentials(plugin, connection, deadline).await?
                }
                Some(connection) => deadline.ours(self.credentials(connection)).await?,
                None => Credentials::default(),
            };
            redactor = redactor.and(credentials.redactor());
            let auth =
                method.map(|method| credentials.auth(method)).transpose()?.unwrap_or(Auth::None);
            let addressed = request.address(plugin, connection.as_deref())?;
            let sent = self.egress.send(&addressed, &auth, deadline).await;
            let response = sent.map_err(|failure| failure.into_error(addressed.is_read))?;
            // A rejected token means that nothing was done, unless the rejection came after a redirect.
            let rejected = method.is_some_and(|method| oauth::is_rejection(method, &response))
                && (addressed.is_read || !response.redirected);
            match connection {
                Some(connection) if rejected && may_renew && connection.grant.renewable => {
                    Box::pin(self.renew(plugin, connection, true, deadline)).await?;
                    may_renew = false;
                }
                _ => return Ok((response, redactor)),
            }
        }
    }
}
