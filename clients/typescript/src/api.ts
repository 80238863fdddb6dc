// Generated from docs/openapi.json by `clients/typescript/check --write`. Do not edit.

export type Account = {
  id: string;
  toolkit: string;
  label: string | null;
  status: ConnectionStatus;
  /** Null for one that is lent to the agent. */
  account: AccountIdentity | null;
};

/** An account as its service knows it. */
export type AccountIdentity = {
  /** Empty where the plugin's test names none. */
  id: string;
  label: string;
};

export type AccountList = {
  connections: Account[];
};

/** `items` is a JSON Pointer to the list in the tool's result. `id`, `version` and `time` point into an item. */
export type AdHocPoll = {
  tool: string;
  params?: Record<string, unknown> | null;
  items: string;
  id: string;
  version?: string | null;
  time?: string | null;
  order?: ListOrder | null;
  fields?: Fields | null;
};

export type AgentCall = {
  userId?: UserId | null;
  agentId?: AgentId | null;
  tool: string;
  params?: Record<string, unknown> | null;
  connectionId?: string | null;
  dryRun?: boolean | null;
  idempotencyKey?: string | null;
  fields?: Fields | null;
  maxBytes?: number | null;
  /** Follow the service's pages, for up to this many items. */
  maxItems?: number | null;
  /** The `page.next` of an earlier reply to the same tool and arguments. */
  cursor?: string | null;
  /** Answer 202 at once, and run the call for up to 14 minutes. */
  async?: boolean | null;
  /** Up to 16 short texts by name, which the log keeps. */
  metadata?: Record<string, string> | null;
  arguments?: Record<string, unknown> | null;
  connection_id?: string | null;
};

export type AgentCallFailure = {
  successful: boolean;
  data: unknown;
  error: string;
  code: Code;
  details?: Mistake[];
  suggestions?: string[];
  plugin?: string;
  retryAfterMs?: number;
  upstreamStatus?: number;
  missingScopes?: string[];
  approvalId?: string;
  connectionId?: string;
  reauthRequired?: boolean;
  connect?: Invitation;
  field?: string;
};

export type AgentFailure = {
  error: Code;
  message: string;
  details?: Mistake[];
  suggestions?: string[];
  plugin?: string;
  retryAfterMs?: number;
  upstreamStatus?: number;
  missingScopes?: string[];
  approvalId?: string;
  connectionId?: string;
  reauthRequired?: boolean;
  connect?: Invitation;
  field?: string;
};

export type AgentId = string;

export type AgentReply = {
  successful: boolean;
  data: unknown;
  error: string | null;
  code?: Code | null;
  latencyMs: number;
  executionId?: string | null;
  /** Of an `async` call that has no outcome yet. */
  state?: ExecutionState | null;
  dryRun?: boolean;
  headers?: Record<string, string> | null;
  dataKind?: DataKind | null;
  truncated?: unknown;
  page?: PageInfo | null;
  unmatchedFields?: string[] | null;
  availableFields?: string[] | null;
  [other: string]: unknown;
};

export type AnyTool = ListedTool | Record<string, unknown>;

export type AppHook = {
  /** A template over the body that gives the ids of the accounts that may see it. Without it, the hook can only start polls. */
  entitled?: unknown;
};

export type AppHookSetup = {
  hasSecret: boolean;
  /** To enter in the app's settings at the service. */
  url: string;
};

export type Applied = {
  id: string;
  slug: PluginSlug;
  name: string;
  status: PluginStatus;
  revision: number;
  reviewStatus: ReviewStatus;
  note: string | null;
  toolCount: number;
  servingRevision: number | null;
  hasOverlay: boolean;
  changed: boolean;
  /** Of keys that the body has twice, and of changes that an install replaces. */
  warnings?: string[];
};

export type Approval = {
  id: string;
  state: ApprovalState;
  userId: UserId | null;
  agentId: AgentId | null;
  keyId: string;
  plugin: string;
  revision: number;
  tool: string;
  effect: Effect;
  connectionId: string | null;
  pluginName: string | null;
  toolName: string | null;
  /** The key's name, or that of the client which a person signed in to. */
  askedBy: string | null;
  connectionLabel: string | null;
  /** The account's name at the service, for those who may decide. */
  accountLabel: string | null;
  createdAt: string;
  expiresAt: string;
  decidedBy: string | null;
  decidedAt: string | null;
  params?: Record<string, unknown> | null;
  result?: ExecuteReply | null;
};

export type ApprovalList = {
  approvals: Approval[];
  nextCursor: string | null;
};

export type ApprovalState = ("pending" | "approved" | "denied" | "expired") | "cancelled";

export type AuditEntry = {
  id: string;
  createdAt: string;
  /** A key's id, or the `userId` of a person who had signed in. */
  actor: string;
  /** Null for a person. */
  keyName: string | null;
  action: string;
  target: string;
  detail: unknown;
};

export type AuditList = {
  entries: AuditEntry[];
  nextCursor: string | null;
};

export type AuthBodyType = "json" | "form";

export type AuthLink = {
  redirectUrl: string;
  expiresAt: string;
};

export type AuthMethod = {
  type: AuthType;
  label?: string | null;
  isDefault?: boolean;
  in?: Location | null;
  /** The header or query key that carries the credential. */
  name?: string | null;
  /** Text in front of the credential in a header, such as `token `. */
  prefix?: string | null;
  authorizeUrl?: string | null;
  tokenUrl?: string | null;
  scopes?: string[];
  scopeSeparator?: string | null;
  scopeParam?: string | null;
  authorizeParams?: Record<string, string>;
  tokenParams?: Record<string, string>;
  clientAuth?: ClientAuth | null;
  /** A JSON Pointer to the object in the token reply that holds `access_token`. */
  tokenPath?: string | null;
  /** `config` values to take from the token reply: name to JSON Pointer. */
  keep?: Record<string, string>;
  pkce?: boolean;
  /** Signs of a rejected token, besides 401. */
  refreshOn?: RejectionSign[];
  /** Signs in a token reply that the grant is gone, besides `invalid_grant`. */
  reauthOn?: RejectionSign[];
  /** RFC 8707's `resource`, byte for byte. Empty text leaves it out. */
  resource?: string | null;
  revoke?: Revoke | null;
  /** Where tokens are renewed, if that is not `tokenUrl`. */
  refreshUrl?: string | null;
  refreshParams?: Record<string, string>;
  /** Other names for the protocol's own parameters. Empty text leaves one out. */
  authorizeRenames?: Record<string, string>;
  tokenRenames?: Record<string, string>;
  /** The callback's parameter that has the code. */
  codeParam?: string | null;
  tokenHeaders?: Record<string, string>;
  /** How the body of a token request is written. By default as a form. */
  tokenBodyType?: AuthBodyType | null;
  /** `config` values to take from the callback's query: name to parameter. */
  keepFromCallback?: Record<string, string>;
  lookup?: Lookup | null;
  /** How long a refresh token survives unused. */
  idleDays?: number | null;
  /** The members of `credentials`. */
  fields?: Record<string, SecretField>;
  headers?: Record<string, string>;
  query?: Record<string, string>;
  /** `user:password`, to be sent as HTTP Basic. */
  basic?: string | null;
  /** Members to add to the JSON body of each call. */
  body?: Record<string, unknown>;
  /** Goes in front of the path of each call. */
  pathPrefix?: string | null;
  /** Further placeholders, each for the base64 of its text. */
  base64?: Record<string, string>;
  login?: Login | null;
  /** A second request, which trades the login's token for the one that calls take. */
  exchange?: Login | null;
  jwt?: Jwt | null;
  /** The signing name of an AWS service, such as `sqs`. */
  service?: string | null;
  region?: string | null;
};

export type AuthRequest = {
  toolkit: string;
  redirect_url?: string | null;
  scopes?: string[] | null;
};

export type AuthType =
  | "none"
  | "bearer"
  | "api_key"
  | "basic"
  | "oauth2"
  | "oauth2_client_credentials"
  | "mcp_oauth"
  | "secrets"
  | "session"
  | "jwt"
  | "aws_sigv4";

export type AuthorizationServer = {
  issuer: string;
  authorization_endpoint: string;
  token_endpoint: string;
  registration_endpoint: string;
  revocation_endpoint: string;
  response_types_supported: string[];
  response_modes_supported: string[];
  grant_types_supported: string[];
  code_challenge_methods_supported: string[];
  token_endpoint_auth_methods_supported: string[];
  revocation_endpoint_auth_methods_supported: string[];
  client_id_metadata_document_supported: boolean;
  authorization_response_iss_parameter_supported: boolean;
};

export type BatchOfAgentReply = {
  /** One for each call, in order. */
  results: {
    successful: boolean;
    data: unknown;
    error: string | null;
    code?: Code | null;
    latencyMs: number;
    executionId?: string | null;
    /** Of an `async` call that has no outcome yet. */
    state?: ExecutionState | null;
    dryRun?: boolean;
    headers?: Record<string, string> | null;
    dataKind?: DataKind | null;
    truncated?: unknown;
    page?: PageInfo | null;
    unmatchedFields?: string[] | null;
    availableFields?: string[] | null;
    /** It is the stored outcome of an earlier call with its idempotency key. */
    replayed?: boolean;
    [other: string]: unknown;
  }[];
};

