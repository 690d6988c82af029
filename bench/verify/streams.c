#include "bench/verify/streams.h"

#include "bench/verify/writer.h"

static const double purposeful_speeds[KIND_COUNT + 1] = {0,   0,   1.0 / 256, 0.25,       1,
                                                         1.5, 3.3, 5.66,      SPEED_LIMIT};

/* The straight and the steering list each end with a long run, and a build gets only the last of
 * those. One with pool_touch differs little from the one without, so before its own streams it gets
 * only the repeated ones. */
static GPtrArray *recipes_for(Features features)
{
    const Recipe *const lists[] = {straight_recipes, steering_recipes, touch_recipes};
    GPtrArray *recipes = g_ptr_array_new();
    for (Features list = FEATURES_STRAIGHT; list <= MIN(features, FEATURES_TOUCH); list++) {
        for (const Recipe *recipe = lists[list]; recipe->name != NULL; recipe++) {
            bool is_long_run = recipe[1].name == NULL;
            if (list == features ||
                (features == FEATURES_TOUCH ? recipe->is_repeated : !is_long_run))
                g_ptr_array_add(recipes, (gpointer)recipe);
        }
    }
    return recipes;
}

size_t stream_count(Features features)
{
    g_autoptr(GPtrArray) recipes = recipes_for(features);
    return recipes->len;
}

static const Recipe *recipe_at(size_t index, Features features)
{
    g_autoptr(GPtrArray) recipes = recipes_for(features);
    return recipes->pdata[index];
}

bool stream_is_repeated(size_t index, Features features)
{
    return recipe_at(index, features)->is_repeated;
}

bool stream_is_long_run(size_t index, Features features)
{
    return features != FEATURES_TOUCH && index + 1 == stream_count(features);
}

Stream stream_new(size_t index, const Rules *rules, const StreamOptions *options)
{
    const Recipe *recipe = recipe_at(index, options->features);
    g_autoptr(GRand) random =
        g_rand_new_with_seed_array((const guint32[]){options->seed, index}, 2);
    Stream stream = {.name = recipe->name};
    memcpy(stream.speeds, recipe->speeds == SPEEDS_DEFAULT ? default_speeds : purposeful_speeds,
           sizeof stream.speeds);
    /* In thousandths, so that a saved scenario is short to read. A higher kind is faster. */
    for (int type = 1; recipe->speeds == SPEEDS_RANDOM && type <= KIND_COUNT; type++)
        stream.speeds[type] =
            g_rand_int_range(random, 0, 1000 * SPEED_LIMIT >> (KIND_COUNT - type)) / 1000.0;
    stream.script = script_new(rules, stream.speeds);
    g_autoptr(Model) model = model_new(rules, &stream.script->tables);
    model->skips_digests = true;
    recipe->write(&(Writer){&stream, model, random, rules->field_max_x, rules->field_max_y,
                            rules->capacity, .long_run_frames = options->long_run_frames,
                            .features = options->features});
    return stream;
}

void stream_clear(Stream *stream)
{
    g_clear_pointer(&stream->script, script_free);
}
