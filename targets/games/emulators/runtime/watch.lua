-- Follows any game in MAME. ../playthrough.h describes the orders and the lines.
--
-- Stopping in the debugger takes 3 ms, and reading a register from Lua 0.1 ms. So no breakpoint
-- here ever stops: its condition writes what we want to know to the mailbox, an address that the
-- machine does not use, where a tap picks it up.
local machine = manager.machine
local cpu = machine.devices[":maincpu"]
local memory = cpu.spaces["program"]
local screen = machine.screens:at(1)
local read_long = memory.read_u32
local clock_hz = tonumber(os.getenv("clock_hz"))

local orders = assert(io.open("/dev/fd/3", "r"))
local output = assert(io.open("/dev/fd/4", "w"))

local BOOT_REFRESHES = 60

local function say(...)
    output:write(string.format(...), "\n")
end

local function command(...)
    machine.debugger:command(string.format(...))
end

local origin

local function now()
    return math.floor((machine.time:as_double() - origin) * clock_hz + 0.5)
end

-- The machine's own script returns:
--   mailbox           an address with 14 bytes that the machine does not use
--   last_vector       the last address of the exception vectors
--   remaps_vectors    whether a tap on them is lost while the machine starts
--   is_shown()        whether the screen is on
--   sprite_table()    if there is one: the bytes that the machine's sprite_chip.c reads
--   is_system(pc)     if there is one: whether that code is the system's and not the game's
--   start()           sets the CPU's clock
--   on_load()         if there is one: a state has been loaded
--   on_save(path), before_load(path)   likewise: for what a state does not hold
--   speed             set here: how many times as fast as the real one the CPU is
--   is_rewound        set here: an earlier or later state is being loaded
--   say(), now()      set here: for lines of the machine's own
--   taps              a table that keeps taps from being collected
local board = dofile(os.getenv("machine_script"))
board.say, board.now = say, now
local find_field = dofile(os.getenv("scripts") .. "/buttons.lua")
local obey = {} -- a function for each order
local variables = assert(loadfile(os.getenv("scripts") .. "/variables.lua"))(say, obey)
local pictures = assert(loadfile(os.getenv("scripts") .. "/pictures.lua"))(board, obey, output)
local taps = board.taps

-- The mailbox's words: two each of PC, SP and a sum of the registers, and two that cause a call.
local PC_AT, SP_AT, SUM_AT = board.mailbox, board.mailbox + 4, board.mailbox + 8
local STEP_AT, HIT_AT = SP_AT + 2, board.mailbox + 12
local mail = {}

local function mailed(address)
    return mail[address] << 16 | mail[address + 2]
end

local function current_pc()
    command("do d@%x=curpc", PC_AT)
    return mailed(PC_AT) & 0xFFFFFF
end

-- Steps ----------------------------------------------------------------------------------------

local windows, next_window = {}, 1
local is_tracing, is_probing, stepper = false, false, nil
local idle_count, period = 0, 0
local probe_time, probed_code = 0, {}
local TRACE_POINT, PROBE_POINT, FAULT_POINT, HOLD_POINT = 1, 2, 3, 4
local HOLD_HIT = 0xFFFF -- the others count up from 0

