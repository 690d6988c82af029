-- Looks at the screen and at the sprite table, for watch.lua, whose orders it adds to.
local board, obey, output = ...
local machine = manager.machine
local screen = machine.screens:at(1)
local say = board.say

local photograph_at, shows_sprites, sprite_table = math.huge, false, nil

function obey.photograph(time)
    photograph_at = time
end

function obey.sprites()
    shows_sprites = board.sprite_table ~= nil
end

local function show_sprites(time)
    local bytes = shows_sprites and board.sprite_table() or nil
    if bytes ~= sprite_table then
        sprite_table = bytes
        output:write(("sprites %d %d\n"):format(time, #bytes), bytes)
    end
end

local pictures, looked_at = {}, -1

-- Text that blinks comes back to a picture seen lately, and is no sign of play.
local function look_for_change(time)
    if time <= looked_at then
        return
    end
    looked_at = time
    local pixels = screen:pixels()
    for _, picture in ipairs(pictures) do
        if picture == pixels then
            return
        end
    end
    table.insert(pictures, 1, pixels)
    pictures[5] = nil
    say("changed %d", time)
end

local function photograph(time, period)
    if time >= photograph_at then
        machine.video:snapshot()
        photograph_at = math.huge
    end
    machine.video.frameskip = time >= photograph_at - 14 * period and 0 or 10
end

return {show_sprites = show_sprites, look_for_change = look_for_change, photograph = photograph}