export type BatchOfExecuteReply = {
  /** One for each call, in order. */
  results: {
    success: boolean;
    error?: string | null;
    data?: unknown;
    status: number;
    code?: Code | null;
    latencyMs: number;
    executionId?: string | null;
    /** Of an `async` call that has no outcome yet. */
    state?: ExecutionState | null;
    dryRun?: boolean;
    headers?: Record<string, string> | null;
    dataKind?: DataKind | null;
    truncated?: unknown;
    page?: PageInfo | null;
    unmatchedFields?: string[] | null;
    availableFields?: string[] | null;
    /** It is the stored outcome of an earlier call with its idempotency key. */
    replayed?: boolean;
    [other: string]: unknown;
  }[];
};

export type BatchRequest = {
  userId?: UserId | null;
  agentId?: AgentId | null;
  /** Each as the body of an execute request, without a subject. */
  calls: Record<string, unknown>[];
  /** Run them in order, and stop at the first that does not succeed. */
  sequential?: boolean | null;
};

export type Binding = {
  in?: Location | null;
  name?: string | null;
  style?: Style | null;
  explode?: boolean | null;
  /** Sent when the caller leaves the argument out. */
  default?: unknown;
  /** The argument is the body, not a member of it. */
  whole?: boolean;
  /** A path value whose `/` separates segments. */
  multiSegment?: boolean;
  /** The value is the `ref` of an uploaded file, or a list of them. */
  file?: boolean;
};

export type BodyType = "json" | "form" | "multipart" | "binary";

export type Category = {
  slug: string;
  name: string;
};

export type Change = {
  key: string;
  before: unknown;
  after: unknown;
};

export type ChangedTool = {
  slug: ToolSlug;
  changes: Change[];
};

export type Check = {
  name: string;
  level: Level;
  message: string;
  plugin: string | null;
};

/** Where the client secret goes in a token request. */
export type ClientAuth = "body" | "basic" | "basicRaw" | "basicSecret";

export type ClientMetadata = {
  client_id: string;
  client_name: string;
  redirect_uris: string[];
  grant_types: string[];
  response_types: string[];
  token_endpoint_auth_method: string;
  application_type: string;
};

export type Code =
  | "approval_required"
  | "invalid_request"
  | "invalid_params"
  | "ambiguous_connection"
  | "unauthorized"
  | "forbidden"
  | "blocked_address"
  | "not_found"
  | "tool_not_found"
  | "not_connected"
  | "reauth_required"
  | "in_progress"
  | "conflict"
  | "too_large"
  | "idempotency_mismatch"
  | "invalid_credentials"
  | "rate_limited"
  | "upstream_error"
  | "upstream_unreachable"
  | "unavailable"
  | "not_started"
  | "timeout"
  | "outcome_unknown";

export type Comparison = {
  id: string;
  slug: PluginSlug;
  name: string;
  status: PluginStatus;
  revision: number;
  reviewStatus: ReviewStatus;
  note: string | null;
  toolCount: number;
  servingRevision: number | null;
  hasOverlay: boolean;
  difference: Difference;
};

export type ConfigField = {
  type?: ConfigType;
  label?: string | null;
  description?: string | null;
  default?: string | null;
  /** The hosts that a `url` may name; `*.example.com` stands for its subdomains, and `example.com:443` for one port. */
  hosts?: string[];
};

export type ConfigType = "url" | "text";

export type ConfirmRequest = {
  userId?: UserId | null;
  agentId?: AgentId | null;
  code: string;
};

export type ConnectForm = {
  proof: string;
  method: AuthType;
};

export type Connection = {
  id: string;
  plugin: string;
  status: ConnectionStatus;
  userId: UserId | null;
  agentId: AgentId | null;
  agents?: AgentId[] | null;
  authType: AuthType;
  label: string | null;
  /** Whose account it is, once a test has said. */
  account: AccountIdentity | null;
  /** When its credentials last passed a test. */
  verifiedAt: string | null;
  externalId: string | null;
  isDefault: boolean;
  config: Record<string, string>;
  scopes: string[] | null;
  lastError: string | null;
  /** The terms on which this user may use it, if it is someone else's. */
  grant?: GrantTerms | null;
  createdAt: string;
};

export type ConnectionChange = {
  userId?: UserId | null;
  label?: string | null;
  isDefault?: boolean | null;
  /** They replace the stored ones whole. */
  credentials?: GivenCredentials | null;
  authType?: AuthType | null;
  config?: Record<string, string> | null;
  verify?: boolean | null;
};

export type ConnectionList = {
  connections: Connection[];
};

export type ConnectionPage = {
  connections: Connection[];
  nextCursor: string | null;
};

export type ConnectionStatus = "pending" | "active" | "reauth_required";

export type ConsentForm = {
  proof: string;
  /** `allow` or `deny`. */
  decision: string;
};

export type CurrentEmbeddings = {
  hasKey: boolean;
} & (
  | {
      url: string;
      model: string;
    }
  | {
      bedrock: string;
    }
);

export type CurrentSettings = {
  redirectOrigins: string[] | null;
  confirmUrl: string | null;
  eventsKeyId: string | null;
  approvalTtlSeconds: number | null;
  mcpMaxBytes: number | null;
  embeddings: CurrentEmbeddings | null;
};

export type DataKind = "json" | "text" | "empty" | "bytes" | "file";

export type Decision = "approve" | "deny";

export type DecisionRequest = {
  decision: Decision;
};

export type Delivery = {
  /** Sent as `webhook-id`. */
  id: string;
  type: string;
  state: DeliveryState;
  attempts: number;
  lastStatus: number | null;
  lastError: string | null;
  nextAttemptAt: string | null;
  createdAt: string;
};

export type DeliveryList = {
  deliveries: Delivery[];
  nextCursor: string | null;
};

export type DeliveryState = "pending" | "delivered" | "failed";

export type Diagnosis = {
  publicUrl: string;
  checks: Check[];
};

export type Difference = {
  /** Where credentials may go. */
  origins: {
    added: string[];
    removed: string[];
  };
  scopes: {
    added: string[];
    removed: string[];
  };
  /** Keys of the manifest, apart from its tools. */
  settings: Change[];
  tools: {
    added: ToolSlug[];
    removed: ToolSlug[];
  };
  changedTools: ChangedTool[];
  /** What each tool that is added or changed would then do. */
  effects: Record<
    string,
    {
      method: Method | null;
      effect: Effect;
      /** The effect that it has in service, if it is there and enabled. */
      was: Effect | null;
      enabled: boolean;
    }
  >;
};

export type Disconnections = {
  /** In the part of the store that this request read. Add up the pages. */
  count: number;
  nextCursor: string | null;
};

export type Done = {
  success: boolean;
};

export type Effect = "read" | "write" | "destructive";

export type EmbeddingsChange = {
  url?: string | null;
  model?: string | null;
  /** Left out, it stays as long as `url` does. */
  apiKey?: string | null;
  bedrock?: string | null;
};

/** The most that was done to check a plugin. */
export type Evidence = "ran" | "description" | "docs";

export type ExecuteReply = {
  success: boolean;
  error?: string | null;
  data?: unknown;
  status: number;
  code?: Code | null;
  latencyMs: number;
  executionId?: string | null;
  /** Of an `async` call that has no outcome yet. */
  state?: ExecutionState | null;
  dryRun?: boolean;
  headers?: Record<string, string> | null;
  dataKind?: DataKind | null;
  truncated?: unknown;
  page?: PageInfo | null;
  unmatchedFields?: string[] | null;
  availableFields?: string[] | null;
  [other: string]: unknown;
};

export type ExecuteRequest = {
  userId?: UserId | null;
  agentId?: AgentId | null;
  tool: string;
  params?: Record<string, unknown> | null;
  connectionId?: string | null;
  dryRun?: boolean | null;
  idempotencyKey?: string | null;
  fields?: Fields | null;
  maxBytes?: number | null;
  /** Follow the service's pages, for up to this many items. */
  maxItems?: number | null;
  /** The `page.next` of an earlier reply to the same tool and arguments. */
  cursor?: string | null;
  /** Answer 202 at once, and run the call for up to 14 minutes. */
  async?: boolean | null;
  /** Up to 16 short texts by name, which the log keeps. */
  metadata?: Record<string, string> | null;
};

export type Execution = {
  success?: boolean;
  error?: string | null;
  data?: unknown;
  status: number | null;
  code?: Code | null;
  latencyMs: number;
  executionId?: string | null;
  state: ExecutionState;
  dryRun?: boolean;
  headers?: Record<string, string> | null;
  dataKind?: DataKind | null;
  truncated?: unknown;
  page?: PageInfo | null;
  unmatchedFields?: string[] | null;
  availableFields?: string[] | null;
  id: string;
  createdAt: string;
  userId: UserId | null;
  agentId: AgentId | null;
  keyId: string;
  plugin: string | null;
  tool: string | null;
  connectionId: string | null;
  outcome: string;
  upstreamStatus: number | null;
  /** How much of that had passed when its checks were over. Absent if it got no further. */
  sentAfterMs?: number | null;
  failedStep?: FailedStep | null;
  /** What the caller called the tool, where that is not its slug. */
  askedFor?: string | null;
  metadata?: Record<string, string> | null;
  traceId?: string | null;
  /** Of a held call that was approved or denied. */
  approvalId?: string | null;
  decidedBy?: string | null;
  [other: string]: unknown;
};

