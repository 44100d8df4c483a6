/* The rules that every array function keeps, whatever its chapter. */
#include "checks.h"

Test(contracts, bad_arguments_are_refused_and_nothing_is_written) {
    for_each_function_and_format(check_refusals);
}
