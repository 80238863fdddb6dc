# Required scenarios, or single checks of them, that are expected to fail or warn.
server:
  # Toolgate offers tools only: no prompts, resources or completions.
  - prompts-list
  - prompts-get-simple
  - prompts-get-with-args
  - prompts-get-embedded-resource
  - prompts-get-with-image
  - resources-list
  - resources-read-text
  - resources-read-binary
  - resources-templates-read
  - resources-subscribe
  - resources-unsubscribe
  - completion-complete
  # A call has one JSON reply, since API Gateway does not stream it. No progress is relayed.
  - tools-call-with-progress
  # For the same reason it does not declare the logging capability.
  - logging-set-level
  - tools-call-with-logging
  # It never asks its client for input or sampling.
  - tools-call-sampling
  - tools-call-elicitation
  - elicitation-sep1034-defaults
  - elicitation-sep1330-enums
  # It is stateless, and the suite warns when it gets no session id, which is optional.
  - server-sse-multiple-streams:server-sse-multiple-streams-session
client:
  # The suite wants one fixed URL as the client id. A gateway's is under its own public URL,
  # and on plain HTTP it has none, so it registers.
  - auth/basic-cimd:cimd-client-id-used
  # Nobody is there to answer a server's question. This one comes on the standalone stream,
  # which Toolgate does not open, so the call runs to its deadline.
  - elicitation-sep1034-client-defaults

# The suite also runs these without scoring them, and they fail or warn:
# - json-schema-2020-12: `/mcp` flattens a schema with `allOf` at its root, for model providers.
# - server-sse-polling: it needs a session.
# - auth/client-credentials-*, auth/dpop*, auth/enterprise-managed-authorization and
#   auth/wif-jwt-bearer: extensions that `mcp_oauth` does not implement.