export type ExecutionList = {
  executions: LogEntry[];
  nextCursor: string | null;
};

export type ExecutionState = "queued" | "running" | "done";

export type ExpectedFile = {
  ref: string;
  name: string;
  contentType: string;
  size: number;
  expiresAt: string;
  uploadUrl: string;
};

export type ExpectedManifest = {
  id: string;
  uploadUrl: string;
};

/** Where a call failed. */
export type FailedStep =
  | "request"
  | "limits"
  | "tool"
  | "arguments"
  | "account"
  | "sending"
  | "service"
  | "reply"
  | "gateway";

export type Failure = {
  success: boolean;
  error: string;
  code: Code;
  status: number;
  details?: Mistake[];
  suggestions?: string[];
  plugin?: string;
  retryAfterMs?: number;
  upstreamStatus?: number;
  missingScopes?: string[];
  approvalId?: string;
  connectionId?: string;
  reauthRequired?: boolean;
  connect?: Invitation;
  field?: string;
};

/** How a service reports a failure inside a 2xx reply. */
export type FailureRule = {
  /** A JSON Pointer into the reply. */
  pointer?: string | null;
  /** A header of the reply, in place of `pointer`. */
  header?: string | null;
  /** The value that means failure. Without it, any value does but null, false and an empty one. */
  equals?: unknown;
  /** A JSON Pointer to the service's explanation. */
  message?: string | null;
  /** Further ways to fail, tried in turn. */
  or?: FailureRule[];
};

/** Dotted paths, which pass through arrays. None, or `*`, keeps everything. */
export type Fields = string[];

export type File = {
  ref: string;
  name: string;
  contentType: string;
  size: number;
  expiresAt: string;
};

export type FileForm = {
  file: string;
};

export type Fired = {
  fired: number;
};

export type Format = "openai" | "openai-responses" | "anthropic" | "gemini" | "bedrock";

export type GivenCredentials = {
  token?: string | null;
  apiKey?: string | null;
  username?: string | null;
  password?: string | null;
  clientId?: string | null;
  clientSecret?: string | null;
  accessToken?: string | null;
  refreshToken?: string | null;
  accessKeyId?: string | null;
  secretAccessKey?: string | null;
  sessionToken?: string | null;
  expiresAt?: string | null;
  [other: string]: unknown;
};

export type Grant = {
  userId: UserId;
  readOnly: boolean;
  allowTools: string[] | null;
  createdAt: string;
};

export type GrantList = {
  grants: Grant[];
  nextCursor: string | null;
};

export type GrantTerms = {
  /** Who may use the account. */
  userId: UserId;
  readOnly?: boolean | null;
  /** Globs over tools' slugs. */
  allowTools?: string[] | null;
};

export type Health = {
  status: string;
  version: string;
};

/** Shows whether a hook is still there, and finds one whose id was lost. */
export type HookList = {
  tool: ToolSlug;
  params?: Record<string, unknown>;
  items?: string;
  /** A JSON Pointer to an item's address. */
  url: string;
};

/** Where a value is in a request: one of `header`, `pointer` and `query`. */
export type HookPlace = {
  header?: string | null;
  /** What stands before the value, in a header that holds several. */
  prefix?: string | null;
  pointer?: string | null;
  query?: string | null;
};

export type HookRegistration = {
  create: HookStep;
  /** A JSON Pointer to the hook's id, in the result of `create` and in an item of `list`. */
  id: string;
  /** A JSON Pointer into the result of `create`, for a service that chooses the secret. */
  secret?: string | null;
  remove: HookStep;
  list?: HookList | null;
  /** How long a hook lasts unless it is renewed. */
  lastsSeconds?: number | null;
  renew?: HookStep | null;
};

export type HookSecret = {
  secret: string;
};

export type HookSignature = {
  header: string;
  algorithm?: SignatureAlgorithm;
  encoding?: SignatureEncoding;
  /** What stands before each signature in the header. */
  prefix?: string;
  /** The signed text, from `{body}`, `{timestamp}`, `{id}` and `{url}`. By default the body. */
  signed?: string | null;
  /** A delivery that is more than five minutes off is refused. */
  timestamp?: HookPlace | null;
  /** The key is the base64 after the secret's last `_`, as in Standard Webhooks. */
  base64Key?: boolean;
};

/** A call of one of the plugin's tools. Its `params` are a template over the trigger's. */
export type HookStep = {
  tool: ToolSlug;
  params?: Record<string, unknown>;
};

export type Hooks = {
  signature: HookSignature;
  /** Without one, a delivery is known by its body. */
  deliveryId?: HookPlace | null;
  /** What the service wants sent back, to see that the address is ours. */
  challenge?: HookPlace | null;
  /** The header in which the service hands over the secret, during a registration. */
  handshake?: string | null;
  /** The service has one address for all the users of an app. */
  app?: AppHook | null;
  /** Without it or `app`, a person enters each trigger's address at the service. */
  registration?: HookRegistration | null;
};

export type InstallRequest = {
  config?: Record<string, string>;
  /** Only while this is the plugin's newest revision. 0 stands for not installed. */
  ifRevision?: number | null;
  /** Put it in service even if the plugin has an overlay. */
  approve?: boolean;
};

/** A link at which a person connects the account that a call needs. */
export type Invitation = {
  url: string;
  expiresAt: string;
  next: string;
};

export type IssuedTokens = {
  access_token: string;
  token_type: string;
  expires_in: number;
  refresh_token: string;
};

export type Job = {
  id: string;
  kind: JobKind;
  state: JobState;
  /** The ids that it works on, and how far it has come. Its members may change. */
  target: unknown;
  attempts: number;
  lastError: string | null;
  createdAt: string;
  dueAt: string | null;
};

export type JobKind =
  | "notice"
  | "erasure"
  | "removal"
  | "discard"
  | "keep_alive"
  | "embedding"
  | "delivery"
  | "trigger"
  | "call";

export type JobList = {
  jobs: Job[];
  nextCursor: string | null;
};

export type JobState = ("waiting" | "running") | "failed";

export type Jwt = {
  algorithm?: JwtAlgorithm;
  /** The field that holds the key, `privateKey` by default. */
  key?: string | null;
  /** How a shared key is written, if it is not to be used as text. */
  keyEncoding?: KeyEncoding | null;
  header?: Record<string, unknown>;
  claims: Record<string, unknown>;
  /** The most seconds that the service allows from `iat` to `exp`, 600 by default. */
  lifetime?: number | null;
};

export type JwtAlgorithm =
  "RS256" | "RS384" | "RS512" | "PS256" | "ES256" | "ES384" | "EdDSA" | "HS256" | "HS384" | "HS512";

export type Key = {
  id: string;
  key?: string | null;
  kind: KeyKind;
  name: string;
  agentId: string | null;
  userId: string | null;
  canApprove: boolean;
  plugins?: PluginSlug[] | null;
  allowTools?: string[] | null;
  denyTools?: string[];
  readOnly?: boolean;
  /** By a glob over tools' slugs, the arguments that are filled in and cannot be changed. */
  fixedParams?: Record<string, Record<string, unknown>>;
  /** Calls with this effect, or a graver one, wait for a person. */
  requireApproval?: Effect | null;
  rateLimit?: number | null;
  proxy?: boolean | null;
  expiresAt?: string | null;
  createdAt: string;
  /** For a new key: limits that may not do what was meant. */
  warnings?: string[];
};

export type KeyEncoding = "base64" | "hex";

export type KeyKind = "admin" | "project" | "agent" | "user";

export type KeyList = {
  keys: Key[];
  /** The ids of keys that are damaged, or from a later release. */
  unreadable?: string[];
};

export type KeyRequest = {
  kind: KeyKind;
  /** A user key needs none. */
  name?: string;
  agentId?: AgentId | null;
  userId?: UserId | null;
  canApprove?: boolean;
  plugins?: PluginSlug[] | null;
  allowTools?: string[] | null;
  denyTools?: string[];
  readOnly?: boolean;
  /** By a glob over tools' slugs, the arguments that are filled in and cannot be changed. */
  fixedParams?: Record<string, Record<string, unknown>>;
  /** Calls with this effect, or a graver one, wait for a person. */
  requireApproval?: Effect | null;
  rateLimit?: number | null;
  proxy?: boolean | null;
  expiresAt?: string | null;
};

export type Level = "ok" | "warning" | "error";

export type Limits = {
  plugins?: PluginSlug[] | null;
  allowTools?: string[] | null;
  denyTools?: string[];
  readOnly?: boolean;
  /** By a glob over tools' slugs, the arguments that are filled in and cannot be changed. */
  fixedParams?: Record<string, Record<string, unknown>>;
  /** Calls with this effect, or a graver one, wait for a person. */
  requireApproval?: Effect | null;
  rateLimit?: number | null;
  proxy?: boolean | null;
  expiresAt?: string | null;
};

