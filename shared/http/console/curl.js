/** @param {string} text Within single quotes a POSIX shell reads only the quote itself. */
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** @param {object} call The command names the key's variable, never a key. */
export function asCurl(call) {
  return [
    `curl ${quoted(`${location.origin}/api/v1/tools/execute`)}`,
    '-H "Authorization: Bearer $TOOLGATE_KEY"',
    "-H 'Content-Type: application/json'",
    `-d ${quoted(JSON.stringify(call))}`,
  ].join(" \\\n  ");
}
