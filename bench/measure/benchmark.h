/* One pool in one scenario, played at any count. */
#ifndef BENCHMARK_H
#define BENCHMARK_H

#include "bench/measure/costs.h"
#include "bench/measure/script_cache.h"

enum { PLAY_SECONDS = 60 };

typedef struct {
    const Subject *subject;
    const Scenario *scenario;
    uint32_t seed;
    ScriptCache *cache; /* NULL, or shared by benchmarks with this seed */
    int threads;        /* that a search for its slowdown point may use; 0 for one */
} Benchmark;

/* `asked` is the value of --bullets. The script ends with the probes that a row needs. */
Script *benchmark_script(const Benchmark *benchmark, int asked, GError **error);

/* Plays the scenario's own frames on an emulated machine. */
Row *benchmark_play(const Benchmark *benchmark, int asked, GError **error);

/* Whether its rows can say what is hidden. A game's own code gives us no sprites. */
bool subject_has_hidden(const Subject *subject);

/* Whether it can be carried on past its own frames: it scales, and replays no log. */
bool scenario_is_endless(const Scenario *scenario);

/* The scenario, carried on for a minute if it is endless. */
Scenario benchmark_minute(const Benchmark *benchmark);

/* Following what the video chip leaves out takes time, and is not always wanted. */
typedef enum { WITH_HIDDEN, WITHOUT_HIDDEN } PlayDetail;
Row *benchmark_play_minute(const Benchmark *benchmark, int asked, PlayDetail detail,
                           GError **error);

/* Adds the count to the message of a pool that failed its check. */
void benchmark_blame_count(const Benchmark *benchmark, int asked, GError **error);

#endif