export type Link = {
  url: string;
  expiresAt: string;
};

export type LinkRequest = {
  userId?: UserId | null;
  agentId?: AgentId | null;
  plugin: string;
  redirectUrl?: string | null;
  scopes?: string[] | null;
  connectionId?: string | null;
  label?: string | null;
  confirm?: boolean | null;
};

export type ListOrder = "newestFirst" | "any";

export type ListedTool = {
  id: string;
  slug: string;
  name: string;
  description: string;
  method?: Method | null;
  path?: string | null;
  effect: Effect;
  inputSchema: unknown;
  outputSchema: unknown;
  pluginSlug: string;
  pluginName: string;
  source: string;
};

export type Location = "path" | "query" | "header" | "body";

export type LogEntry = {
  id: string;
  createdAt: string;
  userId: UserId | null;
  agentId: AgentId | null;
  keyId: string;
  plugin: string | null;
  tool: string | null;
  connectionId: string | null;
  outcome: string;
  status: number | null;
  upstreamStatus: number | null;
  latencyMs: number;
  /** How much of that had passed when its checks were over. Absent if it got no further. */
  sentAfterMs?: number | null;
  failedStep?: FailedStep | null;
  /** What the caller called the tool, where that is not its slug. */
  askedFor?: string | null;
  metadata?: Record<string, string> | null;
  traceId?: string | null;
  /** Of a held call that was approved or denied. */
  approvalId?: string | null;
  decidedBy?: string | null;
};

/** The request that yields a token. */
export type Login = {
  url: string;
  /** POST by default. */
  method?: Method | null;
  headers?: Record<string, string>;
  query?: Record<string, string>;
  basic?: string | null;
  body?: Record<string, unknown> | null;
  /** JSON by default. */
  bodyType?: AuthBodyType | null;
  /** A JSON Pointer into the reply, `/access_token` by default. Empty text means all of it. */
  token?: string | null;
  tokenHeader?: string | null;
  tokenCookie?: string | null;
  /** A JSON Pointer to the seconds left or the time of the end, `/expires_in` by default. */
  expires?: string | null;
  /** Seconds, for a reply that does not say. */
  lifetime?: number | null;
};

/** A request after a sign-in, for `config` values that the token reply lacks. */
export type Lookup = {
  url: string;
  /** Name to a JSON Pointer, or to text with pointers in braces. */
  keep: Record<string, string>;
  /** For a reply that is a list: a JSON Pointer to what a person knows an item by. */
  chooseBy?: string | null;
};

export type Manifest = {
  slug: PluginSlug;
  name: string;
  description?: string | null;
  /** What people call it. They are searched, and not shown. */
  keywords?: string[];
  iconUrl?: string | null;
  pluginPrompt?: string | null;
  /** What an operator must do before anyone can connect. */
  setup?: string | null;
  categories?: Category[];
  baseUrl?: string | null;
  /** Further base URLs, by name, for tools that live elsewhere. */
  servers?: Record<string, string>;
  mcp?: McpServer | null;
  proxy?: Proxy;
  config?: Record<string, ConfigField>;
  /** Sent with every request. */
  headers?: Record<string, string>;
  failure?: FailureRule | null;
  /** Headers of a reply to pass on, beside the usual ones. */
  replyHeaders?: string[];
  /** The service's own header for idempotency keys. */
  idempotencyHeader?: string | null;
  authMethods: AuthMethod[];
  verify?: Verify | null;
  hooks?: Hooks | null;
  triggers?: TriggerDeclaration[];
  tools?: Tool[];
};

/** Without `equals`, any value matches but null, false and an empty one. */
export type Match = {
  pointer?: string | null;
  header?: string | null;
  /** A template over the trigger's `params`. If it rests on one that was left out, anything matches. */
  equals?: unknown;
  /** Turns the test round. */
  not?: boolean;
};

export type McpReply = {
  jsonrpc: string;
  id?: unknown;
  result?: Record<string, unknown>;
  error?: Record<string, unknown>;
};

export type McpRequest = {
  jsonrpc: string;
  method: string;
  id?: unknown;
  params?: Record<string, unknown>;
};

export type McpServer = {
  url: string;
  pinned?: boolean;
  trustHints?: boolean;
};

export type Method = "GET" | "HEAD" | "OPTIONS" | "POST" | "PUT" | "PATCH" | "DELETE";

export type MigrationStep = {
  /** The keys and plugins that this step rewrote. */
  changed: number;
  /** Repeat the step until this is 0. */
  left: number;
};

/** One thing wrong with a tool's arguments or a manifest. */
export type Mistake = {
  path: string;
  message: string;
};

export type NewConnection = {
  userId?: UserId | null;
  agentId?: AgentId | null;
  plugin: string;
  credentials?: GivenCredentials | null;
  authType?: AuthType | null;
  label?: string | null;
  config?: Record<string, string> | null;
  isDefault?: boolean | null;
  /** Test the credentials first, and store nothing if that fails. */
  verify?: boolean | null;
  /** Your own name for the account. A repeat replaces its credentials. */
  externalId?: string | null;
};

export type NewFile = {
  userId?: UserId | null;
  agentId?: AgentId | null;
  name: string;
  contentType: string;
  size: number;
};

export type NewToken = {
  userId?: UserId | null;
  agentId?: AgentId | null;
  ttlSeconds?: number | null;
  plugins?: PluginSlug[] | null;
  allowTools?: string[] | null;
  denyTools?: string[];
  readOnly?: boolean;
  /** By a glob over tools' slugs, the arguments that are filled in and cannot be changed. */
  fixedParams?: Record<string, Record<string, unknown>>;
  /** Calls with this effect, or a graver one, wait for a person. */
  requireApproval?: Effect | null;
  rateLimit?: number | null;
  proxy?: boolean | null;
  expiresAt?: string | null;
};

export type NewWebhook = {
  url: string;
  /** Types of event, or `*`. */
  events: string[];
};

export type OAuthClient = {
  clientId: string;
  clientSecret?: string | null;
};

export type OAuthSetup = {
  clientId: string | null;
  hasSecret: boolean;
  callbackUrl: string;
};

export type OfferedAuth = {
  type: AuthType;
  label: string;
  isDefault: boolean;
};

/** `set`, `auth` and `change` hold JSON merge patches. */
export type Overlay = {
  /** Over the manifest's keys, apart from `slug` and `tools`. */
  set?: Record<string, unknown>;
  /** Over its auth methods, by their type. */
  auth?: Record<string, unknown>;
  /** Whole tools. */
  add?: Record<string, unknown>[];
  /** Over its tools, by their slug. */
  change?: Record<string, Record<string, unknown>>;
  /** Slugs of its tools. */
  remove?: string[];
};

export type OwnPageForm = {
  proof: string;
  /** `connect`, `reconnect`, `disconnect`, `revoke` or `sign-out`. */
  action: string;
  id?: string | null;
};

export type PageError = {
  code: Code;
  message: string;
  [other: string]: unknown;
};

/** Where a reply stands in the service's list. */
export type PageInfo = {
  hasMore: boolean;
  /** The `cursor` that goes on after the last item here. Null if there is no way on. */
  next: string | null;
  total?: number | null;
  stoppedBy: Stop;
  error?: PageError | null;
};

export type PageSize = {
  /** The argument that says how many items a page has. */
  param: string;
  max: number;
};

/** `items` and `id` point into the tool's result. The other pointers go into the service's own reply. */
export type Paging = {
  style: PagingStyle;
  /** Where the list is. By default the result is the list. */
  items?: string;
  /** The argument that says which page is meant. */
  param?: string | null;
  /** The next cursor or address. */
  next?: string | null;
  nextHeader?: string | null;
  /** The reply gives an address, and the cursor is this parameter of its query. */
  nextQuery?: string | null;
  hasMore?: string | null;
  /** An item's id, for `lastId`. */
  id?: string | null;
  /** The first page's number, 1 by default. */
  first?: number | null;
  total?: string | null;
  totalHeader?: string | null;
  size?: PageSize | null;
};

export type PagingStyle = ("cursor" | "page" | "offset" | "lastId") | "link";

export type PastRevision = {
  revision: number;
  reviewStatus: ReviewStatus;
  note: string | null;
  createdAt: string;
};

export type Plugin = {
  id: string;
  slug: string;
  name: string;
  description: string | null;
  iconUrl: string | null;
  pluginPrompt: string | null;
  status: PluginStatus;
  authMethods: OfferedAuth[];
  categories: Category[];
  toolCount: number;
  connected?: boolean;
};

export type PluginList = {
  plugins: Plugin[];
  nextCursor: string | null;
  hasMore: boolean;
};

export type PluginRevision = {
  id: string;
  slug: PluginSlug;
  name: string;
  status: PluginStatus;
  revision: number;
  reviewStatus: ReviewStatus;
  note: string | null;
  toolCount: number;
  servingRevision: number | null;
  hasOverlay: boolean;
};

export type PluginSlug = string;

export type PluginStatus = "active" | "inactive";

