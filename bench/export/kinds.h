/* The kinds of bullet that `export --kind` names. */
#ifndef EXPORT_KINDS_H
#define EXPORT_KINDS_H

#include "bench/measure/plan.h"

enum { PICTURES_MAX = 64 };

/* Its pictures are spread evenly round the circle, clockwise from the right. */
typedef struct {
    double speed;
    int pictures;
    int pattern[PICTURES_MAX], attr[PICTURES_MAX];
} Kind;

typedef struct {
    int count, most_pictures;
    Kind each[KIND_COUNT];
    KindTables tables; /* with each kind's first picture */
} Kinds;

/* From at most KIND_COUNT texts, or the default kinds for NULL. Free it with g_free. */
Kinds *kinds_parse(const char *const *texts, const Subject *subject, GError **error);

/* The number of the picture that is nearest to the angle. */
static inline int kind_picture_at(const Kind *kind, int angle)
{
    return (angle * kind->pictures + ANGLE_COUNT / 2) / ANGLE_COUNT % kind->pictures;
}

#endif
