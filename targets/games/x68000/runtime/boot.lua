-- Boots Human68k until the program is loaded, and saves the state that every play starts from.
local machine = manager.machine
local board = dofile(os.getenv("machine_script"))
local output = assert(io.open("/dev/fd/4", "w"))
local BOOT_SECONDS = 60

local function finish(...)
    output:write(string.format(...), "\n")
    output:flush()
    os.exit(0)
end

local REFUSALS = {[-8] = "there is too little memory; try --emulator-options '-ramsize 12M'",
                  [-11] = "it is not a program"}
local on, loaded_at, is_ready, is_saved = board.human68k, nil, false, false

function on.loaded(address)
    loaded_at = address
end

function on.ready(address)
    local file = assert(io.open(os.getenv("booted") .. "/ready", "w"))
    file:write(address, " ", loaded_at)
    file:close()
    is_ready = true
end

function on.refused(code)
    code = code - (1 << 32)
    finish("0 Human68k could not load it or a driver: %s", REFUSALS[code] or "error " .. code)
end

function on.crash(_, cause)
    finish("0 Human68k or a driver stopped with %s", cause)
end

subscription = (emu.add_machine_frame_notifier or emu.register_frame)(function()
    if is_saved then
        finish("%d", loaded_at)
    elseif is_ready and not board.is_interrupting() then -- as a new MAME takes it to be
        board.on_save(os.getenv("booted") .. "/start.sta")
        machine:save(os.getenv("booted") .. "/start.sta")
        is_saved = true
    elseif machine.time.seconds >= BOOT_SECONDS then
        finish("0 it had not been loaded after %d seconds: a driver may be waiting for a key, " ..
               "or the system's files are damaged", BOOT_SECONDS)
    end
end)
machine.debugger:command("go")