/** How to tell the items of a list apart. `items` points into the result, and the others into an item. */
export type PollRule = {
  items?: string;
  id: string;
  /** With this, an item fires again whenever the value changes. */
  version?: string | null;
  /** An item from before the trigger never fires, even if it was not seen then. */
  time?: string | null;
  order?: ListOrder;
  wake?: Wake | null;
};

export type ProtectedResource = {
  resource: string;
  resource_name: string;
  authorization_servers: string[];
  bearer_methods_supported: string[];
};

export type Proxy = {
  origins: string[];
};

export type ProxyReply = {
  status: number;
  data: unknown;
  code?: Code | null;
  latencyMs: number;
  executionId?: string | null;
  /** Of an `async` call that has no outcome yet. */
  state?: ExecutionState | null;
  dryRun?: boolean;
  headers?: Record<string, string> | null;
  dataKind?: DataKind | null;
  truncated?: unknown;
  page?: PageInfo | null;
  unmatchedFields?: string[] | null;
  availableFields?: string[] | null;
  [other: string]: unknown;
};

export type ProxyRequest = {
  toolkit: string;
  method: Method;
  url: string;
  headers?: Record<string, string> | null;
  body?: unknown;
  connection_id?: string | null;
  idempotency_key?: string | null;
  fields?: Fields | null;
  max_bytes?: number | null;
  metadata?: Record<string, string> | null;
};

export type Ranking = "words" | "hybrid";

export type RegisteredClient = {
  client_id: string;
  client_name: string;
  redirect_uris: string[];
  token_endpoint_auth_method: string;
  grant_types: string[];
  response_types: string[];
};

export type RejectionSign = {
  status: number;
  /** Text that the body must hold as well. */
  contains?: string | null;
};

/** Templates over the arguments. An argument that they read goes nowhere else, unless the path or a binding's `in` says so. */
export type RequestMapping = {
  body?: unknown;
  query?: Record<string, unknown>;
};

export type Review = {
  reviewStatus: ReviewStatus;
  note?: string | null;
  revision?: number | null;
  keepConnections?: boolean;
  /** Only while the revision is in this state. */
  ifReviewStatus?: ReviewStatus | null;
  /** Only while this revision is in service. 0 stands for none. */
  ifServingRevision?: number | null;
};

export type ReviewStatus =
  "draft" | "pending_review" | "approved" | "declined" | "revision_requested";

export type Revoke = {
  url: string;
  /** Send the access token as a bearer token, in place of RFC 7009's form. */
  bearer?: boolean;
  /** Revoking a token leaves the person's other grants alone. */
  onlyThatToken?: boolean;
};

export type Rewrapped = {
  examined: number;
  moved: number;
  unreadable: number;
  nextCursor: string | null;
};

export type Role = "user" | "approver" | "admin";

export type RoleRule = {
  /** Without one, the rule matches everyone. */
  claim?: string | null;
  equals?: unknown;
  endsWith?: string | null;
  role: Role;
  limits?: Limits | null;
};

export type RotationBegun = {
  masterKey: string;
};

export type RotationFinished = {
  advice: string;
};

export type SecretField = {
  label?: string | null;
  description?: string | null;
  /** `false` for a value such as a user name, which results may show. */
  secret?: boolean;
};

export type Session = {
  /** Whether this gateway has a sign-in. */
  offered: boolean;
  userId: UserId | null;
  role: Role | null;
};

export type SettingsChange = {
  redirectOrigins?: string[] | null;
  confirmUrl?: string | null;
  eventsKeyId?: string | null;
  approvalTtlSeconds?: number | null;
  mcpMaxBytes?: number | null;
  embeddings?: EmbeddingsChange | null;
};

export type ShippedList = {
  plugins: ShippedPlugin[];
};

export type ShippedPlugin = {
  slug: string;
  name: string;
  description: string | null;
  categories: Category[];
  setup: string | null;
  config: Record<string, ConfigField>;
  toolCount: number;
  isMcp: boolean;
  /** A recipe is installed only by the command line. */
  tier: Tier;
  evidence: Evidence;
  isGated: boolean;
  isInstalled: boolean;
};

export type SignInRequest = {
  issuer: string;
  clientId: string;
  userIdClaim?: string;
  userIdPrefix?: string;
  /** Asked for beside `openid`, `email` and `profile`. */
  scopes?: string[];
  /** How long an MCP client's authorization lasts. A browser's sign-in lasts 12 hours at most. */
  signInHours?: number;
  rules: RoleRule[];
  /** Left out, it stays as long as `issuer` does. */
  clientSecret?: string | null;
};

export type SignInSetup = {
  enabled: boolean;
  issuer?: string;
  clientId?: string;
  userIdClaim?: string;
  userIdPrefix?: string;
  /** Asked for beside `openid`, `email` and `profile`. */
  scopes?: string[];
  /** How long an MCP client's authorization lasts. A browser's sign-in lasts 12 hours at most. */
  signInHours?: number;
  rules?: RoleRule[];
  hasSecret: boolean;
  /** The redirect URI to register at the provider. */
  callbackUrl: string;
  /** Limits of a rule that match no plugin or tool in service. */
  warnings?: string[];
};

export type SignatureAlgorithm = ("sha256" | "sha1" | "sha512") | "token";

export type SignatureEncoding = "hex" | "base64";

export type StatusRequest = {
  status: PluginStatus;
  /** Only while this revision is the approved one. 0 stands for none. */
  ifServingRevision?: number | null;
};

export type Stop =
  | (
      | "end"
      | "max_items"
      | "max_bytes"
      | "size_limit"
      | "deadline"
      | "empty_page"
      | "repeated_cursor"
      | "error"
    )
  | "one_page";

export type StoredOverlay = {
  id: string;
  slug: PluginSlug;
  name: string;
  status: PluginStatus;
  revision: number;
  reviewStatus: ReviewStatus;
  note: string | null;
  toolCount: number;
  servingRevision: number | null;
  hasOverlay: boolean;
  overlay: Overlay;
};

export type StoredPlugin = {
  id: string;
  slug: PluginSlug;
  name: string;
  status: PluginStatus;
  revision: number;
  reviewStatus: ReviewStatus;
  note: string | null;
  toolCount: number;
  servingRevision: number | null;
  hasOverlay: boolean;
  revisions: PastRevision[];
  manifest: Manifest;
};

export type StoredPlugins = {
  plugins: PluginRevision[];
  /** The tool prefixes of plugins that are damaged, or from a later release. */
  unreadable?: string[];
};

/** OpenAPI's parameter styles. */
export type Style =
  | ("simple" | "label" | "matrix" | "form" | "spaceDelimited" | "pipeDelimited" | "deepObject")
  | "json";

export type SyncRequest = {
  connectionId?: string | null;
  approve?: boolean;
};

export type Synced = {
  id: string;
  slug: PluginSlug;
  name: string;
  status: PluginStatus;
  revision: number;
  reviewStatus: ReviewStatus;
  note: string | null;
  toolCount: number;
  servingRevision: number | null;
  hasOverlay: boolean;
  added: string[];
  removed: string[];
  changed: string[];
  warnings: string[];
};

export type TestOutcome = "passed" | "refused" | "unknown";

export type TestedConnection = {
  id: string;
  plugin: string;
  status: ConnectionStatus;
  userId: UserId | null;
  agentId: AgentId | null;
  agents?: AgentId[] | null;
  authType: AuthType;
  label: string | null;
  /** Whose account it is, once a test has said. */
  account: AccountIdentity | null;
  /** When its credentials last passed a test. */
  verifiedAt: string | null;
  externalId: string | null;
  isDefault: boolean;
  config: Record<string, string>;
  scopes: string[] | null;
  lastError: string | null;
  /** The terms on which this user may use it, if it is someone else's. */
  grant?: GrantTerms | null;
  createdAt: string;
  verified: boolean;
  outcome: TestOutcome;
  /** Why it did not pass. */
  reason: string | null;
};

export type Tier = "curated" | "mcp" | "recipe";

export type Token = {
  token: string;
  expiresAt: string;
};

export type Tool = {
  slug: ToolSlug;
  name?: string | null;
  description?: string;
  /** What people call it. They are searched, and not shown. */
  keywords?: string[];
  method?: Method | null;
  path?: string | null;
  /** One of the plugin's `servers`, in place of its `baseUrl`. */
  server?: string | null;
  /** Its exact name at the plugin's MCP server, in place of a method and a path. */
  mcpName?: string | null;
  enabled?: boolean;
  effect?: Effect | null;
  scopes?: string[];
  /** Kept as text: a list passes it on unread, and a call parses only its own. */
  inputSchema?: unknown;
  outputSchema?: unknown;
  bindings?: Record<string, Binding>;
  /** Arguments that the manifest supplies and the caller never sees. */
  fixed?: Record<string, unknown>;
  bodyType?: BodyType;
  request?: RequestMapping;
  /** A template over a successful JSON reply. */
  response?: unknown;
  headers?: Record<string, string>;
  failure?: FailureRule | null;
  /** What to keep of a reply when the call does not say. */
  fields?: Fields;
  paging?: Paging | null;
};

export type ToolSlug = string;

export type Toolkit = {
  slug: string;
  name: string;
  description: string | null;
  toolCount: number;
  connected: boolean;
};

export type ToolkitList = {
  toolkits: Toolkit[];
  nextCursor: string | null;
};

