/* Three gunships fire spirals, faster and faster, and then rest. The pad moves the ship, which
 * fires by itself and blinks when it is hit. A gunship that is shot down comes back from above. */
#include "machine.h"

enum { GUNSHIPS = 3, GUNSHIP_Y = 56, GUNSHIP_HEALTH = 8, SWAY = 24 };
enum { SHOT_PERIOD = 12, BLINK_FRAMES = 60, ATTACK_FRAMES = 600, REST_FRAMES = 200 };

const unsigned char shapes[SHAPES][8] = {
    [SHIP] = {0x18, 0x18, 0x99, 0xBD, 0xFF, 0xFF, 0xDB, 0x81},
    [BOSS_LEFT] = {0xC3, 0xEF, 0xFF, 0xF9, 0xFF, 0xCF, 0xC3, 0x41},
    [BOSS_RIGHT] = {0xC3, 0xF7, 0xFF, 0x9F, 0xFF, 0xF3, 0xC3, 0x82},
    [SEED] = {0x00, 0x3C, 0x66, 0x42, 0x42, 0x66, 0x3C, 0x00},
    [PETAL] = {0x00, 0x18, 0x3C, 0x7E, 0x7E, 0x3C, 0x18, 0x00},
    [SHOT] = {0x24, 0x24, 0x24, 0x24, 0x24, 0x24, 0x00, 0x00},
};

typedef struct {
    short x, y, damage;
    unsigned short heat;
    unsigned char angle;
} Gunship;

static Gunship gunships[GUNSHIPS] = {{.x = 76}, {.x = 156}, {.x = 236}};
static short ship_x = 156, ship_y = 196, blinking, until_shot = 1;
static short wave_frame, sway, sway_step = 1;

static void move_ship(void)
{
    unsigned char pad = machine_read_pad();
    if (pad & PAD_LEFT && ship_x > 0)
        ship_x -= 2;
    if (pad & PAD_RIGHT && ship_x < 312)
        ship_x += 2;
    if (pad & PAD_UP && ship_y > 0)
        ship_y -= 2;
    if (pad & PAD_DOWN && ship_y < 216)
        ship_y += 2;
    if (--until_shot == 0) {
        until_shot = SHOT_PERIOD;
        shot_fire(ship_x, ship_y);
    }
    if (bullets_hit(ship_x, ship_y) > 0)
        blinking = BLINK_FRAMES;
    else if (blinking > 0)
        blinking--;
}

static void move_gunship(Gunship *gunship, unsigned char shape)
{
    gunship->x += sway_step;
    if (gunship->y < GUNSHIP_Y)
        gunship->y++;
    if (wave_frame < ATTACK_FRAMES)
        gunship->heat += 100 + wave_frame;
    if (gunship->heat >= 4000) {
        gunship->heat -= 4000;
        gunship->angle += 24;
        bullet_fire(gunship->x, gunship->y, gunship->angle, shape);
    }
    if (shots_hit(gunship->x, gunship->y) && ++gunship->damage == GUNSHIP_HEALTH)
        gunship->y = gunship->damage = 0;
}

static void move_wave(void)
{
    if (++wave_frame == ATTACK_FRAMES + REST_FRAMES)
        wave_frame = 0;
    if (sway == -SWAY || sway == SWAY)
        sway_step = -sway_step;
    sway += sway_step;
    for (int i = 0; i < GUNSHIPS; i++)
        move_gunship(&gunships[i], i == 1 ? SEED : PETAL);
}

int main(void)
{
    machine_start();
    for (;;) {
        move_wave();
        bullets_move();
        move_ship();
        enemy_Sprite *sprite = machine_begin();
        if (!(blinking & 4))
            machine_draw(sprite++, ship_x, ship_y, SHIP);
        for (int i = 0; i < GUNSHIPS; i++) {
            machine_draw(sprite++, gunships[i].x - 4, gunships[i].y, BOSS_LEFT);
            machine_draw(sprite++, gunships[i].x + 4, gunships[i].y, BOSS_RIGHT);
        }
        machine_show(bullets_draw(shots_move(sprite)));
    }
}
