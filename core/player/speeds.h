/* Straight and diagonal steps, in 256ths of a pixel. Written by `bulletbench player`. */
PLAYER_SPEED(64, 45)
PLAYER_SPEED(256, 181)
PLAYER_SPEED(614, 434)