export type ToolkitTools = {
  toolkit?: Plugin | null;
  tools: ListedTool[];
  ranking?: Ranking | null;
  nextCursor: string | null;
  warnings?: Warning[];
};

export type Tools = {
  tools: AnyTool[];
  nextCursor: string | null;
  hasMore: boolean;
  /** Of a search. */
  ranking?: Ranking | null;
  warnings?: Warning[];
};

export type Trigger = {
  id: string;
  status: TriggerStatus;
  lastError: string | null;
  userId: UserId | null;
  agentId: AgentId | null;
  /** Null for one that was made with `poll`. */
  type: ToolSlug | null;
  kind: TriggerKind;
  plugin: string;
  tool: string;
  params: Record<string, unknown>;
  poll?: PollRule | null;
  connectionId: string | null;
  keyId: string;
  intervalSeconds: number;
  createdAt: string;
  /** Where the service must send its webhook, if a person sets that up. */
  url?: string | null;
  /** What it must sign with. Shown when the trigger is made, and never again. */
  secret?: string | null;
};

export type TriggerChange = {
  status?: TriggerStatus | null;
  intervalSeconds?: number | null;
};

export type TriggerDeclaration = {
  slug: ToolSlug;
  name: string;
  description?: string;
  /** Of the `params` that a trigger is made with. */
  inputSchema?: unknown;
  /** The read tool that is polled. For a webhook, the one that shows the same data. */
  tool: ToolSlug;
  /** The tool's arguments, as a template over the trigger's `params`. */
  params?: Record<string, unknown>;
  /** What to keep of the tool's result, or of a webhook's item. */
  fields?: Fields | null;
  /** All must hold, of a polled item or of a webhook's request. */
  when?: Match[];
  poll?: PollRule | null;
  webhook?: WebhookRule | null;
};

export type TriggerEvent = {
  id: string;
  createdAt: string;
  item: unknown;
  /** The item had more than 256 KB, and was shortened. */
  truncated?: boolean;
};

export type TriggerEventList = {
  events: TriggerEvent[];
  nextCursor: string | null;
};

export type TriggerKind = "poll" | "webhook";

export type TriggerList = {
  triggers: Trigger[];
  nextCursor: string | null;
};

export type TriggerRequest = {
  userId?: UserId | null;
  agentId?: AgentId | null;
  type?: string | null;
  params?: Record<string, unknown> | null;
  /** In place of `type`, to watch any tool that reads. */
  poll?: AdHocPoll | null;
  connectionId?: string | null;
  intervalSeconds?: number | null;
  /** For a hook that is set up by hand, at a service that chooses the secret. */
  secret?: string | null;
};

export type TriggerStatus = "active" | "paused" | "failing";

export type TriggerType = {
  slug: ToolSlug;
  plugin: PluginSlug;
  name: string;
  description: string;
  inputSchema: unknown;
  kind: TriggerKind;
};

export type TriggerTypeList = {
  triggerTypes: TriggerType[];
  nextCursor: string | null;
};

export type Unfinished = {
  success: boolean;
  jobId: string;
};

export type UploadRequest = {
  size: number;
};

export type UserId = string;

export type Verify = {
  /** One of the plugin's tools, which only reads. */
  tool: ToolSlug;
  params?: Record<string, unknown>;
  /** A JSON Pointer to the account's lasting id, in the tool's result. */
  account?: string | null;
  /** A JSON Pointer to what a person knows the account by. */
  label?: string | null;
  /** Replies that mean refused credentials, whatever their status. */
  refusedOn?: FailureRule[];
};

/** An app-wide hook starts a poll early when its body has, at `pointer`, the value of this parameter. */
export type Wake = {
  param: string;
  pointer: string;
};

export type Warning = {
  plugin: PluginSlug;
  message: string;
};

export type Webhook = {
  id: string;
  url: string;
  events: string[];
  /** Shown when it is made or rotated, and never again. */
  secret?: string | null;
  createdAt: string;
  /** Every attempt since then has failed. */
  failingSince: string | null;
};

export type WebhookChange = {
  url?: string | null;
  events?: string[] | null;
};

export type WebhookList = {
  webhooks: Webhook[];
};

export type WebhookRule = {
  /** The service's names for what to send, which a registration reads as `$trigger.events`. */
  events?: string[];
  /** A JSON Pointer to the item. By default it is the whole body. */
  item?: string;
};

