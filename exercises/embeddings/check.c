#include "given.h"

#include <lab/kit/device.h>

enum { MOST = 48 };

typedef struct {
    int8_t documents[MOST][DIMENSIONS], queries[QUERIES][DIMENSIONS];
} vectors;

static void check(const vectors *given, unsigned count, const char *what) {
    int32_t expected[QUERIES * MOST] = {0};
    for (unsigned i = 0; i < QUERIES * count; i++)
        for (unsigned k = 0; k < DIMENSIONS; k++)
            expected[i] += given->documents[i % count][k] * given->queries[i / count][k];
    lab_case("score(scores, documents, queries, %u), %s", count, what);
    const int8_t *documents = lab_device_at(given->documents, count * DIMENSIONS, 0);
    const int8_t *queries = lab_device_at(given->queries, sizeof given->queries, 0);
    int32_t *scores = lab_device_output(QUERIES * count, LAB_I32);
    const bl_sim_counts used = lab_run(score(scores, documents, queries, count));
    lab_expect("scores", lab_fetch(scores), expected, QUERIES * count, LAB_I32);
    const unsigned steps = count / 16 * (DIMENSIONS / 32);
    if (count > 16) {
        lab_budget("mma instructions", lab_instructions(LAB_MMA), 2 * steps);
        lab_budget("load instructions", used.loads.requests, 8 * steps);
    }
    lab_require_made_by(LAB_MMA, scores, score(scores, documents, queries, count));
}

static void check_random(unsigned count) {
    vectors given;
    lab_random_bytes(&given, sizeof given);
    check(&given, count, "with random vectors");
}

Test(embeddings, 1_scores_16_documents) {
    vectors given = {0};
    for (int i = 0; i < 16; i++) {
        given.documents[i][0] = (int8_t)(i + 1);
        given.documents[i][1] = 100;
        given.queries[i][0] = 1;
        given.queries[i][1] = (int8_t)i;
    }
    check(&given, 16, "where document d is {d + 1, 100, 0...} and query q is {1, q, 0...}");
    memset(&given, -128, sizeof given);
    check(&given, 16, "where every byte is -128");
    check_random(16);
}

Test(embeddings, 2_scores_any_number_within_the_budget) {
    check_random(32);
    check_random(MOST);
}
