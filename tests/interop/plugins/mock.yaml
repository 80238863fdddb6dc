slug: mock
name: Mock
baseUrl: https://mock.example
authMethods:
  - {type: bearer, label: Token, isDefault: true}
  - {type: api_key, label: Key, in: query, name: key}
  - {type: basic, label: Password}
  - type: oauth2
    label: Sign in
    authorizeUrl: https://mock.example/authorize
    tokenUrl: https://mock.example/token
tools:
  - slug: MOCK_READ
    name: Read
    description: Read the notes.
    method: GET
    path: /notes
    inputSchema: {type: object, properties: {}}
  - slug: MOCK_WRITE
    name: Write
    description: Add a note.
    method: POST
    path: /notes
    inputSchema: {type: object, required: [text], properties: {text: {type: string}}}
  - slug: MOCK_UPLOAD
    name: Upload
    description: Store a file.
    method: PUT
    path: /file
    bodyType: binary
    inputSchema: {type: object, required: [file], properties: {file: {type: string}}}
    bindings: {file: {file: true, whole: true}}
