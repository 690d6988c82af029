# Follows any game in openMSX. ../playthrough.h describes the orders and the lines.
set save_settings_on_exit off
set sound_driver null
set renderer none
set throttle off
source $::env(scripts)/drawing.tcl

namespace eval watch {

source $::env(scripts)/boot.tcl
source $::env(scripts)/live.tcl
source $::env(scripts)/controls.tcl
source $::env(scripts)/buttons.tcl
source $::env(scripts)/waits.tcl
source $::env(scripts)/hold.tcl

variable orders [open /dev/fd/3 RDONLY]
variable output [open /dev/fd/4 WRONLY]
fconfigure $output -buffering full -buffersize 65536 -translation binary

variable clock_hz $::env(clock_hz)
variable origin ""
variable period 0

proc say {line} {
    variable output
    puts $output $line
}

proc give_up {reason} {
    say "failed 0 0 [string map {\n { }} $reason]"
    ask
}

proc now {} {
    variable origin
    variable clock_hz
    expr {round(([machine_info time] - $origin) * $clock_hz)}
}

# Zeros stand for what lies past the end of memory.
proc bytes_at {address size} {
    if {$address + $size <= 0x10000} {
        return [debug read_block memory $address $size]
    }
    binary format a$size [debug read_block memory $address [expr {0x10000 - $address}]]
}

# Four bytes, the first of them highest.
proc code_at {address} {
    binary scan [bytes_at $address 4] Iu code
    return $code
}

proc word_at {address} {
    binary scan [bytes_at $address 2] su word
    return $word
}

# Several times as fast as [reg pc].
proc current_pc {} {
    binary scan [debug read_block "CPU regs" 20 2] Su pc
    return $pc
}

proc vdp_register {number} {
    debug read "VDP regs" $number
}

# The mapped cartridge's list of banks and its slot, or nothing. A restored machine has its own.
variable mapper {}

proc find_mapper {} {
    variable mapper {}
    catch {
        set slot [lindex [machine_info external_slot slota] 0]
        set blocks "[lindex [machine_info slot $slot 0 1] 0] romblocks"
        if {$blocks in [debug list]} {
            set mapper [list $blocks $slot]
        }
    }
}

# One more than the number of the cartridge's bank that is there, or 0.
proc bank_at {address} {
    lassign $::watch::mapper blocks slot
    if {$blocks eq "" || ([debug read ioports 0xA8] >> ($address >> 14) * 2 & 3) != $slot} {
        return 0
    }
    expr {[debug read $blocks $address] + 1 & 0xFF}
}

# Steps ------------------------------------------------------------------------------------------

variable windows {}
variable has_windows 0
variable is_probing 0
variable stepper ""
variable idle_count 0

proc on_step {} {
    binary scan [debug read_block "CPU regs" 0 24] a1x1a18SuSu a others pc sp
    if {$::watch::is_probing} {
        # The sum leaves out the flags, PC and R.
        set is_bios [expr {$pc < 0x4000 && ([debug read ioports 0xA8] & 3) == 0}]
        say "step [incr ::watch::probe_time] $pc [code_at $pc] 0 $sp [zlib crc32 $a$others] $is_bios"
    } else {
        say "step [now] $pc [code_at $pc] 0 $sp [word_at $sp] [bank_at $pc]"
    }
    return 0
}

proc update_stepping {time} {
    variable windows
    variable stepper
    variable probe_time $time
    if {$::watch::is_rewinding} {
        set time -Inf ;# the old machine runs on for a moment, and must use up no window
    }
    while {[llength $windows] > 0 && $time >= [lindex $windows 1]} {
        set windows [lrange $windows 2 end]
    }
    set is_tracing [expr {[llength $windows] > 0 && $time >= [lindex $windows 0] - $::watch::period}]
    set wanted [expr {($is_tracing || $::watch::is_probing) && $::watch::idle_count == 0}]
    if {$wanted && $stepper eq ""} {
        set stepper [debug set_condition {[watch::on_step]} {}]
    } elseif {!$wanted && $stepper ne ""} {
        debug remove_condition $stepper
        set stepper ""
    }
}

# Orders -----------------------------------------------------------------------------------------

variable last_refresh 0
variable is_rewinding 0
variable photograph_at Inf

namespace eval obey {
    proc play {refreshes every} {
        set ::watch::last_refresh $refreshes
        set ::watch::save_every $every
    }
    # A machine cannot be replaced from within one of its own callbacks.
    proc rewind {args} {
        set ::watch::is_rewinding 1
        set ::watch::is_probing 0
        watch::update_stepping 0
        after realtime 0 [list watch::rewind {*}$args]
    }
    proc loop {id address code bank} {
        debug set_bp $address {} [list watch::pass $id $address $code $bank]
    }
    proc write {id args} {
        lappend ::watch::writes $id $args
    }
    proc read {id args} {
        lappend ::watch::reads $id $args
    }
    proc reach {address} {
        debug set_bp $address {} [list watch::reach $address]
    }
    proc sprites {} {
        set ::watch::shows_sprites 1
    }
    proc live {kind args} {
        set ::watch::live [list count_$kind {*}$args]
    }
    proc button {number name} {
        set ::watch::buttons($number) [watch::find_button $name]
        if {$::watch::buttons($number) eq {0 0 0}} {
            watch::say "unknown 0 $number"
        }
        if {$number == 0} {
            watch::plug_in_joystick
        }
    }
    proc press {refresh number is_down} {
        lappend ::watch::presses($refresh) $number $is_down
    }
    proc wait {id halts returns} {
        foreach list {entries exits entry_points exit_points} {
            set ::watch::${list}($id) {}
        }
        set ::watch::halts($id) $halts
        set ::watch::returns($id) $returns
        set ::watch::is_idle($id) 0
    }
    proc entry {id address code} {
        lappend ::watch::entries($id) $address $code
        watch::arm_entry $id $address $code
        watch::notice_halt $id
    }
    proc exit {id address} {
        lappend ::watch::exits($id) $address
    }
    proc drop {id} {
        watch::stop_following $id
        unset ::watch::is_idle($id)
    }
    proc trace {from to} {
        lappend ::watch::windows $from $to
        set ::watch::has_windows 1
    }
    proc photograph {time} {
        set ::watch::photograph_at $time
    }
}

proc ask {} {
    variable orders
    variable output
    say ask
    flush $output
    while {[gets $orders line] >= 0} {
        if {$line eq "go"} {
            return
        }
        obey::[lindex $line 0] {*}[lrange $line 1 end]
    }
    exit
}

# Each refresh -----------------------------------------------------------------------------------

variable refresh 0
variable was_shown 0
variable pictures {}
variable looked_at -1

# A look at the VRAM, however long, takes one turn from an MSX2's command engine. So every play takes
# that turn wherever the first one looks.
proc touch_vram {} {
    debug read VRAM 0
}

# Text that blinks comes back to a picture seen lately, and is no sign of play.
proc look_for_change {time} {
    variable pictures
    variable looked_at $time
    set picture [zlib crc32 [debug read_block VRAM 0 [debug size VRAM]]]
    if {$picture ni $pictures} {
        set pictures [linsert [lrange $pictures 0 2] 0 $picture]
        say "changed $time"
    }
}

# The renderer needs a few refreshes to fill its picture. If it cannot start, there is none.
# It is left on, because openMSX 18 may crash once it has been switched off.
proc photograph {time} {
    variable photograph_at
    variable period
    if {$time >= $photograph_at} {
        catch {screenshot -raw ./picture.png}
        catch {record stop}
        set photograph_at Inf
        set ::throttle off
    } elseif {$time >= $photograph_at - 8 * $period && $::renderer eq "none"} {
        catch start_drawing
    }
}

proc await_refresh {} {
    set lines [expr {[vdp_register 9] & 2 ? 313 : 262}]
    variable period [expr {round(228.0 * $lines * $::watch::clock_hz / $::env(stock_hz))}]
    # The video chip counts six of its cycles to one of the Z80's, and a line is 228 of those.
    set to_go [expr {228.0 * ($lines + 1) - [machine_info VDP_cycle_in_frame] / 6}]
    after time [expr {$to_go / $::env(stock_hz)}] watch::on_refresh
    # A game may turn the screen off for the blank alone, so this looks halfway down.
    after time [expr {$to_go / $::env(stock_hz) / 2}] {
        set watch::was_shown [expr {([watch::vdp_register 1] & 0x40) != 0}]
        watch::touch_vram
        if {$watch::shows_sprites} watch::show_sprites
    }
}

proc press_due {refresh} {
    if {[info exists ::watch::presses($refresh)]} {
        foreach {number is_down} $::watch::presses($refresh) {
            press $number $is_down
        }
    }
}

proc on_refresh {} {
    variable refresh
    variable save_every
    if {$::watch::is_rewinding} {
        return
    }
    await_refresh
    set time [now]
    press_due $refresh
    write_due $refresh
    say "refresh $time $::watch::period $::watch::was_shown [current_pc]"
    update_stepping $time
    photograph $time
    if {$refresh % 61 == 0} touch_vram
    if {$::watch::has_windows} {
        follow_if_trace_is_near $time
    } elseif {$save_every > 0 && $refresh % 61 == 0 && $time > $::watch::looked_at} {
        look_for_change $time
    }
    set saves [expr {$save_every > 0 && $refresh % $save_every == 0}]
    if {$saves} {
        store_machine [machine] $::env(states)/$refresh.state
        say "saved $time $refresh"
    }
    if {$refresh == $::watch::last_refresh} {
        say "done $time"
    }
    if {$saves || $refresh == $::watch::last_refresh} {
        ask
    }
    incr refresh
}

proc rewind {to refreshes percent probes hold_at hold} {
    load_state $::env(states)/$to.state
    find_mapper
    set_speed 2 ;# the state has its own clock, and a setting only acts when it changes
    set_speed [expr {$percent / 100.0}]
    debug probe set_bp z80.acceptIRQ {} watch::on_interrupt
    if {[array size ::watch::buttons] > 0} {
        plug_in_joystick
    }
    foreach number [array names ::watch::buttons] {
        press $number 0
    }
    for {set earlier 0} {$earlier <= $to} {incr earlier} {
        press_due $earlier
    }
    variable refresh [expr {$to + 1}]
    variable last_refresh [expr {$to + $refreshes}]
    variable is_rewinding 0
    variable is_probing $probes
    disarm ::watch::release_points
    if {$hold > 0} {
        after_cycles [expr {$hold_at - [now]}] watch::hold $hold
    }
    follow_afresh 1
    await_refresh
    say "rewound [now]"
    foreach id [array names ::watch::is_idle] {
        notice_halt $id
    }
    update_stepping [now]
}

proc start {} {
    variable origin [machine_info time]
    find_mapper
    ask
    debug probe set_bp z80.acceptIRQ {} watch::on_interrupt
    # While any breakpoint is set, openMSX also heeds the conditions that are added later.
    debug set_bp 0 {[pc_in_slot 0 0]} {
        watch::say "crash [watch::now] 0 a jump to the BIOS's reset"
    }
    on_refresh
}

after realtime 0 {
    if {[catch watch::boot reason]} {
        watch::give_up $reason
    }
}

}