local function set_step_points()
    local sum = {}
    for i = 0, 14 do
        sum[#sum + 1] = string.format("%s%d*%x", i < 8 and "d" or "a", i % 8, 0x9E3779B1 >> i | 1)
    end
    local step = string.format("(d@%x=curpc)*0+(d@%x=sp)*0", PC_AT, SP_AT)
    command("rpset {%s}", step)
    command("rpset {(d@%x=%s)*0+%s}", SUM_AT, table.concat(sum, "+"), step)
    command("rpset {(d@%x=curpc)*0+(w@%x=0)}", PC_AT, HIT_AT)
    command("rpset {(d@%x=curpc)*0+(w@%x=0x%x)*0}", PC_AT, HIT_AT, HOLD_HIT)
    command("rpdisable")
end

local function update_stepping(time)
    while windows[next_window] and time >= windows[next_window].to do
        next_window = next_window + 1
    end
    is_tracing = windows[next_window] ~= nil and time >= windows[next_window].from - period
    probe_time = time
    local wanted = idle_count == 0 and (is_probing and PROBE_POINT or is_tracing and TRACE_POINT)
    if wanted ~= stepper then
        command("%s %d", wanted and "rpenable" or "rpdisable", wanted or stepper or TRACE_POINT)
        stepper = wanted
    end
end

local function code_at(pc)
    return string.format("%d %d %d", pc, read_long(memory, pc), read_long(memory, pc + 4))
end

local function on_step()
    local pc, sp = mailed(PC_AT) & 0xFFFFFF, mailed(SP_AT) & 0xFFFFFF
    if is_probing then
        probe_time, probed_code[pc] = probe_time + 1, probed_code[pc] or code_at(pc)
        output:write(("step %d %s %d %d %d\n"):format(probe_time, probed_code[pc], sp,
                     mailed(SUM_AT), board.is_system and board.is_system(pc) and 1 or 0))
    else
        say("step %d %s %d %d", now(), code_at(pc), sp, read_long(memory, sp & ~1) & 0xFFFFFF)
    end
end

-- Live bullets ---------------------------------------------------------------------------------

local count_now, counted_at, last_count = nil, -math.huge, -1

local function count_live(time)
    if count_now ~= nil and time - counted_at >= period / 8 then
        counted_at, last_count = time, count_now()
    end
    return last_count
end

-- Waits ----------------------------------------------------------------------------------------

local waits, points = {}, {}

local function arm(group, is_armed)
    for _, point in ipairs(group) do
        if is_armed then
            cpu.debug:bpenable(point)
        else
            cpu.debug:bpdisable(point)
        end
    end
end

-- To the debugger, a number such as a0 or d7 is a register unless it has a prefix.
local function add_point(group, address, action)
    points[#points + 1] = action
    group[#group + 1] = cpu.debug:bpset(address, ("(w@%x=0x%x)*0"):format(HIT_AT, #points), "")
end

local function set_idle(wait, is_idle)
    if wait.is_idle ~= is_idle then
        wait.is_idle = is_idle
        idle_count = idle_count + (is_idle and 1 or -1)
        arm(wait.entries, not is_idle)
    end
end

local function enter(wait)
    local time = now()
    set_idle(wait, true)
    -- A stopped CPU is already at the next instruction, so that is watched after the interrupt.
    arm(wait.exits, not wait.halts)
    say("idle %d %d %d", time, wait.id, count_live(time))
    update_stepping(time)
end

local function leave(wait)
    local time = now()
    set_idle(wait, false)
    arm(wait.exits, false)
    counted_at = -math.huge
    say("leave %d %d", time, wait.id)
    for id, other in pairs(waits) do -- the way out of one may be the way into another
        if other.is_idle then
            say("idle %d %d %d", time, id, count_live(time))
        end
    end
    update_stepping(time)
end

local is_following = true

local function follow_afresh(follows)
    is_following = follows
    for _, wait in pairs(waits) do
        set_idle(wait, false)
        arm(wait.entries, follows)
        arm(wait.exits, false)
    end
end

-- A game may blank the top of every picture, which is where a refresh finds it.
local began_dark, was_shown = false, false

local function on_interrupt(time)
    was_shown = was_shown or began_dark and board.is_shown()
    say("interrupt %d", time)
    for _, wait in pairs(waits) do
        if wait.is_idle then
            arm(wait.exits, true)
            set_idle(wait, false)
        end
    end
    update_stepping(time)
end

local FAULTS = {[0x0C] = "an address error", [0x10] = "an illegal instruction"}
local fault, is_checking

-- Any code may read a vector. The exception was taken if its handler is the next to run.
points[0] = function()
    is_checking = true
    if mailed(PC_AT) & 0xFFFFFF == read_long(memory, fault.vector) & 0xFFFFFF then
        say("crash %d %d %s", now(), fault.pc, FAULTS[fault.vector])
        output:flush()
    end
    is_checking = false
    command("rpdisable %d", FAULT_POINT)
end

local EXCEPTION_CYCLES = 44
local read_vector, read_at = 0, 0

-- A DMA or a copy reads one vector after another, faster than exceptions could be taken.
local function on_vector(address)
    if address & 3 ~= 0 then
        return
    end
    local time = now()
    local is_copied = address == read_vector + 4 and
                      math.abs(time - read_at) * board.speed < EXCEPTION_CYCLES
    read_vector, read_at = address, time
    if FAULTS[address] and not is_checking then
        fault = {vector = address, pc = current_pc()}
        command("rpenable %d", FAULT_POINT)
    elseif is_following and not is_copied and (address >> 5 == 3 or address >= 0x100) then
        on_interrupt(time)
    end
end

-- Holding up a frame: see Rewind in ../playthrough.h -------------------------------------------

local BRANCH_TO_ITSELF = 0x60FE
local hold = {at = math.huge} -- also `cycles`, and then `spin` and the `address` to go back to

-- An interrupt may be running when the time is up, so the end waits for the spin's next turn.
points[HOLD_HIT] = function()
    local pc = mailed(PC_AT) & 0xFFFFFF
    if hold.spin == nil and now() >= hold.at then
        hold.address, hold.spin = pc, cpu.state["SP"].value - 2 & 0xFFFFFF
        memory:write_u16(hold.spin, BRANCH_TO_ITSELF)
        command("do sp=sp-2; do pc=0x%x", hold.spin)
    elseif pc == hold.spin and now() >= hold.at + hold.cycles then
        command("do sp=sp+2; do pc=0x%x; rpdisable %d", hold.address, HOLD_POINT)
        hold = {at = math.huge}
    end
end

-- States ---------------------------------------------------------------------------------------

local function state_path(number)
    return string.format("%s/%d.sta", os.getenv("states"), number)
end

-- MAME heeds the scale when it loads a state.
local function speed_up(speed)
    local scale = emu.item(cpu.items["0/m_clock_scale"])
    local real = string.unpack("d", string.pack("i8", scale:read(0)))
    scale:write(0, (string.unpack("i8", string.pack("d", real * speed))))
    assert(machine:buffer_load(machine:buffer_save()))
    board.speed = speed
    if board.on_load then
        board.on_load()
    end
end

-- Orders ---------------------------------------------------------------------------------------

local fields, presses = {}, {}
local refresh, last_refresh, save_every = 0, 0, 0

function obey.play(refreshes, every)
    last_refresh, save_every = refreshes, every
end

local function press_due(due)
    for number, is_down in pairs(presses[due] or {}) do
        if fields[number] then
            fields[number]:set_value(is_down)
        end
    end
end

local next_speed, finish_rewind, has_loaded

-- No state holds the buttons, and MAME reads them a refresh late, so they are set first. It loads
-- the state once the next refresh's script is over. The speed changes at the one after.
function obey.rewind(to, refreshes, percent, probes, hold_at, hold_cycles)
    for _, field in pairs(fields) do
        field:set_value(0)
    end
    for earlier = 0, to - 1 do
        press_due(earlier)
    end
    is_probing, hold = false, {at = math.huge}
    command("rpdisable %d", HOLD_POINT)
    follow_afresh(false)
    update_stepping(0)
    function finish_rewind()
        finish_rewind = nil
        press_due(to)
        if board.before_load then
            board.before_load(state_path(to))
        end
        machine:load(state_path(to))
        has_loaded = true
        board.speed, board.is_rewound, next_speed = 1, true, percent / 100
        refresh, last_refresh, is_probing, probed_code = to + 1, to + refreshes, probes == 1, {}
        hold = {at = hold_cycles > 0 and hold_at or math.huge, cycles = hold_cycles}
        follow_afresh(true)
        say("rewound 0")
        update_stepping(0)
    end
end

function obey.reach(address)
    add_point({}, address, function()
        say("reached %d %d", now(), address)
    end)
end

function obey.loop(id, address, code)
    add_point({}, address, function()
        if code == 0 or read_long(memory, address) == code then
            variables.say_values()
            say("pass %d %d %d", now(), id, count_live(now()))
            counted_at = -math.huge -- the frame's work will change the count
        end
    end)
end

function obey.live(kind, ...)
    local arguments = {...}
    count_now = function()
        return variables.counters[kind](table.unpack(arguments))
    end
end

function obey.button(number, name)
    fields[number] = find_field(tostring(name))
    if fields[number] == nil then
        say("unknown 0 %d", number)
    end
end

function obey.press(refresh, number, is_down)
    presses[refresh] = presses[refresh] or {}
    presses[refresh][number] = is_down
end

function obey.wait(id, halts)
    waits[id] = {id = id, halts = halts == 1, entries = {}, exits = {}, is_idle = false}
end

-- The system's loop for a key is also how a game asks whether one is down, by another way out.
function obey.entry(id, address, code)
    if board.is_system and board.is_system(address) then
        return
    end
    local wait = waits[id]
    add_point(wait.entries, address, function()
        if read_long(memory, address) == code then
            enter(wait)
        end
    end)
end

function obey.exit(id, address)
    local wait = waits[id]
    add_point(wait.exits, address, function()
        leave(wait)
    end)
    arm(wait.exits, false)
end

function obey.drop(id)
    local wait = waits[id]
    set_idle(wait, false)
    for _, group in ipairs({wait.entries, wait.exits}) do
        for _, point in ipairs(group) do
            cpu.debug:bpclear(point)
        end
    end
    waits[id] = nil
end

function obey.trace(from, to)
    windows[#windows + 1] = {from = from, to = to}
end

local function ask()
    say("ask")
    output:flush()
    for line in orders:lines() do
        if line == "go" then
            return
        end
        local words = {}
        for word in line:gmatch("%S+") do
            words[#words + 1] = math.tointeger(tonumber(word)) or word
        end
        obey[words[1]](table.unpack(words, 2))
    end
    os.exit(0)
end

-- Each refresh ---------------------------------------------------------------------------------

local function install_taps()
    taps.mailbox = memory:install_write_tap(PC_AT, HIT_AT + 1, "mailbox", function(address, word)
        mail[address] = word
        if address == STEP_AT then
            on_step()
        elseif address == HIT_AT then
            points[word]()
        end
    end)
    taps.vectors = memory:install_read_tap(0x0C, board.last_vector, "vectors", on_vector)
end

local function start()
    board.start()
    origin = machine.time:as_double()
    if os.getenv("state") ~= "" and origin < 1.5 * screen.frame_period then
        say("failed 0 0 it could not load the state, which must be of this game, machine and version")
    end
    install_taps()
    set_step_points()
    ask()
end

local function on_refresh()
    if finish_rewind then
        return finish_rewind()
    elseif next_speed then
        speed_up(next_speed)
        next_speed = nil
    elseif origin == nil then
        start()
    end
    local time = now()
    period = math.floor(screen.frame_period * clock_hz + 0.5)
    if board.remaps_vectors and (refresh < BOOT_REFRESHES or save_every == 0 or has_loaded) then
        taps.vectors:reinstall()
    end
    press_due(refresh)
    variables.write_due(refresh, save_every > 0)
    pictures.show_sprites(time)
    began_dark = not board.is_shown()
    say("refresh %d %d %d %d", time, period, (was_shown or not began_dark) and 1 or 0, current_pc())
    was_shown = false
    update_stepping(time)
    if time >= hold.at - period then
        command("rpenable %d", HOLD_POINT)
    end
    pictures.photograph(time, period)
    if #windows > 0 then -- between traces nobody needs the waits, which slow every instruction
        local is_near = windows[next_window] and time >= windows[next_window].from - 3 * period
        if (is_near or false) ~= is_following then
            follow_afresh(is_near or false)
        end
    elseif save_every > 0 and refresh % 61 == 0 then
        pictures.look_for_change(time)
    end
    local saves = save_every > 0 and refresh % save_every == 1 -- it was written after the last
    if saves then
        say("saved %d %d", time, refresh - 1)
    elseif save_every > 0 and refresh % save_every == 0 then
        if board.on_save then
            board.on_save(state_path(refresh))
        end
        machine:save(state_path(refresh))
    end
    if refresh == last_refresh then
        say("done %d", time)
    end
    if saves or refresh == last_refresh then
        ask()
    end
    refresh = refresh + 1
end

subscription = (emu.add_machine_frame_notifier or emu.register_frame)(on_refresh)
command("go")
