/* The two tables that pool.h declares, for a game. The compiler works them out, so they can lie in
 * ROM and need no floating point. The harness does not use this file: a scenario fills its tables.
 */
#include "pool.h"

/* clang-format off */

/* Edit this list. A speed is in thousandths of a pixel a frame, from 0 to 16000.
 *       type  speed  pattern  attr */
#define KINDS(KIND) \
    KIND(1,     750,       0,    15) \
    KIND(2,     500,       4,    15) \
    KIND(3,    1000,       8,    15) \
    KIND(4,    1500,      12,    15) \
    KIND(5,    2000,      16,    15) \
    KIND(6,    3000,      20,    15) \
    KIND(7,    4000,      24,    15) \
    KIND(8,    5660,      28,    15)

/* The cosine and sine of angles 0 to 32, times 2^30. The other angles are their mirror images. */
#define CIRCLE(speed) \
    QUARTERS(speed, 0, 1073741824, 0), EIGHTHS(speed, 1, 1073418433, 26350943), \
    EIGHTHS(speed, 2, 1072448455, 52686014), EIGHTHS(speed, 3, 1070832474, 78989349), \
    EIGHTHS(speed, 4, 1068571464, 105245103), EIGHTHS(speed, 5, 1065666786, 131437462), \
    EIGHTHS(speed, 6, 1062120190, 157550647), EIGHTHS(speed, 7, 1057933813, 183568930), \
    EIGHTHS(speed, 8, 1053110176, 209476638), EIGHTHS(speed, 9, 1047652185, 235258165), \
    EIGHTHS(speed, 10, 1041563127, 260897982), EIGHTHS(speed, 11, 1034846671, 286380643), \
    EIGHTHS(speed, 12, 1027506862, 311690799), EIGHTHS(speed, 13, 1019548121, 336813204), \
    EIGHTHS(speed, 14, 1010975242, 361732726), EIGHTHS(speed, 15, 1001793390, 386434353), \
    EIGHTHS(speed, 16, 992008094, 410903207), EIGHTHS(speed, 17, 981625251, 435124548), \
    EIGHTHS(speed, 18, 970651112, 459083786), EIGHTHS(speed, 19, 959092290, 482766489), \
    EIGHTHS(speed, 20, 946955747, 506158392), EIGHTHS(speed, 21, 934248793, 529245404), \
    EIGHTHS(speed, 22, 920979082, 552013618), EIGHTHS(speed, 23, 907154608, 574449320), \
    EIGHTHS(speed, 24, 892783698, 596538995), EIGHTHS(speed, 25, 877875009, 618269338), \
    EIGHTHS(speed, 26, 862437520, 639627258), EIGHTHS(speed, 27, 846480531, 660599890), \
    EIGHTHS(speed, 28, 830013654, 681174602), EIGHTHS(speed, 29, 813046808, 701339000), \
    EIGHTHS(speed, 30, 795590213, 721080937), EIGHTHS(speed, 31, 777654384, 740388522), \
    QUARTERS(speed, 32, 759250125, 759250125)

/* clang-format on */

/* The division cuts toward zero, as the contract asks. */
#define PART(speed, cosine)                                                                        \
    ((fixed_t)((long long)(speed) * (cosine) / (1000LL << (30 - FIXED_SHIFT))))
#define AT(speed, angle, x, y) [angle] = {PART(speed, x), PART(speed, y)}

#define QUARTERS(speed, angle, x, y)                                                               \
    AT(speed, angle, x, y), AT(speed, 64 + (angle), -(y), x),                                      \
        AT(speed, 128 + (angle), -(x), -(y)), AT(speed, 192 + (angle), y, -(x))
#define EIGHTHS(speed, angle, x, y)                                                                \
    QUARTERS(speed, angle, x, y), QUARTERS(speed, 64 - (angle), y, x)

#define VELOCITIES(type, speed, pattern, attr) [type] = {CIRCLE(speed)},
const Velocity bullet_velocity[BULLET_TYPES + 1][256] = {KINDS(VELOCITIES)};

#define LOOK(type, speed, pattern, attr) [type] = {pattern, attr},
const BulletKind bullet_kinds[BULLET_TYPES + 1] = {KINDS(LOOK)};
