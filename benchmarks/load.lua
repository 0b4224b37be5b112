-- One player for wrk. Each has a thread to itself, since a reply does not say which connection
-- it came on. Every turn saves a note and a digit; a full board is finished and a new game dealt.
-- It runs in the folder that load_players.py writes, and leaves `results` there.
local ffi = require("ffi")
ffi.cdef("typedef struct { long s, ns; } moment; int clock_gettime(int, moment *);")

local CSRF = string.rep("c", 32)
local MONOTONIC = 1

local moment = ffi.new("moment")
local function now()
  ffi.C.clock_gettime(MONOTONIC, moment)
  return tonumber(moment.s) * 1000 + tonumber(moment.ns) / 1e6
end

local threads = {}

function setup(thread)
  table.insert(threads, thread)
  thread:set("number", #threads)
end

local turn_ms, turns, me, pending, due

local function read(name)
  local file = assert(io.open(name))
  local text = file:read("*a")
  file:close()
  return text
end

local function get(kind, path)
  return coroutine.yield(kind, wrk.format("GET", path, { ["Accept-Encoding"] = "gzip",
    ["X-Forwarded-For"] = me.address, Cookie = me.cookie }))
end

local function post(kind, path, body)
  return coroutine.yield(kind, wrk.format("POST", "/api/v1/attempts/" .. path, {
    ["Content-Type"] = "application/json", ["X-CSRFToken"] = CSRF,
    ["X-Forwarded-For"] = me.address, Cookie = me.cookie }, body))
end

local function save()
  local at = me.board:find("0")
  local digit, t = me.answer:sub(at, at), me.revision * turn_ms
  local reply = post("save", me.attempt .. "/moves/", string.format(
    '{"revision":%d,"batch":"b%d","moves":[{"cell":%d,"notes":[%s],"t":%d},'
      .. '{"cell":%d,"digit":%s,"t":%d}]}',
    me.revision, me.revision, at - 1, digit, t, at - 1, digit, t + 1000))
  me.board = me.board:gsub("0", digit, 1)
  me.revision = me.revision + 1
  assert(tonumber(reply:match('"revision":(%d+)')) == me.revision, reply)
end

local function finish()
  local reply = post("finish", me.attempt .. "/finish/", '{"board":"' .. me.answer .. '"}')
  assert(reply:find('"ranked":true'), reply)
  get("result page", "/result/" .. me.attempt .. "/")
end

local function deal()
  local reply = post("deal", "", '{"level":"easy"}')
  me.attempt, me.board, me.revision = reply:match('"id":(%d+)'), reply:match('"board":"(%d+)"'), 0
  me.answer = assert(read("answers"):match(me.board .. " (%d+)"), "A game was not from stock.")
  get("play page", "/play/" .. me.attempt .. "/")
end

-- A turn is due on time however slow the last one was, and its wait counts from then.
local function play(first_turn)
  for turn = 0, turns - 1 do
    due = first_turn + turn * turn_ms
    save()
    if me.board == me.answer then
      finish()
      deal()
    end
  end
end

local player

local function advance(...)
  local ok, kind, text = coroutine.resume(player, ...)
  pending = ok and kind and { kind = kind, text = text }
  if not pending then
    outcome = ok and "done" or kind
    wrk.thread:stop()
  end
end

function init(args)
  turn_ms, turns = tonumber(args[1]), tonumber(args[2])
  local session, attempt, revision, board, answer, phase =
    read(number):match("(%S+) (%S+) (%S+) (%S+) (%S+) (%S+)")
  me = { cookie = session .. "; csrftoken=" .. CSRF, attempt = attempt,
    revision = tonumber(revision), board = board, answer = answer,
    address = string.format("2001:db8:%x::1", number) }
  waits, outcome = "", "A request was still unanswered at the end."
  player = coroutine.create(play)
  advance(args[3] + phase * turn_ms)
end

function delay()
  return pending and math.max(0, math.ceil(due - now())) or turn_ms
end

function request()
  return pending and pending.text or wrk.format("GET", "/healthz")
end

function response(status, _, body)
  if not pending then return end
  if status >= 300 then
    pending, outcome = nil, pending.kind .. " gave " .. status
    return wrk.thread:stop()
  end
  waits = waits .. string.format('["%s",%.2f],', pending.kind, now() - due)
  due = now()
  advance(body)
end

function done(summary)
  local file, errors = assert(io.open("results", "w")), summary.errors
  file:write(errors.connect + errors.read + errors.write, "\n")
  for _, thread in ipairs(threads) do
    file:write("[", thread:get("waits"):sub(1, -2), "]\t", thread:get("outcome"), "\n")
  end
  file:close()
end
