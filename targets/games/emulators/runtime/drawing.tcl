# Debian's openMSX does not bring this library with it, and aborts if it tries to draw without it.
# Tcl looks for a symbol only in a library that it could open.
proc has_egl {} {
    catch {load libEGL.so.1 None}
    expr {"LOAD_SYMBOL" in $::errorCode}
}

# Makes a headless openMSX draw, for a screenshot. From version 19 on it can only do so with OpenGL.
proc start_drawing {} {
    if {[catch {set ::renderer SDL}]} {
        if {![has_egl]} {
            error "it cannot draw without the Debian package libegl1"
        }
        set ::env(SDL_VIDEODRIVER) offscreen
        set ::renderer SDLGL-PP
    }
    # Only frames that are drawn at the real pace reach the renderer.
    set ::maxframeskip 0
    set ::throttle on
    # A busy host still skips every second frame, unless a film is being made of them.
    after time 0.04 {catch {record start -videoonly ./film.avi}}
}
