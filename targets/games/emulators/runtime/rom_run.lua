-- Runs one of our ROMs in MAME. ../rom_run.c gives the settings and reads the lines.
local function setting(name)
    return tonumber(os.getenv(name))
end

local machine = manager.machine
local memory = machine.devices[":maincpu"].spaces["program"]
local frames, clock_hz = setting("frames"), setting("clock_hz")
local TIMER_START = 1

local function say(...)
    io.stdout:write(string.format(...), "\n")
    io.stdout:flush()
end

-- Global, because a tap goes when it is collected.
taps = {}

local function on_write(name, action)
    local address = setting(name)
    taps[name] = memory:install_write_tap(address, address + 1, name, function(_, value)
        if value ~= 0 then
            action(value)
        end
    end)
end

local function queue_as_hex(start)
    local words = {}
    for address = start, memory:read_u32(setting("sprite_next")) - 1, 4 do
        words[#words + 1] = string.format("%08x", memory:read_u32(address))
    end
    return table.concat(words)
end

local purposes = {}

-- Display code may write on the records, so they are read before it has them.
local function record_moving_queue()
    local address = setting("bulletbench_live")
    taps.live = memory:install_write_tap(address, address + 1, "live", function()
        local start = memory:read_u32(setting("game_queue"))
        if start ~= 0 then
            say("frame +%s", queue_as_hex(start))
        end
    end)
end

-- The screen's own pixels() is a refresh older.
local function send_screen()
    io.stdout:write(("screen %d %d\n"):format(machine.video:snapshot_size()),
                    machine.video:snapshot_pixels())
end

function purposes.record()
    local period, frame = setting("screen_period"), 0
    if setting("game_queue") ~= 0 then
        record_moving_queue()
    end
    on_write("probe_blank", function(blank)
        if setting("game_queue") == 0 then
            say("frame +%s", queue_as_hex(setting("sprite_queue")))
        end
        frame = frame + 1
        if period > 0 and frame % period == 0 then
            send_screen()
        end
        say("frame %02x", blank & 0xFF)
    end)
    if setting("flat_out") == 0 then
        return
    end
    local started
    on_write("probe_timer", function(mark)
        if mark == TIMER_START then
            started = machine.time
        else
            say("call %.0f", (machine.time - started):as_double() * clock_hz)
        end
    end)
end

-- Processor time, from the game's first frame: MAME's start-up is not counted.
function purposes.race()
    local started
    on_write("probe_blank", function()
        started = started or os.clock()
        if frames == 0 then
            say("done %f", os.clock() - started)
        end
        frames = frames - 1
    end)
end

function purposes.photograph()
    emu.register_frame_done(function()
        frames = frames - 1
        if frames == 0 then
            machine.video:snapshot()
            say("done 0")
        end
    end)
end

purposes[os.getenv("purpose")]()
