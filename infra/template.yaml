AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Toolgate, a tool gateway for AI agents.

Parameters:
  AdminKeySha256:
    Type: String
    Description: SHA-256 of the first admin key, as printed by `toolgate keys bootstrap`.
    AllowedPattern: "[0-9a-f]{64}"
    ConstraintDescription: must be the key's hash (64 hex digits), not the key
  Architecture:
    Type: String
    Description: Must be what the binaries were built for. scripts/deploy sees to that.
    AllowedValues: [x86_64, arm64]
    Default: x86_64
  AllowNet:
    Type: String
    Description: Private address ranges that tools may call, as comma-separated CIDRs.
    AllowedPattern: "([0-9A-Fa-f:.]+/[0-9]+(,[0-9A-Fa-f:.]+/[0-9]+)*)?"
    ConstraintDescription: must be empty or like 10.0.0.0/16,fd00::/8
    Default: ""
  CaCertificates:
    Type: String
    Description: Your own certificate authorities, as PEM, for tools to trust beside the public ones.
    # Lambda gives all of a function's variables 4 KB.
    MaxLength: 2800
    Default: ""
  ProxyUrl:
    Type: String
    Description: An HTTP proxy for the calls to services.
    NoEcho: true
    AllowedPattern: "(https?://[^ ]+)?"
    ConstraintDescription: must be empty or like https://proxy.example.com:3128
    Default: ""
  NoProxy:
    Type: String
    Description: Comma-separated domains and ranges to reach without the proxy.
    Default: ""
  EventConcurrency:
    Type: Number
    Description: The most instances that the queue of calls may keep busy.
    MinValue: 2
    MaxValue: 1000
    Default: 3
  WorkerConcurrency:
    Type: Number
    Description: The most instances that polls, deliveries and other short jobs may keep busy. Each runs ten at a time.
    MinValue: 2
    MaxValue: 1000
    Default: 2
  AsyncConcurrency:
    Type: Number
    Description: The most async calls that the queue runs at once.
    MinValue: 2
    MaxValue: 1000
    Default: 2
  SweepSchedule:
    Type: String
    Description: How often the worker looks for jobs whose process died or whose message was lost.
    AllowedValues: [rate(1 minute), rate(5 minutes)]
    Default: rate(5 minutes)
  PublicUrl:
    Type: String
    Description: The address in connect links and the OAuth redirect URI. Empty means the domain that each request came to.
    AllowedPattern: "(https://[^?# ]+)?"
    ConstraintDescription: must be empty or like https://tools.example.com
    Default: ""
  DomainName:
    Type: String
    Description: A custom domain for the API, such as tools.example.com. Needs CertificateArn.
    AllowedPattern: "[a-z0-9.-]*"
    ConstraintDescription: must be empty or a host name in lower case
    Default: ""
  CertificateArn:
    Type: String
    Description: An ACM certificate for DomainName, in the stack's region.
    AllowedPattern: "(arn:[a-z-]+:acm:.+)?"
    ConstraintDescription: must be empty or an ACM certificate's ARN
    Default: ""
  KeyArn:
    Type: String
    Description: A symmetric KMS key to use in place of the stack's own. When you change it, set PreviousKeyArn.
    AllowedPattern: "(arn:[a-z-]+:kms:[a-z0-9-]+:[0-9]{12}:key/[A-Za-z0-9-]+)?"
    ConstraintDescription: must be empty or a key's ARN, not an alias
    Default: ""
  PreviousKeyArn:
    Type: String
    Description: The key in use before, for decrypting only. Clear it once `toolgate rotate-key` has finished.
    AllowedPattern: "(arn:[a-z-]+:kms:[a-z0-9-]+:[0-9]{12}:key/[A-Za-z0-9-]+)?"
    ConstraintDescription: must be empty or a key's ARN, not an alias
    Default: ""
  TableSuffix:
    Type: String
    Description: After a restore, what the restored table's name adds to the OwnTableName output.
    AllowedPattern: "[A-Za-z0-9_.-]*"
    ConstraintDescription: must be empty or like -restored
    Default: ""
  AlarmTopicArn:
    Type: String
    Description: An SNS topic that is told when an alarm goes off.
    AllowedPattern: "(arn:[a-z-]+:sns:.+)?"
    ConstraintDescription: must be empty or an SNS topic's ARN
    Default: ""
  ThrottleRate:
    Type: Number
    Description: Requests a second that each route admits.
    MinValue: 1
    Default: 100
  ThrottleBurst:
    Type: Number
    Description: Requests that each route admits at once.
    MinValue: 1
    Default: 200
  LogLevel:
    Type: String
    AllowedValues: [error, warn, info, debug, trace]
    Default: info
  LogRetentionDays:
    Type: Number
    AllowedValues: [1, 3, 7, 14, 30, 60, 90, 180, 365, 731]
    Default: 30

Rules:
  DomainHasCertificate:
    RuleCondition: !Not [!Equals [!Ref DomainName, ""]]
    Assertions:
      - Assert: !Not [!Equals [!Ref CertificateArn, ""]]
        AssertDescription: DomainName needs CertificateArn.

Conditions:
  HasAlarmTopic: !Not [!Equals [!Ref AlarmTopicArn, ""]]
  HasDomain: !And [!Not [!Equals [!Ref DomainName, ""]], !Not [!Equals [!Ref CertificateArn, ""]]]
  HasGivenKey: !Not [!Equals [!Ref KeyArn, ""]]
  HasPreviousKey: !Not [!Equals [!Ref PreviousKeyArn, ""]]
  IsQuiet: !And [!Not [!Equals [!Ref LogLevel, debug]], !Not [!Equals [!Ref LogLevel, trace]]]

