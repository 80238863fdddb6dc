//! Lending a connection to an agent. The connection lists its agents, and each agent has a pointer to it.

use std::{collections::BTreeSet, sync::Arc};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Connection, Connections, GrantTerms, Granted, decode_all};
use crate::base::clock::Timestamp;
use crate::base::ids::{AgentId, Subject};
use crate::domain::access::Manager;
use crate::infra::store::{Condition, Item, Record, RowId, Stored, Write, layout};
use crate::{Code, Error, Result};

const MOST_AGENTS: usize = 1000;

#[derive(Serialize, Deserialize)]
pub(super) struct Pointer {
    pub row: RowId,
    pub target: RowId,
    #[serde(default)]
    pub created_at: Timestamp,
    /// A user's has these. Release 0.1.0 follows no pointer of a user's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grant: Option<GrantTerms>,
}

impl Record for Pointer {
    fn row(&self) -> RowId {
        self.row.clone()
    }
}

fn pointer_row(connection: &Connection, agent: &AgentId) -> RowId {
    let tag = Subject::Agent(agent.clone()).tag();
    layout::lent_connection(&tag, connection.plugin_id, &connection.id)
}

pub(super) fn is_pointer(item: &Item) -> bool {
    item.row.sort.contains(layout::LENT_MARK)
}

impl Connection {
    /// The tags of its owner, and of all to whom it is lent or granted.
    pub(crate) fn user_tags(&self) -> BTreeSet<String> {
        let agents = self.agents.iter().map(|agent| Subject::Agent(agent.clone()).tag());
        agents.chain(self.grantees.iter().cloned()).chain([self.owner.tag()]).collect()
    }
}

impl Connections {
    pub async fn set_lent(
        &self,
        by: &Manager,
        id: &str,
        agent: &AgentId,
        lent: bool,
    ) -> Result<()> {
        let plan = || async {
            let mut connection = self.find(by, id, None).await?;
            if connection.confirmation.is_some() {
                return Err(Code::Conflict.error("Confirm the connection before you link it."));
            }
            let (row, mut writes) = (pointer_row(&connection, agent), Vec::new());
            if !lent {
                connection.agents.remove(agent);
                writes.push(Write::Delete(row, Condition::Always));
            } else {
                connection.agents.insert(agent.clone());
                let (target, created_at) = (connection.row(), self.store.clock.now());
                let pointer =
                    Pointer { row, target, created_at, grant: None }.put(Condition::Always)?;
                writes.extend((connection.owner.agent_id() != Some(agent)).then_some(pointer));
            }
            if connection.agents.len() > MOST_AGENTS {
                return Err(Error::invalid("A connection may be linked to 1,000 agents at most."));
            }
            let (action, agent) = (
                if lent { "connection.lent" } else { "connection.unlent" },
                Subject::Agent(agent.clone()),
            );
            writes.push(by.audit(
                &self.store,
                action,
                id,
                json!({"agentHash": agent.tag(), "plugin": connection.plugin}),
            )?);
            writes.push(connection.update()?);
            Ok((writes, ()))
        };
        self.store.retry(plan).await
    }

    /// The connections that the pointers lead to. One that has been deleted is simply not there.
    pub(super) async fn follow(
        &self,
        pointers: Vec<Item>,
        is_strict: bool,
    ) -> Result<Vec<Stored<Connection>>> {
        let pointers = decode_all::<Pointer>(pointers, is_strict)?;
        let rows: Vec<_> = pointers.iter().map(|pointer| pointer.target.clone()).collect();
        let items = self.store.backend.batch_get(&rows).await?;
        let mut connections = decode_all::<Connection>(items, is_strict)?;
        for connection in &mut connections {
            let row = connection.row();
            let terms = pointers.iter().find(|it| it.target == row).and_then(|it| it.grant.clone());
            connection.granted = terms.map(Granted::new).transpose()?.map(Arc::new);
        }
        Ok(connections)
    }

    /// Deletes what leads to a connection: its borrowers' pointers, and the job that keeps it alive.
    pub(crate) async fn remove_pointers(&self, connection: &Connection) -> Result<()> {
        let mut tags = connection.user_tags();
        tags.remove(&connection.owner.tag());
        let pointers = tags
            .iter()
            .map(|tag| layout::lent_connection(tag, connection.plugin_id, &connection.id));
        let rows = pointers.chain(connection.keep_alive.iter().map(|it| it.job.clone()));
        self.store.write_each(rows.map(|row| Write::Delete(row, Condition::Always)).collect()).await
    }
}
