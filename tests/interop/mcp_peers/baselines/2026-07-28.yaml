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
  - sep-2164-resource-not-found
  - completion-complete
  - caching:sep-2549-prompts-list-caching-hints
  - caching:sep-2549-resources-list-caching-hints
  - caching:sep-2549-resources-templates-list-caching-hints
  # A call has one JSON reply, since API Gateway does not stream it. No progress is relayed.
  - tools-call-with-progress
  # It never asks its client for input or sampling.
  - input-required-result-basic-elicitation
  - input-required-result-basic-sampling
  - input-required-result-basic-list-roots
  - input-required-result-request-state
  - input-required-result-multiple-input-requests
  - input-required-result-multi-round
  - input-required-result-missing-input-response
  - input-required-result-non-tool-request
  - input-required-result-result-type
  - input-required-result-tampered-state
  - input-required-result-capability-check
  - input-required-result-ignore-extra-params
  # So no tool requires a capability of the client.
  - server-stateless:sep-2575-server-rejects-undeclared-capability
  - server-stateless:sep-2575-missing-capability-http-400
client:
  # The suite wants one fixed URL as the client id. A gateway's is under its own public URL,
  # and on plain HTTP it has none, so it registers.
  - auth/basic-cimd:cimd-client-id-used
  # These checks are of the retry that answers a server's question. Nobody is there to answer,
  # so the call ends with an error.
  - sep-2322-client-request-state:sep-2322-client-request-state-echoed
  - sep-2322-client-request-state:sep-2322-client-jsonrpc-id-different
  - sep-2322-client-request-state:sep-2322-client-no-state-omitted

# The suite also runs these without scoring them, and they fail or warn:
# - json-schema-2020-12: `/mcp` flattens a schema with `allOf` at its root, for model providers.
# - tasks-*: an extension that Toolgate does not implement.
# - auth/client-credentials-*, auth/dpop*, auth/enterprise-managed-authorization and
#   auth/wif-jwt-bearer: extensions that `mcp_oauth` does not implement.
