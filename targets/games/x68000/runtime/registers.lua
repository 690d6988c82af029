-- MAME's states leave out these registers, so a file beside each state has them. They are put back
-- before the state is loaded, which undoes whatever else writing them sets off.
local memory = manager.machine.devices[":maincpu"].spaces["program"]

local RANGES = {
    {0xE80000, 0xE8002F}, -- the CRTC
    {0xE82400, 0xE82601}, -- the video controller
    {0xE8E000, 0xE8E007}, -- contrast and dot clock
    {0xE9C000, 0xE9C003}, -- the drives' interrupts
    {0xEB0808, 0xEB0811}, -- the sprites' screen
}

local registers, words = {taps = {}}, {}

for i, range in ipairs(RANGES) do
    registers.taps[i] = memory:install_write_tap(range[1], range[2], "registers",
                                                 function(address, word, mask)
        words[address] = (words[address] or 0) & ~mask | word & mask
    end)
end

-- Nor does a state hold the lines to the pads, which start out holding both buttons down.
local PAD_LINES, PAD_MODE, PADS_IN = 0xE9A004, 0xE9A006, 0x92

-- MAME 0.251 remembers whether the MFP's interrupt line is up, and passes on only changes. No state
-- holds that memory either. If it is wrong, interrupts are lost, or taken with no cause.
local mfp, MFP_MASK_A = manager.machine.devices[":mc68901"], 0xE88013
local pending, unmasked = emu.item(mfp.items["0/m_ipr"]), emu.item(mfp.items["0/m_imr"])

function registers.is_interrupting()
    return pending:read(0) & unmasked:read(0) ~= 0
end

function registers.save(state)
    local line = assert(io.open(state .. ".interrupt", "w"))
    line:write(registers.is_interrupting() and 0xFFFF or 0):close()
    local file = assert(io.open(state .. ".registers", "w"))
    for _, range in ipairs(RANGES) do
        for address = range[1], range[2], 2 do
            if words[address] then
                file:write(address, " ", words[address], "\n")
            end
        end
    end
    file:write(PAD_MODE, " ", PADS_IN, "\n", PAD_LINES, " ", memory:read_u8(PAD_LINES + 1), "\n")
    file:close()
end

function registers.restore(state)
    for address, word in io.lines(state .. ".registers", "n", "n") do
        memory:write_u16(address, word)
    end
end

function registers.restore_interrupt(state)
    for sources in io.lines(state .. ".interrupt", "n") do
        pending:write(0, sources)
    end
    memory:write_u8(MFP_MASK_A, 0xFF)
end

return registers
