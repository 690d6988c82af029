/* A boss drops seeds, which burst into petals that curve. The ship fires by itself, and the picture
 * stands still when the boss is beaten. The enemy's bullets and the ship's shots are two pools. */
#include "machine.h"

enum { SEED_KIND = 1, PETAL_KIND = 2, SHOT_KIND = 1 };
enum { DOWN = 64, UP = 192 };
enum { MIDDLE = enemy_MAX_X / 2, BOSS_Y = 16, BOSS_SWAY = 32, BOSS_HEALTH = 6 };
enum { SEED_PERIOD = enemy_CAPACITY < 32 ? 32 : enemy_CAPACITY <= 64 ? 8 : 3 };
enum { SHOT_PERIOD = 12, PETAL_TURNS = 6 };

const unsigned char shapes[SHAPES][8] = {
    {0},
    {0x18, 0x18, 0x3C, 0x3C, 0xBD, 0xFF, 0xFF, 0x99},
    {0x87, 0xCF, 0xFF, 0xF3, 0x7F, 0x3F, 0x26, 0x42},
    {0xE1, 0xF3, 0xFF, 0xCF, 0xFE, 0xFC, 0x64, 0x42},
    {0x00, 0x3C, 0x7E, 0x7E, 0x7E, 0x7E, 0x3C, 0x00},
    {0x00, 0x00, 0x18, 0x3C, 0x3C, 0x18, 0x00, 0x00},
    {0x18, 0x18, 0x18, 0x18, 0x18, 0x18, 0x00, 0x00},
};

static short ship_x = MIDDLE, ship_y = enemy_MAX_Y - 24, boss_x = MIDDLE, boss_step = 1;
static short boss_health = BOSS_HEALTH;
static unsigned char until_seed = 1, until_shot = 1, seeds;

/* A shot's state is its angle, and its step counts its turns. */
static void set_course(enemy_Shot *shot, unsigned char kind, unsigned char angle)
{
    shot->state = angle;
    shot->vx = enemy_velocity[kind][angle].x;
    shot->vy = enemy_velocity[kind][angle].y;
    shot->pattern = enemy_kinds[kind].pattern;
    shot->attr = enemy_kinds[kind].attr;
}

/* enemy_move calls this for each bullet whose wait has run out. */
unsigned char enemy_think(enemy_Shot *shot)
{
    unsigned char angle = shot->state;
    shot->wait = shot->step < PETAL_TURNS ? 8 : 0;
    if (shot->step++ > 0) {
        set_course(shot, PETAL_KIND, angle + 6);
        return 1;
    }
    for (unsigned char petal = 0; petal < 4; petal++) {
        set_course(shot, PETAL_KIND, angle - 72 + 36 * petal);
        enemy_fire(shot);
    }
    return 0;
}

static void drop_seed(void)
{
    enemy_Shot seed;
    seed.x = enemy_FIXED(boss_x);
    seed.y = enemy_FIXED(BOSS_Y);
    seed.wait = 40;
    seed.step = 0;
    set_course(&seed, SEED_KIND, DOWN - 24 + 16 * (seeds++ & 3));
    enemy_fire(&seed);
}

static void move_ship(void)
{
    unsigned char pad = machine_read_pad();
    if (pad & PAD_LEFT && ship_x > 0)
        ship_x--;
    if (pad & PAD_RIGHT && ship_x < enemy_MAX_X - 7)
        ship_x++;
    if (pad & PAD_UP && ship_y > 0)
        ship_y--;
    if (pad & PAD_DOWN && ship_y < enemy_MAX_Y - 7)
        ship_y++;
    if (--until_shot == 0) {
        until_shot = SHOT_PERIOD;
        shots_spawn(ship_x, ship_y, SHOT_KIND, UP);
    }
}

static void move_boss(void)
{
    boss_x += boss_step;
    if (boss_x == MIDDLE - BOSS_SWAY || boss_x == MIDDLE + BOSS_SWAY)
        boss_step = -boss_step;
    if (--until_seed == 0) {
        until_seed = SEED_PERIOD;
        drop_seed();
    }
}

/* Each bullet that hits the ship gives the boss some health back. */
static void collide(void)
{
    enemy_Box ship = {ship_x - 2, ship_y - 2, ship_x + 2, ship_y + 2};
    shots_Box boss = {boss_x - 8, BOSS_Y - 4, boss_x + 8, BOSS_Y + 4};
    boss_health += enemy_hit(&ship);
    boss_health -= shots_hit(&boss);
}

int main(void)
{
    machine_start();
    enemy_init();
    shots_init();
    while (boss_health > 0) {
        move_ship();
        move_boss();
        enemy_Sprite *sprites = machine_begin();
        machine_draw(&sprites[0], ship_x, ship_y, SHIP);
        machine_draw(&sprites[1], boss_x - 4, BOSS_Y, BOSS_LEFT);
        machine_draw(&sprites[2], boss_x + 4, BOSS_Y, BOSS_RIGHT);
        machine_keep(&sprites[3]);
        void *next = enemy_move_into(&sprites[3]);
        next = shots_move_into(next);
        collide();
        machine_show(next);
    }
    for (;;)
        ;
}