export interface Operations {
  /** List plugins */
  listPlugins: {
    input: {
      path?: never;
      query?: {
        userId?: UserId;
        agentId?: AgentId;
        connectedFirst?: boolean;
        limit?: number;
        cursor?: string;
      };
      body?: never;
    };
    reply: PluginList;
  };
  /** List tools */
  listTools: {
    input: {
      path?: never;
      query?: {
        plugin?: string[];
        userId?: UserId;
        agentId?: AgentId;
        connectionId?: string;
        format?: Format;
        limit?: number;
        cursor?: string;
      };
      body?: never;
    };
    reply: Tools;
  };
  /** Search tools */
  searchTools: {
    input: {
      path?: never;
      query: {
        q: string;
        connected?: boolean;
        plugin?: string[];
        userId?: UserId;
        agentId?: AgentId;
        connectionId?: string;
        format?: Format;
        limit?: number;
        cursor?: string;
      };
      body?: never;
    };
    reply: Tools;
  };
  /** Execute a tool */
  executeTool: {
    input: {
      path?: never;
      query?: never;
      body: ExecuteRequest;
    };
    reply: ExecuteReply | (Failure | ExecuteReply);
  };
  /** Execute several tools */
  executeBatch: {
    input: {
      path?: never;
      query?: never;
      body: BatchRequest;
    };
    reply: BatchOfExecuteReply;
  };
  /** Read an execution */
  readExecution: {
    input: {
      path: { id: string };
      query?: { result?: boolean };
      body?: never;
    };
    reply: Execution;
  };
  /** List approvals */
  listApprovals: {
    input: {
      path?: never;
      query?: {
        userId?: UserId;
        agentId?: AgentId;
        state?: ApprovalState;
        limit?: number;
        cursor?: string;
      };
      body?: never;
    };
    reply: ApprovalList;
  };
  /** Read an approval */
  readApproval: {
    input: {
      path: { id: string };
      query?: never;
      body?: never;
    };
    reply: Approval;
  };
  /** Decide an approval */
  decideApproval: {
    input: {
      path: { id: string };
      query?: never;
      body: DecisionRequest;
    };
    reply: Approval;
  };
  /** Store a connection */
  storeConnection: {
    input: {
      path?: never;
      query?: never;
      body: NewConnection;
    };
    reply: Connection;
  };
  /** List connections */
  listConnections: {
    input: {
      path?: never;
      query?: { userId?: UserId; agentId?: AgentId; plugin?: string[] };
      body?: never;
    };
    reply: ConnectionList;
  };
  /** Read a connection */
  readConnection: {
    input: {
      path: { id: string };
      query?: { userId?: UserId; agentId?: AgentId };
      body?: never;
    };
    reply: Connection;
  };
  /** Change a connection */
  changeConnection: {
    input: {
      path: { id: string };
      query?: { userId?: UserId; agentId?: AgentId };
      body: ConnectionChange;
    };
    reply: Connection;
  };
  /** Delete a connection */
  deleteConnection: {
    input: {
      path: { id: string };
      query?: { userId?: UserId; agentId?: AgentId };
      body?: never;
    };
    reply: Done;
  };
  /** Test a connection */
  verifyConnection: {
    input: {
      path: { id: string };
      query?: { userId?: UserId; agentId?: AgentId };
      body?: never;
    };
    reply: TestedConnection;
  };
  /** Link a connection to an agent */
  linkConnectionToAgent: {
    input: {
      path: { agentId: string; id: string };
      query?: never;
      body?: never;
    };
    reply: Done;
  };
  /** Unlink a connection from an agent */
  unlinkConnectionFromAgent: {
    input: {
      path: { agentId: string; id: string };
      query?: never;
      body?: never;
    };
    reply: Done;
  };
  /** Erase a user */
  eraseUser: {
    input: {
      path?: never;
      query?: { userId?: UserId; agentId?: AgentId };
      body?: never;
    };
    reply: Done | Unfinished;
  };
  /** Make a connect link */
  makeConnectLink: {
    input: {
      path?: never;
      query?: never;
      body: LinkRequest;
    };
    reply: Link;
  };
  /** Confirm a connection */
  confirmConnection: {
    input: {
      path: { id: string };
      query?: never;
      body: ConfirmRequest;
    };
    reply: Connection;
  };
  /** Mint a token */
  mintToken: {
    input: {
      path?: never;
      query?: never;
      body: NewToken;
    };
    reply: Token;
  };
  /** Announce a file */
  announceFile: {
    input: {
      path?: never;
      query?: never;
      body: NewFile;
    };
    reply: ExpectedFile;
  };
  /** Grant a connection to another user */
  grantConnection: {
    input: {
      path: { id: string };
      query?: { userId?: UserId; agentId?: AgentId };
      body: GrantTerms;
    };
    reply: Grant;
  };
  /** List a connection's grants */
  listGrants: {
    input: {
      path: { id: string };
      query?: { limit?: number; cursor?: string; userId?: UserId; agentId?: AgentId };
      body?: never;
    };
    reply: GrantList;
  };
  /** End a grant */
  endGrant: {
    input: {
      path: { id: string };
      query: { granteeId: UserId; userId?: UserId; agentId?: AgentId };
      body?: never;
    };
    reply: Done;
  };
  /** List trigger types */
  listTriggerTypes: {
    input: {
      path?: never;
      query?: { plugin?: string[]; limit?: number; cursor?: string };
      body?: never;
    };
    reply: TriggerTypeList;
  };
  /** Create a trigger */
  createTrigger: {
    input: {
      path?: never;
      query?: never;
      body: TriggerRequest;
    };
    reply: Trigger;
  };
  /** List triggers */
  listTriggers: {
    input: {
      path?: never;
      query?: { userId?: UserId; agentId?: AgentId; limit?: number; cursor?: string };
      body?: never;
    };
    reply: TriggerList;
  };
  /** Read a trigger */
  readTrigger: {
    input: {
      path: { id: string };
      query?: { userId?: UserId; agentId?: AgentId };
      body?: never;
    };
    reply: Trigger;
  };
  /** Change a trigger */
  changeTrigger: {
    input: {
      path: { id: string };
      query?: { userId?: UserId; agentId?: AgentId };
      body: TriggerChange;
    };
    reply: Trigger;
  };
  /** Delete a trigger */
  deleteTrigger: {
    input: {
      path: { id: string };
      query?: { userId?: UserId; agentId?: AgentId };
      body?: never;
    };
    reply: Done;
  };
  /** Poll a trigger now */
  pollTrigger: {
    input: {
      path: { id: string };
      query?: { userId?: UserId; agentId?: AgentId };
      body?: never;
    };
    reply: Fired;
  };
  /** List a trigger's events */
  listTriggerEvents: {
    input: {
      path: { id: string };
      query?: {
        since?: string;
        userId?: UserId;
        agentId?: AgentId;
        limit?: number;
        cursor?: string;
      };
      body?: never;
    };
    reply: TriggerEventList;
  };
  /** List executions */
  listExecutions: {
    input: {
      path?: never;
      query?: {
        userId?: UserId;
        agentId?: AgentId;
        plugin?: string;
        tool?: string;
        outcome?: string;
        keyId?: string;
        connectionId?: string;
        traceId?: string;
        [name: `metadata.${string}`]: string;
        since?: string;
        until?: string;
        limit?: number;
        cursor?: string;
      };
      body?: never;
    };
    reply: ExecutionList;
  };
  /** Diagnose the gateway */
  diagnoseGateway: {
    input: {
      path?: never;
      query?: never;
      body?: never;
    };
    reply: Diagnosis;
  };
  /** Migrate some stored records */
  migrateRecords: {
    input: {
      path?: never;
      query?: { back?: boolean };
      body?: never;
    };
    reply: MigrationStep;
  };
  /** List the connections of all users and agents */
  listAllConnections: {
    input: {
      path?: never;
      query?: { status?: ConnectionStatus; plugin?: string[]; limit?: number; cursor?: string };
      body?: never;
    };
    reply: ConnectionPage;
  };
  /** List stored plugins */
  listStoredPlugins: {
    input: {
      path?: never;
      query?: never;
      body?: never;
    };
    reply: StoredPlugins;
  };
  /** Read a stored plugin */
  readStoredPlugin: {
    input: {
      path: { slug: string };
      query?: { revision?: number; tools?: boolean; overlay?: boolean };
      body?: never;
    };
    reply: StoredPlugin;
  };
  /** Store a manifest */
  storeManifest: {
    input: {
      path: { slug: string };
      query?: {
        upload?: string;
        ifRevision?: number;
        overlay?: boolean;
        install?: boolean;
        approve?: boolean;
      };
      body: Manifest;
    };
    reply: Applied;
  };
  /** Set a plugin's status */
  setPluginStatus: {
    input: {
      path: { slug: string };
      query?: never;
      body: StatusRequest;
    };
    reply: PluginRevision;
  };
  /** Delete a plugin */
  deletePlugin: {
    input: {
      path: { slug: string };
      query?: { ifRevision?: number };
      body?: never;
    };
    reply: Done | Unfinished;
  };
  /** Review a revision */
  reviewRevision: {
    input: {
      path: { slug: string };
      query?: never;
      body: Review;
    };
    reply: PluginRevision;
  };
  /** Sync an MCP server's tools */
  syncMcpServerTools: {
    input: {
      path: { slug: string };
      query?: never;
      body: SyncRequest;
    };
    reply: Synced;
  };
  /** Compare a revision with the serving one */
  compareRevisionWithServingOne: {
    input: {
      path: { slug: string };
      query?: { revision?: number };
      body?: never;
    };
    reply: Comparison;
  };
  /** Count the connections that a revision would end */
  countDisconnections: {
    input: {
      path: { slug: string };
      query?: { revision?: number; cursor?: string };
      body?: never;
    };
    reply: Disconnections;
  };
  /** Announce a large manifest */
  announceLargeManifest: {
    input: {
      path?: never;
      query?: never;
      body: UploadRequest;
    };
    reply: ExpectedManifest;
  };
  /** Read a plugin's overlay */
  readOverlay: {
    input: {
      path: { slug: string };
      query?: { revision?: number };
      body?: never;
    };
    reply: StoredOverlay;
  };
  /** Store a revision with this overlay */
  setOverlay: {
    input: {
      path: { slug: string };
      query?: { revision?: number; ifRevision?: number };
      body: Overlay;
    };
    reply: Applied;
  };
  /** Store a revision with no overlay */
  deleteOverlay: {
    input: {
      path: { slug: string };
      query?: { revision?: number; ifRevision?: number };
      body?: never;
    };
    reply: Applied;
  };
  /** List shipped plugins */
  listShippedPlugins: {
    input: {
      path?: never;
      query?: { q?: string };
      body?: never;
    };
    reply: ShippedList;
  };
  /** Install a shipped plugin */
  installShippedPlugin: {
    input: {
      path: { slug: string };
      query?: never;
      body: InstallRequest;
    };
    reply: Applied;
  };
  /** Read an OAuth client */
  readOauthClient: {
    input: {
      path: { slug: string };
      query?: never;
      body?: never;
    };
    reply: OAuthSetup;
  };
  /** Set an OAuth client */
  setOauthClient: {
    input: {
      path: { slug: string };
      query?: never;
      body: OAuthClient;
    };
    reply: OAuthSetup;
  };
  /** Delete an OAuth client */
  deleteOauthClient: {
    input: {
      path: { slug: string };
      query?: never;
      body?: never;
    };
    reply: Done;
  };
  /** Read how an app-wide hook is set up */
  readHookSetup: {
    input: {
      path: { slug: string };
      query?: never;
      body?: never;
    };
    reply: AppHookSetup;
  };
  /** Set the secret of an app-wide hook */
  setHookSecret: {
    input: {
      path: { slug: string };
      query?: never;
      body: HookSecret;
    };
    reply: AppHookSetup;
  };
  /** Delete the secret of an app-wide hook */
  deleteHookSecret: {
    input: {
      path: { slug: string };
      query?: never;
      body?: never;
    };
    reply: Done;
  };
  /** List keys */
  listKeys: {
    input: {
      path?: never;
      query?: never;
      body?: never;
    };
    reply: KeyList;
  };
  /** Create a key */
  createKey: {
    input: {
      path?: never;
      query?: never;
      body: KeyRequest;
    };
    reply: Key;
  };
  /** Read a key */
  readKey: {
    input: {
      path: { id: string };
      query?: never;
      body?: never;
    };
    reply: Key;
  };
  /** Revoke a key */
  revokeKey: {
    input: {
      path: { id: string };
      query?: never;
      body?: never;
    };
    reply: Done;
  };
  /** Read settings */
  readSettings: {
    input: {
      path?: never;
      query?: never;
      body?: never;
    };
    reply: CurrentSettings;
  };
  /** Change settings */
  changeSettings: {
    input: {
      path?: never;
      query?: never;
      body: SettingsChange;
    };
    reply: CurrentSettings;
  };
  /** Begin a rotation */
  beginRotation: {
    input: {
      path?: never;
      query?: never;
      body?: never;
    };
    reply: RotationBegun;
  };
  /** Rewrap a page of secrets */
  rewrapPageOfSecrets: {
    input: {
      path?: never;
      query?: { limit?: number; cursor?: string };
      body?: never;
    };
    reply: Rewrapped;
  };
  /** Finish a rotation */
  finishRotation: {
    input: {
      path?: never;
      query: { masterKey: string };
      body?: never;
    };
    reply: RotationFinished;
  };
  /** List unfinished jobs */
  listJobs: {
    input: {
      path?: never;
      query?: { state?: JobState; kind?: JobKind; limit?: number; cursor?: string };
      body?: never;
    };
    reply: JobList;
  };
  /** Retry a job now */
  retryJob: {
    input: {
      path: { id: string };
      query?: never;
      body?: never;
    };
    reply: Job;
  };
  /** List webhooks */
  listWebhooks: {
    input: {
      path?: never;
      query?: never;
      body?: never;
    };
    reply: WebhookList;
  };
  /** Create a webhook */
  createWebhook: {
    input: {
      path?: never;
      query?: never;
      body: NewWebhook;
    };
    reply: Webhook;
  };
  /** Read a webhook */
  readWebhook: {
    input: {
      path: { id: string };
      query?: never;
      body?: never;
    };
    reply: Webhook;
  };
  /** Change a webhook */
  changeWebhook: {
    input: {
      path: { id: string };
      query?: never;
      body: WebhookChange;
    };
    reply: Webhook;
  };
  /** Delete a webhook */
  deleteWebhook: {
    input: {
      path: { id: string };
      query?: never;
      body?: never;
    };
    reply: Done;
  };
  /** Send a test event */
  testWebhook: {
    input: {
      path: { id: string };
      query?: never;
      body?: never;
    };
    reply: Delivery;
  };
  /** Give a webhook a new secret */
  rotateWebhookSecret: {
    input: {
      path: { id: string };
      query?: never;
      body?: never;
    };
    reply: Webhook;
  };
  /** List a webhook's deliveries */
  listDeliveries: {
    input: {
      path: { id: string };
      query?: { state?: DeliveryState; limit?: number; cursor?: string };
      body?: never;
    };
    reply: DeliveryList;
  };
  /** Send a delivery again */
  retryDelivery: {
    input: {
      path: { id: string; deliveryId: string };
      query?: never;
      body?: never;
    };
    reply: Delivery;
  };
  /** List the audit trail */
  listAuditEntries: {
    input: {
      path?: never;
      query?: { since?: string; until?: string; limit?: number; cursor?: string };
      body?: never;
    };
    reply: AuditList;
  };
  /** Read the sign-in settings */
  readSignIn: {
    input: {
      path?: never;
      query?: never;
      body?: never;
    };
    reply: SignInSetup;
  };
  /** Set the sign-in settings */
  setSignIn: {
    input: {
      path?: never;
      query?: never;
      body: SignInRequest;
    };
    reply: SignInSetup;
  };
  /** Turn sign-in off */
  deleteSignIn: {
    input: {
      path?: never;
      query?: never;
      body?: never;
    };
    reply: Done;
  };
  /** End a person's sign-ins, and release their user id */
  forgetPerson: {
    input: {
      path?: never;
      query: { userId: UserId };
      body?: never;
    };
    reply: Done;
  };
}

