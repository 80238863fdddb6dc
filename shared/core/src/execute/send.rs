//! Sending a request with a connection's credentials, which are renewed as needed.

use super::{Prepared, Work};
use crate::{
    Gateway, Result,
    connections::Credentials,
    egress::{Auth, Redactor, Response},
    mcp::Operation,
    oauth,
    time::Deadline,
};

impl Gateway {
    /// Returns the response, and a redactor for every secret that went out.
    pub(crate) async fn send(
        &self,
        prepared: &mut Prepared,
        deadline: Deadline,
    ) -> Result<(Response, Redactor)> {
        let mut redactor = Redactor::default();
        let mut may_renew = true;
        loop {
            let credentials = match &mut prepared.connection {
                Some(connection) if may_renew => {
                    self.fresh_credentials(&prepared.plugin, connection, deadline).await?
                }
                Some(connection) => deadline.ours(self.credentials(connection)).await?,
                None => Credentials::default(),
            };
            redactor = redactor.and(credentials.redactor());
            let (method, request) = (prepared.auth_method(), prepared.request()?);
            let auth =
                method.map(|method| credentials.auth(method)).transpose()?.unwrap_or(Auth::None);
            let sent = match &prepared.work {
                Work::McpCall(tool, arguments) => {
                    Box::pin(self.mcp_exchange(
                        &request,
                        &auth,
                        Operation::Call(tool, arguments),
                        deadline,
                    ))
                    .await
                }
                Work::McpList { patience } => {
                    Box::pin(self.mcp_exchange(
                        &request,
                        &auth,
                        Operation::List,
                        deadline.at_most(*patience),
                    ))
                    .await
                }
                Work::Manual(..) | Work::Proxy(_) => {
                    self.egress.send(&request, &auth, deadline).await
                }
            };
            let response = sent.map_err(|failure| failure.into_error(request.is_read))?;
            // A rejected token means that nothing was done, unless the rejection came after a redirect.
            let rejected = method.is_some_and(|method| oauth::is_rejection(method, &response))
                && (request.is_read || !response.redirected);
            match &mut prepared.connection {
                Some(connection) if rejected && may_renew && connection.grant.renewable => {
                    Box::pin(self.renew(&prepared.plugin, connection, true, deadline)).await?;
                    may_renew = false;
                }
                _ => return Ok((response, redactor)),
            }
        }
    }
}
