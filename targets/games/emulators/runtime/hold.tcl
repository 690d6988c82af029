# Holds up one frame of a replay, for watch.tcl. See Rewind in ../playthrough.h.

proc after_cycles {cycles args} {
    after time [expr {1.0 * $cycles / $::watch::clock_hz}] $args
}

proc hold {cycles} {
    set spin [expr {[reg sp] - 2 & 0xFFFF}]
    # An interrupt may be running when the time is up, so the end waits for the spin's next turn.
    after_cycles $cycles watch::arm_release $spin [reg pc]
    poke16 $spin 0xFE18 ;# jr $
    reg sp $spin
    reg pc $spin
}

variable release_points {}

proc arm_release {spin address} {
    variable release_points [debug set_bp $spin {} [list watch::release $spin $address]]
}

proc release {spin address} {
    disarm ::watch::release_points
    reg sp [expr {$spin + 2 & 0xFFFF}]
    reg pc $address
}
