// A trace's steps as JSON, which only player/stepper.js reads. A step has a list for each thing
// that differs between its lanes.
#include "trace.h"

#include <inttypes.h>

typedef void lane_printer(FILE *out, const sim_step *step, int lane);

// Bytes are in hexadecimal, in the order of their addresses.
static void print_bytes(FILE *out, const void *bytes, size_t size) {
    fputc('"', out);
    for (size_t i = 0; i < size && i < BYTES_A_LANE; i++)
        fprintf(out, "%02x", ((const uint8_t *)bytes)[i]);
    fputc('"', out);
}

static void print_lane(FILE *out, const sim_step *step, int lane) {
    (void)step;
    fprintf(out, "%d", lane);
}

static void print_region(FILE *out, const sim_step *step, int lane) {
    fprintf(out, "%zu", step->access.lanes[lane].region->number);
}

static void print_offset(FILE *out, const sim_step *step, int lane) {
    fprintf(out, "%" PRId64, step->access.lanes[lane].offset);
}

static void print_size(FILE *out, const sim_step *step, int lane) {
    fprintf(out, "%zu", step->access.lanes[lane].size);
}

static void print_before(FILE *out, const sim_step *step, int lane) {
    print_bytes(out, step->access.lanes[lane].before, step->access.lanes[lane].size);
}

static void print_after(FILE *out, const sim_step *step, int lane) {
    print_bytes(out, step->access.lanes[lane].after, step->access.lanes[lane].size);
}

static void print_words(FILE *out, const sim_words *some) {
    print_bytes(out, some->words, some->count * sizeof *some->words);
}

static void print_offer(FILE *out, const sim_step *step, int lane) {
    print_words(out, &step->meeting.offers[lane]);
}

static void print_result(FILE *out, const sim_step *step, int lane) {
    print_words(out, &step->meeting.gets[lane]);
}

static void print_source(FILE *out, const sim_step *step, int lane) {
    fprintf(out, "%d", step->meeting.sources[lane]);
}

static void print_list(FILE *out, const char *name, const sim_step *step, lane_printer *print) {
    fprintf(out, ",\"%s\":[", name);
    for (uint32_t rest = step->lanes; rest;) {
        print(out, step, take_lane(&rest));
        fputc(rest ? ',' : ']', out);
    }
}

static void print_triple(FILE *out, const char *name, uint3 triple) {
    fprintf(out, ",\"%s\":[%u,%u,%u]", name, triple.x, triple.y, triple.z);
}

static void print_text(FILE *out, const char *name, const char *text) {
    fprintf(out, ",\"%s\":", name);
    bl_sim_print_string(out, text);
}

static void print_warp(FILE *out, const sim_step *step) {
    print_triple(out, "block", step->block);
    fprintf(out, ",\"warp\":%d", step->warp);
    print_list(out, "lanes", step, print_lane);
}

static void print_access(FILE *out, const sim_step *step) {
    print_warp(out, step);
    print_list(out, "regions", step, print_region);
    print_list(out, "offsets", step, print_offset);
    print_list(out, "sizes", step, print_size);
    if (step->kind == STEP_LOAD || step->access.is_update)
        print_list(out, "before", step, print_before);
    if (step->kind != STEP_LOAD)
        print_list(out, "after", step, print_after);
    fprintf(out, ",\"requests\":%u,\"sectors\":%u,\"wavefronts\":%u,\"conflicts\":%u",
            step->access.requests, step->access.sectors, step->access.wavefronts,
            step->access.conflicts);
}

static void print_meeting(FILE *out, const sim_step *step) {
    print_warp(out, step);
    print_text(out, "call", bl_sim_collective_name(step->meeting.kind));
    if (step->meeting.kind <= BL_SIM_XOR)
        print_list(out, "sources", step, print_source);
    if (step->meeting.kind != BL_SIM_SYNCWARP) {
        print_list(out, "offers", step, print_offer);
        print_list(out, "gets", step, print_result);
    }
}

static void print_step(FILE *out, const sim_step *step) {
    static const char *const kinds[] = {
        [STEP_LAUNCH] = "launch",   [STEP_LOAD] = "load",       [STEP_STORE] = "store",
        [STEP_ATOMIC] = "atomic",   [STEP_MEETING] = "meeting", [STEP_BARRIER] = "barrier",
        [STEP_FINDING] = "finding", [STEP_LIMIT] = "limit"};
    fprintf(out, "{\"kind\":\"%s\",\"lines\":[", kinds[step->kind]);
    const sim_step_lines found = bl_sim_lines_of(step);
    for (int i = 0; i < found.count; i++) {
        fputs(i ? "," : "", out);
        bl_sim_print_line_name(out, found.lines[i]);
    }
    fputc(']', out);
    switch (step->kind) {
    case STEP_LAUNCH:
        print_text(out, "kernel", step->launch.kernel ? step->launch.kernel : "BL_LAUNCH");
        print_triple(out, "gridDim", step->launch.grid);
        print_triple(out, "blockDim", step->launch.block);
        break;
    case STEP_LOAD:
    case STEP_STORE:
    case STEP_ATOMIC: print_access(out, step); break;
    case STEP_MEETING: print_meeting(out, step); break;
    case STEP_BARRIER:
        print_triple(out, "block", step->block);
        for (int warp = 0; warp < step->barrier.warps; warp++)
            fprintf(out, "%s%d", warp ? "," : ",\"threads\":[", step->barrier.threads[warp]);
        fputc(']', out);
        break;
    case STEP_FINDING: print_text(out, "text", step->finding); break;
    case STEP_LIMIT: break;
    }
    fputc('}', out);
}

void bl_sim_print_steps(FILE *out) {
    const sim_recording *const all = &bl_sim_recording;
    fputs("{\"regions\":[", out);
    for (size_t i = 0; i < all->region_count; i++) {
        fprintf(out, "%s{\"shared\":%s,\"lead\":%u", i ? "," : "",
                all->regions[i]->is_shared ? "true" : "false", all->regions[i]->lead);
        print_text(out, "name", all->regions[i]->name);
        fputc('}', out);
    }
    fputs("],\"steps\":[", out);
    const char *separator = "\n";
    for (size_t i = 0; i < all->step_count; i++) {
        const sim_step *const step = all->steps[i];
        // A launch may be stopped before any lane has made its access.
        if (step->kind >= STEP_LOAD && step->kind <= STEP_ATOMIC && !step->lanes)
            continue;
        fputs(separator, out);
        print_step(out, step);
        separator = ",\n";
    }
    fputs("]}", out);
}
