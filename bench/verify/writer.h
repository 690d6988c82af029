/* Writes a stream's events, and keeps the reference model in step so that it can aim at bullets. */
#ifndef WRITER_H
#define WRITER_H

#include "bench/verify/streams.h"

enum { RIGHT = 0, DOWN = 64, LEFT = 128, UP = 192 };

/* Kinds with a speed for each purpose. */
enum { STILL = 1, CREEPING, SLOW, ONE_PIXEL, BRISK, FAST, FASTER, FASTEST };

typedef struct {
    Stream *stream;
    Model *model;
    GRand *random;
    int max_x, max_y, capacity;
    int others;             /* the game's sprites in the frames to come */
    int player_x, player_y; /* in those frames */
    int long_run_frames;
    /* For a pool that steers, some spawns become shots, and a graze comes before each hit. So does
     * a touch, if it has that. */
    Features features;
} Writer;

int between(Writer *writer, int min, int max);

/* Positions are brought into the format's range. */
void emit(Writer *writer, Event event);

void init(Writer *writer);
void spawn(Writer *writer, int x, int y, int type, int angle);
void move(Writer *writer, int frames);
void hit(Writer *writer, int left, int top, int right, int bottom);
void wipe(Writer *writer);
void touch(Writer *writer, int left, int top, int right, int bottom, int frees);
int random_frees(Writer *writer);

/* A stream sets its kinds' steering before its first event. */
void steer(Writer *writer, Steering steering);

/* With its kind's velocity, from the very start of the pixel. */
Event shot_at(const Writer *writer, int x, int y, int type, int angle, int wait);
/* With any fractions and velocity, and often at an edge. */
Event shot_anywhere(Writer *writer, int type, int wait);

void spawn_anywhere(Writer *writer, int type);
/* Fills the pool, tries two spawns more, and plays two frames. */
void overfill(Writer *writer);
/* Plays and empties a full pool, so that a small one still sees every case. */
void make_room(Writer *writer, int frames);
/* Most boxes have a border within a pixel or two of some bullet. */
void random_hit(Writer *writer);

typedef enum { SPEEDS_PURPOSEFUL, SPEEDS_DEFAULT, SPEEDS_RANDOM } Speeds;

typedef struct {
    const char *name; /* NULL ends a list */
    void (*write)(Writer *writer);
    Speeds speeds;
    bool is_repeated; /* in the pool's second build */
} Recipe;

extern const Recipe straight_recipes[], steering_recipes[], touch_recipes[];

#endif
