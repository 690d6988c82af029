# Brings openMSX to where the game starts, for watch.tcl. A state or a recording has been rewritten
# to name only copies of the user's disks.
variable BOOT_SECONDS 30

# 1 is the profile's clock, less its memory overhead. A state does not hold the setting.
proc set_speed {factor} {
    set scale [expr {$factor * $::env(clock_scale)}]
    set ::z80_freq_locked [expr {$scale == 1}]
    set ::z80_freq [expr {round($scale * $::env(stock_hz))}]
}

# A timer that has just run out outlives its machine, and then writes to freed memory.
proc load_state {path} {
    foreach timer [regexp -all -inline {after#\d+(?=: time )} [after info]] {
        after cancel $timer
    }
    set old [machine]
    set restored [restore_machine $path]
    delete_machine $old
    activate_machine $restored
}

# The BIOS tests the RAM and draws its logo before a cartridge starts. None of that is the game.
proc boot {} {
    variable BOOT_SECONDS
    if {$::env(state) ne ""} {
        load_state $::env(state)
    } elseif {$::env(recording) ne ""} {
        reverse loadreplay -viewonly $::env(recording)
    }
    set_speed 1
    if {$::env(entry) != 0 && [machine_info time] < 1} {
        set slot [lindex [machine_info external_slot slota] 0]
        debug set_bp -once $::env(entry) "\[pc_in_slot $slot\]" watch::start
        after time $BOOT_SECONDS {
            if {$watch::origin eq ""} {
                watch::give_up "the BIOS never started the cartridge"
            }
        }
        return
    }
    start
}
