/* Concurrent first calls and atomic sets. A plain program, so that ThreadSanitizer sees only this.
 */
#include <bitlane/bitlane.h>

#include "model_fixed.h"
#include "model_stream.h"

#include <pthread.h>
#include <stdio.h>

enum { THREADS = 8, N = 1000, ROUNDS = 50 };

static pthread_barrier_t start;
static float reals[N];
static uint32_t streams[FIELD_COUNT][N / 4]; // Thread t owns every element t modulo THREADS.

typedef struct worker {
    pthread_t thread;
    const char *path;
    int number;
    int wrong;
} worker;

static int value_for(int index, int round) {
    return index * 7 + round;
}

static void *work(void *argument) {
    worker *const w = argument;
    pthread_barrier_wait(&start);

    // Half ask for the path first and half use it first. Either may be the library's first call.
    if (w->number % 2)
        w->path = bl_cpu_path();
    int8_t fixed[N];
    w->wrong += bl_to_fixed(fixed, reals, N, BL_I8, (float)w->number) != BL_OK;
    for (int i = 0; i < N; i++)
        w->wrong += fixed[i] != model_saturate(reals[i] * (float)w->number, -128, 127);
    if (!w->path)
        w->path = bl_cpu_path();

    for (int f = 0; f < FIELD_COUNT; f++) {
        pthread_barrier_wait(&start);
        for (int round = 1; round <= ROUNDS; round++)
            for (int i = w->number; i < N; i += THREADS)
                bl_ref_set_atomic(bl_ref_at(streams[f], i, nth_field(f)), value_for(i, round));
    }
    return NULL;
}

static int lost_stores(void) {
    int lost = 0;
    for (int f = 0; f < FIELD_COUNT; f++) {
        bl_field field = nth_field(f);
        field.is_signed = false;
        for (int i = 0; i < N; i++)
            lost +=
                model_get(streams[f], (size_t)i, field) != value_for(i, ROUNDS) % (1 << field.bits);
    }
    return lost;
}

int main(void) {
    for (int i = 0; i < N; i++)
        reals[i] = (float)i / 8 - 60;
    worker workers[THREADS] = {0};
    pthread_barrier_init(&start, NULL, THREADS);
    for (int t = 0; t < THREADS; t++) {
        workers[t].number = t;
        if (pthread_create(&workers[t].thread, NULL, work, &workers[t]) != 0) {
            fprintf(stderr, "cannot start thread %d\n", t);
            return 1;
        }
    }
    int wrong = 0;
    for (int t = 0; t < THREADS; t++) {
        pthread_join(workers[t].thread, NULL);
        wrong += workers[t].wrong + (strcmp(workers[t].path, bl_cpu_path()) != 0);
    }
    const int lost = lost_stores();
    printf("%d wrong results from first calls, %d lost stores\n", wrong, lost);
    return wrong || lost;
}
