/* The entry point of tilth-demo. */
#include "app/program.h"

int main(int count, char **values) {
    return run_program(values + (count > 0), NULL);
}
