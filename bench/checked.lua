-- A wrk script that POSTs one body and checks every reply.
-- Arguments: the body, then each text that a right reply contains.

local threads = {}

function setup(thread)
  table.insert(threads, thread)
end

function init(args)
  wrk.method = "POST"
  wrk.body = args[1]
  wrk.headers["Content-Type"] = "application/json"
  expected = { unpack(args, 2) }
  wrong = 0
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
