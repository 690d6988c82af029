-- MAME's X68000, for watch.lua, which describes the table.
local machine = manager.machine
local memory = machine.devices[":maincpu"].spaces["program"]
local screen = machine.screens:at(1)
local taps = {} -- kept, because a tap goes when it is collected

-- MAME makes a line one character shorter than the CRTC does, and so refreshes up to 2% too
-- often. A state or a recording was made that way, and must be played that way.
if os.getenv("state") == "" and os.getenv("recording") == "" then
    taps.crtc = memory:install_write_tap(0xE80000, 0xE80001, "crtc", function(_, total)
        return total + (total & 1)
    end)
end

-- The clock chip would tell the host's time, and a game may seed its random numbers from that.
local CLOCK, CLOCK_BANK, YEAR_2000 = 0xE8A000, 0xE8A01B, 20
taps.clock = memory:install_read_tap(CLOCK, CLOCK + 25, "clock", function(address)
    if os.getenv("recording") == "" and memory:read_u8(CLOCK_BANK) & 1 == 0 then
        local time = machine.time.seconds
        local digits = ("%02d01016%02d%02d%02d"):format(YEAR_2000, time // 3600 % 24,
                                                              time // 60 % 60, time % 60)
        return digits:byte(-1 - (address - CLOCK) // 2) - ("0"):byte()
    end
end)

local folder = os.getenv("machine_script"):match(".*/")
local registers = dofile(folder .. "registers.lua")

local board = {
    on_save = registers.save,
    before_load = function(state)
        registers.restore(state)
        registers.restore_interrupt(state)
    end,
    is_interrupting = registers.is_interrupting,
    taps = taps,
    speed = 1,
    start = dofile(os.getenv("scripts") .. "/mame_cpu.lua").set_clock,
    mailbox = 0xF00000,
    last_vector = 0x3FF,
    remaps_vectors = true, -- RAM is swapped in under them as it starts
    is_shown = function()
        return true
    end,
    sprite_table = function()
        return memory:read_range(0xEB0000, 0xEB03FF, 8) ..
                   memory:read_range(0xEB0800, 0xEB0811, 8) ..
                   memory:read_range(0xE82600, 0xE82601, 8)
    end,
    until_edges = function()
        local function share(time_left) -- the signal comes a line before the screen's
            return (time_left:as_double() - 2 * screen.scan_period) / screen.frame_period % 1
        end
        return share(screen:time_until_vblank_start()), share(screen:time_until_vblank_end())
    end,
}

-- A Human68k program has been loaded, and its shell waits for a word.
local SYSTEM_ROMS = 0xFC0000
local booted = os.getenv("booted")
if booted then
    local on, set_clock = dofile(folder .. "human68k.lua"), board.start
    board.human68k = on
    function on.crash(pc, cause)
        board.say("crash %d %d %s", board.now(), pc, cause)
    end
    function on.exited(code)
        board.say("exit %d %d", board.now(), code & 0xFFFF)
    end
    local ready_at, loaded_at
    -- Human68k and the drivers lie below the program.
    function board.is_system(pc)
        return pc < loaded_at or pc >= SYSTEM_ROMS
    end
    function board.start()
        local state = machine:buffer_save()
        registers.restore(booted .. "/start.sta")
        assert(machine:buffer_load(state))
        set_clock()
        ready_at, loaded_at = assert(io.open(booted .. "/ready")):read("n", "n")
        memory:write_u16(ready_at, 1)
    end
end

return board
