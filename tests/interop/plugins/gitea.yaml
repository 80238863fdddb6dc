slug: gitea
name: Gitea
baseUrl: https://gitea.example/api/v1
authMethods:
  - {type: bearer, label: Access token, isDefault: true}
  - {type: basic, label: Password}
tools:
  - slug: GITEA_SEARCH_REPOS
    name: Search repositories
    description: List the repositories that the user can see.
    method: GET
    path: /repos/search
    inputSchema: {type: object, properties: {q: {type: string}}}
  - slug: GITEA_CREATE_ISSUE
    name: Create issue
    description: Open an issue in a repository.
    method: POST
    path: /repos/{owner}/{repo}/issues
    inputSchema:
      type: object
      required: [owner, repo, title]
      properties:
        owner: {type: string}
        repo: {type: string}
        title: {type: string}
        body: {type: string}
  - slug: GITEA_LIST_ISSUES
    name: List issues
    description: List a repository's open issues.
    method: GET
    path: /repos/{owner}/{repo}/issues
    inputSchema:
      type: object
      required: [owner, repo]
      properties:
        owner: {type: string}
        repo: {type: string}
  - slug: GITEA_GET_ISSUE
    name: Get issue
    description: Read one issue.
    method: GET
    path: /repos/{owner}/{repo}/issues/{index}
    inputSchema:
      type: object
      required: [owner, repo, index]
      properties:
        owner: {type: string}
        repo: {type: string}
        index: {type: integer}
  - slug: GITEA_ADD_COMMENT
    name: Add comment
    description: Comment on an issue.
    method: POST
    path: /repos/{owner}/{repo}/issues/{index}/comments
    inputSchema:
      type: object
      required: [owner, repo, index, body]
      properties:
        owner: {type: string}
        repo: {type: string}
        index: {type: integer}
        body: {type: string}
  - slug: GITEA_GET_USER
    name: Get user
    description: Read the signed-in account.
    method: GET
    path: /user
    inputSchema: {type: object, properties: {}}
  - slug: GITEA_ATTACH_FILE
    name: Attach file
    description: Add an attachment to an issue.
    method: POST
    path: /repos/{owner}/{repo}/issues/{index}/assets
    bodyType: multipart
    inputSchema:
      type: object
      required: [owner, repo, index, attachment]
      properties:
        owner: {type: string}
        repo: {type: string}
        index: {type: integer}
        attachment: {type: string, description: The ref of an uploaded file.}
    bindings: {attachment: {file: true}}
