slug: demo
name: Demo notes
description: A small notes service that runs inside the demo.
baseUrl: SERVICE_URL
authMethods: [{type: bearer}]
tools:
  - slug: DEMO_ADD_NOTE
    name: Add note
    description: Save a short note.
    method: POST
    path: /notes
    inputSchema:
      type: object
      required: [text]
      additionalProperties: false
      properties:
        text: {type: string, maxLength: 1000, description: What the note says.}
  - slug: DEMO_LIST_NOTES
    name: List notes
    description: List the saved notes, oldest first.
    method: GET
    path: /notes
