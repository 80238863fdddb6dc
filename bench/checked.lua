-- A wrk script that sends a list of requests in turn and checks every reply.
-- Arguments: a file with lines of "METHOD TARGET BODY", then each text that a right reply contains.

local threads = {}

function setup(thread)
  table.insert(threads, thread)
end

function init(args)
  requests, sent = {}, 0
  for line in io.lines(args[1]) do
    local method, target, body = line:match("(%S+) (%S+) (.*)")
    table.insert(requests, wrk.format(method, target, nil, body))
  end
  expected = { unpack(args, 2) }
  wrong = 0
end

function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end

function response(status, _, body)
  local right = status == 200
  for _, text in ipairs(expected) do
    right = right and body:find(text, 1, true)
  end
  if not right then
    wrong = wrong + 1
  end
end

function done(summary, latency)
  local errors = summary.errors
  local failures = errors.connect + errors.read + errors.write + errors.timeout
  for _, thread in ipairs(threads) do
    failures = failures + thread:get("wrong")
  end
  print(string.format('{"calls":%d,"failures":%d,"microseconds":%d,"p50":%d}',
    summary.requests, failures, summary.duration, latency:percentile(50)))
end