Globals:
  Function:
    CodeUri: ../functions
    Handler: bootstrap
    Runtime: provided.al2023
    Architectures: [!Ref Architecture]
    MemorySize: 256
    # Above the gateway's own 28 s deadline, and below API Gateway's fixed 30 s.
    Timeout: 29
    LoggingConfig:
      LogGroup: !Ref Logs
      LogFormat: JSON
      # The functions apply LogLevel themselves.
      ApplicationLogLevel: TRACE
      # Lambda's own lines for an invocation that went well would be half of the log's bill.
      SystemLogLevel: !If [IsQuiet, WARN, INFO]
    Environment:
      Variables:
        TOOLGATE_TABLE: !Sub ${Table}${TableSuffix}
        TOOLGATE_BUCKET: !Ref Bucket
        TOOLGATE_BUS: !Ref Bus
        TOOLGATE_JOB_QUEUE_URL: !Ref JobQueue
        TOOLGATE_CALL_QUEUE_URL: !Ref CallQueue
        TOOLGATE_KMS_KEY_ARN: !If [HasGivenKey, !Ref KeyArn, !GetAtt Key.Arn]
        TOOLGATE_PUBLIC_URL: !Ref PublicUrl
        TOOLGATE_ADMIN_KEY_SHA256: !Ref AdminKeySha256
        TOOLGATE_ALLOW_NET: !Ref AllowNet
        TOOLGATE_CA_CERTIFICATES: !Ref CaCertificates
        TOOLGATE_PROXY: !Ref ProxyUrl
        TOOLGATE_NO_PROXY: !Ref NoProxy
        # `sam local` passes only variables that are declared. scripts/local-aws gives this a value.
        TOOLGATE_EMULATOR_URL: ""
        TOOLGATE_LOG: !Ref LogLevel
        AWS_LAMBDA_HTTP_IGNORE_STAGE_IN_PATH: "true"