export const ROUTES: Record<keyof Operations, [method: string, path: string]> = {
  listPlugins: ["GET", "/api/v1/plugins"],
  listTools: ["GET", "/api/v1/tools"],
  searchTools: ["GET", "/api/v1/tools/search"],
  executeTool: ["POST", "/api/v1/tools/execute"],
  executeBatch: ["POST", "/api/v1/tools/batch"],
  readExecution: ["GET", "/api/v1/executions/{id}"],
  listApprovals: ["GET", "/api/v1/approvals"],
  readApproval: ["GET", "/api/v1/approvals/{id}"],
  decideApproval: ["POST", "/api/v1/approvals/{id}"],
  storeConnection: ["POST", "/api/v1/connections"],
  listConnections: ["GET", "/api/v1/connections"],
  readConnection: ["GET", "/api/v1/connections/{id}"],
  changeConnection: ["PATCH", "/api/v1/connections/{id}"],
  deleteConnection: ["DELETE", "/api/v1/connections/{id}"],
  verifyConnection: ["POST", "/api/v1/connections/{id}/verify"],
  linkConnectionToAgent: ["PUT", "/api/v1/agents/{agentId}/connections/{id}"],
  unlinkConnectionFromAgent: ["DELETE", "/api/v1/agents/{agentId}/connections/{id}"],
  eraseUser: ["DELETE", "/api/v1/users"],
  makeConnectLink: ["POST", "/api/v1/connections/link"],
  confirmConnection: ["POST", "/api/v1/connections/{id}/confirm"],
  mintToken: ["POST", "/api/v1/tokens"],
  announceFile: ["POST", "/api/v1/files"],
  grantConnection: ["POST", "/api/v1/connections/{id}/grants"],
  listGrants: ["GET", "/api/v1/connections/{id}/grants"],
  endGrant: ["DELETE", "/api/v1/connections/{id}/grants"],
  listTriggerTypes: ["GET", "/api/v1/trigger-types"],
  createTrigger: ["POST", "/api/v1/triggers"],
  listTriggers: ["GET", "/api/v1/triggers"],
  readTrigger: ["GET", "/api/v1/triggers/{id}"],
  changeTrigger: ["PATCH", "/api/v1/triggers/{id}"],
  deleteTrigger: ["DELETE", "/api/v1/triggers/{id}"],
  pollTrigger: ["POST", "/api/v1/triggers/{id}/poll"],
  listTriggerEvents: ["GET", "/api/v1/triggers/{id}/events"],
  listExecutions: ["GET", "/api/v1/executions"],
  diagnoseGateway: ["GET", "/api/v1/admin/doctor"],
  migrateRecords: ["POST", "/api/v1/admin/migration"],
  listAllConnections: ["GET", "/api/v1/admin/connections"],
  listStoredPlugins: ["GET", "/api/v1/admin/plugins"],
  readStoredPlugin: ["GET", "/api/v1/admin/plugins/{slug}"],
  storeManifest: ["PUT", "/api/v1/admin/plugins/{slug}"],
  setPluginStatus: ["PATCH", "/api/v1/admin/plugins/{slug}"],
  deletePlugin: ["DELETE", "/api/v1/admin/plugins/{slug}"],
  reviewRevision: ["POST", "/api/v1/admin/plugins/{slug}/review"],
  syncMcpServerTools: ["POST", "/api/v1/admin/plugins/{slug}/sync"],
  compareRevisionWithServingOne: ["GET", "/api/v1/admin/plugins/{slug}/diff"],
  countDisconnections: ["GET", "/api/v1/admin/plugins/{slug}/disconnections"],
  announceLargeManifest: ["POST", "/api/v1/admin/uploads"],
  readOverlay: ["GET", "/api/v1/admin/plugins/{slug}/overlay"],
  setOverlay: ["PUT", "/api/v1/admin/plugins/{slug}/overlay"],
  deleteOverlay: ["DELETE", "/api/v1/admin/plugins/{slug}/overlay"],
  listShippedPlugins: ["GET", "/api/v1/admin/shipped"],
  installShippedPlugin: ["POST", "/api/v1/admin/shipped/{slug}"],
  readOauthClient: ["GET", "/api/v1/admin/plugins/{slug}/oauth-client"],
  setOauthClient: ["PUT", "/api/v1/admin/plugins/{slug}/oauth-client"],
  deleteOauthClient: ["DELETE", "/api/v1/admin/plugins/{slug}/oauth-client"],
  readHookSetup: ["GET", "/api/v1/admin/plugins/{slug}/hook-secret"],
  setHookSecret: ["PUT", "/api/v1/admin/plugins/{slug}/hook-secret"],
  deleteHookSecret: ["DELETE", "/api/v1/admin/plugins/{slug}/hook-secret"],
  listKeys: ["GET", "/api/v1/admin/keys"],
  createKey: ["POST", "/api/v1/admin/keys"],
  readKey: ["GET", "/api/v1/admin/keys/{id}"],
  revokeKey: ["DELETE", "/api/v1/admin/keys/{id}"],
  readSettings: ["GET", "/api/v1/admin/settings"],
  changeSettings: ["PATCH", "/api/v1/admin/settings"],
  beginRotation: ["POST", "/api/v1/admin/rotation/begin"],
  rewrapPageOfSecrets: ["POST", "/api/v1/admin/rotation/rewrap"],
  finishRotation: ["POST", "/api/v1/admin/rotation/finish"],
  listJobs: ["GET", "/api/v1/admin/jobs"],
  retryJob: ["POST", "/api/v1/admin/jobs/{id}/retry"],
  listWebhooks: ["GET", "/api/v1/admin/webhooks"],
  createWebhook: ["POST", "/api/v1/admin/webhooks"],
  readWebhook: ["GET", "/api/v1/admin/webhooks/{id}"],
  changeWebhook: ["PATCH", "/api/v1/admin/webhooks/{id}"],
  deleteWebhook: ["DELETE", "/api/v1/admin/webhooks/{id}"],
  testWebhook: ["POST", "/api/v1/admin/webhooks/{id}/test"],
  rotateWebhookSecret: ["POST", "/api/v1/admin/webhooks/{id}/rotate-secret"],
  listDeliveries: ["GET", "/api/v1/admin/webhooks/{id}/deliveries"],
  retryDelivery: ["POST", "/api/v1/admin/webhooks/{id}/deliveries/{deliveryId}/retry"],
  listAuditEntries: ["GET", "/api/v1/admin/audit"],
  readSignIn: ["GET", "/api/v1/admin/sign-in"],
  setSignIn: ["PUT", "/api/v1/admin/sign-in"],
  deleteSignIn: ["DELETE", "/api/v1/admin/sign-in"],
  forgetPerson: ["DELETE", "/api/v1/admin/sign-in/people"],
};