Resources:
  Api:
    Type: AWS::Serverless::HttpApi
    Properties:
      # A named stage would put its name in front of every path.
      StageName: $default
      DefaultRouteSettings:
        ThrottlingRateLimit: !Ref ThrottleRate
        ThrottlingBurstLimit: !Ref ThrottleBurst

  Domain:
    Type: AWS::ApiGatewayV2::DomainName
    Condition: HasDomain
    Properties:
      DomainName: !Ref DomainName
      DomainNameConfigurations:
        - {CertificateArn: !Ref CertificateArn, EndpointType: REGIONAL, SecurityPolicy: TLS_1_2}

  DomainMapping:
    Type: AWS::ApiGatewayV2::ApiMapping
    Condition: HasDomain
    Properties:
      ApiId: !Ref Api
      DomainName: !Ref Domain
      Stage: !Ref Api.Stage

  Table:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
        - {AttributeName: ipk, AttributeType: S}
        - {AttributeName: isk, AttributeType: S}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      GlobalSecondaryIndexes:
        - IndexName: spread
          KeySchema:
            - {AttributeName: ipk, KeyType: HASH}
            - {AttributeName: isk, KeyType: RANGE}
          Projection: {ProjectionType: ALL}
      TimeToLiveSpecification: {AttributeName: exp, Enabled: true}
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}

  Bucket:
    Type: AWS::S3::Bucket
    # CloudFormation cannot delete a bucket that still holds files.
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      LifecycleConfiguration:
        Rules:
          # S3 rounds up to the next midnight, so a file outlives its 24-hour ref.
          - {Id: ExpireFiles, Status: Enabled, ExpirationInDays: 1}

  BucketPolicy:
    Type: AWS::S3::BucketPolicy
    Properties:
      Bucket: !Ref Bucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Sid: OnlyOverTls
            Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt Bucket.Arn, !Sub "${Bucket.Arn}/*"]
            Condition:
              Bool: {aws:SecureTransport: "false"}

  # Made even when KeyArn is set, since it may be the key that a rotation moves away from.
  Key:
    Type: AWS::KMS::Key
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      Description: !Sub Wraps the data keys of ${AWS::StackName}. Without it no credential opens.
      EnableKeyRotation: true
      KeyPolicy:
        Version: "2012-10-17"
        Statement:
          - Sid: LetIamPoliciesDecide
            Effect: Allow
            Principal: {AWS: !Sub "arn:${AWS::Partition}:iam::${AWS::AccountId}:root"}
            Action: kms:*
            Resource: "*"

  Queue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      # Six times the function's timeout, as Lambda asks.
      VisibilityTimeout: 720
      RedrivePolicy: {deadLetterTargetArn: !GetAtt DeadLetterQueue.Arn, maxReceiveCount: 5}

  DeadLetterQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 1209600

  DeadLetterQueuePolicy:
    Type: AWS::SQS::QueuePolicy
    Properties:
      Queues: [!Ref DeadLetterQueue]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: events.amazonaws.com}
            Action: sqs:SendMessage
            Resource: !GetAtt DeadLetterQueue.Arn
            Condition:
              ArnEquals: {aws:SourceArn: !GetAtt ExecuteRule.Arn}

  # A message only wakes the worker. The job is in the table, where a sweep finds it without one.
  JobQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      # Lambda wants at least the function's timeout.
      VisibilityTimeout: 900
      MessageRetentionPeriod: 3600

  # Likewise for async calls, so that the instances which they hold are not missed by other jobs.
  CallQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 900
      MessageRetentionPeriod: 3600

  Bus:
    Type: AWS::Events::EventBus
    Properties:
      Name: !Ref AWS::StackName

  ExecuteRule:
    Type: AWS::Events::Rule
    Properties:
      EventBusName: !Ref Bus
      EventPattern: {detail-type: [tool.execute]}
      Targets:
        - Id: events
          Arn: !GetAtt EventsFunction.Arn
          DeadLetterConfig: {Arn: !GetAtt DeadLetterQueue.Arn}

  ExecuteRulePermission:
    Type: AWS::Lambda::Permission
    Properties:
      FunctionName: !Ref EventsFunction
      Action: lambda:InvokeFunction
      Principal: events.amazonaws.com
      SourceArn: !GetAtt ExecuteRule.Arn

  Logs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  UnavailableAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A call failed on the table, the bucket or the key. Run `toolgate doctor`.
      Namespace: Toolgate
      MetricName: Unavailable
      Dimensions: [{Name: Stack, Value: !Ref "AWS::StackName"}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!If [HasAlarmTopic, !Ref AlarmTopicArn, !Ref "AWS::NoValue"]]

  FailuresAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Half the calls have failed for 15 minutes. Run `toolgate executions --outcome error`.
      Namespace: Toolgate
      MetricName: Failures
      Dimensions: [{Name: Stack, Value: !Ref "AWS::StackName"}]
      Statistic: Average
      Period: 300
      EvaluationPeriods: 3
      Threshold: 0.5
      ComparisonOperator: GreaterThanOrEqualToThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!If [HasAlarmTopic, !Ref AlarmTopicArn, !Ref "AWS::NoValue"]]

  DeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A call from an event failed for good, and is in the dead-letter queue.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt DeadLetterQueue.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!If [HasAlarmTopic, !Ref AlarmTopicArn, !Ref "AWS::NoValue"]]

  JobsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A job has failed for good or is long overdue, or a webhook has failed for a day. Run `toolgate doctor`.
      Namespace: Toolgate
      MetricName: StuckJobs
      Dimensions: [{Name: Stack, Value: !Ref "AWS::StackName"}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!If [HasAlarmTopic, !Ref AlarmTopicArn, !Ref "AWS::NoValue"]]

  # An alarm is billed for each metric that it reads, so this one stands in for every function's Errors.
  # Lambda reports how an instance or an invocation ended.
  BadEndsFilter:
    Type: AWS::Logs::MetricFilter
    Properties:
      LogGroupName: !Ref Logs
      FilterPattern: '{ $.record.status = "timeout" || $.record.status = "error" || $.record.status = "failure" }'
      MetricTransformations:
        - {MetricNamespace: !Sub "Toolgate/${AWS::StackName}", MetricName: Crashes, MetricValue: "1"}

  # `events` and `worker`, which also fail without crashing, write the last of these phrases.
  CrashesFilter:
    Type: AWS::Logs::MetricFilter
    Properties:
      LogGroupName: !Ref Logs
      FilterPattern: '?"Task timed out" ?"Runtime exited" ?"Invocation failed"'
      MetricTransformations:
        - {MetricNamespace: !Sub "Toolgate/${AWS::StackName}", MetricName: Crashes, MetricValue: "1"}

  ThrottlesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Lambda turned an invocation away in this account and region. Raise the quota of concurrent executions.
      Namespace: AWS/Lambda
      MetricName: Throttles
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!If [HasAlarmTopic, !Ref AlarmTopicArn, !Ref "AWS::NoValue"]]

  FunctionErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A function crashed, timed out or handed an event back. See the stack's log group.
      Namespace: !Sub "Toolgate/${AWS::StackName}"
      MetricName: Crashes
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!If [HasAlarmTopic, !Ref AlarmTopicArn, !Ref "AWS::NoValue"]]

  # What every function but the worker does: write logs, check a key, and read the settings.
  CommonPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [logs:CreateLogStream, logs:PutLogEvents]
            Resource: !GetAtt Logs.Arn
          - Effect: Allow
            Action: [dynamodb:GetItem]
            Resource: !Sub ${Table.Arn}${TableSuffix}
            Condition:
              ForAllValues:StringLike: {dynamodb:LeadingKeys: ["KEYS", "KEY#*", "CATALOG"]}

  # Tokens, user keys and sign-ins lie with their subject.
  CheckTokensPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:GetItem]
            Resource: !Sub ${Table.Arn}${TableSuffix}
            Condition:
              ForAllValues:StringLike: {dynamodb:LeadingKeys: ["TOKEN#*", "PERSON#*"]}

  ReadCatalogPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:Query]
            Resource: !Sub ${Table.Arn}${TableSuffix}
            Condition:
              ForAllValues:StringLike: {dynamodb:LeadingKeys: ["CATALOG", "PIECE#*"]}

  # Used only while the setting `embeddings` names one of Bedrock's models.
  EmbedTextPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [bedrock:InvokeModel]
            Resource:
              - !Sub arn:${AWS::Partition}:bedrock:${AWS::Region}::foundation-model/amazon.titan-embed-text*
              - !Sub arn:${AWS::Partition}:bedrock:${AWS::Region}::foundation-model/cohere.embed*

  # An agent's connections are pointers into other partitions, followed in one batch.
  FindConnectionsPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:Query, dynamodb:BatchGetItem]
            Resource: !Sub ${Table.Arn}${TableSuffix}
            Condition:
              ForAllValues:StringLike: {dynamodb:LeadingKeys: ["CONNECTION#*"]}

  # To lease a connection and save its renewed token.
  RenewTokensPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:GetItem, dynamodb:PutItem]
            Resource: !Sub ${Table.Arn}${TableSuffix}
            Condition:
              ForAllValues:StringLike: {dynamodb:LeadingKeys: ["CONNECTION#*"]}
          # A renewed grant gets its next job.
          - Effect: Allow
            Action: [dynamodb:PutItem]
            Resource: !Sub ${Table.Arn}${TableSuffix}
            Condition:
              ForAllValues:StringLike: {dynamodb:LeadingKeys: ["JOB#keepalive#*"]}

  # To log a call, read its file arguments, and keep a large reply.
  RunToolsPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:PutItem]
            Resource: !Sub ${Table.Arn}${TableSuffix}
            Condition:
              ForAllValues:StringLike: {dynamodb:LeadingKeys: ["LOG#*", "FILE#*"]}
          - Effect: Allow
            Action: [dynamodb:GetItem]
            Resource: !Sub ${Table.Arn}${TableSuffix}
            Condition:
              ForAllValues:StringLike: {dynamodb:LeadingKeys: ["FILE#*"]}
          - Effect: Allow
            Action: [s3:GetObject, s3:PutObject]
            Resource: !Sub ${Bucket.Arn}/*
          # Without this, S3 answers 403 for a file that has not arrived, and not NoSuchKey.
          - Effect: Allow
            Action: [s3:ListBucket]
            Resource: !GetAtt Bucket.Arn

  # Idempotency keys, stored results, calls that wait for approval or a worker, and rate limits.
  KeepCallsPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:DeleteItem]
            Resource: !Sub ${Table.Arn}${TableSuffix}
            Condition:
              ForAllValues:StringLike: {dynamodb:LeadingKeys: ["CALL#*"]}
          - Effect: Allow
            Action: [dynamodb:PutItem]
            Resource: !Sub ${Table.Arn}${TableSuffix}
            Condition:
              ForAllValues:StringLike: {dynamodb:LeadingKeys: ["APPROVAL#*", "APPROVALS"]}
          - Effect: Allow
            Action: [dynamodb:PutItem]
            Resource: !Sub ${Table.Arn}${TableSuffix}
            Condition:
              ForAllValues:StringLike: {dynamodb:LeadingKeys: ["JOB#call#*"]}
          - Effect: Allow
            Action: [sqs:SendMessage]
            Resource: !GetAtt CallQueue.Arn
          # The repeat of a held call reports how it was decided.
          - Effect: Allow
            Action: [dynamodb:GetItem]
            Resource: !Sub ${Table.Arn}${TableSuffix}
            Condition:
              ForAllValues:StringLike: {dynamodb:LeadingKeys: ["APPROVAL#*"]}
          - Effect: Allow
            Action: [dynamodb:BatchGetItem, dynamodb:PutItem]
            Resource: !Sub ${Table.Arn}${TableSuffix}
            Condition:
              ForAllValues:StringLike: {dynamodb:LeadingKeys: ["RATE#*"]}
          # A new instance lists the wrapped data keys, so that its first call can open one early.
          - Effect: Allow
            Action: [dynamodb:GetItem, dynamodb:Query, dynamodb:PutItem]
            Resource: !Sub ${Table.Arn}${TableSuffix}
            Condition:
              ForAllValues:StringLike: {dynamodb:LeadingKeys: ["DATAKEY"]}
          - Effect: Allow
            Action: [kms:GenerateDataKey]
            Resource: !If [HasGivenKey, !Ref KeyArn, !GetAtt Key.Arn]
            Condition:
              StringLike: {kms:EncryptionContext:toolgate:scope: calls}

  # Not tool.execute, with which a function could have `events` run a call for it.
  SendNoticesPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [events:PutEvents]
            Resource: !GetAtt Bus.Arn
            Condition:
              ForAllValues:StringLike: {events:detail-type: [tool.executed, "connection.*", "approval.*", execution.finished, "trigger.*"]}
          # A provider that refuses a token may also have forgotten the client that we registered.
          - Effect: Allow
            Action: [dynamodb:PutItem]
            Resource: !Sub ${Table.Arn}${TableSuffix}
            Condition:
              ForAllValues:StringLike: {dynamodb:LeadingKeys: ["LOSTCLIENT#*"]}
          # A notice is stored with a job until the bus has it.
          - Effect: Allow
            Action: [dynamodb:PutItem, dynamodb:DeleteItem]
            Resource: !Sub ${Table.Arn}${TableSuffix}
            Condition:
              ForAllValues:StringLike: {dynamodb:LeadingKeys: ["NOTICE#*", "JOB#notice#*"]}
          # Each webhook that wants the notice gets a delivery.
          - Effect: Allow
            Action: [dynamodb:PutItem]
            Resource: !Sub ${Table.Arn}${TableSuffix}
            Condition:
              ForAllValues:StringLike: {dynamodb:LeadingKeys: ["DELIVERY#*", "JOB#delivery#*"]}
          - Effect: Allow
            Action: [sqs:SendMessage]
            Resource: !GetAtt JobQueue.Arn

  # To move a trigger on, and seal its events.
  TendTriggersPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:GetItem, dynamodb:PutItem]
            Resource: !Sub ${Table.Arn}${TableSuffix}
            Condition:
              ForAllValues:StringLike: {dynamodb:LeadingKeys: ["TRIGGER#*", "DATAKEY"]}
          - Effect: Allow
            Action: [dynamodb:PutItem]
            Resource: !Sub ${Table.Arn}${TableSuffix}
            Condition:
              ForAllValues:StringLike: {dynamodb:LeadingKeys: ["EVENT#*"]}
          - Effect: Allow
            Action: [kms:GenerateDataKey]
            Resource: !If [HasGivenKey, !Ref KeyArn, !GetAtt Key.Arn]
            Condition:
              StringLike: {kms:EncryptionContext:toolgate:scope: calls}

  # To delete all that a subject has stored.
  EraseUsersPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:Query, dynamodb:DeleteItem]
            Resource: !Sub ${Table.Arn}${TableSuffix}
            Condition:
              ForAllValues:StringLike: {dynamodb:LeadingKeys: ["PERSON#*", "TOKEN#*", "LINK#*", "TRIGGER#*", "CONNECTION#*", "EVENT#*", "NOTICE#*", "DELIVERY#*", "APPROVAL#*", "CALL#*", "FILE#*", "LOG#*"]}
          - Effect: Allow
            Action: [dynamodb:DeleteItem]
            Resource: !Sub ${Table.Arn}${TableSuffix}
            Condition:
              ForAllValues:StringLike: {dynamodb:LeadingKeys: ["APPROVALS", "ROUTE#*"]}
          - Effect: Allow
            Action: [dynamodb:PutItem, dynamodb:DeleteItem]
            Resource: !Sub ${Table.Arn}${TableSuffix}
            Condition:
              ForAllValues:StringLike: {dynamodb:LeadingKeys: ["JOB#erasure#*"]}
          - Effect: Allow
            Action: [dynamodb:DeleteItem]
            Resource: !Sub ${Table.Arn}${TableSuffix}
            Condition:
              ForAllValues:StringLike: {dynamodb:LeadingKeys: ["JOB#keepalive#*"]}
          - Effect: Allow
            Action: [s3:DeleteObject]
            Resource: !Sub ${Bucket.Arn}/*

  # Enough to read a secret and the plugin that it is for, and to replace it under the same data key.
  OpenSecretsPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [kms:Decrypt]
            Resource:
              - !If [HasGivenKey, !Ref KeyArn, !GetAtt Key.Arn]
              - !If [HasPreviousKey, !Ref PreviousKeyArn, !Ref AWS::NoValue]
            Condition:
              StringLike: {kms:EncryptionContext:toolgate:scope: "*"}
          - Effect: Allow
            Action: [dynamodb:GetItem]
            Resource: !Sub ${Table.Arn}${TableSuffix}
            Condition:
              ForAllValues:StringLike: {dynamodb:LeadingKeys: ["PLUGIN#*", "CLIENT"]}

  SealSecretsPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [kms:GenerateDataKey]
            Resource: !If [HasGivenKey, !Ref KeyArn, !GetAtt Key.Arn]
            Condition:
              StringLike: {kms:EncryptionContext:toolgate:scope: "*"}
          - Effect: Allow
            Action: [dynamodb:GetItem, dynamodb:PutItem]
            Resource: !Sub ${Table.Arn}${TableSuffix}
            Condition:
              ForAllValues:StringLike: {dynamodb:LeadingKeys: ["DATAKEY"]}

  ListPluginsFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: {Binary: list-plugins}
    Properties:
      Role: !GetAtt ListPluginsRole.Arn
      Events:
        Plugins:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: /api/v1/plugins}

  ListPluginsRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: sts:AssumeRole, Principal: {Service: lambda.amazonaws.com}}
      ManagedPolicyArns:
        - !Ref CommonPolicy
        - !Ref CheckTokensPolicy
        - !Ref ReadCatalogPolicy
        - !Ref FindConnectionsPolicy

  ListToolsFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: {Binary: list-tools}
    Properties:
      Role: !GetAtt ListToolsRole.Arn
      Events:
        Tools:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: /api/v1/tools}
        Search:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: /api/v1/tools/search}
        AgentSearch:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: /proxy/tools/search}
        AgentToolkit:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/proxy/tools/toolkit/{proxy+}"}

  # It opens connections to ask an MCP server which tools a user has.
  ListToolsRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: sts:AssumeRole, Principal: {Service: lambda.amazonaws.com}}
      ManagedPolicyArns:
        - !Ref CommonPolicy
        - !Ref CheckTokensPolicy
        - !Ref ReadCatalogPolicy
        - !Ref FindConnectionsPolicy
        - !Ref OpenSecretsPolicy
        - !Ref SendNoticesPolicy
        - !Ref RenewTokensPolicy
        - !Ref EmbedTextPolicy

  ExecuteFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: {Binary: execute}
    Properties:
      Role: !GetAtt ExecuteRole.Arn
      Environment:
        Variables:
          TOOLGATE_METRICS: !Ref AWS::StackName
      Events:
        Execute:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: /api/v1/tools/execute}
        AgentExecute:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: /proxy/tools/execute}
        Batch:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: /api/v1/tools/batch}
        AgentBatch:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: /proxy/tools/batch}
        AgentProxy:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: /proxy/tools/proxy}
        Execution:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/v1/executions/{id}"}
        Approvals:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: /api/v1/approvals}
        Approval:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: ANY, Path: "/api/v1/approvals/{id}"}

  ExecuteRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: sts:AssumeRole, Principal: {Service: lambda.amazonaws.com}}
      ManagedPolicyArns:
        - !Ref CommonPolicy
        - !Ref CheckTokensPolicy
        - !Ref ReadCatalogPolicy
        - !Ref FindConnectionsPolicy
        - !Ref OpenSecretsPolicy
        - !Ref SendNoticesPolicy
        - !Ref RenewTokensPolicy
        - !Ref RunToolsPolicy
        - !Ref KeepCallsPolicy
      Policies:
        - PolicyName: execute
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              # An approved call runs on the revision that it was asked on.
              - Effect: Allow
                Action: [dynamodb:GetItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["REVISION#*", "LOG#*"]}
              - Effect: Allow
                Action: [dynamodb:Query]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["APPROVAL#*", "APPROVALS"]}
              - Effect: Allow
                Action: [dynamodb:BatchGetItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["APPROVAL#*"]}
              # A decision is in the audit trail.
              - Effect: Allow
                Action: [dynamodb:PutItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["AUDIT"]}
              # The error of a call that meets a dead account comes with a link.
              - Effect: Allow
                Action: [dynamodb:PutItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["LINK#*"]}

  EventsFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: {Binary: events}
    Properties:
      Role: !GetAtt EventsRole.Arn
      # For a batch. Each call in it still has 28 s.
      Timeout: 120
      Environment:
        Variables:
          TOOLGATE_METRICS: !Ref AWS::StackName
          TOOLGATE_DEAD_LETTER_URL: !Ref DeadLetterQueue
      # EventBridge invokes asynchronously, so it is Lambda that repeats a failed call.
      EventInvokeConfig:
        MaximumRetryAttempts: 2
        DestinationConfig:
          OnFailure: {Type: SQS, Destination: !GetAtt DeadLetterQueue.Arn}
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt Queue.Arn
            BatchSize: 10
            ScalingConfig: {MaximumConcurrency: !Ref EventConcurrency}
            FunctionResponseTypes: [ReportBatchItemFailures]

  EventsRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: sts:AssumeRole, Principal: {Service: lambda.amazonaws.com}}
      ManagedPolicyArns:
        - !Ref CommonPolicy
        - !Ref ReadCatalogPolicy
        - !Ref FindConnectionsPolicy
        - !Ref OpenSecretsPolicy
        - !Ref SendNoticesPolicy
        - !Ref RenewTokensPolicy
        - !Ref RunToolsPolicy
        - !Ref KeepCallsPolicy
      Policies:
        - PolicyName: events
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes]
                Resource: !GetAtt Queue.Arn
              - Effect: Allow
                Action: [sqs:SendMessage]
                Resource: !GetAtt DeadLetterQueue.Arn
              # The setting `eventsKeyId` may name a user key.
              - Effect: Allow
                Action: [dynamodb:GetItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["TOKEN#*"]}

  ConnectFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: {Binary: connect}
    Properties:
      Role: !GetAtt ConnectRole.Arn
      Events:
        Connections:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: ANY, Path: /api/v1/connections}
        Connection:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: ANY, Path: "/api/v1/connections/{proxy+}"}
        Users:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: ANY, Path: /api/v1/users}
        Page:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: ANY, Path: "/connect/{token}"}
        OwnPage:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: ANY, Path: /me}
        Callback:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: /oauth/callback}
        ClientMetadata:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: /oauth/client-metadata.json}
        Agents:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: ANY, Path: "/api/v1/agents/{proxy+}"}
        Tokens:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: /api/v1/tokens}
        Files:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: /api/v1/files}
        AgentUpload:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: /proxy/tools/upload}
        AgentConnections:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: /proxy/tools/connections}
        AgentAuth:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: /proxy/tools/auth}

  ConnectRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: sts:AssumeRole, Principal: {Service: lambda.amazonaws.com}}
      ManagedPolicyArns:
        - !Ref CommonPolicy
        - !Ref CheckTokensPolicy
        # To list the plugins on /me, and to read the tool that tests an account.
        - !Ref ReadCatalogPolicy
        - !Ref FindConnectionsPolicy
        - !Ref OpenSecretsPolicy
        - !Ref SendNoticesPolicy
        - !Ref SealSecretsPolicy
        - !Ref EraseUsersPolicy
      Policies:
        - PolicyName: connect
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:PutItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["CONNECTION#*", "LINK#*", "REGISTRATION#*"]}
              - Effect: Allow
                Action: [dynamodb:PutItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["TOKEN#*", "FILE#*", "JOB#discard#*", "JOB#keepalive#*"]}
              # Grants, lendings and erasures are in the audit trail.
              - Effect: Allow
                Action: [dynamodb:PutItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["AUDIT"]}
              # Deleting a connection first removes its triggers' hooks at the service.
              - Effect: Allow
                Action: [dynamodb:PutItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["LOG#*"]}
              # Replacing an account cancels its held calls.
              - Effect: Allow
                Action: [dynamodb:PutItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["APPROVAL#*"]}
              - Effect: Allow
                Action: [dynamodb:GetItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["LOSTCLIENT#*"]}
              - Effect: Allow
                Action: [s3:PutObject]
                Resource: !Sub ${Bucket.Arn}/*

  McpFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: {Binary: mcp}
    Properties:
      Role: !GetAtt McpRole.Arn
      Environment:
        Variables:
          TOOLGATE_METRICS: !Ref AWS::StackName
      Events:
        # Clients try GET and DELETE too, and the protocol wants 405 for them.
        Mcp:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: ANY, Path: /mcp}

  McpRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: sts:AssumeRole, Principal: {Service: lambda.amazonaws.com}}
      ManagedPolicyArns:
        - !Ref CommonPolicy
        - !Ref CheckTokensPolicy
        - !Ref ReadCatalogPolicy
        - !Ref FindConnectionsPolicy
        - !Ref OpenSecretsPolicy
        - !Ref SendNoticesPolicy
        - !Ref RenewTokensPolicy
        - !Ref RunToolsPolicy
        - !Ref KeepCallsPolicy
        - !Ref EmbedTextPolicy
      Policies:
        - PolicyName: mcp
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [dynamodb:PutItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["LINK#*"]}
              # To read an async call's result.
              - Effect: Allow
                Action: [dynamodb:GetItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["LOG#*"]}

  TriggersFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: {Binary: triggers}
    Properties:
      Role: !GetAtt TriggersRole.Arn
      Environment:
        Variables:
          TOOLGATE_METRICS: !Ref AWS::StackName
      Events:
        Types:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: /api/v1/trigger-types}
        Triggers:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: ANY, Path: /api/v1/triggers}
        Trigger:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: ANY, Path: "/api/v1/triggers/{proxy+}"}
        Hooks:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: ANY, Path: "/hooks/{proxy+}"}

  TriggersRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: sts:AssumeRole, Principal: {Service: lambda.amazonaws.com}}
      ManagedPolicyArns:
        - !Ref CommonPolicy
        - !Ref CheckTokensPolicy
        - !Ref ReadCatalogPolicy
        - !Ref FindConnectionsPolicy
        - !Ref OpenSecretsPolicy
        - !Ref SendNoticesPolicy
        - !Ref RenewTokensPolicy
        - !Ref RunToolsPolicy
        - !Ref TendTriggersPolicy
      Policies:
        - PolicyName: triggers
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [dynamodb:Query]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["TRIGGER#*", "EVENT#*", "ROUTE#*"]}
              - Effect: Allow
                Action: [dynamodb:PutItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["JOB#trigger#*", "ROUTE#*"]}
              - Effect: Allow
                Action: [dynamodb:DeleteItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["TRIGGER#*", "ROUTE#*"]}
              # An event that lands just after an erasure is taken back.
              - Effect: Allow
                Action: [dynamodb:DeleteItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["EVENT#*"]}
              - Effect: Allow
                Action: [dynamodb:BatchGetItem, dynamodb:PutItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["RATE#*"]}

  SignInFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: {Binary: sign-in}
    Properties:
      Role: !GetAtt SignInRole.Arn
      Events:
        Documents:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/.well-known/{proxy+}"}
        Authorize:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: ANY, Path: /oauth/authorize}
        Register:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: /oauth/register}
        Token:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: /oauth/token}
        Revoke:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: /oauth/revoke}
        Begin:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: /sign-in}
        Session:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: ANY, Path: "/sign-in/{proxy+}"}

  # It alone can make a sign-in, and it can open no connection.
  SignInRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: sts:AssumeRole, Principal: {Service: lambda.amazonaws.com}}
      ManagedPolicyArns:
        - !Ref CommonPolicy
        - !Ref CheckTokensPolicy
      Policies:
        - PolicyName: sign-in
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [dynamodb:Query, dynamodb:PutItem, dynamodb:DeleteItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["PERSON#*"]}
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:DeleteItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["ATTEMPT#*"]}
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:PutItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["MCPCLIENT#*", "DATAKEY"]}
              - Effect: Allow
                Action: [dynamodb:BatchGetItem, dynamodb:PutItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["RATE#registrations#*"]}
              - Effect: Allow
                Action: [kms:Decrypt]
                Resource:
                  - !If [HasGivenKey, !Ref KeyArn, !GetAtt Key.Arn]
                  - !If [HasPreviousKey, !Ref PreviousKeyArn, !Ref AWS::NoValue]
                Condition:
                  StringLike: {kms:EncryptionContext:toolgate:scope: sign-in}
              - Effect: Allow
                Action: [kms:GenerateDataKey]
                Resource: !If [HasGivenKey, !Ref KeyArn, !GetAtt Key.Arn]
                Condition:
                  StringLike: {kms:EncryptionContext:toolgate:scope: sign-in}

  AdminFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: {Binary: admin}
    Properties:
      Role: !GetAtt AdminRole.Arn
      # Checking and indexing a manifest of 50 MB takes about 200 MB.
      MemorySize: 512
      Events:
        EverythingElse:
          Type: HttpApi
          Properties: {ApiId: !Ref Api}

  AdminRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: sts:AssumeRole, Principal: {Service: lambda.amazonaws.com}}
      ManagedPolicyArns:
        - !Ref CommonPolicy
        - !Ref CheckTokensPolicy
        - !Ref ReadCatalogPolicy
        - !Ref OpenSecretsPolicy
        - !Ref SendNoticesPolicy
        - !Ref SealSecretsPolicy
        - !Ref RenewTokensPolicy
      Policies:
        - PolicyName: admin
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [dynamodb:GetItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["REVISION#*"]}
              - Effect: Allow
                Action: [dynamodb:Query]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["KEYS", "REVISION#*", "REGISTRATION#*"]}
              - Effect: Allow
                Action: [dynamodb:PutItem, dynamodb:DeleteItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["KEYS", "KEY#*", "CATALOG", "PLUGIN#*", "REVISION#*", "PIECE#*", "CLIENT", "REGISTRATION#*"]}
              # User keys.
              - Effect: Allow
                Action: [dynamodb:PutItem, dynamodb:DeleteItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["TOKEN#*"]}
              # To end a person's sign-ins.
              - Effect: Allow
                Action: [dynamodb:Query, dynamodb:DeleteItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["PERSON#*"]}
              # No role can delete from the audit trail.
              - Effect: Allow
                Action: [dynamodb:PutItem, dynamodb:Query]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["AUDIT"]}
              # To sync an MCP server's tools through a connection.
              - Effect: Allow
                Action: [dynamodb:Query]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["CONNECTION#*"]}
              - Effect: Allow
                Action: [dynamodb:Query]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["LOG#*"]}
              # The index holds the log, the sealed records and the user keys, and this role reads all. A
              # condition would depend on which key IAM takes as an index's leading one.
              - Effect: Allow
                Action: [dynamodb:Query]
                Resource: !Sub ${Table.Arn}${TableSuffix}/index/spread
              - Effect: Allow
                Action: [events:PutEvents]
                Resource: !GetAtt Bus.Arn
                Condition:
                  ForAllValues:StringLike: {events:detail-type: [doctor.probe]}
              # A key rotation writes every sealed record back.
              - Effect: Allow
                Action: [dynamodb:PutItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["CALL#*", "APPROVAL#*", "TRIGGER#*", "EVENT#*"]}
              # To send a delivery again, and to report a webhook that fails.
              - Effect: Allow
                Action: [dynamodb:GetItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["DELIVERY#*"]}
              - Effect: Allow
                Action: [dynamodb:Query, dynamodb:DeleteItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["FAILING"]}
              # To remove a plugin, and to list and retry jobs of every kind.
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:DeleteItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["JOB#*"]}
              - Effect: Allow
                Action: [sqs:SendMessage]
                Resource: !GetAtt CallQueue.Arn
              # A manifest past the request limit arrives through the bucket.
              - Effect: Allow
                Action: [s3:GetObject, s3:PutObject]
                Resource: !Sub ${Bucket.Arn}/manifest_*
              - Effect: Allow
                Action: [s3:ListBucket]
                Resource: !GetAtt Bucket.Arn

  WorkerFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: {Binary: worker}
    Properties:
      Role: !GetAtt WorkerRole.Arn
      # For an async call. Any other job gives up its turn after 28 s.
      Timeout: 900
      # Each poll sends the message for the next, which Lambda would take for a runaway loop.
      RecursiveLoop: Allow
      Environment:
        Variables:
          TOOLGATE_METRICS: !Ref AWS::StackName
      # The next sweep is minutes away, so Lambda need not repeat this one.
      EventInvokeConfig:
        MaximumRetryAttempts: 0
      Events:
        WakeUp:
          Type: SQS
          Properties:
            Queue: !GetAtt JobQueue.Arn
            BatchSize: 10
            ScalingConfig: {MaximumConcurrency: !Ref WorkerConcurrency}
        Calls:
          Type: SQS
          Properties:
            Queue: !GetAtt CallQueue.Arn
            BatchSize: 1
            ScalingConfig: {MaximumConcurrency: !Ref AsyncConcurrency}
        Sweep:
          Type: Schedule
          Properties:
            Schedule: !Ref SweepSchedule

  WorkerRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: sts:AssumeRole, Principal: {Service: lambda.amazonaws.com}}
      ManagedPolicyArns:
        - !Ref EraseUsersPolicy
        # An erasure marks a connection, and opens it to revoke its grant.
        - !Ref OpenSecretsPolicy
        - !Ref RenewTokensPolicy
        # Renewing an idle grant may show that it is dead.
        - !Ref SendNoticesPolicy
        - !Ref ReadCatalogPolicy
        - !Ref EmbedTextPolicy
        # Polls and async calls go through the pipeline.
        - !Ref FindConnectionsPolicy
        - !Ref RunToolsPolicy
        - !Ref TendTriggersPolicy
      Policies:
        - PolicyName: worker
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt Logs.Arn
              - Effect: Allow
                Action: [sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes, sqs:SendMessage]
                Resource: [!GetAtt JobQueue.Arn, !GetAtt CallQueue.Arn]
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:DeleteItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["JOB#*"]}
              - Effect: Allow
                Action: [dynamodb:GetItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["CATALOG", "NOTICE#*", "DELIVERY#*", "EVENT#*"]}
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:DeleteItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["FAILING"]}
              # An async call is checked again, as its asker and on its revision.
              - Effect: Allow
                Action: [dynamodb:GetItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["KEYS", "KEY#*", "TOKEN#*", "PERSON#*", "REVISION#*", "CALL#*"]}
              - Effect: Allow
                Action: [dynamodb:PutItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["CALL#*"]}
              # To find the connections whose grants a new revision keeps alive.
              - Effect: Allow
                Action: [dynamodb:Query]
                Resource: !Sub ${Table.Arn}${TableSuffix}/index/spread
              # The vectors of tools.
              - Effect: Allow
                Action: [dynamodb:PutItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["PIECE#*"]}
              # What a removed plugin leaves.
              - Effect: Allow
                Action: [dynamodb:Query, dynamodb:DeleteItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["REVISION#*", "PIECE#*", "REGISTRATION#*"]}
              - Effect: Allow
                Action: [dynamodb:DeleteItem]
                Resource: !Sub ${Table.Arn}${TableSuffix}
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["CLIENT"]}

Outputs:
  Url:
    Description: The gateway's address, for TOOLGATE_URL.
    Value: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}
  TableName:
    Description: The table in use.
    Value: !Sub ${Table}${TableSuffix}
  OwnTableName:
    Value: !Ref Table
  BucketName:
    Value: !Ref Bucket
  EventsFunctionArn:
    Description: Invoke this with the body of an execute request.
    Value: !GetAtt EventsFunction.Arn
  QueueUrl:
    Value: !Ref Queue
  QueueArn:
    Value: !GetAtt Queue.Arn
  DeadLetterQueueUrl:
    Value: !Ref DeadLetterQueue
  JobQueueUrl:
    Description: The queue that wakes the worker.
    Value: !Ref JobQueue
  CallQueueUrl:
    Description: The queue that wakes the worker for async calls.
    Value: !Ref CallQueue
  BusName:
    Description: Takes tool.execute events, and carries notices.
    Value: !Ref Bus
  KeyArn:
    Description: The key that new secrets go under.
    Value: !If [HasGivenKey, !Ref KeyArn, !GetAtt Key.Arn]
  OwnKeyArn:
    Value: !GetAtt Key.Arn
  DomainTarget:
    Condition: HasDomain
    Description: Point DomainName here with a CNAME or alias record.
    Value: !GetAtt Domain.RegionalDomainName
  LogGroup:
    Value: !Ref Logs
